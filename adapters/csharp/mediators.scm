; MediatR and its like, and MassTransit. A handler takes the messages of one class.

((class_declaration
  (base_list) @_bases
  body: (_ (method_declaration name: (_) @_name parameters: (_ . (parameter type: (_) @object))) @value @listen))
 (#match? @_bases "\\b(I?(Stream)?(Request|Notification|Command|Query|\\w*Event)Handler|IHandleMessages)<")
 (#any-of? @_name "Handle" "HandleAsync")
 (#set! channel "mediator") (#set! typed))
((method_declaration
  name: (_) @_name
  parameters: (_ . (parameter type: (generic_name (identifier) @_context (type_argument_list (_) @object))))) @value @listen
 (#eq? @_name "Consume")
 (#eq? @_context "ConsumeContext")
 (#set! channel "mediator") (#set! typed))
((invocation_expression
  function: (member_access_expression expression: _ @_sender name: (_) @emit)
  arguments: (_ . (_) @object))
 (#match? @emit "^(Send|Publish|Dispatch|CreateStream)(Async)?(<|$)")
 (#match? @_sender "(?i)mediat|sender|publish|dispatch|bus|endpoint|context")
 (#set! channel "mediator") (#set! typed))
; An entity keeps its events, and other code publishes them later.
((invocation_expression function: [(identifier) @emit (member_access_expression name: (_) @emit)]
    arguments: (_ . (_) @object .))
 (#match? @emit "^(Add|Raise|Register|Queue)DomainEvent$")
 (#set! channel "mediator") (#set! typed) (#set! guess))

; gRPC. The generated classes are seldom in the repository, but their names tell the service.

((class_declaration
  (base_list . (_) @key)
  body: (_ (method_declaration name: (_) @key parameters: (_) @_parameters) @value @listen))
 (#match? @_parameters "\\bServerCallContext\\b")
 (#set! name_pattern "(\\w+)Base$") (#set! key "{} {lowercase}") (#set! channel "grpc") (#set! any_language))
((invocation_expression
  function: (member_access_expression expression: [(identifier) (member_access_expression)] @maker
    name: (identifier) @key @emit)
  arguments: (_ . (_)))
 (#match? @maker "(?i)(client|service|stub)$")
 (#set! name_pattern "(?:\\w\\.|^)(\\w+?)(?:Client[ (>]|Async$)") (#set! key "{} {lowercase}")
 (#set! channel "grpc") (#set! any_language))
