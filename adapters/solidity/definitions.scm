; Imports

(import_directive source: (_) @module)
(import_directive . source: (_) @value .) @define.glob
(import_directive . source: (_) @value alias: (_) @name) @define.alias
(import_directive "*" alias: (_) @name source: (_) @value) @define.alias
(import_directive import_name: (_) @value . alias: (_) @name @define.alias)
(import_directive import_name: (_) @name @value @define.alias . [import_name: (_) source: (_)])
(import_directive import_name: (_) @name @member source: (_) @object)
(pragma_directive) @ignore

((using_directive [(type_alias) @value (using_alias . (_) @value)] @define.glob source: (type_name)? @type)
 (#set! attaches_methods)
 (#set! hidden))

; Contracts and types

[(contract_declaration name: (_) @name body: (_) @body) (library_declaration name: (_) @name body: (_) @body)] @define.class
(interface_declaration name: (_) @name body: (_) @body) @define.interface
(_ (inheritance_specifier ancestor: (_) @supertype)) @amend
(struct_declaration name: (_) @name body: (_) @body) @define.class
(user_defined_type_definition name: (_) @name) @define.class
(enum_declaration name: (_) @name body: (_) @body) @define.enum
(enum_value) @name @define.field

; Functions. Emitting an event and reverting with an error count as calls.

(function_definition name: (_) @name return_type: (_)? @type body: (_) @body) @define.function
((function_definition name: (_) @name return_type: (_)? @type !body) @define.function (#set! signature))
((function_definition (visibility "private")) @amend (#set! private))
((function_definition name: (_) @_name) @amend (#match? @_name "^(test|invariant)") (#set! test) (#set! file "\\.t\\.sol$"))
(modifier_definition name: (_) @name body: (_)? @body) @define.function
((constructor_definition "constructor" @name body: (_) @body) @define.function)
(fallback_receive_definition ["fallback" "receive"] @name body: (_)? @body) @define.function
[(event_definition name: (_) @name) (error_declaration name: (_) @name)] @define.function

([
  (return_type_definition (parameter type: (_) @type name: (_) @name) @define.variable)
  (try_statement (parameter type: (_) @type name: (_) @name) @define.variable)
  (catch_clause (parameter type: (_) @type name: (_) @name) @define.variable)
])
[
  (function_definition (parameter type: (_) @type name: (_)? @name) @define.parameter)
  (modifier_definition (parameter type: (_) @type name: (_)? @name) @define.parameter)
  (constructor_definition (parameter type: (_) @type name: (_)? @name) @define.parameter)
  (fallback_receive_definition (parameter type: (_) @type name: (_)? @name) @define.parameter)
  (event_parameter type: (_) @type name: (_)? @name) @define.parameter
  (error_parameter type: (_) @type name: (_)? @name) @define.parameter
]

; Variables

[
  (state_variable_declaration type: (_) @type name: (_) @name)
  (constant_variable_declaration type: (_) @type name: (_) @name)
  (struct_member type: (_) @type name: (_) @name)
  (variable_declaration type: (_) @type name: (_) @name)
] @define.variable

[(block_statement) (for_statement) (try_statement) (catch_clause)] @scope
