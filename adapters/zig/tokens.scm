[(string) (multiline_string) (character)] @token.string
[(builtin_type) (builtin_identifier)] @token.keyword
(block_label (identifier) @token.name)

(assignment_expression left: (_) @token.written)
; The grammar reads an assignment that is a statement as a declaration.
((variable_declaration . (_) @token.written) @_statement
 (#not-match? @_statement "^(pub|const|var|comptime|export|extern|threadlocal)\\b"))

(binary_expression left: (_) @token.matched operator: ["==" "!="] right: (_) @token.matched)
(switch_case (character) @token.matched "=>")
((call_expression function: (field_expression member: (_) @_function) (string) @token.matched)
 (#any-of? @_function "eql" "startsWith" "endsWith" "indexOf"))
