; Imports. A constant that only names something else is no symbol.

((builtin_function (builtin_identifier) @_import (arguments . (string) @module)) (#eq? @_import "@import"))
((variable_declaration "const" . (identifier) @name . [(builtin_function) (field_expression)] @value .) @define.alias
 (#match? @value "^@(import|This)\\("))
((_ (variable_declaration !type "const" . (identifier) @name . [(identifier) (field_expression)] @value .) @define.alias) @_container
 (#kind? @_container "source_file" "*_declaration"))
(using_namespace_declaration (_) @value) @define.glob

; Containers

(variable_declaration . (identifier) @name [(struct_declaration "{" @body) (union_declaration "{" @body) (opaque_declaration "{" @body)]) @define.class
(variable_declaration . (identifier) @name [(enum_declaration "{" @body) (error_set_declaration "{" @body)]) @define.enum
((_ [(struct_declaration "{" @body) (union_declaration "{" @body) (opaque_declaration "{" @body) (enum_declaration "{" @body)] @define.class) @_parent
 (#not-kind? @_parent "variable_declaration"))
(variable_declaration type: [(struct_declaration) (union_declaration) (enum_declaration)] @define.class)

; A field needs a receiver, unlike the declarations beside it.
((container_field name: (identifier) @name type: (_)? @type) @define.field (#set! hidden))
((error_set_declaration (identifier) @name @define.field) (#set! hidden))

; Functions. One that makes a type gives what it returns.

((function_declaration name: (_) @name type: (_) @_result body: (_) @body) @define.function (#eq? @_result "type"))
((function_declaration type: (_) @_result body: (block (expression_statement (return_expression (_) @value) @return))) (#eq? @_result "type"))
(return_expression (call_expression function: (field_expression !object)) @value) @return
(function_declaration name: (_) @name body: (_)? @body) @define.function
((function_declaration type: (_) @type) @amend (#not-eq? @type "type"))
(function_signature type: (_)? @type) @define.function
(parameter name: (_) @name type: (_) @type) @define.parameter

(test_declaration [(string) (identifier)] @key) @test
((test_declaration . "test" @key . (block)) @test)

; Variables. Without `const` or `var`, the grammar's declaration is an assignment.

(variable_declaration ["const" "var"] . (identifier) @name type: (_) @type) @define.variable
(variable_declaration !type ["const" "var"] . (identifier) @name . "=" . (_) @value .) @define.variable
(variable_declaration ["const" "var"] . (identifier) @name @define.variable . ",")

([(if_statement condition: (_) @value . (payload . (identifier) @name @define.variable))
  (while_statement condition: (_) @value . (payload . (identifier) @name @define.variable))
  (if_expression condition: (_) @value . (payload . (identifier) @name @define.variable))
  (while_expression condition: (_) @value . (payload . (identifier) @name @define.variable))])
([(for_statement . (_) @value (payload . (identifier) @name @define.variable))
  (for_expression . (_) @value (payload . (identifier) @name @define.variable))]
 (#set! iterates))
(payload (identifier) @name @define.variable)

[
  (block)
  (if_statement)
  (if_expression)
  (while_statement)
  (while_expression)
  (for_statement)
  (for_expression)
  (else_clause)
  (catch_expression)
  (switch_case)
  (errdefer_statement)
] @scope
