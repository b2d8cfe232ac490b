; Tasks. A function has these methods only once a decorator has made a task of it, so no import is needed.

((call function: (attribute object: [(identifier) (attribute)] @value attribute: (_) @_method)) @invoke
 (#any-of? @_method
  "delay" "delay_on_commit" "apply_async" "apply_async_on_commit" "apply" "s" "si" "signature" "enqueue" "aenqueue"
  "send" "send_with_options" "kiq"))

((decorated_definition
  (decorator (call function: (_) @_task arguments: (_ (keyword_argument name: (_) @_keyword value: (string) @key))))
  definition: (_) @value) @listen
 (#match? @_task "(^shared_|\\.)task$")
 (#eq? @_keyword "name")
 (#set! channel "task"))
((call function: [(identifier) @_name (attribute attribute: (_) @_name)] arguments: (_ . (string) @key)) @emit
 (#any-of? @_name "send_task" "signature")
 (#set! channel "task"))
; A task that is given no name has its dotted path.
((call function: (attribute attribute: (_) @_method) arguments: (_ . (string (string_content) @value))) @invoke
 (#eq? @_method "send_task"))

((call
  function: [(identifier) @_name (attribute attribute: (_) @_name)]
  arguments: (_ . [(identifier) @value (attribute) @value (string (string_content) @value)])) @invoke
 (#any-of? @_name "enqueue" "enqueue_call" "on_commit")
 (#set! requires "rq django_rq flask_rq2 django.db"))
((call
  function: (attribute attribute: (_) @_method)
  arguments: (_ . (_) . [(identifier) @value (attribute) @value (string (string_content) @value)])) @invoke
 (#any-of? @_method "enqueue_in" "enqueue_at")
 (#set! requires "rq django_rq rq_scheduler"))

; Django's commands are named after their files.

((function_definition name: (_) @_name) @listen @value
 (#eq? @_name "handle")
 (#set! key "{file}")
 (#set! channel "command")
 (#set! file "(?:^|/)management/commands/(\\w+)\\.py$"))
((call function: [(identifier) @_name (attribute attribute: (_) @_name)] arguments: (_ . (string) @key)) @emit
 (#eq? @_name "call_command")
 (#set! channel "command"))

; RabbitMQ's queues

((call
  function: (attribute attribute: (_) @_method)
  arguments: (_
    . [(string) @key (keyword_argument value: (string) @key)]
    . [(identifier) @value (attribute) @value (keyword_argument value: (_) @value)])) @listen
 (#eq? @_method "basic_consume")
 (#set! channel "queue")
 (#set! any_language))
((call function: (attribute attribute: (_) @_method)
    arguments: (_ (keyword_argument name: (_) @_keyword value: (string) @key))) @emit
 (#eq? @_method "basic_publish")
 (#eq? @_keyword "routing_key")
 (#set! channel "queue")
 (#set! any_language))

; gRPC. The generated base class and stub are named after the service.

((class_definition
  superclasses: (_ (_) @key @_base)
  body: (_ [(function_definition name: (_) @key) @listen @value
            (decorated_definition definition: (_ name: (_) @key) @listen @value)]))
 (#match? @_base "Servicer$")
 (#set! name_pattern "(\\w+)Servicer$")
 (#set! key "{} {lowercase}")
 (#set! channel "grpc")
 (#set! any_language))
((call function: (attribute object: (_) @maker attribute: (_) @key)) @emit
 (#match? @key "^[A-Z]")
 (#set! name_pattern "(\\w+)Stub\\b")
 (#set! key "{} {lowercase}")
 (#set! channel "grpc")
 (#set! any_language))

; A dotted path in a string, as settings and patches have, names a symbol. Where it is kept or loaded, it also has that
; symbol's value, which a loader passes on.

((string_content) @reference (#match? @reference "^[a-z_]\\w*((\\.\\w+)*\\.[A-Z]\\w*|(\\.\\w+){2,})$") (#set! dotted))
; Two small words are more often a file's name or a key.
((call function: [(identifier) @_name (attribute attribute: (_) @_name)]
    arguments: (_ (string (string_content) @reference)))
 (#any-of? @_name "patch" "import_string" "send_task" "enqueue" "enqueue_in" "enqueue_at")
 (#match? @reference "^[a-z_]\\w*\\.\\w+$")
 (#set! dotted))
((string_content) @label (#match? @label "^[a-z_]\\w*\\.[^A-Z\\W]\\w*$") (#set! name_pattern "(\\w+)$"))
([(list (string (string_content) @value) @same)
  (tuple (string (string_content) @value) @same)
  (pair value: (string (string_content) @value) @same)
  (assignment right: (string (string_content) @value) @same)]
 (#match? @value "^[a-z_]\\w*(\\.\\w+)*\\.[A-Z]\\w*$|^[a-z_]\\w*(\\.\\w+){2,}$"))
((pair value: [(list . (string) @_first) (tuple . (string) @_first) (string) @_first] @value) @same
 (#match? @_first "^.[a-z_]\\w*((\\.\\w+)*\\.[A-Z]\\w*|(\\.\\w+){2,}).$"))
((call function: (_) @_loader arguments: (_ . (string (string_content) @value) @same))
 (#match? @_loader "(^|\\.)import_string$")
 (#match? @value "^[a-z_]\\w*(\\.\\w+)+$"))
((block
  (expression_statement
    (assignment right: (call function: (attribute object: (identifier) @value attribute: (_) @_split))))
  (return_statement (call function: (identifier) @_getter) @same)) @_body
 (#any-of? @_split "rpartition" "rsplit")
 (#eq? @_getter "getattr")
 (#match? @_body "import_module\\(|__import__\\(")
 (#set! requires "import_module __import__"))
