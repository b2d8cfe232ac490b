; Laravel's container, facades, jobs, events, mail and views

; A container gives an instance of the class that it is asked for. The arguments stand for the call itself.

((function_call_expression function: (_) @_function
  arguments: (_ . (argument (class_constant_access_expression) @type))) @cast
 (#any-of? @_function "app" "resolve")
 (#match? @type "::class$"))
((function_call_expression function: (_) @callee arguments: (_ . (argument (class_constant_access_expression))) @call)
 (#any-of? @callee "app" "resolve"))
((member_call_expression object: (_) @_object name: (_) @_method
  arguments: (_ . (argument (class_constant_access_expression) @type))) @cast
 (#any-of? @_method "get" "make")
 (#match? @_object "(\\bapp|[Cc]ontainer)(\\(\\))?$")
 (#match? @type "::class$"))
((member_call_expression object: (_) @object name: (_) @name
  arguments: (_ . (argument (class_constant_access_expression))) @call)
 (#any-of? @name "get" "make")
 (#match? @object "(\\bapp|[Cc]ontainer)(\\(\\))?$"))

; A service may be bound under a string.

((_ name: (_) @_method arguments: (_ . (argument (string) @key) . (argument) @value)) @listen
 (#any-of? @_method "bind" "bindIf" "singleton" "singletonIf" "scoped" "instance")
 (#match? @listen "^(\\$this->app|\\$app|app\\(\\)|\\\\?App)\\s*(->|::)")
 (#set! channel "services"))
((_ name: (_) @_method arguments: (_ . (argument (class_constant_access_expression) @value)
  . (argument (string) @key))) @listen
 (#eq? @_method "alias")
 (#set! channel "services"))
((property_element name: (_) @_name default_value: (_ (array_element_initializer . (string) @key . (_) @value) @listen))
 (#any-of? @_name "$singletons" "$bindings")
 (#set! channel "services"))
((function_call_expression function: (_) @_function arguments: (_ . (argument (string) @key))) @provided
 (#any-of? @_function "app" "resolve")
 (#set! channel "services"))
((member_call_expression object: (_) @_object name: (_) @_method arguments: (_ . (argument (string) @key))) @provided
 (#eq? @_method "make")
 (#match? @_object "\\bapp(\\(\\))?$")
 (#set! channel "services"))

; A facade passes its calls on to its service, and a class with `@mixin` to that class.

((method_declaration name: (_) @_name body: (_ (return_statement (_) @value) @define.glob))
 (#eq? @_name "getFacadeAccessor")
 (#set! in_enclosing_type)
 (#set! delegates))
((method_declaration name: (_) @_name body: (_ (return_statement [(string) (encapsed_string)] @provided @key)))
 (#eq? @_name "getFacadeAccessor")
 (#set! channel "services"))
(((comment) @define.glob @value . [(class_declaration) (trait_declaration)] @container)
 (#match? @value "@mixin +\\\\?[A-Z]")
 (#not-match? @value "@mixin +\\\\?(Eloquent|IdeHelper\\w+|[\\w\\\\]*Builder)\\b")
 (#set! generated)
 (#set! delegates))
(((comment) @reference.type . [(class_declaration) (trait_declaration)])
 (#match? @reference.type "@mixin +\\\\?[A-Z]")
 (#set! name_pattern "@mixin +([\\w\\\\]+)"))
((array_element_initializer . (string) @key . (class_constant_access_expression) @value) @listen
 (#match? @key "^.[A-Z]\\w*.$")
 (#set! channel "aliases")
 (#set! file "(^|/)[Cc]onfig/app\\.php$"))

; Jobs and events. A job handles itself, and a listener hears the class of its parameter.

((class_declaration body: (_ (method_declaration name: (_) @_name) @value @listen))
 (#any-of? @_name "handle" "__invoke")
 (#set! channel "bus")
 (#set! typed)
 (#set! requires "Illuminate\\Foundation\\Bus Illuminate\\Foundation\\Queue Illuminate\\Bus Illuminate\\Contracts\\Queue"))
((method_declaration
  name: (_) @_name
  parameters: (_ . (simple_parameter type: [(named_type) @object (union_type (named_type) @object)]))) @value @listen
 (#match? @_name "^(handle|__invoke$|on[A-Z])")
 (#set! channel "bus")
 (#set! typed)
 (#set! file "(^|/)Listeners/"))
((property_element
  name: (_) @_name
  default_value: (_ (_ . (class_constant_access_expression) @object . (array_creation_expression (_) @value @listen))))
 (#eq? @_name "$listen")
 (#set! channel "bus")
 (#set! typed))
((property_element
  name: (_) @_name
  default_value: (_ (_ (array_creation_expression (_ . (class_constant_access_expression
    . (_) @path (name) @name) .) @member))))
 (#eq? @_name "$listen")
 (#set! name "handle")
 (#set! mention))
((_
  name: (_) @_method
  arguments: (_ . (argument (class_constant_access_expression) @object) . (argument) @value @_listener)) @listen
 (#eq? @_method "listen")
 (#not-match? @_listener "^(static )?(function|fn)\\b")
 (#match? @listen "^(\\\\?Event::|\\$events->)")
 (#set! channel "bus")
 (#set! typed))
((_
  name: (_) @_method
  arguments: (_ . (_) . (argument (class_constant_access_expression . (_) @path (name) @name)) @member)) @_call
 (#eq? @_method "listen")
 (#match? @_call "^(\\\\?Event::|\\$events->)")
 (#set! name "handle")
 (#set! mention))

((scoped_call_expression scope: (_) @object name: (_) @_method) @emit
 (#match? @_method "^(dispatch(Sync|Now|If|Unless|AfterResponse)?|withChain|broadcast)$")
 (#set! channel "bus")
 (#set! typed))
((method_declaration name: (_) @_name) @value @listen
 (#eq? @_name "__construct")
 (#set! channel "dispatched")
 (#set! typed)
 (#set! requires "Illuminate\\Foundation\\Bus Illuminate\\Foundation\\Queue Illuminate\\Foundation\\Events"))
((scoped_call_expression scope: (_) @object name: (_) @_method) @emit
 (#match? @_method "^dispatch(Sync|Now|If|Unless|AfterResponse)?$")
 (#set! channel "dispatched")
 (#set! typed))
([(function_call_expression function: (_) @_method arguments: (_ . (argument) @object))
  (member_call_expression name: (_) @_method arguments: (_ . (argument) @object))
  (scoped_call_expression name: (_) @_method arguments: (_ . (argument) @object))] @emit
 (#match? @_method "^(event|broadcast|dispatch(_sync|_now|Sync|Now|AfterResponse)?|job)$")
 (#set! channel "bus")
 (#set! typed))
((scoped_call_expression
  scope: (_) @_facade
  name: (_) @_method
  arguments: (_ (argument [(object_creation_expression) @object @emit (array_creation_expression (_) @object @emit)])))
 (#any-of? @_facade "Bus" "Queue")
 (#any-of? @_method "chain" "batch" "push" "later")
 (#set! channel "bus")
 (#set! typed))

; A mail or a notification is asked for its content when it is sent.

((method_declaration name: (_) @_name) @value @listen
 (#match? @_name "^(build|envelope|content|attachments|via|to[A-Z]\\w*)$")
 (#set! channel "mail")
 (#set! typed)
 (#set! requires "Illuminate\\Mail Illuminate\\Notifications"))
([(member_call_expression name: (_) @_method arguments: (_ (argument) @object .))
  (scoped_call_expression name: (_) @_method arguments: (_ (argument) @object .))] @emit
 (#any-of? @_method "notify" "notifyNow" "send" "sendNow" "queue" "later")
 (#set! channel "mail")
 (#set! typed))

; A form request is checked before the action that takes it, and a policy answers for its model.

((class_declaration (base_clause) @_parent body: (_ (method_declaration name: (_) @_name) @value @listen))
 (#match? @_parent "Request$")
 (#any-of? @_name "authorize" "rules" "prepareForValidation" "passedValidation" "withValidator" "after")
 (#set! channel "form")
 (#set! typed))
((method_declaration (visibility_modifier) @_visibility parameters: (_ (simple_parameter type: (named_type) @object @emit)))
 (#eq? @_visibility "public")
 (#match? @object ".Request$")
 (#set! channel "form")
 (#set! typed)
 (#set! file "Controller\\.php$"))
((method_declaration name: (_) @key parameters: (_ . (_) . (simple_parameter type: (named_type) @object))) @value @listen
 (#set! channel "policy")
 (#set! typed)
 (#set! file "Policy\\.php$"))
([(_ name: (_) @_method arguments: (_ . (argument (string) @key) . (argument) @object))
  (function_call_expression function: (_) @_method arguments: (_ . (argument (string) @key) . (argument) @object))] @emit
 (#any-of? @_method "authorize" "can" "cannot" "cant" "allows" "denies" "inspect")
 (#set! channel "policy")
 (#set! typed))

; A seeder runs others.

((member_call_expression
  name: (_) @_method
  arguments: (_ . (argument [(class_constant_access_expression) @value (array_creation_expression (_) @value)]))) @invoke
 (#eq? @_method "call")
 (#set! method "run")
 (#set! requires "Illuminate\\Database\\Seeder"))

; Views

; A package's view is found as a module.
([(function_call_expression function: (_) @_method arguments: (_ . (argument (_ . (string_content) @module .))))
  (_ name: (_) @_method arguments: (_ . (argument (_ . (string_content) @module .))))]
 (#any-of? @_method "view" "\\view" "markdown" "make")
 (#match? @module "^[\\w-]+::[a-z][\\w./-]*$"))
((function_call_expression function: (_) @_function arguments: (_ . (argument [(string) (encapsed_string)] @key))) @render
 (#any-of? @_function "view" "\\view")
 (#set! key "views/{slashes}"))
((member_call_expression name: (_) @_method arguments: (_ . (argument [(string) (encapsed_string)] @key))) @render
 (#any-of? @_method "view" "markdown")
 (#set! key "views/{slashes}"))
((member_call_expression object: (_) @_factory name: (_) @_method arguments: (_ . (argument (string) @key))) @render
 (#eq? @_factory "view()")
 (#eq? @_method "make")
 (#set! key "views/{slashes}"))
((scoped_call_expression scope: (_) @_facade name: (_) @_method arguments: (_ . (argument (string) @key))) @render
 (#any-of? @_facade "View" "\\View" "Mail")
 (#any-of? @_method "make" "send")
 (#set! key "views/{slashes}"))
((scoped_call_expression scope: (_) @_facade name: (_) @_method arguments: (_ . (_) . (argument (string) @key))) @render
 (#any-of? @_facade "Route" "\\Route")
 (#eq? @_method "view")
 (#set! key "views/{slashes}"))
((object_creation_expression . (_) @_class (arguments (argument name: (_) @_keyword (string) @key) @render))
 (#eq? @_class "Content")
 (#any-of? @_keyword "view" "markdown" "text" "html")
 (#set! key "views/{slashes}"))

; The variables that a view is given. It hands them on to what it includes, so any other may have them too.

((function_call_expression
  function: (_) @_function
  arguments: (_
    . (argument (string) @key)
    . (argument
      [
        (array_creation_expression (_ . (string) @key . (_) @value) @listen)
        (function_call_expression function: (_) @_compact arguments: (_ (argument (string) @key @value @listen)))
      ])))
 (#any-of? @_function "view" "\\view" "clude")
 (#eq? @_compact "compact")
 (#set! channel "view")
 (#set! key "{slashes} ${}"))
((member_call_expression
  object: (function_call_expression function: (_) @_function arguments: (_ . (argument (string) @key)))
  name: (_) @_with
  arguments: [(_ . (argument (string) @key) . (argument) @value @listen) (_ (_ (_ (_ . (string) @key
    . (_) @value) @listen)))])
 (#eq? @_function "view")
 (#eq? @_with "with")
 (#set! channel "view")
 (#set! key "{slashes} ${}"))
((function_call_expression
  function: (_) @_function
  arguments: (_ . (_) . (argument (array_creation_expression (_ . (string) @key . (_) @value) @listen))))
 (#any-of? @_function "view" "\\view")
 (#set! channel "inherited")
 (#set! key "${}")
 (#set! guess))
((_ name: (_) @_method arguments: (_ . (argument (string) @key) . (argument) @value)) @listen
 (#eq? @_method "share")
 (#match? @listen "^(\\\\?View::|view\\(\\)->)")
 (#set! channel "inherited")
 (#set! key "${}"))
((function_call_expression function: (_) @_compact arguments: (_ (argument (string) @reference)))
 (#eq? @_compact "compact")
 (#set! name_pattern "(\\w+)")
 (#set! name "${}"))
