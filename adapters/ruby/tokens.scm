[(string) (bare_string) (character) (heredoc_beginning) (heredoc_body) (regex) (subshell) (simple_symbol)
 (delimited_symbol) (bare_symbol) (hash_key_symbol)] @token.string
(uninterpreted) @token.comment
[(self) (true) (false) (nil)] @token.keyword

[(assignment left: (_) @token.written) (operator_assignment left: (_) @token.written)]
[(left_assignment_list (_) @token.written) (destructured_left_assignment (_) @token.written) (rest_assignment (_) @token.written)]
[(assignment left: (call method: (_) @token.written)) (operator_assignment left: (call method: (_) @token.written))]
(left_assignment_list (call method: (_) @token.written))

(binary left: (_) @token.matched operator: ["==" "===" "!=" "=~" "!~"] right: (_) @token.matched)
(when pattern: (_ (_) @token.matched))
[(in_clause pattern: (_) @token.matched) (alternative_pattern (_) @token.matched) (array_pattern (_) @token.matched)
 (keyword_pattern value: (_) @token.matched)]
((call method: (_) @_method arguments: (_ (_) @token.matched))
 (#any-of? @_method "eql?" "equal?" "start_with?" "end_with?" "include?" "key?" "has_key?" "match" "match?" "in?"))
((call receiver: [(array (_) @token.matched) (string_array (_) @token.matched) (symbol_array (_) @token.matched)] method: (_) @_method)
 (#any-of? @_method "include?" "exclude?"))
