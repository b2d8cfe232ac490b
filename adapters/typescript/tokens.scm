[(string) (template_string) (regex)] @token.string
(hash_bang_line) @token.comment
[(true) (false)] @token.keyword
(statement_identifier) @token.name

(assignment_expression left: (_) @token.written)
(augmented_assignment_expression left: (_) @token.written)
(update_expression argument: (_) @token.written)
(unary_expression operator: "delete" argument: (_) @token.written)
(for_in_statement left: (_) @token.written)
(array_pattern (_) @token.written)
(pair_pattern value: (_) @token.written)
(object_assignment_pattern left: (_) @token.written)

(binary_expression left: (_) @token.matched operator: ["==" "===" "!=" "!==" "in"] right: (_) @token.matched)
(switch_case value: (_) @token.matched)
((call_expression
  function: (member_expression object: (_) @token.matched property: (_) @_method)
  arguments: (arguments . (_) @token.matched))
 (#any-of? @_method "includes" "startsWith" "endsWith" "indexOf" "lastIndexOf" "has" "hasOwnProperty" "match" "test"))
