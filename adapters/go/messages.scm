; What builds a message

(composite_literal type: [(type_identifier) (qualified_type) (generic_type)] @name) @message
((send_statement value: [(identifier) (selector_expression)] @message) (#set! sent_only))
((call_expression function: [(identifier) @_name (selector_expression field: (_) @_name)] arguments: (argument_list [(identifier) (selector_expression)] @message))
 (#match? @_name "^(?i:send|post|publish|emit|dispatch|enqueue|broadcast|notify|tell)([A-Z]|$)")
 (#set! sent_only))

(send_statement value: (_) @send)
((call_expression function: [(identifier) @_name (selector_expression field: (_) @_name)] arguments: (argument_list (_) @send))
 (#match? @_name "^(?i:send|post|publish|emit|dispatch|enqueue|broadcast|notify|tell)([A-Z]|$)"))

; What takes one

(type_case type: (_) @pattern (statement_list) @body) @arm
(if_statement
  initializer: (short_var_declaration right: (expression_list (type_assertion_expression type: (_) @pattern) @arm))
  condition: [(identifier) (binary_expression left: (identifier) operator: "&&")]
  consequence: (_) @body)
(expression_switch_statement value: (_) (expression_case value: (_) @pattern) @arm)

([(function_declaration name: (_) @_name parameters: (parameter_list (parameter_declaration type: (_) @pattern)))
  (method_declaration name: (_) @_name parameters: (parameter_list (parameter_declaration type: (_) @pattern)))] @arm
 (#match? @_name "^(?i:handle|on|receive|consume|process)([A-Z]|$)")
 (#set! sent_only))
