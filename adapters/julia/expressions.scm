; Calls. A `do` block is one more argument.

[
  (call_expression . (_) @callee (argument_list (for_clause)) @argument)
  (broadcast_call_expression . (_) @callee (argument_list (for_clause)) @argument)
] @call
[
  (call_expression . (_) @callee (argument_list) @arguments (do_clause)? @argument)
  (broadcast_call_expression . (_) @callee (argument_list) @arguments (do_clause)? @argument)
] @call
((binary_expression . (_) @argument (operator) @_operator [(identifier) (field_expression)] @callee) @call
 (#any-of? @_operator "|>" ".|>"))
((macrocall_expression . (_) @path "." (macro_identifier (identifier) @name)) @call (#set! macro))
((macro_identifier (identifier) @name) @call (#set! macro))
((call_expression . (identifier) @_runner (argument_list . [(identifier) (field_expression)] @value)) @invoke
 (#any-of? @_runner "map" "map!" "foreach" "filter" "filter!" "reduce" "mapreduce" "foldl" "broadcast"))

(named_argument . (_) @name (_) @value .) @keyword
; After `;`, even a bare name or a spread is no positional argument.
(argument_list ";" [(identifier) (splat_expression) (field_expression)] @keyword)
(splat_expression) @spread @values

; Names

(quote_expression (identifier) @ignore)
(field_expression value: (_) @object (identifier) @name .) @member
(identifier) @reference
[(parametrized_type_expression . (_) @value) (typed_expression . (_) @value) (parenthesized_expression . (_) @value .)] @same
[(tuple_expression) (open_tuple)] @tuple @values
