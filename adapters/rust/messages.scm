; What builds a message. A variant without data counts only where it is handed on, and not where it is compared or stored.

(struct_expression name: (_) @name) @message
((call_expression function: [(identifier) @_last (scoped_identifier name: (_) @_last)] @name) @message (#match? @_last "^[A-Z]"))
([
  (arguments [(identifier) @_last (scoped_identifier name: (_) @_last)] @message)
  (let_declaration value: (scoped_identifier name: (_) @_last) @message)
  (return_expression (scoped_identifier name: (_) @_last) @message)
  (match_arm value: (scoped_identifier name: (_) @_last) @message)
  (block (scoped_identifier name: (_) @_last) @message .)
]
 (#match? @_last "^[A-Z].*[a-z]"))

((call_expression
  function: [(identifier) @_name (scoped_identifier name: (_) @_name) (field_expression field: (_) @_name)]
  arguments: (arguments (_) @send))
 (#match? @_name "(^|_)(send|post|publish|emit|dispatch|enqueue|broadcast|notify|tell)(_|$)"))

; What takes one

(match_arm pattern: (match_pattern . (_) @pattern)) @arm
(if_expression condition: [(let_condition pattern: (_) @pattern) @arm (let_chain (let_condition pattern: (_) @pattern) @arm)] consequence: (_) @body)
(while_expression condition: (let_condition pattern: (_) @pattern) @arm body: (_) @body)
((let_declaration pattern: (_) @pattern alternative: (_)) @arm (#set! rest_of_block))
(if_expression condition: (binary_expression operator: "==" right: (scoped_identifier) @pattern) @arm consequence: (_) @body)
((if_expression condition: (macro_invocation macro: (identifier) @_macro (token_tree) @pattern) @arm consequence: (_) @body)
 (#eq? @_macro "matches"))
; These only test a value, though their patterns are parsed as expressions.
((macro_invocation macro: (identifier) @_macro (token_tree) @pattern) @arm (#any-of? @_macro "matches" "assert_matches"))

((function_item name: (_) @_name parameters: (parameters (parameter type: (_) @pattern))) @arm
 (#match? @_name "^(handle|on|receive|consume|process)(_|$)")
 (#set! sent_only))
