[(string_literal) (verbatim_string_literal) (raw_string_literal) (interpolated_string_expression) (character_literal)]
  @token.string
[(preproc_region) (preproc_endregion) (preproc_pragma)] @token.comment
[(predefined_type) (implicit_type) (modifier) (null_literal) (discard)] @token.keyword
((invocation_expression function: (identifier) @token.keyword) (#eq? @token.keyword "nameof"))
(labeled_statement . (identifier) @token.name)
[(tuple_element name: (_) @token.name) (tuple_expression (argument name: (_) @token.name))]

(assignment_expression left: (_) @token.written)
(prefix_unary_expression ["++" "--"] (_) @token.written)
(postfix_unary_expression (_) @token.written ["++" "--"])
(argument "out" (_) @token.written)
(with_initializer . (identifier) @token.written)
(attribute_argument name: (_) @token.written)

(binary_expression left: (_) @token.matched operator: ["==" "!="] right: (_) @token.matched)
(constant_pattern (_) @token.matched)
(switch_section (string_literal) @token.matched)
((invocation_expression
  function: [
    (member_access_expression expression: _ @token.matched name: (_) @_method)
    (conditional_access_expression (member_binding_expression name: (_) @_method))
  ]
  arguments: (_ (argument (_) @token.matched)))
 (#any-of? @_method "Equals" "StartsWith" "EndsWith" "Contains" "ContainsKey" "IndexOf" "LastIndexOf"))
