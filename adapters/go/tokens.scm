[(interpreted_string_literal) (raw_string_literal) (rune_literal)] @token.string
[(true) (false) (nil) (iota) (blank_identifier)] @token.keyword
[(label_name) @token.name (package_clause (_) @token.name)]

(assignment_statement left: (_ (_) @token.written))
(range_clause left: (_ (_) @token.written))
(receive_statement left: (_ (_) @token.written))
[(inc_statement (_) @token.written) (dec_statement (_) @token.written)]
; The keys of a map or a slice are read.
(composite_literal
  type: [(type_identifier) (qualified_type) (generic_type) (struct_type)]
  body: (_ (keyed_element key: (_ (identifier) @token.written))))

(binary_expression left: (_) @token.matched operator: ["==" "!="] right: (_) @token.matched)
(expression_case value: (_ (_) @token.matched))
((call_expression function: (selector_expression field: (_) @_function) arguments: (_ (_) @token.matched))
 (#any-of? @_function
  "EqualFold" "HasPrefix" "HasSuffix" "Contains" "Index" "LastIndex" "CutPrefix" "CutSuffix" "TrimPrefix" "TrimSuffix"))
