; What builds a message. An object or a case without data counts only where it is sent.

(instance_expression . (_) @name) @message
((call_expression function: [(identifier) @_last (field_expression field: (_) @_last)] @name) @message (#match? @_last "^[A-Z]"))
([(arguments [(identifier) @_last (field_expression field: (_) @_last)] @message)
  (infix_expression right: [(identifier) @_last (field_expression field: (_) @_last)] @message)]
 (#match? @_last "^[A-Z]")
 (#set! sent_only))

((infix_expression operator: (_) @_operator right: (_) @send) (#any-of? @_operator "!" "?"))
((call_expression function: [(identifier) @_name (field_expression field: (_) @_name)] arguments: (arguments (_) @send))
 (#match? @_name "^(send|post|publish|emit|dispatch|enqueue|broadcast|tell|ask|offer)([A-Z]|$)"))

; What takes one

(case_clause pattern: (_) @pattern) @arm

((function_definition name: (_) @_name parameters: (parameters (parameter type: (_) @pattern)) body: (_) @body) @arm
 (#match? @_name "^(handle|on|receive|consume|process)([A-Z]|$)")
 (#set! sent_only))
