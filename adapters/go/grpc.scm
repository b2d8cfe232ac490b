; gRPC. The key is the service's name and the method's, as in the other languages.

; A server embeds the generated default, in the same file as its methods.
((source_file
  (type_declaration (type_spec
    name: (_) @_server
    type: (struct_type (field_declaration_list (field_declaration !name type: (_) @key @_default)))))
  (method_declaration
    receiver: (parameter_list (parameter_declaration type: [(type_identifier) @_receiver (pointer_type (_) @_receiver)]))
    name: (_) @key @_method) @listen)
 (#match? @_default "\\bUnimplemented\\w+Server$")
 (#match? @_method "^[A-Z]")
 (#eq? @_server @_receiver)
 (#set! channel "grpc") (#set! name_pattern "Unimplemented(\\w+)Server$") (#set! key "{} {lowercase}")
 (#set! any_language))

; Where the generated code is in the project, its interface leads to the servers in any file.
((type_spec name: (_) @key type: (interface_type (method_elem name: (_) @key) @value @listen))
 (#set! channel "grpc") (#set! name_pattern "^(\\w+)Server$") (#set! key "{} {lowercase}") (#set! any_language)
 (#set! file "[.]pb[.]go$") (#set! requires "google.golang.org/grpc"))
((method_declaration receiver: (parameter_list (parameter_declaration type: (pointer_type (_) @key))) name: (_) @key @emit)
 (#set! channel "grpc") (#set! name_pattern "^([a-z]\\w*)Client$") (#set! key "{upper} {lowercase}") (#set! any_language)
 (#set! file "[.]pb[.]go$") (#set! requires "google.golang.org/grpc"))

; A client is known by the type or the constructor in its declaration.
((call_expression
  function: (selector_expression
    operand: [(identifier) @maker (selector_expression field: (_) @maker) (call_expression function: (_) @key)]
    field: (_) @key)
  arguments: (argument_list . (_) @_context)) @emit
 (#match? @_context "(?i)^(ctx|context[.]|\\w*ctx$|[\\w.]+Context[(][)]$)")
 (#set! channel "grpc") (#set! name_pattern "\\w[.](?:New)?([A-Z]\\w*)Client\\b") (#set! key "{} {lowercase}")
 (#set! any_language))
