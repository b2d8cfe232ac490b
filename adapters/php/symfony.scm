; Symfony and Doctrine

; Routes

((method_declaration
  attributes: (_ (_ (attribute
    . (_) @_name
    parameters: (_ . (argument (_) @key .) @_path (argument name: (_) @_methods
      [(string) @verb (_ (_ (_) @verb))]))) @route))) @value
 (#eq? @_name "Route")
 (#not-match? @_path "^(name|methods):")
 (#eq? @_methods "methods")
 (#set! name_pattern "^(?:Request::METHOD_)?(\\w+)$")
 (#set! requires "Symfony\\Component\\Routing"))
((method_declaration attributes: (_ (_ (attribute . (_) @_name
  parameters: (_ . (argument (_) @key .) @_path)) @route))) @value
 (#eq? @_name "Route")
 (#not-match? @_path "^(name|methods):")
 (#set! requires "Symfony\\Component\\Routing"))
; Without a path of its own, it has that of its class.
((method_declaration
  attributes: (_ (_ (attribute
    . (_) @_name
    parameters: (_ (argument name: (_) @_methods [(string) @verb (_ (_ (string) @verb))]))) @route))) @value
 (#eq? @_name "Route")
 (#eq? @_methods "methods")
 (#set! requires "Symfony\\Component\\Routing"))
((method_declaration attributes: (_ (_ (attribute . (_) @_name) @route))) @value
 (#eq? @_name "Route")
 (#set! requires "Symfony\\Component\\Routing"))
((class_declaration
  attributes: (_ (_ (attribute
    . (_) @_name
    parameters: (_ . (argument (string) @key) (argument (array_creation_expression (_ (string) @verb)))?)) @route))
  body: (_ (method_declaration !attributes name: (_) @_invoke) @value))
 (#eq? @_name "Route")
 (#eq? @_invoke "__invoke")
 (#set! requires "Symfony\\Component\\Routing"))
((attribute . (_) @_name parameters: (_ (argument name: (_) @_keyword (string) @alias))) @route
 (#eq? @_name "Route")
 (#eq? @_keyword "name")
 (#set! adds))
((class_declaration
  attributes: (_ (_ (attribute . (_) @_name parameters: (_ . (argument (string) @key) @_path)) @mount))
  body: (_) @body)
 (#eq? @_name "Route")
 (#not-match? @_path "^name:")
 (#set! requires "Symfony\\Component\\Routing"))
((class_declaration
  attributes: (_ (_ (attribute . (_) @_name parameters: (_ (argument name: (_) @_keyword (string) @alias))) @mount))
  body: (_) @body)
 (#eq? @_name "Route")
 (#eq? @_keyword "name")
 (#set! adds)
 (#set! requires "Symfony\\Component\\Routing"))
((member_call_expression name: (_) @_method arguments: (_ . (argument (string) @alias))) @request
 (#any-of? @_method "redirectToRoute" "generateUrl" "generate")
 (#set! mention)
 (#set! requires "Symfony"))

; Twig

((member_call_expression arguments: (_ . (argument [(string) (encapsed_string)] @key))) @render (#match? @key "\\.twig.$"))
((attribute . (_) @_name parameters: (_ . (argument (string) @key))) @render (#eq? @_name "Template"))
((member_call_expression
  arguments: (_ . (argument (string) @key @_file) . (argument (array_creation_expression (_ . (string) @key
    . (_) @value) @listen))))
 (#match? @_file "\\.twig.$")
 (#set! channel "view"))
((object_creation_expression . (_) @_class (arguments . (argument (string) @key) . (argument) @value)) @listen
 (#any-of? @_class "TwigFilter" "TwigFunction" "TwigTest")
 (#set! channel "twig"))
((method_declaration attributes: (_ (_ (attribute . (_) @_name parameters: (_ . (argument (string) @key))) @listen))) @value
 (#any-of? @_name "AsTwigFilter" "AsTwigFunction" "AsTwigTest")
 (#set! channel "twig"))

; Messenger's handlers and the dispatcher's listeners hear the class of their parameter.

((class_declaration
  [(attribute_list) (class_interface_clause)] @_mark
  body: (_ (method_declaration name: (_) @_name parameters: (_ . (simple_parameter
    type: (named_type) @object))) @value @listen))
 (#match? @_mark "\\b(AsMessageHandler|AsEventListener|MessageHandlerInterface)\\b")
 (#eq? @_name "__invoke")
 (#set! channel "bus")
 (#set! typed))
((method_declaration attributes: (_) @_mark parameters: (_ . (simple_parameter type: (named_type) @object))) @value @listen
 (#match? @_mark "\\b(AsMessageHandler|AsEventListener)\\b")
 (#set! channel "bus")
 (#set! typed))
((method_declaration
  name: (_) @_name
  body: (_ (return_statement (array_creation_expression (_ . (class_constant_access_expression) @object
    . (_) @value) @listen))))
 (#eq? @_name "getSubscribedEvents")
 (#match? @object "::class$")
 (#set! channel "bus")
 (#set! typed))
((method_declaration
  name: (_) @_name
  body: (_ (return_statement (array_creation_expression (_ . (_) . [
    (string (string_content) @name) @member
    (array_creation_expression . (_ (string (string_content) @name))) @member
  ])))) @object)
 (#eq? @_name "getSubscribedEvents")
 (#set! mention))
((method_declaration name: (_) @_name body: (_) @self) (#eq? @_name "getSubscribedEvents"))

; Doctrine's entities are tables, which their repositories read and the entity manager writes.

((class_declaration attributes: (_ (_ (attribute . (_) @_name parameters: (_ . (argument (string) @key)))))) @table
 (#match? @_name "(^|\\\\)Table$")
 (#set! name_pattern "(\\w+)")
 (#set! requires "Doctrine"))
((class_declaration attributes: (_ (_ (attribute . (_) @_name parameters: (_ . (argument (string) @key)))))) @model
 (#match? @_name "(^|\\\\)Table$")
 (#set! name_pattern "(\\w+)")
 (#set! requires "Doctrine"))
((class_declaration attributes: (_ (_ (attribute . (_) @_name))) name: (_) @key) @table
 (#match? @_name "(^|\\\\)Entity$")
 (#set! key "{snake}")
 (#set! requires "Doctrine"))
((class_declaration attributes: (_ (_ (attribute . (_) @_name))) name: (_) @key) @model
 (#match? @_name "(^|\\\\)Entity$")
 (#set! key "{snake}")
 (#set! requires "Doctrine"))
((scoped_call_expression scope: (relative_scope) name: (_) @_name arguments: (_ . (_)
  . (argument (class_constant_access_expression) @type))) @model
 (#eq? @_name "__construct")
 (#set! requires "Doctrine\\Bundle\\DoctrineBundle\\Repository"))
((member_call_expression name: (_) @_method arguments: (_ . (argument) @object .)) @access
 (#any-of? @_method "persist" "remove")
 (#match? @access "^[^(]*([mM]anager(\\(\\))?|\\bem)\\s*->")
 (#set! writes))
((member_call_expression name: (_) @_method arguments: (_ . (argument (class_constant_access_expression) @object))) @access
 (#any-of? @_method "getRepository" "find"))
((member_call_expression object: (_) @object name: (_) @_method) @access
 (#match? @_method "^(find(All|OneBy\\w*|By\\w*)?|createQueryBuilder)$"))
