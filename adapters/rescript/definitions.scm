; Modules

(module_declaration "rec" (module_binding name: (_) @name) @amend) @group
(module_declaration "type" (module_binding name: (_) @name definition: (_)? @body) @define.interface)
(module_binding name: (_) @name definition: [(module_identifier) (module_identifier_path) (functor_use)] @value) @define.alias
(module_binding name: (_) @name [definition: (_) @body signature: (block) @body]?) @define.module
(functor_parameter . (module_identifier) @name) @define.parameter
((open_statement (_) @value) @define.glob (#set! private))
(include_statement (_) @value) @define.glob

; Functions and values

(let_declaration "rec" (let_binding pattern: (value_identifier) @name) @amend) @group
(let_binding pattern: (value_identifier) @name body: (function body: (_) @body)) @define.function
((let_binding pattern: (value_identifier) @name (type_annotation (function_type)) !body) @define.function (#set! signature))
(let_binding pattern: (_) @pattern body: (_)? @body) @define.variable
(external_declaration (value_identifier) @name (type_annotation (function_type))) @define.function
(external_declaration (value_identifier) @name) @define.variable
(function) @define.function

(function parameter: (_) @pattern @define.parameter)
(parameter . (labeled_parameter (as_aliasing (value_identifier) @name)) @define.parameter)
(parameter . (labeled_parameter . (value_identifier) @name) @define.parameter)
((parameter . (_) @pattern @define.parameter) (#kind? @pattern "value_identifier" "*_pattern"))
(switch_match pattern: (_) @pattern @define.variable)
(as_aliasing (value_identifier) @name) @define.variable
(for_expression . (value_identifier) @name @define.variable)
[(switch_match) (for_expression)] @scope
((_ (block) @scope) @_holder (#not-kind? @_holder "module_binding" "functor" "include_statement"))
(module_binding signature: (block) @scope definition: (_))

; Types. Constructors belong to the module, so a type's scope is only its name.

(type_declaration "rec" (type_binding name: (type_identifier) @name @define.type) @span) @group
(type_binding name: (type_identifier) @name @define.type) @span
[(variant_declaration . (variant_identifier) @name) (exception_declaration . (variant_identifier) @name)] @define.variant

; Tests

((call_expression function: (value_identifier) @_runner arguments: (arguments . (string) @key (function))) @test
 (#any-of? @_runner "test" "testAsync" "asyncTest" "it" "describe"))
