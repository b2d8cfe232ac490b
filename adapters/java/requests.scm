; HTTP requests, from tests and from clients.

; MockMvc's builders, and REST Assured
((method_invocation object: (_)? @_builder name: (_) @verb arguments: (_ . (_) @key)) @request
 (#any-of? @verb "get" "post" "put" "patch" "delete" "head" "options")
 (#match? @_builder "^(\\w*RequestBuilders$|RestAssured\\b|(given|when|with)\\()")
 (#set! requires "org.springframework.test.web.servlet org.springframework.restdocs io.restassured"))
((method_invocation object: (_)? @_builder name: (_) @_name arguments: (_ . (_) @key)) @request
 (#eq? @_name "multipart")
 (#match? @_builder "RequestBuilders$")
 (#set! verb "POST")
 (#set! requires "org.springframework.test.web.servlet"))

; WebTestClient, MockMvcTester, WebClient and RestClient
((method_invocation
  object: (method_invocation object: (_) @object name: (_) @verb arguments: (_) @_none)
  name: (_) @_name
  arguments: (_ . (_) @key)) @request
 (#eq? @_name "uri")
 (#any-of? @verb "get" "post" "put" "patch" "delete" "head" "options")
 (#eq? @_none "()")
 (#not-kind? @key "lambda_expression")
 (#set! requires "org.springframework"))
; Their base URL tells a client of an outside host.
((_ [name: (identifier) @pattern left: (_) @value]
    [(method_invocation name: (_) @_name arguments: (_ . (_) @key .))
     (method_invocation object: (_ name: (_) @_name arguments: (_ . (_) @key .)))
     (method_invocation object: (_ object: (_ name: (_) @_name arguments: (_ . (_) @key .))))
     (method_invocation object: (_ object: (_ object: (_ name: (_) @_name arguments: (_ . (_) @key .)))))] @mount)
 (#any-of? @_name "baseUrl" "rootUri" "create")
 (#match? @mount "^(Web|Rest)Client\\.create\\(|\\.(baseUrl|rootUri)\\(")
 (#set! client)
 (#set! requires "org.springframework.web.client org.springframework.web.reactive.function.client"))

; RestTemplate
((method_invocation object: (_) @object name: (_) @verb arguments: (_ . (_) @key)) @request
 (#match? @verb "^(get|post|patch)For(Object|Entity|Location)$")
 (#set! requires "org.springframework"))
((method_invocation object: (_) @object name: (_) @verb arguments: (_ . (_) @key)) @request
 (#any-of? @verb "put" "delete")
 (#match? @object "(?i)rest\\w*$|^(this\\.)?template$")
 (#set! requires "org.springframework.web.client org.springframework.boot.test.web.client"))
((method_invocation object: (_) @object name: (_) @_name arguments: (_ . (_) @key . (_) @verb)) @request
 (#eq? @_name "exchange")
 (#match? @verb "^(HttpMethod\\.)?[A-Z]+$")
 (#set! name_pattern "(\\w+)$")
 (#set! requires "org.springframework"))
((method_invocation object: (_) @_builder name: (_) @verb arguments: (_ . (_) @key)) @request
 (#any-of? @_builder "RequestEntity" "HttpRequest")
 (#match? @verb "(?i)^(get|post|put|patch|delete)$")
 (#set! requires "org.springframework.http io.micronaut.http"))

; A client's interface is its own client, and its annotation has the base URL.

((interface_declaration
  (modifiers (annotation name: (_) @_name arguments: (_ (_ key: (_) @_key value: (string_literal) @key))) @mount)) @value
 (#any-of? @_name "FeignClient" "RegisterRestClient")
 (#any-of? @_key "url" "baseUri")
 (#match? @key "://[^/]*\\.")
 (#set! client))
((interface_declaration
  (modifiers (annotation name: (_) @_name arguments: (_ (_ key: (_) @_key value: (_) @key))) @mount)) @value
 (#any-of? @_name "FeignClient" "ReactiveFeignClient")
 (#eq? @_key "path")
 (#set! client))
((interface_declaration
  (modifiers (annotation name: (_) @_name
      arguments: (_ [(_) @key (_ key: (_) @_key value: (_) @key)])) @mount) @_marks) @value
 (#any-of? @_name "HttpExchange" "RequestMapping" "Path")
 (#match? @_marks "@(HttpExchange|FeignClient|RegisterRestClient)\\b")
 (#any-of? @_key "value" "url" "path")
 (#not-kind? @key "element_value_*" "*_comment")
 (#set! client))

((interface_declaration
  (modifiers (_ name: (_) @_client))
  body: (_ (method_declaration
    (modifiers
      (annotation
        name: (_) @_name
        arguments: [(_ (_ key: (_) @_path value: (_) @key) (_ key: (_) @_method value: (_) @verb))
                    (_ (_ key: (_) @_method value: (_) @verb) (_ key: (_) @_path value: (_) @key))]) @request)))) @object
 (#any-of? @_client "FeignClient" "ReactiveFeignClient")
 (#eq? @_name "RequestMapping")
 (#any-of? @_path "value" "path")
 (#eq? @_method "method")
 (#set! name_pattern "(\\w+)\\W*$") (#set! relative))
((interface_declaration
  (modifiers (_ name: (_) @_client))
  body: (_ (method_declaration
    (modifiers (annotation name: (_) @verb
        arguments: (_ [(_) @key (_ key: (_) @_path value: (_) @key)])) @request)))) @object
 (#any-of? @_client "FeignClient" "ReactiveFeignClient")
 (#match? @verb "^(Get|Post|Put|Patch|Delete|Request)Mapping$")
 (#any-of? @_path "value" "path")
 (#not-kind? @key "element_value_*" "*_comment")
 (#set! relative))
((interface_declaration
  body: (_ (method_declaration
    (modifiers (annotation name: (_) @verb
        arguments: (_ [(_) @key (_ key: (_) @_path value: (_) @key)])) @request)))) @object
 (#match? @verb "^((Get|Post|Put|Patch|Delete)Exchange|GET|POST|PUT|PATCH|DELETE)$")
 (#any-of? @_path "value" "url")
 (#not-kind? @key "element_value_*" "*_comment")
 (#set! relative) (#set! requires "org.springframework.web.service retrofit2"))
((interface_declaration
  (modifiers (_ name: (_) @_client))
  body: (_ (method_declaration
    [(modifiers (marker_annotation name: (_) @verb) @request (annotation name: (_) @_name arguments: (_ . (_) @key .)))
     (modifiers (annotation name: (_) @_name arguments: (_ . (_) @key .))
       (marker_annotation name: (_) @verb) @request)]))) @object
 (#eq? @_client "RegisterRestClient")
 (#any-of? @verb "GET" "POST" "PUT" "PATCH" "DELETE")
 (#eq? @_name "Path")
 (#set! relative))
; With no path of its own, a method asks for the base URL.
((interface_declaration
  (modifiers (_ name: (_) @_client))
  body: (_ (method_declaration (modifiers (marker_annotation name: (_) @verb) @request)))) @object
 (#any-of? @_client "FeignClient" "ReactiveFeignClient" "HttpExchange" "RegisterRestClient")
 (#match? @verb "^((Get|Post|Put|Patch|Delete)(Mapping|Exchange)|GET|POST|PUT|PATCH|DELETE)$")
 (#set! client))
