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

; The members of an object that only JavaScript code looks up by key

(pair key: [(string) (number)] @name value: [(arrow_function) (function_expression) (generator_function)] @define.function)
(pair key: [(string) (number)] @name value: (identifier) @value) @define.alias
(pair key: [(string) (number)] @name value: [(object) (new_expression) (call_expression) (member_expression)] @value) @define.field
(pair
  key: [(property_identifier) (string)] @name
  value: [(array [(identifier) (member_expression) (new_expression) (object) (array)]) (ternary_expression) (binary_expression operator: ["||" "??"])] @value) @define.field

; Constructor functions and their prototypes

([
  (function_declaration name: (_) @_name body: (_) @_body) @amend
  (function_expression name: (_) @_name body: (_) @_body) @amend
  (variable_declarator name: (_) @_name value: (function_expression body: (_) @_body) @amend)
  (variable_declarator name: (_) @_name value: (assignment_expression right: (function_expression body: (_) @_body) @amend))
  (assignment_expression
    left: (member_expression object: (_) @_holder property: (_) @_name)
    right: (function_expression body: (_) @_body) @amend)
]
 (#not-match? @_holder "proto(type)?$|^(this|self)$")
 (#match? @_name "^[A-Z]")
 (#match? @_body "\\bthis\\b")
 (#not-match? @_name "^[A-Z_0-9]{2,}$")
 (#set! makes_objects))
((class_heritage (identifier) @reference) (#set! kinds "class function variable parameter"))

((assignment_expression
  left: [
    (member_expression object: (member_expression object: (_) @owner property: (_) @_prototype) property: (_) @name)
    (subscript_expression object: (member_expression object: (_) @owner property: (_) @_prototype) index: (string) @name)
  ]
  right: [(function_expression) (generator_function) (arrow_function)] @define.function)
 (#eq? @_prototype "prototype")
 (#set! part_of_type))
((assignment_expression
  left: (member_expression object: (member_expression object: (_) @owner property: (_) @_prototype) property: (_) @name)
  right: [(identifier) (member_expression) (call_expression) (new_expression)] @value) @define.field
 (#eq? @_prototype "prototype")
 (#not-eq? @name "constructor")
 (#set! assignment))
((call_expression
  function: (member_expression) @_define
  arguments: (arguments
    . (member_expression object: (_) @owner property: (_) @_prototype)
    . (string (string_fragment) @name)
    . (object (pair key: (_) @_value value: (identifier) @value)))) @define.field
 (#eq? @_define "Object.defineProperty")
 (#eq? @_prototype "prototype")
 (#eq? @_value "value")
 (#set! assignment))
((_
  (_ (variable_declarator name: (identifier) @_short value: [
    (member_expression object: (_) @owner property: (_) @_prototype)
    (assignment_expression left: (member_expression object: (_) @owner property: (_) @_prototype))
  ]))
  (expression_statement (assignment_expression
    left: (member_expression object: (identifier) @_used property: (_) @name)
    right: [(function_expression) (generator_function)] @define.function)))
 (#eq? @_prototype "prototype")
 (#eq? @_short @_used)
 (#set! part_of_type))
([
  (assignment_expression
    left: (member_expression object: (_) @owner property: (_) @_prototype)
    right: [(object) @define.extension (call_expression arguments: (arguments . (_) (object) @define.extension))])
  (call_expression
    function: [(identifier) @_mixer (member_expression property: (_) @_mixer)]
    arguments: (arguments . (member_expression object: (_) @owner property: (_) @_prototype) (object) @define.extension))
]
 (#eq? @_prototype "prototype")
 (#any-of? @_mixer "assign" "extend" "mixin" "merge")
 (#not-match? @define.extension "^\\{\\s*constructor\\s*:\\s*\\{")
 (#set! part_of_type))

((assignment_expression
  left: (member_expression object: (_) @owner property: (_) @_prototype)
  right: [
    (new_expression constructor: (_) @supertype) @define.extension
    (call_expression arguments: (arguments . (member_expression object: (_) @supertype property: (_) @_prototype) @define.extension))
    (call_expression arguments: (arguments . [
      (new_expression constructor: (_) @supertype)
      (call_expression arguments: (arguments . (member_expression object: (_) @supertype property: (_) @_prototype)))
    ] @define.extension))
  ])
 (#eq? @_prototype "prototype"))
((call_expression
  function: [(identifier) @_name (member_expression property: (_) @_name)]
  arguments: (arguments . [(identifier) (member_expression)] @owner . [(identifier) (member_expression)] @supertype .)) @define.extension
 (#match? @_name "^_*(inherits?|inheritsLoose|extends)$"))
((call_expression
  function: (member_expression) @_name
  arguments: (arguments
    . (member_expression object: (_) @owner property: (_) @_prototype)
    . (member_expression object: (_) @supertype property: (_) @_prototype) .)) @define.extension
 (#any-of? @_name "Object.setPrototypeOf" "Object.assign")
 (#eq? @_prototype "prototype"))

; Functions and classes that are assigned to a member

((expression_statement
  (assignment_expression
    left: (member_expression object: (this) property: (_) @name)
    right: [(function_expression) (arrow_function)] @define.function))
 (#set! in_enclosing_type)
 (#set! hidden))
((expression_statement
  (assignment_expression
    left: (member_expression object: [(identifier) (member_expression object: (identifier))] @owner property: (_) @name)
    right: [(function_expression) (generator_function) (arrow_function)] @define.function))
 (#not-match? @owner "^(module|exports|window|globalThis|global)\\b|\\bprototype$")
 (#set! static))
((expression_statement
  (assignment_expression left: (member_expression object: (identifier) @owner property: (_) @name) right: (class) @define.class))
 (#not-any-of? @owner "module" "exports" "window" "globalThis" "global")
 (#set! static))
