; Imports. A package is usually named after the end of its path.

(import_spec path: (_) @module)
(import_spec name: (package_identifier) @name path: (_) @value) @define.alias
(import_spec name: (dot) path: (_) @value) @define.glob
((import_spec !name path: (_) @name @value) @define.alias (#set! name_pattern "(\\w+?)(?:[./]v\\d+|[.-]go)?$"))
(package_clause) @ignore

; Functions

(function_declaration name: (_) @name result: (_)? @type body: (_)? @body) @define.function
(method_declaration
  receiver: (parameter_list (parameter_declaration type: (_) @owner))
  name: (_) @name
  result: (_)? @type
  body: (_)? @body) @define.function
((method_elem name: (_) @name result: (_)? @type) @define.function (#set! signature))
(func_literal result: (_)? @type body: (_) @body) @define.function
(function_type result: (_)? @type) @define.function

((method_declaration receiver: (parameter_list (parameter_declaration name: (_) @name type: (_) @type) @define.parameter))
 (#set! receiver))
(_ parameters: (parameter_list (parameter_declaration name: (_) @name type: (_) @type) @define.parameter))
(_ parameters: (parameter_list (parameter_declaration !name type: (_) @type) @define.parameter))
((variadic_parameter_declaration name: (_)? @name type: (_) @type) @define.parameter (#set! variadic) (#set! type "slice"))
(_ result: (parameter_list (parameter_declaration name: (_) @name type: (_) @type) @define.variable))
(type_parameter_declaration name: (_) @name type: (_) @type) @define.type_parameter
; A method names the type parameters of its type anew.
(method_declaration
  receiver: (parameter_list
    (parameter_declaration
      type: [
        (generic_type (type_arguments (type_elem (type_identifier) @name) @define.type_parameter))
        (pointer_type (generic_type (type_arguments (type_elem (type_identifier) @name) @define.type_parameter)))
      ])))

; Methods that only some builds have.
((source_file (comment) @_line (package_clause) (method_declaration) @amend) (#match? @_line "^//go:build ") (#set! conditional))
((method_declaration) @amend
 (#set! file "_(?:aix|android|darwin|dragonfly|freebsd|illumos|ios|js|linux|netbsd|openbsd|plan9|solaris|wasip1|windows|386|amd64|arm|arm64|ppc64le|riscv64|s390x|wasm)[.]go$")
 (#set! conditional))

; Types. What a type embeds is its supertype, since it lends its members.

(type_spec name: (_) @name type: (interface_type) @body) @define.interface
(type_spec name: (_) @name type: (struct_type (field_declaration_list) @body)) @define.class
(type_spec name: (_) @name type: [(slice_type) (array_type) (map_type) (channel_type)] @supertype) @define.class
; Any function of the right signature fits a function type, so its values are followed.
((type_spec name: (_) @name type: (function_type)) @define.class (#set! structural))
(type_spec name: (_) @name) @define.class
(type_alias name: (_) @name type: (_) @type) @define.type
(type_spec type: (interface_type (type_elem . (_) @supertype .))) @amend
(type_spec type: (struct_type (field_declaration_list (field_declaration !name type: (_) @supertype)))) @amend

[
  (field_declaration type: [(struct_type) (interface_type (method_elem))] @define.interface)
  (parameter_declaration type: [(struct_type) (interface_type (method_elem))] @define.interface)
  (var_spec type: [(struct_type) (interface_type (method_elem))] @define.interface)
  (type_alias type: [(struct_type) (interface_type (method_elem))] @define.interface)
  (type_elem (interface_type (method_elem)) @define.interface)
  (type_constraint (interface_type (method_elem)) @define.interface)
  (type_case type: (interface_type (method_elem)) @define.interface)
  (type_assertion_expression type: (interface_type (method_elem)) @define.interface)
  (composite_literal type: (struct_type) @define.interface)
  (slice_type element: (struct_type) @define.interface)
  (array_type element: (struct_type) @define.interface)
  (implicit_length_array_type element: (struct_type) @define.interface)
  (map_type value: (struct_type) @define.interface)
  (pointer_type (struct_type) @define.interface)
]
((interface_type (type_elem . (_) @supertype .)) @amend)

(field_declaration name: (_) @name type: (_) @type) @define.field
(field_declaration
  !name
  type: [(type_identifier) @name (qualified_type name: (_) @name) (generic_type type: (type_identifier) @name)] @type) @define.field

; Variables

(var_spec . name: (_) @name . value: (_) @value) @define.variable
(var_spec name: (_) @name type: (_)? @type) @define.variable
(const_spec name: (_) @name type: (_)? @type) @define.variable
(short_var_declaration left: (_) @pattern right: (_) @value) @define.variable
(receive_statement left: (_) @pattern ":=" right: (_) @value) @define.variable
((range_clause left: (expression_list . (_) . (_) @pattern) ":=" right: (_) @value) @define.variable (#set! indexes))
((range_clause left: (expression_list . (_) @pattern) ":=" right: (_) @value) @define.variable (#set! result_of "rangeKey"))
(type_switch_statement alias: (_) @pattern @define.variable value: (_) @value)

[
  (block)
  (if_statement)
  (for_statement)
  (expression_switch_statement)
  (type_switch_statement)
  (expression_case)
  (type_case)
  (default_case)
  (communication_case)
] @scope
