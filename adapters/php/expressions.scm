; The receiver and its types

((variable_name) @self (#eq? @self "$this"))
; In a trait, `self` is the class that uses it.
((trait_declaration body: (_ (method_declaration return_type: (named_type) @self))) (#eq? @self "self") (#set! receiver_type))
([(relative_scope) (name) (primitive_type)] @self (#eq? @self "static") (#set! receiver_type))
([(relative_scope) (name)] @self (#eq? @self "self") (#set! as_type))
([(relative_scope) @super (object_creation_expression (name) @super) (named_type (name) @super)] (#eq? @super "parent") (#set! as_type))

; Names

[(declare_directive) (goto_statement) (named_label_statement)] @ignore
((relative_name) @reference (#set! name_pattern "^\\w+\\\\(.+)"))
([
  (named_type (_) @reference.type)
  (base_clause (_) @reference.type)
  (class_interface_clause (_) @reference.type)
  (use_declaration (_) @reference.type)
  (use_instead_of_clause (_) @reference.type .)
  (attribute . (_) @reference.type)
  (object_creation_expression . (_) @reference.type)
  (binary_expression operator: "instanceof" right: (_) @reference.type)
  (class_constant_access_expression . (_) @reference.type)
  (scoped_call_expression scope: (_) @reference.type)
  (scoped_property_access_expression scope: (_) @reference.type)
]
 (#kind? @reference.type "name" "qualified_name"))
((use_declaration . (_) @path . (use_list (use_as_clause . (name) @name @member))) (#set! mention))
([(use_as_clause (_ . (_) @path (name) @name) @member) (use_instead_of_clause (_ . (_) @path (name) @name) @member)]
 (#set! mention))
[(variable_name) (qualified_name)] @reference
((_ (name) @reference) @_around
 (#not-kind? @_around "variable_name" "qualified_name" "relative_name" "namespace_name" "property_hook" "use_as_clause"
   "*_access_expression" "member_call_expression" "nullsafe_member_call_expression"))

; Members and calls. `f(...)` names a function without calling it.

([(function_call_expression function: [(name) (qualified_name)] @name arguments: (_ (variadic_placeholder)))
  (member_call_expression object: (_) @object name: (name) @name arguments: (_ (variadic_placeholder)))
  (scoped_call_expression scope: (_) @path name: (name) @name arguments: (_ (variadic_placeholder)))] @member
 (#set! mention))
((array_creation_expression
  . (_ . [(variable_name) @object (class_constant_access_expression . (_) @path (name) @_class)] .)
  . (_ . (_ . (string_content) @name .) .) .) @member
 (#eq? @_class "class")
 (#match? @name "^\\w+$")
 (#match? @object "^\\$this$")
 (#set! mention))

((class_constant_access_expression . (_) @value (name) @_class) @same (#eq? @_class "class") (#not-kind? @value "variable_name"))
((class_constant_access_expression . (variable_name) @value (name) @_class) @type_of (#eq? @_class "class"))
(class_constant_access_expression . (_) @object (name) @name) @member
(scoped_property_access_expression scope: (_) @object name: (variable_name (name) @name)) @member
(scoped_property_access_expression name: (variable_name) @ignore)
[(member_access_expression object: (_) @object name: (name) @name)
 (nullsafe_member_access_expression object: (_) @object name: (name) @name)] @member

[(member_call_expression object: (_) @object name: (name) @name arguments: (_) @arguments)
 (nullsafe_member_call_expression object: (_) @object name: (name) @name arguments: (_) @arguments)
 (scoped_call_expression scope: (_) @object name: (name) @name arguments: (_) @arguments)] @call
(function_call_expression function: (_) @callee arguments: (_) @arguments) @call
(object_creation_expression (anonymous_class body: (_) @type)) @cast
((object_creation_expression . (_) @callee (arguments)? @arguments) @call (#set! new))

(argument name: (_) @name (_) @value .) @keyword
(array_element_initializer . (_) @key . (_) @value .) @same
[(argument (_) @value .) (array_element_initializer (_) @value .) (by_ref (_) @value)] @same
(variadic_unpacking) @spread @values

; Values

[(parenthesized_expression) (error_suppression_expression) (clone_expression)] @same @values
[(assignment_expression right: (_) @value) (augmented_assignment_expression left: (_) @value operator: "??=")] @same
[
  (conditional_expression body: (_) @value alternative: (_) @value)
  (conditional_expression condition: (_) @value alternative: (_) @value)
  (binary_expression left: (_) @value operator: "??" right: (_) @value)
  (match_block) @values
] @either
[(match_expression body: (_) @value) (match_conditional_expression return_expression: (_) @value) (match_default_expression (_) @value)] @same
(list_literal) @tuple @values
(subscript_expression . (_) @object . (_)? @key) @index
[(null) (throw_expression)] @nothing
((array_creation_expression) @literal @values (#set! type "array") (#set! ordered))
([(string) (encapsed_string) (heredoc) (nowdoc) (binary_expression operator: ".")] @literal (#set! type "string"))
([(integer) (float)] @literal (#set! type "int"))
((boolean) @nothing (#eq? @nothing "false"))

; Types

[(named_type) (optional_type)] @same @values
[(union_type) (intersection_type) (disjunctive_normal_form_type) (type_list)] @either @values
((primitive_type) @nothing (#any-of? @nothing "void" "null" "false"))
((primitive_type) @builtin (#eq? @builtin "iterable") (#set! type "array"))
(primitive_type) @builtin

; What `instanceof` shows

(_
  condition: (parenthesized_expression
    [(binary_expression left: (_) @value operator: "instanceof" right: (_) @type)
     (binary_expression left: (binary_expression left: (_) @value operator: "instanceof" right: (_) @type) operator: "&&")
     (binary_expression operator: "&&" right: (binary_expression left: (_) @value operator: "instanceof" right: (_) @type))])
  body: (_) @body) @narrow
[
  (binary_expression left: (binary_expression left: (_) @value operator: "instanceof" right: (_) @type) operator: "&&" right: (_) @body)
  (conditional_expression condition: (binary_expression left: (_) @value operator: "instanceof" right: (_) @type) body: (_) @body)
  (match_conditional_expression
    (match_condition_list . (binary_expression left: (_) @value operator: "instanceof" right: (_) @type) .)
    return_expression: (_) @body)
] @narrow
((if_statement
  condition: (_
    (unary_op_expression
      "!"
      [(binary_expression left: (_) @value operator: "instanceof" right: (_) @type)
       (parenthesized_expression (binary_expression left: (_) @value operator: "instanceof" right: (_) @type))]))
  body: (_ [(return_statement) (continue_statement) (break_statement) (expression_statement (throw_expression))] .)) @narrow
 (#set! rest_of_block))
((function_call_expression
  function: (_) @_function
  arguments: (_ . (argument (binary_expression left: (_) @value operator: "instanceof" right: (_) @type)))) @narrow
 (#any-of? @_function "assert" "\\assert")
 (#set! rest_of_block))

; The assertions of PHPUnit and of the packages for that
((_ name: (name) @_method arguments: (_ . (argument (class_constant_access_expression) @type) . (argument (_) @value))) @narrow
 (#eq? @_method "assertInstanceOf")
 (#set! rest_of_block))
((scoped_call_expression
  scope: (_) @_class
  name: (name) @_method
  arguments: (_ . (argument (_) @value) . (argument (class_constant_access_expression) @type))) @narrow
 (#match? @_class "\\bAssert(ion)?$")
 (#eq? @_method "isInstanceOf")
 (#set! rest_of_block))

; Required files. The resolver starts a path that begins with `/` in the file's own folder.

((_ [(binary_expression left: (_) @_start right: (_ . (string_content) @module .))
     (parenthesized_expression (binary_expression left: (_) @_start right: (_ . (string_content) @module .)))]) @_load
 (#kind? @_load "require*_expression" "include*_expression")
 (#any-of? @_start "__DIR__" "dirname(__FILE__)" "dirname( __FILE__ )"))
; After a constant, the path starts in some folder above.
((_ [(binary_expression left: (_) @_start right: (_ . (string_content) @module .))
     (parenthesized_expression (binary_expression left: (_) @_start right: (_ . (string_content) @module .)))]) @_load
 (#kind? @_load "require*_expression" "include*_expression")
 (#match? @_start "^([A-Z][A-Z_]*|dirname\\( ?__DIR__.*)$")
 (#set! name_pattern "^/?(.+)"))
((_ [(_ . (string_content) @module .) (parenthesized_expression (_ . (string_content) @module .))]) @_load
 (#kind? @_load "require*_expression" "include*_expression")
 (#not-match? @module "^/"))
