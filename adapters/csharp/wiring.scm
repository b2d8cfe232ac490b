; Methods that the language calls

([(using_statement (variable_declaration (variable_declarator "=" . (_) @object)))
  (local_declaration_statement "using" (variable_declaration (variable_declarator "=" . (_) @object)))
  (using_statement "(" . [(identifier) (invocation_expression) (object_creation_expression)] @object ")")] @implicit
 (#set! name "Dispose"))
((foreach_statement "in" @key right: (_) @object) @implicit (#set! name "GetEnumerator"))
((element_access_expression expression: _ @object subscript: (_ "[" @key)) @implicit (#set! name "Item"))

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
