; Where values are put

(assignment_statement
  left: (expression_list . [(selector_expression) (index_expression)] @object .)
  right: (expression_list . (_) @value .)) @store
((call_expression function: (identifier) @_name arguments: (argument_list . (_) @object (_) @value)) @store
 (#eq? @_name "append")
 (#set! into_container))
(composite_literal
  type: [(type_identifier) (qualified_type)] @type
  body: (literal_value
    (keyed_element key: (literal_element (identifier) @name) value: (literal_element [(identifier) (selector_expression)] @value)) @store))
([
  (var_spec name: (_) @_table value: (expression_list (composite_literal type: [(map_type) (slice_type) (array_type)] body: (literal_value
    [(keyed_element value: (literal_element [(identifier) (selector_expression)] @value)) (literal_element [(identifier) (selector_expression)] @value)]))))
  (short_var_declaration right: (expression_list (composite_literal type: [(map_type) (slice_type) (array_type)] body: (literal_value
    [(keyed_element value: (literal_element [(identifier) (selector_expression)] @value)) (literal_element [(identifier) (selector_expression)] @value)]))))
] @store
 (#set! into_container))

; A function type with a method that calls its receiver, as `http.HandlerFunc` has, runs what is converted to it.
; A closure is no symbol, so the function that holds it stands in.

((call_expression
  function: [(identifier) (selector_expression)] @object
  arguments: (argument_list . [(identifier) (selector_expression)] @value .)) @listen
 (#match? @object "[a-z](Func|Fn|Handler)$")
 (#set! channel "conversion") (#set! typed) (#set! guess))
((call_expression function: [(identifier) (selector_expression)] @object arguments: (argument_list . (func_literal) .)) @listen
 (#match? @object "[a-z](Func|Fn|Handler)$")
 (#set! channel "conversion") (#set! typed) (#set! guess))
((method_declaration
  receiver: (parameter_list (parameter_declaration name: (_) @_receiver type: (type_identifier)))
  body: (block (statement_list [
    (expression_statement (call_expression function: (identifier) @object) @emit)
    (_ (expression_list (call_expression function: (identifier) @object) @emit))
    (if_statement initializer: (_ (expression_list (call_expression function: (identifier) @object) @emit)))])))
 (#eq? @object @_receiver)
 (#set! channel "conversion") (#set! typed))

; Tests

((function_declaration name: (_) @_name) @amend
 (#match? @_name "^(Test|Fuzz|Example)($|[^a-z])")
 (#not-eq? @_name "TestMain")
 (#set! test)
 (#set! file "_test\\.go$"))

; The methods of a suite, as testify and gocheck run them
((method_declaration name: (_) @_name !result) @amend
 (#match? @_name "^Test")
 (#set! test)
 (#set! file "_test\\.go$"))
