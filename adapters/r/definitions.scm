; R6 and Reference classes

((binary_operator lhs: (identifier) @name operator: ["<-" "="] rhs: (call function: (_) @_maker arguments: (_) @body)) @define.class
 (#any-of? @_maker "R6Class" "R6::R6Class" "setRefClass"))
((call function: (_) @_maker arguments: (_ (argument name: (_) @_keyword value: (_) @supertype))) @amend
 (#any-of? @_maker "R6Class" "R6::R6Class")
 (#eq? @_keyword "inherit")
 (#set! amends_enclosing_type))
((call
  function: (_) @_maker
  arguments: (_ (argument value: (call arguments: (_ (argument name: (_) @name value: (function_definition body: (_) @body)) @define.function)))))
 (#any-of? @_maker "R6Class" "R6::R6Class" "setRefClass"))
((call
  function: (_) @_maker
  arguments: (_ (argument value: (call arguments: (_ (argument name: (_) @name value: (_) @value) @define.field)))))
 (#any-of? @_maker "R6Class" "R6::R6Class")
 (#not-kind? @value "function_definition"))

; Functions. One with a name spans its assignment, so the others are found by where they stand.

(binary_operator lhs: [(identifier) (string)] @name operator: ["<-" "=" "<<-"] rhs: (function_definition body: (_) @body)) @define.function
((binary_operator lhs: (_) @_target rhs: (function_definition body: (_) @body) @define.function) (#not-kind? @_target "identifier" "string"))
((_ (function_definition body: (_) @body) @define.function) @_around (#not-kind? @_around "binary_operator" "argument"))
(argument !name value: (function_definition body: (_) @body) @define.function)
(argument name: (_) value: (function_definition body: (_) @body)) @define.function
((call function: (_) @_maker arguments: (_ . (argument value: (string) @name))) @define.function (#eq? @_maker "setGeneric"))

(parameter name: (identifier) @name) @define.parameter
((call function: (_) @_name arguments: (_ . (argument) @value)) @return (#eq? @_name "return"))
(function_definition body: (braced_expression (_) @value @return . "}") (#not-match? @value "^return\\("))
((function_definition body: (_) @value @return) (#not-kind? @value "braced_expression"))

; Variables

((binary_operator lhs: (identifier) @name operator: ["<-" "="] rhs: (_) @value) @define.variable
 (#not-kind? @value "function_definition"))
(binary_operator lhs: (_) @value operator: "->" rhs: (identifier) @name) @define.variable
((binary_operator lhs: (extract_operator) @pattern operator: ["<-" "="] rhs: (_) @value) @define.variable
 (#match? @pattern "^(self|private)\\$\\w+$")
 (#set! assignment))
(for_statement variable: (_) @name @define.variable)
((call function: (_) @_name arguments: (_) @scope) (#any-of? @_name "local" "test_that" "it" "describe"))

; The files of a package, and testthat's helpers, are always loaded together. A script's variables are its own.

((program [(binary_operator) (call)] @amend) (#set! exported) (#set! file "(^|/)(R/|testthat/(helper|setup))[^/]*$"))
((program (binary_operator rhs: (_) @_value) @amend)
 (#not-kind? @_value "function_definition")
 (#not-match? @_value "^(R6::)?R6Class")
 (#set! private)
 (#set! file "^[^/]*$|(^|/)([^R/][^/]*|R[^/]+)/[^/]*$"))

((call function: (_) @_name arguments: (_ . (argument value: (string content: (_) @module))))
 (#any-of? @_name "source" "sys.source"))
((call function: (_) @_name arguments: (_ . (argument value: [(identifier) @module (string content: (_) @module)] .) .))
 (#any-of? @_name "library" "require" "requireNamespace"))
