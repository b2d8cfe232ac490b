[(string) (char) (quasiquote_body)] @token.string
[(haddock) (pragma)] @token.comment
(wildcard) @token.keyword

(field_update field: (field_name (_) @token.written))

((infix left_operand: (literal (_) @token.matched) operator: (_) @_operator)
 (#any-of? @_operator "==" "/=" "`isPrefixOf`" "`isSuffixOf`" "`isInfixOf`" "`elem`"))
((infix operator: (_) @_operator right_operand: [(literal (_) @token.matched) (list (literal (_) @token.matched))])
 (#any-of? @_operator "==" "/=" "`elem`" "`notElem`"))
[(alternative pattern: (literal (_) @token.matched)) (patterns (literal (_) @token.matched))]
