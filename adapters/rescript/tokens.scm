[(string) (template_string) (character) (polyvar_identifier)] @token.string
[(true) (false)] @token.keyword

(mutation_expression . [(member_expression property: (_) @token.written) (value_identifier) @token.written])

(binary_expression left: (_) @token.matched operator: ["==" "===" "!=" "!=="] right: (_) @token.matched)
(switch_match pattern: (_) @token.matched)
(or_pattern (_) @token.matched)
