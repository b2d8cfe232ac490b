; Express, Koa, Hono and Fastify. Clients and caches have a `get` too, so each rule needs a sign of a router.

; A router's methods return it, so each call in a chain is made on the same one.

((member_expression
  object: (call_expression
    function: (member_expression object: (_) @value property: (_) @_method)
    arguments: (arguments . (string) . (_))) @same
  property: (_) @_next)
 (#any-of? @_method "get" "post" "put" "patch" "delete" "head" "options" "all" "route" "use")
 (#any-of? @_next "get" "post" "put" "patch" "delete" "head" "options" "all" "route" "use")
 (#set! requires "express @koa/router koa-router koa hono @hono/zod-openapi restify polka elysia"))
((member_expression
  object: (call_expression function: (member_expression object: (_) @value property: (_) @_method)) @same
  property: (_) @_next)
 (#eq? @_method "use")
 (#any-of? @_next "get" "post" "put" "patch" "delete" "head" "options" "all" "route" "use")
 (#not-match? @value "\\.route\\([^,]*\\)$")
 (#set! requires "express @koa/router koa-router koa hono @hono/zod-openapi restify polka elysia"))

; Fastify takes the most specific route, and its handler may be among the options.

((call_expression
  function: (member_expression object: (identifier) @object property: (_) @verb)
  arguments: (arguments . [(string) (template_string) (identifier) (member_expression)] @key [
    (object [(pair key: (_) @_handler value: (_) @value) (shorthand_property_identifier) @_handler @value
             (method_definition name: (_) @_handler) @value])
    [(identifier) (member_expression) (arrow_function) (function_expression) (call_expression)] @value
  ] .)) @route
 (#any-of? @verb "get" "post" "put" "patch" "delete" "head" "options" "all")
 (#match? @object "^(app|server|instance|api|fastify\\w*)$")
 (#eq? @_handler "handler")
 (#set! requires "fastify fastify-plugin @fastify"))
((call_expression
  function: (member_expression object: (identifier) @object property: (_) @verb)
  arguments: (arguments . [(string) (template_string) (identifier) (member_expression)] @key [
    (object [(pair key: (_) @_handler value: (_) @value) (shorthand_property_identifier) @_handler @value
             (method_definition name: (_) @_handler) @value])
    [(identifier) (member_expression) (arrow_function) (function_expression) (call_expression)] @value
  ] .)) @route
 (#eq? @object "fastify")
 (#any-of? @verb "get" "post" "put" "patch" "delete" "head" "options" "all")
 (#eq? @_handler "handler"))

; Fastify and hapi also take a route as one object.

((call_expression
  function: (member_expression object: (_) @object property: (_) @_method)
  arguments: (arguments . (object
    (pair key: (_) @_verb value: [(string) @verb (array (string) @verb)])
    (pair key: (_) @_path value: (_) @key)
    [(pair key: (_) @_handler value: (_) @value) (shorthand_property_identifier) @_handler @value
     (method_definition name: (_) @_handler) @value]) @route .))
 (#eq? @_method "route")
 (#eq? @_verb "method")
 (#any-of? @_path "url" "path")
 (#eq? @_handler "handler"))
((call_expression
  function: (member_expression object: (_) @object property: (_) @_method)
  arguments: (arguments . (object
    (pair key: (_) @_path value: (_) @key)
    (pair key: (_) @_verb value: [(string) @verb (array (string) @verb)])
    [(pair key: (_) @_handler value: (_) @value) (shorthand_property_identifier) @_handler @value
     (method_definition name: (_) @_handler) @value]) @route .))
 (#eq? @_method "route")
 (#eq? @_verb "method")
 (#any-of? @_path "url" "path")
 (#eq? @_handler "handler"))

; Koa's router lets a name come before the path.

((call_expression
  function: (member_expression object: (identifier) @object property: (_) @verb)
  arguments: (arguments . (string) @alias . (string) @key (_) @value .)) @route
 (#any-of? @verb "get" "post" "put" "patch" "delete" "head" "options" "all")
 (#match? @key "^./")
 (#set! in_order)
 (#set! requires "@koa/router koa-router"))

; The sign is the router's name, in a file that imports a framework.

((call_expression
  function: (member_expression object: [(identifier) (member_expression)] @object property: (_) @verb)
  arguments: (arguments
    . [[(string) (template_string) (identifier) (member_expression) (binary_expression)] @key (array (_) @key)]
    [(identifier) (member_expression) (arrow_function) (function_expression) (call_expression) (array)] @value .)) @route
 (#any-of? @verb "get" "post" "put" "patch" "delete" "head" "options" "all")
 (#match? @object "(?i)(app|router|routes?|server)$")
 (#set! in_order)
 (#set! requires "express @koa/router koa-router koa hono @hono/zod-openapi restify polka elysia"))

; The sign is what the variable was made by.

((_
  [(lexical_declaration (variable_declarator name: (_) @_router value: (_) @_maker))
   (variable_declaration (variable_declarator name: (_) @_router value: (_) @_maker))
   (export_statement (lexical_declaration (variable_declarator name: (_) @_router value: (_) @_maker)))]
  (expression_statement
    (call_expression
      function: (member_expression object: (identifier) @object property: (_) @verb)
      arguments: (arguments
    . [[(string) (template_string) (identifier) (member_expression) (binary_expression)] @key (array (_) @key)]
    [(identifier) (member_expression) (arrow_function) (function_expression) (call_expression) (array)] @value .)) @route))
 (#match? @_maker "^(new )?(require\\(.express.\\)\\.|express\\.)?(express|\\w*Router|\\w*Hono|Elysia|polka)[(<]")
 (#eq? @_router @object)
 (#any-of? @verb "get" "post" "put" "patch" "delete" "head" "options" "all")
 (#set! in_order)
 (#set! requires "express @koa/router koa-router koa hono @hono/zod-openapi restify polka elysia"))

; The sign is the name of the parameter by which a function is given the router.

((_
  parameters: (formal_parameters (_) @_parameter)
  body: (statement_block (expression_statement
    (call_expression
      function: (member_expression object: (identifier) @object property: (_) @verb)
      arguments: (arguments
    . [[(string) (template_string) (identifier) (member_expression) (binary_expression)] @key (array (_) @key)]
    [(identifier) (member_expression) (arrow_function) (function_expression) (call_expression) (array)] @value .)) @route)))
 (#eq? @_parameter @object)
 (#any-of? @object "app" "router")
 (#any-of? @verb "get" "post" "put" "patch" "delete" "head" "options" "all")
 (#match? @key "^[\"'`]/|^[A-Z]")
 (#not-match? @value "^(data|params|body|payload|options|config|form|values)$")
 (#set! in_order))

; The sign is the handler's parameters.

((call_expression
  function: (member_expression object: (identifier) @object property: (_) @verb)
  arguments: (arguments . [(string) (template_string)] @key (_ parameters: (_) @_parameters) @value .)) @route
 (#any-of? @verb "get" "post" "put" "patch" "delete" "head" "options" "all")
 (#match? @key "^.[/*]")
 (#match? @_parameters "^\\(\\s*(_?req(uest)?|ctx|c)\\b")
 (#set! in_order)
 (#set! requires "express @koa/router koa-router koa hono @hono/zod-openapi restify polka elysia"))
((call_expression
  function: (member_expression object: (identifier) @object property: (_) @verb)
  arguments: (arguments . [(string) @key (template_string) @key (array (string) @key)] (_
    parameters: (_) @_parameters) @value .)) @route
 (#any-of? @verb "get" "post" "put" "patch" "delete" "head" "options" "all")
 (#match? @object "^(app|router|\\w+(App|Router))$")
 (#match? @key "^.[/*]")
 (#match? @_parameters "^\\(\\s*_?req(uest)?\\b[^,]*,\\s*_?res(ponse)?\\b")
 (#set! in_order))

; Chains

((call_expression
  function: (member_expression object: [(call_expression) (new_expression)] @object property: (_) @verb)
  arguments: (arguments . [(string) (template_string)] @key
    [(identifier) (member_expression) (arrow_function) (function_expression) (call_expression) (array)] @value .) @route)
 (#any-of? @verb "get" "post" "put" "patch" "delete" "head" "options" "all")
 (#match? @object "^(?i:[\\w.]*(app|router|routes?|server))\\s*\\.|^(new )?(express\\.)?(express|\\w*Router|\\w*Hono|Elysia)[(<]")
 (#match? @key "^.[/*]")
 (#set! in_order)
 (#set! requires "express @koa/router koa-router koa hono @hono/zod-openapi restify polka elysia"))
((call_expression
  function: (member_expression
    object: [
      (call_expression function: (member_expression object: (_) @object property: (_) @_route)
        arguments: (arguments . (_) @key .))
      (call_expression function: (member_expression object:
        (call_expression function: (member_expression object: (_) @object property: (_) @_route)
          arguments: (arguments . (_) @key .))))
      (call_expression function: (member_expression object: (call_expression function: (member_expression object:
        (call_expression function: (member_expression object: (_) @object property: (_) @_route)
          arguments: (arguments . (_) @key .))))))
      (call_expression function: (member_expression object: (call_expression function: (member_expression object:
        (call_expression function: (member_expression object: (call_expression function:
          (member_expression object: (_) @object property: (_) @_route) arguments: (arguments . (_) @key .))))))))
      (call_expression function: (member_expression object: (call_expression function: (member_expression object:
        (call_expression function: (member_expression object: (call_expression function: (member_expression object:
          (call_expression function: (member_expression object: (_) @object property: (_) @_route)
            arguments: (arguments . (_) @key .))))))))))
    ]
    property: (_) @verb)
  arguments: (arguments (_) @value .) @route)
 (#eq? @_route "route")
 (#any-of? @verb "get" "post" "put" "patch" "delete" "head" "options" "all")
 (#match? @object "^(?i:[\\w.]*(app|router|routes?|server|api))$|^(express\\.)?Router\\(")
 (#set! in_order))

; Middleware runs too, and so does a handler that is wrapped or bound.

((call_expression
  function: (member_expression object: (_) @_router property: (_) @_method)
  arguments: (arguments [
    (identifier) @value
    (member_expression) @value
    (array [(identifier) (member_expression)] @value)
    (call_expression arguments: (arguments . [(identifier) (member_expression)] @value .))
    (call_expression function: (member_expression object: (_) @value property: (_) @_bind))
    (object (pair key: (_) @_hook value: [(identifier) @value (member_expression) @value (array (_) @value)]))
  ])) @invoke
 (#any-of? @_method "get" "post" "put" "patch" "delete" "head" "options" "all" "use" "param" "addHook" "setErrorHandler" "onError")
 (#match? @_router "^(?i:[\\w.]*(app|router|routes?|server|fastify))($|\\s*\\.(route|get|post|put|patch|delete|use)\\()")
 (#not-match? @invoke "^[\\w.]+\\.(get|delete)\\([\\w.]+\\)$")
 (#eq? @_bind "bind")
 (#match? @_hook "^(on|pre)[A-Z]"))
((call_expression
  function: (member_expression object: (identifier) property: (_) @_method)
  arguments: (arguments . (string) @_path [
    ([(identifier) (member_expression)] @value . (_))
    (array [(identifier) (member_expression)] @value)
    (call_expression arguments: (arguments . [(identifier) (member_expression)] @value .))
  ])) @invoke
 (#any-of? @_method "get" "post" "put" "patch" "delete" "all")
 (#match? @_path "^./")
 (#set! requires "express @koa/router koa-router hono"))

; A handler in a wrapper, such as one that catches its errors, goes by the variable's name.

((variable_declarator
  name: (identifier) @name
  value: (call_expression function: (identifier) @_wrapper
    arguments: (arguments . (_ parameters: (_) @_parameters) @define.function .)))
 (#match? @_parameters "^\\(\\s*_?req(uest)?\\b[^,]*,\\s*_?res(ponse)?\\b")
 (#match? @_wrapper "(?i)async|catch|wrap|handler"))
((export_statement (lexical_declaration (variable_declarator
  value: (call_expression arguments: (arguments . (_ parameters: (_) @_parameters) @amend .))))) @span
 (#match? @_parameters "^\\(\\s*_?req(uest)?\\b[^,]*,\\s*_?res(ponse)?\\b")
 (#set! exported))
((assignment_expression
  left: (member_expression object: (_) @_exports property: (_) @name)
  right: (call_expression function: (identifier) @_wrapper
    arguments: (arguments . (_ parameters: (_) @_parameters) @define.function .)))
 (#any-of? @_exports "exports" "module.exports")
 (#match? @_parameters "^\\(\\s*_?req(uest)?\\b[^,]*,\\s*_?res(ponse)?\\b")
 (#match? @_wrapper "(?i)async|catch|wrap|handler")
 (#set! exported)
 (#set! hidden)
 (#set! global))

; Mounts. One whose value holds no routes does nothing, so they need no further sign.

((call_expression
  function: (member_expression object: (_) @object property: (_) @_method)
  arguments: (arguments
    . [(string) @key (template_string) @key (binary_expression) @key (array (string) @key)]
    [(call_expression function: (member_expression object: (_) @value property: (_) @_routes)) (_) @value]) @mount)
 (#any-of? @_method "use" "route")
 (#any-of? @_routes "routes" "middleware"))
((call_expression
  function: (member_expression object: (_) @object property: (_) @_method)
  arguments: (arguments
    . [(identifier) (member_expression)] @key
    [(call_expression function: (member_expression object: (_) @value property: (_) @_routes)) (_) @value]) @mount)
 (#any-of? @_method "use" "route")
 (#match? @key "(?i:prefix|path|url|uri|base|root|version|endpoint)$|^[A-Z][A-Z_0-9]+(\\.|$)|^(Paths?|Routes?)\\.")
 (#any-of? @_routes "routes" "middleware"))
((call_expression
  function: (member_expression object: (_) @object property: (_) @_method)
  arguments: (arguments
    [(call_expression function: (member_expression object: (_) @value property: (_) @_routes))
     [(identifier) (member_expression) (call_expression)] @value]) @mount)
 (#eq? @_method "use")
 (#any-of? @_routes "routes" "middleware")
 (#not-match? @mount "^\\(\\s*[\"'`/\\[]"))
((call_expression
  function: (identifier) @_mount
  arguments: (arguments . (_) @key . [(call_expression
    function: (member_expression object: (_) @value)) (identifier) @value] .)) @mount
 (#eq? @_mount "mount")
 (#set! requires "koa-mount"))
((call_expression
  function: (member_expression object: (_) @object property: (_) @_method)
  arguments: (arguments . (_) @value . (object (pair key: (_) @_option value: (_) @key)))) @mount
 (#eq? @_method "register")
 (#eq? @_option "prefix"))
((call_expression
  function: (member_expression object: (identifier) @object property: (_) @_method)
  arguments: (arguments . (_) @value)) @mount
 (#eq? @_method "register")
 (#match? @object "^(app|server|instance|fastify\\w*)$"))

; A module that is called with a router adds its routes to that.
((call_expression
  function: (call_expression function: (identifier) @_require) @value
  arguments: (arguments . (identifier) @object)) @mount
 (#eq? @_require "require")
 (#match? @object "(?i)(app|router|routes?|server|api)$"))

; A table of paths and routers, which a loop mounts on the file's own.
((program
  (lexical_declaration (variable_declarator value: (call_expression function: (_) @_maker) @object))
  (lexical_declaration (variable_declarator value: (array
    (object (pair key: (_) @_path value: (_) @key) (pair key: (_) @_router value: (identifier) @value)) @mount))))
 (#any-of? @_maker "express.Router" "Router" "express")
 (#any-of? @_path "path" "prefix")
 (#any-of? @_router "route" "router")
 (#set! requires "express"))

; A router's own prefix

((new_expression arguments: (arguments . (object (pair key: (_) @_option value: (_) @key)))) @mount
 (#eq? @_option "prefix")
 (#set! requires "@koa/router koa-router elysia"))
((call_expression function: (member_expression object: (identifier) @pattern property: (_) @_method)
  arguments: (arguments . (_) @key .)) @mount
 (#eq? @_method "prefix")
 (#set! requires "@koa/router koa-router"))
((call_expression function: (member_expression object: (_) @object property: (_) @_method)
  arguments: (arguments . (_) @key .)) @mount
 (#eq? @_method "basePath")
 (#set! requires "hono @hono/zod-openapi"))

; Views

((call_expression
  function: (member_expression object: (_) @_response property: (_) @_method)
  arguments: (arguments . (string) @key)) @render
 (#any-of? @_method "render" "view" "viewAsync" "renderFile")
 (#match? @_response "^(res|resp|response|reply|ctx|app|h|nunjucks|env|ejs|pug)($|\\.status\\()"))
((call_expression function: (member_expression property: (_) @_method)
  arguments: (arguments . (string) @key . (_) @value)) @listen
 (#any-of? @_method "registerHelper" "addFilter")
 (#set! channel "view helper"))
((call_expression
  function: (member_expression property: (_) @_method)
  arguments: (arguments . (string (string_fragment) @name)
    . [(arrow_function) (function_expression !name)] @define.function))
 (#any-of? @_method "registerHelper" "addFilter")
 (#set! hidden)
 (#set! requires "handlebars hbs nunjucks eleventy"))
((assignment_expression left: (member_expression object: (member_expression) @_locals property: (_) @key)
  right: (_) @value) @listen
 (#any-of? @_locals "app.locals" "res.locals")
 (#set! channel "view local"))
