(string) @token.string
[(true) (false) (nil) (break_statement)] @token.keyword
[(label_statement (identifier) @token.name) (goto_statement (identifier) @token.name)]

(assignment_statement (variable_list (_) @token.written))
(field name: (identifier) @token.written . "=")

(binary_expression left: (_) @token.matched operator: ["==" "~="] right: (_) @token.matched)
((function_call name: (method_index_expression method: (_) @_method) arguments: (_ . (_) @token.matched))
 (#any-of? @_method "find" "match"))
