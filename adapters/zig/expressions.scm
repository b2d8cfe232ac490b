; Names and calls

[(block_label) (break_label)] @ignore
((identifier) @ignore (#eq? @ignore "_"))
(identifier) @reference
(field_expression object: (_) @object member: (_) @name) @member

; `.name` is a member of the type that is expected there.
(variable_declaration type: (_) @object (call_expression function: (field_expression !object member: (_) @name) @_callee) @call @arguments)
(variable_declaration type: (_) @object (try_expression (call_expression function: (field_expression !object member: (_) @name) @_callee) @call @arguments))
(struct_initializer . (_) @object (initializer_list (assignment_expression left: (field_expression !object member: (_) @name) @member)))
(assignment_expression left: (_) @object right: (call_expression function: (field_expression !object member: (_) @name) @_callee) @call @arguments)
(field_expression !object "." @nothing)
(call_expression function: (field_expression !object "." @object member: (_) @name) @_callee) @call @arguments
(field_expression !object member: (_) @ignore)
(call_expression function: (_) @callee) @call @arguments

; Values. A pointer, an optional and an error union are read as what they hold.

((builtin_function (builtin_identifier) @_name (arguments . (string) @value)) @same (#eq? @_name "@import"))
((builtin_function (builtin_identifier) @_name) @module.self (#eq? @_name "@This"))
((builtin_function (builtin_identifier) @_name (arguments . (_) @type)) @cast (#eq? @_name "@as"))
((builtin_function (builtin_identifier) @_name (arguments . (_) @value .)) @type_of (#eq? @_name "@TypeOf"))
(struct_initializer . (_) @type) @cast
(index_expression object: (_) @value index: (range_expression)) @same
(index_expression object: (_) @object) @index
[
  (parenthesized_expression (_) @value)
  (try_expression (_) @value)
  (comptime_expression (_) @value)
  (null_coercion_expression (_) @value)
  (dereference_expression (_) @value)
  (unary_expression argument: (_) @value)
  (catch_expression . (_) @value)
  (binary_expression left: (_) @value operator: "orelse")
] @same
(if_expression condition: (_) . (_) @value . (_) @value .) @either

; Types. The grammar also reads the negation `!a.f()` as an error union.

((pointer_type . "[" . "*" (_) @argument .) @builtin (#set! type "slice_of"))
[(pointer_type (_) @value .) (nullable_type (_) @value) (error_union_type ok: (_) @value)] @same
([(slice_type (_) @argument .) (array_type (_) @argument .)] @builtin (#set! type "slice_of"))
(builtin_type) @builtin
