[(string) (string_name) (node_path) (get_node)] @token.string
[(true) (false) (null) (static_keyword)] @token.keyword

[(assignment left: [(attribute (identifier) @token.written .) (identifier) @token.written])
 (augmented_assignment left: [(attribute (identifier) @token.written .) (identifier) @token.written])]

(binary_operator left: (_) @token.matched op: ["==" "!=" "in"] right: (_) @token.matched)
(binary_operator op: "in" right: (array (_) @token.matched))
(pattern_section (string) @token.matched)
((attribute_call (identifier) @_method (arguments . (_) @token.matched))
 (#any-of? @_method "begins_with" "ends_with" "contains" "has"))
