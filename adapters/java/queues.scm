; Messages between processes: RabbitMQ, Kafka, JMS and gRPC.

; A queue that a string names is the same in any language.

([(method_declaration
    (modifiers
      (annotation
        name: (_) @_name
        arguments: (_ (_ key: (_) @_key value: [(_) @key (element_value_array_initializer (_) @key)]))))) @value @listen
  (class_declaration
    (modifiers
      (annotation
        name: (_) @_name
        arguments: (_ (_ key: (_) @_key value: [(_) @key (element_value_array_initializer (_) @key)]))))
    body: (_ (method_declaration (modifiers (_ name: (_) @_handler))) @value @listen))]
 (#any-of? @_name "RabbitListener" "KafkaListener" "JmsListener")
 (#any-of? @_key "queues" "topics" "destination")
 (#any-of? @_handler "RabbitHandler" "KafkaHandler")
 (#kind? @key "string_literal")
 (#set! channel "queue") (#set! any_language) (#set! requires "org.springframework"))
((method_declaration
  (modifiers
    (annotation
      name: (_) @_name
      arguments: (_ (_ value: [(annotation arguments: (_ (_ key: (_) @_key value: (string_literal) @key)))
                               (_ (annotation arguments: (_ (_ key: (_) @_key
                                       value: (string_literal) @key))))]))))) @value @listen
 (#eq? @_name "RabbitListener")
 (#eq? @_key "key")
 (#set! channel "routing-key") (#set! requires "org.springframework.amqp"))

((method_invocation object: (_) @_sender name: (_) @_name @emit arguments: (_ . (string_literal) @key . (_) .))
 (#any-of? @_name "convertAndSend" "convertSendAndReceive" "send")
 (#set! channel "queue") (#set! any_language) (#set! requires "org.springframework.amqp"))
((method_invocation object: (_) @_sender name: (_) @_name @emit arguments: (_ . (string_literal) @key . (_)))
 (#any-of? @_name "send" "convertAndSend")
 (#match? @_sender "(?i)template|kafka|jms|producer")
 (#set! channel "queue") (#set! any_language) (#set! requires "org.springframework.kafka org.springframework.jms"))
((object_creation_expression type: (_) @_name arguments: (_ . (string_literal) @key)) @emit
 (#match? @_name "^ProducerRecord\\b")
 (#set! channel "queue") (#set! any_language) (#set! requires "org.apache.kafka"))
; After an exchange comes a routing key, which is often the queue's name too.
((method_invocation name: (_) @_name @emit arguments: (_ . (_) . (string_literal) @key . (_)))
 (#any-of? @_name "convertAndSend" "convertSendAndReceive")
 (#set! channel "routing-key") (#set! requires "org.springframework.amqp"))
((method_invocation name: (_) @_name @emit arguments: (_ . (_) . (string_literal) @key . (_)))
 (#any-of? @_name "convertAndSend" "convertSendAndReceive" "basicPublish")
 (#set! channel "queue") (#set! any_language) (#set! guess) (#set! requires "org.springframework.amqp com.rabbitmq"))

; Two constants of one name are likely to be the same.

([(method_declaration
    (modifiers
      (annotation
        name: (_) @_name
        arguments: (_ (_ key: (_) @_key value: [(_) @key (element_value_array_initializer (_) @key)]))))) @value @listen
  (class_declaration
    (modifiers
      (annotation
        name: (_) @_name
        arguments: (_ (_ key: (_) @_key value: [(_) @key (element_value_array_initializer (_) @key)]))))
    body: (_ (method_declaration (modifiers (_ name: (_) @_handler))) @value @listen))]
 (#any-of? @_name "RabbitListener" "KafkaListener" "JmsListener")
 (#any-of? @_key "queues" "topics" "destination")
 (#any-of? @_handler "RabbitHandler" "KafkaHandler")
 (#match? @key "^([\\w.]+\\.)?[A-Z][A-Z0-9_]+$")
 (#set! key "{last}") (#set! channel "queue-constant") (#set! guess) (#set! requires "org.springframework"))
((method_invocation object: (_) @_sender name: (_) @_name @emit arguments: (_ (_) @key . (_)))
 (#any-of? @_name "send" "convertAndSend" "convertSendAndReceive")
 (#match? @_sender "(?i)template|kafka|jms|rabbit|amqp|producer")
 (#match? @key "^([\\w.]+\\.)?[A-Z][A-Z0-9_]+$")
 (#set! key "{last}") (#set! channel "queue-constant")
 (#set! requires "org.springframework.amqp org.springframework.kafka org.springframework.jms"))

; Where the key is computed, the class of the message is all there is to go by.

((method_declaration (modifiers (_ name: (_) @_name)) parameters: (_ . (formal_parameter type: (_) @object))) @value @listen
 (#match? @_name "^(Rabbit|Kafka|Jms)(Listener|Handler)$")
 (#not-any-of? @object "Object" "String")
 (#set! channel "payload") (#set! typed) (#set! guess) (#set! requires "org.springframework"))
((method_invocation name: (_) @_name @emit arguments: [(_ . (_) @_key . (_) @object .) (_ . (_) . (_) @_key . (_) @object)])
 (#any-of? @_name "convertAndSend" "convertSendAndReceive")
 (#not-kind? @_key "string_literal")
 (#set! channel "payload") (#set! typed) (#set! requires "org.springframework.amqp"))
((method_invocation object: (_) @_sender name: (_) @_name @emit arguments: (_ . (_) @_key (_) @object .))
 (#any-of? @_name "send" "convertAndSend")
 (#match? @_sender "(?i)template|kafka|jms|producer")
 (#not-match? @_key "^\"[^\"]*\"$|^([\\w.]+\\.)?[A-Z][A-Z0-9_]+$")
 (#set! channel "payload") (#set! typed) (#set! requires "org.springframework.kafka org.springframework.jms"))

; gRPC. The generated classes are seldom in the repository, but their names tell the service.

((class_declaration
  superclass: (_ (_) @key)
  body: (_ (method_declaration name: (_) @key parameters: (_) @_parameters) @value @listen))
 (#match? @_parameters "\\bStreamObserver\\b")
 (#set! name_pattern "(\\w+)ImplBase$") (#set! key "{} {lowercase}")
 (#set! channel "grpc") (#set! any_language) (#set! requires "io.grpc"))
((method_invocation
  object: [(identifier) @maker
           (field_access) @maker
           (method_invocation object: [(identifier) (field_access)] @maker name: (_) @_option)]
  name: (_) @key @emit
  arguments: (_ . (_)))
 (#match? @_option "^(with[A-Z]|new\\w*Stub$)")
 (#not-match? @key "^(with[A-Z]|new\\w*Stub$)")
 (#set! name_pattern "\\b([A-Z]\\w*?)(?:Grpc(?:\\.|$)|(?:Blocking(?:V2)?|Future)?Stub\\b)") (#set! key "{} {lowercase}")
 (#set! channel "grpc") (#set! any_language) (#set! requires "io.grpc net.devh.boot.grpc io.quarkus.grpc"))
; A class that is handed its stub need not import gRPC itself.
((method_invocation object: [(identifier) (field_access)] @maker name: (_) @key @emit arguments: (_ . (_)))
 (#match? @maker "(?i)(stub|client|service)$")
 (#set! name_pattern "\\b([A-Z]\\w*?)(?:Grpc\\.|(?:Blocking(?:V2)?|Future)Stub\\b)") (#set! key "{} {lowercase}")
 (#set! channel "grpc") (#set! any_language))
