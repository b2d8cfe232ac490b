; Laravel's controllers: `'Name@method'`, and a method's name in a group that names the class

((argument (string) @name @member)
 (#match? @name "^.\\\\*App\\\\[\\w\\\\]+@\\w+.$")
 (#set! name_pattern "(?<path>[\\w\\\\]+)@(?<name>\\w+)")
 (#set! namespace "")
 (#set! mention))
([(argument (string) @name @member) (array_element_initializer (_) (string) @name @member)]
 (#match? @name "^.[\\w\\\\]+Controller@\\w+.$")
 (#set! name_pattern "(?<path>[\\w\\\\]+)@(?<name>\\w+)")
 (#set! namespace "App\\Http\\Controllers")
 (#set! mention))
((_ name: (_) @_method arguments: (_ . (_) . (argument (string) @reference.type)))
 (#any-of? @_method "resource" "apiResource" "get" "post" "put" "patch" "delete" "any")
 (#match? @reference.type "^.[\\w\\\\]+Controller.$")
 (#set! name_pattern "^.(.+).$")
 (#set! namespace "App\\Http\\Controllers"))
((member_call_expression
  object: [
    (_ name: (_) @_controller arguments: (_ . (argument (class_constant_access_expression . (_) @path))))
    (_ object: (_ name: (_) @_controller arguments: (_ . (argument (class_constant_access_expression . (_) @path)))))
    (_ object: (_ object: (_ name: (_) @_controller arguments: (_ . (argument (class_constant_access_expression
      . (_) @path))))))
  ]
  arguments: (_ (argument (anonymous_function body: (_ (expression_statement [
    (scoped_call_expression name: (_) @_verb arguments: (_ . (_) . (argument (_ . (string_content) @name .) @member)))
    (_ object: (scoped_call_expression name: (_) @_verb arguments: (_ . (_)
      . (argument (_ . (string_content) @name .) @member))))
    (_ object: (_ object: (scoped_call_expression name: (_) @_verb arguments: (_ . (_)
      . (argument (_ . (string_content) @name .) @member)))))
  ]))))))
 (#eq? @_controller "controller")
 (#any-of? @_verb "get" "post" "put" "patch" "delete" "options" "any")
 (#match? @name "^\\w+$")
 (#set! mention))

; Laravel's routes. A class alone is served by its `__invoke`.

((_
  name: (_) @verb
  arguments: (_
    . (argument (_) @key)
    . (argument (_) @value))) @route
 (#any-of? @verb "get" "post" "put" "patch" "delete" "options" "any")
 (#match? @route "^(\\\\?Route::|\\$router->)")
 (#not-match? @value "^(\\[|array\\()[^{]*'uses'")
 (#set! method "__invoke")
 (#set! in_order))
((_ name: (_) @_method arguments: (_ . (argument (_ (_ (string) @verb))) . (argument (string) @key)
  . (argument) @value)) @route
 (#eq? @_method "match")
 (#match? @route "^(\\\\?Route::|\\$router->)")
 (#set! method "__invoke")
 (#set! in_order))
((scoped_call_expression name: (_) @_method arguments: (_ . (argument (string) @key))) @route
 (#eq? @_method "view")
 (#match? @route "^\\\\?Route::")
 (#set! verb "GET")
 (#set! in_order))
((_ name: (_) @verb arguments: (_ . (argument (string) @key) . (argument (_ (_ . (string) @_uses . (_) @value))))) @route
 (#any-of? @verb "get" "post" "put" "patch" "delete" "options" "any")
 (#match? @route "^(\\\\?Route::|\\$router->)")
 (#eq? @_uses "'uses'"))
([(member_call_expression object: (_ name: (_) @_method arguments: (_ . (argument (string) @key)
  . (argument) @value)) @route name: (_) @_limit arguments: (_) @only)
  (_ name: (_) @_method arguments: (_ . (argument (string) @key) . (argument) @value
    . (_ (_ (_ . (_ (_) @_limit) (_) @only))))) @route]
 (#eq? @_limit "only")
 (#eq? @_method "resource")
 (#match? @route "^\\\\?Route::")
 (#set! resource "web")
 (#set! in_order))
([(member_call_expression object: (_ name: (_) @_method arguments: (_ . (argument (string) @key)
  . (argument) @value)) @route name: (_) @_limit arguments: (_) @exception)
  (_ name: (_) @_method arguments: (_ . (argument (string) @key) . (argument) @value
    . (_ (_ (_ . (_ (_) @_limit) (_) @exception))))) @route]
 (#eq? @_limit "except")
 (#eq? @_method "resource")
 (#match? @route "^\\\\?Route::")
 (#set! resource "web")
 (#set! in_order))
((_ name: (_) @_method arguments: (_ . (argument (string) @key) . (argument) @value)) @route
 (#eq? @_method "resource")
 (#match? @route "^\\\\?Route::")
 (#set! resource "web")
 (#set! in_order))
([(member_call_expression object: (_ name: (_) @_method arguments: (_ . (argument (string) @key)
  . (argument) @value)) @route name: (_) @_limit arguments: (_) @only)
  (_ name: (_) @_method arguments: (_ . (argument (string) @key) . (argument) @value
    . (_ (_ (_ . (_ (_) @_limit) (_) @only))))) @route]
 (#eq? @_limit "only")
 (#eq? @_method "apiResource")
 (#match? @route "^\\\\?Route::")
 (#set! resource "api")
 (#set! in_order))
([(member_call_expression object: (_ name: (_) @_method arguments: (_ . (argument (string) @key)
  . (argument) @value)) @route name: (_) @_limit arguments: (_) @exception)
  (_ name: (_) @_method arguments: (_ . (argument (string) @key) . (argument) @value
    . (_ (_ (_ . (_ (_) @_limit) (_) @exception))))) @route]
 (#eq? @_limit "except")
 (#eq? @_method "apiResource")
 (#match? @route "^\\\\?Route::")
 (#set! resource "api")
 (#set! in_order))
((_ name: (_) @_method arguments: (_ . (argument (string) @key) . (argument) @value)) @route
 (#eq? @_method "apiResource")
 (#match? @route "^\\\\?Route::")
 (#set! resource "api")
 (#set! in_order))

((scoped_call_expression name: (_) @_method arguments: (_ . (argument (string) @key))) @route
 (#any-of? @_method "redirect" "permanentRedirect")
 (#match? @route "^\\\\?Route::")
 (#set! in_order))
((scoped_call_expression name: (_) @_method arguments: (_ . (argument) @value)) @route
 (#eq? @_method "fallback")
 (#match? @route "^\\\\?Route::")
 (#set! key "{fallbackPlaceholder}")
 (#set! verb "GET")
 (#set! method "__invoke"))
((scoped_call_expression name: (_) @_method arguments: (_ . (argument (_ (_ . (string) @key . (_) @value) @route)))) @_call
 (#eq? @_method "resources")
 (#match? @_call "^\\\\?Route::")
 (#set! resource "web"))
((scoped_call_expression name: (_) @_method arguments: (_ . (argument (_ (_ . (string) @key . (_) @value) @route)))) @_call
 (#eq? @_method "apiResources")
 (#match? @_call "^\\\\?Route::")
 (#set! resource "api"))
((scoped_call_expression name: (_) @_method arguments: (_ . (argument (string) @key) . (argument) @value)) @route
 (#eq? @_method "singleton")
 (#match? @route "^\\\\?Route::")
 (#set! actions "GET / show, GET /edit edit, PUT / update, PATCH / update"))

; What the calls after a route add to it

((member_call_expression
  object: [
    (_ name: (_) @_verb) @route
    (_ object: (_ name: (_) @_verb) @route)
    (_ object: (_ object: (_ name: (_) @_verb) @route))
    (_ object: (_ object: (_ object: (_ name: (_) @_verb) @route)))
  ]
  name: (_) @_method
  arguments: (_ . (argument [(string) (encapsed_string)] @alias))) @_call
 (#any-of? @_method "name" "names")
 (#match? @_verb "^(get|post|put|patch|delete|options|any|match|view|redirect|fallback|resource|apiResource)$")
 (#match? @_call "^(\\\\?Route::|\\$router->)")
 (#set! adds))
((_ name: (_) @_verb arguments: (_ . (_) . (argument (_ (_ . (string) @_as . (string) @alias))))) @route
 (#any-of? @_verb "get" "post" "put" "patch" "delete" "options" "any")
 (#eq? @_as "'as'")
 (#set! adds))
((member_call_expression
  object: [
    (_ name: (_) @_verb) @route
    (_ object: (_ name: (_) @_verb) @route)
    (_ object: (_ object: (_ name: (_) @_verb) @route))
    (_ object: (_ object: (_ object: (_ name: (_) @_verb) @route)))
  ]
  name: (_) @_method) @_call
 (#match? @_method "^where")
 (#any-of? @_verb "get" "post" "put" "patch" "delete" "options" "any" "match")
 (#match? @_call "^(\\\\?Route::|\\$router->)")
 (#set! adds)
 (#set! constrained))

; Groups

((member_call_expression
  object: [
    (_ name: (_) @_prefix arguments: (_ . (argument (_) @key)))
    (_ object: (_ name: (_) @_prefix arguments: (_ . (argument (_) @key))))
    (_ object: (_ object: (_ name: (_) @_prefix arguments: (_ . (argument (_) @key)))))
    (_ object: (_ object: (_ object: (_ name: (_) @_prefix arguments: (_ . (argument (_) @key))))))
  ]
  name: (_) @_group
  arguments: (_) @body) @mount
 (#eq? @_prefix "prefix")
 (#eq? @_group "group"))
((_ name: (_) @_group arguments: (_ . (argument (_ (_ . (_ (_) @_prefix) . (_) @key))) . (_) @body)) @mount
 (#eq? @_group "group")
 (#eq? @_prefix "prefix"))
((member_call_expression
  object: [
    (_ name: (_) @_name arguments: (_ . (argument (string) @alias)))
    (_ object: (_ name: (_) @_name arguments: (_ . (argument (string) @alias))))
    (_ object: (_ object: (_ name: (_) @_name arguments: (_ . (argument (string) @alias)))))
    (_ object: (_ object: (_ object: (_ name: (_) @_name arguments: (_ . (argument (string) @alias))))))
  ]
  name: (_) @_group
  arguments: (_) @body) @mount
 (#any-of? @_name "name" "as")
 (#eq? @_group "group")
 (#set! adds))
((_ name: (_) @_group arguments: (_ . (argument (_ (_ . (_ (_) @_name) . (string) @alias))) . (_) @body)) @mount
 (#eq? @_group "group")
 (#eq? @_name "as")
 (#set! adds))

; A file of routes has the prefixes of the groups that load it. Without any, that of the API has Laravel's default.

((function_call_expression function: (_) @_base arguments: (_ . (argument (_ . (string_content) @module .))))
 (#eq? @_base "base_path")
 (#match? @module "routes/.*\\.php$"))
((function_call_expression function: (_) @_base arguments: (_ . (argument (_ . (string_content) @value .)))) @mount
 (#eq? @_base "base_path")
 (#match? @value "routes/.*\\.php$")
 (#set! replaces))
((argument (binary_expression left: (_) @_folder right: (_ . (string_content) @module .)))
 (#eq? @_folder "__DIR__")
 (#match? @module "\\.php$")
 (#set! file "(^|/)(routes/.+|bootstrap/app|\\w*Provider)\\.php$"))
((binary_expression left: (_) @_folder right: (_ . (string_content) @value .)) @mount
 (#eq? @_folder "__DIR__")
 (#match? @value "\\.php$")
 (#set! file "(?:^|/)(?:routes/.+|\\w*Provider)\\.php$"))
((arguments
  (argument name: (_) @_api (binary_expression right: (_ . (string_content) @value .))) @mount
  (argument name: (_) @_prefix (string) @key))
 (#eq? @_api "api")
 (#eq? @_prefix "apiPrefix")
 (#set! replaces))
((program) @mount (#set! file "(?:^|/)routes/(api)\\.php$"))

; Links

((function_call_expression function: (_) @_function arguments: (_ . (argument
  [(string) (encapsed_string)] @alias))) @request
 (#any-of? @_function "route" "to_route")
 (#set! mention))
((_ name: (_) @_method arguments: (_ . (argument [(string) (encapsed_string)] @alias))) @request
 (#any-of? @_method "route" "signedRoute" "temporarySignedRoute")
 (#match? @request "^(redirect\\(\\)|url\\(\\)|\\\\?(URL|Redirect)::)")
 (#set! mention))
((function_call_expression function: (_) @_function arguments: (_ . (argument (_) @key) .)) @request
 (#any-of? @_function "url" "redirect")
 (#match? @key "^['\"]/")
 (#set! mention))
