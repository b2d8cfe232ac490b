; Packages and imports

(package_header (qualified_identifier) @package)
(import (qualified_identifier) @value "*") @define.glob
(import (qualified_identifier) @value (identifier) @name) @define.alias
; The grammar puts a comment that follows an import inside it, so only the text can tell the plain form.
((import (qualified_identifier (identifier) @name .) @value) @define.alias
 (#not-match? @define.alias "^import\\s+\\S+(\\*|\\s+as\\s)"))

; No other file sees what a script declares.
((source_file (_) @amend) (#set! private) (#set! file "\\.kts$"))

; Types

(class_declaration "interface" name: (_) @name) @define.interface
(class_declaration (modifiers (class_modifier "enum")) name: (_) @name) @define.enum
[(class_declaration name: (_) @name) (object_declaration name: (_) @name)] @define.class
(object_literal) @define.class
(_ [(class_body) (enum_class_body)] @body) @amend
(_ (delegation_specifiers (delegation_specifier [(user_type) @supertype (_ . (user_type) @supertype)]))) @amend
(type_alias type: (_) @name "=" . (_) @type) @define.type
(type_parameter (identifier) @name (_)? @type) @define.type_parameter
(type_constraint (identifier) @name . (_) @type) @define.type_parameter

; What `expect` declares for all platforms and `actual` defines for one are the parts of one type.
((class_declaration (modifiers (platform_modifier))) @amend (#set! partial))

((enum_entry (identifier) @name) @define.field @value (#set! static))
(enum_entry (class_body) @define.class) @supertype

; A companion's members count as its class's static members.
((companion_object (class_body (_) @amend)) (#set! static))
(companion_object "companion" @value name: (_) @name) @define.alias
((companion_object "companion" @value @define.alias !name) (#set! name "Companion"))

; Constructors. A primary constructor is a symbol only where there are others to tell it from.

((secondary_constructor (block)? @body) @define.constructor (#set! hidden))
((class_declaration (primary_constructor) @define.constructor (class_body (secondary_constructor))) (#set! hidden))
(class_parameter (identifier) @name . (_) @type) @define.parameter
((class_parameter ["val" "var"]) @amend (#set! promoted))
((class_declaration (primary_constructor (_ (class_parameter) @amend)) (class_body (secondary_constructor))) (#set! promoted))
((class_parameter "=") @amend (#set! optional))
((class_parameter (modifiers (parameter_modifier "vararg"))) @amend (#set! variadic) (#set! type "Array"))

; Functions

(function_declaration name: (_) @name (function_body)? @body) @define.function
((function_declaration (_) @_last .) @amend (#not-kind? @_last "function_body" "*_comment") (#set! signature))
(anonymous_function (function_body)? @body) @define.function
[(function_declaration (_) @receiver . ".") (anonymous_function (_) @receiver . ".")] @amend
((_ (function_value_parameters) ":" . (_) @type) @amend (#kind? @type "*_type"))
(function_declaration (function_body "=" (_) @value .)) @amend
((_ (modifiers (visibility_modifier "private"))) @amend (#set! private))

(function_value_parameters (parameter (identifier) @name (_) @type .) @define.parameter)
((function_value_parameters (parameter) @amend . "=") (#set! optional))
((function_value_parameters (parameter_modifiers (parameter_modifier "vararg")) . (parameter) @amend)
 (#set! variadic)
 (#set! type "Array"))
; An override has the default values of what it overrides.
((function_declaration
  (modifiers [(member_modifier "override") (platform_modifier "actual")])
  (function_value_parameters (parameter) @amend))
 (#set! optional))

(lambda_literal "{" @body (_)? @value .) @define.function
((lambda_literal "{" @define.parameter . (_) @_first) (#not-kind? @_first "lambda_parameters") (#set! name "it"))
(lambda_parameters (variable_declaration (identifier) @name (_)? @type) @define.parameter)
(lambda_parameters (multi_variable_declaration) @pattern @define.parameter)

(function_type "->" . (_) @type) @define.function
(function_type (_) @receiver . ".") @amend
(function_type_parameters ["(" ","] @define.parameter . (_) @type)

; Properties and variables

(property_declaration (variable_declaration (identifier) @name (_)? @type) (getter (function_body) @body)) @define.property
(property_declaration (_) @receiver . "." (variable_declaration (identifier) @name (_)? @type)) @define.property
((class_declaration "interface" (_ (property_declaration (variable_declaration (identifier) @name (_) @type) .) @define.property))
 (#set! signature))
((property_declaration (modifiers (inheritance_modifier "abstract")) (variable_declaration (identifier) @name (_) @type)) @define.property
 (#set! signature))
(property_declaration (getter (function_body "=" (_) @value .))) @amend
((property_declaration (variable_declaration (identifier) @name (_)? @type) (property_delegate (_) @value)) @define.variable
 (#set! result_of "getValue"))
(property_declaration (variable_declaration (identifier) @name (_)? @type)) @define.variable
((property_declaration "=" (_) @value) @amend (#not-kind? @value "getter" "setter" "*_comment"))
(property_declaration (variable_declaration (_) @type .) (setter (identifier) @name @define.variable))
(setter (identifier) @name @define.variable)

((for_statement (variable_declaration (identifier) @name (_)? @type) @define.variable "in" . (_) @value) (#set! iterates))
((for_statement (multi_variable_declaration) @pattern @define.variable "in" . (_) @value) (#set! iterates))
(property_declaration (multi_variable_declaration) @pattern) @define.variable
(when_subject (variable_declaration (identifier) @name (_)? @type) (_) @value .) @define.variable
(catch_block (identifier) @name @define.variable . (_) @type)

[(block) (for_statement) (catch_block) (when_expression) (setter)] @scope

; Smart casts

(if_expression condition: (is_expression left: (_) @value "is" right: (_) @type) . (_) @body) @narrow
(if_expression condition: (binary_expression (is_expression left: (_) @value "is" right: (_) @type) operator: "&&") . (_) @body) @narrow
(if_expression condition: (binary_expression operator: "&&" right: (is_expression left: (_) @value "is" right: (_) @type)) . (_) @body) @narrow
(if_expression
  condition: (binary_expression left: (binary_expression operator: "&&" right: (is_expression left: (_) @value "is" right: (_) @type)) operator: "&&")
  .
  (_) @body) @narrow
(binary_expression left: (is_expression left: (_) @value "is" right: (_) @type) operator: "&&" right: (_) @body) @narrow
((if_expression
  condition: (is_expression left: (_) @value "!is" right: (_) @type)
  .
  [(return_expression) (throw_expression) (block [(return_expression) (throw_expression)] .)]) @narrow
 (#set! rest_of_block))
(when_expression
  (when_subject . [(variable_declaration . (identifier) @value) (identifier) @value (navigation_expression) @value (this_expression) @value])
  (when_entry . condition: (type_test "is" (_) @type) . "->") @narrow @body)
(when_entry . condition: (is_expression left: (_) @value "is" right: (_) @type) . "->") @narrow @body
