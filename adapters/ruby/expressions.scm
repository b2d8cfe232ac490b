; Methods that a symbol names

((call !receiver method: (_) @_macro arguments: (_ (simple_symbol) @name @member))
 (#any-of? @_macro "attr" "attr_reader" "attr_accessor")
 (#set! name_pattern "^:(.*)")
 (#set! name "@{}")
 (#set! on_receiver))
([
  (alias alias: (_) @name @member)
  (call !receiver method: (_) @_macro arguments: (_ . (_) . (simple_symbol) @name @member .))
]
 (#eq? @_macro "alias_method")
 (#set! name_pattern "^:?(.*)")
 (#set! on_receiver)
 (#set! on_instance)
 (#set! mention))
((call !receiver method: (_) @_method arguments: (_ . (simple_symbol) @name @member .))
 (#any-of? @_method "method" "respond_to?")
 (#set! name_pattern "^:(.*)")
 (#set! on_receiver)
 (#set! mention))
((call !receiver method: (_) @_method arguments: (_ . (simple_symbol) @value .)) @invoke (#eq? @_method "method"))
((block_argument (simple_symbol) @name @object) @call (#set! name_pattern "^:(.*)"))
((call receiver: (_)? @object method: (_) @_method arguments: (_ . (simple_symbol) @name) @arguments) @call
 (#any-of? @_method "send" "__send__" "public_send" "try")
 (#set! name_pattern "^:(.*)")
 (#set! on_receiver))
((call !receiver method: (_) @_method arguments: (_ . [(string . (string_content) . (interpolation)) (delimited_symbol . (string_content) . (interpolation))] @callee) @arguments) @call
 (#any-of? @_method "send" "__send__" "public_send"))
((call
  !receiver
  method: (_) @object
  arguments: (_ . [(string . (string_content) @key . (interpolation)) (delimited_symbol . (string_content) @key . (interpolation))] @prefixed))
 (#any-of? @object "send" "__send__" "public_send"))
((call !receiver method: (_) @self @marker) (#any-of? @self "send" "__send__" "public_send"))

; Calls. One with neither callee nor name constructs the receiver's type, or is `super`.

((call receiver: (_) @value method: (_) @_method @marker !arguments) @type_of (#eq? @_method "class"))
((call receiver: (_) @callee method: (_) @name arguments: (_)? @arguments) @call (#eq? @name "new") (#set! new))
((call !receiver method: (_) @operator arguments: (_)? @arguments) @call (#eq? @operator "new") (#set! new) (#set! on_receiver))
((call !receiver method: (_) @ignore) (#eq? @ignore "new"))
((call method: (super) @operator arguments: (_)? @arguments) @call (#set! on_receiver))
((assignment left: (call receiver: (_) @object method: (_) @name) @call right: (_) @argument) (#set! name "{}="))
((operator_assignment left: (call receiver: (_) @object method: (_) @name) operator: _ @call right: (_) @argument) (#set! name "{}="))
((left_assignment_list (call receiver: (_) @object method: (_) @name) @call) (#set! name "{}="))
(call receiver: (_) @object method: (_) @name arguments: (_)? @arguments) @call
((call !receiver method: [(identifier) (constant)] @name arguments: (_)? @arguments) @call (#set! on_receiver))

; A class that is indexed has a method for that.
((assignment left: (element_reference object: (constant) @object "[" @name) @call) (#match? @object "[a-z]") (#set! name "[]="))
((element_reference object: (constant) @object "[" @name) @call @arguments (#match? @object "[a-z]") (#set! name "[]"))
(element_reference . (_) @object . (_) @key .) @index
(element_reference object: (_) @object) @index

; Names

(call method: (super) @nothing)
((super) @call (#set! on_receiver))
((identifier) @reference (#eq? @reference "new") (#set! new) (#set! on_receiver))
((identifier) @reference (#set! on_receiver))
((pair key: (hash_key_symbol) @reference !value) (#set! on_receiver))
([(instance_variable) (class_variable)] @name @member (#set! on_receiver))
[(constant) (global_variable)] @reference
[(class name: (scope_resolution scope: (_)) @same) (module name: (scope_resolution scope: (_)) @same)]
(scope_resolution scope: (_) @path name: (_) @name) @member
(scope_resolution !scope "::" @path name: (_) @name) @member
(scope_resolution !scope "::" @module.super)
(self) @self
[(undef) (setter)] @ignore

(argument_list (pair key: (hash_key_symbol) @name value: (_)? @value) @keyword)
[(splat_argument) (hash_splat_argument) (forward_argument)] @spread @values

; Values

[(parenthesized_statements (_) @value .) (begin (_) @value .) (else (_) @value .) (then (_) @value .)] @same
[(assignment right: (_) @value) (if_modifier body: (_) @value) (unless_modifier body: (_) @value) (when body: (_) @value)] @same
(return (argument_list . (_) @value .)) @same
(operator_assignment left: (_) @value operator: "||=" right: (_) @value) @either
(binary left: (_) @value operator: ["||" "or"] right: (_) @value) @either
(binary operator: ["&&" "and"] right: (_) @value) @same
[
  (conditional consequence: (_) @value alternative: (_) @value)
  (if consequence: (_) @value alternative: (_)? @value)
  (elsif consequence: (_) @value alternative: (_)? @value)
  (unless consequence: (_) @value alternative: (_)? @value)
] @either
(case value: (_)? @_subject) @either @values
(nil) @nothing

((array) @literal @values (#set! type "ArrayLiteral") (#set! ordered))
([(string_array) (symbol_array)] @literal (#set! type "ArrayLiteral"))
((hash) @literal @values (#set! type "HashLiteral") (#set! mapping))
(hash (pair key: (_) @key value: (_) @value) @same)
([(string) (heredoc_beginning) (regex) (integer) (float) (true) (false) (range)] @literal (#set! type "Literal"))

; What a test of the class shows

([
  (if condition: (call receiver: (_) @value method: (_) @_test arguments: (_ . (_) @type .)) consequence: (_) @body)
  (elsif condition: (call receiver: (_) @value method: (_) @_test arguments: (_ . (_) @type .)) consequence: (_) @body)
  (binary left: (call receiver: (_) @value method: (_) @_test arguments: (_ . (_) @type .)) operator: "&&" right: (_) @body)
] @narrow
 (#any-of? @_test "is_a?" "kind_of?" "instance_of?"))
((case value: (_) @value (when . (pattern [(constant) (scope_resolution)] @type) . body: (_) @body) @narrow)
 (#match? @type "[a-z][^:]*$"))

; Where values are put, and the methods that operators run

((binary left: (_) @object operator: "<<" right: (_) @value) @store (#set! into_container))
((assignment left: (element_reference . (_) @object . (_) @key) right: (_) @value) @store (#set! into_container))
((call receiver: [(identifier) (instance_variable)] @object method: (_) @_method arguments: (_ (_) @value .)) @store
 (#any-of? @_method "push" "unshift" "append")
 (#set! into_container))

((assignment left: (element_reference object: (_) @object "[" @operator) @implicit) (#set! method "[]="))
(element_reference object: (_) @object "[" @operator) @implicit
(binary left: (_) @object operator: _ @operator) @implicit
