; Nuxt gives its files the exports of some folders without an import.

((export_statement declaration: [
  (function_declaration name: (_) @key) @value
  (lexical_declaration (variable_declarator name: (identifier) @key @value))
 ]) @listen
 (#match? @key "^use[A-Z]")
 (#set! channel "composables")
 (#set! file "(^|/)(composables|stores)/([^/]+|[^/]+/index)\\.[jt]s$"))
((export_statement "default" [declaration: (_) @value value: (_) @value]) @listen
 (#set! key "{file|camel|lower}")
 (#set! channel "composables")
 (#set! file "(?:^|/)composables/(use[^/.]+)\\.[jt]s$"))
((program) @ambient
 (#set! channel "composables")
 (#set! file "\\.vue$|(^|/)(composables|stores|middleware|plugins|utils)/"))

; A helper may have the name of a global, and nothing in its file says that the project is Nuxt's.

((export_statement declaration: [
  (function_declaration name: (_) @key) @value
  (lexical_declaration (variable_declarator name: (identifier) @key @value))
 ]) @listen
 (#set! channel "utils")
 (#set! guess)
 (#set! file "^((apps|packages|layers)/[^/]+/)?(app/|src/|shared/)?(utils|composables)/[^/]+\\.[jt]s$"))
((program) @ambient (#set! channel "utils") (#set! file "\\.vue$|(^|/)composables/"))
((export_statement declaration: [
  (function_declaration name: (_) @key) @value
  (lexical_declaration (variable_declarator name: (identifier) @key @value))
 ]) @listen
 (#set! channel "server utils")
 (#set! file "(^|/)(server|shared)/utils/.+\\.[jt]s$"))
((export_statement value: (call_expression function: (identifier) @_define)) @ambient
 (#match? @_define "^(define\\w*EventHandler|eventHandler|defineNitroPlugin)$")
 (#set! channel "server utils"))
