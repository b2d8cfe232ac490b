(string) @token.string
[(true) (false)] @token.keyword
((attribute attribute: (_) @token.keyword) (#eq? @token.keyword "__class__"))

; A string that is a statement of its own documents what is around it.
(expression_statement . (string) @token.comment .)

(assignment left: (_) @token.written right: (_))
(augmented_assignment left: (_) @token.written)
(for_statement left: (_) @token.written)
(delete_statement (_) @token.written)
(as_pattern_target (_) @token.written)
((call function: (identifier) @_function arguments: (argument_list . (_) . (string (string_content) @token.written)))
 (#any-of? @_function "setattr" "delattr"))

(comparison_operator (_) @token.matched)
(case_pattern (string) @token.matched)
(union_pattern (string) @token.matched)
(keyword_pattern (string) @token.matched)
(dict_pattern key: (string) @token.matched)
((call function: (attribute attribute: (_) @_method) arguments: (argument_list . (_) @token.matched))
 (#any-of? @_method "startswith" "endswith" "find" "rfind" "index" "rindex" "count" "removeprefix" "removesuffix"))
