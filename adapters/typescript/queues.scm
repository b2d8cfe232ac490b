; BullMQ and Bull

((new_expression constructor: (_) @_class arguments: (arguments . (_) @key . (_) @value)) @listen
 (#eq? @_class "Worker")
 (#set! channel "job")
 (#set! requires "bullmq"))
((new_expression
  constructor: (_) @_class
  arguments: (arguments . (_) . [(arrow_function) (function_expression !name)] @define.function))
 (#eq? @_class "Worker")
 (#set! name "process")
 (#set! hidden)
 (#set! requires "bullmq"))
((call_expression function: (member_expression object: (_) @maker property: (_) @_method)
  arguments: (arguments (_) @value .)) @listen
 (#eq? @_method "process")
 (#set! name_pattern "new \\w+(?:<.*>)?\\(\\s*[\"']?([^\"',)]+)")
 (#set! channel "job")
 (#set! requires "bull"))
((call_expression
  function: (member_expression object: (_) @_queue property: (_) @name)
  arguments: (arguments [(arrow_function) (function_expression !name)] @define.function .))
 (#eq? @name "process")
 (#match? @_queue "(?i)queue$")
 (#set! hidden))
((call_expression function: (member_expression object: (_) @maker property: (_) @_method)) @emit
 (#any-of? @_method "add" "addBulk" "upsertJobScheduler")
 (#set! name_pattern "new (?:Queue|Bull)(?:<.*>)?\\(\\s*[\"']?([^\"',)]+)")
 (#set! channel "job")
 (#set! requires "bull bullmq"))

; A queue that other files import is known there only by its variable.

((call_expression function: (member_expression object: (identifier) @key @object property: (_) @_method)
  arguments: (arguments (_) @value .)) @listen
 (#eq? @_method "process")
 (#match? @key "(?i)queue$")
 (#set! channel "queue variable"))
((call_expression function: (member_expression object: (identifier) @key @object property: (_) @_method)) @emit
 (#any-of? @_method "add" "addBulk")
 (#match? @key "(?i)queue$")
 (#set! channel "queue variable"))
((call_expression function: (member_expression object: (identifier) @key property: (_) @_method)
  arguments: (arguments . (string) . (_))) @emit
 (#eq? @_method "add")
 (#set! name_pattern "^(\\w+)Queue$")
 (#set! key "{kebab}")
 (#set! channel "job")
 (#set! guess))

; RabbitMQ and Kafka

((call_expression function: (member_expression property: (_) @_method)
  arguments: (arguments . (string) @key . (_) @value)) @listen
 (#eq? @_method "consume")
 (#set! channel "queue")
 (#set! any_language)
 (#set! requires "amqplib amqp-connection-manager"))
((call_expression
  function: (member_expression property: (_) @name)
  arguments: (arguments . (string) . [(arrow_function) (function_expression !name)] @define.function))
 (#eq? @name "consume")
 (#set! hidden)
 (#set! requires "amqp"))
((call_expression function: (member_expression property: (_) @_method) arguments: (arguments . (string) @key)) @emit
 (#eq? @_method "sendToQueue")
 (#set! channel "queue")
 (#set! any_language))
((call_expression
  function: (member_expression property: (_) @_method)
  arguments: (arguments . (object (pair key: (_) @_option value: [(string) @key (array (string) @key)])))) @listen
 (#eq? @_method "subscribe")
 (#any-of? @_option "topic" "topics")
 (#set! channel "queue")
 (#set! any_language)
 (#set! requires "kafkajs"))
((call_expression
  function: (member_expression object: (_) @_producer property: (_) @_method)
  arguments: (arguments . (object (pair key: (_) @_option value: (string) @key)))) @emit
 (#eq? @_method "send")
 (#match? @_producer "(?i)producer$")
 (#eq? @_option "topic")
 (#set! channel "queue")
 (#set! any_language))
