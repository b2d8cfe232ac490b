; Packages and imports

(package_declaration [(identifier) (scoped_identifier)] @package)
(import_declaration [(identifier) (scoped_identifier)] @value (asterisk)) @define.glob
(import_declaration (scoped_identifier name: (_) @name) @value .) @define.alias
(module_declaration) @ignore

; Types

[(class_declaration name: (_) @name body: (_) @body) (record_declaration name: (_) @name body: (_) @body)] @define.class
[(interface_declaration name: (_) @name body: (_) @body) (annotation_type_declaration name: (_) @name body: (_) @body)] @define.interface
(enum_declaration name: (_) @name body: (_) @body) @define.enum
((enum_constant name: (_) @name) @define.field @value (#set! static))
(enum_constant body: (_) @define.class) @supertype
(object_creation_expression type: (_) @supertype (class_body) @define.class)

(class_declaration superclass: (_) @supertypes) @amend
(_ interfaces: (_ (type_list) @supertypes)) @amend
(interface_declaration (extends_interfaces (type_list) @supertypes)) @amend
(type_parameter (type_identifier) @name (type_bound)? @type) @define.type_parameter

; Methods

(method_declaration type: (_) @type name: (_) @name body: (_) @body) @define.function
([(method_declaration type: (_) @type name: (_) @name !body) (annotation_type_element_declaration type: (_) @type name: (_) @name)]
  @define.function
 (#set! signature))
[(constructor_declaration name: (_) @name body: (_) @body) (compact_constructor_declaration name: (_) @name body: (_) @body)]
  @define.constructor
((method_declaration (modifiers "static")) @amend (#set! static))
((method_declaration (modifiers "private")) @amend (#set! private))
(lambda_expression body: (block) @body) @define.function
((lambda_expression body: (_) @body @value) @define.function (#not-kind? @value "block"))

(record_declaration parameters: (_ (formal_parameter type: (_) @type name: (_) @name) @define.field))
((formal_parameter type: (_) @type name: (_) @name dimensions: (_)) @define.parameter (#set! type "Array"))
(formal_parameter type: (_) @type name: (_) @name) @define.parameter
((spread_parameter (_) @type (variable_declarator name: (_) @name)) @define.parameter
 (#kind? @type "*_type" "*type_identifier")
 (#set! variadic)
 (#set! type "Array"))
(lambda_expression parameters: (identifier) @name @define.parameter)
(inferred_parameters (identifier) @name @define.parameter)

; Fields and variables

(_ type: (_) @type declarator: (variable_declarator name: (_) @name value: (_)? @value) @define.variable) @span
((variable_declarator dimensions: (_)) @amend (#set! type "Array"))
((enhanced_for_statement type: (_) @type name: (_) @name @define.variable value: (_) @value) (#set! iterates))
(resource type: (_) @type name: (_) @name value: (_) @value) @define.variable
(catch_formal_parameter (catch_type) @type name: (_) @name) @define.variable
(instanceof_expression right: (_) @type name: (_) @name) @define.variable
[(type_pattern (_) @type . (identifier) @name) (record_pattern_component (_) @type . (identifier) @name)] @define.variable

[
  (block)
  (for_statement)
  (enhanced_for_statement)
  (catch_clause)
  (try_with_resources_statement)
  (switch_block)
  (switch_rule)
] @scope
