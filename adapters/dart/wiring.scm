; Methods that the language calls

[(additive_expression . (_) @object operator: (_) @operator)
 (multiplicative_expression . (_) @object operator: (_) @operator)
 (relational_expression . (_) @object operator: (_) @operator)
 (equality_expression . (_) @object operator: (_) @operator)] @implicit
((index_expression object: _ @object "[" @operator) @implicit (#set! method "[]"))
((assignable_expression object: _ @object "[" @operator) @implicit (#set! method "[]="))

; A function that is passed by name, such as a widget's handler, is run by what takes it.
((named_argument (label) @_label [(identifier) (member_expression)] @value @invoke .) (#match? @_label "^on[A-Z]|[bB]uilder"))
((call_expression function: [(member_expression property: (_) @_name) (null_aware_member_expression property: (_) @_name)]
                  arguments: (_ . [(identifier) (member_expression)] @value @invoke))
 (#any-of? @_name "map" "where" "forEach" "then" "listen" "catchError" "whenComplete" "sort" "addListener"))

; Tests

((call_expression function: (identifier) @_name arguments: (_ . (string_literal) @key (function_expression))) @test
 (#any-of? @_name "test" "testWidgets")
 (#set! file "_test\\.dart$"))
