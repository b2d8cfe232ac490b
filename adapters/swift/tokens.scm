[(line_string_literal) (multi_line_string_literal) (raw_string_literal) (regex_literal)] @token.string
[(throws) (else) (where_keyword) (catch_keyword) (throw_keyword) (default_keyword)] @token.keyword
(statement_label) @token.name

(assignment target: (_ (_) @token.written))

(equality_expression lhs: (_) @token.matched)
(equality_expression rhs: (_) @token.matched)
(pattern (line_string_literal) @token.matched)
((call_expression
  (navigation_expression target: (_) @token.matched suffix: (_ suffix: (_) @_method))
  (call_suffix (value_arguments . (_ value: (_) @token.matched))))
 (#any-of? @_method "hasPrefix" "hasSuffix" "contains" "starts"))
