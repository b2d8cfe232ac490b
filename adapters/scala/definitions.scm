; Types

; A self type is read outside the body, since it adds to the members.
(class_definition name: (_) @name body: (_ (self_type "=>" @body))) @define.class
(trait_definition name: (_) @name body: (_ (self_type "=>" @body))) @define.interface
(class_definition name: (_) @name body: (_)? @body) @define.class
(trait_definition name: (_) @name body: (_)? @body) @define.interface
((object_definition name: (_) @name body: (_)? @body) @define.class (#set! singleton))
(enum_definition name: (_) @name body: (_) @body) @define.enum
[(simple_enum_case name: (_) @name) (full_enum_case name: (_) @name)] @define.variant
((given_definition name: (_)? @name return_type: (_) @supertype body: (with_template_body) @body) @define.class (#set! singleton))
(instance_expression (template_body) @define.class)
(type_definition name: (_) @name type: (_) @type) @define.type
(type_definition name: (_) @name !type bound: (upper_bound type: (_) @type)?) @define.type

((_ extend: (_ (_) @supertype)) @amend (#not-kind? @supertype "arguments") (#not-kind? @amend "*_enum_case" "package_object"))
((instance_expression (_) @supertype (template_body) @amend) (#kind? @supertype "*type_identifier" "generic_type"))
(instance_expression (compound_type) @supertypes (template_body) @amend)
; Whatever has a self type is one too.
((_ body: (_ (self_type [(compound_type) @supertypes (infix_type [left: (_) right: (_)] @supertype)]))) @amend)
((_ body: (_ (self_type [(type_identifier) (stable_type_identifier) (generic_type)] @supertype))) @amend)
((self_type . (identifier) @name @define.variable "=>" @value) (#not-eq? @name "this"))

(type_parameters name: (identifier) @name @define.type_parameter)
(type_parameters name: (identifier) @name @amend . bound: (upper_bound type: (_) @type))
[
  (covariant_type_parameter name: (identifier) @name bound: (upper_bound type: (_) @type)?)
  (contravariant_type_parameter name: (identifier) @name bound: (upper_bound type: (_) @type)?)
] @define.type_parameter

; Constructors. The primary one reaches over the later lists and what the class extends.

([
  (_ name: (_) . class_parameters: (_) @define.constructor)
  (_ type_parameters: (_) . class_parameters: (_) @define.constructor)
  (_ name: (_) [(access_modifier) (annotation)] . class_parameters: (_) @define.constructor)
] (#set! hidden))
((_ class_parameters: (_) @amend extend: (_) @span) (#set! scope_to_span_end))
((_ class_parameters: (_) @amend class_parameters: (_) @span) (#set! scope_to_span_end))
((class_definition "class" @define.constructor !class_parameters body: (_ (function_definition name: (_) @_name)))
 (#eq? @_name "this")
 (#set! hidden))
((function_definition name: (_) @_name body: (_) @body) @define.constructor (#eq? @_name "this") (#set! hidden))
((class_parameter name: (_) @name type: (_) @type) @define.parameter (#set! promoted))
([(class_parameters "implicit" (_) @amend) (class_parameters "using" (_) @amend) (_ class_parameters: (_) class_parameters: (_ (_) @amend))]
 (#set! optional))

; Functions. Each list of parameters after the first is a function that the list before it returns.

((function_definition name: (_) @name body: (_) @body) @define.function (#not-eq? @name "this"))
((function_declaration name: (_) @name) @define.function (#set! signature))
(([(function_definition (parameters) . (parameters) @define.function) (function_declaration (parameters) . (parameters) @define.function)] @span)
 (#not-match? @define.function "^\\(\\s*(implicit|using)\\b")
 (#set! scope_to_span_end))
((_ (parameters) @amend . (parameters) @type) (#not-match? @type "^\\(\\s*(implicit|using)\\b"))
((_ [name: (_) parameters: (type_parameters)] . (parameters) . (parameters) @type) @amend
 (#kind? @amend "function_*")
 (#not-match? @type "^\\(\\s*(implicit|using)\\b"))
[(function_definition (parameters) @amend return_type: (_) @type) (function_declaration (parameters) @amend return_type: (_) @type)]
(function_definition (parameters) @amend !return_type body: (_) @value)
([(function_definition return_type: (_) @type) (function_declaration return_type: (_) @type)] @amend
 (#not-match? @amend "^[^=({]*\\((?:[^()]|\\((?:[^()]|\\([^()]*\\))*\\))*\\)\\s*\\(\\s*(?:[^iu\\s]|i[^m]|im[^p]|u[^s]|us[^i])"))
(function_definition !return_type body: (_) @value) @amend
((template_body (function_definition (modifiers (access_modifier) @_access)) @amend) (#match? @_access "^private(\\[this\\])?$") (#set! private))
(function_type return_type: (_) @type) @define.function
(parameter_types (_) @type @define.parameter)

; No argument is written for an implicit parameter.
(parameters ["implicit" "using"] (parameter name: (_) @name type: (_) @type) @define.variable)
([(_ name: (_) . (parameters ["implicit" "using"])) @amend
  (_ (type_parameters) . (parameters ["implicit" "using"])) @amend
  (_ [name: (_) parameters: (type_parameters)] . (parameters) . (parameters ["implicit" "using"])) @amend
  (_ (parameters) @amend . (parameters ["implicit" "using"]))]
 (#set! implicit_arguments))
[(extension_definition (parameters (parameter name: (_) @name type: (_) @type) @define.variable))
 (given_definition (parameters (parameter name: (_) @name type: (_) @type) @define.variable))]
(parameter name: (_) @name type: (_) @type) @define.parameter
([(parameter default_value: (_)) (class_parameter default_value: (_))] @amend (#set! optional))
([(parameter type: (repeated_parameter_type)) (class_parameter type: (repeated_parameter_type))] @amend (#set! variadic))

; Extensions

((extension_definition (parameters . (parameter type: (_) @receiver) .) @_list body: [(function_definition) (function_declaration)] @amend)
 (#not-match? @_list "^\\(\\s*using\\b")
 (#set! function_scoped))
(class_definition (modifiers "implicit") class_parameters: (_ . (class_parameter type: (_) @receiver) .)) @amend

; Closures

(lambda_expression "=>" (_) @value .) @define.function
(lambda_expression) @define.function
(colon_argument lambda_start: "=>" (indented_block) @value) @define.function
[(lambda_expression parameters: (identifier) @name @define.parameter) (colon_argument lambda_start: (identifier) @name @define.parameter)]
(lambda_expression parameters: (wildcard) @define.parameter)
(binding name: (_)? @name type: (_)? @type) @define.parameter
; An argument that starts with `_.` is a closure, and its bracket stands for the parameter.
((_ [arguments: (arguments . (_) @value .) arguments: (block . (_) @value .) right: (parenthesized_expression (_) @value)] @define.function)
 (#match? @value "^!?_\\.")
 (#not-match? @value "[^({!\\s]\\s*!?\\b_\\."))
((_ [arguments: (_ ["(" "{"] @define.parameter . (_) @_value .) right: (parenthesized_expression "(" @define.parameter (_) @_value)])
 (#match? @_value "^!?_\\.")
 (#not-match? @_value "[^({!\\s]\\s*!?\\b_\\.")
 (#set! name "_"))
(call_expression arguments: (case_block . (case_clause) @define.function .))
(call_expression arguments: (case_block . (case_clause body: (_) @value .) @amend .))
(call_expression arguments: (case_block . (case_clause pattern: (_) @pattern @define.parameter) .))

; Values

[
  (val_definition pattern: [[(identifier) (operator_identifier)] @name (identifiers (_) @name)] type: (_)? @type value: (_) @value)
  (var_definition pattern: [[(identifier) (operator_identifier)] @name (identifiers (_) @name)] type: (_)? @type value: (_) @value)
  (val_declaration name: (_) @name type: (_) @type)
  (var_declaration name: (_) @name type: (_) @type)
  (given_definition name: (_) @name return_type: (_) @type "=")
] @define.variable
([(val_definition pattern: (_) @pattern value: (_) @value) (var_definition pattern: (_) @pattern value: (_) @value)] @define.variable
 (#not-kind? @pattern "*identifier" "identifiers"))
(match_expression value: (_) @value body: (_ (case_clause pattern: (_) @pattern @define.variable)))
[(case_clause pattern: (_) @pattern @define.variable) (catch_clause pattern: (_) @pattern @define.variable)]
((enumerator . (_) @pattern "<-" (_) @value) @define.variable (#set! iterates))
(enumerator . (_) @pattern "=" (_) @value) @define.variable

[(indented_block) (catch_clause) (for_expression) (extension_definition) (given_definition "=")] @scope
((block) @scope (#not-match? @scope "^\\{\\s*!?_\\."))
[(match_expression body: (_ (case_clause) @scope)) (indented_cases (case_clause) @scope) (case_block (case_clause) @scope (case_clause))
 (case_block (case_clause) (case_clause) @scope .)]
((_ (case_block (case_clause) @scope)) @_parent (#not-kind? @_parent "call_expression" "match_expression"))
