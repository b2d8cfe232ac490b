; What builds a message. A case without data counts only where it is sent.

((call_expression . (simple_identifier) @name) @message (#match? @name "^[A-Z]"))
(call_expression . (prefix_expression operation: "." target: (_) @name)) @message
((call_expression . (navigation_expression target: (simple_identifier) @_type) @name) @message (#match? @_type "^[A-Z]"))
((value_argument value: [(prefix_expression operation: ".") (navigation_expression)] @message) (#set! sent_only))

((call_expression
  . [(simple_identifier) @_name (navigation_expression suffix: (navigation_suffix suffix: (_) @_name))]
  (call_suffix (value_arguments (value_argument) @send)))
 (#match? @_name "^(send|post|publish|emit|dispatch|enqueue|broadcast|yield)([A-Z]|$)"))

; What takes one

(switch_entry (switch_pattern) @pattern (statements) @body) @arm
(if_statement (as_expression (as_operator) . (_) @pattern) @arm "{" . (statements) @body)
(if_statement (check_expression "is" . (_) @pattern) @arm "{" . (statements) @body)

((function_declaration name: (simple_identifier) @_name (parameter (user_type) @pattern) body: (_) @body) @arm
 (#match? @_name "^(handle|on|receive|consume|process)([A-Z]|$)")
 (#set! sent_only))
