; Names

[(return_expression label: (_) @ignore) (this_expression (identifier) @ignore) (super_expression (identifier) @ignore)]
((identifier) @nothing (#eq? @nothing "null"))
((identifier) @literal (#any-of? @literal "true" "false") (#set! type "Boolean"))
[(qualified_identifier (identifier) @object . (identifier) @name @member) (user_type (identifier) @path . (identifier) @name @member)]
(qualified_identifier (identifier) @value .) @same
(user_type . (identifier) @reference.type)
(identifier) @reference
((string_literal (string_content) @_sign . (string_content) @reference)
 (#eq? @_sign "$")
 (#match? @reference "^[A-Za-z_]")
 (#set! name_pattern "^(\\w+)"))

((this_expression (identifier) @type) @cast (#match? @type "^[A-Z]"))
(this_expression "this") @self
(super_expression "super") @super
([(companion_object "companion" @self) (constructor_delegation_call "this" @self) (enum_entry) @self] (#set! own_instance))
(constructor_delegation_call "super" @super)

([(navigation_expression . (_) @object "::" (identifier) @name) (callable_reference (_)? @path "::" (identifier) @name)] @member
 (#not-eq? @name "class")
 (#set! mention))
((callable_reference (_) @value "class") @literal (#set! type "KClass"))
((assignment left: (navigation_expression . (_) @object (identifier) @name .) @member) (#set! assigned_to))
(navigation_expression . (_) @object (identifier) @name .) @member

; Calls. The grammar reads `f(x) { }` as a call of a call, and `f<T>(x)` as two comparisons.

(call_expression . (call_expression . (_) @value (value_arguments) .) @same (annotated_lambda))
(call_expression
  .
  (call_expression . (_) @callee (type_arguments)? @type_arguments (value_arguments) @arguments .)
  (annotated_lambda (lambda_literal) @argument)) @call
(call_expression
  .
  (_) @callee
  (type_arguments)? @type_arguments
  (value_arguments)? @arguments
  (annotated_lambda (lambda_literal) @argument)?) @call
(binary_expression
  left: (binary_expression left: (_) @callee operator: "<" right: (_) @type_argument)
  operator: ">"
  right: [(parenthesized_expression) (lambda_literal)] @argument) @call
(infix_expression . (_) @object . (identifier) @name . (_) @argument) @call
((delegation_specifier (constructor_invocation . (_) @callee (value_arguments) @arguments) @call) (#set! new))
((constructor_delegation_call ["this" "super"] @callee (value_arguments) @arguments) @call (#set! new))
((enum_entry (identifier) @name (value_arguments) @arguments @call) (#set! new))

(value_argument . (identifier) @name "=" (_) @value .) @keyword
(spread_expression (_) @value) @spread
[(value_argument (_) @value .) (parenthesized_expression (_) @value .)] @same

; Values. The grammar binds `!` and `-` more tightly than `.`, so they pass their operand on.

(unary_expression argument: (_) @value) @same
[(annotated_expression (_) @value .) (labeled_expression (_) @value .)] @same
(binary_expression left: (_) @value operator: "?:" right: (_) @value) @either
(if_expression condition: (_) . (_) @value "else" (_) @value .) @either
(try_expression . (block) @value) @same
(block (_) @value .) @same
(multi_variable_declaration) @tuple @values
(multi_variable_declaration (variable_declaration . (identifier) @value . (_) @type) @cast)
(multi_variable_declaration (variable_declaration . (identifier) @value) @same)
(index_expression . (_) @object) @index
(as_expression right: (_) @type) @cast
[(return_expression) (throw_expression)] @nothing

([(string_literal) (multiline_string_literal) (binary_expression left: (string_literal) operator: "+")] @literal (#set! type "String"))
((character_literal) @literal (#set! type "Char"))
((number_literal) @literal (#match? @literal "L$") (#set! type "Long"))
((number_literal) @literal (#set! type "Int"))
((float_literal) @literal (#match? @literal "[fF]$") (#set! type "Float"))
((float_literal) @literal (#set! type "Double"))
([(is_expression) (in_expression) (binary_expression operator: ["==" "!=" "===" "!==" "<" ">" "<=" ">=" "&&" "||"])] @literal
 (#set! type "Boolean"))

; Types

(user_type (identifier) @object . (type_arguments) @arguments .) @index
(user_type (identifier) @value .) @same
(function_type_parameters (parameter (identifier) @ignore))
[(nullable_type (_) @value .) (parenthesized_type (_) @value .) (type_projection (_) @value .) (parameter (_) @value .)] @same
(non_nullable_type . (_) @value) @same
