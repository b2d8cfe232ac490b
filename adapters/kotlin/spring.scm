; Spring's events

((function_declaration
  (modifiers (annotation [(user_type) @_name (constructor_invocation (user_type) @_name)]))
  (function_value_parameters . (parameter (_) @object .) .)) @value @listen
 (#match? @_name "^(Transactional)?EventListener$")
 (#set! channel "event") (#set! typed) (#set! requires "org.springframework"))
((call_expression . (navigation_expression (identifier) @_name @emit .) (value_arguments . (_) @object .))
 (#eq? @_name "publishEvent")
 (#set! channel "event") (#set! typed))

; Entities and their repositories

((class_declaration
  (modifiers
    (annotation
      (constructor_invocation
        (user_type) @_name
        (_ [(value_argument . (string_literal) @key)
            (value_argument . (identifier) @_key (string_literal) @key)]))) @table))
 (#eq? @_name "Table")
 (#eq? @_key "name")
 (#set! requires "jakarta.persistence javax.persistence org.springframework.data"))
((class_declaration
  (modifiers
    (annotation
      (constructor_invocation
        (user_type) @_name
        (_ [(value_argument . (string_literal) @key)
            (value_argument . (identifier) @_key (string_literal) @key)]))))) @model
 (#eq? @_name "Table")
 (#eq? @_key "name")
 (#set! requires "jakarta.persistence javax.persistence org.springframework.data"))
((class_declaration (modifiers (annotation (user_type) @_name)) @_marks name: (_) @key @table)
 (#eq? @_name "Entity")
 (#not-match? @_marks "@(Table|DiscriminatorValue)\\b")
 (#set! key "{snake}") (#set! requires "jakarta.persistence javax.persistence org.springframework.data"))
((class_declaration (modifiers (annotation (user_type) @_name)) name: (_) @key) @model
 (#eq? @_name "Entity")
 (#set! key "{snake}") (#set! requires "jakarta.persistence javax.persistence org.springframework.data"))
((class_declaration "interface"
    (delegation_specifiers (_ (user_type (identifier) @_name . (type_arguments . (_) @type))))) @model
 (#match? @_name "Repository$"))

((call_expression . (navigation_expression . (identifier) @object (identifier) @access .) (value_arguments . (_)))
 (#match? @access "^(save(All)?(AndFlush)?|delete(All)?(By\\w+)?)$")
 (#set! writes))
((call_expression . (navigation_expression . (identifier) @object (identifier) @access .))
 (#match? @access "^(findAll|(find|exists|count)(All)?By[A-Z]\\w*)$"))
