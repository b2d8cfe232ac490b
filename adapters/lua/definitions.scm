; Modules

((function_call name: (identifier) @_loader arguments: (arguments . (string (string_content) @module) .))
 (#eq? @_loader "require"))
((function_call name: (identifier) @_loader arguments: (arguments . (_) @_first . (string (string_content) @module)))
 (#eq? @_loader "pcall")
 (#eq? @_first "require"))

((chunk (return_statement (expression_list . (_) @value)) @define.alias) (#set! module_value) (#set! exported))
((chunk (return_statement (expression_list . (function_definition) @define.function))) (#set! name "return") (#set! hidden))

((variable_declaration
  (assignment_statement
    (variable_list . (identifier) @name)
    (expression_list
      . [(function_call name: (identifier) @_loader) (dot_index_expression table: (function_call name: (identifier) @_loader))] @value))
  @define.alias)
 (#eq? @_loader "require"))
; At the top level, another name for something is an import. Names pair with values by position.
((chunk
  (variable_declaration
    [
      (assignment_statement (variable_list . (identifier) @name) (expression_list . (_) @value))
      (assignment_statement (variable_list . (_) . (identifier) @name) (expression_list . (_) . (_) @value))
      (assignment_statement (variable_list . (_) . (_) . (identifier) @name) (expression_list . (_) . (_) . (_) @value))
      (assignment_statement (variable_list . (_) . (_) . (_) . (identifier) @name) (expression_list . (_) . (_) . (_) . (_) @value))
      (assignment_statement (variable_list . (_) . (_) . (_) . (_) . (identifier) @name) (expression_list . (_) . (_) . (_) . (_) . (_) @value))
      (assignment_statement (variable_list . (_) . (_) . (_) . (_) . (_) . (identifier) @name) (expression_list . (_) . (_) . (_) . (_) . (_) . (_) @value))
    ] @define.alias))
 (#kind? @value "identifier" "dot_index_expression"))

; Functions. A name that is assigned to is the local of that name if there is one, and otherwise a global.

(function_declaration "local" name: (identifier) @name) @define.function
((function_declaration name: (identifier) @name) @define.function
 (#not-match? @define.function "^local")
 (#set! reassigns)
 (#set! exported))
(function_declaration name: (method_index_expression table: (_) @owner method: (_) @name)) @define.function
((function_declaration name: (dot_index_expression table: (_) @_globals field: (_) @name)) @define.function
 (#eq? @_globals "_G")
 (#set! global)
 (#set! exported))
((function_declaration name: (dot_index_expression table: (_) @owner field: (_) @name)) @define.function (#not-eq? @owner "_G"))

(variable_declaration
  (assignment_statement (variable_list . (identifier) @name) (expression_list . (function_definition) @define.function)))
((_ (assignment_statement (variable_list . (identifier) @name) (expression_list . (function_definition) @define.function))) @_block
 (#kind? @_block "chunk" "block")
 (#set! reassigns)
 (#set! exported))
((assignment_statement
  (variable_list . (dot_index_expression table: (_) @_globals field: (_) @name))
  (expression_list . (function_definition) @define.function))
 (#eq? @_globals "_G")
 (#set! global)
 (#set! exported))
((assignment_statement
  (variable_list . (dot_index_expression table: (_) @owner field: (_) @name))
  (expression_list . (function_definition) @define.function))
 (#not-eq? @owner "_G"))
(field . name: (identifier) @name value: (function_definition) @define.function)
(function_definition) @define.function

[(function_declaration body: (_) @body) (function_definition body: (_) @body)] @amend
(variable_declaration (assignment_statement (expression_list . (function_definition) @amend))) @span
(assignment_statement (expression_list . (function_definition) @amend)) @span
(field value: (function_definition) @amend) @span

; A method is declared with a colon, or calls its first parameter `self`.
((function_declaration name: (method_index_expression ":" @define.parameter)) (#set! name "self"))
([(function_declaration name: (dot_index_expression) parameters: (_) @_list) (function_definition parameters: (_) @_list)] @amend
 (#not-match? @_list "^\\(\\s*self\\b")
 (#set! static))
(parameters (identifier) @name @define.parameter)

(block (function_call) @effect)
(return_statement (expression_list . (_) @value)) @return

; Tables. One that is given methods is a class, whatever has made it.

((_
  (variable_declaration
    (assignment_statement (variable_list . (identifier) @name) (expression_list . [(table_constructor) (function_call) (dot_index_expression)] @define.class)))
  (function_declaration name: (method_index_expression table: (identifier) @_table)))
 (#eq? @_table @name))
((chunk
  (assignment_statement (variable_list . (identifier) @name) (expression_list . (_) @define.class))
  (function_declaration name: (method_index_expression table: (identifier) @_table)))
 (#eq? @_table @name)
 (#set! reassigns)
 (#set! exported))
((chunk
  (assignment_statement
    (variable_list . (dot_index_expression table: (_) @owner field: (_) @name) @_path)
    (expression_list . [(table_constructor) (function_call)] @define.class))
  (function_declaration name: (method_index_expression table: (dot_index_expression) @_table)))
 (#eq? @_table @_path))
((chunk
  (variable_declaration
    (assignment_statement
      (variable_list . (identifier) @name)
      (expression_list . (function_call name: [(identifier) @_maker (method_index_expression method: (_) @_maker)]) @define.class))))
 (#any-of? @_maker "class" "extend" "subclass"))

(variable_declaration (assignment_statement (expression_list . (dot_index_expression) @supertype @amend)))
((function_call name: (method_index_expression table: (_) @supertype method: (_) @_maker)) @amend
 (#any-of? @_maker "new" "extend" "subclass" "derive" "inherit"))
((function_call name: (_) @_maker arguments: (arguments [(identifier) (dot_index_expression)] @supertype .)) @amend
 (#match? @_maker "^setmetatable$|(^|\\.)[Cc]lass$"))
((function_call name: (identifier) @_maker arguments: (arguments (table_constructor (field name: (_) @_key value: (_) @supertype)) .)) @amend
 (#eq? @_maker "setmetatable")
 (#eq? @_key "__index")
 (#not-kind? @supertype "function_definition"))
((_
  (variable_declaration (assignment_statement (variable_list . (identifier) @name) (expression_list . (table_constructor) @amend)))
  (function_call
    name: (identifier) @_maker
    arguments: (arguments
      . (identifier) @_table
      . [(identifier) @supertype (table_constructor (field name: (_) @_key value: [(identifier) (dot_index_expression)] @supertype))])))
 (#eq? @_maker "setmetatable")
 (#eq? @_key "__index")
 (#eq? @_table @name))

; Any other that is given functions is an object.

((_
  (variable_declaration
    (assignment_statement (variable_list . (identifier) @name) (expression_list . [(table_constructor) (function_call)] @define.object)))
  [
    (function_declaration name: (dot_index_expression table: (identifier) @_table))
    (assignment_statement (variable_list . (dot_index_expression table: (identifier) @_table)) (expression_list . (function_definition)))
  ])
 (#eq? @_table @name))
(chunk
  (variable_declaration
    (assignment_statement (variable_list . (identifier) @name) (expression_list . (table_constructor . (field name: (identifier))) @define.object))))
((chunk
  (variable_declaration (assignment_statement (variable_list . (identifier) @name) (expression_list . (table_constructor) @define.object)))
  (return_statement (expression_list . [(identifier) @_table (function_call arguments: (arguments . (identifier) @_table))])))
 (#eq? @_table @name))
((chunk
  (assignment_statement (variable_list . (identifier) @name) (expression_list . [(table_constructor) (binary_expression right: (table_constructor))] @define.object)))
 (#set! reassigns)
 (#set! exported))
(chunk
  (assignment_statement
    (variable_list . (dot_index_expression table: (_) @owner field: (_) @name) .)
    (expression_list . (table_constructor) @define.object)))
(table_constructor (field . name: (identifier))) @define.object

((field . name: (identifier) @name value: [(identifier) (dot_index_expression)] @value) @define.alias)
(field . name: (identifier) @name value: (_) @value) @define.field

; What a file's top level, or a constructor, adds to a table

((chunk
  (assignment_statement
    (variable_list . (dot_index_expression table: (_) @owner field: (_) @name) .)
    (expression_list . [(identifier) (dot_index_expression) (function_call name: (identifier) @_loader)] @value .)) @define.alias)
 (#not-eq? @name "__index")
 (#eq? @_loader "require"))
((chunk
  (assignment_statement
    (variable_list . (dot_index_expression table: (_) @owner field: (_) @name) .)
    (expression_list . (_) @value .)) @define.field)
 (#not-eq? @name "__index"))
((function_declaration
  name: (method_index_expression method: (_) @_method)
  body: (block
    (assignment_statement (variable_list . (dot_index_expression) @pattern .) (expression_list . (_) @value)) @define.variable))
 (#match? @_method "^_*(init|initialize|new|constructor|ctor)$")
 (#set! assignment))

; Variables

(variable_declaration
  [
    (assignment_statement (variable_list . (identifier) @name) (expression_list . (_) @value))
    (assignment_statement (variable_list . (_) . (identifier) @name) (expression_list . (_) . (_) @value))
    (assignment_statement (variable_list . (_) . (_) . (identifier) @name) (expression_list . (_) . (_) . (_) @value))
  ] @define.variable)
(variable_declaration (assignment_statement (variable_list (identifier) @name) (expression_list)) @define.variable)
(variable_declaration (variable_list (identifier) @name @define.variable))
((_ (assignment_statement (variable_list . (identifier) @pattern) (expression_list . (_) @value)) @define.variable) @_block
 (#kind? @_block "chunk" "block")
 (#set! reassigns)
 (#set! exported))

((for_generic_clause
  (variable_list . (_) . (identifier) @name)
  (expression_list . (function_call name: (identifier) @_iterator arguments: (arguments . (_) @value)))) @define.variable
 (#any-of? @_iterator "pairs" "ipairs")
 (#set! indexes))
(for_generic_clause (variable_list (identifier) @name)) @define.variable
(for_numeric_clause name: (_) @name) @define.variable

[(do_statement) (for_statement) (while_statement) (repeat_statement) (else_statement)] @scope
[(if_statement consequence: (_) @scope) (elseif_statement consequence: (_) @scope)]
