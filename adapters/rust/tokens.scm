[(string_literal) (raw_string_literal) (char_literal)] @token.string
((attribute . (identifier) @_name value: (_) @token.comment) (#eq? @_name "doc"))
[(self) (super) (crate) (mutable_specifier) (primitive_type) (fragment_specifier)] @token.keyword
[(lifetime) (label) (metavariable)] @token.name
([(type_identifier) @token.keyword (scoped_identifier path: (_) @token.keyword) (scoped_type_identifier path: (_) @token.keyword)
  (call_expression function: (identifier) @token.keyword)]
 (#eq? @token.keyword "Self"))

; The language's own attributes, and the settings of any. What else is in one may name a macro or a function.
((attribute . (identifier) @token.keyword)
 (#any-of? @token.keyword
  "allow" "cfg" "cfg_attr" "deny" "deprecated" "derive" "doc" "expect" "ignore" "inline" "macro_export" "macro_use"
  "must_use" "non_exhaustive" "path" "repr" "should_panic" "test" "warn"))
((attribute . (identifier) @_name (token_tree [(identifier) @token.name (token_tree (identifier) @token.name)]))
 (#any-of? @_name "allow" "cfg" "deny" "expect" "inline" "repr" "warn"))
(attribute (token_tree (identifier) @token.name . "="))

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
