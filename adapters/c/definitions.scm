; The preprocessor. A macro is visible only to the files that include its own.

(preproc_include path: [(string_literal) (system_lib_string)] @module)
([(preproc_function_def name: (_) @name) (preproc_def name: (_) @name)] @define.macro (#set! global) (#set! private))
(preproc_params (identifier) @name @define.parameter)
((preproc_params "..." @define.parameter) (#set! variadic))

; A pointer to a function is a variable, whose parameters are no one's.

(function_declarator declarator: (parenthesized_declarator (pointer_declarator)) parameters: (_) @scope)
(abstract_function_declarator declarator: (_)) @scope
([
  (declaration declarator: (function_declarator declarator: (parenthesized_declarator (pointer_declarator))) @pattern @define.variable)
  (field_declaration
    declarator: (function_declarator declarator: (parenthesized_declarator (pointer_declarator))) @pattern @define.variable)
  (field_declaration
    declarator: (pointer_declarator
      declarator: (function_declarator declarator: (parenthesized_declarator (pointer_declarator)))) @pattern @define.variable)
])

; Functions. A declarator is a pattern, with the name at its core.

(function_definition type: (_)? @type declarator: (_) @pattern body: (_)? @body) @define.function
([
  (declaration
    type: (_)? @type
    declarator: [
      (function_declarator)
      (pointer_declarator declarator: [(function_declarator) (pointer_declarator declarator: (function_declarator))])
    ] @pattern @define.function)
  (field_declaration
    type: (_) @type
    declarator: [
      (function_declarator)
      (pointer_declarator declarator: [(function_declarator) (pointer_declarator declarator: (function_declarator))])
    ] @pattern @define.function)
] @span
 (#set! signature))

((function_definition (storage_class_specifier "static")) @amend (#set! private) (#set! static))
((declaration (storage_class_specifier "static") declarator: (_) @amend) (#set! private))

((parameter_declaration type: (_) @type declarator: (_) @pattern) @define.parameter (#not-kind? @pattern "abstract_*"))
((parameter_declaration type: (_) @type declarator: (_) @_nameless) @define.parameter (#kind? @_nameless "abstract_*"))
((parameter_declaration type: (_) @type !declarator) @define.parameter (#not-eq? @type "void"))

; Types. The constants of an enum belong to the scope around it.

(type_definition
  type: [(struct_specifier !name body: (_) @body) (union_specifier !name body: (_) @body)] @define.class
  . declarator: (type_identifier) @name)
[(struct_specifier name: (_) @pattern body: (_) @body) (union_specifier name: (_) @pattern body: (_) @body)] @define.class
; Where nothing is declared to be of such a type, its fields belong to the type around it.
(_
  type: [(struct_specifier !name body: (_) @body) (union_specifier !name body: (_) @body)] @define.interface
  declarator: (_))
(enum_specifier name: (type_identifier) @name body: (_ "{" @define.enum)) @span
(enumerator name: (_) @name) @define.variable
((enum_specifier name: (type_identifier) body: (_ "{" @type (enumerator) @amend)) @_enum (#not-match? @_enum "^enum\\s+(class|struct)\\b"))
(type_definition type: (_) @type declarator: (_) @pattern @define.type) @span

; Variables and fields

(declaration type: (_) @type declarator: (init_declarator declarator: (_) @pattern value: (_) @value) @define.variable) @span
((declaration type: (_) @type declarator: (_) @pattern @define.variable) @span
 (#not-kind? @pattern "init_declarator" "gnu_asm_expression" "ms_call_modifier"))
(field_declaration type: (_) @type declarator: (_) @pattern @define.variable) @span

[(compound_statement) (for_statement)] @scope
