; Flask and FastAPI

((decorated_definition
  (decorator
    (call
      function: (attribute object: (_) @object attribute: (_) @_method)
      arguments: (argument_list . (string) @key (keyword_argument name: (_) @_keyword value: (_ (string) @verb))))) @route
  definition: (_) @value)
 (#any-of? @_method "route" "api_route")
 (#eq? @_keyword "methods")
 (#set! requires "flask fastapi"))
((decorated_definition
  (decorator
    (call function: (attribute object: (_) @object attribute: (_) @_method) arguments: (argument_list . (string) @key))) @route
  definition: (_) @value)
 (#any-of? @_method "route" "api_route")
 (#set! verb "GET")
 (#set! requires "flask fastapi"))
((decorated_definition
  (decorator
    (call function: (attribute object: (_) @object attribute: (_) @verb) arguments: (argument_list . (string) @key))) @route
  definition: (_) @value)
 (#any-of? @verb "get" "post" "put" "patch" "delete" "head" "options")
 (#match? @key "^[\"'](/|[\"'])")
 (#set! requires "flask fastapi"))
((call
  function: (attribute object: (_) @object attribute: (_) @_method)
  arguments: (argument_list
    . (string) @key
    [(keyword_argument name: (_) @_keyword value: [(call function: (attribute object: (_) @value)) (identifier) @value (attribute) @value])
     (identifier) @value
     (attribute) @value])) @route
 (#any-of? @_method "add_url_rule" "add_api_route")
 (#any-of? @_keyword "view_func" "endpoint")
 (#set! requires "flask fastapi"))

((assignment
  left: (_) @pattern
  right: (call arguments: (argument_list (keyword_argument name: (_) @_keyword value: (string) @key)))) @mount
 (#any-of? @_keyword "prefix" "url_prefix")
 (#set! requires "flask fastapi"))
((call
  function: (attribute object: (_) @object attribute: (_) @_method)
  arguments: (argument_list . (_) @value (keyword_argument name: (_) @_keyword value: (string) @key))) @mount
 (#any-of? @_method "include_router" "register_blueprint")
 (#any-of? @_keyword "prefix" "url_prefix")
 (#set! requires "flask fastapi"))

; A parameter with `Depends(provider)` is given what the provider returns.
((call function: (identifier) @_name arguments: (argument_list . (_) @value)) @invoke
 (#any-of? @_name "Depends" "Security")
 (#set! requires "fastapi"))

; Django

((call
  function: (identifier) @_name
  arguments: (argument_list
    . (string) @key
    . (call function: (identifier) @_include arguments: (argument_list . [(string) (identifier)] @value)))) @mount
 (#any-of? @_name "path" "re_path")
 (#eq? @_include "include")
 (#set! requires "django.urls"))
((call function: (identifier) @_include arguments: (argument_list . (string) @module))
 (#eq? @_include "include")
 (#set! requires "django.urls"))
((call
  function: (identifier) @_name
  arguments: (argument_list
    . (string) @key
    . [
      (call function: (attribute object: (_) @value attribute: (_) @_as_view))
      (call function: (identifier) @_wrapper arguments: (argument_list . [(identifier) (attribute)] @value))
      (identifier) @value
      (attribute) @value
    ])) @route
 (#any-of? @_name "path" "re_path")
 (#eq? @_as_view "as_view")
 (#not-eq? @_wrapper "include")
 (#set! requires "django.urls"))

; HTTP clients

((call function: (attribute object: (_) @_client attribute: (_) @verb) arguments: (argument_list . (string) @key)) @request
 (#any-of? @verb "get" "post" "put" "patch" "delete" "head" "options")
 (#match? @_client "^(requests|httpx)$|[Cc]lient$|[Ss]ession$")
 (#set! requires "requests httpx aiohttp fastapi.testclient starlette.testclient"))

; pytest. A test need not import it, so the evidence is the fixture's.

((decorated_definition
  (decorator [(attribute attribute: (_) @_name) (identifier) @_name (call function: [(attribute attribute: (_) @_name) (identifier) @_name])])
  definition: (function_definition name: (_) @key) @value @listen)
 (#eq? @_name "fixture")
 (#set! channel "fixture")
 (#set! scope_only)
 (#set! requires "pytest pytest_asyncio"))
((module
  (decorated_definition
    (decorator [(attribute attribute: (_) @_name) (identifier) @_name (call function: [(attribute attribute: (_) @_name) (identifier) @_name])])
    definition: (function_definition name: (_) @key) @value @listen))
 (#eq? @_name "fixture")
 (#set! channel "fixture")
 (#set! folder_only)
 (#set! file "(^|/)conftest\\.py$")
 (#set! requires "pytest pytest_asyncio"))
((function_definition body: (block [(expression_statement (yield (_) @value)) (_ body: (block (expression_statement (yield (_) @value))))])) @store
 (#set! requires "pytest pytest_asyncio"))

((function_definition
  name: (_) @_name
  parameters: (parameters [(identifier) @key @pattern @emit (typed_parameter (identifier) @key @pattern @emit)]))
 (#match? @_name "^test")
 (#not-eq? @key "self")
 (#set! channel "fixture"))
((decorated_definition
  (decorator) @_decorator
  definition: (function_definition
    parameters: (parameters [(identifier) @key @pattern @emit (typed_parameter (identifier) @key @pattern @emit)])))
 (#match? @_decorator "^@([a-z_]+\\.)?fixture")
 (#set! channel "fixture")
 (#set! requires "pytest pytest_asyncio"))

; click's and Typer's test runner runs the command that it is given.

((call function: (attribute attribute: (_) @_method) arguments: (argument_list . (_) @value)) @invoke
 (#any-of? @_method "invoke" "forward")
 (#set! requires "click typer"))

; Tests, by pytest's and unittest's conventions

((module [(function_definition name: (_) @_name) @amend (decorated_definition definition: (function_definition name: (_) @_name) @amend) @_whole])
 (#match? @_name "^test")
 (#not-match? @_whole "^(@.*\\s+)*@[\\w.]*fixture\\b")
 (#set! test)
 (#set! file "(^|/)(test[^/]*|[^/]*_tests?)\\.py$"))
; A mixin's tests may be in a file that is only imported.
((class_definition
  body: (block [(function_definition name: (_) @_name) @amend (decorated_definition definition: (function_definition name: (_) @_name) @amend) @_whole]))
 (#match? @_name "^test")
 (#not-match? @_whole "^(@.*\\s+)*@[\\w.]*(fixture|property)\\b")
 (#set! test)
 (#set! file "(^|/)(test[^/]*|[^/]*_tests?|(tests?|testing)/.*)\\.py$"))
