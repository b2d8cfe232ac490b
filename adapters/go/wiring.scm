; Where values are put

(assignment_statement
  left: (expression_list . [(selector_expression) (index_expression)] @object .)
  right: (expression_list . (_) @value .)) @store
((call_expression function: (identifier) @_name arguments: (argument_list . (_) @object (_) @value)) @store
 (#eq? @_name "append")
 (#set! into_container))
(composite_literal
  type: [(type_identifier) (qualified_type)] @type
  body: (literal_value
    (keyed_element key: (literal_element (identifier) @name) value: (literal_element [(identifier) (selector_expression)] @value)) @store))
([
  (var_spec name: (_) @_table value: (expression_list (composite_literal type: [(map_type) (slice_type) (array_type)] body: (literal_value
    [(keyed_element value: (literal_element [(identifier) (selector_expression)] @value)) (literal_element [(identifier) (selector_expression)] @value)]))))
  (short_var_declaration right: (expression_list (composite_literal type: [(map_type) (slice_type) (array_type)] body: (literal_value
    [(keyed_element value: (literal_element [(identifier) (selector_expression)] @value)) (literal_element [(identifier) (selector_expression)] @value)]))))
] @store
 (#set! into_container))

; net/http and Gin

((call_expression
  function: (selector_expression operand: (_) @object field: (_) @_method)
  arguments: (argument_list
    . [(interpreted_string_literal) (raw_string_literal)] @key
    . [(call_expression function: (selector_expression field: (_) @_adapter) arguments: (argument_list (_) @value)) (identifier) @value (selector_expression) @value (func_literal) @value] .)) @route
 (#any-of? @_method "Handle" "HandleFunc")
 (#eq? @_adapter "HandlerFunc")
 (#set! requires "net/http"))
((call_expression
  function: (selector_expression operand: (_) @object field: (_) @verb)
  arguments: (argument_list . [(interpreted_string_literal) (raw_string_literal)] @key (_) @value .)) @route
 (#any-of? @verb "GET" "POST" "PUT" "PATCH" "DELETE" "HEAD" "OPTIONS" "Any")
 (#set! requires "github.com/gin-gonic/gin"))
((short_var_declaration
  left: (expression_list . (_) @pattern .)
  right: (expression_list
    (call_expression function: (selector_expression operand: (_) @object field: (_) @_method) arguments: (argument_list . (interpreted_string_literal) @key)))) @mount
 (#eq? @_method "Group")
 (#set! requires "github.com/gin-gonic/gin"))
((call_expression
  function: (selector_expression operand: (_) @_package field: (_) @verb)
  arguments: (argument_list . [(interpreted_string_literal) @key (binary_expression right: (interpreted_string_literal) @key)])) @request
 (#eq? @_package "http")
 (#any-of? @verb "Get" "Post" "PostForm" "Head")
 (#set! requires "net/http"))

; Tests

((function_declaration name: (_) @_name) @amend
 (#match? @_name "^(Test|Fuzz|Example)($|[^a-z])")
 (#not-eq? @_name "TestMain")
 (#set! test)
 (#set! file "_test\\.go$"))

; The methods of a suite, as testify and gocheck run them
((method_declaration name: (_) @_name !result) @amend
 (#match? @_name "^Test")
 (#set! test)
 (#set! file "_test\\.go$"))
