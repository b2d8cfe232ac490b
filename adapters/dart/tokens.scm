[(string_literal) (symbol_literal)] @token.string
[(true) (false) (null_literal) (void_type)] @token.keyword

(assignment_expression left: (_) @token.written)
(postfix_expression (assignable_expression) @token.written (increment_operator))
(unary_expression (increment_operator) (_) @token.written)

(equality_expression (string_literal) @token.matched)
(constant_pattern (string_literal) @token.matched)
(switch_statement_case (string_literal) @token.matched)
((call_expression function: (_ object: _ @token.matched property: (_) @_method) arguments: (_ . (_) @token.matched))
 (#any-of? @_method "startsWith" "endsWith" "contains" "containsKey" "indexOf"))
