; Names

((identifier) @self (#any-of? @self "self" "private" ".self"))
((identifier) @super (#eq? @super "super"))
; A name in a formula is a column of the data.
[(binary_operator lhs: (identifier) @ignore operator: "~") (binary_operator operator: "~" rhs: (identifier) @ignore)
 (unary_operator operator: "~" (identifier) @ignore)]
(identifier) @reference

; Tests reach into their own package with `:::`. Any other package is a library.
((namespace_operator operator: ":::" rhs: (_) @name) @member (#set! file "(^|/)tests/"))
(namespace_operator lhs: (_) @module)
(namespace_operator lhs: (_) @object rhs: (_) @name) @member
(extract_operator lhs: (_) @object rhs: (identifier) @name) @member

; Calls

((call function: (extract_operator rhs: (_) @marker) @tuple) (#eq? @marker "new"))
((call function: (extract_operator lhs: (_) @callee rhs: (_) @_method) arguments: (_) @arguments) @call (#eq? @_method "new") (#set! new))
((call function: (_) @_name arguments: (_ . (argument) @value .)) @same (#eq? @_name "invisible"))
(call function: (_) @callee arguments: (_) @arguments) @call
(binary_operator operator: "special" @name) @call
((binary_operator operator: "special" @_pipe @call rhs: (identifier) @callee) (#eq? @_pipe "%>%"))
(comma) @ignore
(argument name: (_) @name value: (_)? @value) @keyword
(argument value: (_) @value) @same

; Values

(parenthesized_expression body: (_) @value) @same
((binary_operator operator: ["<-" "="] rhs: (_) @value) @same (#not-kind? @value "function_definition"))
(null) @nothing

; Functions that are handed over to be run

((call function: [(identifier) @_name (namespace_operator rhs: (_) @_name)] arguments: (_ . (argument) . (comma) . (argument value: (_) @value))) @invoke
 (#match? @_name "^([lsvm]apply|i?(map|walk)(_(chr|lgl|int|dbl))?)$"))
((call function: (_) @_name arguments: (_ . (argument value: (_) @value))) @invoke
 (#any-of? @_name "do.call" "Map" "Filter" "Reduce" "mapply"))

; S3: `UseMethod("area")` runs the functions that are called `area.CLASS`. Both parts may hold dots.

((call function: (_) @_name arguments: (_ . (argument value: (string) @key))) @emit (#eq? @_name "UseMethod") (#set! channel "s3"))
((program (binary_operator lhs: (identifier) @key rhs: (function_definition)) @value @listen)
 (#set! name_pattern "^([^.]+)\\.")
 (#set! channel "s3"))
((program (binary_operator lhs: (identifier) @key rhs: (function_definition)) @value @listen)
 (#set! name_pattern "^([^.]*\\.[^.]+)\\.")
 (#set! channel "s3"))

; Tests

((call function: (_) @_name arguments: (_ . (argument value: (string) @key) (argument value: (braced_expression)))) @test
 (#any-of? @_name "test_that" "it" "testthat::test_that"))
