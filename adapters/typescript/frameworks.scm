; Express

((call_expression
  function: (member_expression object: (identifier) @object property: (_) @verb)
  arguments: (arguments . (string) @key [(identifier) (member_expression) (arrow_function) (function_expression) (call_expression)] @value .)) @route
 (#any-of? @verb "get" "post" "put" "patch" "delete" "head" "options" "all")
 (#match? @key "^.[/*]")
 (#not-match? @object "^(axios|http|https)$|[Cc]lient$")
 (#set! requires "express"))
((call_expression
  function: (member_expression
    object: [
      (call_expression function: (member_expression object: (_) @object property: (_) @_route) arguments: (arguments . (string) @key .))
      (call_expression function: (member_expression object:
        (call_expression function: (member_expression object: (_) @object property: (_) @_route) arguments: (arguments . (string) @key .))))
      (call_expression function: (member_expression object: (call_expression function: (member_expression object:
        (call_expression function: (member_expression object: (_) @object property: (_) @_route) arguments: (arguments . (string) @key .))))))
    ]
    property: (_) @verb)
  arguments: (arguments (_) @value .) @route)
 (#eq? @_route "route")
 (#set! requires "express"))
((call_expression
  function: (member_expression object: (_) @object property: (_) @_method)
  arguments: (arguments . (string) @key (_) @value .)) @mount
 (#eq? @_method "use")
 (#set! requires "express"))

; Next.js, whose files are its routes

((export_statement
  "export" @route
  declaration: [(function_declaration name: (_) @verb) @value (lexical_declaration (variable_declarator name: (_) @verb value: (_) @value))])
 (#any-of? @verb "GET" "POST" "PUT" "PATCH" "DELETE" "HEAD" "OPTIONS")
 (#set! file "(?:^|/)app((?:/.+)?)/route\\.[jt]sx?$"))
((export_statement "export" @route "default" [declaration: (_) @value value: (_) @value])
 (#set! file "(?:^|/)pages(/api(?:/.+)?)\\.[jt]sx?$"))
((export_statement "export" @route "default" [declaration: (_) @value value: (_) @value])
 (#set! verb "GET")
 (#set! file "(?:^|/)app((?:/.+)?)/page\\.[jt]sx$"))

; HTTP clients

((call_expression
  function: [(identifier) @_name (member_expression property: (_) @_name)]
  arguments: (arguments
    . [(string) @key (template_string) @key]
    . (object (pair key: (_) @_option value: (string) @verb)))) @request
 (#eq? @_name "fetch")
 (#eq? @_option "method"))
((call_expression
  function: [(identifier) @_name (member_expression property: (_) @_name)]
  arguments: (arguments . [(string) (template_string)] @key)) @request
 (#eq? @_name "fetch")
 (#set! verb "GET"))
((call_expression function: (identifier) @_name arguments: (arguments . (binary_expression left: (string) @key operator: "+") .)) @request
 (#eq? @_name "fetch")
 (#set! verb "GET")
 (#set! open_ended))
((call_expression function: (member_expression property: (_) @verb) arguments: (arguments . [(string) (template_string)] @key)) @request
 (#any-of? @verb "get" "post" "put" "patch" "delete" "head" "options")
 (#set! requires "axios ky got superagent supertest @angular/common/http"))

; React. Setting state renders its component again.

((variable_declarator
  name: (array_pattern . (_) . (identifier) @key)
  value: (call_expression function: [(identifier) @_hook (member_expression property: (_) @_hook)])) @listen
 (#any-of? @_hook "useState" "useReducer")
 (#set! channel "state")
 (#set! scope_only)
 (#set! requires "react preact"))
((call_expression function: (identifier) @key) @emit
 (#match? @key "^set[A-Z]|^dispatch")
 (#set! channel "state")
 (#set! requires "react preact"))
((method_definition name: (_) @key) @value @listen
 (#eq? @key "render")
 (#set! channel "state")
 (#set! scope_only)
 (#set! requires "react preact"))
((call_expression function: (member_expression object: (this) property: (_) @_method)) @emit
 (#any-of? @_method "setState" "forceUpdate")
 (#set! key "render")
 (#set! channel "state")
 (#set! requires "react preact"))
((call_expression function: [(identifier) @_hook (member_expression property: (_) @_hook)] arguments: (arguments . (_) @value)) @invoke
 (#any-of? @_hook "useEffect" "useLayoutEffect" "useMemo" "useCallback" "useReducer")
 (#set! requires "react preact"))

; Tests, as Jest, Mocha, Vitest and Node write them

((call_expression
  function: [
    (identifier) @_name
    (member_expression object: (identifier) @_name property: (_) @_variant)
    (call_expression function: (member_expression object: (identifier) @_name property: (_) @_variant))
  ]
  arguments: (arguments . [(string) (template_string)] @key [(arrow_function) (function_expression)])) @test
 (#any-of? @_name "it" "test")
 (#any-of? @_variant "only" "each" "concurrent")
 (#set! file "[.-](test|spec)\\.|(^|/)(__tests__|tests?|spec)/"))
