; Names and calls

[(attribute) (label_statement) (goto_statement)] @ignore

((function_call name: (identifier) @_loader arguments: (arguments . (string (string_content) @value) .)) @same
 (#eq? @_loader "require"))
((function_call name: (identifier) @_function arguments: (arguments . (_) @value . (table_constructor) .)) @same
 (#eq? @_function "setmetatable")
 (#not-match? @value "^\\{\\s*\\}$"))
((function_call
  name: (identifier) @_function
  arguments: (arguments . (_) . (table_constructor (field name: (_) @_key value: [(identifier) (dot_index_expression)] @type)))) @cast
 (#eq? @_function "setmetatable")
 (#eq? @_key "__index"))
((function_call name: (identifier) @_function arguments: (arguments . (_) . [(identifier) (dot_index_expression)] @type)) @cast
 (#eq? @_function "setmetatable"))
((function_call name: (identifier) @_function arguments: (arguments . (_) @value)) @same (#eq? @_function "assert"))

(function_call name: (_) @callee arguments: (_) @arguments) @call
((dot_index_expression table: (_) @_globals field: (_) @value) @same (#eq? @_globals "_G"))
((dot_index_expression table: (_) @_globals field: (_) @reference) (#eq? @_globals "_G"))
(dot_index_expression table: (_) @object field: (_) @name) @member
(method_index_expression table: (_) @object method: (_) @name) @member
(bracket_index_expression table: (_) @object) @index
(identifier) @reference

; Values

(parenthesized_expression) @same @values
(binary_expression left: (_) @value operator: "or" right: (_) @value) @either
(binary_expression operator: "and" right: (_) @value) @same
(nil) @nothing
([(string) (binary_expression operator: "..")] @literal (#set! type "string"))
([(number) (true) (false)] @literal (#set! type "number"))
((table_constructor . (field . value: (_))) @literal @values (#set! type "List"))
((table_constructor . (field "[")) @literal @values (#set! type "List"))
(field value: (_) @value) @same

; Where values are put, and functions that the standard library is given to run

(assignment_statement
  (variable_list . [(dot_index_expression) (bracket_index_expression)] @object .)
  (expression_list . (_) @value)) @store
((function_call name: (_) @_function arguments: (arguments . (_) @object (_) @value .)) @store
 (#any-of? @_function "table.insert" "insert" "tinsert" "t_insert" "append")
 (#set! into_container))
((function_call name: (_) @_function arguments: (arguments . (_) @value)) @invoke
 (#any-of? @_function "pcall" "xpcall" "coroutine.create" "coroutine.wrap"))
((function_call name: (_) @_function arguments: (arguments . (_) . (_) @value)) @invoke
 (#any-of? @_function "table.sort" "xpcall"))

; Tests, as busted writes them

((function_call name: (identifier) @_name arguments: (arguments . (string (string_content) @key) . (function_definition))) @test
 (#any-of? @_name "it" "spec" "test")
 (#set! file "_(spec|test)\\.lua$|(^|/)(spec|tests?)/"))
