; Callables that are written as strings

((function_call_expression function: (_) @_function arguments: (_ . (argument (_ . (string_content) @name .) @member)))
 (#match? @_function "^\\\\?(array_map|call_user_func(_array)?|register_shutdown_function|set_\\w+_handler|spl_autoload_register)$")
 (#set! namespace "")
 (#set! mention))
((function_call_expression function: (_) @_function arguments: (_ . (_) . (argument (_ . (string_content) @name .) @member)))
 (#match? @_function "^\\\\?(array_(filter|reduce|walk)|u[ak]?sort|preg_replace_callback|add_action|add_filter)$")
 (#set! namespace "")
 (#set! mention))

; A container gives an instance of the class that it is asked for. The arguments stand for the call itself.

((function_call_expression function: (_) @_function arguments: (_ . (argument (class_constant_access_expression) @type))) @cast
 (#any-of? @_function "app" "resolve")
 (#match? @type "::class$"))
((function_call_expression function: (_) @callee arguments: (_ . (argument (class_constant_access_expression))) @call)
 (#any-of? @callee "app" "resolve"))
((member_call_expression object: (_) @_object name: (_) @_method arguments: (_ . (argument (class_constant_access_expression) @type))) @cast
 (#any-of? @_method "get" "make")
 (#match? @_object "(\\bapp|[Cc]ontainer)(\\(\\))?$")
 (#match? @type "::class$"))
((member_call_expression object: (_) @object name: (_) @name arguments: (_ . (argument (class_constant_access_expression))) @call)
 (#any-of? @name "get" "make")
 (#match? @object "(\\bapp|[Cc]ontainer)(\\(\\))?$"))

; Eloquent's relations. Each is a method that can also be read as a property, which holds the related models.

((method_declaration
  name: (_) @name
  body: (_
    (return_statement
      [(member_call_expression object: (variable_name) name: (_) @_relation arguments: (_ . (argument) @type))
       (_ object: (member_call_expression object: (variable_name) name: (_) @_relation arguments: (_ . (argument) @type)))
       (_ object: (_ object: (member_call_expression object: (variable_name) name: (_) @_relation arguments: (_ . (argument) @type))))
       (_ object: (_ object: (_ object: (member_call_expression object: (variable_name) name: (_) @_relation arguments: (_ . (argument) @type)))))])) @body)
  @define.property
 (#any-of? @_relation "belongsTo" "hasOne" "hasOneThrough" "morphOne")
 (#not-match? @type "^\\$")
 (#set! also_method))
((method_declaration
  name: (_) @name
  body: (_
    (return_statement
      [(member_call_expression object: (variable_name) name: (_) @_relation arguments: (_ . (argument) @type))
       (_ object: (member_call_expression object: (variable_name) name: (_) @_relation arguments: (_ . (argument) @type)))
       (_ object: (_ object: (member_call_expression object: (variable_name) name: (_) @_relation arguments: (_ . (argument) @type))))
       (_ object: (_ object: (_ object: (member_call_expression object: (variable_name) name: (_) @_relation arguments: (_ . (argument) @type)))))])) @body)
  @define.property
 (#any-of? @_relation "hasMany" "belongsToMany" "hasManyThrough" "morphMany" "morphToMany" "morphedByMany")
 (#not-match? @type "^\\$")
 (#set! also_method)
 (#set! type "Collection"))
((member_call_expression name: (_) @_relation arguments: (_ . (argument (string) @reference.type)))
 (#match? @_relation "^((has|morph)(One|Many)(Through)?|(belongsTo|morphTo|morphedBy)(Many)?)$")
 (#match? @reference.type "^.\\\\*[A-Z]\\w*\\\\")
 (#set! name_pattern "^.(.+).$")
 (#set! namespace ""))

; A scope is called without its prefix.

((method_declaration name: (_) @name parameters: (_ . (simple_parameter)) body: (_) @define.alias) @value
 (#match? @name "^scope[A-Z]")
 (#set! name_pattern "^scope(.+)")
 (#set! name "{lower}")
 (#set! in_enclosing_type)
 (#set! additional))

; Views

((function_call_expression function: (_) @_function arguments: (_ . (argument (_ . (string_content) @module .))))
 (#any-of? @_function "view" "\\view"))
((member_call_expression name: (_) @_method arguments: (_ . (argument (_ . (string_content) @module .))))
 (#any-of? @_method "view" "markdown")
 (#match? @module "^\\w[\\w:-]*\\.[\\w.-]+$"))
((scoped_call_expression scope: (_) @_facade name: (_) @_method arguments: (_ . (argument (_ . (string_content) @module .))))
 (#any-of? @_facade "View" "\\View")
 (#eq? @_method "make"))
((scoped_call_expression scope: (_) @_facade name: (_) @_method arguments: (_ . (_) . (argument (_ . (string_content) @module .))))
 (#any-of? @_facade "Route" "\\Route")
 (#eq? @_method "view"))
((object_creation_expression . (_) @_class (arguments (argument name: (_) @_keyword (_ . (string_content) @module .))))
 (#eq? @_class "Content")
 (#any-of? @_keyword "view" "markdown" "text"))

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
    (_ object: (_ object: (_ name: (_) @_controller arguments: (_ . (argument (class_constant_access_expression . (_) @path))))))
  ]
  arguments: (_ (argument (anonymous_function body: (_ (expression_statement [
    (scoped_call_expression name: (_) @_verb arguments: (_ . (_) . (argument (_ . (string_content) @name .) @member)))
    (_ object: (scoped_call_expression name: (_) @_verb arguments: (_ . (_) . (argument (_ . (string_content) @name .) @member))))
    (_ object: (_ object: (scoped_call_expression name: (_) @_verb arguments: (_ . (_) . (argument (_ . (string_content) @name .) @member)))))
  ]))))))
 (#eq? @_controller "controller")
 (#any-of? @_verb "get" "post" "put" "patch" "delete" "options" "any")
 (#match? @name "^\\w+$")
 (#set! mention))

; Laravel's routes. A class alone is served by its `__invoke`.

((_
  name: (_) @verb
  arguments: (_
    . (argument [(string) (encapsed_string)] @key)
    . (argument (_) @value))) @route
 (#any-of? @verb "get" "post" "put" "patch" "delete" "options" "any")
 (#match? @route "^(\\\\?Route::|\\$router->)")
 (#not-match? @value "^(\\[|array\\()[^{]*'uses'")
 (#set! method "__invoke"))
((_ name: (_) @_method arguments: (_ . (argument (_ (_ (string) @verb))) . (argument (string) @key) . (argument) @value)) @route
 (#eq? @_method "match")
 (#match? @route "^(\\\\?Route::|\\$router->)")
 (#set! method "__invoke"))
((scoped_call_expression name: (_) @_method arguments: (_ . (argument (string) @key))) @route
 (#eq? @_method "view")
 (#match? @route "^\\\\?Route::")
 (#set! verb "GET"))
((_ name: (_) @verb arguments: (_ . (argument (string) @key) . (argument (_ (_ . (string) @_uses . (_) @value))))) @route
 (#any-of? @verb "get" "post" "put" "patch" "delete" "options" "any")
 (#match? @route "^(\\\\?Route::|\\$router->)")
 (#eq? @_uses "'uses'"))
([(member_call_expression object: (_ name: (_) @_method arguments: (_ . (argument (string) @key) . (argument) @value)) @route name: (_) @_limit arguments: (_) @only)
  (_ name: (_) @_method arguments: (_ . (argument (string) @key) . (argument) @value . (_ (_ (_ . (_ (_) @_limit) (_) @only))))) @route]
 (#eq? @_limit "only")
 (#eq? @_method "resource")
 (#match? @route "^\\\\?Route::")
 (#set! resource "web"))
([(member_call_expression object: (_ name: (_) @_method arguments: (_ . (argument (string) @key) . (argument) @value)) @route name: (_) @_limit arguments: (_) @exception)
  (_ name: (_) @_method arguments: (_ . (argument (string) @key) . (argument) @value . (_ (_ (_ . (_ (_) @_limit) (_) @exception))))) @route]
 (#eq? @_limit "except")
 (#eq? @_method "resource")
 (#match? @route "^\\\\?Route::")
 (#set! resource "web"))
((_ name: (_) @_method arguments: (_ . (argument (string) @key) . (argument) @value)) @route
 (#eq? @_method "resource")
 (#match? @route "^\\\\?Route::")
 (#set! resource "web"))
([(member_call_expression object: (_ name: (_) @_method arguments: (_ . (argument (string) @key) . (argument) @value)) @route name: (_) @_limit arguments: (_) @only)
  (_ name: (_) @_method arguments: (_ . (argument (string) @key) . (argument) @value . (_ (_ (_ . (_ (_) @_limit) (_) @only))))) @route]
 (#eq? @_limit "only")
 (#eq? @_method "apiResource")
 (#match? @route "^\\\\?Route::")
 (#set! resource "api"))
([(member_call_expression object: (_ name: (_) @_method arguments: (_ . (argument (string) @key) . (argument) @value)) @route name: (_) @_limit arguments: (_) @exception)
  (_ name: (_) @_method arguments: (_ . (argument (string) @key) . (argument) @value . (_ (_ (_ . (_ (_) @_limit) (_) @exception))))) @route]
 (#eq? @_limit "except")
 (#eq? @_method "apiResource")
 (#match? @route "^\\\\?Route::")
 (#set! resource "api"))
((_ name: (_) @_method arguments: (_ . (argument (string) @key) . (argument) @value)) @route
 (#eq? @_method "apiResource")
 (#match? @route "^\\\\?Route::")
 (#set! resource "api"))

((member_call_expression
  object: [
    (_ name: (_) @_prefix arguments: (_ . (argument (string) @key)))
    (_ object: (_ name: (_) @_prefix arguments: (_ . (argument (string) @key))))
    (_ object: (_ object: (_ name: (_) @_prefix arguments: (_ . (argument (string) @key)))))
    (_ object: (_ object: (_ object: (_ name: (_) @_prefix arguments: (_ . (argument (string) @key))))))
  ]
  name: (_) @_group
  arguments: (_) @body) @mount
 (#eq? @_prefix "prefix")
 (#eq? @_group "group"))
((_ name: (_) @_group arguments: (_ . (argument (_ (_ . (_ (_) @_prefix) . (string) @key))) . (_) @body)) @mount
 (#eq? @_group "group")
 (#eq? @_prefix "prefix"))
((program . (php_tag) @mount (_) @body) (#set! file "(?:^|/)routes/(api)\\.php$"))

; Symfony's routes

((method_declaration
  attributes: (_ (_ (attribute
    . (_) @_name
    parameters: (_ . (argument (string) @key) (argument name: (_) @_methods [(string) @verb (_ (_ (string) @verb))])?)) @route))) @value
 (#eq? @_name "Route")
 (#eq? @_methods "methods")
 (#set! requires "Symfony\\Component\\Routing"))
((class_declaration attributes: (_ (_ (attribute . (_) @_name parameters: (_ . (argument (string) @key))) @mount)) body: (_) @body)
 (#eq? @_name "Route")
 (#set! requires "Symfony\\Component\\Routing"))

; Requests in tests

([(member_call_expression name: (_) @verb arguments: (_ . (argument [(string) (encapsed_string)] @key)))
  (function_call_expression function: (_) @verb arguments: (_ . (argument [(string) (encapsed_string)] @key)))] @request
 (#match? @verb "^(get|post|put|patch|delete)(Json)?$")
 (#match? @key "^./")
 (#set! file "(^|/)[Tt]ests?/"))
((member_call_expression name: (_) @_method arguments: (_ . (argument (string) @verb) . (argument [(string) (encapsed_string)] @key))) @request
 (#any-of? @_method "request" "json")
 (#match? @key "^./")
 (#set! file "(^|/)[Tt]ests?/"))
