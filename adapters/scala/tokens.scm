[(string) (interpolated_string_expression) (interpolated_string) (character_literal)] @token.string
(null_literal) @token.keyword

(assignment_expression left: (_) @token.written)
((infix_expression left: (_) @token.written operator: (operator_identifier) @_operator)
 (#any-of? @_operator "+=" "-=" "*=" "/=" "%=" "|=" "&=" "^=" "++=" "--=" "::=" ":+=" "+:="))

((infix_expression left: (_) @token.matched operator: (_) @_operator right: (_) @token.matched)
 (#any-of? @_operator "==" "!=" "===" "contains" "startsWith" "endsWith"))
(case_clause pattern: (string) @token.matched)
[(alternative_pattern (string) @token.matched) (case_class_pattern (string) @token.matched)
 (tuple_pattern (string) @token.matched)]
((call_expression function: (field_expression value: (_) @token.matched field: (_) @_method) arguments: (_ . (_) @token.matched))
 (#any-of? @_method "equals" "equalsIgnoreCase" "startsWith" "endsWith" "contains" "indexOf"))
