; Diesel. A table's module has the table's name, and `dsl` exports a value of that name too.

((macro_invocation macro: (_) @_macro (token_tree (identifier) @key . (token_tree) @_columns)) @table
 (#eq? @_macro "diesel::table")
 (#match? @_columns "^[(]"))
((macro_invocation macro: (_) @_macro (token_tree (identifier) @key . (token_tree) @_columns)) @table
 (#eq? @_macro "table")
 (#match? @_columns "^[(]")
 (#set! file "(^|/)schema(/[^/]*)?[.]rs$"))

((call_expression
  function: (_) @_function
  arguments: (arguments . [
    (identifier) @key @access
    (scoped_identifier path: [(identifier) @key (scoped_identifier name: (_) @key)]) @access
    (call_expression function: (field_expression value: [
      (identifier) @key @access
      (scoped_identifier path: [(identifier) @key (scoped_identifier name: (_) @key)]) @access
      (call_expression function: (field_expression value: [
        (identifier) @key @access
        (scoped_identifier path: [(identifier) @key (scoped_identifier name: (_) @key)]) @access]))]))] .))
 (#match? @_function "^(diesel::(dsl::)?)?(insert_into|insert_or_ignore_into|replace_into|update|delete)$")
 (#set! writes) (#set! requires "diesel"))
((scoped_identifier path: [(identifier) @key (scoped_identifier name: (_) @key)] name: (_) @_name) @access
 (#eq? @_name "table")
 (#set! requires "diesel"))
((call_expression
  function: [
    (field_expression value: (identifier) @key @access field: (_) @_method)
    (generic_function function: (field_expression value: (identifier) @key @access field: (_) @_method))]
  arguments: (arguments (_)))
 (#any-of? @_method "filter" "find" "select" "load" "first" "order" "order_by" "limit" "inner_join" "left_join" "get_result")
 (#set! requires "diesel"))
