; The calls that template-markup.scm writes. The other side of each channel is in rendering.scm.

((call_expression function: (identifier) @_function @marker arguments: (_ (interpreted_string_literal) @key)) @provided
 (#eq? @_function "given")
 (#set! channel "go-dot") (#set! name_pattern "([^/.]+)[^/]*$"))
((call_expression function: (identifier) @ignore) (#any-of? @ignore "_" "define" "include" "helper" "link" "unknown"))

((call_expression function: (identifier) @_function arguments: (_ . (_ (_) @name) . (func_literal) @define.function))
 (#eq? @_function "define")
 (#set! hidden))
((call_expression function: (identifier) @_function arguments: (_ . (_) @key . (func_literal) @value)) @listen
 (#eq? @_function "define")
 (#set! channel "go-template") (#set! guess))
; A file is parsed for the sake of the templates that it defines.
((call_expression function: (identifier) @_function arguments: (_ . (_) @key . (func_literal) @value)) @listen
 (#eq? @_function "define")
 (#set! channel "go-define") (#set! scope_only))
((call_expression function: (identifier) @_function arguments: (_ . (_) @key @emit))
 (#eq? @_function "define")
 (#set! channel "go-define"))

((call_expression function: (identifier) @_function arguments: (_ . (_) @key @emit))
 (#eq? @_function "include")
 (#set! channel "go-template"))
((call_expression function: (identifier) @_function arguments: (_ . (_) @key)) @render
 (#eq? @_function "include")
 (#match? @key "[./]"))
((call_expression function: (identifier) @_function arguments: (_ . (_) @key . (_) @value)) @listen
 (#eq? @_function "include")
 (#set! channel "go-dot") (#set! name_pattern "([^/.]+)[^/]*$"))

((call_expression function: (identifier) @_function arguments: (_ (_) @key @emit))
 (#eq? @_function "helper")
 (#set! channel "go-helper"))
((call_expression function: (identifier) @_function arguments: (_ (_) @key)) @request
 (#eq? @_function "link")
 (#set! verb "GET") (#set! mention))

; To name a method is to call it.
(selector_expression) @value @invoke
