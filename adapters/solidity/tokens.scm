[(string) (unicode_string_literal) (hex_string_literal)] @token.string
[(virtual) (immutable)] @token.keyword

[(assignment_expression left: (_ (_) @token.written)) (augmented_assignment_expression left: (_ (_) @token.written))]
(update_expression argument: (_ (_) @token.written))
(unary_expression operator: "delete" argument: (_ (_) @token.written))
(struct_field_assignment name: (_) @token.written)
