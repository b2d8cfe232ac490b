; Django's models: their tables, managers and relations

; A class is a model if it has Django's fields, or extends a model in a module of models. The app is the folder.

((class_definition
  body: (_ (class_definition
      body: (_ (expression_statement (assignment left: (_) @_option right: (string) @key)))))) @table
 (#eq? @_option "db_table")
 (#set! requires "django"))
((class_definition
  body: (_ (class_definition
      body: (_ (expression_statement (assignment left: (_) @_option right: (string) @key)))))) @model
 (#eq? @_option "db_table")
 (#set! requires "django"))
((class_definition name: (_) @key superclasses: (_)) @table @_class
 (#match? @_class "^[^:]*\\bmodels\\.Model\\b|\\n( {2,4}|\\t)\\w+ = models\\.\\w+(Field|Key)\\(")
 (#not-match? @_class "\\b(abstract|proxy) = True")
 (#set! key "{file}_{lowercase}")
 (#set! file "(?:^|/)([^/]+)/(?:models/.*|[^/]+)\\.py$")
 (#set! requires "django"))
((class_definition name: (_) @key superclasses: (_) @_bases) @table @_class
 (#match? @_bases "(Model|AbstractUser|AbstractBaseUser)\\s*[,)]")
 (#not-match? @_bases "\\bBaseModel\\b")
 (#not-match? @_class "\\b(abstract|proxy) = True")
 (#set! key "{file}_{lowercase}")
 (#set! file "(?:^|/)([^/]+)/models(?:/.*)?\\.py$")
 (#set! requires "django"))
; This leads nowhere for a class that has no table, which then has that of its parent.
((class_definition name: (_) @key superclasses: (_)) @model
 (#set! key "{file}_{lowercase}")
 (#set! file "(?:^|/)([^/]+)/models(?:/.*)?\\.py$")
 (#set! requires "django"))
((class_definition name: (_) @key superclasses: (_)) @model @_class
 (#match? @_class "^[^:]*\\bmodels\\.Model\\b|\\n( {2,4}|\\t)\\w+ = models\\.\\w+(Field|Key)\\(")
 (#set! key "{file}_{lowercase}")
 (#set! file "(?:^|/)([^/]+)/[^/]+\\.py$")
 (#set! requires "django"))
; Saving a form or a serializer saves its model.
((class_definition
  body: (_ (class_definition name: (_) @_meta
      body: (_ (expression_statement (assignment left: (_) @_option right: (_) @type)))))) @model
 (#eq? @_meta "Meta")
 (#eq? @_option "model"))

; Lists and dictionaries of models have `get`, `count` and `update` too, so those count only on what looks like a query.
; A write is placed at its method, since a read that starts the same chain would take its place.

((call function: (attribute object: (_) @object attribute: (_) @_method @access))
 (#match? @_method "^a?(save|delete|create|get_or_create|update_or_create|bulk_create|bulk_update)$")
 (#set! writes))
((call function: (attribute object: (_) @object attribute: (_) @_method @access))
 (#any-of? @_method "update" "aupdate")
 (#match? @object "\\.(objects|query)\\b|\\.(filter|filter_by|exclude|all)\\(|(queryset|qs)$")
 (#set! writes))
((call function: (attribute object: (attribute attribute: (_) @_manager) @object attribute: (_) @_method)) @access
 (#match? @_manager "^(\\w*objects|_default_manager|\\w+_set)$")
 (#not-match? @_method "^a?(create|update|bulk_create|bulk_update)$"))
((call function: (attribute object: [(identifier) (attribute)] @object attribute: (_) @_method)) @access
 (#any-of? @_method
  "all" "filter" "exclude" "first" "last" "exists" "order_by" "values_list" "select_related" "prefetch_related"
  "annotate" "aggregate" "refresh_from_db"))
((call function: (identifier) @_name arguments: (_ . (_) @object)) @access
 (#match? @_name "^a?get_(object|list)_or_404$"))

; A manager gives instances of the model that it is reached through.
((class_definition
    body: (_ (expression_statement (assignment left: (identifier) @name right: (call function: (_) @_maker)) @amend)))
 (#match? @_maker "Manager$|\\.as_manager$|\\.from_queryset\\(")
 (#set! of_owner)
 (#set! requires "django"))
((class_definition body: (_ (expression_statement (assignment left: (identifier) @name right: (call)) @amend)))
 (#match? @name "(^|_)objects$")
 (#set! of_owner)
 (#set! requires "django"))

; A relation names its model in a string, which needs no import.

((module (class_definition name: (_) @key superclasses: (_)) @listen @value)
 (#set! channel "model")
 (#set! file "(^|/)models(/.*)?\\.py$")
 (#set! requires "django"))
((module (decorated_definition definition: (class_definition name: (_) @key superclasses: (_)) @listen @value))
 (#set! channel "model")
 (#set! file "(^|/)models(/.*)?\\.py$")
 (#set! requires "django"))
((module) @ambient (#set! channel "model") (#set! requires "django.db"))

((assignment
  right: (call
    function: (_) @_field
    arguments: [(_ . (string) @self @_target) (_ (keyword_argument name: (_) @_to value: (string) @self @_target))]))
 (#match? @_field "(ForeignKey|OneToOneField|ManyToManyField)$")
 (#eq? @_to "to")
 (#match? @_target "^.self.$")
 (#set! as_type))
((assignment
  right: (call
    function: (_) @_field
    arguments: [(_ . (string) @reference) (_ (keyword_argument name: (_) @_to value: (string) @reference))]))
 (#match? @_field "(ForeignKey|OneToOneField|ManyToManyField)$")
 (#any-of? @_to "to" "through")
 (#match? @reference "^.(\\w+\\.)?[A-Z]\\w*.$")
 (#set! name_pattern "(\\w+).$")
 (#set! kinds "class")
 (#set! requires "django"))

((assignment
  left: (identifier) @name
  right: (call
    function: (_) @_field
    arguments: [(_ . [(string) (identifier) (attribute)] @type)
                (_ (keyword_argument name: (_) @_to value: (_) @type))])) @amend
 (#match? @_field "(ForeignKey|OneToOneField)$")
 (#eq? @_to "to")
 (#set! requires "django"))
((assignment
  left: (identifier) @name
  right: (call
    function: (_) @_field
    arguments: [(_ . [(string) (identifier) (attribute)] @type)
                (_ (keyword_argument name: (_) @_to value: (_) @type))])) @amend
 (#match? @_field "ManyToManyField$")
 (#eq? @_to "to")
 (#set! type "RelatedManager")
 (#set! requires "django"))

; The members that a field adds

((block (expression_statement (assignment left: (identifier) @name @define.field right: (call function: (_) @_field))))
 (#match? @_field "(ForeignKey|OneToOneField)$")
 (#set! name "{}_id")
 (#set! generated)
 (#set! requires "django.db"))
((block
  (expression_statement
    (assignment
      left: (identifier) @name @define.function
      right: (call function: (_) @_field arguments: (_ (keyword_argument name: (_) @_keyword))))))
 (#match? @_field "^models\\.\\w+Field$")
 (#eq? @_keyword "choices")
 (#set! name "get_{}_display")
 (#set! generated)
 (#set! requires "django.db"))

; `related_name` adds a member to the other model.
((call
  function: (_) @_field
  arguments: (_
    . [(keyword_argument name: (_) @_to value: (_) @owner) (string) @owner (identifier) @owner]
    (keyword_argument name: (_) @_keyword value: (string) @_name) @define.extension))
 (#match? @_field "(ForeignKey|ManyToManyField|OneToOneField)$")
 (#eq? @_to "to")
 (#eq? @_keyword "related_name")
 (#match? @_name "^.\\w+.$")
 (#set! requires "django.db"))
((class_definition
  body: (_
    (expression_statement
      (assignment
        right: (call
          function: (_) @_field
          arguments: (_ (keyword_argument name: (_) @_keyword
              value: (string (string_content) @name @define.field)))))))) @type
 (#match? @_field "(ForeignKey|ManyToManyField)$")
 (#eq? @_keyword "related_name")
 (#match? @name "^\\w+$")
 (#set! type "RelatedManager")
 (#set! requires "django.db"))
((class_definition
  body: (_
    (expression_statement
      (assignment
        right: (call
          function: (_) @_field
          arguments: (_ (keyword_argument name: (_) @_keyword
              value: (string (string_content) @name @define.field)))))))) @type
 (#match? @_field "OneToOneField$")
 (#eq? @_keyword "related_name")
 (#match? @name "^\\w+$")
 (#set! requires "django.db"))
; Without one, the member is named after the model.
((call
  function: (_) @_field
  arguments: (_
    "(" @define.extension
    . [(keyword_argument name: (_) @_to value: (_) @owner) (string) @owner (identifier) @owner]) @_arguments)
 (#match? @_field "(ForeignKey|ManyToManyField)$")
 (#eq? @_to "to")
 (#not-match? @_arguments "related_name")
 (#set! file "(?:^|/)models(?:/.*)?\\.py$")
 (#set! requires "django.db"))
((class_definition
  name: (_) @piece
  body: (_
    (expression_statement
      (assignment right: (call function: (_) @_field
          arguments: (_ "(" @container ")" @define.field) @_arguments))))) @type
 (#match? @_field "(ForeignKey|ManyToManyField)$")
 (#not-match? @_arguments "related_name")
 (#set! name "{lowercase}_set")
 (#set! type "RelatedManager")
 (#set! generated)
 (#set! file "(?:^|/)models(?:/.*)?\\.py$")
 (#set! requires "django.db"))

; Signals. One that a model sends is heard from where an instance of the sender is saved or deleted.

((decorated_definition
  (decorator
    (call
      function: (_) @_receiver
      arguments: (_ . (_) @_signal . (keyword_argument name: (_) @_keyword value: (_) @object))))
  definition: (_) @value) @listen
 (#match? @_receiver "(^|\\.)receiver$")
 (#match? @_signal "\\b(pre|post)_save\\b")
 (#eq? @_keyword "sender")
 (#set! channel "save")
 (#set! typed)
 (#set! requires "django"))
((call
  function: (attribute object: (_) @_signal attribute: (_) @_method)
  arguments: (_ . (_) @value [(identifier) @object (keyword_argument name: (_) @_keyword value: (_) @object)])) @listen
 (#eq? @_method "connect")
 (#match? @_signal "\\b(pre|post)_save$")
 (#eq? @_keyword "sender")
 (#set! channel "save")
 (#set! typed)
 (#set! requires "django"))
((decorated_definition
  (decorator
    (call
      function: (_) @_receiver
      arguments: (_ . (_) @_signal . (keyword_argument name: (_) @_keyword value: (_) @object))))
  definition: (_) @value) @listen
 (#match? @_receiver "(^|\\.)receiver$")
 (#match? @_signal "\\b(pre|post)_delete\\b")
 (#eq? @_keyword "sender")
 (#set! channel "delete")
 (#set! typed)
 (#set! requires "django"))
((call
  function: (attribute object: (_) @_signal attribute: (_) @_method)
  arguments: (_ . (_) @value [(identifier) @object (keyword_argument name: (_) @_keyword value: (_) @object)])) @listen
 (#eq? @_method "connect")
 (#match? @_signal "\\b(pre|post)_delete$")
 (#eq? @_keyword "sender")
 (#set! channel "delete")
 (#set! typed)
 (#set! requires "django"))
; A receiver that names no sender hears every model. The sign of its decorator stands for their base class.
((decorator "@" @builtin (call function: (_) @_receiver))
 (#match? @_receiver "(^|\\.)receiver$")
 (#set! type "Model")
 (#set! requires "django"))
((decorated_definition
  (decorator "@" @object (call function: (_) @_receiver arguments: (_ . (_) @_signal) @_arguments))
  definition: (_) @value) @listen
 (#match? @_receiver "(^|\\.)receiver$")
 (#match? @_signal "\\b(pre|post)_save\\b")
 (#not-match? @_arguments "sender")
 (#set! channel "save")
 (#set! typed)
 (#set! requires "django"))
((decorated_definition
  (decorator "@" @object (call function: (_) @_receiver arguments: (_ . (_) @_signal) @_arguments))
  definition: (_) @value) @listen
 (#match? @_receiver "(^|\\.)receiver$")
 (#match? @_signal "\\b(pre|post)_delete\\b")
 (#not-match? @_arguments "sender")
 (#set! channel "delete")
 (#set! typed)
 (#set! requires "django"))

((call function: (attribute object: (_) @object attribute: (_) @_method)) @emit
 (#any-of? @_method "save" "asave")
 (#set! channel "save")
 (#set! typed))
((call function: (attribute object: (attribute) attribute: (_) @_method)) @emit @object
 (#any-of? @_method "create" "acreate")
 (#set! channel "save")
 (#set! typed))
((call function: (attribute object: (attribute object: (_) @object attribute: (_) @_manager)
      attribute: (_) @_method)) @emit
 (#eq? @_manager "objects")
 (#match? @_method "^a?(get|update)_or_create$")
 (#set! channel "save")
 (#set! typed))
((call function: (_) @_send arguments: (_ (keyword_argument name: (_) @_keyword value: (_) @object))) @emit
 (#match? @_send "\\b(pre|post)_save\\.send$")
 (#eq? @_keyword "sender")
 (#set! channel "save")
 (#set! typed))
((call function: (attribute object: (_) @object attribute: (_) @_method)) @emit
 (#any-of? @_method "delete" "adelete")
 (#set! channel "delete")
 (#set! typed))
((call function: (attribute
      object: (call function: (attribute
          object: (attribute object: (_) @object attribute: (_) @_manager))) attribute: (_) @_method)) @emit
 (#any-of? @_method "delete" "adelete")
 (#eq? @_manager "objects")
 (#set! channel "delete")
 (#set! typed))

; Other signals, also blinker's and Celery's

((decorated_definition
  (decorator
    (call
      function: (_) @_receiver
      arguments: (_ . [(identifier) @object @key (attribute) @object @key (list (_) @object @key)
                       (tuple (_) @object @key)])))
  definition: (_) @value) @listen
 (#match? @_receiver "(^|\\.)receiver$")
 (#not-match? @key "\\b(pre|post)_(save|delete)$")
 (#set! key "{last}")
 (#set! channel "signal")
 (#set! requires "django"))
([(call function: (attribute object: [(identifier) (attribute)] @object @key attribute: (_) @_method)
      arguments: (_ . [(identifier) (attribute)] @value))
  (decorated_definition
    (decorator [(attribute object: (_) @object @key attribute: (_) @_method)
                (call function: (attribute object: (_) @object @key attribute: (_) @_method))])
    definition: (_) @value)] @listen
 (#any-of? @_method "connect" "connect_via")
 (#not-match? @key "\\b(pre|post)_(save|delete)$")
 (#set! key "{last}")
 (#set! channel "signal")
 (#set! requires "django blinker flask celery"))
((call function: (attribute object: [(identifier) (attribute)] @object @key attribute: (_) @_method)) @emit
 (#any-of? @_method "send" "send_robust" "asend" "asend_robust")
 (#set! key "{last}")
 (#set! channel "signal"))
