; Routes

((class_body
  (decorator (call_expression function: (identifier) @verb arguments: (arguments (string)? @key))) @route
  . [(decorator) (comment)]? . [(decorator) (comment)]? . [(decorator) (comment)]? . [(decorator) (comment)]?
  . [(decorator) (comment)]? . [(decorator) (comment)]? . [(decorator) (comment)]? . [(decorator) (comment)]?
  . (method_definition) @value)
 (#any-of? @verb "Get" "Post" "Put" "Patch" "Delete" "Head" "Options" "All")
 (#set! requires "@nestjs/common"))
([
  (export_statement
    (decorator (call_expression function: (identifier) @_name arguments: (arguments . (string) @key))) @mount
    (class_declaration) @body)
  (class_declaration
    (decorator (call_expression function: (identifier) @_name arguments: (arguments . (string) @key))) @mount
    (class_body) @body)
]
 (#eq? @_name "Controller")
 (#set! requires "@nestjs/common"))

; Injection, by a class or by a token

((export_statement
  (decorator (call_expression function: (identifier) @_name))
  (class_declaration name: (_) @key) @value @listen)
 (#eq? @_name "Injectable")
 (#set! channel "provider")
 (#set! requires "@nestjs/common"))
((class_declaration (decorator (call_expression function: (identifier) @_name)) name: (_) @key) @value @listen
 (#eq? @_name "Injectable")
 (#set! channel "provider")
 (#set! requires "@nestjs/common"))
((object (pair key: (_) @_provide value: (_) @key) (pair key: (_) @_use value: (_) @value)) @listen
 (#eq? @_provide "provide")
 (#any-of? @_use "useClass" "useFactory" "useExisting" "useValue")
 (#set! channel "provider")
 (#set! requires "@nestjs/common"))

((required_parameter
  (decorator (call_expression function: (identifier) @_name arguments: (arguments . (_) @key)))
  pattern: (identifier) @pattern @emit)
 (#eq? @_name "Inject")
 (#set! channel "provider")
 (#set! requires "@nestjs/common"))
((method_definition
  name: (_) @_name
  parameters: (formal_parameters
    (required_parameter !decorator pattern: (identifier) @pattern @emit type: (type_annotation (type_identifier) @key))))
 (#eq? @_name "constructor")
 (#set! channel "provider")
 (#set! requires "@nestjs/common"))
