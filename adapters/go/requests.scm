; Requests of net/http and httptest. In a format, each verb such as `%d` stands for a parameter.

((call_expression
  function: (selector_expression) @_function
  arguments: (argument_list
    (_) @verb
    . [(call_expression function: (_) @_format arguments: (argument_list . (_) @key))
       (interpreted_string_literal) @key (raw_string_literal) @key (binary_expression) @key
       (identifier) @key (selector_expression) @key]
    . (_) .)) @request
 (#match? @_function "^http(test)?[.]NewRequest(WithContext)?$")
 (#eq? @_format "fmt.Sprintf")
 (#set! name_pattern "[.]Method(\\w+)") (#set! requires "net/http"))
((call_expression
  function: (selector_expression operand: (_) @_client field: (_) @verb)
  arguments: (argument_list
    . [(call_expression function: (_) @_format arguments: (argument_list . (_) @key))
       (interpreted_string_literal) @key (raw_string_literal) @key (binary_expression) @key
       (identifier) @key (selector_expression) @key])) @request
 (#any-of? @verb "Get" "Post" "PostForm" "Head")
 (#match? @_client "^http$|[cC]lient([(][)])?$")
 (#eq? @_format "fmt.Sprintf")
 (#set! requires "net/http"))
