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

; ASP.NET's controllers. A path that starts with a slash leaves out the prefix.

((method_declaration
  (attribute_list (attribute name: (_) @verb (attribute_argument_list . (attribute_argument . (string_literal) @key))) @route)
  name: (_) @name) @value
 (#match? @verb "^Http(Get|Post|Put|Patch|Delete|Head|Options)$")
 (#match? @key "^\"/")
 (#set! name_pattern "^(?:Http)?(.*?)(?:Async)?$")
 (#set! token "[action]")
 (#set! absolute))
((method_declaration
  (attribute_list (attribute name: (_) @verb (attribute_argument_list . (attribute_argument . (string_literal) @key))) @route)
  name: (_) @name) @value
 (#match? @verb "^Http(Get|Post|Put|Patch|Delete|Head|Options)$")
 (#set! name_pattern "^(?:Http)?(.*?)(?:Async)?$")
 (#set! token "[action]"))
((method_declaration
  [
    ((attribute_list (attribute name: (_) @verb)) (attribute_list (attribute name: (_) @_route (_ . (_ . (string_literal) @key))) @route))
    ((attribute_list (attribute name: (_) @_route (_ . (_ . (string_literal) @key))) @route) (attribute_list (attribute name: (_) @verb)))
    (attribute_list (attribute name: (_) @verb) (attribute name: (_) @_route (_ . (_ . (string_literal) @key))) @route)
    (attribute_list (attribute name: (_) @_route (_ . (_ . (string_literal) @key))) @route (attribute name: (_) @verb))
  ]
  name: (_) @name) @value
 (#match? @verb "^Http(Get|Post|Put|Patch|Delete|Head|Options)$")
 (#eq? @_route "Route")
 (#set! name_pattern "^(?:Http)?(.*?)(?:Async)?$")
 (#set! token "[action]"))
((method_declaration (attribute_list (attribute name: (_) @_route (_ . (_ . (string_literal) @key))) @route) name: (_) @name) @value
 (#eq? @_route "Route")
 (#set! name_pattern "^(.*?)(?:Async)?$")
 (#set! token "[action]"))
((class_declaration
  (attribute_list (attribute name: (_) @_route))
  body: (_ (method_declaration (attribute_list (attribute name: (_) @verb) @route) name: (_) @name) @value))
 (#any-of? @_route "Route" "RoutePrefix")
 (#match? @verb "^Http(Get|Post|Put|Patch|Delete|Head|Options)$")
 (#not-match? @value "^[^{]*[\\[,]\\s*Route\\(")
 (#set! name_pattern "^(?:Http)?(.*?)(?:Async)?$")
 (#set! token "[action]"))
((class_declaration
  (attribute_list (attribute name: (_) @_route (_ . (_ . (string_literal) @key))) @mount)
  name: (_) @name
  body: (_) @body)
 (#any-of? @_route "Route" "RoutePrefix")
 (#set! name_pattern "^(.*?)(?:Controller)?$")
 (#set! token "[controller]"))

; Its minimal APIs. A group is known by the variable that holds it, or else by the call that makes it.

((invocation_expression
  function: (member_access_expression expression: (_) @object name: (_) @verb)
  arguments: (_ . (argument (string_literal) @key) . (argument (_) @value) .) @route)
 (#match? @verb "^Map(Get|Post|Put|Patch|Delete)$")
 (#set! name_pattern "^Map(.*)"))
((invocation_expression
  function: (member_access_expression expression: (_) @object name: (_) @mount)
  arguments: (_ . (argument (string_literal) @key))) @pattern
 (#eq? @mount "MapGroup"))
((invocation_expression function: (member_access_expression expression: (invocation_expression) @object name: (_) @mount)) @pattern
 (#match? @object "\\.MapGroup\\("))
((variable_declarator name: (_) @pattern (invocation_expression arguments: (_) @mount) @object) (#match? @object "\\.MapGroup\\("))
((invocation_expression function: (member_access_expression expression: (_) @object name: (_) @_name) @value arguments: (_) @mount)
 (#match? @_name "^Map[A-Z]")
 (#not-match? @_name "^Map(Get|Post|Put|Patch|Delete|Group|Methods|Controller.*|Razor.*|Fallback.*|From|To)$"))

; HttpClient

((invocation_expression
  function: (member_access_expression name: [(identifier) @verb (generic_name (identifier) @verb)])
  arguments: (_ . (argument [(string_literal) (interpolated_string_expression)] @key))) @request
 (#match? @verb "^(Get|Post|Put|Patch|Delete)(String|Stream|ByteArray|FromJson|AsJson)?Async$")
 (#match? @key "/")
 (#set! relative))

; Tests, in xUnit, NUnit, MSTest and Unity

((method_declaration (attribute_list (attribute name: (_) @_name))) @amend
 (#match? @_name "^([\\w.]+\\.)?(\\w*(Fact|Theory)|Test|TestCase|TestCaseSource|(Data)?TestMethod|UnityTest)(Attribute)?$")
 (#set! test))
