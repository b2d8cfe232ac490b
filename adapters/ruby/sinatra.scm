; Sinatra

((call !receiver method: (_) @verb arguments: (_ . (string) @key) block: (_)) @route
 (#any-of? @verb "get" "post" "put" "patch" "delete")
 (#match? @key "^./")
 (#set! in_order)
 (#set! requires "sinatra"))
((class
  superclass: (superclass (scope_resolution) @_parent)
  body: (_
    [
      (call !receiver method: (_) @verb arguments: (_ . (string) @key) block: (_)) @route
      (call block: (_ body: (_ (call !receiver method: (_) @verb arguments: (_ . (string) @key) block: (_)) @route)))
    ]))
 (#match? @_parent "^Sinatra::(Base|Application)$")
 (#any-of? @verb "get" "post" "put" "patch" "delete")
 (#set! in_order))
((call !receiver method: (_) @_method arguments: (_ . (string) @key) block: (_) @body) @mount
 (#eq? @_method "namespace")
 (#match? @key "^./"))

((call !receiver method: (_) @_engine arguments: (_ . [(simple_symbol) (delimited_symbol)] @key)) @render
 (#any-of? @_engine "erb" "haml" "slim" "builder")
 (#set! name_pattern "([\\w/.-]+)")
 (#set! key "views/{}"))
((call !receiver method: (_) @_macro block: (_ body: (_ (method name: (_) @key) @value @listen)))
 (#eq? @_macro "helpers")
 (#set! channel "helpers"))
