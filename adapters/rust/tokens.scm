[(string_literal) (raw_string_literal) (char_literal)] @token.string
((attribute . (identifier) @_name value: (_) @token.comment) (#eq? @_name "doc"))
[(self) (super) (crate) (mutable_specifier) (primitive_type) (fragment_specifier)] @token.keyword
[(lifetime) (label) (metavariable)] @token.name

(assignment_expression left: (_) @token.written)
(compound_assignment_expr left: (_) @token.written)
(field_initializer field: (_) @token.written)

(binary_expression left: (_) @token.matched operator: ["==" "!="] right: (_) @token.matched)
(match_pattern . (_) @token.matched)
(let_condition pattern: (_) @token.matched)
[(or_pattern (_) @token.matched) (tuple_pattern (_) @token.matched) (slice_pattern (_) @token.matched)]
(tuple_struct_pattern (_) @token.matched)
(field_pattern pattern: (_) @token.matched)
((call_expression
  function: (field_expression value: (_) @token.matched field: (_) @_method)
  arguments: (arguments . (_) @token.matched))
 (#any-of? @_method
  "eq" "ne" "eq_ignore_ascii_case" "starts_with" "ends_with" "contains" "contains_key" "find" "rfind" "strip_prefix"
  "strip_suffix"))
