; Files

((call !receiver method: (identifier) @_loader arguments: (argument_list . (string . (string_content) @module .) .))
 (#eq? @_loader "require_relative")
 (#set! name "./{}"))
((call !receiver method: (identifier) @_loader arguments: (argument_list (string . (string_content) @module .) .))
 (#any-of? @_loader "require" "load" "autoload" "require_dependency"))

; Classes and modules, any of which can be opened again

([
  (program (class name: (constant) @owner !superclass) @define.extension)
  (class name: (scope_resolution !scope) @owner !superclass) @define.extension
]
 (#match? @owner "^(::)?(Array|Class|Date|File|Float|Hash|IO|Integer|Module|NilClass|Numeric|Proc|Range|Regexp|String|Symbol|Time)$"))
((class name: [(constant) @name (scope_resolution scope: (_)? @owner name: (_) @name)]) @define.class (#set! partial))
((module name: [(constant) @name (scope_resolution scope: (_)? @owner name: (_) @name)]) @define.class
 (#set! partial)
 (#set! mixin))
([(class name: (scope_resolution !scope)) (module name: (scope_resolution !scope))] @amend (#set! global))
(class superclass: (superclass (_) @supertype)) @amend
[(class body: (_) @body) (module body: (_) @body) (class !body "end" @body)] @amend

((assignment
  left: (constant) @name
  right: (call receiver: (constant) @_maker method: (_) @_new arguments: (argument_list . (_) @supertype)?)) @define.class
 (#eq? @_maker "Class")
 (#eq? @_new "new"))
((assignment left: (constant) @name right: (call receiver: (constant) @_maker method: (_) @_new)) @define.class
 (#any-of? @_maker "Struct" "Data")
 (#any-of? @_new "new" "define"))
((call receiver: (constant) @_maker method: (_) @_new arguments: (argument_list (simple_symbol) @name @define.function))
 (#any-of? @_maker "Struct" "Data")
 (#any-of? @_new "new" "define")
 (#set! name_pattern "^:(.*)"))
((assignment left: (constant) right: (call receiver: (constant) @_maker block: (_ body: (_ (method) @amend))))
 (#any-of? @_maker "Class" "Struct" "Data")
 (#set! in_enclosing_type))
((call receiver: [(constant) (scope_resolution)] @owner method: (_) @_method block: (_ body: (_) @define.extension))
 (#any-of? @_method "class_eval" "module_eval"))

(singleton_class value: (self)) @static
((singleton_class value: (_) @_object) @define.object (#not-eq? @_object "self"))

; `include` adds a supertype. `extend` and `prepend` lend methods as wildcards do.

([
  (class body: (_ (call !receiver method: (_) @_method arguments: (_ [(constant) (scope_resolution)] @supertype))))
  (module body: (_ (call !receiver method: (_) @_method arguments: (_ [(constant) (scope_resolution)] @supertype))))
] @amend
 (#eq? @_method "include"))
((call receiver: [(constant) (scope_resolution)] @owner method: (_) @_method arguments: (_ [(constant) (scope_resolution)] @supertype)) @define.extension
 (#eq? @_method "include"))
((call receiver: [(constant) (scope_resolution)] @owner method: (_) @_method arguments: (_ [(constant) (scope_resolution)]) @define.extension)
 (#any-of? @_method "extend" "prepend"))
((call receiver: [(constant) (scope_resolution)] method: (_) @_method arguments: (_ [(constant) (scope_resolution)] @value @define.glob))
 (#eq? @_method "extend"))
((call receiver: [(constant) (scope_resolution)] method: (_) @_method arguments: (_ [(constant) (scope_resolution)] @value @define.glob))
 (#eq? @_method "prepend")
 (#set! prepends))
((call !receiver method: (_) @_method arguments: (_ [(constant) (scope_resolution)] @value @define.glob))
 (#eq? @_method "extend"))
((call !receiver method: (_) @_method arguments: (_ [(constant) (scope_resolution)] @value @define.glob))
 (#eq? @_method "prepend")
 (#set! prepends))
([
  (singleton_class body: (_ (call !receiver method: (_) @_method arguments: (_ [(constant) (scope_resolution)] @value @define.glob))))
  (program (call !receiver method: (_) @_method arguments: (_ [(constant) (scope_resolution)] @value @define.glob)))
  (do_block body: (_ (call !receiver method: (_) @_method arguments: (_ [(constant) (scope_resolution)] @value @define.glob))))
]
 (#eq? @_method "include"))
; By convention, whatever includes a module is extended with that module's `ClassMethods`.
((module name: (_) @define.glob body: (_ (module name: (constant) @value))) (#eq? @value "ClassMethods"))

; Methods. One flagged `binds_self` sees no variable from outside.

((method name: (operator) @name) @define.function (#set! name_pattern "(.+)") (#set! binds_self))
((method name: (_) @name) @define.function (#set! binds_self))
((singleton_method object: [(self) (constant) @owner] name: (_) @name) @define.function (#set! binds_self) (#set! static))
((singleton_method object: (_) @owner name: (_) @name) @define.function (#not-kind? @owner "self" "constant") (#set! binds_self))
[(method body: (_) @body) (singleton_method body: (_) @body)] @amend
(lambda body: (_) @body) @define.function

((call !receiver method: (_) @_macro arguments: (_ (simple_symbol) @name @value @define.function))
 (#any-of? @_macro "attr" "attr_reader" "attr_accessor")
 (#set! name_pattern "^:(.*)"))
((call !receiver method: (_) @_macro arguments: (_ (simple_symbol) @name @define.function))
 (#any-of? @_macro "attr_writer" "attr_accessor")
 (#set! name_pattern "^:(.*)")
 (#set! name "{}=")
 (#set! in_enclosing_type)
 (#set! additional))
((call !receiver method: (_) @_macro arguments: (_ . (simple_symbol) @name .) block: (_) @body) @define.function
 (#eq? @_macro "define_method")
 (#set! name_pattern "^:(.*)"))
((call !receiver method: (_) @_macro arguments: (_ . (_) (simple_symbol) @name @define.function))
 (#eq? @_macro "def_delegators")
 (#set! name_pattern "^:(.*)"))
((call !receiver method: (_) @_macro arguments: (_ . (_) (simple_symbol) @name @define.function .))
 (#eq? @_macro "def_delegator")
 (#set! name_pattern "^:(.*)"))

((alias name: (_) @name alias: (_) @value) @define.alias (#set! name_pattern "^:?(.*)"))
((call !receiver method: (_) @_macro arguments: (_ . (simple_symbol) @name . (simple_symbol) @value .)) @define.alias
 (#eq? @_macro "alias_method")
 (#set! name_pattern "^:(.*)"))

(return (argument_list . (_) @value .)) @return
(return (argument_list . (_) . (_))) @return
([
  (method body: [(body_statement (_) @value @return .) (body_statement (_) @value @return . (comment) .)])
  (singleton_method body: [(body_statement (_) @value @return .) (body_statement (_) @value @return . (comment) .)])
]
 (#not-kind? @value "comment"))
([(method body: (_) @value @return) (singleton_method body: (_) @value @return)] (#not-kind? @value "body_statement"))
(method body: (body_statement (call) @effect))

; Parameters

((call
  receiver: (_) @value
  method: (_) @_method
  block: (_ parameters: (block_parameters . (identifier) @name @define.parameter .)))
 (#any-of? @_method "each" "map" "collect" "flat_map" "select" "reject" "find" "detect" "any?" "all?" "sum" "sort_by" "reverse_each"
   "find_each")
 (#set! iterates))
((call receiver: (_) @value method: (_) @_method block: (_ parameters: (block_parameters . (identifier) @name @define.parameter .)))
 (#any-of? @_method "tap" "then"))

[
  (method_parameters (identifier) @name @define.parameter)
  (lambda_parameters (identifier) @name @define.parameter)
  (block_parameters (identifier) @name @define.parameter)
  (destructured_parameter (identifier) @name @define.parameter)
  (block_parameter name: (_) @name) @define.parameter
]
((optional_parameter name: (_) @name value: (_) @value) @define.parameter (#set! optional))
((keyword_parameter name: (_) @name value: (_)? @value) @define.parameter (#set! keyword_only))
((block_parameter) @amend (#set! optional))
((forward_parameter) @define.parameter (#set! variadic))
((splat_parameter name: (_) @name) @define.parameter (#set! variadic) (#set! type "ArrayLiteral"))
((hash_splat_parameter name: (_) @name) @define.parameter (#set! variadic) (#set! keyword_only) (#set! type "HashLiteral"))

; Variables. Only constants and globals are seen by other files.

(assignment left: (constant) @name right: (_) @value) @define.variable
((assignment left: (global_variable) @name right: (_) @value) @define.field (#set! global))
([
  (assignment left: [(instance_variable) (class_variable)] @name right: (_) @value)
  (operator_assignment left: [(instance_variable) (class_variable)] @name operator: "||=" right: (_) @value)
  (left_assignment_list (instance_variable) @name)
] @define.field
 (#set! in_enclosing_type)
 (#set! assignment)
 (#set! private))
([
  (assignment left: (identifier) @name right: (_) @value)
  (operator_assignment left: (identifier) @name operator: "||=" right: (_) @value)
  (left_assignment_list (identifier) @name)
  (destructured_left_assignment (identifier) @name)
  (rest_assignment (identifier) @name)
  (for pattern: (identifier) @name)
] @define.variable
 (#set! private))
([
  (rescue exceptions: (exceptions . (_) @type .) variable: (_ (identifier) @name) @define.variable)
  (exception_variable (identifier) @name) @define.variable
  (in_clause pattern: (identifier) @name @define.variable)
  (match_pattern pattern: (identifier) @name @define.variable)
  (array_pattern (identifier) @name @define.variable)
  (find_pattern (identifier) @name @define.variable)
  (as_pattern value: [(constant) (scope_resolution)]? @type name: (_) @name) @define.variable
  (keyword_pattern value: (identifier) @name) @define.variable
  (keyword_pattern key: (hash_key_symbol) @name !value) @define.variable
]
 (#set! private))

[(block) (do_block)] @scope
[(then) (else) (do) (if_modifier) (unless_modifier) (while_modifier) (rescue) (operator_assignment) (conditional)] @branch
(binary operator: ["&&" "||" "and" "or"] right: (_) @branch)
