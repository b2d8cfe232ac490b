; Modules. This grammar reads `default` as a keyword, not as a name.

(import_specifier name: "default" @reference)
((export_specifier name: "default" @value alias: _ @name) @define.alias (#set! exported) (#set! hidden))
((export_specifier name: "default" @name @value !alias) @define.alias (#set! exported) (#set! hidden))
(export_specifier name: "default" @reference)

; Parameters

((formal_parameters (assignment_pattern left: (_) @pattern right: (_) @value) @define.parameter) (#set! optional))
((formal_parameters (rest_pattern (_) @pattern) @define.parameter) (#set! variadic) (#set! type "Array"))
(formal_parameters [(identifier) (object_pattern) (array_pattern)] @pattern @define.parameter)

; Classes

(class_declaration (class_heritage (_) @supertype)) @amend
(class (class_heritage (_) @supertype)) @amend
(field_definition property: (_) @name value: [(arrow_function) (function_expression)] @define.function)
(field_definition property: (_) @name value: (_)? @value) @define.field

((assignment_expression left: (member_expression object: (this)) @pattern right: (_) @value) @define.variable
 (#set! assignment))
