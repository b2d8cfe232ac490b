; Names and calls

[(identifier) (field_identifier)] @reference
(type_identifier) @reference.type
(field_designator) @ignore
(field_designator (_) @label)
(field_expression argument: (_) @object field: (field_identifier) @name) @member
(call_expression function: (_) @callee arguments: (_) @arguments) @call

; Values. A pointer is read as what it points to.

(parenthesized_expression) @same @values
[(pointer_expression argument: (_) @value) (assignment_expression left: (_) @value) (update_expression argument: (_) @value)] @same
(conditional_expression consequence: (_) @value alternative: (_) @value) @either
(subscript_expression argument: (_) @object) @index
[(cast_expression type: (_) @type) (compound_literal_expression type: (_) @type)] @cast
(null) @nothing
([(string_literal) (concatenated_string) (char_literal)] @literal (#set! type "char"))
((number_literal) @literal (#match? @literal "^[0-9]*\\.") (#set! type "double"))
([(number_literal) (sizeof_expression)] @literal (#set! type "int"))
([(true) (false)] @literal (#set! type "bool"))

; Declarators and types

([(pointer_declarator declarator: (_) @value) (array_declarator declarator: (_) @value)] @same (#set! indirect))
(function_declarator declarator: (_) @value) @same
[(parenthesized_declarator (_) @value .) (attributed_declarator . (_) @value)] @same
[(primitive_type) (sized_type_specifier)] @builtin
(type_descriptor type: (_) @value) @same
[(struct_specifier name: (_) @value !body) (union_specifier name: (_) @value !body) (enum_specifier name: (_) @value)] @same
