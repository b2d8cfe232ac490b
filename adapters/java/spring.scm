; Injection: a place that asks for a type runs what makes its bean.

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
((class_declaration
  (modifiers (_ name: (_) @_name))
  body: (_ (field_declaration (modifiers "final") type: (type_identifier) @key declarator: (_ !value) @emit)))
 (#any-of? @_name "RequiredArgsConstructor" "AllArgsConstructor")
 (#set! channel "bean")
 (#set! requires "org.springframework"))

; Events are heard by their class. Guava's, greenrobot's and CDI's work in the same way.

((method_declaration (modifiers (_ name: (_) @_name))
    parameters: (_ . (formal_parameter type: (_) @object) .)) @value @listen
 (#match? @_name "^((Transactional)?EventListener|ApplicationModuleListener)$")
 (#set! channel "event") (#set! typed) (#set! requires "org.springframework"))
((method_declaration
  (modifiers
    (annotation
      name: (_) @_name
      arguments: (_ [(class_literal (_) @object) (_ (class_literal (_) @object)) (_ (_ (class_literal (_) @object)))])))
  parameters: (_) @_parameters) @value @listen
 (#match? @_name "^(Transactional)?EventListener$")
 (#eq? @_parameters "()")
 (#set! channel "event") (#set! typed) (#set! requires "org.springframework"))
((method_declaration name: (_) @_name parameters: (_ . (formal_parameter type: (_) @object) .)) @value @listen
 (#eq? @_name "onApplicationEvent")
 (#set! channel "event") (#set! typed) (#set! requires "org.springframework"))
((method_invocation name: (_) @_name @emit arguments: (_ . (_) @object .))
 (#any-of? @_name "publishEvent" "registerEvent" "andEvent")
 (#set! channel "event") (#set! typed))

((method_declaration (modifiers (_ name: (_) @_name))
    parameters: (_ . (formal_parameter type: (_) @object) .)) @value @listen
 (#eq? @_name "Subscribe")
 (#set! channel "bus") (#set! typed) (#set! requires "com.google.common.eventbus org.greenrobot.eventbus"))
((method_invocation name: (_) @_name @emit arguments: (_ . (_) @object .))
 (#any-of? @_name "post" "postSticky")
 (#set! channel "bus") (#set! typed) (#set! requires "com.google.common.eventbus org.greenrobot.eventbus"))

((method_declaration parameters: (_ (formal_parameter (modifiers (_ name: (_) @_name)) type: (_) @object))) @value @listen
 (#any-of? @_name "Observes" "ObservesAsync")
 (#set! channel "observer") (#set! typed) (#set! requires "jakarta.enterprise javax.enterprise"))
((method_invocation name: (_) @_name @emit arguments: (_ . (_) @object .))
 (#any-of? @_name "fire" "fireAsync")
 (#set! channel "observer") (#set! typed) (#set! requires "jakarta.enterprise javax.enterprise"))

; A controller's methods that run before each of its routes

((method_declaration (modifiers (_ name: (_) @_name) @listen) @_modifiers) @value
 (#any-of? @_name "ModelAttribute" "InitBinder")
 (#not-match? @_modifiers "Mapping\\b")
 (#set! channel "route") (#set! typed) (#set! requires "org.springframework.web"))

; Views. A controller's method returns the name of one, unless its result is the response itself.

((class_declaration
  (modifiers (_ name: (_) @_name)) @_class
  body: (_ (method_declaration
    (modifiers)? @_method
    body: (_ [(return_statement [(string_literal) @key @render (ternary_expression (string_literal) @key @render)])
              (_ (return_statement (string_literal) @key @render))
              (_ (_ (return_statement (string_literal) @key @render)))
              (_ (_ (_ (return_statement (string_literal) @key @render))))
              (_ (_ (_ (_ (return_statement (string_literal) @key @render)))))]))))
 (#any-of? @_name "Controller" "ControllerAdvice")
 (#not-match? @_class "@ResponseBody")
 (#not-match? @_method "@(ResponseBody|ModelAttribute)")
 (#set! name_pattern "^([\\w/.-]+)(?: *::.*)?$")
 (#set! requires "org.springframework"))
((class_declaration
  (modifiers (_ name: (_) @_name)) @_class
  body: (_
    (field_declaration declarator: (_ name: (_) @_constant value: (string_literal) @key))
    (method_declaration
      (modifiers)? @_method
      body: (_ [(return_statement (identifier) @render)
                (_ (return_statement (identifier) @render))
                (_ (_ (return_statement (identifier) @render)))
                (_ (_ (_ (return_statement (identifier) @render))))
                (_ (_ (_ (_ (return_statement (identifier) @render)))))]))))
 (#any-of? @_name "Controller" "ControllerAdvice")
 (#eq? @_constant @render)
 (#not-match? @_class "@ResponseBody")
 (#not-match? @_method "@(ResponseBody|ModelAttribute)")
 (#set! name_pattern "^([\\w/.-]+)(?: *::.*)?$")
 (#set! requires "org.springframework"))
([(object_creation_expression type: (_) @_name arguments: (_ . (string_literal) @key))
  (method_invocation name: (_) @_name arguments: (_ . (string_literal) @key .))] @render
 (#any-of? @_name "ModelAndView" "setViewName")
 (#set! name_pattern "^([\\w/.-]+)(?: *::.*)?$")
 (#set! requires "org.springframework.web"))
((method_invocation name: (_) @_name arguments: (_ . (string_literal) @key . (_) .)) @render
 (#eq? @_name "process")
 (#set! requires "org.thymeleaf"))

; A redirect is a link, since the browser makes the next request.
((string_literal . (string_fragment) @words .)
 (#match? @words "^(redirect|forward):/")
 (#set! name_pattern "^\\w+:(.+)")
 (#set! requires "org.springframework"))
((return_statement (binary_expression left: (string_literal . (string_fragment) @key .) @request))
 (#match? @key "^(redirect|forward):/.*/$")
 (#set! verb "GET") (#set! mention) (#set! open_ended) (#set! requires "org.springframework"))
((return_statement (string_literal . (string_fragment) @key .) @request)
 (#match? @key "^(redirect|forward):/")
 (#set! verb "GET") (#set! mention) (#set! requires "org.springframework"))

; The model gives templates their variables.

((method_invocation name: (_) @_name arguments: (_ . (string_literal) @key . (_) @value .)) @listen
 (#any-of? @_name "addAttribute" "addObject" "addFlashAttribute" "setVariable")
 (#set! channel "model") (#set! requires "org.springframework org.thymeleaf"))
((method_invocation object: (_) @_model name: (_) @_name arguments: (_ . (string_literal) @key . (_) @value .)) @listen
 (#eq? @_name "put")
 (#match? @_model "(?i)model")
 (#set! channel "model") (#set! requires "org.springframework.web"))
; Without a name, the class gives one, and a variable is usually named like its class.
((method_invocation name: (_) @_name arguments: (_ . (identifier) @key @value .)) @listen
 (#any-of? @_name "addAttribute" "addObject")
 (#set! channel "model") (#set! guess) (#set! requires "org.springframework"))
((_ (modifiers (_ name: (_) @_name) @cast) type: (_) @type)
 (#eq? @_name "ModelAttribute")
 (#set! requires "ModelAttribute"))
((annotation name: (_) @_name arguments: (_ . [(string_literal) @key (_ value: (string_literal) @key)])) @value @listen
 (#eq? @_name "ModelAttribute")
 (#set! channel "model") (#set! requires "org.springframework.web"))
((_ (modifiers (marker_annotation name: (_) @_name) @value @listen) type: (type_identifier) @key)
 (#eq? @_name "ModelAttribute")
 (#set! key "{lower}") (#set! channel "model") (#set! requires "org.springframework.web"))
; A form's object is the parameter before its errors.
((formal_parameters (formal_parameter type: (_) @type) @cast . (formal_parameter type: (_) @_next))
 (#any-of? @_next "BindingResult" "Errors")
 (#set! requires "org.springframework.validation"))
((formal_parameters (formal_parameter type: (type_identifier) @key) @value @listen . (formal_parameter type: (_) @_next))
 (#any-of? @_next "BindingResult" "Errors")
 (#not-match? @value "@(ModelAttribute|RequestBody)")
 (#set! key "{lower}") (#set! channel "model") (#set! requires "org.springframework.validation"))
