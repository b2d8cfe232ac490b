; Names

((identifier) @self (#eq? @self "self"))
((identifier) @super (#eq? @super "super"))
[(annotation . (identifier) @ignore) (pair left: (identifier) @ignore "=")]

; Scripts that are named by their path

(extends_statement (string) @module)
((call . (identifier) @_function arguments: (_ . (string) @module)) (#any-of? @_function "preload" "load") (#match? @module "\\.gd.$"))
((call . (identifier) @_function arguments: (_ . (string) @value)) @same (#any-of? @_function "preload" "load") (#match? @value "\\.gd.$"))

; A chain is one flat node, in which each step is a member of the one before.

((attribute (_) @callee . (attribute_call . (identifier) @name arguments: (_) @arguments) @call) (#eq? @name "new") (#set! new))
(attribute (_) @object . (attribute_call . (identifier) @name arguments: (_) @arguments) @call)
(attribute (_) @object . [(identifier) @name @member (attribute_subscript . (identifier) @name @member)])
(attribute (_) @value .) @same
[(attribute_subscript . (_) @object) (subscript . (_) @object arguments: (_) @arguments)] @index

; `super()` runs the parent's method of the same name, which is followed only in a constructor.
(constructor_definition body: (_ (expression_statement (call . (identifier) @callee arguments: (_) @arguments) @call)))
((call . (identifier) @callee arguments: (_) @arguments) @call (#not-eq? @callee "super"))
[(identifier) (setter) (getter)] @reference

; Values and types

[(parenthesized_expression) (await_expression) (type)] @same @values
(binary_operator op: "as" right: (_) @type) @cast
(conditional_expression left: (_) @value right: (_) @value) @either
(null) @nothing
((array) @literal @values (#set! type "Array"))
((dictionary) @literal (#set! type "Dictionary"))
((string) @literal (#set! type "String"))
(if_statement condition: (binary_operator left: (_) @value op: "is" right: (_) @type) body: (_) @body) @narrow

; Signals, and other functions that are handed over

((attribute (identifier) @key . (attribute_call . (_) @_method arguments: (_ . [(identifier) @value (attribute . (identifier) @value . (attribute_call))]))) @listen
 (#eq? @_method "connect")
 (#set! channel "signal"))
((attribute (identifier) @key . (attribute_call . (_) @_method) @emit) (#eq? @_method "emit") (#set! channel "signal"))
([(call . (_) @_method arguments: (_ . (string) @key)) (attribute_call . (_) @_method arguments: (_ . (string) @key))] @emit
 (#eq? @_method "emit_signal")
 (#set! channel "signal"))
((attribute_call . (_) @_method arguments: (_ . (identifier) @value)) @invoke
 (#any-of? @_method "connect" "map" "filter" "reduce" "any" "all" "sort_custom" "tween_callback"))
((attribute . (identifier) @value . (attribute_call . (_) @_method)) @invoke (#any-of? @_method "call" "call_deferred" "rpc" "rpc_id"))
(assignment left: (_) @object right: (_) @value) @store
