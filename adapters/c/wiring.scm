; Where pointers to functions are put

(assignment_expression
  left: [(identifier) (field_expression) (subscript_expression)] @object
  right: [(identifier) (pointer_expression)] @value) @store
(declaration
  type: (_) @type
  declarator: (init_declarator
    value: [
      (initializer_list (initializer_pair designator: (field_designator (_) @name) value: [(identifier) (pointer_expression)] @value) @store)
      (initializer_list (initializer_list (initializer_pair designator: (field_designator (_) @name) value: [(identifier) (pointer_expression)] @value) @store))
    ]))
(declaration
  type: (_) @type
  declarator: (init_declarator
    value: [(initializer_list (identifier)) @values @store (initializer_list (initializer_list (identifier)) @values @store)]))
((init_declarator
  declarator: [(array_declarator) (function_declarator)]
  value: (initializer_list [(identifier) @value (pointer_expression) @value (initializer_pair value: (identifier) @value)])) @store
 (#set! into_container))

; Functions that the standard library is given to run

((call_expression function: (identifier) @_name arguments: (argument_list (identifier) @value)) @invoke
 (#any-of? @_name "qsort" "bsearch" "atexit" "signal" "pthread_create" "pthread_once" "thrd_create"))

; Tests: GoogleTest's, and functions named as one in a file of tests

((function_definition
  declarator: (function_declarator
    declarator: (identifier) @_macro
    parameters: (parameter_list . (_) @key . (_) @key .))
  body: (_) @test)
 (#any-of? @_macro "TEST" "TEST_F" "TEST_P"))
((function_definition declarator: (function_declarator declarator: (identifier) @_name)) @amend
 (#match? @_name "^test_")
 (#set! test)
 (#set! file "test"))
