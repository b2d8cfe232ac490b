[(string_literal) (multiline_string_literal) (character_literal)] @token.string
((identifier) @token.keyword (#any-of? @token.keyword "true" "false"))
(label) @token.name

(assignment left: (_) @token.written)
(unary_expression operator: ["++" "--"] argument: (_) @token.written)
(unary_expression argument: (_) @token.written operator: ["++" "--"])

(binary_expression left: (_) @token.matched operator: ["==" "===" "!=" "!=="] right: (_) @token.matched)
(in_expression left: (_) @token.matched)
(in_expression right: (call_expression (value_arguments (_ (_) @token.matched))))
(when_entry condition: (_) @token.matched)
((call_expression (navigation_expression . (_) @token.matched (identifier) @_method .) (value_arguments . (_ (_) @token.matched)))
 (#any-of? @_method "equals" "startsWith" "endsWith" "contains" "containsKey" "indexOf"))
