; From a handler to its templates. What it passes is the template's dot, which template.scm asks for by name.

((call_expression
  function: (selector_expression field: (_) @_method)
  arguments: (argument_list . (_) . (interpreted_string_literal) @key . (_) .)) @render
 (#any-of? @_method "ExecuteTemplate" "HTML" "Render"))
((call_expression
  function: (selector_expression field: (_) @_method)
  arguments: (argument_list . (_) . (interpreted_string_literal) @key . (_) .)) @emit
 (#any-of? @_method "ExecuteTemplate" "HTML" "Render")
 (#set! channel "go-template"))
((call_expression
  function: (selector_expression field: (_) @_method)
  arguments: (argument_list . (_) . (interpreted_string_literal) @key . (_) @value .)) @listen
 (#any-of? @_method "ExecuteTemplate" "HTML" "Render")
 (#set! channel "go-dot") (#set! name_pattern "([^/.]+)[^/]*$"))

((call_expression
  function: (selector_expression field: (_) @_method)
  arguments: (argument_list (interpreted_string_literal) @key @render))
 (#any-of? @_method "ParseFiles" "ParseFS")
 (#set! name_pattern "^(?:.*\\b(?:templates?|views)/|[.]/)?([^*]+)$")
 (#set! requires "html/template text/template"))

; Fiber names the template first, and then its layouts.
((call_expression
  function: (selector_expression field: (_) @_method)
  arguments: (argument_list (interpreted_string_literal) @key @render))
 (#eq? @_method "Render")
 (#set! requires "github.com/gofiber/fiber"))
((call_expression
  function: (selector_expression field: (_) @_method)
  arguments: (argument_list . (interpreted_string_literal) @key . (_) @value)) @listen
 (#eq? @_method "Render")
 (#set! channel "go-dot") (#set! name_pattern "([^/.]+)[^/]*$") (#set! requires "github.com/gofiber/fiber"))

; Most applications render through a function of their own, which is given the file's name and then the data.
((call_expression
  function: [(identifier) @_function (selector_expression field: (_) @_function)]
  arguments: (argument_list (interpreted_string_literal) @key @render))
 (#match? @_function "^(?i)render")
 (#not-eq? @_function "Render")
 (#match? @key "[.](html|gohtml|tmpl|gotmpl)\"$"))
((call_expression
  function: [(identifier) @_function (selector_expression field: (_) @_function)]
  arguments: (argument_list (interpreted_string_literal) @key . (_) @value .)) @listen
 (#match? @_function "^(?i)render")
 (#not-eq? @_function "Render")
 (#match? @key "[.](html|gohtml|tmpl|gotmpl)\"$")
 (#set! channel "go-dot") (#set! name_pattern "([^/.]+)[^/]*$") (#set! guess))

((call_expression
  function: (selector_expression operand: (_) @_views field: (_) @_method)
  arguments: (argument_list . (interpreted_string_literal) @key @render))
 (#eq? @_method "Render")
 (#match? @_views "(?i)(view|template|tpl|tmpl|renderer)s?$"))

; A template in a variable is named by the file that it was parsed from.
((call_expression
  function: (selector_expression operand: [(identifier) (selector_expression)] @maker field: (_) @_method)) @render
 (#eq? @_method "Execute")
 (#set! name_pattern "Parse(?:Files|FS)[(][^\"]*\"(?:[^\"]*\\b(?:templates?|views)/|[.]/)?([^\"*]+)\"")
 (#set! requires "html/template text/template"))
((call_expression
  function: (selector_expression operand: [(identifier) (selector_expression)] @maker field: (_) @_method)
  arguments: (argument_list . (_) . (_) @value .)) @listen
 (#eq? @_method "Execute")
 (#set! channel "go-dot") (#set! name_pattern "Parse(?:Files|FS)[(][^\"]*\"(?:[^\"]*/)?([^/.\"*]+)[.]\\w+\"")
 (#set! requires "html/template text/template"))

; Helpers

((composite_literal
  type: (qualified_type name: (_) @_type)
  body: (literal_value (keyed_element
    key: (literal_element (interpreted_string_literal) @key)
    value: (literal_element (_) @value)) @listen))
 (#eq? @_type "FuncMap")
 (#set! channel "go-helper") (#set! requires "html/template text/template"))
((composite_literal
  type: (qualified_type name: (_) @_type)
  body: (literal_value (keyed_element
    key: (literal_element (interpreted_string_literal (_) @name))
    value: (literal_element (func_literal) @define.function))))
 (#eq? @_type "FuncMap")
 (#set! hidden) (#set! requires "html/template text/template"))
