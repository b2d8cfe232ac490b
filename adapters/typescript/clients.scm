; `fetch`, and what is called like it

((call_expression
  function: [(identifier) @_name (member_expression property: (_) @_name) (await_expression (identifier) @_name)]
  arguments: (arguments
    . [(string) (template_string) (binary_expression) (identifier) (member_expression)] @key
    . (object (pair key: (_) @_option value: (string) @verb)))) @request
 (#any-of? @_name "fetch" "$fetch" "ofetch" "useFetch" "useLazyFetch" "axios" "ky")
 (#eq? @_option "method"))
((call_expression
  function: [(identifier) @_name (member_expression property: (_) @_name) (await_expression (identifier) @_name)]
  arguments: (arguments
    . [(string) (template_string) (binary_expression) (identifier) (member_expression)] @key)) @request
 (#any-of? @_name "fetch" "$fetch" "ofetch" "useFetch" "useLazyFetch" "axios" "ky" "useSWR")
 (#set! verb "GET"))

; Clients with a base URL

((call_expression
  function: (member_expression object: (identifier) @_library property: (_) @_method)
  arguments: (arguments . (object (pair key: (_) @_option value: [
    (binary_expression operator: ["||" "??"] right: (_) @key)
    [(string) (template_string) (identifier) (member_expression)] @key
    (binary_expression operator: "+") @key
  ])))) @mount
 (#any-of? @_method "create" "extend")
 (#any-of? @_option "baseURL" "prefixUrl")
 (#set! client)
 (#set! requires "axios ky got ofetch redaxios"))
((call_expression function: (member_expression object: (identifier) @_library property: (_) @_method)) @mount
 (#any-of? @_library "axios" "ky" "got" "request" "supertest")
 (#any-of? @_method "create" "extend" "agent")
 (#set! client)
 (#set! requires "axios ky got supertest"))
((call_expression function: (identifier) @_library arguments: (arguments . (_) .)) @mount
 (#any-of? @_library "request" "supertest")
 (#set! client)
 (#set! requires "supertest"))

((export_statement "default" @name value: (call_expression function: (_) @_maker) @value) @define.variable
 (#any-of? @_maker "axios.create" "ky.create" "ky.extend")
 (#set! exported)
 (#set! hidden))

; A method for each verb. Without an import, only what is known to be a client counts.

((call_expression
  function: [(member_expression object: (_) @object property: (_) @verb)
             (await_expression (member_expression object: (_) @object property: (_) @verb))]
  arguments: (arguments
    . [(string) (template_string) (binary_expression) (identifier) (member_expression)] @key) @_arguments) @request
 (#any-of? @verb "get" "post" "put" "patch" "delete" "head" "options")
 (#match? @object "(?i)(axios|ky|got|agent|http|httpService|client|request|supertest|instance)(\\([^/]*\\))?$")
 (#not-match? @_arguments "\\(\\s*_?req(uest)?\\b[^,()]*,\\s*_?res")
 (#set! requires "axios ky got superagent supertest chai-http @angular/common/http @nestjs/axios @playwright/test"))
((call_expression
  function: [(member_expression object: (_) @object property: (_) @verb)
             (await_expression (member_expression object: (_) @object property: (_) @verb))]
  arguments: (arguments
    . [(string) (template_string) (binary_expression) (identifier) (member_expression)] @key)) @request
 (#any-of? @verb "get" "post" "put" "patch" "delete" "head" "options")
 (#match? @request "^[^(]*((?i:api|client|http|ky)[^(]*\\(|\\([^,)]*(/|(?i:url|path)))")
 (#set! client))

; A request as one object: axios, jQuery and Fastify's `inject`

((call_expression
  function: [(identifier) @_name (member_expression object: (_) @object property: (_) @_name)]
  arguments: (arguments . [
    (object (pair key: (_) @_option value: (string) @verb) (pair key: (_) @_url value: (_) @key))
    (object (pair key: (_) @_url value: (_) @key) (pair key: (_) @_option value: (string) @verb))
  ])) @request
 (#any-of? @_name "axios" "inject" "ajax")
 (#any-of? @_option "method" "type")
 (#eq? @_url "url"))
((call_expression
  function: [(identifier) @_name (member_expression object: (_) @object property: (_) @_name)]
  arguments: (arguments . (object (pair key: (_) @_url value: (_) @key)) @_options)) @request
 (#any-of? @_name "axios" "inject" "ajax")
 (#eq? @_url "url")
 (#not-match? @_options "\\b(method|type)\\b")
 (#set! verb "GET"))
((call_expression
  function: [(identifier) @object (member_expression object: (_) @object property: (_) @_name)]
  arguments: (arguments . [
    (object (pair key: (_) @_option value: (string) @verb) (pair key: (_) @_url value: (_) @key))
    (object (pair key: (_) @_url value: (_) @key) (pair key: (_) @_option value: (string) @verb))
  ])) @request
 (#eq? @_name "request")
 (#eq? @_option "method")
 (#eq? @_url "url")
 (#set! client))

; Hono's own test client

((call_expression
  function: (member_expression object: (identifier) @_app property: (_) @_name)
  arguments: (arguments . [(string) (template_string)] @key
    . (object (pair key: (_) @_option value: (string) @verb)))) @request
 (#eq? @_name "request")
 (#eq? @_app "app")
 (#eq? @_option "method"))
((call_expression
  function: (member_expression object: (identifier) @_app property: (_) @_name)
  arguments: (arguments . [(string) (template_string)] @key)) @request
 (#any-of? @_name "request" "inject")
 (#any-of? @_app "app" "fastify" "server")
 (#set! verb "GET"))
