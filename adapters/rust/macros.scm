; A macro that makes a table: its rule has `field: $name`, and its arguments are functions. A call of such a field
; leads to the macro, and the macro to the functions. Neither step proves which field holds which argument.

((macro_definition name: (_) @key (macro_rule right: [
   (token_tree (token_tree (identifier) . ":" . (metavariable) @emit))
   (token_tree (_ (token_tree (identifier) . ":" . (metavariable) @emit)))
   (token_tree (_ (_ (token_tree (identifier) . ":" . (metavariable) @emit))))]))
 (#match? @emit "^[$](name|f|fun|func|function|fn_name|handler|callback|cmd|command|action|run)$")
 (#set! channel "macro-table"))
((macro_invocation macro: (identifier) @key (token_tree (identifier) @value @listen))
 (#set! channel "macro-table") (#set! guess))
((macro_definition (macro_rule right: [
   (token_tree (token_tree (identifier) @key . ":" . (metavariable) @_argument))
   (token_tree (_ (token_tree (identifier) @key . ":" . (metavariable) @_argument)))
   (token_tree (_ (_ (token_tree (identifier) @key . ":" . (metavariable) @_argument))))])) @value @listen
 (#match? @_argument "^[$](name|f|fun|func|function|fn_name|handler|callback|cmd|command|action|run)$")
 (#set! channel "macro-field") (#set! scope_only) (#set! guess))
((call_expression function: (parenthesized_expression [(identifier) @key (field_expression field: (_) @key)])) @emit
 (#set! channel "macro-field"))
((match_arm
  pattern: (match_pattern (struct_pattern (field_pattern name: (_) @_field)))
  value: (call_expression function: (identifier) @key) @emit)
 (#eq? @key @_field)
 (#set! channel "macro-field"))
