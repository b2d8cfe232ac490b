(raw_string_literal) @token.string
[(this) (auto)] @token.keyword

(field_initializer (field_identifier) @token.written)
(assignment_expression left: (qualified_identifier name: (_) @token.written))
