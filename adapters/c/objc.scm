; Classes. A category and an implementation add to the class that an interface declares.

[(class_declaration) (protocol_forward_declaration) (module_import) (property_attributes_declaration) (property_implementation)] @ignore
[(class_interface category: (_) @ignore) (class_implementation category: (_) @ignore)]
((class_implementation . (identifier) @owner) @define.extension (#set! part_of_type))
(class_interface . (identifier) @owner . "(") @define.extension
(class_interface . (identifier) @name superclass: (_)? @supertype) @define.class
(protocol_declaration . (identifier) @name (protocol_reference_list)? @supertypes) @define.interface
(class_interface (parameterized_arguments) @supertypes) @amend

; Methods are named by their selectors. They need a receiver, so that one never hides a C function.

((method_definition (method_type)? @type . (identifier) @name (compound_statement) @body) @define.function (#set! hidden) (#set! virtual))
((method_declaration (method_type)? @type . (identifier) @name) @define.function (#set! hidden) (#set! virtual) (#set! signature))
([(method_definition "+") (method_declaration "+")] @amend (#set! static))
[(method_definition (identifier) @piece @name) (method_declaration (identifier) @piece @name)] @amend
[(method_definition (method_parameter ":" @piece)) (method_declaration (method_parameter ":" @piece))] @amend

; The selector alone tells methods apart, so their parameters are mere variables.
(method_parameter (method_type)? @type . (identifier) @name) @define.variable

; Properties and instance variables. `_name` is the variable behind a property.

((property_declaration
  (struct_declaration [(type_identifier) (typedefed_specifier) (generic_specifier) (primitive_type) (sized_type_specifier)] @type (struct_declarator . (_) @pattern)))
  @define.field
 (#set! hidden))
(property_declaration "@property" @self)
(property_declaration
  "@property" @object
  (struct_declaration (struct_declarator [(identifier) @name (pointer_declarator declarator: (identifier) @name)]) @member))
((property_declaration (struct_declaration (struct_declarator [(identifier) (pointer_declarator declarator: (identifier))]) @name @value) @define.alias)
 (#set! name "_{}")
 (#set! name_pattern "(\\w+)$"))
(instance_variable
  (struct_declaration [(type_identifier) (typedefed_specifier) (generic_specifier) (primitive_type) (sized_type_specifier)] @type (struct_declarator . (_) @pattern) @define.field))

; What C declares between methods belongs to the file.

((implementation_definition [(function_definition) @amend (declaration declarator: (_) @amend)]) (#set! global))

; Blocks and loops

(block_literal (compound_statement) @body) @define.function
(function_declarator declarator: (parenthesized_declarator (block_pointer_declarator)) parameters: (_) @scope)
(declaration declarator: (function_declarator declarator: (parenthesized_declarator (block_pointer_declarator))) @pattern @define.variable)
((block_pointer_declarator declarator: (_) @value) @same (#set! indirect))
(for_statement type: (_) @type . (_) @pattern @define.variable . "in")
(catch_clause) @scope

; Messages. The opening bracket stands for the instance, where only its class is written.

((identifier) @self (#eq? @self "self"))
((identifier) @super (#eq? @super "super"))
((message_expression receiver: (_) @type . method: (_) @_alloc .) @cast (#eq? @_alloc "alloc"))
((message_expression receiver: (_) @value . method: (_) @_class .) @type_of (#eq? @_class "class") (#eq? @value "self"))
((message_expression receiver: (_) @value . method: (_) @_class .) @same (#eq? @_class "class") (#match? @value "^[A-Z]\\w*$"))
((message_expression "[" @cast receiver: (identifier) @type) (#match? @type "^(NS|UI|CA|CI|CL|AV|MK|WK)[A-Z]"))
((message_expression "[" @object receiver: (identifier) @_class . method: (_) @name) @call (#match? @_class "^(NS|UI|CA|CI|CL|AV|MK|WK)[A-Z]"))
(message_expression receiver: (_) @object . method: (_) @name) @call
(message_expression method: (_) @piece @name . ":" @piece) @amend
((selector_expression) @label (#set! name_pattern "\\(\\s*([\\w:]+)"))

; Types

((type_identifier) @self (#eq? @self "instancetype"))
(typedefed_specifier (protocol_reference_list) @values) @either
[(method_type (type_name) @value) (generic_specifier . (_) @value)] @same
(type_name [(type_identifier) (typedefed_specifier) (generic_specifier) (primitive_type)] @value) @same
