; Methods that the language calls

((resource value: (_) @object) @implicit (#set! method "close"))
((enhanced_for_statement ":" @operator value: (_) @object) @implicit (#set! method "iterator"))

; A method reference is run by whatever it is passed to.
(argument_list (method_reference) @value @invoke)

; Tests

((method_declaration (modifiers [(marker_annotation name: (_) @_name) (annotation name: (_) @_name)])) @amend
 (#any-of? @_name "Test" "ParameterizedTest" "RepeatedTest" "TestFactory")
 (#set! test))
((method_declaration name: (_) @_name) @amend (#match? @_name "^test") (#set! test) (#set! file "Test(s|Case)?\\.java$"))
