; Functions

((function_statement (function_name) @name "{" @body) @define.function (#set! name_pattern "([^:]+)$"))
((function_statement (function_name) @_name) @amend (#match? @_name "(?i)^(global|script):") (#set! global))

; One that stands in for a built-in command, as in a test, is only for those who load its file.
((function_statement (function_name) @_name) @amend
 (#match? @_name "(?i)^(\\w+:)?(main|prompt|Write-(Host|Output|Verbose|Warning|Error|Debug)|Test-Path|Start-(Process|Sleep)|Invoke-(WebRequest|RestMethod|Command)|(Get|Set|New|Remove)-(Item|ChildItem|Content|Date|Process|Service|Command|Module))$")
 (#set! private))

; Classes

(class_statement . (simple_name) @name "{" @body) @define.class
(class_statement ":" (simple_name) @supertype) @amend
(enum_statement (simple_name) @name "{" @body) @define.enum
(enum_member (simple_name) @name) @define.field
((class_statement . (simple_name) @_class (class_method_definition (simple_name) @name "{" @body) @define.constructor) (#eq? @name @_class))
(class_method_definition (type_literal)? @type (simple_name) @name "{" @body) @define.function
((class_method_definition (class_attribute) @_static) @amend (#match? @_static "(?i)static") (#set! static))
((class_property_definition (type_literal)? @type (variable) @name) @define.field (#set! name_pattern "(\\w+)"))

; Variables. Scripts reuse their names freely, so one is seen only where its file is loaded.

(class_method_parameter (type_literal)? @type (variable) @name) @define.parameter
((script_parameter (attribute_list (attribute (type_literal) @type))? (variable) @name) @define.parameter (#set! private))
((assignment_expression (left_assignment_expression) @pattern (assignement_operator) @_operator value: (_) @value) @define.variable
 (#eq? @_operator "=")
 (#match? @pattern "(?i)^(\\[.*\\]\\s*)?\\$(script|global):\\w+\\s*$")
 (#set! name "${}")
 (#set! name_pattern "(\\w+)$")
 (#set! global)
 (#set! private))
((assignment_expression (left_assignment_expression) @pattern (assignement_operator) @_operator value: (_) @value) @define.variable
 (#eq? @_operator "=")
 (#set! private))
((foreach_statement (variable) @name @define.variable) (#set! private))

(script_block_expression (param_block)) @scope
(foreach_statement) @scope

; Pester

((command
  command_name: (_) @_it
  command_elements: (_ . (command_argument_sep) . (array_literal_expression (unary_expression (string_literal) @key)))) @test
 (#match? @_it "(?i)^it$"))
((command command_name: (_) @_it) @scope (#match? @_it "(?i)^it$"))
