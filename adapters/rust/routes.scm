; Axum. A path's handlers are chained, as in `get(list).post(create).layer(limit)`.

((call_expression
  function: (field_expression value: (_) @object field: (_) @_method)
  arguments: (arguments . (_) @key . [
    (call_expression function: [(identifier) @verb (scoped_identifier name: (_) @verb)
      (field_expression field: (_) @verb)]
      arguments: (arguments . (_) @value .) @route)
    (call_expression function: (field_expression value: [
      (call_expression function: [(identifier) @verb (scoped_identifier name: (_) @verb)
        (field_expression field: (_) @verb)]
        arguments: (arguments . (_) @value .) @route)
      (call_expression function: (field_expression value: [
        (call_expression function: [(identifier) @verb (scoped_identifier name: (_) @verb)
          (field_expression field: (_) @verb)]
          arguments: (arguments . (_) @value .) @route)
        (call_expression function: (field_expression value: [
          (call_expression function: [(identifier) @verb (scoped_identifier name: (_) @verb)
            (field_expression field: (_) @verb)]
            arguments: (arguments . (_) @value .) @route)
          (call_expression function: (field_expression value: [
            (call_expression function: [(identifier) @verb (scoped_identifier name: (_) @verb)
              (field_expression field: (_) @verb)]
              arguments: (arguments . (_) @value .) @route)
            (call_expression function: (field_expression value: [
              (call_expression function: [(identifier) @verb (scoped_identifier name: (_) @verb)
                (field_expression field: (_) @verb)]
                arguments: (arguments . (_) @value .) @route)]))]))]))]))]))]))
 (#eq? @_method "route")
 (#any-of? @verb "get" "post" "put" "patch" "delete" "head" "options" "any")
 (#set! requires "axum"))

; A nested router is built in place, or else named or called.
((call_expression
  function: (field_expression field: (_) @_method)
  arguments: (arguments . (_) @key . (call_expression function: (field_expression)) @body) @mount)
 (#any-of? @_method "nest" "nest_service")
 (#match? @body "^[\\w:<>]+\\s*([(]|[.]\\s*(route|merge|nest|layer|with_state))")
 (#set! requires "axum"))
((call_expression
  function: (field_expression value: (_) @object field: (_) @_method)
  arguments: (arguments . (_) @key . [(await_expression (_) @value) (try_expression (_) @value) (_) @value] .) @mount)
 (#any-of? @_method "nest" "nest_service")
 (#set! requires "axum"))
((call_expression
  function: (field_expression value: (_) @object field: (_) @_method)
  arguments: (arguments . [(await_expression (_) @value) (_) @value] .) @mount)
 (#eq? @_method "merge")
 (#set! requires "axum"))

; A chain that starts with another router takes over its routes.
((field_expression value: (call_expression function: [(identifier) (scoped_identifier)]) @value
  field: (_) @_method) @mount
 (#any-of? @_method "route" "merge" "nest" "layer" "route_layer" "with_state" "fallback")
 (#not-match? @value "^[\\w:<>]*\\bnew[(]")
 (#set! requires "axum"))
([(arguments (call_expression function: (field_expression value: (identifier) @value field: (_) @_method) @mount))
  (let_declaration value: (call_expression function: (field_expression value: (identifier) @value
    field: (_) @_method) @mount))]
 (#any-of? @_method "route" "merge" "nest" "layer" "route_layer" "with_state" "fallback" "clone")
 (#set! requires "axum"))

((call_expression
  function: [(identifier) @_function (scoped_identifier name: (_) @_function) (field_expression field: (_) @_function)]
  arguments: (arguments (_) @value .)) @invoke
 (#any-of? @_function "from_fn" "from_fn_with_state" "fallback" "map_request" "map_response")
 (#set! requires "axum actix_web"))

; Actix and Rocket write the route above its handler. Mounting the handler gives it a prefix.

(((attribute_item (attribute
   [(identifier) @verb (scoped_identifier name: (_) @verb)]
   arguments: (token_tree . (string_literal) @key))) @route
  . [(attribute_item) (line_comment)]? . [(attribute_item) (line_comment)]? . [(attribute_item) (line_comment)]?
  . [(attribute_item) (line_comment)]? . (function_item) @value @object)
 (#any-of? @verb "get" "post" "put" "patch" "delete" "head" "options")
 (#match? @key "^\"(/|\"|[{])"))
(((attribute_item (attribute
   [(identifier) @_name (scoped_identifier name: (_) @_name)]
   arguments: (token_tree . (string_literal) @key (identifier) @_option . "=" . (string_literal) @verb))) @route
  . [(attribute_item) (line_comment)]? . [(attribute_item) (line_comment)]? . (function_item) @value @object)
 (#eq? @_name "route")
 (#eq? @_option "method")
 (#set! requires "actix_web"))

((call_expression
  function: (field_expression field: (_) @_method)
  arguments: (arguments . (_) @key . [
    (macro_invocation (token_tree (identifier) @value @mount . ["," "]" ")"]))
    (call_expression) @value @mount]))
 (#eq? @_method "mount")
 (#match? @key "^\"/|^[A-Z_]+$"))
; A function that lists routes passes its own prefix on to them.
((block (macro_invocation macro: (_) @_macro (token_tree (identifier) @value @mount . ["," "]" ")"])) .)
 (#match? @_macro "^(rocket::)?routes$"))

; Actix. The path of a scope or a resource holds for the whole chain that starts with it.

([(arguments (call_expression) @body @key @mount)
  (let_declaration value: (call_expression) @body @key @mount)
  (block (call_expression) @body @key @mount .)]
 (#match? @key "^(\\w+::)*(scope|resource)[(]\\s*(\"|[\\w:]*[A-Z_]{2}[)])")
 (#set! name_pattern "^[\\w:]+[(]\\s*(\"[^\"]*\"|[\\w:]+)") (#set! requires "actix_web"))
((call_expression
  function: (field_expression field: (_) @_method)
  arguments: (arguments . [(identifier) (scoped_identifier)
    (call_expression function: [(identifier) (scoped_identifier)])] @value .) @mount)
 (#any-of? @_method "service" "configure")
 (#set! requires "actix_web"))
((call_expression
  function: (field_expression field: (_) @_method)
  arguments: [
    (arguments . (_) @key . (call_expression
      function: (field_expression value: (_) @verb field: (_) @_to) arguments: (arguments . (_) @value .)) .)
    (arguments . (call_expression
      function: (field_expression value: (_) @verb field: (_) @_to) arguments: (arguments . (_) @value .)) .)
  ] @route)
 (#eq? @_method "route")
 (#eq? @_to "to")
 (#set! name_pattern "^(?:\\w+::)*(?:method[(][\\w:]*::)?(\\w+)") (#set! in_order) (#set! requires "actix_web"))
((call_expression
  function: (field_expression value: (_) @_resource field: (_) @verb)
  arguments: (arguments . (_) @value .) @route)
 (#any-of? @verb "to" "get" "post" "put" "patch" "delete" "head")
 (#match? @_resource "^(\\w+::)*resource[(]")
 (#set! in_order) (#set! requires "actix_web"))

; Requests: `Request::get("/a")` and `TestRequest::get().uri("/a")`, and those of a client.

((call_expression
  function: (field_expression value: (_) @verb field: (_) @_method)
  arguments: (arguments . [(string_literal) @key (macro_invocation (token_tree . (string_literal) @key))
    (reference_expression (macro_invocation (token_tree . (string_literal) @key)))]) @request)
 (#eq? @_method "uri")
 (#match? @verb "^(\\w+::)*(Test)?Request::")
 (#match? @verb "Request::(get|post|put|patch|delete)[(]|[.]\\s*method[(]")
 (#set! name_pattern "(?i)(?:Request::|method[(][\\w:]*?\"?)(get|post|put|patch|delete|head)\\b"))
((call_expression
  function: (field_expression
    value: (call_expression
      function: (field_expression value: (_) @_builder field: (_) @_method)
      arguments: (arguments . [(string_literal) @key (macro_invocation (token_tree . (string_literal) @key))]) @request)
    field: (_) @_next)
  arguments: (arguments . (_) @verb))
 (#eq? @_method "uri")
 (#eq? @_next "method")
 (#match? @_builder "^(\\w+::)*Request::builder")
 (#set! name_pattern "::(\\w+)$"))
((call_expression
  function: (field_expression value: (_) @_builder field: (_) @_method)
  arguments: (arguments . [(string_literal) @key (macro_invocation (token_tree . (string_literal) @key))]) @request)
 (#eq? @_method "uri")
 (#match? @_builder "^(\\w+::)*(Request::builder|TestRequest::default)[(]")
 (#set! verb "GET"))
((call_expression
  function: [(field_expression value: (_) @_client field: (_) @verb) (scoped_identifier path: (_) @_client name: (_) @verb)]
  arguments: (arguments . [(string_literal) @key (macro_invocation (token_tree . (string_literal) @key))
    (reference_expression (macro_invocation (token_tree . (string_literal) @key)))] .) @request)
 (#any-of? @verb "get" "post" "put" "patch" "delete" "head")
 (#match? @_client "(client|server|\\bRequest|^reqwest|Client::new[(][)])$")
 (#set! requires "reqwest axum axum_test actix_web actix_test rocket http hyper"))
