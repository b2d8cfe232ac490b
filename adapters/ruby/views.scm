; What renders a view, and what a view is given. A template's name starts with `views/`.

; An action or a mailer's method renders the template that has its name.
((method name: (_) @key) @render
 (#set! key "views/{file}/{}")
 (#set! file "(?:^|/)app/controllers/(.+)_controller\\.rb$"))
((method name: (_) @key) @render (#set! key "views/{file}/{}") (#set! file "(?:^|/)app/mailers/(.+)\\.rb$"))
((class name: (_) @key) @render
 (#set! key "views/layouts/{file}")
 (#set! file "(?:^|/)app/controllers/(.+)_controller\\.rb$"))
((class name: (_) @key) @render (#set! key "{file}") (#set! file "(?:^|/)app/(components/.+)\\.rb$"))

((call
  method: (_) @_method
  arguments: (_ [(simple_symbol) @key (string) @key (pair key: (_) @_option
    value: [(simple_symbol) (string)] @key)])) @render
 (#any-of? @_method "render" "render_to_string")
 (#match? @_option "^:?(action|template)$")
 (#set! name_pattern "^([\\w.-]+)$")
 (#set! key "views/{file}/{}")
 (#set! file "(?:^|/)app/controllers/(.+)_controller\\.rb$"))
((call method: (_) @_method arguments: (_ . [(simple_symbol) (string)] @key)) @render
 (#any-of? @_method "render" "render_to_string")
 (#set! name_pattern "^/?(\\w+/[\\w./-]+)$")
 (#set! key "views/{}")
 (#set! file "(^|/)app/(controllers|mailers)/"))
((pair key: (_) @_option value: (string) @key) @render
 (#any-of? @_option "template" ":template" "action" ":action")
 (#set! name_pattern "^/?(\\w+/[\\w./-]+)$")
 (#set! key "views/{}")
 (#set! file "(^|/)app/"))
((pair key: (_) @_option value: [(string) (simple_symbol)] @key) @render
 (#any-of? @_option "template_name" ":template_name")
 (#set! key "views/{file}/{}")
 (#set! file "(?:^|/)app/mailers/(.+)\\.rb$"))
([(call !receiver method: (_) @_option arguments: (_ . (string) @key)) (pair key: (_) @_option
  value: (string) @key)] @render
 (#any-of? @_option "layout" ":layout")
 (#set! key "views/layouts/{}")
 (#set! file "(^|/)app/(controllers|mailers)/"))

; Partials

((pair key: (_) @_option value: (string) @key) @render
 (#match? @_option "^:?(partial|layout|spacer_template)$")
 (#set! name_pattern "^/?(\\w+/[\\w./-]+)$")
 (#set! key "views/{}")
 (#set! underscored)
 (#set! file "(^|/)app/"))
((pair key: (_) @_option value: [(string) (simple_symbol)] @key) @render
 (#any-of? @_option "partial" ":partial")
 (#set! name_pattern "^([\\w.-]+)$")
 (#set! key "views/{file}/{}")
 (#set! underscored)
 (#set! file "(?:^|/)app/controllers/(.+)_controller\\.rb$"))
((call method: (_) @_method arguments: (_ . (string) @key)) @render
 (#any-of? @_method "render" "partial!")
 (#set! name_pattern "^/?(\\w+/[\\w./-]+)$")
 (#set! key "views/{}")
 (#set! underscored)
 (#set! file "(^|/)app/(views|helpers|components)/"))
([
  (call method: (_) @_method arguments: (_ . [(string) (simple_symbol)] @key))
  (pair key: (_) @_option value: [(string) (simple_symbol)] @key)
] @render
 (#any-of? @_method "render" "partial!")
 (#match? @_option "^:?(partial|layout|spacer_template)$")
 (#set! name_pattern "^([\\w.-]+)$")
 (#set! underscored)
 (#set! file "(^|/)app/(views|helpers)/"))
; A record is drawn by its model's partial, and a variable is named after that model.
((call !receiver method: (_) @_method arguments: (_ . [(identifier) @key (instance_variable) @key (call
  method: (_) @key !arguments)])) @render
 (#eq? @_method "render")
 (#set! name_pattern "^@?([a-z_]+)$")
 (#set! key "views/{plural}/{singular}")
 (#set! underscored)
 (#set! file "(^|/)app/(views|helpers|controllers)/"))

; Helpers

((method name: (_) @key) @value @listen (#set! channel "helpers") (#set! file "(^|/)app/helpers/"))
((call !receiver method: (_) @_macro arguments: (_ (simple_symbol) @key @value @listen))
 (#eq? @_macro "helper_method")
 (#set! channel "helpers"))
((call !receiver method: (_) @_macro arguments: (_ (method name: (_) @key) @value @listen))
 (#eq? @_macro "helper_method")
 (#set! channel "helpers"))

; The instance variables of a controller or a mailer, and all that a component has

(([(assignment left: (instance_variable) @key @value) (operator_assignment left: (instance_variable) @key @value)]) @listen
 (#set! channel "assigns")
 (#set! key "{file} {}")
 (#set! file "(?:^|/)app/(?:controllers|mailers|components)/(.+?)(?:_controller)?\\.rb$"))
(([(assignment left: (instance_variable) @key @value) (operator_assignment left: (instance_variable) @key @value)]) @listen
 (#set! channel "assigns")
 (#set! key "application {}")
 (#set! guess)
 (#set! file "(^|/)app/controllers/concerns/"))
((method name: (_) @key) @value @listen
 (#set! channel "assigns")
 (#set! key "{file} {}")
 (#set! file "(?:^|/)app/components/(.+)\\.rb$"))
