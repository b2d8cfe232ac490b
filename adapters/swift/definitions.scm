; All of a project's files share one scope, so an import names nothing in it.

[(import_declaration) (directive) (availability_condition)] @ignore

; Types

(class_declaration declaration_kind: "extension" name: (_) @owner body: (_) @body) @define.extension
(class_declaration declaration_kind: "enum" name: (_) @name body: (_) @body) @define.enum
(class_declaration declaration_kind: ["class" "struct" "actor"] name: (_) @name body: (_) @body) @define.class
(protocol_declaration name: (_) @name body: (_) @body) @define.interface
; An enum's raw type is no supertype, and a marker gives no members.
((_ (inheritance_specifier inherits_from: (user_type) @supertype)) @amend
 (#not-match? @supertype "^(String|Character|U?Int\\d*|Double|Float|AnyObject|class|Sendable)$"))
(enum_entry name: (simple_identifier) @name @define.variant)
(typealias_declaration (type_identifier) @name "=" . (_) @type) @define.type
(associatedtype_declaration (type_identifier) @name (":" . (_) @type)?) @define.type
(type_parameter (type_identifier) @name (":" . (_) @type)?) @define.type_parameter
(function_declaration
  (type_parameters)
  (type_constraints (_ (inheritance_constraint (identifier . (_) @name .) ":" (_) @type .) @define.type_parameter)))

; Functions

(function_declaration "func" . name: _ @name . ["(" (type_parameters)] body: (_) @body) @define.function
((protocol_function_declaration "func" . (_) @name) @define.function (#set! signature))
(init_declaration "init" @name body: (_) @body) @define.constructor
((init_declaration "init" @name !body) @define.constructor (#set! signature))
(deinit_declaration "deinit" @name body: (_) @body) @define.function
(subscript_declaration "subscript" @name (computed_property) @body) @define.function
([(function_declaration "->" . (_) @type) (protocol_function_declaration "->" . (_) @type) (subscript_declaration "->" . (_) @type)]
  @amend)
([(_ (modifiers (property_modifier ["static" "class"]))) (function_declaration "class") (property_declaration "class")] @amend
 (#set! static))
((_ (modifiers (visibility_modifier) @_level)) @amend (#any-of? @_level "private" "fileprivate") (#set! private))
((class_declaration (modifiers (visibility_modifier) @_level) declaration_kind: "extension" body: (_ (_) @amend))
 (#any-of? @_level "private" "fileprivate")
 (#set! private))

; A parameter is named by its label, and the name inside the function is a variable.
((parameter external_name: (_) @name (_) @type .) @define.parameter (#set! hidden))
(parameter external_name: (_) . (simple_identifier) @name (_) @type .) @define.variable
(parameter . (simple_identifier) @name (_) @type .) @define.parameter
((_ (parameter) @amend . "=") (#set! optional))
((parameter "...") @amend (#set! variadic) (#set! type "Array"))

(lambda_literal "{" @body) @define.function
(lambda_literal (lambda_function_type "->" . (_) @type)) @amend
(lambda_literal (statements . (_) @value .)) @amend
((lambda_literal "{" @define.parameter !type) (#set! name "$0"))
(lambda_parameter name: (simple_identifier) @name) @define.parameter
(lambda_parameter name: (simple_identifier) @name ":" (_) @type .) @define.parameter
(capture_list_item name: (simple_identifier) @name value: (_) @value) @define.variable
(control_transfer_statement "return" result: (_) @value) @return
(function_body (statements . [(call_expression) (prefix_expression)] @value @return .))
(computed_property (statements . [(call_expression) (prefix_expression)] @value @return .))

(function_type "->" . (_) @type) @define.function
(function_type params: (tuple_type (tuple_type_item (_) @type .) @define.parameter))

; Properties and variables

(property_declaration name: (pattern bound_identifier: (_) @name) (type_annotation (_) @type .) computed_value: (_) @body) @define.property
((protocol_property_declaration name: (pattern bound_identifier: (_) @name) (type_annotation (_) @type .)) @define.property
 (#set! signature))
(property_declaration
  name: (pattern bound_identifier: (_) @name)
  .
  (type_annotation (_) @type .)?
  .
  ("=" . value: (_) @value)?) @define.variable
(property_declaration name: (pattern "(") @pattern value: (_) @value) @define.variable
[(computed_setter (simple_identifier) @name @define.variable)
 (willset_clause (simple_identifier) @name @define.variable)
 (didset_clause (simple_identifier) @name @define.variable)]

; In `if let x`, with no value, the name keeps its meaning.
(_ bound_identifier: (_) @name @define.variable . (type_annotation (_) @type .)? . "=" . (_) @value)
((for_statement item: (pattern bound_identifier: (_) @name) @define.variable collection: (_) @value) (#set! iterates))
; The second of a pair is a dictionary's value, or an element after its number.
((for_statement item: (pattern . "(" . (pattern) . (pattern . (simple_identifier) @name .) @define.variable .) collection: (_) @value)
 (#set! indexes))
(pattern (pattern bound_identifier: (_) @name) "as" . (_) @type) @define.variable
(pattern bound_identifier: (_) @name) @define.variable
((_ (pattern (pattern . (simple_identifier) @name .) @define.variable)) @_parent (#not-kind? @_parent "property_declaration"))
(_ condition: (pattern . (simple_identifier) @name .) @define.variable)
((catch_block (catch_keyword) @define.variable !error) (#set! name "error"))

[
  (statements)
  (if_statement)
  (while_statement)
  (for_statement)
  (switch_entry)
  (catch_block)
  (computed_setter)
  (willset_clause)
  (didset_clause)
] @scope
(if_statement (else) @body) @scope
