; What builds a message

(object_creation_expression type: (_) @name) @message
((argument_list [(identifier) @_last (field_access field: (_) @_last)] @message) (#match? @_last "^[A-Z]") (#set! sent_only))

((method_invocation name: (_) @_name arguments: (argument_list (_) @send))
 (#match? @_name "^(send|post|publish|emit|dispatch|enqueue|broadcast|fire|tell|offer|onNext)([A-Z]|$)"))
; A map's `put` has two arguments.
((method_invocation name: (_) @_name arguments: (argument_list . (_) @send .)) (#eq? @_name "put"))

; What takes one. A case names an enum's constant without its type.

((switch_expression
  condition: (_) @object
  body: (switch_block (switch_block_statement_group (switch_label (identifier) @pattern) .) @arm . (switch_block_statement_group)))
 (#set! falls_through))
((switch_block (switch_block_statement_group (switch_label) @pattern .) @arm . (switch_block_statement_group)) (#set! falls_through))
(switch_expression condition: (_) @object body: (switch_block (_ (switch_label (identifier) @pattern)) @arm))
(switch_block (_ (switch_label . (_) @pattern)) @arm)
(switch_block (_ (switch_label)) @arm)
(if_statement
  condition: (_ [
    (instanceof_expression "instanceof" (_) @pattern) @arm
    (binary_expression operator: ["&&" "||"] (instanceof_expression "instanceof" (_) @pattern) @arm)
    (binary_expression operator: "==" right: (field_access) @pattern) @arm
  ])
  consequence: (_) @body)

((method_declaration name: (_) @_name parameters: (_ (formal_parameter type: (_) @pattern)) body: (_) @body) @arm
 (#match? @_name "^(handle|on|receive|consume|process)([A-Z]|$)")
 (#set! sent_only))
