; The routes of web frameworks. Of two patterns about one annotation, the first wins.

; A client's interface has the same annotations, but sends requests.
((interface_declaration (modifiers (_ name: (_) @_name) @mount) body: (_) @body)
 (#any-of? @_name "FeignClient" "ReactiveFeignClient" "RegisterRestClient" "Client")
 (#set! skipped))

; Spring

((method_declaration
  (modifiers
    (annotation
      name: (_) @_name
      arguments: [
        (_ (_ key: (_) @_path value: [(element_value_array_initializer (_) @key) (_) @key])
           (_ key: (_) @_method value: [(element_value_array_initializer (_) @verb) (_) @verb]))
        (_ (_ key: (_) @_method value: [(element_value_array_initializer (_) @verb) (_) @verb])
           (_ key: (_) @_path value: [(element_value_array_initializer (_) @key) (_) @key]))
      ]) @route)) @value
 (#eq? @_name "RequestMapping")
 (#any-of? @_path "value" "path")
 (#eq? @_method "method")
 (#not-kind? @key "element_value_*" "*_comment")
 (#kind? @verb "identifier" "field_access")
 (#set! name_pattern "(\\w+)$")
 (#set! requires "org.springframework.web"))
((method_declaration
  (modifiers
    (annotation
      name: (_) @verb
      arguments: (_ [(_) @key
                     (element_value_array_initializer (_) @key)
                     (_ key: (_) @_path value: [(element_value_array_initializer (_) @key) (_) @key])])) @route)) @value
 (#match? @verb "^(Get|Post|Put|Patch|Delete|Request)Mapping$")
 (#any-of? @_path "value" "path")
 (#not-kind? @key "element_value_*" "*_comment")
 (#set! requires "org.springframework.web"))
((method_declaration
  (modifiers
    (annotation
      name: (_) @_name
      arguments: (_ (_ key: (_) @_method value: [(element_value_array_initializer (_) @verb) (_) @verb]))) @route)) @value
 (#eq? @_name "RequestMapping")
 (#eq? @_method "method")
 (#kind? @verb "identifier" "field_access")
 (#set! name_pattern "(\\w+)$")
 (#set! requires "org.springframework.web"))
((method_declaration (modifiers (_ name: (_) @verb) @route)) @value
 (#match? @verb "^(Get|Post|Put|Patch|Delete|Request)Mapping$")
 (#set! requires "org.springframework.web"))

; A type's prefix, in Spring, JAX-RS and Micronaut. Several are alternatives, and do not nest.
((_ (modifiers
      (annotation
        name: (_) @_name
        arguments: (_ [(element_value_array_initializer (_) @key) @_list
                       (_ key: (_) @_path value: (element_value_array_initializer (_) @key) @_list)])) @mount)
    body: [(class_body) (interface_body)]) @value
 (#eq? @_name "RequestMapping")
 (#any-of? @_path "value" "path")
 (#match? @_list ",")
 (#not-kind? @key "*_comment")
 (#set! requires "org.springframework.web"))
((_ (modifiers
      (annotation
        name: (_) @_name
        arguments: (_ [(_) @key
                       (element_value_array_initializer . (_) @key .)
                       (_ key: (_) @_path value: [(element_value_array_initializer . (_) @key .) (_) @key])])) @mount)
    body: [(class_body) (interface_body)] @body)
 (#any-of? @_name "RequestMapping" "Path")
 (#any-of? @_path "value" "path")
 (#not-kind? @key "element_value_*" "*_comment")
 (#set! requires "org.springframework.web jakarta.ws.rs javax.ws.rs"))
((class_declaration
  (modifiers (annotation name: (_) @_name arguments: (_ [(_) @key (_ key: (_) @_path value: (_) @key)])) @mount)
  body: (_) @body)
 (#eq? @_name "Controller")
 (#eq? @_path "value")
 (#not-kind? @key "element_value_*" "*_comment")
 (#set! requires "io.micronaut.http"))
; It is also the prefix of the routes that the class inherits.
((class_declaration
  (modifiers (annotation name: (_) @_name arguments: (_ [(_) @key (_ key: (_) @_path value: (_) @key)])))
  [(superclass (_) @value @mount) (super_interfaces (_ (_) @value @mount))])
 (#any-of? @_name "RequestMapping" "Path")
 (#any-of? @_path "value" "path")
 (#not-kind? @key "element_value_*" "*_comment")
 (#set! requires "org.springframework.web jakarta.ws.rs javax.ws.rs"))

; Spring's functional routes

((method_invocation name: (_) @verb
    arguments: (_ . (string_literal) @key [(method_reference) (lambda_expression)] @value .) @route)
 (#any-of? @verb "GET" "POST" "PUT" "PATCH" "DELETE")
 (#set! in_order)
 (#set! requires "org.springframework.web.reactive.function org.springframework.web.servlet.function"))
((method_invocation
  name: (_) @_name
  arguments: (_ . [(method_invocation name: (_) @verb arguments: (_ . (_) @key .))
                   (method_invocation object: (method_invocation name: (_) @verb arguments: (_ . (_) @key .)))]
                . (_) @value .) @route)
 (#any-of? @_name "route" "andRoute")
 (#any-of? @verb "GET" "POST" "PUT" "PATCH" "DELETE")
 (#set! in_order)
 (#set! requires "org.springframework.web.reactive.function org.springframework.web.servlet.function"))
((method_invocation
  name: (_) @_name @mount
  arguments: (_ . [(string_literal) @key (method_invocation name: (_) @_test arguments: (_ . (_) @key .))] . (_) @body .))
 (#any-of? @_name "path" "nest" "andNest")
 (#eq? @_test "path")
 (#set! requires "org.springframework.web.reactive.function org.springframework.web.servlet.function"))

; JAX-RS

((method_declaration
  [(modifiers (marker_annotation name: (_) @verb) @route
              (annotation name: (_) @_name arguments: (_ . [(_) @key (_ value: (_) @key)] .)))
   (modifiers (annotation name: (_) @_name arguments: (_ . [(_) @key (_ value: (_) @key)] .))
              (marker_annotation name: (_) @verb) @route)]) @value
 (#any-of? @verb "GET" "POST" "PUT" "PATCH" "DELETE" "HEAD" "OPTIONS")
 (#eq? @_name "Path")
 (#not-kind? @key "element_value_*")
 (#set! requires "jakarta.ws.rs javax.ws.rs"))
((method_declaration (modifiers (marker_annotation name: (_) @verb) @route)) @value
 (#any-of? @verb "GET" "POST" "PUT" "PATCH" "DELETE" "HEAD" "OPTIONS")
 (#set! requires "jakarta.ws.rs javax.ws.rs"))

; Micronaut

((method_declaration
  (modifiers (annotation name: (_) @verb arguments: (_ [(_) @key (_ key: (_) @_path value: (_) @key)])) @route)) @value
 (#any-of? @verb "Get" "Post" "Put" "Patch" "Delete")
 (#any-of? @_path "value" "uri")
 (#not-kind? @key "element_value_*" "*_comment")
 (#set! requires "io.micronaut.http"))
((method_declaration (modifiers (_ name: (_) @verb) @route)) @value
 (#any-of? @verb "Get" "Post" "Put" "Patch" "Delete")
 (#set! requires "io.micronaut.http"))

; Servlets

((class_declaration
  (modifiers
    (annotation
      name: (_) @_name
      arguments: (_ [(string_literal) @key
                     (element_value_array_initializer (string_literal) @key)
                     (_ key: (_) @_path value: [(string_literal) @key (_ (string_literal) @key)])])))
  body: (_ (method_declaration name: (_) @verb @route) @value))
 (#eq? @_name "WebServlet")
 (#any-of? @_path "value" "urlPatterns")
 (#match? @verb "^do(Get|Post|Put|Delete)$")
 (#set! name_pattern "^do(.+)")
 (#set! requires "jakarta.servlet javax.servlet"))
