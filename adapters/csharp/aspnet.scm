; ASP.NET's controllers. Of two patterns about one attribute, the first wins.

; A path that starts with a slash leaves out the prefix.

((method_declaration (attribute_list (attribute name: (_) @verb (_ . (attribute_argument . (_) @key .))) @route)
    name: (_) @name) @value
 (#match? @verb "^Http(Get|Post|Put|Patch|Delete|Head|Options)$")
 (#match? @key "^\"/") (#set! absolute)
 (#set! name_pattern "^(?:Http)?(.*?)(?:Async)?$") (#set! token "[action]"))
((method_declaration (attribute_list (attribute name: (_) @verb (_ . (attribute_argument . (_) @key .))) @route)
    name: (_) @name) @value
 (#match? @verb "^Http(Get|Post|Put|Patch|Delete|Head|Options)$")
 (#set! name_pattern "^(?:Http)?(.*?)(?:Async)?$") (#set! token "[action]"))
((method_declaration
  [
    ((attribute_list (attribute name: (_) @verb))
      (attribute_list (attribute name: (_) @_route (_ . (attribute_argument . (_) @key .))) @route))
    ((attribute_list (attribute name: (_) @_route (_ . (attribute_argument . (_) @key .))) @route)
      (attribute_list (attribute name: (_) @verb)))
    (attribute_list (attribute name: (_) @verb)
      (attribute name: (_) @_route (_ . (attribute_argument . (_) @key .))) @route)
    (attribute_list (attribute name: (_) @_route (_ . (attribute_argument . (_) @key .))) @route
      (attribute name: (_) @verb))
  ]
  name: (_) @name) @value
 (#match? @verb "^Http(Get|Post|Put|Patch|Delete|Head|Options)$")
 (#eq? @_route "Route")
 (#match? @key "^\"/") (#set! absolute)
 (#set! name_pattern "^(?:Http)?(.*?)(?:Async)?$") (#set! token "[action]"))
((method_declaration
  [
    ((attribute_list (attribute name: (_) @verb))
      (attribute_list (attribute name: (_) @_route (_ . (attribute_argument . (_) @key .))) @route))
    ((attribute_list (attribute name: (_) @_route (_ . (attribute_argument . (_) @key .))) @route)
      (attribute_list (attribute name: (_) @verb)))
    (attribute_list (attribute name: (_) @verb)
      (attribute name: (_) @_route (_ . (attribute_argument . (_) @key .))) @route)
    (attribute_list (attribute name: (_) @_route (_ . (attribute_argument . (_) @key .))) @route
      (attribute name: (_) @verb))
  ]
  name: (_) @name) @value
 (#match? @verb "^Http(Get|Post|Put|Patch|Delete|Head|Options)$")
 (#eq? @_route "Route")
 (#set! name_pattern "^(?:Http)?(.*?)(?:Async)?$") (#set! token "[action]"))
((method_declaration (attribute_list (attribute name: (_) @_route (_ . (attribute_argument . (_) @key .))) @route)
    name: (_) @name) @value
 (#eq? @_route "Route")
 (#match? @key "^\"/") (#set! absolute)
 (#set! name_pattern "^(?:Http)?(.*?)(?:Async)?$") (#set! token "[action]"))
((method_declaration (attribute_list (attribute name: (_) @_route (_ . (attribute_argument . (_) @key .))) @route)
    name: (_) @name) @value
 (#eq? @_route "Route")
 (#set! name_pattern "^(?:Http)?(.*?)(?:Async)?$") (#set! token "[action]"))

; A controller with views and no `[Route]` is taken to follow the default convention. Links name its actions.

((class_declaration
  body: (_ (method_declaration (attribute_list (attribute name: (_) @verb) @route) (modifier "public")
      name: (_) @name @alias) @value)) @_class
 (#match? @_class "^(\\[[^\\n]*\\s+)*[\\w ]*class \\w+Controller\\b[^{]*(:\\s*Controller\\b|\\{(?s:.*)\\bView\\()")
 (#not-match? @_class "^(\\[[^\\n]*\\s+)*?\\[([^\\n]*, *)?(Route|ApiController)\\b|^[^{]*\\babstract class\\b")
 (#not-match? @value "^(\\[[^\\n]*\\s+)*?\\[([^\\n]*, *)?(NonAction|Route\\(|Http\\w+\\(\")|^[^({]*\\b(static|override)\\b")
 (#match? @verb "^Http(Get|Post|Put|Patch|Delete|Head|Options)$")
 (#set! key "[controller]/[action]/{id?}") (#set! alias "{type}.{}") (#set! file "Controller\\.cs$")
 (#set! name_pattern "^(?:Http)?(.*?)(?:Async)?$") (#set! token "[action]"))
((class_declaration body: (_ (method_declaration (modifier "public") name: (_) @name @alias @route) @value)) @_class
 (#match? @_class "^(\\[[^\\n]*\\s+)*[\\w ]*class \\w+Controller\\b[^{]*(:\\s*Controller\\b|\\{(?s:.*)\\bView\\()")
 (#not-match? @_class "^(\\[[^\\n]*\\s+)*?\\[([^\\n]*, *)?(Route|ApiController)\\b|^[^{]*\\babstract class\\b")
 (#not-match? @value "^(\\[[^\\n]*\\s+)*?\\[([^\\n]*, *)?(NonAction|Route\\(|Http\\w+\\(\")|^[^({]*\\b(static|override)\\b")
 (#not-match? @value "^(\\[[^\\n]*\\s+)*?\\[([^\\n]*, *)?Http[A-Z]")
 (#set! key "[controller]/[action]/{id?}") (#set! alias "{type}.{}") (#set! file "Controller\\.cs$")
 (#set! name_pattern "^(?:Http)?(.*?)(?:Async)?$") (#set! token "[action]"))
((class_declaration body: (_ (method_declaration (modifier "public") @route name: (_) @_name) @value)) @_class
 (#match? @_class "^(\\[[^\\n]*\\s+)*[\\w ]*class \\w+Controller\\b[^{]*(:\\s*Controller\\b|\\{(?s:.*)\\bView\\()")
 (#not-match? @_class "^(\\[[^\\n]*\\s+)*?\\[([^\\n]*, *)?(Route|ApiController)\\b|^[^{]*\\babstract class\\b")
 (#not-match? @value "^(\\[[^\\n]*\\s+)*?\\[([^\\n]*, *)?(NonAction|Route\\(|Http\\w+\\(\")|^[^({]*\\b(static|override)\\b")
 (#eq? @_name "Index")
 (#not-match? @value "^(\\[[^\\n]*\\s+)*?\\[HttpPost")
 (#set! key "[controller]") (#set! verb "GET") (#set! file "Controller\\.cs$"))

; Otherwise a verb alone takes the class's path, which may be inherited.
((class_declaration
  (attribute_list (attribute name: (_) @_route))
  body: (_ (method_declaration (attribute_list (attribute name: (_) @verb) @route) name: (_) @name) @value))
 (#any-of? @_route "Route" "RoutePrefix")
 (#match? @verb "^Http(Get|Post|Put|Patch|Delete|Head|Options)$")
 (#not-match? @value "^(\\[[^\\n]*\\s+)*?\\[([^\\n]*, *)?Route\\(")
 (#set! name_pattern "^(?:Http)?(.*?)(?:Async)?$") (#set! token "[action]"))
((class_declaration
  (base_list . (_) @_base)
  body: (_ (method_declaration (attribute_list (attribute name: (_) @verb) @route) name: (_) @name) @value))
 (#not-any-of? @_base "Controller" "ControllerBase" "ApiController")
 (#match? @verb "^Http(Get|Post|Put|Patch|Delete|Head|Options)$")
 (#not-match? @value "^(\\[[^\\n]*\\s+)*?\\[([^\\n]*, *)?Route\\(")
 (#set! name_pattern "^(?:Http)?(.*?)(?:Async)?$") (#set! token "[action]"))

; Several prefixes are alternatives, and do not nest.
((class_declaration (attribute_list (attribute name: (_) @_route (_ . (attribute_argument . (_) @key .))) @mount)
    body: (_) @body) @_class
 (#any-of? @_route "Route" "RoutePrefix")
 (#not-match? @_class "^(\\[[^\\n]*\\s+)*?\\[Route\\([^\\n]*\\s+(\\[[^\\n]*\\s+)*?\\[Route\\("))
((class_declaration (attribute_list (attribute name: (_) @_route (_ . (attribute_argument . (_) @key .))) @mount)) @value
 (#eq? @_route "Route")
 (#match? @value "^(\\[[^\\n]*\\s+)*?\\[Route\\([^\\n]*\\s+(\\[[^\\n]*\\s+)*?\\[Route\\("))
((class_declaration name: (_) @name @mount body: (_) @body)
 (#match? @name "Controller$")
 (#set! name_pattern "^(.*)Controller$") (#set! token "[controller]"))
((class_declaration (attribute_list (attribute name: (_) @_area (_ . (_ (_ (string_literal_content) @name)))) @mount)
    body: (_) @body)
 (#eq? @_area "Area")
 (#set! token "[area]"))
((class_declaration (attribute_list (attribute name: (_) @_area (_ . (attribute_argument . (_) @key .)))) @mount
    body: (_) @body) @_class
 (#eq? @_area "Area")
 (#match? @_class "^(\\[[^\\n]*\\s+)*[\\w ]*class \\w+Controller\\b[^{]*(:\\s*Controller\\b|\\{(?s:.*)\\bView\\()")
 (#not-match? @_class "^(\\[[^\\n]*\\s+)*?\\[([^\\n]*, *)?(Route|ApiController)\\b|^[^{]*\\babstract class\\b"))

; Views. One with no name has that of the action, and one that the controller's folder lacks is shared.

((method_declaration
  name: (_) @key
  body: [(arrow_expression_clause (invocation_expression) @render)
         (_ (return_statement (invocation_expression) @render))
         (_ (_ (return_statement (invocation_expression) @render)))
         (_ (_ (_ (return_statement (invocation_expression) @render))))
         (_ (_ (_ (_ (return_statement (invocation_expression) @render)))))])
 (#match? @render "^(Partial)?View\\(")
 (#not-match? @render "^\\w+\\(\\s*([$@]?\"|nameof\\b|\\w*([vV]iewName|[pP]ath)\\b)")
 (#set! name_pattern "^(.*?)(?:Async)?$") (#set! key "{file}/{}.cshtml") (#set! file "(\\w+)Controller\\.cs$"))
((invocation_expression
  function: (identifier) @_name
  arguments: (_ . (argument [(string_literal) @key
        (invocation_expression function: (_) @_nameof arguments: (_ (_) @key))]))) @render
 (#any-of? @_name "View" "PartialView")
 (#eq? @_nameof "nameof")
 (#set! name_pattern "^(\\w+)$") (#set! key "{file}/{}.cshtml") (#set! file "(\\w+)Controller\\.cs$"))
((invocation_expression function: (identifier) @_name arguments: (_ . (argument (string_literal) @key))) @render
 (#any-of? @_name "View" "PartialView" "Partial")
 (#set! name_pattern "^(\\w+)$") (#set! key "Shared/{}.cshtml") (#set! file "(Controller|\\.cshtml)\\.cs$"))
((invocation_expression function: (identifier) @_name arguments: (_ . (argument (string_literal) @key))) @render
 (#any-of? @_name "View" "PartialView" "Partial")
 (#set! name_pattern "^(?:.*?(?:Views|Pages)/)?(.+/.+)$") (#set! file "(Controller|\\.cshtml)\\.cs$"))
((invocation_expression
  function: (identifier) @_name
  arguments: (_ . (argument [(string_literal) @alias
        (invocation_expression function: (_) @_nameof arguments: (_ (_) @alias))])) @_all) @request
 (#eq? @_name "RedirectToAction")
 (#eq? @_nameof "nameof")
 (#not-match? @_all "^[^,]*,\\s*(\"|nameof)")
 (#set! alias "{type}.{}") (#set! verb "GET") (#set! mention) (#set! file "Controller\\.cs$"))

; The code behind a page or a component, for razor.scm

((method_declaration name: (_) @key) @value @listen
 (#set! name_pattern "^On(Get|Post|Put|Delete)(?:[A-Z]|$)") (#set! key "{file} {}")
 (#set! channel "page-handler") (#set! file "^(.*)\\.cshtml\\.cs$"))
((class_declaration name: (_) @key) @value @listen
 (#set! key "{file} {}") (#set! channel "code-behind") (#set! file "^(.*)\\.(?:razor|cshtml)\\.cs$"))

; Components that are written in C# alone

((class_declaration name: (_) @key (base_list . (_) @_base)) @value @listen
 (#match? @_base "^(\\w*ComponentBase|Input(Base|Select|Text|Number|Date|Checkbox))\\b")
 (#not-match? @value "^[^{]*\\bpartial\\b")
 (#set! channel "component"))
((class_declaration name: (_) @key (base_list . (_) @_base) body: (_ (method_declaration name: (_) @_name) @value @listen))
 (#eq? @_base "ViewComponent")
 (#any-of? @_name "Invoke" "InvokeAsync")
 (#set! name_pattern "^(.+?)(?:ViewComponent)?$") (#set! channel "view-component"))

; Minimal APIs. A group is known by the variable that holds it, or else by the call that makes it.

((invocation_expression
  function: (member_access_expression expression: (_) @object name: (_) @verb)
  arguments: (_ . (argument . (_) @key .) . (argument (_) @value) .) @route)
 (#match? @verb "^Map(Get|Post|Put|Patch|Delete)$")
 (#set! name_pattern "^Map(.*)"))
((invocation_expression
  function: (member_access_expression expression: (_) @object name: (_) @mount)
  arguments: (_ . (argument . (_) @key .))) @pattern
 (#eq? @mount "MapGroup"))
((invocation_expression function: (member_access_expression expression: (invocation_expression) @object
      name: (_) @mount)) @pattern
 (#match? @object "\\.MapGroup\\("))
((variable_declarator name: (_) @pattern (invocation_expression arguments: (_) @mount) @object)
  (#match? @object "\\.MapGroup\\("))
((invocation_expression function: (member_access_expression expression: (_) @object name: (_) @_name) @value
    arguments: (_) @mount)
 (#match? @_name "^Map[A-Z]")
 (#not-match? @_name "^Map(Get|Post|Put|Patch|Delete|Group|Methods|Controller.*|Razor.*|Fallback.*|From|To)$"))

; HttpClient

((invocation_expression
  function: (member_access_expression name: [(identifier) @verb (generic_name (identifier) @verb)])
  arguments: (_ . (argument [(string_literal) (interpolated_string_expression)] @key))) @request
 (#match? @verb "^(Get|Post|Put|Patch|Delete)(String|Stream|ByteArray|FromJson|AsJson)?Async$")
 (#match? @key "/")
 (#set! relative))

; A path may name a constant, whose value the same pattern must capture as its name.
(field_declaration (modifier "const") (_ (variable_declarator name: (_) @name "=" . (_) @value) @define.variable))
