; Methods that the language calls

[(binary_expression left: (_) @object operator: _ @operator) (assignment left: (_) @object operator: _ @operator)] @implicit
((index_expression . (_) @object "[" @operator) @implicit (#set! method "get"))
((for_statement "in" @operator . (_) @object) @implicit (#set! method "iterator"))

; A function reference is run by whatever it is passed to.
(value_argument [(callable_reference (identifier)) (navigation_expression "::" (identifier))] @value @invoke)

; Tests

((function_declaration (modifiers (annotation [(user_type) @_name (constructor_invocation (user_type) @_name)]))) @amend
 (#match? @_name "(^|\\.)(Test|ParameterizedTest|RepeatedTest|TestFactory)$")
 (#set! test))
((function_declaration name: (_) @_name) @amend (#match? @_name "^test") (#set! test) (#set! file "Test(s|Case)?\\.kt$"))
