; Names

[(labeled_statement . (identifier) @ignore) (break_statement (_) @ignore) (continue_statement (_) @ignore) (symbol_literal) @ignore]
[(record_literal (label) @ignore) (record_field (label) @ignore) (record_pattern (label) @ignore) (record_type_field name: (_) @ignore)]
(object_pattern (type_identifier) @object (label (identifier) @name @member))
(constant_pattern (identifier) @object . (identifier) @name @member)
(qualified_name (_) @object . (_) @name @member)
((assignable_expression !property !index . (identifier) @reference .) (#set! assigned_to))
[(identifier) (identifier_dollar_escaped)] @reference
"this" @self
"super" @super
((enum_entry) @self (#set! own_instance))

[(member_expression object: _ @object property: (_) @name) (null_aware_member_expression object: _ @object property: (_) @name)] @member
((assignable_expression object: _ @object property: (_) @name) @member (#set! assigned_to))
(static_member_shorthand "." @object (identifier) @name . (arguments) @arguments) @call
(static_member_shorthand "." @object (identifier) @name) @member
(static_member_shorthand "." @nothing)

; Cascades

((cascade . [(_) "this"] @object (cascade_section (cascade_selector . (identifier) @name . ) @member "=")) (#set! assigned_to))
(cascade . [(_) "this"] @object (cascade_section [(cascade_call_expression property: (_) @name arguments: (_) @arguments) @call
                                         (_ (cascade_call_expression property: (_) @name arguments: (_) @arguments) @call)
                                         (_ (_ (cascade_call_expression property: (_) @name arguments: (_) @arguments) @call))]))
((cascade . [(_) "this"] @object (cascade_section [(cascade_selector (identifier) @name) @member
                                          (_ (cascade_selector (identifier) @name) @member)
                                          (_ (_ (cascade_selector (identifier) @name) @member))
                                          (_ (_ (_ (cascade_selector (identifier) @name) @member)))]) @_section)
 (#not-match? @_section "^\\??\\.\\.\\["))
; Further down a chain, the receiver is not sought.
(cascade_call_expression property: (_) @name arguments: (_) @object @arguments) @call
(cascade_call_expression function: (_) @callee arguments: (_) @arguments) @call
[(cascade_member_expression object: _ @object property: (_) @name) (cascade_null_aware_member_expression object: _ @object property: (_) @name)] @member
[(cascade . (_) @value) (cascade_null_assertion_expression value: (_) @value)] @same

; Calls

(call_expression
  function: (instantiation_expression function: (_) @callee type_arguments: (_) @type_arguments)
  arguments: (_) @arguments) @call
(call_expression function: (_) @callee arguments: (_) @arguments) @call
[(new_expression type: (_) @object constructor: (_) @name arguments: (_) @arguments)
 (const_object_expression type: (_) @object constructor: (_) @name arguments: (_) @arguments)
 (constructor_invocation type: (type_identifier) @object . (type_arguments) constructor: (_) @name arguments: (_) @arguments)
 (redirecting_factory_constructor_signature target: (_) @object target_constructor: (_) @name)] @call
[(new_expression type: (_) @callee arguments: (_) @arguments)
 (const_object_expression type: (_) @callee arguments: (_) @arguments)
 (redirecting_factory_constructor_signature target: (_) @callee)] @call
[(initializer_list_entry "super" @object (identifier) @name (arguments) @arguments)
 (redirection "this" @object (identifier) @name (arguments) @arguments)] @call
([(initializer_list_entry "super" @callee (arguments) @arguments) (redirection "this" @callee (arguments) @arguments)] @call (#set! new))
(enum_entry name: (_) . (identifier) @name (arguments) @arguments @call) @object
((enum_entry name: (_) @name . (arguments) @arguments @call) (#set! new))
(named_argument (label (identifier) @name) (_) @value .) @keyword

; Values

[(parenthesized_expression (_) @value .) (null_assertion_expression value: (_) @value) (instantiation_expression function: (_) @value)] @same
[(assignment_expression right: (_) @value) (unary_expression (await_expression) @value)] @same
(await_expression (_) @value .) @element
(conditional_expression consequence: (_) @value alternative: (_) @value) @either
(if_null_expression) @either @values
[(index_expression object: _ @object) (null_aware_index_expression object: _ @object)] @index
(type_cast_expression (type_cast (type) @type)) @cast
[(null_literal) (throw_expression)] @nothing

((string_literal) @literal (#set! type "String"))
([(decimal_integer_literal) (hex_integer_literal)] @literal (#set! type "int"))
((decimal_floating_point_literal) @literal (#set! type "double"))
([(true) (false)] @literal (#set! type "bool"))
[(list_literal (type_arguments) @type) (set_or_map_literal (type_arguments) @type)] @cast
((list_literal (type_arguments) @builtin @arguments) (#set! type "List"))
((set_or_map_literal (type_arguments (_) @argument (_) @argument) @builtin) (#set! type "Map"))
((set_or_map_literal (type_arguments) @builtin @arguments) (#set! type "Set"))
((list_literal) @literal @values (#set! type "List"))

; Types

(_ (type_identifier) @path . "." . (type_identifier) @name @member)
(type_identifier) @reference.type
(type (type_identifier) @object . (type_arguments) @arguments) @index
(type [(type_identifier) (function_type) (void_type)] @value .) @same
(void_type) @nothing
