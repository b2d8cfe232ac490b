; Methods that the language calls

([(using_statement (variable_declaration (variable_declarator "=" . (_) @object)))
  (local_declaration_statement "using" (variable_declaration (variable_declarator "=" . (_) @object)))
  (using_statement "(" . [(identifier) (invocation_expression) (object_creation_expression)] @object ")")] @implicit
 (#set! method "Dispose"))
((foreach_statement "in" @operator right: (_) @object) @implicit (#set! method "GetEnumerator"))
((element_access_expression expression: _ @object subscript: (_ "[" @operator)) @implicit (#set! method "Item"))
((binary_expression left: (_) @object operator: ["+" "-" "*" "/" "==" "!=" "<" ">"] @operator right: (_) @_right) @implicit
 (#not-kind? @_right "null_literal" "string_literal"))

; Delegates and events

(argument_list (argument . [(identifier) (member_access_expression)] @value .) @invoke)
(assignment_expression
  left: [(identifier) (member_access_expression) (element_access_expression)] @object
  operator: ["=" "+="]
  right: [(identifier) (member_access_expression)] @value) @store

; Tests, in xUnit, NUnit, MSTest and Unity

((method_declaration (attribute_list (attribute name: (_) @_name))) @amend
 (#match? @_name "^([\\w.]+\\.)?(\\w*(Fact|Theory)|Test|TestCase|TestCaseSource|(Data)?TestMethod|UnityTest)(Attribute)?$")
 (#set! test))
