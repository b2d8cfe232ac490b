; Names and calls

[(identifier) (package_identifier)] @reference
((type_identifier) @builtin (#eq? @builtin "byte") (#set! type "uint8"))
(type_identifier) @reference.type
(selector_expression operand: (_) @object field: (_) @name) @member
(qualified_type package: (_) @path name: (_) @name) @member
(composite_literal
  type: [(type_identifier) (qualified_type) (generic_type)] @object
  body: (literal_value (keyed_element key: (literal_element (identifier) @name) @member)))
(literal_element (literal_value (keyed_element key: (literal_element (identifier) @ignore))))
(literal_element (literal_value (keyed_element key: (literal_element (identifier) @label))))

((call_expression function: (identifier) @_maker arguments: (argument_list . (_) @type)) @cast
 (#any-of? @_maker "new" "make"))
((call_expression function: (identifier) @_append arguments: (argument_list . (_) @value)) @same (#eq? @_append "append"))
(call_expression function: (_) @callee type_arguments: (_)? @type_arguments arguments: (_) @arguments) @call
; The grammar cannot tell a generic function's call from a conversion.
(type_conversion_expression type: (generic_type) @callee operand: (_) @argument) @call
(variadic_argument) @spread @values

; Values

(expression_list . (_) @value .) @same
(expression_list) @tuple @values
(unary_expression operator: ["&" "*"] operand: (_) @value) @same
(unary_expression operator: "<-" operand: (_) @value) @element
(parenthesized_expression) @same @values
(slice_expression operand: (_) @value) @same
(index_expression operand: (_) @object) @index
[(composite_literal type: (_) @type) (type_assertion_expression type: (_) @type) (type_conversion_expression type: (_) @type)] @cast
([(interpreted_string_literal) (raw_string_literal)] @literal (#set! type "string"))
(nil) @nothing

(type_switch_statement
  alias: (expression_list (identifier) @value)
  (type_case . type: (_) @type . (statement_list) @body) @narrow)

; Types

[(pointer_type) (parenthesized_type) (type_elem) (type_constraint)] @same @values
[(generic_type type: (_) @object type_arguments: (_) @arguments) (type_instantiation_expression type: (_) @object)] @index
([
  (slice_type element: (_) @argument)
  (array_type element: (_) @argument)
  (implicit_length_array_type element: (_) @argument)
] @builtin
 (#set! type "slice"))
((channel_type value: (_) @argument) @builtin (#set! type "channel"))
((interface_type) @builtin (#match? @builtin "^interface\\s*[{]\\s*[}]$") (#set! type "any"))
((map_type key: (_) @argument value: (_) @argument) @builtin (#set! type "hashmap"))

; A list of results. One type for two names would put the later ones out of place, so such a list tells nothing.
(_ result: (parameter_list (parameter_declaration name: (_) name: (_))) @same)
(_ result: (parameter_list . (_) @value .) @same)
(_ result: (parameter_list) @tuple @values)
(parameter_declaration type: (_) @value) @same
