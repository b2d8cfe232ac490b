; What builds a message. An object is told by a field such as `type`, whose name and text together are its tag.

(new_expression constructor: (_) @name) @message
((object (pair key: (property_identifier) @key @_field value: (string) @key)) @message
 (#any-of? @_field "type" "kind" "tag" "_tag" "action" "command" "cmd" "event" "op"))
((object (pair key: (property_identifier) @_field value: [(identifier) (member_expression)] @name)) @message
 (#any-of? @_field "type" "kind" "tag" "_tag" "action" "command" "cmd" "event" "op"))
((arguments (member_expression property: (_) @_last) @message) (#match? @_last "^[A-Z]") (#set! sent_only))

((call_expression function: [(identifier) @_name (member_expression property: (_) @_name)] arguments: (arguments (_) @send))
 (#match? @_name "^(send|post|publish|emit|dispatch|enqueue|broadcast|notify|next|put)([A-Z]|$)"))

; What takes one

((switch_statement
  value: (_ [(identifier) @key (member_expression property: (_) @key)])
  body: (switch_body (switch_case value: (string) @key !body) @arm . [(switch_case) (switch_default) (comment)]))
 (#set! falls_through))
(switch_statement
  value: (_ [(identifier) @key (member_expression property: (_) @key)])
  body: (switch_body (switch_case value: (string) @key) @arm))
((switch_body (switch_case value: (_) @pattern !body) @arm . [(switch_case) (switch_default) (comment)]) (#set! falls_through))
(switch_case value: (_) @pattern) @arm
(switch_default) @arm

(if_statement
  condition: (_ [
    (binary_expression left: [(identifier) @key (member_expression property: (_) @key)] operator: ["===" "=="] right: (string) @key) @arm
    (binary_expression operator: ["&&" "||"]
      (binary_expression left: [(identifier) @key (member_expression property: (_) @key)] operator: ["===" "=="] right: (string) @key) @arm)
  ])
  consequence: (_) @body)
(if_statement
  condition: (_ [
    (binary_expression operator: ["instanceof" "===" "=="] right: [(identifier) (member_expression)] @pattern) @arm
    (binary_expression operator: ["&&" "||"]
      (binary_expression operator: ["instanceof" "===" "=="] right: [(identifier) (member_expression)] @pattern) @arm)
  ])
  consequence: (_) @body)
