; What ejs-markup.scm and views-markup.scm write.

((call_expression function: (identifier) @_name arguments: (arguments . (string) @key)) @render (#eq? @_name "include"))
((call_expression function: (identifier) @_name arguments: (arguments . (string) @key @emit))
 (#eq? @_name "helper")
 (#set! channel "view helper"))
((call_expression function: (identifier) @_name) @ignore (#any-of? @_name "include" "helper"))
((call_expression function: (identifier) @ignore) (#any-of? @ignore "include" "helper"))

((program) @ambient (#set! channel "view local") (#set! file "\\.ejs$"))
