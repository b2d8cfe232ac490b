; A script is a class. One without a `class_name` is called after its file, and reached only by its path.

(source (class_name_statement name: (_) @name)) @define.class
((source) @define.class (#not-match? @define.class "(?m)^(@\\w+ +|extends \\S+ +)?class_name\\s") (#set! private) (#set! file "([^/.]+)[^/]*\\.gd$"))
; What it extends is not looked for among its own members.
(source [(extends_statement) (class_name_statement extends: (_))] (_) @body) @amend
((source [(extends_statement) (class_name_statement)] @define.alias) @value (#set! module_value) (#set! global))

(class_definition name: (_) @name body: (_) @body) @define.class
((extends_statement (_) @supertype) @amend (#set! amends_enclosing_type))
; The stub is no script: its classes are the engine's.
((class_definition) @amend (#set! global) (#set! file "^library\\.gd$"))
(enum_definition name: (_) @name body: (_) @body) @define.enum
(enum_definition name: (_) body: (_ (enumerator left: (_) @name) @define.variant))
(enum_definition !name body: (_ (enumerator left: (_) @name) @define.field))

; Functions

(function_definition name: (_) @name return_type: (_)? @type body: (_) @body) @define.function
((function_definition name: (_) @name return_type: (_)? @type !body) @define.function (#set! signature))
(constructor_definition "_init" @name body: (_) @body) @define.function
(lambda body: (_) @body) @define.function
((function_definition (static_keyword)) @amend (#set! static))
((function_definition name: (_) @_name) @amend (#match? @_name "^test_") (#set! test) (#set! file "(^|/)tests?[/_]|_test\\.gd$"))
(return_statement (_) @value) @return

(parameters (identifier) @name @define.parameter)
[(typed_parameter . (_) @name type: (_) @type) (typed_default_parameter . (_) @name type: (type) @type)] @define.parameter
(typed_default_parameter . (_) @name type: (inferred_type) value: (_) @value) @define.parameter
(default_parameter . (_) @name) @define.parameter

; Variables, constants and signals

((const_statement name: (_) @name value: (call . (_) @_function) @value) @define.alias (#eq? @_function "preload") (#match? @value "\\.gd.\\)$"))
[
  (variable_statement name: (_) @name type: (type)? @type value: (_)? @value)
  (export_variable_statement name: (_) @name type: (type)? @type value: (_)? @value)
  (onready_variable_statement name: (_) @name type: (type)? @type value: (_)? @value)
  (const_statement name: (_) @name type: (type)? @type value: (_)? @value)
] @define.variable
((signal_statement name: (_) @name) @define.field (#set! type "Signal"))
((for_statement left: (_) @name @define.variable type: (type)? @type right: (_) @value) (#set! iterates))
(pattern_binding (identifier) @name) @define.variable

[(body) (for_statement) (pattern_section) (set_body)] @scope
(signal_statement (parameters) @scope)
