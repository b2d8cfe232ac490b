; Tauri. The front end invokes a command by the name of its function.

(((attribute_item (attribute . (scoped_identifier) @_attribute))
  . [(attribute_item) (line_comment)]? . [(attribute_item) (line_comment)]? . [(attribute_item) (line_comment)]?
  . (function_item name: (_) @key) @value @listen)
 (#eq? @_attribute "tauri::command")
 (#set! channel "tauri") (#set! any_language))
(((attribute_item (attribute . (identifier) @_attribute))
  . [(attribute_item) (line_comment)]? . [(attribute_item) (line_comment)]? . [(attribute_item) (line_comment)]?
  . (function_item name: (_) @key) @value @listen)
 (#eq? @_attribute "command")
 (#set! channel "tauri") (#set! any_language) (#set! requires "tauri"))

; gRPC with tonic. A server implements the trait that has the service's name.

((impl_item
  trait: [(type_identifier) @key (scoped_type_identifier name: (_) @key)]
  body: (declaration_list (function_item name: (_) @key parameters: (_) @_parameters) @value @listen))
 (#match? @_parameters "\\bRequest<")
 (#set! channel "grpc") (#set! key "{} {camel|lowercase}") (#set! any_language) (#set! requires "tonic"))
((call_expression
  function: (field_expression value: [(identifier) @maker (field_expression field: (_) @maker)] field: (_) @key)
  arguments: (arguments . (_) .)) @emit
 (#set! channel "grpc") (#set! name_pattern "\\b([A-Z]\\w*)Client(?:::|<)") (#set! key "{} {camel|lowercase}")
 (#set! any_language)
 (#set! requires "tonic"))
