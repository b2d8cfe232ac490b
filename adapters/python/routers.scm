; Flask, FastAPI, and the frameworks that spell routes as they do

; A class has a method for each verb.
((decorated_definition
  (decorator (call function: (attribute object: (_) @object attribute: (_) @_method) arguments: (_ . (_) @key))) @route
  definition: (class_definition) @value)
 (#eq? @_method "route")
 (#set! requires "flask flask_restx flask_smorest quart"))
((decorated_definition
  (decorator
    (call
      function: (attribute object: (_) @object attribute: (_) @_method)
      arguments: (_ . (_) @key (keyword_argument name: (_) @_keyword value: (_ (string) @verb))))) @route
  definition: (_) @value)
 (#any-of? @_method "route" "api_route")
 (#eq? @_keyword "methods")
 (#set! requires "flask fastapi starlette quart sanic apiflask flask_login"))
((decorated_definition
  (decorator (call function: (attribute object: (_) @object attribute: (_) @_method) arguments: (_ . (_) @key))) @route
  definition: (_) @value)
 (#any-of? @_method "route" "api_route")
 (#set! verb "GET")
 (#set! requires "flask fastapi starlette quart sanic apiflask flask_login"))
((decorated_definition
  (decorator
    (call
      function: (attribute object: (_) @object attribute: (_) @verb)
      arguments: (_ (keyword_argument name: (_) @_keyword value: (_) @key)))) @route
  definition: (_) @value)
 (#any-of? @verb "get" "post" "put" "patch" "delete" "head" "options" "websocket")
 (#any-of? @_keyword "path" "rule")
 (#set! requires "flask fastapi quart ninja"))
; A module of views may import only its blueprint. Then the word `route` with a whole path is the evidence.
((decorated_definition
  (decorator
    (call
      function: (attribute object: (_) @object attribute: (_) @_method)
      arguments: (_ . (string) @key (keyword_argument name: (_) @_keyword value: (_ (string) @verb))))) @route
  definition: (function_definition) @value)
 (#eq? @_method "route")
 (#match? @key "^./")
 (#eq? @_keyword "methods"))
((decorated_definition
  (decorator
    (call function: (attribute object: (_) @object attribute: (_) @_method) arguments: (_ . (string) @key))) @route
  definition: (function_definition) @value)
 (#eq? @_method "route")
 (#match? @object "^(app|(\\w+_)?(bp|blueprint))$")
 (#match? @key "^./")
 (#set! verb "GET"))
; `@mock.patch` has the name of a verb, and takes no path.
((decorated_definition
  (decorator (call function: (attribute object: (_) @object attribute: (_) @verb) arguments: (_ . (_) @key))) @route
  definition: (_) @value)
 (#any-of? @verb "get" "post" "put" "patch" "delete" "head" "options" "websocket")
 (#match? @key "^[rf]?[\"'][/{\"']|^[\\w.]+($|\\s*\\+)")
 (#not-match? @object "(^|\\.)(mock|mocker|responses|respx)$")
 (#set! requires "flask fastapi quart sanic apiflask flask_login ninja aiohttp"))

; A project's own class of router hides the import.
((module
  (expression_statement (assignment left: (identifier) @_router right: (call function: (_) @_class)))
  [(decorated_definition
     (decorator (call function: (attribute object: (_) @object attribute: (_) @verb)
         arguments: (_ . (string) @key))) @route
     definition: (function_definition) @value)
   (decorated_definition
     definition: (class_definition
       body: (_
         (decorated_definition
           (decorator (call function: (attribute object: (_) @object attribute: (_) @verb)
               arguments: (_ . (string) @key))) @route
           definition: (_) @value))))])
 (#match? @_class "Router$")
 (#eq? @object @_router)
 (#any-of? @verb "get" "post" "put" "patch" "delete" "head" "options")
 (#match? @key "^f?[\"'][/\"']"))

; A route is named after its function, unless it is given a name.
((decorated_definition
    (decorator (call arguments: (_ (keyword_argument name: (_) @_keyword value: (string) @alias)))) @route)
 (#any-of? @_keyword "endpoint" "name")
 (#set! adds)
 (#set! requires "flask fastapi starlette quart"))
((decorated_definition (decorator (call function: (attribute))) @route definition: (_ name: (_) @alias)) (#set! adds))
((decorator (call)) @route (#set! adds) (#set! in_order) (#set! requires "fastapi starlette"))

((call
  function: (attribute object: (_) @object attribute: (_) @_method)
  arguments: (_
    . (_) @key
    [(keyword_argument name: (_) @_keyword value: [(identifier) (attribute)] @value) (identifier) @value
     (attribute) @value]
    (keyword_argument name: (_) @_methods value: (_ (string) @verb)))) @route
 (#any-of? @_method "add_url_rule" "add_api_route" "add_route")
 (#any-of? @_keyword "view_func" "endpoint")
 (#eq? @_methods "methods")
 (#set! requires "flask fastapi starlette quart"))
((call
  function: (attribute object: (_) @object attribute: (_) @_method)
  arguments: (_
    . (_) @key
    [(call function: (attribute object: (_) @value) arguments: (_ . (string)? @alias))
     (keyword_argument name: (_) @_keyword
       value: (call function: (attribute object: (_) @value) arguments: (_ . (string)? @alias)))
     (keyword_argument name: (_) @_keyword value: [(identifier) (attribute)] @value)
     (identifier) @value
     (attribute) @value])) @route
 (#any-of? @_method "add_url_rule" "add_api_route" "add_route")
 (#any-of? @_keyword "view_func" "endpoint")
 (#set! requires "flask fastapi starlette quart"))
((call
  function: (attribute attribute: (_) @_method)
  arguments: (_ . (_) [(string) @alias (keyword_argument name: (_) @_keyword value: (string) @alias)])) @route
 (#eq? @_method "add_url_rule")
 (#eq? @_keyword "endpoint")
 (#set! adds)
 (#set! requires "flask quart"))
((call function: (attribute object: (_) @object attribute: (_) @_method)
    arguments: (_ . (_) @value (string) @key)) @route
 (#eq? @_method "add_resource")
 (#set! requires "flask_restful flask_restx"))
((call function: (identifier) @_name
    arguments: (_ . (string) @key
      . [(keyword_argument value: (_) @value) (identifier) @value (attribute) @value])) @route
 (#any-of? @_name "Route" "WebSocketRoute")
 (#set! in_order)
 (#set! requires "starlette.routing"))
((call function: (identifier) @_name
    arguments: (_ . (string) @key [(list) @body (keyword_argument value: (list) @body)])) @mount
 (#eq? @_name "Mount")
 (#set! requires "starlette.routing"))

; Prefixes. A mount changes only the routes that another rule has found, so its name is evidence enough.

((assignment
  left: (_) @pattern
  right: (call
    function: (_) @_class
    arguments: (_ . (string) @alias (keyword_argument name: (_) @_keyword value: (_) @key)))) @mount
 (#match? @_class "Blueprint$")
 (#eq? @_keyword "url_prefix")
 (#set! alias "{}."))
((assignment left: (_) @pattern right: (call function: (_) @_class arguments: (_ . (string) @alias))) @mount
 (#match? @_class "Blueprint$")
 (#set! alias "{}."))
((assignment
  left: (_) @pattern
  right: (call function: (_) @_class arguments: (_ (keyword_argument name: (_) @_keyword value: (_) @key)))) @mount
 (#match? @_class "(?i)(router|blueprint|api)$")
 (#any-of? @_keyword "prefix" "url_prefix"))

((call
  function: (attribute object: (_) @object attribute: (_) @_method)
  arguments: (_ . (_) @value (keyword_argument name: (_) @_keyword value: (_) @key))) @mount
 (#eq? @_method "register_blueprint")
 (#eq? @_keyword "url_prefix")
 (#set! replaces))
((call
  function: (attribute object: (_) @object attribute: (_) @_method)
  arguments: (_ . (_) @value (keyword_argument name: (_) @_keyword value: (_) @key))) @mount
 (#eq? @_method "include_router")
 (#eq? @_keyword "prefix"))
((call function: (attribute object: (_) @object attribute: (_) @_method) arguments: (_ . (_) @value)) @mount
 (#any-of? @_method "include_router" "register_blueprint"))
((call function: (attribute object: (_) @object attribute: (_) @_method)
    arguments: (_ . (_) @key . [(identifier) (attribute)] @value)) @mount
 (#any-of? @_method "mount" "add_router")
 (#set! requires "fastapi starlette ninja"))

; A parameter with `Depends(provider)` is given what the provider returns.
((call function: [(identifier) @_name (attribute attribute: (_) @_name)] arguments: (_ . (_) @value)) @invoke
 (#any-of? @_name "Depends" "Security" "add_task")
 (#set! requires "fastapi starlette"))

; Flask-Login's `current_user` is what the loader returns.
((decorated_definition (decorator (attribute attribute: (_) @_name)) definition: (_) @value) @listen
 (#eq? @_name "user_loader")
 (#set! key "current")
 (#set! channel "user"))
((attribute object: (identifier) @provided)
 (#eq? @provided "current_user")
 (#set! key "current")
 (#set! channel "user")
 (#set! requires "flask_login"))

; Links. A name that starts with a dot is in the blueprint of the request.
((call function: [(identifier) @_name (attribute attribute: (_) @_name)] arguments: (_ . (string) @alias)) @request
 (#any-of? @_name "url_for" "url_path_for")
 (#match? @alias "^[\"'][\\w.]+[\"']$")
 (#set! name_pattern "^[.]?(.+)")
 (#set! mention))

; HTTP clients. A test often gets its client from a fixture or a base class, and imports no library.

((call function: (attribute object: (_) @_client @object attribute: (_) @verb) arguments: (_ . (_) @key)) @request
 (#any-of? @verb "get" "post" "put" "patch" "delete" "head" "options")
 (#match? @_client "^(requests|httpx)$|[Cc]lient(\\(\\))?$|[Ss]ession$")
 (#set! requires "requests httpx aiohttp fastapi.testclient starlette.testclient django.test rest_framework.test"))
((call function: (attribute object: (_) @_client @object attribute: (_) @verb) arguments: (_ . (_) @key)) @request
 (#any-of? @verb "get" "post" "put" "patch" "delete" "head" "options")
 (#match? @_client "[Cc]lient(\\(\\w*\\))?$")
 (#set! file "(?:^|/)(?:test[^/]*|[^/]*_tests?|conftest|(?:tests?|testing)/.*)\\.py$"))
((call function: (attribute object: (_) @_client @object attribute: (_) @_method)
    arguments: (_ . (string) @verb . (_) @key)) @request
 (#any-of? @_method "request" "generic")
 (#match? @_client "^(requests|httpx)$|[Cc]lient$|[Ss]ession$")
 (#set! requires "requests httpx aiohttp fastapi.testclient starlette.testclient django.test"))
([(assignment left: (_) @pattern right: (call arguments: (_ (keyword_argument name: (_) @_keyword value: (_) @key))))
  (as_pattern (call arguments: (_ (keyword_argument name: (_) @_keyword value: (_) @key)))
    alias: (_ (_) @pattern))] @mount
 (#eq? @_keyword "base_url")
 (#match? @key "://[^/]+/\\w|^[\\w.]+$")
 (#set! client)
 (#set! requires "httpx aiohttp"))
