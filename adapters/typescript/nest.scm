; Routes. Those below one `src` folder share their application's prefix.

((class_body
  (decorator (call_expression function: (identifier) @verb arguments: (arguments . [
    [(string) (template_string) (identifier) (member_expression) (binary_expression)] @key
    (array (_) @key)
  ]))) @route
  . [(decorator) (comment)]? . [(decorator) (comment)]? . [(decorator) (comment)]? . [(decorator) (comment)]?
  . [(decorator) (comment)]? . [(decorator) (comment)]? . [(decorator) (comment)]? . [(decorator) (comment)]?
  . (method_definition) @value)
 (#any-of? @verb "Get" "Post" "Put" "Patch" "Delete" "Head" "Options" "All")
 (#set! in_order)
 (#set! router "nest {file}")
 (#set! file "^(?:(.*?/)src/)?")
 (#set! requires "@nestjs/common"))
((class_body
  (decorator (call_expression function: (identifier) @verb arguments: (_) @_arguments)) @route
  . [(decorator) (comment)]? . [(decorator) (comment)]? . [(decorator) (comment)]? . [(decorator) (comment)]?
  . [(decorator) (comment)]? . [(decorator) (comment)]? . [(decorator) (comment)]? . [(decorator) (comment)]?
  . (method_definition) @value)
 (#any-of? @verb "Get" "Post" "Put" "Patch" "Delete" "Head" "Options" "All")
 (#eq? @_arguments "()")
 (#set! key "")
 (#set! in_order)
 (#set! router "nest {file}")
 (#set! file "^(?:(.*?/)src/)?")
 (#set! requires "@nestjs/common"))
((_
  (decorator (call_expression function: (identifier) @_name arguments: (arguments . [
    [(string) (template_string) (identifier) (member_expression) (binary_expression)] @key
    (array . (_) @key)
    (object (pair key: (_) @_option value: (_) @key))
  ]))) @mount
  [(class_declaration) (class_body)] @body)
 (#eq? @_name "Controller")
 (#eq? @_option "path")
 (#not-kind? @key "array")
 (#set! requires "@nestjs/common"))
((call_expression function: (member_expression property: (_) @_method) arguments: (arguments . (_) @key)) @mount
 (#eq? @_method "setGlobalPrefix")
 (#set! router "nest {file}")
 (#set! file "^(?:(.*?/)src/)?")
 (#set! requires "@nestjs"))

; Guards, interceptors, pipes, filters and middleware

((decorator (call_expression function: (identifier) @_name
  arguments: (arguments [(identifier) (new_expression)] @value))) @invoke
 (#eq? @_name "UseGuards")
 (#set! method "canActivate")
 (#set! requires "@nestjs/common"))
((decorator (call_expression function: (identifier) @_name
  arguments: (arguments [(identifier) (new_expression)] @value))) @invoke
 (#eq? @_name "UseInterceptors")
 (#set! method "intercept")
 (#set! requires "@nestjs/common"))
((decorator (call_expression function: (identifier) @_name
  arguments: (arguments [(identifier) (new_expression)] @value))) @invoke
 (#eq? @_name "UsePipes")
 (#set! method "transform")
 (#set! requires "@nestjs/common"))
((decorator (call_expression function: (identifier) @_name
  arguments: (arguments [(identifier) (new_expression)] @value))) @invoke
 (#eq? @_name "UseFilters")
 (#set! method "catch")
 (#set! requires "@nestjs/common"))
((call_expression
  function: (member_expression object: (_) @_consumer property: (_) @_method)
  arguments: (arguments (identifier) @value @invoke))
 (#eq? @_method "apply")
 (#match? @_consumer "(?i)^\\w*consumer\\b")
 (#set! method "use")
 (#set! requires "@nestjs/common"))

; Events, commands and messages

((class_body
  (decorator (call_expression function: (identifier) @_name arguments: (arguments . (_) @key))) @listen
  . (decorator)? . (decorator)? . (method_definition) @value)
 (#eq? @_name "OnEvent")
 (#set! channel "event")
 (#set! requires "@nestjs/event-emitter"))
((_
  (decorator (call_expression function: (identifier) @_name arguments: (arguments (identifier) @key)))
  [(class_declaration body: (_ (method_definition name: (_) @_method) @value @listen))
   (class_body (method_definition name: (_) @_method) @value @listen)])
 (#any-of? @_name "CommandHandler" "QueryHandler" "EventsHandler")
 (#any-of? @_method "execute" "handle")
 (#set! channel "cqrs")
 (#set! requires "@nestjs/cqrs"))
((call_expression
  function: (member_expression property: (_) @_method)
  arguments: (arguments . (new_expression constructor: (identifier) @key))) @emit
 (#any-of? @_method "execute" "publish" "apply")
 (#set! channel "cqrs")
 (#set! requires "@nestjs/cqrs"))
((class_body
  (decorator (call_expression function: (identifier) @_name arguments: (arguments . (_) @key))) @listen
  . (decorator)? . (decorator)? . (method_definition) @value)
 (#any-of? @_name "EventPattern" "MessagePattern")
 (#set! channel "queue")
 (#set! any_language)
 (#set! requires "@nestjs/microservices"))
((call_expression function: (member_expression property: (_) @_method) arguments: (arguments . (_) @key . (_) .)) @emit
 (#any-of? @_method "emit" "send")
 (#set! channel "queue")
 (#set! any_language)
 (#set! requires "@nestjs/microservices"))

; Bull. A processor's method takes the jobs of one name, or else all of them.

((_
  (decorator (call_expression function: (identifier) @_processor arguments: (arguments . (_) @key)))
  (class_declaration body: (class_body
    (decorator (call_expression function: (identifier) @_name
      arguments: (arguments . [(string) (identifier) (member_expression)] @key))) @listen
    . (method_definition) @value)))
 (#eq? @_processor "Processor")
 (#eq? @_name "Process")
 (#set! channel "named job")
 (#set! requires "@nestjs/bull"))
((_
  (decorator (call_expression function: (identifier) @_processor arguments: (arguments . (_) @key)))
  (class_declaration body: (class_body (decorator) @_name @listen . (method_definition) @value)))
 (#eq? @_processor "Processor")
 (#eq? @_name "@Process()")
 (#set! channel "job")
 (#set! requires "@nestjs/bull"))
((_
  (decorator (call_expression function: (identifier) @_processor arguments: (arguments . (_) @key)))
  (class_declaration body: (class_body (method_definition name: (_) @_name) @value @listen)))
 (#eq? @_processor "Processor")
 (#eq? @_name "process")
 (#set! channel "job")
 (#set! requires "@nestjs/bullmq"))
((call_expression function: (member_expression object: (member_expression) @maker property: (_) @_method)) @emit
 (#any-of? @_method "add" "addBulk")
 (#set! name_pattern "@InjectQueue\\([\"']?([^\"')]+)")
 (#set! channel "job")
 (#set! requires "@nestjs/bull @nestjs/bullmq"))
((call_expression
  function: (member_expression object: (member_expression) @maker property: (_) @_method)
  arguments: (arguments . (_) @key)) @emit
 (#eq? @_method "add")
 (#set! name_pattern "@InjectQueue\\([\"']?([^\"')]+)")
 (#set! channel "named job")
 (#set! requires "@nestjs/bull"))

; gRPC

((class_body
  (decorator (call_expression function: (identifier) @_name
    arguments: (arguments . (string) @key . (string) @key))) @listen
  . (decorator)? . (decorator)? . (method_definition) @value)
 (#any-of? @_name "GrpcMethod" "GrpcStreamMethod")
 (#set! key "{} {lowercase}")
 (#set! channel "grpc")
 (#set! any_language)
 (#set! requires "@nestjs/microservices"))
((class_body
  (decorator (call_expression function: (identifier) @_name arguments: (arguments . (string) @key .))) @listen
  . (decorator)? . (decorator)? . (method_definition name: (_) @key) @value)
 (#any-of? @_name "GrpcMethod" "GrpcStreamMethod")
 (#set! key "{} {lowercase}")
 (#set! channel "grpc")
 (#set! any_language)
 (#set! requires "@nestjs/microservices"))
((call_expression function: (member_expression object: (member_expression object: (this)) @maker
  property: (_) @key)) @emit
 (#set! name_pattern ":\\s*(\\w+?)(?:Client)?\\s*;?$")
 (#set! key "{} {lowercase}")
 (#set! channel "grpc")
 (#set! any_language)
 (#set! requires "@nestjs/microservices"))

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
