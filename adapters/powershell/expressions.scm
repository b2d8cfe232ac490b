; Names

((variable) @self (#match? @self "(?i)^\\$this$"))
((variable) @nothing (#match? @nothing "(?i)^\\$null$"))
((variable) @ignore (#match? @ignore "(?i)^\\$(_|true|false|env:.*)$"))
((variable) @reference (#match? @reference "(?i)^\\$(script|global|using):") (#set! name "${}") (#set! name_pattern "(\\w+)$"))
(variable) @reference
(class_statement ":" (simple_name) @reference.type)
(type_spec . (type_name) @reference.type)
(member_access . (_) @object (member_name (simple_name) @name)) @member

; Calls

((invokation_expression . (type_literal) @callee (member_name) @_new (argument_list (_)? @arguments)) @call (#match? @_new "(?i)^new$") (#set! new))
(invokation_expression . (_) @object (member_name (simple_name) @name) (argument_list (_)? @arguments)) @call
((command command_name: (_) @_new command_elements: (_ . (command_argument_sep) . (generic_token) @reference.type))
 (#match? @_new "(?i)^New-Object$"))
((command command_name: (_) @_new command_elements: (_ . (command_argument_sep) . (generic_token) @callee)) @call
 (#match? @_new "(?i)^New-Object$")
 (#set! new))
(command command_name: [(command_name) @name (command_name_expr (command_name) @name)]) @call

; Values. The grammar wraps each in a node for every level of precedence.

(cast_expression (type_literal) @type (unary_expression) @value) @cast
((_ . (_) @value .) @same
 (#kind? @same
  "pipeline" "pipeline_chain" "left_assignment_expression" "parenthesized_expression" "argument_expression" "expression_with_unary_operator"
  "logical_*" "bitwise_*" "comparison_*" "additive_*" "multiplicative_*" "format_*" "range_*" "array_literal_expression"
  "unary_expression" "type_literal" "type_spec"))
((string_literal) @literal (#set! type "string"))
((integer_literal) @literal (#set! type "int"))
