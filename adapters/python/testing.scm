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
