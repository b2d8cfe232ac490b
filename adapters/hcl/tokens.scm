[(string_lit) (quoted_template) (heredoc_template)] @token.string
[(bool_lit) (null_lit)] @token.keyword
(block . (identifier) @token.keyword)

(binary_operation ["==" "!="] [(literal_value (_) @token.matched) (expression (literal_value (_) @token.matched))])
(binary_operation (literal_value (_) @token.matched) ["==" "!="])
