; Imports, exports and parts

[(library_name) (configuration_uri)] @ignore
[(uri (string_literal) @module) (part_of_directive (dotted_identifier_list) @module)]
[(uri (_) @value) (configurable_uri (uri) @value)] @same
(import_specification uri: (_) @value alias: (_) @name) @define.alias
(import_specification alias: (_) (combinator) @ignore)
(_ uri: (_) @path !alias (combinator) @body) @prefix
(import_specification !alias (combinator "show" (identifier) @pattern @value @define.alias))
((library_export (combinator "show" (identifier) @pattern @value @define.alias)) (#set! exported) (#set! hidden))
((import_specification uri: (_) @value !alias) @define.glob (#not-match? @define.glob "['\"][^'\"]*\\sshow\\s[^'\"]*$"))
((library_export uri: (_) @value) @define.glob
 (#not-match? @define.glob "['\"][^'\"]*\\sshow\\s[^'\"]*$")
 (#set! exported)
 (#set! hidden))
(_ (combinator "hide") @exceptions) @amend
((part_directive uri: (_) @value) @define.glob (#set! joins_module) (#set! exported))
((part_of_directive [(uri) (dotted_identifier_list)] @value) @define.glob (#set! joins_module))

; A private name is kept from other libraries by its prefix.
((source_file (_) @amend) (#not-kind? @amend "import_or_export" "part_*") (#set! exported))
((top_level_variable_declaration (_ (_) @amend)) (#set! exported))

; Types

[(class_declaration name: (_) @name body: (_) @body) (class_declaration (mixin_application_class (identifier) @name))] @define.class
(mixin_declaration name: (_) @name body: (_) @body) @define.class
(extension_type_declaration name: [(identifier) @name (extension_type_name . (identifier) @name)] body: (_) @body) @define.class
(extension_type_representation type: (_) @type name: (_) @name) @define.field
(extension_declaration name: (_)? @name class: (_) @receiver body: (_) @body) @define.class
(enum_declaration name: (_) @name body: (_) @body) @define.enum
((enum_entry name: (_) @name) @define.field @value (#set! static))
(type_alias (type_identifier) @name "=" (_) @type .) @define.type
(type_alias (type_identifier) @name (formal_parameter_list)) @define.type
(type_parameter name: (_) @name bound: (_)? @type) @define.type_parameter

[(class_declaration (superclass (type) @supertype)) (mixin_declaration (type) @supertype) (_ (interfaces) @supertypes)] @amend
[(class_declaration (superclass (mixins) @mixins)) (enum_declaration (mixins) @mixins)] @amend
(class_declaration (_ (mixin_application [(type) @supertype (mixins) @mixins (interfaces) @supertypes]))) @amend

; The grammar reads a method with no result type as a constructor.
([(declaration (constructor_signature . name: (identifier) @name . (formal_parameter_list)))
  (method_declaration signature: (_ (constructor_signature . name: (identifier) @name . (formal_parameter_list))) body: (_) @body)]
  @define.function
 (#match? @name "^_*[a-z]"))

; Constructors. The last name is the class's own, or that of a named constructor.

([(declaration (_ name: (identifier) @name . (formal_parameter_list)) @_signature)
  (method_declaration signature: (_ (_ name: (identifier) @name . (formal_parameter_list)) @_signature) body: (_) @body)]
  @define.constructor
 (#kind? @_signature "*constructor_signature")
 (#not-match? @_signature "^_*[a-z]\\w*\\(")
 (#set! static)
 (#set! hidden))
(_ name: (identifier) @ignore . name: ".")

; Functions

[(function_declaration signature: (_ name: (_) @name) body: (_) @body)
 (local_function_declaration (function_signature name: (_) @name) (function_body) @body)
 (external_function_declaration signature: (_ name: (_) @name))
 (method_declaration signature: (_ [(function_signature name: (_) @name) (operator_signature operator: _ @name)]) body: (_) @body)]
  @define.function
((declaration [(function_signature name: (_) @name) (operator_signature operator: _ @name)]) @define.function (#set! signature))
[(getter_declaration signature: (_ name: (_) @name) body: (_) @body)
 (setter_declaration signature: (_ name: (_) @name) body: (_) @body)
 (external_getter_declaration signature: (_ name: (_) @name))
 (external_setter_declaration signature: (_ name: (_) @name))
 (method_declaration signature: (_ [(getter_signature name: (_) @name) (setter_signature name: (_) @name)]) body: (_) @body)]
  @define.property
((declaration [(getter_signature name: (_) @name) (setter_signature name: (_) @name)]) @define.property (#set! signature))
([(_ (setter_signature)) (method_declaration (_ (setter_signature)))] @amend (#set! setter))
[(_ (_ return_type: (_) @type)) (method_declaration signature: (_ (_ return_type: (_) @type)))] @amend
([(declaration "static") (method_declaration signature: (_ "static"))] @amend (#set! static))
((declaration "static" (_ (_) @amend)) (#set! static))

(function_expression body: (_ (block)) @body) @define.function
(function_expression body: (_ "=>" (_) @value .) @body) @define.function
(function_body "=>" (_) @value @return .)
(return_statement (_) @value .) @return

; In a constructor's body, the name of `this.x` means the field.
((formal_parameter [(field_formal_parameter name: (_) @name) (super_formal_parameter name: (_) @name)]) @define.parameter (#set! hidden))
(formal_parameter name: (_) @name (formal_parameter_list)) @define.parameter
(formal_parameter (type)? @type name: (_) @name) @define.parameter
(formal_parameter . (identifier) @name .) @define.parameter
((optional_formal_parameters (formal_parameter) @amend) (#set! optional))
((optional_formal_parameters "{" (formal_parameter) @amend) (#set! keyword_only))
(formal_parameter (formal_parameter_list) @scope)

(function_type (type)? @type "Function") @define.function
(normal_parameter_type [(type) @type (typed_identifier type: (_) @type)]) @define.parameter
(typed_identifier name: (_) @ignore)

; Fields and variables

(_ (type)? @type
   [(initialized_identifier_list (_ name: (_) @name value: _? @value) @define.variable)
    (static_final_declaration_list (_ name: (_) @name value: _? @value) @define.variable)]) @span
(_ (type)? @type (identifier_list (identifier) @name @define.variable)) @span
(initialized_variable_declaration (type)? @type name: (_) @name @define.variable value: _? @value)
(initialized_variable_declaration (type)? @type (initialized_identifier name: (_) @name value: _? @value) @define.variable)
([(for_statement (type)? @type name: (_) @name @define.variable value: (_) @value)
  (for_element (type)? @type name: (_) @name @define.variable value: (_) @value)]
 (#set! iterates))
(variable_pattern (type)? @type name: (_) @name) @define.variable
(try_statement "on" . (type) @type . (catch_clause exception: (_) @name @define.variable))
(catch_clause (identifier) @name @define.variable)

[
  (block)
  (if_statement "case")
  (if_element)
  (for_statement)
  (for_element)
  (try_statement)
  (switch_statement_case)
  (switch_expression_case)
] @scope

; Type promotion

((_ condition: [(type_test_expression . (_) @value (type_test (is_operator) @_is (type) @type))
               (logical_and_expression (type_test_expression . (_) @value (type_test (is_operator) @_is (type) @type)))]
   consequence: (_) @body) @narrow
 (#eq? @_is "is"))
((conditional_expression . (type_test_expression . (_) @value (type_test (is_operator) @_is (type) @type)) consequence: (_) @body) @narrow
 (#eq? @_is "is"))
((logical_and_expression (type_test_expression . (_) @value (type_test (is_operator) @_is (type) @type)) (_) @body) @narrow
 (#eq? @_is "is"))
((if_statement
  condition: (type_test_expression . (_) @value (type_test (is_operator) @_is (type) @type))
  consequence: [(return_statement) (expression_statement (throw_expression)) (block (return_statement) .)]) @narrow
 (#not-eq? @_is "is")
 (#set! rest_of_block))
