; What Python code gives to templates

((call function: [(identifier) @_name (attribute attribute: (_) @_name)] arguments: (_ (string) @key)) @render
 (#any-of? @_name
  "render" "render_to_string" "render_to_response" "TemplateResponse" "SimpleTemplateResponse" "get_template"
  "render_template" "stream_template")
 (#match? @key "^[\"'][\\w/.-]+\\.\\w+[\"']$"))
([(assignment left: [(identifier) @_name (attribute attribute: (_) @_name)] right: (string) @key)
  (keyword_argument name: (_) @_name value: (string) @key)] @render
 (#match? @_name "(^|_)template(_name)?$")
 (#match? @key "^[\"'][\\w/.-]+\\.\\w+[\"']$"))
((call function: (attribute attribute: (_) @_name)
    arguments: (_ (keyword_argument name: (_) @_keyword value: (string) @key))) @render
 (#eq? @_name "TemplateResponse")
 (#eq? @_keyword "name"))
((decorated_definition
  (decorator (call function: (attribute attribute: (_) @_name) arguments: (_ . (string) @key)))
  definition: (_ body: (_) @render))
 (#eq? @_name "inclusion_tag"))

; A generic view that names no template has one that is named after its model.
((class_definition
  superclasses: (_) @_bases
  body: (_ (expression_statement (assignment left: (_) @_option right: (_) @key) @render)) @_body)
 (#match? @_bases "\\bDetailView\\b") (#eq? @_option "model") (#not-match? @_body "template_name")
 (#set! name_pattern "(\\w+)$")
 (#set! key "{file}/{lowercase}_detail.html")
 (#set! file "(?:^|/)([^/]+)/(?:views/.*|[^/]+)\\.py$")
 (#set! requires "django.views"))
((class_definition
  superclasses: (_) @_bases
  body: (_ (expression_statement (assignment left: (_) @_option right: (_) @key) @render)) @_body)
 (#match? @_bases "\\bListView\\b") (#eq? @_option "model") (#not-match? @_body "template_name")
 (#set! name_pattern "(\\w+)$")
 (#set! key "{file}/{lowercase}_list.html")
 (#set! file "(?:^|/)([^/]+)/(?:views/.*|[^/]+)\\.py$")
 (#set! requires "django.views"))
((class_definition
  superclasses: (_) @_bases
  body: (_ (expression_statement (assignment left: (_) @_option right: (_) @key) @render)) @_body)
 (#match? @_bases "\\b(Create|Update)View\\b") (#eq? @_option "model") (#not-match? @_body "template_name")
 (#set! name_pattern "(\\w+)$")
 (#set! key "{file}/{lowercase}_form.html")
 (#set! file "(?:^|/)([^/]+)/(?:views/.*|[^/]+)\\.py$")
 (#set! requires "django.views"))
((class_definition
  superclasses: (_) @_bases
  body: (_ (expression_statement (assignment left: (_) @_option right: (_) @key) @render)) @_body)
 (#match? @_bases "\\bDeleteView\\b") (#eq? @_option "model") (#not-match? @_body "template_name")
 (#set! name_pattern "(\\w+)$")
 (#set! key "{file}/{lowercase}_confirm_delete.html")
 (#set! file "(?:^|/)([^/]+)/(?:views/.*|[^/]+)\\.py$")
 (#set! requires "django.views"))

; A template's variables are kept under its name and theirs.

((call
  function: [(identifier) @_name (attribute attribute: (_) @_name)]
  arguments: (_
    (string) @key
    [(dictionary (pair key: (string) @key value: (_) @value) @listen)
     (keyword_argument value: (dictionary (pair key: (string) @key value: (_) @value) @listen))
     (keyword_argument name: (_) @key value: (_) @value) @listen]))
 (#any-of? @_name "render" "render_to_string" "TemplateResponse" "render_template" "stream_template")
 (#set! channel "context"))
((block
  (expression_statement
    (assignment left: (identifier) @_context right: (dictionary (pair key: (string) @key value: (_) @value) @listen)))
  (return_statement (call function: (_) @_name arguments: (_ (string) @maker (identifier) @_given))))
 (#match? @_name "(render|TemplateResponse)$")
 (#eq? @_given @_context)
 (#set! name_pattern "^[\"'](.+).$")
 (#set! channel "context"))
((class_definition
  body: [
    (_ (expression_statement (assignment left: (_) @_model right: (_) @value))
       (expression_statement (assignment left: (_) @_template right: (string) @key) @listen))
    (_ (expression_statement (assignment left: (_) @_template right: (string) @key) @listen)
       (expression_statement (assignment left: (_) @_model right: (_) @value)))])
 (#eq? @_model "model")
 (#eq? @_template "template_name")
 (#set! key "{} object")
 (#set! channel "context")
 (#set! requires "django.views"))
((class_definition
  body: (_
    (expression_statement (assignment left: (_) @_template right: (string) @key))
    (function_definition
      name: (_) @_method
      body: (_ (expression_statement
          (assignment left: (subscript subscript: (string) @key) right: (_) @value) @listen)))))
 (#eq? @_template "template_name")
 (#eq? @_method "get_context_data")
 (#set! channel "context"))
((decorated_definition
  (decorator (call function: (attribute attribute: (_) @_method) arguments: (_ . (string) @key)))
  definition: (_ body: (_ (return_statement (dictionary (pair key: (string) @key value: (_) @value) @listen)))))
 (#eq? @_method "inclusion_tag")
 (#set! channel "context"))

; Filters, tags and globals, under their own names or those that they are given

((decorated_definition
  (decorator
    (call
      function: (attribute attribute: (_) @_method)
      arguments: [(_ . (string) @key) (_ (keyword_argument name: (_) @_keyword value: (string) @key))]))
  definition: (_) @value) @listen
 (#any-of? @_method "filter" "template_filter" "app_template_filter" "template_test" "app_template_test")
 (#eq? @_keyword "name")
 (#set! channel "filter")
 (#set! requires "django flask quart"))
((decorated_definition
  (decorator [(attribute attribute: (_) @_method)
              (call function: (attribute attribute: (_) @_method) arguments: (_) @_arguments)])
  definition: (_ name: (_) @key) @value) @listen
 (#any-of? @_method "filter" "template_filter" "app_template_filter" "template_test" "app_template_test")
 (#not-match? @_arguments "^\\(\\s*['\"]|\\bname\\s*=")
 (#set! channel "filter")
 (#set! requires "django flask quart"))
((call function: (_) @_function arguments: (_ . (string) @key . (_) @value)) @listen
 (#eq? @_function "register.filter")
 (#set! channel "filter")
 (#set! requires "django"))
((assignment left: (subscript value: (attribute attribute: (_) @_table) subscript: (string) @key)
    right: (_) @value) @listen
 (#any-of? @_table "filters" "tests")
 (#set! channel "filter")
 (#set! requires "jinja2 flask fastapi starlette quart"))

((decorated_definition
  (decorator
    (call
      function: (attribute attribute: (_) @_method)
      arguments: [(_ . (string) @key) (_ (keyword_argument name: (_) @_keyword value: (string) @key))]))
  definition: (_) @value) @listen
 (#any-of? @_method "tag" "simple_tag" "simple_block_tag" "inclusion_tag")
 (#eq? @_keyword "name")
 (#match? @key "^.\\w+.$")
 (#set! channel "tag")
 (#set! requires "django"))
((decorated_definition
  (decorator [(attribute attribute: (_) @_method)
              (call function: (attribute attribute: (_) @_method) arguments: (_) @_arguments)])
  definition: (_ name: (_) @key) @value) @listen
 (#any-of? @_method "tag" "simple_tag" "simple_block_tag" "inclusion_tag")
 (#not-match? @_arguments "^\\(\\s*['\"]\\w+['\"]|\\bname\\s*=")
 (#set! channel "tag")
 (#set! requires "django"))
((call function: (_) @_function arguments: (_ . (string) @key . (_) @value)) @listen
 (#eq? @_function "register.tag")
 (#set! channel "tag")
 (#set! requires "django"))

((decorated_definition
  (decorator (call function: (attribute attribute: (_) @_method) arguments: (_ . (string) @key)))
  definition: (_) @value) @listen
 (#any-of? @_method "template_global" "app_template_global")
 (#set! channel "global"))
((decorated_definition
  (decorator [(attribute attribute: (_) @_method)
              (call function: (attribute attribute: (_) @_method) arguments: (_ "(" . ")"))])
  definition: (_ name: (_) @key) @value) @listen
 (#any-of? @_method "template_global" "app_template_global")
 (#set! channel "global"))
((assignment left: (subscript value: (attribute attribute: (_) @_table) subscript: (string) @key)
    right: (_) @value) @listen
 (#eq? @_table "globals")
 (#set! channel "global")
 (#set! requires "jinja2 flask fastapi starlette quart"))
((call
  function: (_) @_function
  arguments: (_ [(keyword_argument name: (_) @key value: (_) @value) @listen
                 (dictionary (pair key: (string) @key value: (_) @value) @listen)]))
 (#match? @_function "\\.globals\\.update$")
 (#set! channel "global")
 (#set! requires "jinja2 flask fastapi starlette quart"))
((call function: (_) @_function arguments: (_ (dictionary (pair key: (string) @key value: (_) @value) @listen)))
 (#match? @_function "\\.filters\\.update$")
 (#set! channel "filter")
 (#set! requires "jinja2 flask fastapi starlette quart"))
