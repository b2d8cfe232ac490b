; Lombok's members. An annotation is on the class, for all fields that are not static, or else on one field.
; Of two patterns that make the same member, the first wins.

; Getters

((_ (modifiers) @_class
    body: [(class_body (field_declaration (modifiers)? @_field type: (_) @type
          declarator: (_ name: (_) @name) @define.function))
           (_ (enum_body_declarations
             (field_declaration (modifiers)? @_field type: (_) @type declarator: (_ name: (_) @name) @define.function)))])
 (#match? @_class "@(lombok\\.)?(Data|Getter|Value)\\b")
 (#not-match? @_class "fluent *= *true")
 (#not-match? @_field "\\bstatic\\b|@Getter\\([^)]*NONE")
 (#not-eq? @type "boolean")
 (#set! name "get{upper}") (#set! generated) (#set! requires "lombok"))
((field_declaration (modifiers) @_field type: (_) @type declarator: (_ name: (_) @name) @define.function)
 (#match? @_field "@(lombok\\.)?Getter\\b")
 (#not-match? @_field "@Getter\\([^)]*NONE")
 (#not-eq? @type "boolean")
 (#set! name "get{upper}") (#set! generated) (#set! requires "lombok"))
; A flag that is named `isOpen` has the accessors of one that is named `open`.
((_ (modifiers) @_class
    body: [(class_body
             (field_declaration (modifiers)? @_field type: (boolean_type) @type
               declarator: (_ name: (_) @name) @define.function))
           (_ (enum_body_declarations
             (field_declaration (modifiers)? @_field type: (boolean_type) @type
               declarator: (_ name: (_) @name) @define.function)))])
 (#match? @_class "@(lombok\\.)?(Data|Getter|Value)\\b")
 (#not-match? @_class "fluent *= *true")
 (#not-match? @_field "\\bstatic\\b|@Getter\\([^)]*NONE")
 (#not-match? @name "^is[A-Z]")
 (#set! name "is{upper}") (#set! generated) (#set! requires "lombok"))
((field_declaration (modifiers) @_field type: (boolean_type) @type declarator: (_ name: (_) @name) @define.function)
 (#match? @_field "@(lombok\\.)?Getter\\b")
 (#not-match? @_field "@Getter\\([^)]*NONE")
 (#not-match? @name "^is[A-Z]")
 (#set! name "is{upper}") (#set! generated) (#set! requires "lombok"))
([(class_declaration
    (modifiers) @_marks
    body: (_ (field_declaration type: (boolean_type) @type declarator: (_ name: (_) @name) @define.function)))
  (field_declaration (modifiers) @_marks type: (boolean_type) @type declarator: (_ name: (_) @name) @define.function)]
 (#match? @_marks "@(lombok\\.)?(Data|Getter|Value)\\b")
 (#not-match? @_marks "@Value\\(\"")
 (#match? @name "^is[A-Z]")
 (#set! generated) (#set! requires "lombok"))

; A fluent getter and setter share the field's name, so one member with the getter's result stands for both.
((class_declaration
  (modifiers) @_class
  body: (_ (field_declaration (modifiers)? @_field type: (_) @type declarator: (_ name: (_) @name) @define.function)))
 (#match? @_class "@Accessors\\([^)]*fluent *= *true")
 (#match? @_class "@(Data|Getter|Setter|Value)\\b")
 (#not-match? @_field "\\bstatic\\b")
 (#set! variadic) (#set! generated) (#set! requires "lombok"))

; Setters

((class_declaration
  (modifiers) @_class
  name: (_) @type
  body: (_ (field_declaration (modifiers)? @_field type: (_) @argument declarator: (_ name: (_) @name) @define.function)))
 (#match? @_class "@Accessors\\([^)]*chain *= *true")
 (#match? @_class "@(Data|Setter)\\b")
 (#not-match? @_class "fluent *= *true")
 (#not-match? @_field "\\b(static|final)\\b|@Setter\\([^)]*NONE")
 (#set! name "set{upper}") (#set! generated) (#set! requires "lombok"))
((class_declaration
  (modifiers) @_class
  body: (_ (field_declaration (modifiers)? @_field type: (_) @argument
      declarator: (_ name: (_) @name) @define.function) @_all))
 (#match? @_class "@(lombok\\.)?(Data|Setter)\\b")
 (#not-match? @_class "(fluent|chain) *= *true")
 (#not-match? @_field "\\b(static|final)\\b|@Setter\\([^)]*NONE")
 (#not-match? @_all "\\bboolean +is[A-Z]")
 (#set! name "set{upper}") (#set! generated) (#set! requires "lombok"))
((field_declaration (modifiers) @_field type: (_) @argument declarator: (_ name: (_) @name) @define.function) @_all
 (#match? @_field "@(lombok\\.)?Setter\\b")
 (#not-match? @_all "@Setter\\([^)]*NONE|\\bboolean +is[A-Z]")
 (#set! name "set{upper}") (#set! generated) (#set! requires "lombok"))
([(class_declaration
    (modifiers) @_marks
    body: (_ (field_declaration type: (boolean_type) @argument declarator: (_ name: (_) @name) @define.function)))
  (field_declaration (modifiers) @_marks type: (boolean_type) @argument declarator: (_ name: (_) @name) @define.function)]
 (#match? @_marks "@(lombok\\.)?(Data|Setter)\\b")
 (#set! name_pattern "^is([A-Z].*)") (#set! name "set{}") (#set! generated) (#set! requires "lombok"))

((_ (modifiers (_ name: (_) @_name))
    name: (_) @type
    [(class_body (field_declaration (modifiers)? @_field type: (_) @argument
          declarator: (_ name: (_) @name) @define.function))
     (formal_parameters (formal_parameter type: (_) @argument name: (_) @name) @define.function)])
 (#eq? @_name "With")
 (#not-match? @_field "\\bstatic\\b")
 (#set! name "with{upper}") (#set! generated) (#set! requires "lombok"))
((class_declaration
  name: (_) @type
  body: (_ (field_declaration (modifiers (_ name: (_) @_name)) type: (_) @argument
      declarator: (_ name: (_) @name) @define.function)))
 (#eq? @_name "With")
 (#set! name "with{upper}") (#set! generated) (#set! requires "lombok"))

; Builders. The annotation's node stands for the builder's class.

([(class_declaration (modifiers (_ name: (_) @_name) @define.class) name: (_) @name)
  (record_declaration (modifiers (_ name: (_) @_name) @define.class) name: (_) @name)
  (constructor_declaration (modifiers (_ name: (_) @_name) @define.class) name: (_) @name)]
 (#any-of? @_name "Builder" "SuperBuilder" "lombok.Builder")
 (#set! name "{}Builder") (#set! generated) (#set! requires "lombok"))
((modifiers (_ name: (_) @_name @name @define.function) @type)
 (#any-of? @_name "Builder" "SuperBuilder" "lombok.Builder")
 (#set! name "builder") (#set! static) (#set! generated) (#set! requires "lombok"))
((modifiers (annotation name: (_) @_name @name @define.function) @type)
 (#any-of? @_name "Builder" "SuperBuilder" "lombok.Builder")
 (#match? @type "toBuilder *= *true")
 (#set! name "toBuilder") (#set! generated) (#set! requires "lombok"))
((_ (modifiers (_ name: (_) @_name @name @define.function) @container) name: (_) @type !type)
 (#any-of? @_name "Builder" "SuperBuilder" "lombok.Builder")
 (#set! name "build") (#set! generated) (#set! requires "lombok"))
((_ (modifiers (_ name: (_) @_name) @container @type)
    !type
    [(class_body (field_declaration (modifiers)? @_field type: (_) @argument
          declarator: (_ name: (_) @name) @define.function))
     (formal_parameters (formal_parameter type: (_) @argument name: (_) @name) @define.function)])
 (#any-of? @_name "Builder" "SuperBuilder" "lombok.Builder")
 (#not-match? @_field "\\bstatic\\b")
 (#set! generated) (#set! requires "lombok"))
((class_declaration
  (modifiers (_ name: (_) @_name) @container @type)
  body: (_ (field_declaration (modifiers (marker_annotation name: (_) @_mark))
      declarator: (_ name: (_) @name) @define.function)))
 (#any-of? @_name "Builder" "SuperBuilder" "lombok.Builder")
 (#eq? @_mark "Singular")
 (#set! name "{singular} clear{upper}") (#set! variadic) (#set! generated) (#set! requires "lombok"))

; Factories and loggers. A generated constructor needs no symbol, since `new` then leads to the class.

((class_declaration
  (modifiers (annotation arguments: (_
        (element_value_pair key: (_) @_key value: (_ (string_fragment) @name)) @define.function)))
  name: (_) @type)
 (#any-of? @_key "staticName" "staticConstructor")
 (#set! static) (#set! variadic) (#set! generated) (#set! requires "lombok"))
((modifiers (_ name: (_) @_name @name @define.field))
 (#match? @_name "^(X?Slf4j|Log|Log4j2?|CommonsLog|JBossLog|Flogger)$")
 (#set! name "log") (#set! type "Logger") (#set! static) (#set! generated) (#set! requires "lombok.extern"))
