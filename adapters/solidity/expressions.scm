; Names and calls. Assembly has names of its own.

[(assembly_statement) @ignore (catch_clause . (identifier) @ignore)]
(type_name [key_identifier: (_) value_identifier: (_)] @ignore)
((identifier) @self (#eq? @self "this"))
((identifier) @super (#eq? @super "super"))
[(user_defined_type (identifier) @path . (identifier) @name @member) (type_alias (identifier) @path . (identifier) @name @member)]
(identifier) @reference
(member_expression object: (_) @object property: (_) @name) @member

((call_expression function: (expression (new_expression name: (_) @callee)) @_new) @call @arguments (#set! new))
((call_expression function: (expression (struct_expression type: (expression (new_expression name: (_) @callee)))) @_new) @call @arguments
 (#set! new))
(call_expression function: (_) @callee (call_argument . (call_struct_argument)) @arguments) @call
(call_expression function: (_) @callee) @call @arguments
(emit_statement name: (_) @callee) @call @arguments
(revert_statement error: (_) @callee (revert_arguments) @arguments) @call
((modifier_invocation . (identifier) @callee) @call @arguments (#set! new))
((inheritance_specifier ancestor: (_ (identifier) @name .) @_type ancestor_arguments: (_)) @call (#set! new))
(call_struct_argument name: (_) @name value: (_) @value) @keyword
(struct_field_assignment name: (_) @ignore)

; Values

[(expression . (_) @value .) (parenthesized_expression (_) @value) (call_argument . (expression) @value .) (struct_expression type: (_) @value)] @same
(array_access base: (_) @object) @index
(type_cast_expression . (_) @type) @cast
((payable_conversion_expression) @literal (#set! type "address"))
((number_literal) @literal (#set! type "number"))
((string_literal) @literal (#set! type "text"))
((boolean_literal) @literal (#set! type "bool"))
((call_argument (expression (binary_expression operator: ["==" "!=" "<" ">" "<=" ">=" "&&" "||"]) @literal)) (#set! type "bool"))

; The grammar reads `a + b.f()` as `(a + b).f()`, so an operation stands for its last operand.
[(binary_expression right: (_) @value) (unary_expression argument: (_) @value) (update_expression argument: (_) @value) (ternary_expression (_) @value .)] @same

; Types

((primitive_type "uint") @builtin (#set! type "uint256"))
((primitive_type "int") @builtin (#set! type "int256"))
((primitive_type "address") @builtin (#set! type "address"))
(primitive_type) @builtin
((type_name value_type: (_) @argument) @builtin (#set! type "table"))
((type_name . (type_name) @argument "[") @builtin (#set! type "array"))
[(type_name . (_) @value .) (user_defined_type (_) @value .) (type_alias (_) @value .) (parameter type: (_) @value) (return_type_definition . (_) @value .)] @same
(return_type_definition) @tuple @values
