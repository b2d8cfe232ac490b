; Frameworks whose files are their routes.

; Next.js and SvelteKit export a handler under the name of its verb.

((export_statement
  "export" @route
  declaration: [
    (function_declaration name: (_) @verb) @value
    (lexical_declaration (variable_declarator name: (identifier) @verb
      value: [(arrow_function) (function_expression)] @value))
  ])
 (#any-of? @verb "GET" "POST" "PUT" "PATCH" "DELETE" "HEAD" "OPTIONS" "fallback")
 (#set! file "(?:^(?:.*/)?src/(?:app|routes)|(?:^|/)app)((?:/.+)?)/(?:route|\\+server)\\.[jt]sx?$"))
((export_statement [
  (lexical_declaration (variable_declarator
    name: (identifier) @verb
    value: [(identifier) (member_expression) (call_expression)] @value @route))
  (lexical_declaration (variable_declarator name: (object_pattern (shorthand_property_identifier_pattern) @verb @route)))
  (lexical_declaration (variable_declarator name: (object_pattern (pair_pattern value: (identifier) @verb) @route)))
  (export_clause (export_specifier name: (_) @value alias: (_) @verb) @route)
  (export_clause (export_specifier name: (_) @value @verb !alias) @route)
 ])
 (#any-of? @verb "GET" "POST" "PUT" "PATCH" "DELETE" "HEAD" "OPTIONS" "fallback")
 (#set! file "(?:^(?:.*/)?src/(?:app|routes)|(?:^|/)app)((?:/.+)?)/(?:route|\\+server)\\.[jt]sx?$"))
((export_statement [
  (lexical_declaration (variable_declarator name: (identifier) @_verb
    value: (call_expression arguments: (arguments (identifier) @value))))
  value: (call_expression arguments: (arguments (identifier) @value))
 ]) @invoke
 (#any-of? @_verb "GET" "POST" "PUT" "PATCH" "DELETE" "HEAD" "OPTIONS")
 (#set! file "(^|/)(app/(.+/)?route|pages/api/.+|\\+server)\\.[jt]sx?$"))

; Next.js's other routes are default exports.

((export_statement "export" @route "default" [declaration: (_) @value
  value: [(identifier) (arrow_function) (function_expression)] @value])
 (#set! file "(?:^|/)pages(/api(?:/.+)?)\\.[jt]sx?$"))
([(export_statement "default" value: (call_expression) @value @route)
  (export_specifier name: _ @value @_default !alias) @route
  (export_specifier name: _ @value alias: _ @_default) @route]
 (#eq? @_default "default")
 (#set! file "(?:^|/)pages(/api(?:/.+)?)\\.[jt]sx?$"))
((assignment_expression left: (_) @_exports @route right: (_) @value)
 (#eq? @_exports "module.exports")
 (#set! file "(?:^|/)pages(/api(?:/.+)?)\\.js$"))
([(export_statement "export" @route "default" [declaration: (_) @value value: (_) @value])
  (export_specifier name: _ @value @_default !alias) @route
  (export_specifier name: _ @value alias: _ @_default) @route]
 (#eq? @_default "default")
 (#set! verb "GET")
 (#set! file "(?:^(?:.*/)?src/|^|/)app((?:/.+)?)/page\\.(?:[jt]sx|js)$"))

; Astro's endpoints

((export_statement
  "export" @route
  declaration: [(function_declaration name: (_) @verb) @value
    (lexical_declaration (variable_declarator name: (_) @verb value: (_) @value))])
 (#any-of? @verb "GET" "POST" "PUT" "PATCH" "DELETE" "HEAD" "OPTIONS" "ALL")
 (#set! file "(?:^|/)src/pages(/.+)\\.[jt]s$"))

; A SvelteKit page loads its data for GET, and runs its actions for POST.

((export_statement
  "export" @route
  declaration: [(function_declaration name: (_) @_name) @value
    (lexical_declaration (variable_declarator name: (_) @_name value: (_) @value))])
 (#eq? @_name "load")
 (#set! verb "GET")
 (#set! file "(?:^|/)src/routes((?:/.+)?)/\\+page(?:\\.server)?\\.[jt]s$"))
((export_statement (lexical_declaration (variable_declarator
  name: (_) @_name
  value: [(object [(pair key: (_) @route value: (_) @value) (method_definition name: (_) @route) @value])
          (_ . (object [(pair key: (_) @route value: (_) @value) (method_definition name: (_) @route) @value]))])))
 (#eq? @_name "actions")
 (#set! verb "POST")
 (#set! file "(?:^|/)src/routes((?:/.+)?)/\\+page\\.server\\.[jt]s$"))

; Nuxt and Nitro have the verb in the file's name.

((export_statement value: (call_expression function: (_) @_define arguments: (arguments . (_) @value)) @route)
 (#match? @_define "^(define\\w*E|e)ventHandler$")
 (#set! verb "GET")
 (#set! file "(?:^|/)server(?:/routes)?(/.+)\\.get\\.[jt]s$"))
((export_statement value: (call_expression function: (_) @_define arguments: (arguments . (_) @value)) @route)
 (#match? @_define "^(define\\w*E|e)ventHandler$")
 (#set! verb "POST")
 (#set! file "(?:^|/)server(?:/routes)?(/.+)\\.post\\.[jt]s$"))
((export_statement value: (call_expression function: (_) @_define arguments: (arguments . (_) @value)) @route)
 (#match? @_define "^(define\\w*E|e)ventHandler$")
 (#set! verb "PUT")
 (#set! file "(?:^|/)server(?:/routes)?(/.+)\\.put\\.[jt]s$"))
((export_statement value: (call_expression function: (_) @_define arguments: (arguments . (_) @value)) @route)
 (#match? @_define "^(define\\w*E|e)ventHandler$")
 (#set! verb "PATCH")
 (#set! file "(?:^|/)server(?:/routes)?(/.+)\\.patch\\.[jt]s$"))
((export_statement value: (call_expression function: (_) @_define arguments: (arguments . (_) @value)) @route)
 (#match? @_define "^(define\\w*E|e)ventHandler$")
 (#set! verb "DELETE")
 (#set! file "(?:^|/)server(?:/routes)?(/.+)\\.delete\\.[jt]s$"))
((export_statement value: (call_expression function: (_) @_define arguments: (arguments . (_) @value)) @route)
 (#match? @_define "^(define\\w*E|e)ventHandler$")
 (#set! file "(?:^|/)server(/api/.+)\\.[jt]s$"))
((export_statement value: (call_expression function: (_) @_define arguments: (arguments . (_) @value)) @route)
 (#match? @_define "^(define\\w*E|e)ventHandler$")
 (#set! file "(?:^|/)server/routes(/.+)\\.[jt]s$"))
