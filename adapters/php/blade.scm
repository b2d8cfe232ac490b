; These patterns see a template as adapter.toml leaves it: `@include` has lost its `in`, and of a component's tag only
; the `x` is left. Names are still read from the text as it is written.

; A package's view is found as a module.
((error_suppression_expression
  (function_call_expression function: (_) @_directive arguments: (_ (argument (_ . (string_content) @module .)))))
 (#match? @_directive "^(extends|clude\\w*|component|each)$")
 (#match? @module "^[\\w-]+::"))
((error_suppression_expression
  (function_call_expression function: (_) @_directive arguments: (_ . (argument
    [(string) (encapsed_string)] @key)))) @render
 (#any-of? @_directive "extends" "clude" "cludeIf" "component" "each")
 (#set! key "views/{slashes}"))
((error_suppression_expression
  (function_call_expression function: (_) @_directive arguments: (_ . (_) . (argument (string) @key)))) @render
 (#any-of? @_directive "cludeWhen" "cludeUnless")
 (#set! key "views/{slashes}"))
((error_suppression_expression
  (function_call_expression function: (_) @_directive arguments: (_ . (argument (_ (_ (string) @key @render))))))
 (#any-of? @_directive "extendsFirst" "cludeFirst" "componentFirst")
 (#set! key "views/{slashes}"))
((expression_statement . (name) @_tag .) @render @key
 (#eq? @_tag "x")
 (#set! name_pattern "^x-([\\w.-]+)")
 (#set! key "views/components/{slashes}"))

; A template has the variables that it is given, and the application's aliases.
((program) @ambient (#set! channel "view") (#set! key "{file}") (#set! file "(?:^|/)views/(.+)\\.blade\\.php$"))
((program) @ambient (#set! channel "inherited"))
((program) @ambient (#set! channel "aliases"))
((function_call_expression
  function: (_) @_directive
  arguments: (_ . (argument (string (string_content) @name)) . (argument (string) @type))) @define.variable
 (#eq? @_directive "inject")
 (#set! name "${}"))
((function_call_expression function: (_) @_directive arguments: (_ . (_) . (argument (string) @reference.type)))
 (#eq? @_directive "inject")
 (#set! name_pattern "^.(.+).$")
 (#set! namespace ""))

((expression_statement . (name) @_tag .) @module
 (#eq? @_tag "x")
 (#set! name_pattern "^(x-[\\w.:-]+)"))

; A directive is no call of a function so named.
(program (expression_statement (error_suppression_expression (function_call_expression function: (_) @ignore) @tuple)))
