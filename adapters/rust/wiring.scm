; Where values are put

(assignment_expression left: (field_expression) @object right: [(identifier) (scoped_identifier)] @value) @store
(struct_expression
  name: (_) @type
  body: (field_initializer_list
    [(field_initializer field: (_) @name value: [(identifier) (scoped_identifier)] @value) (shorthand_field_initializer (_) @name @value)] @store))

; Operators. `operators` in adapter.toml names the method of each.

(binary_expression left: (_) @object operator: _ @operator) @implicit
(compound_assignment_expr left: (_) @object operator: _ @operator) @implicit
(index_expression . (_) @object "[" @operator) @implicit
((for_expression "in" @operator value: (_) @object) @implicit (#set! method "next"))

; Tests

(((attribute_item (attribute . [(identifier) @_name (scoped_identifier name: (_) @_name)]))
  . [(attribute_item) (line_comment)]? . [(attribute_item) (line_comment)]? . [(attribute_item) (line_comment)]?
  . (function_item) @amend)
 (#any-of? @_name "test" "rstest" "test_case")
 (#set! test))
