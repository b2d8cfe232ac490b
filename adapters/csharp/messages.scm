; What builds a message

(object_creation_expression type: (_) @name) @message
((argument (member_access_expression) @message) (#set! sent_only))

((invocation_expression
  function: [(identifier) @_name (member_access_expression name: (_) @_name)]
  arguments: (argument_list (argument) @send))
 (#match? @_name "^((Send|Post|Publish|Emit|Dispatch|Enqueue|Broadcast|Raise|Tell|OnNext)([A-Z<]|$)|(TryWrite|WriteAsync)$)"))

; What takes one

((switch_body (switch_section "case" . (_) @pattern .) @arm . (switch_section)) (#set! falls_through))
(switch_section "case" . (_) @pattern) @arm
(switch_section "default") @arm
((switch_expression_arm . (_) @pattern) @arm (#not-kind? @pattern "negated_pattern"))
((if_statement
  condition: [
    (is_pattern_expression pattern: (_) @pattern) @arm
    (is_expression right: (_) @pattern) @arm
    (binary_expression operator: ["&&" "||"] [(is_pattern_expression pattern: (_) @pattern) (is_expression right: (_) @pattern)] @arm)
    (binary_expression operator: "==" right: (member_access_expression) @pattern) @arm
  ]
  consequence: (_) @body)
 (#not-kind? @pattern "negated_pattern"))

((method_declaration name: (_) @_name parameters: (_ (parameter type: (_) @pattern)) body: (_) @body) @arm
 (#match? @_name "^(Handle|On|Receive|Consume|Process)([A-Z]|$)")
 (#set! sent_only))
