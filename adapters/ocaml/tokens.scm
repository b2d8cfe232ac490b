[(string) (quoted_string) (character) (tag)] @token.string

(field_expression . (field_path (field_name) @token.written))
(infix_expression left: (value_path (value_name) @token.written) operator: (assign_operator))

((infix_expression left: (_) @token.matched operator: (_) @_operator right: (_) @token.matched)
 (#any-of? @_operator "=" "<>" "==" "!="))
(match_case pattern: (_) @token.matched)
[(or_pattern (_) @token.matched) (constructor_pattern (_) @token.matched) (tuple_pattern (_) @token.matched)]
