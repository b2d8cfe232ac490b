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

; Axum. A path's handlers are chained, as in `get(list).post(create)`.

((call_expression
  function: (field_expression field: (_) @_method)
  arguments: (arguments
    . (string_literal) @key
    . [
      (call_expression function: [(identifier) @verb (scoped_identifier name: (_) @verb) (field_expression field: (_) @verb)] arguments: (arguments (_) @value) @route)
      (call_expression function: (field_expression value:
        (call_expression function: [(identifier) @verb (scoped_identifier name: (_) @verb) (field_expression field: (_) @verb)] arguments: (arguments (_) @value) @route)))
      (call_expression function: (field_expression value: (call_expression function: (field_expression value:
        (call_expression function: [(identifier) @verb (scoped_identifier name: (_) @verb) (field_expression field: (_) @verb)] arguments: (arguments (_) @value) @route)))))
      (call_expression function: (field_expression value: (call_expression function: (field_expression value: (call_expression function: (field_expression value:
        (call_expression function: [(identifier) @verb (scoped_identifier name: (_) @verb)] arguments: (arguments (_) @value) @route)))))))
    ]))
 (#eq? @_method "route")
 (#any-of? @verb "get" "post" "put" "patch" "delete" "head" "options" "any")
 (#set! requires "axum"))
((call_expression function: (field_expression field: (_) @_method) arguments: (arguments . (string_literal) @key . (_) @value) @mount)
 (#eq? @_method "nest")
 (#set! requires "axum"))

; Tests

(((attribute_item (attribute . [(identifier) @_name (scoped_identifier name: (_) @_name)]))
  . [(attribute_item) (line_comment)]? . [(attribute_item) (line_comment)]? . [(attribute_item) (line_comment)]?
  . (function_item) @amend)
 (#any-of? @_name "test" "rstest" "test_case")
 (#set! test))
