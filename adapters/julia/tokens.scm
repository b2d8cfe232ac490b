[(string_literal) (prefixed_string_literal) (command_literal) (prefixed_command_literal) (character_literal)] @token.string
(quote_expression (identifier)) @token.string
(operator) @token.keyword
; A string that is a statement of its own documents what follows it.
[(source_file (string_literal) @token.comment) (module_definition (string_literal) @token.comment)]

[(assignment . (_) @token.written) (compound_assignment_expression . (_) @token.written)]
(assignment . (open_tuple (_) @token.written))

((binary_expression . (_) @token.matched . (operator) @_operator . (_) @token.matched)
 (#any-of? @_operator "==" "===" "!=" "!==" "in"))
((binary_expression (operator) @_operator . [(tuple_expression (_) @token.matched) (vector_expression (_) @token.matched)])
 (#eq? @_operator "in"))
((call_expression . (identifier) @_function (argument_list (_) @token.matched))
 (#any-of? @_function "startswith" "endswith" "occursin" "contains" "haskey" "isequal"))
