; Methods that the language calls

((case_class_pattern type: (_) @object) @implicit (#set! method "unapply"))
((for_expression (enumerators (enumerator "<-" @operator (_) @object .) .) "yield") @implicit (#set! method "map"))
((for_expression (enumerators (enumerator "<-" @operator (_) @object .) (enumerator "<-")) "yield") @implicit (#set! method "flatMap"))
((for_expression (enumerators (enumerator "<-" @operator (_) @object .)) "yield") @implicit (#set! method "map"))
((enumerator "<-" @operator (_) @object .) @implicit (#set! method "foreach"))
((assignment_expression left: (call_expression function: (_) @object) "=" @operator) @implicit (#set! method "update"))

; A method that is passed is run by whatever takes it.
(arguments [(identifier) (field_expression)] @value @invoke)

; Tests: ScalaTest's styles, munit, specs2, uTest and JUnit

((call_expression
  function: (call_expression
    function: [(identifier) @_name (field_expression field: (_) @_name)]
    arguments: (arguments . [(string) @key (interpolated_string_expression) @key (field_expression value: (string) @key)]))) @test
 (#any-of? @_name "test" "it" "they" "property" "scenario" "Scenario")
 (#set! file "(^|/)(test|it)/|(Tests?|Spec|Suite|\\.test)\\.scala$"))
((infix_expression
  left: [(string) @key (infix_expression left: (string) @key right: (string) @key) (infix_expression left: (identifier) right: (string) @key)]
  operator: (_) @_name) @test
 (#eq? @_name "in")
 (#set! file "(^|/)(test|it)/|(Tests?|Spec|Suite|\\.test)\\.scala$"))
((function_definition (annotation name: (_) @_name)) @amend (#eq? @_name "Test") (#set! test))
