; Fields and settings that Django names in strings and keywords

; A class is about one model. Its body provides that to the lists of fields inside it.

((class_definition
  body: (block
    [(expression_statement (assignment left: (_) @_option right: [(identifier) (attribute)] @value))
     (class_definition body: (_ (expression_statement (assignment left: (_) @_option right: (_) @value))))]) @listen)
 (#eq? @_option "model")
 (#set! key "model")
 (#set! channel "subject")
 (#set! scope_only))
((class_definition body: (block (expression_statement (assignment left: (_) @_option "=" @value))) @listen)
 (#eq? @_option "queryset")
 (#set! key "model")
 (#set! channel "subject")
 (#set! scope_only))
((assignment left: (_) @_option "=" @element right: (_) @value) (#eq? @_option "queryset"))
((decorated_definition
  (decorator (call function: (_) @_register arguments: (_ [(identifier) (attribute)] @value)))
  definition: (class_definition body: (_) @listen))
 (#match? @_register "^(admin\\.)?register$")
 (#set! key "model")
 (#set! channel "subject")
 (#set! scope_only)
 (#set! requires "django.contrib"))
((module
  (class_definition name: (_) @_class body: (_) @listen)
  (expression_statement (call function: (_) @_register arguments: (_ . (_) @value . (identifier) @_admin))))
 (#match? @_register "site\\.register$")
 (#eq? @_admin @_class)
 (#set! key "model")
 (#set! channel "subject")
 (#set! scope_only)
 (#set! requires "django.contrib"))
((class_definition superclasses: (_) body: (_) @listen @_body) @value
 (#not-match? @_body "\\n\\s+(model|queryset) = [A-Z]")
 (#set! key "model")
 (#set! channel "subject")
 (#set! scope_only)
 (#set! file "(^|/)models(/.*)?\\.py$")
 (#set! requires "django"))

; A list has no node that stands for the model, so the sign of its assignment does.
((assignment left: (identifier) @_option "=" @provided)
 (#match? @_option "^(\\w*(fields|FIELDS|_field|_FIELD|ordering|_together)|exclude|list_\\w+|filter_\\w+|\\w*fieldsets|indexes|constraints|date_hierarchy|get_latest_by|default_columns|sequence)$")
 (#set! key "model")
 (#set! channel "subject"))

((class_definition
  name: (_) @_meta
  body: (_
    (expression_statement
      (assignment
        left: (_) @_option
        "=" @object
        right: [
          (string (string_content) @name @member)
          (_ (string (string_content) @name @member))
          (_ [(tuple (string (string_content) @name @member)) (list (string (string_content) @name @member))])
          (dictionary (pair key: (string (string_content) @name @member)))
          (_ (call arguments: (_
                (keyword_argument name: (_) @_keyword value: (_ (string (string_content) @name @member))))))
        ]))))
 (#eq? @_meta "Meta")
 (#match? @_option "^(\\w*fields|ordering|\\w+_together|exclude|indexes|constraints|get_latest_by|default_columns|sequence)$")
 (#any-of? @_keyword "fields" "include")
 (#match? @name "^-?_?[a-zA-Z]\\w*$")
 (#set! name_pattern "(\\w+)")
 (#set! separator "__"))
((class_definition
  body: (_
    (expression_statement
      (assignment
        left: (_) @_option
        "=" @object
        right: [
          (string (string_content) @name @member)
          (_ (string (string_content) @name @member))
          (_ (tuple . (string (string_content) @name @member) . [(identifier) (attribute) (integer)]))
          (dictionary (pair key: (string (string_content) @name @member)))
          (_ (tuple (dictionary
                (pair key: (_) @_key
                  value: (_ [(string (string_content) @name @member) (_ (string (string_content) @name @member))])))))
        ]))))
 (#match? @_option "^(\\w*(fields|FIELDS|ordering|fieldsets)|(slug|lookup|date)_field|(USERNAME|EMAIL)_FIELD|exclude|list_(display\\w*|filter|editable|select_related)|filter_(horizontal|vertical)|date_hierarchy)$")
 (#match? @_key "^.fields.$")
 (#match? @name "^[-^=@$]?_?[a-zA-Z]\\w*$")
 (#set! name_pattern "(\\w+)")
 (#set! separator "__")
 (#set! requires "django rest_framework"))

; A list may also name what its own class declares: a serializer's field, or a method of an admin class.
((class_definition
  body: (_
    (expression_statement (assignment left: (identifier) @_own right: (call)))
    (class_definition
      body: (_ (expression_statement
          (assignment left: (_) @_option right: (_ (string (string_content) @name) @member)))))))
  @object
 (#eq? @_option "fields")
 (#eq? @name @_own))
((class_definition
  body: (_
    (expression_statement (assignment left: (_) @_option right: (_ (string (string_content) @name) @member)))
    [(function_definition name: (_) @_own) (decorated_definition definition: (_ name: (_) @_own))]))
  @object
 (#any-of? @_option "list_display" "readonly_fields" "fields" "actions")
 (#eq? @_own @name)
 (#set! requires "django"))
((class_definition
  body: (_
    (expression_statement
      (assignment right: (call function: (_) @_field
          arguments: (_ (keyword_argument name: (_) @_keyword value: (string (string_content) @name @member))))))))
  @object
 (#match? @_field "(Filter|MethodField)$")
 (#any-of? @_keyword "method" "method_name"))
((class_definition
  body: (_ (expression_statement
      (assignment left: (identifier) @name right: (call function: (_) @_field arguments: (_) @member @_arguments)))))
  @object
 (#match? @_field "SerializerMethodField$")
 (#not-match? @_arguments "method_name|^\\(['\"]")
 (#set! name "get_{}"))

; A declared field may say which of the model's it shows.
((call function: (_) @_field arguments: (_ (keyword_argument name: (_) @_keyword "=" @provided)))
 (#match? @_field "(Field|Filter|Column|Serializer)$")
 (#any-of? @_keyword "source" "field_name" "accessor")
 (#set! key "model")
 (#set! channel "subject"))
((call
  function: (_) @_field
  arguments: (_ (keyword_argument name: (_) @_keyword "=" @object value: (string (string_content) @name @member))))
 (#match? @_field "(Filter|Column)$")
 (#any-of? @_keyword "field_name" "accessor")
 (#match? @name "^\\w+$")
 (#set! separator "__")
 (#set! requires "django_filters django_tables2"))
((call
  function: (_) @_field
  arguments: (_ (keyword_argument name: (_) @_keyword "=" @object value: (string (string_content) @name @member))))
 (#match? @_field "(Field|Serializer)$")
 (#eq? @_keyword "source")
 (#match? @name "^[\\w.]+$")
 (#set! separator ".")
 (#set! requires "rest_framework"))

; The methods of a filter set or an admin class are given a query for its model.
((parameters "(" @provided (identifier) @_name)
 (#eq? @_name "queryset")
 (#set! key "model")
 (#set! channel "subject")
 (#set! as_type))
((class_definition
  superclasses: (_) @_bases
  body: (_
    [(function_definition parameters: (_ "(" @type (identifier) @name @amend))
     (decorated_definition definition: (_ parameters: (_ "(" @type (identifier) @name @amend)))]))
 (#match? @_bases "(FilterSet|ModelAdmin)\\b")
 (#eq? @name "queryset")
 (#set! type "QuerySet"))
((assignment "=" @provided right: (call function: (_) @_getter))
 (#eq? @_getter "self.get_object")
 (#set! key "model")
 (#set! channel "subject")
 (#set! as_type))
((assignment left: (identifier) @name "=" @type right: (call function: (_) @_getter)) @amend
 (#eq? @_getter "self.get_object")
 (#set! requires "django rest_framework"))

; A view's hooks are given its serializer or its form.
((class_definition
  body: (_
    (expression_statement (assignment left: (_) @_option right: [(identifier) (attribute)] @type))
    (function_definition name: (_) @_hook parameters: (_ . (_) . (identifier) @name @amend))))
 (#any-of? @_option "serializer_class" "form_class")
 (#any-of? @_hook "perform_create" "perform_update" "form_valid" "form_invalid"))

; Look-ups. The last steps of one may be operators, which name no field.

((call
  function: (attribute object: (_) @object attribute: (_) @_method)
  arguments: (_ (keyword_argument name: (_) @name @member)))
 (#match? @_method "^a?(filter|exclude|get|create|update|get_or_create|update_or_create)$")
 (#match? @object "\\.(\\w*objects|\\w+_set)\\b|(queryset|qs)(\\(\\))?$|\\.(filter|exclude|all)\\(")
 (#not-any-of? @name "pk" "defaults" "create_defaults")
 (#set! name_pattern "^(\\w+?)(?:__(?:i?(?:exact|contains|startswith|endswith|regex)|in|[gl]te?|range|isnull|date|year|month|day|pk))*$")
 (#set! separator "__")
 (#set! of_element))
((call
  function: (attribute object: (_) @object attribute: (_) @_method)
  arguments: (_ (keyword_argument name: (_) @name @member)))
 (#any-of? @_method "filter" "exclude")
 (#not-eq? @name "pk")
 (#set! name_pattern "^(\\w+?)(?:__(?:i?(?:exact|contains|startswith|endswith|regex)|in|[gl]te?|range|isnull|date|year|month|day|pk))*$")
 (#set! separator "__")
 (#set! of_element)
 (#set! requires "django rest_framework"))
((call function: (attribute object: (_) @object attribute: (_) @_method)
    arguments: (_ (string (string_content) @name @member)))
 (#any-of? @_method
  "values" "values_list" "order_by" "select_related" "prefetch_related" "only" "defer" "distinct" "latest" "earliest")
 (#match? @name "^-?\\w+$")
 (#not-eq? @name "pk")
 (#set! name_pattern "(\\w+)")
 (#set! separator "__")
 (#set! of_element)
 (#set! requires "django rest_framework .objects"))
((call function: (identifier) @_function arguments: (_ . (_) @object (keyword_argument name: (_) @name @member)))
 (#match? @_function "^a?get_(object|list)_or_404$")
 (#match? @object "^[A-Z]\\w*$")
 (#not-eq? @name "pk")
 (#set! name_pattern "^(\\w+?)(?:__(?:i?(?:exact|contains|startswith|endswith|regex)|in|[gl]te?|range|isnull|pk))*$")
 (#set! separator "__"))
((call
  function: (attribute object: (_) @object attribute: (_) @_method)
  arguments: (_ (keyword_argument name: (_) @_keyword value: (_ (string (string_content) @name @member)))))
 (#any-of? @_method "save" "asave" "refresh_from_db")
 (#any-of? @_keyword "update_fields" "fields")
 (#match? @name "^\\w+$"))

; A `Q` or an `F` is often built apart from its query, so it is taken to be for the queries of its function.

((call function: (attribute object: (_) @value attribute: (_) @_method) arguments: (_) @_arguments) @listen
 (#any-of? @_method "filter" "exclude" "annotate" "aggregate" "update" "order_by" "prefetch_related")
 (#match? @_arguments "\\b(Q|F|Count|Sum|Avg|Min|Max|Lower|Upper|Prefetch)\\(|^\\(\\s*[~*]?\\w+\\s*[,)|&]")
 (#set! key "query")
 (#set! channel "subject")
 (#set! scope_only)
 (#set! requires "django.db"))
((call function: [(identifier) @_function (attribute attribute: (_) @_function)] arguments: (_) @provided)
 (#any-of? @_function "Q" "F" "Count" "Sum" "Avg" "Min" "Max" "Lower" "Upper" "Prefetch")
 (#set! key "query")
 (#set! channel "subject")
 (#set! guess)
 (#set! requires "django.db"))
((call
  function: [(identifier) @_function (attribute attribute: (_) @_function)]
  arguments: (_ (keyword_argument name: (_) @name @member)) @object)
 (#eq? @_function "Q")
 (#not-eq? @name "pk")
 (#set! name_pattern "^(\\w+?)(?:__(?:i?(?:exact|contains|startswith|endswith|regex)|in|[gl]te?|range|isnull|date|year|month|day|pk))*$")
 (#set! separator "__")
 (#set! of_element)
 (#set! requires "django.db"))
((call
  function: [(identifier) @_function (attribute attribute: (_) @_function)]
  arguments: (_ . (string (string_content) @name @member)) @object)
 (#any-of? @_function "F" "Count" "Sum" "Avg" "Min" "Max" "Lower" "Upper" "Prefetch")
 (#match? @name "^\\w+$")
 (#not-eq? @name "pk")
 (#set! separator "__")
 (#set! of_element)
 (#set! requires "django.db"))

; `django.conf.settings` has the names of the project's settings module.

((module) @module.self (#set! file "(^|/)settings(/\\w+)?\\.py$"))
((module (expression_statement (assignment left: (_) @_name))) @listen @value
 (#any-of? @_name "INSTALLED_APPS")
 (#set! key "module")
 (#set! channel "settings")
 (#set! file "(^|/)settings(/\\w+)?\\.py$"))
((attribute object: (identifier) @provided @_settings attribute: (_) @_name)
 (#eq? @_settings "settings")
 (#match? @_name "^[A-Z][A-Z0-9_]*$")
 (#set! key "module")
 (#set! channel "settings")
 (#set! requires "django.conf"))
((assignment left: (_) @_name right: (string) @reference)
 (#eq? @_name "AUTH_USER_MODEL")
 (#set! name_pattern "(\\w+).$")
 (#set! kinds "class"))
((module) @ambient (#set! channel "model") (#set! file "(?:^|/)settings(?:/\\w+)?\\.py$"))
