; Methods that the language calls

((resource value: (_) @object) @implicit (#set! method "close"))
((enhanced_for_statement ":" @operator value: (_) @object) @implicit (#set! method "iterator"))

; A method reference is run by whatever it is passed to.
(argument_list (method_reference) @value @invoke)

; Spring's routes

((method_declaration
  (modifiers
    (annotation
      name: (_) @_name
      arguments: (annotation_argument_list
        (element_value_pair key: (_) @_path value: (string_literal) @key)?
        (element_value_pair key: (_) @_method value: [(field_access field: (_) @verb) (identifier) @verb]))) @route)) @value
 (#eq? @_name "RequestMapping")
 (#any-of? @_path "value" "path")
 (#eq? @_method "method")
 (#set! requires "org.springframework.web"))
((method_declaration
  (modifiers
    (annotation
      name: (_) @verb
      arguments: (annotation_argument_list
        [(string_literal) @key
         (element_value_array_initializer (string_literal) @key)
         (element_value_pair key: (_) @_path value: [(string_literal) @key (element_value_array_initializer (string_literal) @key)])])) @route)) @value
 (#match? @verb "^(Get|Post|Put|Patch|Delete|Request)Mapping$")
 (#any-of? @_path "value" "path")
 (#set! requires "org.springframework.web"))
((method_declaration (modifiers [(marker_annotation name: (_) @verb) (annotation name: (_) @verb)] @route)) @value
 (#match? @verb "^(Get|Post|Put|Patch|Delete|Request)Mapping$")
 (#set! requires "org.springframework.web"))
((class_declaration
  (modifiers
    (annotation
      name: (_) @_name
      arguments: (annotation_argument_list [(string_literal) @key (element_value_pair key: (_) @_path value: (string_literal) @key)])) @mount)
  body: (_) @body)
 (#eq? @_name "RequestMapping")
 (#any-of? @_path "value" "path")
 (#set! requires "org.springframework.web"))

; Spring's injection: a place that asks for a type runs what makes its bean.

((class_declaration
  (modifiers [(marker_annotation name: (_) @_name) (annotation name: (_) @_name)])
  [name: (_) @key (superclass (type_identifier) @key) (super_interfaces (type_list (type_identifier) @key))]) @value @listen
 (#any-of? @_name "Component" "Service" "Repository")
 (#set! channel "bean")
 (#set! requires "org.springframework"))
((method_declaration
  (modifiers [(marker_annotation name: (_) @_name) (annotation name: (_) @_name)])
  type: (type_identifier) @key) @value @listen
 (#eq? @_name "Bean")
 (#set! channel "bean")
 (#set! requires "org.springframework"))
((field_declaration (modifiers (marker_annotation name: (_) @_name)) type: (type_identifier) @key declarator: (_) @emit)
 (#any-of? @_name "Autowired" "Inject")
 (#set! channel "bean")
 (#set! requires "org.springframework"))
((class_declaration
  (modifiers [(marker_annotation name: (_) @_name) (annotation name: (_) @_name)])
  body: (_ (constructor_declaration parameters: (_ (formal_parameter type: (type_identifier) @key name: (_) @emit)))))
 (#any-of? @_name "Component" "Service" "Repository" "Controller" "RestController" "Configuration")
 (#set! channel "bean")
 (#set! requires "org.springframework"))

; Tests

((method_declaration (modifiers [(marker_annotation name: (_) @_name) (annotation name: (_) @_name)])) @amend
 (#any-of? @_name "Test" "ParameterizedTest" "RepeatedTest" "TestFactory")
 (#set! test))
((method_declaration name: (_) @_name) @amend (#match? @_name "^test") (#set! test) (#set! file "Test(s|Case)?\\.java$"))
