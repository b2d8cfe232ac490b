; These patterns see a template as adapter.toml leaves it: `@include` has lost its `in`, and of a component's tag only
; the `x` is left. Names are still read from the text as it is written.

((error_suppression_expression
  (function_call_expression function: (_) @_directive arguments: (_ . (argument (_ . (string_content) @module .)))))
 (#any-of? @_directive "extends" "clude" "cludeIf" "component" "each"))
((error_suppression_expression
  (function_call_expression function: (_) @_directive arguments: (_ . (_) . (argument (_ . (string_content) @module .)))))
 (#any-of? @_directive "cludeWhen" "cludeUnless"))
((error_suppression_expression
  (function_call_expression function: (_) @_directive arguments: (_ . (argument (_ (_ (_ . (string_content) @module .)))))))
 (#any-of? @_directive "extendsFirst" "cludeFirst" "componentFirst"))

((expression_statement . (name) @_tag .) @module
 (#eq? @_tag "x")
 (#set! name_pattern "^(x-[\\w.:-]+)"))

; A directive is no call of a function so named.
(program (expression_statement (error_suppression_expression (function_call_expression function: (_) @ignore) @tuple)))
