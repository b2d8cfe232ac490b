; Routes and requests. Of two patterns about one annotation, the first wins.

; Spring. A client's interface has the same annotations, but sends requests.

((class_declaration (modifiers (annotation (constructor_invocation (user_type) @_name)) @mount) (class_body) @body)
 (#eq? @_name "FeignClient")
 (#set! skipped))
((class_declaration
  (modifiers
    (annotation
      (constructor_invocation
        (user_type) @_name
        (value_arguments
          . [(value_argument . (_) @key .)
             (value_argument . (identifier) @_path "=" [(collection_literal . (_) @key) (_) @key])]))) @mount)
  (class_body) @body)
 (#eq? @_name "RequestMapping")
 (#any-of? @_path "value" "path")
 (#not-kind? @key "collection_literal" "*_comment")
 (#set! requires "org.springframework.web"))

((function_declaration
  (modifiers
    (annotation
      (constructor_invocation
        (user_type) @_name
        (value_arguments
          [(value_argument . (_) @key .) (value_argument . (identifier) @_path "=" (collection_literal (_) @key))]
          (value_argument . (identifier) @_method "=" (collection_literal (_) @verb))))) @route)) @value
 (#eq? @_name "RequestMapping")
 (#any-of? @_path "value" "path")
 (#eq? @_method "method")
 (#set! name_pattern "(\\w+)$")
 (#set! requires "org.springframework.web"))
((function_declaration
  (modifiers
    (annotation
      (constructor_invocation
        (user_type) @verb
        (value_arguments
          [(value_argument . (_) @key .)
           (value_argument . (identifier) @_path "=" [(collection_literal (_) @key) (_) @key])]))) @route)) @value
 (#match? @verb "^(Get|Post|Put|Patch|Delete|Request)Mapping$")
 (#any-of? @_path "value" "path")
 (#not-kind? @key "collection_literal" "*_comment")
 (#set! requires "org.springframework.web"))
((function_declaration (modifiers
      (annotation [(user_type) @verb (constructor_invocation (user_type) @verb)]) @route)) @value
 (#match? @verb "^(Get|Post|Put|Patch|Delete|Request)Mapping$")
 (#set! requires "org.springframework.web"))

; Ktor, and Spring's router DSL

((call_expression
  . (call_expression . (identifier) @_name (value_arguments . (value_argument . (_) @key .) .))
  (annotated_lambda) @body) @mount
 (#eq? @_name "route")
 (#set! requires "io.ktor.server.routing io.ktor.routing"))
((call_expression
  . [(call_expression . (identifier) @verb (value_arguments . (value_argument . (_) @key .) .)) (identifier) @verb]
  . (annotated_lambda (lambda_literal) @value)) @route
 (#any-of? @verb "get" "post" "put" "patch" "delete")
 (#set! requires "io.ktor.server.routing io.ktor.routing"))
((call_expression . (navigation_expression . (string_literal) @key (identifier) @_name) (annotated_lambda) @body) @mount
 (#eq? @_name "nest")
 (#set! requires "org.springframework.web"))
((call_expression . (identifier) @verb
    (value_arguments . (value_argument (string_literal) @key) (value_argument (_) @value) .)) @route
 (#any-of? @verb "GET" "POST" "PUT" "PATCH" "DELETE")
 (#set! in_order) (#set! requires "org.springframework.web"))

; Requests

((class_declaration
  (modifiers
    (annotation
      (constructor_invocation (user_type) @_name
        (value_arguments (value_argument . (identifier) @_key "=" (_) @key)))) @mount)) @value
 (#eq? @_name "FeignClient")
 (#eq? @_key "url")
 (#match? @key "://[^/]*\\.")
 (#set! client))
((class_declaration
  (modifiers
    (annotation (constructor_invocation (user_type) @_name
        (value_arguments (value_argument . (identifier) @_key "=" (_) @key)))) @mount)) @value
 (#eq? @_name "FeignClient")
 (#eq? @_key "path")
 (#set! client))
((class_declaration
  (modifiers (annotation (constructor_invocation (user_type) @_client)))
  (class_body
    (function_declaration
      (modifiers (annotation (constructor_invocation (user_type) @verb
            (value_arguments . (value_argument . (_) @key .)))) @request)))) @object
 (#eq? @_client "FeignClient")
 (#match? @verb "^(Get|Post|Put|Patch|Delete)Mapping$")
 (#set! relative))
((annotation (constructor_invocation (user_type) @verb (value_arguments . (value_argument (_) @key .)))) @request
 (#any-of? @verb "GET" "POST" "PUT" "PATCH" "DELETE")
 (#set! relative) (#set! requires "retrofit2"))
((call_expression
  . [(identifier) @verb (navigation_expression . (_) @_client (identifier) @verb .)]
  (value_arguments . (value_argument . (_) @key .))) @request
 (#any-of? @verb "get" "post" "put" "patch" "delete")
 (#match? @_client "(?i)(mvc|RequestBuilders)$")
 (#set! requires "org.springframework.test.web.servlet"))
((call_expression
  . (navigation_expression . (_) @_client (identifier) @verb .)
  (value_arguments . (value_argument . (_) @key .))) @request
 (#any-of? @verb "get" "post" "put" "patch" "delete")
 (#match? @_client "(?i)client$")
 (#set! requires "io.ktor.client"))
((call_expression
  . (navigation_expression . (call_expression . (navigation_expression (identifier) @verb .)) (identifier) @_name .)
  (value_arguments . (value_argument . (_) @key .))) @request
 (#eq? @_name "uri")
 (#any-of? @verb "get" "post" "put" "patch" "delete")
 (#set! requires "org.springframework.test.web"))

; A path may name a constant, whose value the same pattern must capture as its name.
(property_declaration (modifiers (property_modifier))
  (variable_declaration . (identifier) @name) "=" . (_) @value) @define.variable
