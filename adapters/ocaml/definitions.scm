; Modules

((module_definition "rec" (module_binding . (module_name) @name) @amend) @group)
(module_binding . (module_name) @name body: [(module_path) (module_application) (typed_module_expression . [(module_path) (module_application)])] @value) @define.alias
(module_binding . (module_name) @name [body: (_) @body module_type: (_) @body]?) @define.module
(module_type_definition (module_type_name) @name body: (_)? @body) @define.interface
(module_parameter (module_name) @name) @define.parameter
(package_pattern (module_name) @name) @define.parameter
((open_module module: (_) @value) @define.glob (#set! private))
[(include_module module: (_) @value) (include_module_type module_type: (_) @value)] @define.glob
([(local_open_expression . (module_path) @value @define.glob) (local_open_pattern . (module_path) @value @define.glob)] (#set! private))
; What has no name of its own, or only describes a module, defines nothing around it.
((_ [(structure) (signature)] @scope) @_holder
 (#not-kind? @_holder "module_binding" "module_type_definition" "include_module" "open_module" "functor"))
(module_binding module_type: (signature) @scope body: (_))

; Functions and values

(value_definition "rec" (let_binding pattern: [(value_name) @name (parenthesized_operator (_) @name)]) @amend) @group
(let_binding
  pattern: [(value_name) @name (parenthesized_operator (_) @name)]
  [((parameter) body: (_) @body) body: [(fun_expression) (function_expression)] @body]) @define.function
(let_binding pattern: [(value_name) @name (parenthesized_operator (_) @name)] body: (_) @body) @define.variable
(let_binding pattern: (_) @pattern body: (_) @body) @define.variable
(external [(value_name) @name (parenthesized_operator (_) @name)]) @define.function
((value_specification [(value_name) @name (parenthesized_operator (_) @name)] type: (function_type)) @define.function (#set! signature))
(value_specification [(value_name) @name (parenthesized_operator (_) @name)]) @define.variable
(fun_expression) @define.function

(value_pattern) @name @define.parameter
(field_pattern (field_path (field_name) @name) !pattern) @define.parameter
[(let_expression) (match_case) (for_expression) (local_open_expression) (local_open_pattern)] @scope

; Types. Constructors belong to the module, so a type's scope is only its name.

((type_definition "nonrec" (type_binding name: (type_constructor) @name @define.type) @span))
(type_definition (type_binding name: (type_constructor) @name @define.type) @span) @group
(constructor_declaration . (constructor_name) @name) @define.variant

; Objects

(class_binding (class_name) @name body: (_)? @body) @define.class
((method_definition (method_name) @name body: (_)? @body) @define.function (#set! hidden))

; Tests

((value_definition (attribute_id) @_extension (let_binding pattern: (string) @key)) @test (#match? @_extension "test"))
