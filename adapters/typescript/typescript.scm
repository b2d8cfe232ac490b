; Modules

(import_require_clause source: (_) @module)
(import_require_clause (identifier) @name source: (_) @value) @define.alias
(import_alias . (identifier) @name (_) @value .) @define.alias
((export_statement "=" (_) @value) @define.alias (#set! module_value) (#set! exported))
((export_statement declaration: (ambient_declaration (_) @amend)) @span (#set! exported))
((export_statement declaration: (ambient_declaration (_ (variable_declarator) @amend))) @span (#set! exported))
[(internal_module name: (identifier) @name body: (_) @body) (module name: (_) @name body: (_) @body)] @define.module

; What a namespace exports belongs to it, and not to the block that is its body. A declared one exports everything.
([
  (internal_module body: (_ (export_statement
    declaration: [(_) @amend (_ (variable_declarator) @amend) (_ (variable_declarator value: (_) @amend))])))
  (module body: (_ (export_statement
    declaration: [(_) @amend (_ (variable_declarator) @amend) (_ (variable_declarator value: (_) @amend))])))
] (#set! function_scoped))
((ambient_declaration (internal_module body: (_ [(_) @amend (_ (variable_declarator) @amend)])))
 (#set! function_scoped)
 (#set! exported))

; `declare global` adds to the library's types, and gives its values to every file.
((program) @ambient (#set! channel "globals"))
((ambient_declaration "global" (statement_block [
  (function_signature name: (_) @key) @value @listen
  (_ (variable_declarator name: (identifier) @key @value) @listen)
 ]))
 (#set! channel "globals"))
((ambient_declaration "global" (_ (interface_declaration
  name: (_) @_name
  body: (_ [(property_signature name: (_) @key type: (_)) (method_signature name: (_) @key)] @value @listen))))
 (#eq? @_name "Window")
 (#set! key "window.{}")
 (#set! channel "globals"))
((interface_declaration name: (_) @_name body: (_ (property_signature type: (_) @type) @cast)) (#eq? @_name "Window"))
(ambient_declaration "global" (statement_block (interface_declaration name: (_) @owner body: (_) @body) @define.extension))

(assignment_expression "using" left: (identifier) @pattern @define.variable right: (_) @value)
(variable_declarator name: (_) @pattern value: (as_expression (type_query (call_expression function: (import))) .) @value) @define.alias
; Functions

((method_signature ["get" "set"] name: (_) @name) @define.property)
((abstract_method_signature ["get" "set"] name: (_) @name) @define.property)
([(function_signature name: (_) @name) (method_signature name: (_) @name) (abstract_method_signature name: (_) @name)]
  @define.function
 (#set! signature))
((call_signature) @define.function (#set! name "()") (#set! signature))
(function_type return_type: (_) @type) @define.function
[(constructor_type) (construct_signature)] @scope
(public_field_definition name: (_) @name value: [(arrow_function) (function_expression)] @define.function)

[
  (function_declaration return_type: (_) @type)
  (function_expression return_type: (_) @type)
  (function_signature return_type: (_) @type)
  (generator_function_declaration return_type: (_) @type)
  (arrow_function return_type: (_) @type)
  (method_definition return_type: (_) @type)
  (method_signature return_type: (_) @type)
  (abstract_method_signature return_type: (_) @type)
  (call_signature return_type: (_) @type)
  (variable_declarator type: (_) @type value: (_)? @_value)
] @amend
((method_definition (accessibility_modifier "private")) @amend (#set! private))

((required_parameter pattern: (this) type: (_) @type) @define.parameter (#set! receiver))
((required_parameter pattern: (rest_pattern (_) @pattern) type: (_)? @type) @define.parameter (#set! variadic))
(required_parameter pattern: [(identifier) (object_pattern) (array_pattern)] @pattern type: (_)? @type value: (_)? @value)
  @define.parameter
((optional_parameter pattern: (_) @pattern type: (_)? @type) @define.parameter (#set! optional))
([
  (required_parameter [(accessibility_modifier) "readonly"])
  (optional_parameter [(accessibility_modifier) "readonly"])
] @amend
 (#set! promoted))

; Types

(abstract_class_declaration name: (_) @name body: (_) @body) @define.class
(interface_declaration name: (_) @name (extends_type_clause)? @supertypes body: (_) @body) @define.interface
(object_type) @define.interface
([(interface_declaration) (object_type)] @amend (#set! structural))
(enum_declaration name: (_) @name body: (_) @body) @define.enum
(enum_body [name: (_) @name @define.field (enum_assignment name: (_) @name) @define.field])
(type_alias_declaration name: (_) @name value: (_) @type) @define.type
(type_parameter name: (_) @name constraint: (constraint (_) @type)?) @define.type_parameter
(public_field_definition name: (_) @name type: (_)? @type value: (_)? @value) @define.field
(property_signature name: (_) @name type: (_)? @type) @define.field
(index_signature name: (_) @ignore)

[
  (class_declaration (class_heritage [(extends_clause) @supertype (implements_clause) @supertypes]))
  (abstract_class_declaration (class_heritage [(extends_clause) @supertype (implements_clause) @supertypes]))
  (class (class_heritage [(extends_clause) @supertype (implements_clause) @supertypes]))
] @amend
; Inside a function, what a class extends may be a parameter.
([
  (class (class_heritage (extends_clause value: (identifier) @reference)))
  (statement_block (_ (class_heritage (extends_clause value: (identifier) @reference))))
] (#set! kinds "class interface function variable parameter"))
(extends_clause value: (_) @object type_arguments: (_) @arguments) @index
(extends_clause value: (_) @value) @same

; Type expressions

(lookup_type . (_) @path (literal_type (string (string_fragment) @name @member)))
((generic_type name: (_) @_name type_arguments: (_ . (_) . [(literal_type) (union_type)] @words))
 (#any-of? @_name "Pick" "Omit")
 (#set! name_pattern "[\"']([A-Za-z_$][A-Za-z0-9_$]*)[\"']"))
((generic_type name: (_) @_name type_arguments: (_ . (_) @path . [(literal_type) (union_type)] @name @member))
 (#any-of? @_name "Pick" "Omit")
 (#set! kinds "field function property"))

(lookup_type . (_) (literal_type (string (string_fragment) @value))) @type_of
(lookup_type . (parenthesized_type (type_query (_) @value)) (predefined_type "number") @element)
(lookup_type . (parenthesized_type (type_query)) (predefined_type "number") @value) @type_of
((generic_type name: (_) @_name @marker type_arguments: (_ . (type_query (_) @value))) @same (#eq? @_name "InstanceType"))
(type_query (_) @value) @type_of

(type_identifier) @reference.type
(nested_type_identifier module: (_) @path name: (_) @name) @member
(nested_identifier object: (_) @object property: (_) @name) @member
(generic_type name: (_) @object type_arguments: (_) @arguments) @index
(this_type) @self
((predefined_type) @nothing (#any-of? @nothing "void" "never"))
(predefined_type) @builtin
((constructor_type type: (_) @argument) @builtin (#set! type "ClassOf"))
(type_predicate_annotation) @same @values
((type_predicate name: (identifier) type: (_) @argument) @builtin (#set! type "GuardOf"))
((array_type) @builtin @arguments (#set! type "Array"))
(tuple_type) @tuple @values
[(union_type) (intersection_type)] @either @values
[(type_annotation) (parenthesized_type) (readonly_type) (literal_type) (optional_type)] @same @values

(non_null_expression) @same @values
(satisfies_expression . (_) @value) @same
(as_expression . (_) @value "const") @same
(as_expression (type_query (_) @value) .) @same
(as_expression (_) @type .) @cast
(instantiation_expression . (_) @value) @same
(call_expression function: (_) @callee type_arguments: (_) @type_arguments arguments: (arguments) @arguments) @call
((new_expression constructor: (_) @callee type_arguments: (_) @type_arguments arguments: (_)? @arguments) @call (#set! new))

; What a type guard shows. Only a function that is named like a test is asked whether it is one.

([
  (if_statement
    condition: (_ (call_expression function: (_) @_test arguments: (arguments . (_) @value .)) @type)
    consequence: (_) @body)
  (ternary_expression
    condition: (call_expression function: (_) @_test arguments: (arguments . (_) @value .)) @type
    consequence: (_) @body)
  (binary_expression
    left: (call_expression function: (_) @_test arguments: (arguments . (_) @value .)) @type
    operator: "&&"
    right: (_) @body)
] @narrow
 (#match? @_test "^([A-Za-z_]+[.])?_?is[A-Z][A-Za-z0-9_]*$"))

; What a test leaves once the other case has left the block.

((if_statement
  condition: (_ (unary_expression operator: "!" argument: [
    (call_expression function: (_) @_test arguments: (arguments . (_) @value .)) @type
    (parenthesized_expression (binary_expression left: (_) @value operator: "instanceof" @_test right: (_) @type))
  ]))
  consequence: [
    (return_statement) (throw_statement) (continue_statement)
    (statement_block [(return_statement) (throw_statement) (continue_statement)] .)
  ]
  !alternative) @narrow
 (#match? @_test "^(instanceof|([A-Za-z_]+[.])?_?is[A-Z][A-Za-z0-9_]*)$")
 (#set! rest_of_block))

; A handler takes the messages of its parameter's type.

([(function_declaration name: (_) @_name parameters: (_ (required_parameter type: (_) @pattern)))
  (method_definition name: (_) @_name parameters: (_ (required_parameter type: (_) @pattern)))] @arm
 (#match? @_name "^(handle|on|receive|consume|process)([A-Z]|$)")
 (#set! sent_only))
