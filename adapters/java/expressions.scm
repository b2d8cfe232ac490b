; Names and calls

[(labeled_statement . (identifier) @ignore) (break_statement (_) @ignore) (continue_statement (_) @ignore)]
(element_value_pair key: (_) @name value: (_) @value) @keyword
[(marker_annotation name: (identifier) @reference.type) (annotation name: (identifier) @reference.type)]
(identifier) @reference
(this) @self
(super) @super
(field_access object: (_) @type field: (this)) @cast
[(field_access object: (_) @object field: (_) @name) (scoped_identifier scope: (_) @object name: (_) @name)] @member
((method_reference . (_) @object "::" (identifier) @name) @member (#set! mention))

(method_invocation object: (_)? @object name: (_) @name arguments: (_) @arguments) @call
((object_creation_expression type: (_) @callee arguments: (_) @arguments) @call (#set! new))
((explicit_constructor_invocation constructor: (_) @callee arguments: (_) @arguments) @call (#set! new))
((enum_constant name: (_) @name arguments: (_) @arguments @call) (#set! new))
(enum_constant) @self

; Values

(parenthesized_expression) @same @values
(assignment_expression left: (_) @value) @same
(update_expression) @same @values
(ternary_expression consequence: (_) @value alternative: (_) @value) @either
(array_access array: (_) @object) @index
(cast_expression type: (_) @type) @cast
(null_literal) @nothing

((string_literal) @literal (#set! type "String"))
((binary_expression [left: (string_literal) right: (string_literal)] operator: "+") @literal (#set! type "String"))
((binary_expression left: (binary_expression (string_literal)) operator: "+") @literal (#set! type "String"))
((character_literal) @literal (#set! type "char"))
([(decimal_integer_literal) (hex_integer_literal)] @literal (#match? @literal "[lL]$") (#set! type "long"))
([(decimal_integer_literal) (hex_integer_literal) (octal_integer_literal) (binary_integer_literal)] @literal (#set! type "int"))
((decimal_floating_point_literal) @literal (#match? @literal "[fF]$") (#set! type "float"))
((decimal_floating_point_literal) @literal (#set! type "double"))
([
  (true)
  (false)
  (instanceof_expression)
  (unary_expression operator: "!")
  (binary_expression operator: ["==" "!=" "<" ">" "<=" ">=" "&&" "||"])
] @literal
 (#set! type "boolean"))
(unary_expression operand: (_) @value) @same
((class_literal) @literal @values (#set! type "Class"))
((array_creation_expression) @literal (#set! type "Array"))

; Types

((type_identifier) @nothing (#eq? @nothing "var"))
(type_identifier) @reference.type
(scoped_type_identifier . (_) @path (type_identifier) @name .) @member
(generic_type . (_) @object (type_arguments) @arguments) @index
[(integral_type) (floating_point_type) (boolean_type)] @builtin
(void_type) @nothing
((array_type element: (_) @argument) @builtin (#set! type "Array"))
[(annotated_type (_) @value .) (wildcard "extends" (_) @value) (wildcard (super) (_) @value)] @same
((wildcard) @builtin (#set! type "Object"))
[(type_bound) (catch_type)] @either @values
