; Functions. At the top level, one without parameters is usually a function all the same.

(function name: [(variable) @name (prefix_id (_) @name)] match: (_) @body) @define.function
(function . (infix operator: [(operator) @name (infix_id (_) @name)]) match: (_) @body) @define.function
(function . (infix left_operand: (_) @pattern @define.parameter) match: (_))
(function . (infix right_operand: (_) @pattern @define.parameter) match: (_))
(function . (infix) @nothing match: (_))
((_ (bind name: [(variable) @name (prefix_id (_) @name)] match: (_) @body) @define.function) @_list
 (#kind? @_list "declarations" "class_declarations" "instance_declarations"))
([
  (declarations (signature name: [(variable) @name (prefix_id (_) @name)]) @define.function)
  (class_declarations (signature name: [(variable) @name (prefix_id (_) @name)]) @define.function)
  (class_declarations (signature names: (binding_list [(variable) @name (prefix_id (_) @name)] @define.function)))
]
 (#set! signature))
(foreign_import signature: (signature name: (_) @name)) @define.function
(signature [name: (_) @typing names: (_) @typing])
(fixity) @ignore
(lambda) @define.function
(patterns (_) @pattern @define.parameter)

; Local variables. Those of a `let` or a `where` see each other.

(_ binds: (local_binds (bind [name: (variable) @name pattern: (_) @pattern]) @define.variable)) @group
(alternative pattern: (_) @pattern @define.variable)
[(bind pattern: (_) @pattern expression: (_)) (pattern_guard pattern: (_) @pattern)] @define.variable
(list_comprehension qualifiers: (qualifiers [
  (generator pattern: (_) @pattern) @define.variable
  (let binds: (local_binds (bind [name: (variable) @name pattern: (_) @pattern]) @amend))
])) @group
[(let_in) (do) (alternative) (list_comprehension) (match)] @scope
(local_binds (bind binds: (_)) @scope)

; Types. Their constructors, fields and methods are names at the top level.

[(data_type name: (name) @name) (newtype name: (name) @name)] @define.class
[(type_synonym name: (name) @name) (type_family name: (name) @name) (data_family name: (name) @name)] @define.type
(class name: (name) @name declarations: (_)? @body) @define.interface
([
  (data_type constructors: (_) @define.glob)
  (newtype constructor: (_) @define.glob)
  (class declarations: (_) @define.glob)
] @value
 (#set! global)
 (#set! own_members))
(data_constructor constructor: [(_ name: (constructor) @name @define.variant) (infix operator: (constructor_operator) @name @define.variant)]) @span
[(newtype_constructor name: (constructor) @name @define.variant) (gadt_constructor name: (constructor) @name @define.variant)] @span
(field name: (field_name (variable) @name)) @define.field
(pattern_synonym (equation synonym: [(constructor) @name (apply function: (constructor) @name)])) @define.function
(instance name: (_) @supertype declarations: (_)? @body) @define.extension
((instance patterns: (type_patterns (_) @owner)) @amend (#not-kind? @owner "variable"))
(apply constructor: (_) @value) @same

[(_ type: (_) @typing) (_ context: (_) @typing) (type_params) @typing (type_patterns) @typing (prefix) @typing]

; Tests

((infix
   left_operand: (apply function: (variable) @_runner argument: (literal (string) @key))
   operator: (operator) @_operator) @test
 (#any-of? @_runner "it" "prop" "specify" "testCase" "testProperty")
 (#eq? @_operator "$"))
