; Routes of net/http, gorilla/mux, chi, Gin, Echo and Fiber. Where a method's name is a common one, such as `Get` or
; `Handle`, its first argument must look like a path or be named like one.

; gorilla/mux. The verbs are chained before or after the path.

((call_expression
  function: (selector_expression
    operand: [
      (call_expression
        function: (selector_expression operand: (_) @object field: (_) @_method)
        arguments: (argument_list . (_) @key . (_) @value .)) @route
      (call_expression function: (selector_expression operand: (call_expression
        function: (selector_expression operand: (_) @object field: (_) @_method)
        arguments: (argument_list . (_) @key . (_) @value .)) @route))
      (call_expression
        function: (selector_expression
          operand: (call_expression
            function: (selector_expression operand: (_) @object field: (_) @_path)
            arguments: (argument_list . (_) @key .))
          field: (_) @_method)
        arguments: (argument_list . (_) @value .)) @route]
    field: (_) @_methods)
  arguments: (argument_list (_) @verb))
 (#eq? @_methods "Methods")
 (#any-of? @_method "Handle" "HandleFunc" "Handler" "HandlerFunc")
 (#eq? @_path "Path")
 (#set! name_pattern "Method(\\w+)") (#set! in_order) (#set! requires "github.com/gorilla/mux"))
((call_expression
  function: (selector_expression
    operand: [
      (call_expression
        function: (selector_expression
          operand: (call_expression
            function: (selector_expression operand: (_) @object field: (_) @_methods)
            arguments: (argument_list (_) @verb))
          field: (_) @_path)
        arguments: (argument_list . (_) @key .))
      (call_expression
        function: (selector_expression
          operand: (call_expression
            function: (selector_expression operand: (_) @object field: (_) @_path)
            arguments: (argument_list . (_) @key .))
          field: (_) @_methods)
        arguments: (argument_list (_) @verb))]
    field: (_) @_method)
  arguments: (argument_list . (_) @value .)) @route
 (#any-of? @_method "Handler" "HandlerFunc")
 (#eq? @_methods "Methods")
 (#eq? @_path "Path")
 (#set! name_pattern "Method(\\w+)") (#set! in_order) (#set! requires "github.com/gorilla/mux"))
((call_expression
  function: (selector_expression
    operand: (call_expression
      function: (selector_expression operand: (_) @object field: (_) @_path)
      arguments: (argument_list . (_) @key .))
    field: (_) @_method)
  arguments: (argument_list . (_) @value .)) @route
 (#any-of? @_method "Handler" "HandlerFunc")
 (#any-of? @_path "Path" "PathPrefix")
 (#set! in_order) (#set! requires "github.com/gorilla/mux"))
((call_expression
  function: (selector_expression
    operand: (call_expression
      function: (selector_expression operand: (_) @object field: (_) @_path)
      arguments: (argument_list . (_) @key .))
    field: (_) @_method)) @mount
 (#eq? @_method "Subrouter")
 (#eq? @_path "PathPrefix")
 (#set! requires "github.com/gorilla/mux"))
((call_expression
  function: (selector_expression
    operand: (call_expression function: (selector_expression operand: (_) @object))
    field: (_) @_method)) @mount
 (#eq? @_method "Subrouter")
 (#set! requires "github.com/gorilla/mux"))

; net/http, whose two methods the other routers have too

((call_expression
  function: (selector_expression operand: (_) @object field: (_) @_method)
  arguments: (argument_list
    . (binary_expression left: (selector_expression) @verb right: (interpreted_string_literal) @key) . (_) @value .)) @route
 (#any-of? @_method "Handle" "HandleFunc")
 (#match? @verb "^http[.]Method")
 (#set! name_pattern "Method(\\w+)") (#set! requires "net/http"))
((call_expression
  function: (selector_expression operand: (_) @object field: (_) @_method)
  arguments: (argument_list . (_) @key . (_) @value .)) @route
 (#any-of? @_method "Handle" "HandleFunc")
 (#match? @key "^([\\w.]+ *[+] *)*[\"`]([A-Z]+ +)?[\\w.]*/|^\"\"$|^[\\w.]*\\w(Path|Route|Prefix|URL|Endpoint)$|^(path|route)(s[.])?[A-Z]")
 (#not-match? @value "^http[.]StripPrefix[(][^,]*, *\\w+([(][)])?[)]$")
 (#set! requires "net/http github.com/gorilla/mux github.com/go-chi/chi"))
((call_expression function: (selector_expression) @_function arguments: (argument_list . (_) @key . (_) @value .) @mount)
 (#eq? @_function "http.StripPrefix")
 (#set! requires "net/http"))

; Gin and httprouter take the handler last, and Echo takes it first.

((call_expression
  function: (selector_expression operand: (_) @object field: (_) @verb)
  arguments: (argument_list . (_) @key (_) @value .)) @route
 (#any-of? @verb "GET" "POST" "PUT" "PATCH" "DELETE" "HEAD" "OPTIONS" "Any")
 (#not-match? @object "^(zap|slog|attribute)$")
 (#not-kind? @value "*_string_literal" "nil")
 (#set! requires "github.com/gin-gonic/gin github.com/julienschmidt/httprouter"))
((call_expression
  function: (selector_expression operand: (_) @object field: (_) @verb)
  arguments: (argument_list . (_) @key . (_) @value)) @route
 (#any-of? @verb "GET" "POST" "PUT" "PATCH" "DELETE" "HEAD" "OPTIONS" "Any")
 (#not-match? @object "^(zap|slog|attribute)$")
 (#not-kind? @value "*_string_literal" "nil")
 (#set! requires "github.com/labstack/echo"))

; chi and Fiber

((call_expression
  function: (selector_expression operand: (_) @object field: (_) @verb)
  arguments: (argument_list . (_) @key (_) @value .)) @route
 (#any-of? @verb "Get" "Post" "Put" "Patch" "Delete" "Head" "Options" "All")
 (#match? @key "^([\\w.]+ *[+] *)*[\"`]([A-Z]+ +)?[\\w.]*/|^\"\"$|^[\\w.]*\\w(Path|Route|Prefix|URL|Endpoint)$|^(path|route)(s[.])?[A-Z]")
 (#kind? @value "identifier" "selector_expression" "func_literal" "call_expression")
 (#not-match? @object "(?i)(^http|client|cache|store|^c|^ctx)$")
 (#set! requires "github.com/go-chi/chi github.com/gofiber/fiber"))
((call_expression function: (selector_expression field: (_) @_method)) @route
 (#any-of? @_method "Get" "Post" "Put" "Patch" "Delete" "Head" "Options" "All" "Add" "Handle" "HandleFunc")
 (#set! adds) (#set! in_order) (#set! requires "github.com/gofiber/fiber github.com/gorilla/mux"))

; The verb as an argument

((call_expression
  function: (selector_expression operand: (_) @object field: (_) @_method)
  arguments: (argument_list
    . [(interpreted_string_literal) @verb (selector_expression) @verb
      (composite_literal body: (_ (literal_element (_) @verb)))]
    . (_) @key (_) @value .)) @route
 (#any-of? @_method "Handle" "Handler" "HandlerFunc" "Method" "MethodFunc" "Add" "Match")
 (#match? @verb "^\"(GET|POST|PUT|PATCH|DELETE|HEAD|OPTIONS)\"$|^(http|fiber)[.]Method|^echo[.][A-Z]+$")
 (#set! name_pattern "[.](?:Method)?(\\w+)")
 (#set! requires "github.com/gin-gonic/gin github.com/labstack/echo github.com/go-chi/chi github.com/gofiber/fiber github.com/julienschmidt/httprouter"))

; Groups and sub-routers

((call_expression
  function: (selector_expression operand: (_) @object field: (_) @_method)
  arguments: (argument_list . (_) @key)) @mount
 (#eq? @_method "Group")
 (#not-kind? @key "func_literal")
 (#set! requires "github.com/gin-gonic/gin github.com/labstack/echo github.com/gofiber/fiber"))
((assignment_statement
  left: (expression_list . (_) @pattern .)
  right: (expression_list . (call_expression
    function: (selector_expression operand: (_) @object field: (_) @_method)
    arguments: (argument_list . (_) @key)) .)) @mount
 (#eq? @_method "Group")
 (#not-eq? @pattern @object)
 (#set! requires "github.com/gin-gonic/gin github.com/labstack/echo github.com/gofiber/fiber"))
; These give back the router with middleware added.
((call_expression function: (selector_expression operand: (_) @object field: (_) @_method)) @mount
 (#any-of? @_method "Use" "With")
 (#set! requires "github.com/gin-gonic/gin github.com/go-chi/chi github.com/gofiber/fiber"))
((call_expression
  function: (selector_expression operand: (_) @object field: (_) @_method)
  arguments: [
    (argument_list . (_) @key . (func_literal
      parameters: (parameter_list . (parameter_declaration name: (_) @pattern type: (_) @_type) .)))
    (argument_list . (func_literal
      parameters: (parameter_list . (parameter_declaration name: (_) @pattern type: (_) @_type) .)))
  ]) @mount
 (#any-of? @_method "Route" "Group")
 (#match? @_type "[.]Router$")
 (#set! requires "github.com/go-chi/chi github.com/gofiber/fiber"))
((call_expression
  function: (selector_expression operand: (_) @object field: (_) @_method)
  arguments: (argument_list . (_) @key . [(identifier) (selector_expression) (call_expression)] @value) @mount)
 (#any-of? @_method "Route" "Mount")
 (#set! requires "github.com/go-chi/chi github.com/gofiber/fiber"))
((call_expression
  function: (selector_expression operand: (_) @object field: (_) @_method)
  arguments: (argument_list . [(identifier) (selector_expression)] @value .) @mount)
 (#eq? @_method "Group")
 (#set! requires "github.com/go-chi/chi"))

; What else a route runs: its middleware, a handler inside wrappers, and the `ServeHTTP` of an object.

((call_expression
  function: (selector_expression field: (_) @_method)
  arguments: (argument_list . (_) [
    (identifier) @value
    (selector_expression) @value
    (call_expression arguments: (argument_list [
      (identifier) @value
      (selector_expression) @value
      (call_expression arguments: (argument_list [(identifier) (selector_expression)] @value))]))])) @invoke
 (#any-of? @_method "Handle" "HandleFunc" "GET" "POST" "PUT" "PATCH" "DELETE" "HEAD" "OPTIONS" "Method")
 (#match? @invoke "^[^\"`]*(\"[^\"]*\"[^\"`]*)?[\"`]([A-Z]+ +)?[/\"]")
 (#set! requires "net/http github.com/gorilla/mux github.com/go-chi/chi github.com/gin-gonic/gin github.com/labstack/echo"))
((call_expression
  function: (selector_expression field: (_) @_method)
  arguments: (argument_list . (interpreted_string_literal) @_path [
    (identifier) @value
    (selector_expression) @value
    (call_expression arguments: (argument_list [(identifier) (selector_expression)] @value))])) @invoke
 (#any-of? @_method "Get" "Post" "Put" "Patch" "Delete" "Head" "Options" "All")
 (#match? @_path "^\"/")
 (#set! requires "github.com/go-chi/chi github.com/gofiber/fiber"))
((call_expression function: (selector_expression field: (_) @_method)
  arguments: (argument_list (_) @_path . (_) @value .)) @invoke
 (#any-of? @_method "Handle" "Method" "Mount" "ListenAndServe")
 (#match? @_path "^\"|(?i)(path|addr)")
 (#set! method "ServeHTTP") (#set! requires "net/http github.com/gorilla/mux github.com/go-chi/chi"))
((call_expression
  function: (selector_expression field: (_) @_method)
  arguments: (argument_list [(identifier) (selector_expression)] @value)) @invoke
 (#any-of? @_method "Use" "With" "Pre" "NoRoute" "NoMethod" "NotFound" "MethodNotAllowed")
 (#set! requires "github.com/gorilla/mux github.com/go-chi/chi github.com/gin-gonic/gin github.com/labstack/echo github.com/gofiber/fiber"))
