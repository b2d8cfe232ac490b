; What builds a message. An `object` is one by itself, and an enum's constant only where it is sent.

((call_expression . [(identifier) @_last (navigation_expression (identifier) @_last .)] @name) @message (#match? @_last "^[A-Z]"))
([(value_argument [(identifier) @_last (navigation_expression (identifier) @_last .)] @message .)
  (return_expression [(identifier) @_last (navigation_expression (identifier) @_last .)] @message)]
 (#match? @_last "^[A-Z].*[a-z]"))
((value_argument [(identifier) @_last (navigation_expression (identifier) @_last .)] @message .) (#match? @_last "^[A-Z]") (#set! sent_only))

((call_expression . [(identifier) @_name (navigation_expression (identifier) @_name .)] (value_arguments (value_argument) @send))
 (#match? @_name "^(send|trySend|post|publish|emit|tryEmit|dispatch|enqueue|broadcast|tell|offer|onNext)([A-Z]|$)"))

; What takes one

(when_entry
  condition: [(type_test "is" (_) @pattern) (is_expression "is" right: (_) @pattern) (identifier) @pattern (navigation_expression) @pattern]) @arm
(if_expression
  condition: [
    (is_expression "is" right: (_) @pattern) @arm
    (binary_expression operator: ["&&" "||"] (is_expression "is" right: (_) @pattern) @arm)
    (binary_expression operator: "==" right: (navigation_expression) @pattern) @arm
  ]
  . (_) @body)

((function_declaration name: (_) @_name (function_value_parameters (parameter (user_type) @pattern)) (function_body) @body) @arm
 (#match? @_name "^(handle|on|receive|consume|process)([A-Z]|$)")
 (#set! sent_only))
