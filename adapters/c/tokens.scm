[(string_literal) (char_literal)] @token.string
[(primitive_type) (true) (false) (preproc_directive)] @token.keyword
(statement_identifier) @token.name

(assignment_expression left: (_) @token.written)
(update_expression argument: (_) @token.written)
(field_designator (_) @token.written)

(binary_expression left: (_) @token.matched operator: ["==" "!="] right: (_) @token.matched)
(case_statement value: (_) @token.matched)
((call_expression function: [(identifier) @_function (field_expression field: (_) @_function)] arguments: (_ (_) @token.matched))
 (#any-of? @_function
  "strcmp" "strncmp" "strcasecmp" "strncasecmp" "memcmp" "strstr" "compare" "find" "rfind" "contains" "starts_with"
  "ends_with"))
