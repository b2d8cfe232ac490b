; What builds a message

((call function: [(identifier) @_last (attribute attribute: (_) @_last)] @name) @message (#match? @_last "^_?[A-Z]"))
((argument_list [(identifier) @_last (attribute attribute: (_) @_last)] @message) (#match? @_last "^[A-Z][A-Z0-9_]*$") (#set! sent_only))

((call function: [(identifier) @_name (attribute attribute: (_) @_name)] arguments: (argument_list (_) @send))
 (#match? @_name "^_?(send|post|publish|emit|dispatch|enqueue|broadcast|notify|tell|put)(_|$)"))

; What takes one

(case_clause (case_pattern) @pattern) @arm
([
  (if_statement
    condition: [
      (call function: (identifier) @_test arguments: (argument_list . (_) . (_) @pattern)) @arm
      (boolean_operator (call function: (identifier) @_test arguments: (argument_list . (_) . (_) @pattern)) @arm)
    ]
    consequence: (_) @body)
  (elif_clause
    condition: [
      (call function: (identifier) @_test arguments: (argument_list . (_) . (_) @pattern)) @arm
      (boolean_operator (call function: (identifier) @_test arguments: (argument_list . (_) . (_) @pattern)) @arm)
    ]
    consequence: (_) @body)
]
 (#eq? @_test "isinstance"))
([
  (if_statement condition: (comparison_operator ["==" "is"] [(identifier) @_last (attribute attribute: (_) @_last)] @pattern) @arm consequence: (_) @body)
  (elif_clause condition: (comparison_operator ["==" "is"] [(identifier) @_last (attribute attribute: (_) @_last)] @pattern) @arm consequence: (_) @body)
]
 (#match? @_last "^[A-Z][A-Z0-9_]*$"))

((function_definition name: (_) @_name parameters: (parameters (typed_parameter type: (_) @pattern))) @arm
 (#match? @_name "^_?(handle|on|receive|consume|process)(_|$)")
 (#set! sent_only))
