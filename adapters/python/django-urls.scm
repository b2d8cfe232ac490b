; Django's and REST framework's routes

; Includes

((call function: (identifier) @_include arguments: (_ . [(string) @module (tuple . (string) @module)]))
 (#eq? @_include "include")
 (#set! requires "django.urls django.conf.urls"))

((call
  function: [(identifier) @_name (attribute attribute: (_) @_name)]
  arguments: (_
    . (_) @key
    . (call
      function: (_) @_include
      arguments: (_
        . [(list) @body (tuple . (list) @body)]
        (keyword_argument value: (string) @alias))))) @mount
 (#any-of? @_name "path" "re_path" "url")
 (#eq? @_include "include")
 (#set! alias "{}:")
 (#set! requires "django.urls django.conf.urls"))
((call
  function: [(identifier) @_name (attribute attribute: (_) @_name)]
  arguments: (_ . (_) @key
    . (call function: (_) @_include arguments: (_ . (tuple . (list) @body . (string) @alias))))) @mount
 (#any-of? @_name "path" "re_path" "url")
 (#eq? @_include "include")
 (#set! alias "{}:")
 (#set! requires "django.urls django.conf.urls"))
((call
  function: [(identifier) @_name (attribute attribute: (_) @_name)]
  arguments: (_ . (_) @key . (call function: (_) @_include arguments: (_ . (list) @body)))) @mount
 (#any-of? @_name "path" "re_path" "url")
 (#eq? @_include "include")
 (#set! requires "django.urls django.conf.urls"))

; A router is mounted by its `urls`.
((attribute object: (_) @value attribute: (_) @_urls) @same
 (#eq? @_urls "urls")
 (#match? @value "(?i)(router\\w*|^api\\w*)$")
 (#set! requires "django"))

; The namespace of an include takes the place of the module's `app_name`.
((call
  function: [(identifier) @_name (attribute attribute: (_) @_name)]
  arguments: (_
    . (_) @key
    . (call
      function: (_) @_include
      arguments: (_
        . [(tuple . (_) @value) (string) @value (identifier) @value (attribute) @value (call) @value]
        . [(string) @alias (keyword_argument value: (string) @alias)])))) @mount
 (#any-of? @_name "path" "re_path" "url")
 (#eq? @_include "include")
 (#not-kind? @value "list")
 (#set! alias "{}:")
 (#set! replaces)
 (#set! requires "django.urls django.conf.urls"))
((call
  function: [(identifier) @_name (attribute attribute: (_) @_name)]
  arguments: (_ . (_) @key
    . (call function: (_) @_include arguments: (_ . (tuple . (_) @value . (string) @alias))))) @mount
 (#any-of? @_name "path" "re_path" "url")
 (#eq? @_include "include")
 (#not-kind? @value "list")
 (#set! alias "{}:")
 (#set! replaces)
 (#set! requires "django.urls django.conf.urls"))
((call
  function: [(identifier) @_name (attribute attribute: (_) @_name)]
  arguments: (_
    . (_) @key
    . [(call function: (_) @_include arguments: (_ . [(string) (identifier) (attribute) (call)] @value))
       (attribute attribute: (_) @_urls) @value])) @mount
 (#any-of? @_name "path" "re_path" "url")
 (#eq? @_include "include")
 (#eq? @_urls "urls")
 (#set! requires "django.urls django.conf.urls"))
((module (expression_statement (assignment left: (_) @_name right: (string) @alias) @mount))
 (#eq? @_name "app_name")
 (#set! alias "{}:")
 (#set! file "(?:^|/)(?:\\w*urls\\w*|urls/\\w+|routers?|api)\\.py$"))
((module (expression_statement (assignment left: (_) @_name right: (string) @alias) @mount))
 (#eq? @_name "app_name")
 (#set! alias "{}:")
 (#set! requires "django.urls django.conf.urls"))

; Views. One may be wrapped in decorators, such as `login_required`.

((call
  function: [(identifier) @_name (attribute attribute: (_) @_name)]
  arguments: (_
    . (_) @key
    . (call
      function: (attribute attribute: (_) @_as_view)
      arguments: (_ . (dictionary (pair key: (string) @verb value: (string (string_content) @value))))))) @route
 (#any-of? @_name "path" "re_path" "url")
 (#eq? @_as_view "as_view")
 (#set! in_order)
 (#set! requires "django.urls django.conf.urls"))
((call
  function: (attribute object: (_) @object attribute: (_) @_as_view)
  arguments: (_ . (dictionary (pair value: (string (string_content) @name @member)))))
 (#eq? @_as_view "as_view")
 (#set! mention))
((call
  function: [(identifier) @_name (attribute attribute: (_) @_name)]
  arguments: (_
    . (_) @key
    . [(call function: (attribute object: (_) @value attribute: (_) @_as_view) arguments: (_) @_arguments)
       (call arguments: (_ . (call function: (attribute object: (_) @value attribute: (_) @_as_view))))
       (call arguments: (_
           . (call arguments: (_ . (call function: (attribute object: (_) @value attribute: (_) @_as_view))))))
       (keyword_argument value: (call function: (attribute object: (_) @value attribute: (_) @_as_view)))]
      @_view)) @route
 (#any-of? @_name "path" "re_path" "url")
 (#eq? @_as_view "as_view")
 (#not-match? @_arguments "^\\(\\s*\\{")
 (#not-match? @_view "^include\\b")
 (#set! in_order)
 (#set! requires "django.urls django.conf.urls"))
; Where both the path and the view are variables, a helper is making routes of which nothing is known.
((call
  function: [(identifier) @_name (attribute attribute: (_) @_name)]
  arguments: (_
    . (_) @key
    . [(identifier) @value
       (attribute) @value
       (lambda) @value
       (keyword_argument name: (_) @_keyword value: (_) @value)
       (call arguments: (_ . [(identifier) (attribute)] @value))
       (call arguments: (_ . (call arguments: (_ . [(identifier) (attribute)] @value))))]
      @_view)) @route @_call
 (#any-of? @_name "path" "re_path" "url")
 (#eq? @_keyword "view")
 (#not-match? @_call "^\\w+\\(\\s*[a-z_]+,\\s*\\w+\\s*[,)]")
 (#not-match? @_view "^include\\b|\\.as_view\\(|\\.urls$")
 (#set! in_order)
 (#set! requires "django.urls django.conf.urls"))
; A call that wraps no view makes one, as that of a feed's class does.
((call
  function: [(identifier) @_name (attribute attribute: (_) @_name)]
  arguments: (_ . (string) @key . (call function: (_) @value arguments: (_) @_arguments) @_view)) @route
 (#any-of? @_name "path" "re_path" "url")
 (#match? @_arguments "^\\(\\s*(\\)|[\"']|\\w+\\s*=)")
 (#not-match? @_view "^(\\w+\\.)*include\\b|\\.as_view\\(|(?i:urls|patterns)\\(")
 (#set! in_order)
 (#set! requires "django.urls django.conf.urls"))
((call
  function: [(identifier) @_name (attribute attribute: (_) @_name)]
  arguments: (_ (keyword_argument name: (_) @_keyword value: (string) @alias))) @route
 (#any-of? @_name "path" "re_path" "url")
 (#eq? @_keyword "name")
 (#set! adds)
 (#set! requires "django.urls django.conf.urls"))

; View sets. A project's own router hides the library, and then the names are the evidence.
; Without a `basename`, routes are named after the model, as the view set nearly always is.

((call
  function: (attribute object: (_) @object attribute: (_) @_method)
  arguments: (_
    . (string) @key
    . [(identifier) (attribute)] @value
    . [(string) @alias (keyword_argument value: (string) @alias)])) @route
 (#eq? @_method "register")
 (#match? @object "(?i)router")
 (#match? @value "(?i)view_?sets?$")
 (#set! resource "view_set")
 (#set! in_order))
((call
  function: (attribute object: (_) @object attribute: (_) @_method)
  arguments: (_
    . (string) @key
    . [(identifier) (attribute)] @value
    . [(string) @alias (keyword_argument value: (string) @alias)])) @route
 (#eq? @_method "register")
 (#match? @object "(?i)router|api")
 (#set! resource "view_set")
 (#set! in_order)
 (#set! requires "rest_framework rest_framework_nested"))
((call
  function: (attribute object: (_) @object attribute: (_) @_method)
  arguments: (_ . (string) @key . [(identifier) (attribute)] @value @alias)) @route
 (#eq? @_method "register")
 (#match? @object "(?i)router")
 (#match? @value "(?i)view_?sets?$")
 (#set! name_pattern "(?i)(\\w+?)(?:view_?sets?)?$")
 (#set! alias "{lowercase}")
 (#set! resource "view_set")
 (#set! in_order))
((call
  function: (attribute object: (_) @object attribute: (_) @_method)
  arguments: (_ . (string) @key . [(identifier) (attribute)] @value @alias)) @route
 (#eq? @_method "register")
 (#match? @object "(?i)router|api")
 (#set! name_pattern "(\\w+?)(?:View)?$")
 (#set! alias "{lowercase}")
 (#set! resource "view_set")
 (#set! in_order)
 (#set! requires "rest_framework"))

((call
  function: (attribute object: (_) @object attribute: (_) @_method)
  arguments: (_
    . (string) @key
    . [(identifier) (attribute)] @value
    . [(string) @alias (keyword_argument value: (string) @alias)])) @mount
 (#eq? @_method "register")
 (#match? @object "(?i)router|api")
 (#set! alias "{}-"))
((call
  function: (attribute object: (_) @object attribute: (_) @_method)
  arguments: (_ . (string) @key . [(identifier) (attribute)] @value @alias)) @mount
 (#eq? @_method "register")
 (#match? @object "(?i)router|api")
 (#set! name_pattern "(?i)(\\w+?)(?:view_?sets?|view)?$")
 (#set! alias "{lowercase}-"))

; An extra action. Its path is `url_path` or else its name, and its verb is GET unless `methods` lists others.
((decorated_definition
  (decorator (call function: [(identifier) @_name (attribute attribute: (_) @_name)] arguments: [
    (_ (keyword_argument name: (_) @_path value: (string) @key)
       (keyword_argument name: (_) @_methods value: (_ (string) @verb)))
    (_ (keyword_argument name: (_) @_methods value: (_ (string) @verb))
       (keyword_argument name: (_) @_path value: (string) @key))] @_arguments)) @route
  definition: (function_definition) @value)
 (#eq? @_name "action") (#eq? @_path "url_path") (#eq? @_methods "methods")
 (#match? @_arguments "detail\\s*=\\s*True")
 (#set! key "<pk>/{}/") (#set! requires "rest_framework"))
((decorated_definition
  (decorator (call function: [(identifier) @_name (attribute attribute: (_) @_name)] arguments:
    (_ (keyword_argument name: (_) @_path value: (string) @key)) @_arguments)) @route
  definition: (function_definition) @value)
 (#eq? @_name "action") (#eq? @_path "url_path")
 (#match? @_arguments "detail\\s*=\\s*True")
 (#set! key "<pk>/{}/") (#set! verb "GET") (#set! requires "rest_framework"))
((decorated_definition
  (decorator (call function: [(identifier) @_name (attribute attribute: (_) @_name)] arguments:
    (_ (keyword_argument name: (_) @_methods value: (_ (string) @verb))) @_arguments)) @route
  definition: (function_definition name: (_) @key) @value)
 (#eq? @_name "action") (#eq? @_methods "methods")
 (#match? @_arguments "detail\\s*=\\s*True")
 (#set! key "<pk>/{}/") (#set! requires "rest_framework"))
((decorated_definition
  (decorator (call function: [(identifier) @_name (attribute attribute: (_) @_name)] arguments: (_) @_arguments)) @route
  definition: (function_definition name: (_) @key) @value)
 (#eq? @_name "action")
 (#match? @_arguments "detail\\s*=\\s*True")
 (#set! key "<pk>/{}/") (#set! verb "GET") (#set! requires "rest_framework"))
((decorated_definition
  (decorator (call function: [(identifier) @_name (attribute attribute: (_) @_name)] arguments: [
    (_ (keyword_argument name: (_) @_path value: (string) @key)
       (keyword_argument name: (_) @_methods value: (_ (string) @verb)))
    (_ (keyword_argument name: (_) @_methods value: (_ (string) @verb))
       (keyword_argument name: (_) @_path value: (string) @key))] @_arguments)) @route
  definition: (function_definition) @value)
 (#eq? @_name "action") (#eq? @_path "url_path") (#eq? @_methods "methods")
 (#not-match? @_arguments "detail\\s*=\\s*True")
 (#set! key "{}/") (#set! requires "rest_framework"))
((decorated_definition
  (decorator (call function: [(identifier) @_name (attribute attribute: (_) @_name)] arguments:
    (_ (keyword_argument name: (_) @_path value: (string) @key)) @_arguments)) @route
  definition: (function_definition) @value)
 (#eq? @_name "action") (#eq? @_path "url_path")
 (#not-match? @_arguments "detail\\s*=\\s*True")
 (#set! key "{}/") (#set! verb "GET") (#set! requires "rest_framework"))
((decorated_definition
  (decorator (call function: [(identifier) @_name (attribute attribute: (_) @_name)] arguments:
    (_ (keyword_argument name: (_) @_methods value: (_ (string) @verb))) @_arguments)) @route
  definition: (function_definition name: (_) @key) @value)
 (#eq? @_name "action") (#eq? @_methods "methods")
 (#not-match? @_arguments "detail\\s*=\\s*True")
 (#set! key "{}/") (#set! requires "rest_framework"))
((decorated_definition
  (decorator (call function: [(identifier) @_name (attribute attribute: (_) @_name)] arguments: (_) @_arguments)) @route
  definition: (function_definition name: (_) @key) @value)
 (#eq? @_name "action")
 (#not-match? @_arguments "detail\\s*=\\s*True")
 (#set! key "{}/") (#set! verb "GET") (#set! requires "rest_framework"))
((decorator (call function: (_) @_name
      arguments: (_ (keyword_argument name: (_) @_keyword value: (string) @alias)))) @route
 (#match? @_name "(^|\\.)action$")
 (#eq? @_keyword "url_name")
 (#set! adds)
 (#set! requires "rest_framework"))
((decorated_definition (decorator (call function: (_) @_name arguments: (_) @_arguments)) @route
    definition: (_ name: (_) @alias))
 (#match? @_name "(^|\\.)action$")
 (#not-match? @_arguments "url_name")
 (#set! alias "{kebab}")
 (#set! adds)
 (#set! requires "rest_framework"))

; The methods that a view's base class calls while it serves a request

((function_definition name: (_) @_name) @listen @value
 (#any-of? @_name
  "dispatch" "setup" "initial" "initialize_request" "finalize_response" "check_permissions" "get_permissions"
  "has_permission" "test_func" "get_authenticators" "get_throttles" "get_queryset" "get_serializer_class"
  "get_serializer_context" "get_context_data" "get_template_names" "get_form" "get_form_class" "get_form_kwargs"
  "get_initial" "form_valid" "form_invalid" "get_success_url" "get_redirect_url")
 (#set! channel "route")
 (#set! typed)
 (#set! requires "django rest_framework"))
((function_definition name: (_) @_name) @listen @value
 (#match? @_name "^(items|item_\\w+|title|link|description)$")
 (#set! channel "route") (#set! typed) (#set! requires "django.contrib.syndication"))
; A route for any verb counts as the action `get`.
((function_definition name: (_) @_name) @listen @value
 (#eq? @_name "perform_create") (#set! only "create get")
 (#set! channel "route") (#set! typed) (#set! requires "django rest_framework"))
((function_definition name: (_) @_name) @listen @value
 (#eq? @_name "perform_update") (#set! only "update partial_update get")
 (#set! channel "route") (#set! typed) (#set! requires "django rest_framework"))
((function_definition name: (_) @_name) @listen @value
 (#eq? @_name "perform_destroy") (#set! only "destroy get")
 (#set! channel "route") (#set! typed) (#set! requires "django rest_framework"))
((function_definition name: (_) @_name) @listen @value
 (#eq? @_name "get_object") (#set! only "retrieve update partial_update destroy get")
 (#set! channel "route") (#set! typed) (#set! requires "django rest_framework"))

; Links

((call
  function: [(identifier) @_name (attribute attribute: (_) @_name)]
  arguments: (_ . [(string) @alias (keyword_argument value: (string) @alias)])) @request
 (#any-of? @_name "reverse" "reverse_lazy" "redirect" "resolve_url")
 (#match? @alias "^[\"'][\\w:.-]+[\"']$")
 (#set! mention)
 (#set! requires "django rest_framework"))
((keyword_argument name: (_) @_keyword value: (string) @alias) @request
 (#any-of? @_keyword "view_name" "viewname" "pattern_name")
 (#match? @alias "^[\"'][\\w:.-]+[\"']$")
 (#set! mention)
 (#set! requires "django rest_framework"))
((call function: (identifier) @_name arguments: (_ . (string) @key)) @request
 (#any-of? @_name "redirect" "HttpResponseRedirect" "RedirectResponse")
 (#match? @key "^f?[\"']/")
 (#set! verb "GET")
 (#set! mention)
 (#set! requires "django flask fastapi starlette"))
