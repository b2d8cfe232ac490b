; Methods that the language calls

((call_expression . (_) @object (call_suffix (value_arguments "[" @operator))) @implicit (#set! method "subscript"))

; A selector or a function is run by whatever it is passed to.
(selector_expression (_) @value @invoke)
((value_argument name: (_) @_label value: [(simple_identifier) (navigation_expression)] @value @invoke)
 (#any-of? @_label "action" "perform" "execute" "where"))
((call_expression
  (navigation_expression suffix: (_ (simple_identifier) @_method))
  (call_suffix (value_arguments (value_argument value: [(simple_identifier) (navigation_expression)] @value @invoke))))
 (#any-of? @_method "map" "flatMap" "compactMap" "filter" "forEach"))

; Tests

((function_declaration (modifiers (attribute (user_type) @_name))) @amend (#eq? @_name "Test") (#set! test))
((class_body (function_declaration name: (simple_identifier) @_name . "(" . ")") @amend)
 (#match? @_name "^test")
 (#set! test)
 (#set! file "Tests?(/|\\.swift$)"))

; A property wrapper that is given a type provides an instance of it, as SwiftUI's environment does.
((property_declaration
  (modifiers (attribute (user_type) @_name . "(" . (navigation_expression target: (_) @type suffix: (_) @_suffix) . ")"))
  name: (_) .) @amend
 (#any-of? @_name "Environment" "Dependency" "Injected" "Inject")
 (#eq? @_suffix ".self"))
