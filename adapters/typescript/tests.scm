; Tests, as Jest, Mocha, Vitest and Node write them

((call_expression
  function: [
    (identifier) @_name
    (member_expression object: (identifier) @_name property: (_) @_variant)
    (call_expression function: (member_expression object: (identifier) @_name property: (_) @_variant))
  ]
  arguments: (arguments . [(string) (template_string)] @key [(arrow_function) (function_expression)])) @test
 (#any-of? @_name "it" "test")
 (#any-of? @_variant "only" "each" "concurrent")
 (#set! file "[.-](test|spec)\\.|(^|/)(__tests__|tests?|spec)/"))
