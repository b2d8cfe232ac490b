; Functions. One flagged `binds_self` has a `this` of its own.

((method_definition ["get" "set"] name: (_) @name) @define.property)
((method_definition name: (_) @name body: (_) @body) @define.function (#set! binds_self))
((method_definition "static") @amend (#set! static))

([
  (function_declaration name: (_) @name body: (_) @body)
  (generator_function_declaration name: (_) @name body: (_) @body)
] @define.function
 (#set! binds_self))

(variable_declarator
  name: (identifier) @name
  value: [(arrow_function) (function_expression) (generator_function)] @define.function)
(pair key: (property_identifier) @name value: [(arrow_function) (function_expression) (generator_function)] @define.function)

((assignment_expression
  left: (member_expression object: (member_expression object: (_) @owner property: (_) @_prototype) property: (_) @name)
  right: [(function_expression) (generator_function)] @define.function)
 (#eq? @_prototype "prototype"))
((expression_statement
  (assignment_expression
    left: (member_expression object: (identifier) @owner property: (_) @name)
    right: [(function_expression) (generator_function)] @define.function))
 (#not-eq? @owner "module")
 (#set! static))

([(function_expression name: (_) @name) (generator_function name: (_) @name)] @define.function (#set! hidden))
([(function_expression body: (_) @body) (generator_function body: (_) @body)] @define.function (#set! binds_self))
(arrow_function body: (statement_block) @body) @define.function
((arrow_function body: (_) @body @value) @define.function (#not-kind? @value "statement_block"))
(arrow_function parameter: (_) @name @define.parameter)

(statement_block (expression_statement (call_expression)) @effect)
(return_statement (_) @value) @return
; A library such as `co` may make anything of a generator.
(yield_expression) @return
(yield_expression "*" (_) @value) @return
((yield_expression (_) @value) @return (#not-match? @return "^yield\\s*\\*") (#set! type "Generator"))

; Classes and objects

(variable_declarator name: (identifier) @name value: (class) @define.class)
(class_declaration name: (_) @name body: (_) @body) @define.class
((class name: (_) @name) @define.class)
(class body: (_) @body) @define.class

(object) @define.object
(object (shorthand_property_identifier) @name @value @define.alias)
(pair key: (property_identifier) @name value: (identifier) @value) @define.alias
(pair
  key: (property_identifier) @name
  value: [(object) (new_expression) (call_expression) (member_expression) (this)] @value) @define.field

; Variables

((variable_declaration (variable_declarator) @amend) (#set! function_scoped))
(variable_declarator name: (_) @pattern value: (_)? @value) @define.variable
((assignment_expression left: [(identifier) (object_pattern) (array_pattern)] @pattern right: (_) @value) @define.variable
 (#set! reassigns))
((for_in_statement kind: _ left: (_) @pattern @define.variable operator: "of" right: (_) @value) (#set! iterates))
(for_in_statement kind: _ left: (_) @pattern @define.variable operator: "in")
(catch_clause parameter: (_) @pattern @define.variable)

[(statement_block) (for_statement) (for_in_statement) (catch_clause) (switch_body)] @scope
[(if_statement consequence: (expression_statement) @branch) (else_clause) @branch (switch_case) @branch]
