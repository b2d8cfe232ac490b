; Rails' controllers, jobs and mailers, and the helpers of its routes

; Filters run for the routes that their controller serves.

((call
  !receiver
  method: (_) @_macro
  arguments: (_
    [(simple_symbol) @value (pair key: (_) @_option value: (simple_symbol) @value)]) @_arguments) @listen
 (#match? @_macro "^((prepend_|append_)?(before|after|around)_(action|filter)|rescue_from)$")
 (#match? @_option "^:?(if|unless|with)$")
 (#not-match? @_arguments "\\b(only|except)\\b")
 (#set! channel "route")
 (#set! typed))
((call
  !receiver
  method: (_) @_macro
  arguments: (_
    (simple_symbol) @value
    [(pair key: (_) @_only value: (_) @only) (pair key: (_) @_except value: (_) @exception)])) @listen
 (#match? @_macro "^(prepend_|append_)?(before|after|around)_(action|filter)$")
 (#any-of? @_only "only" ":only")
 (#any-of? @_except "except" ":except")
 (#set! channel "route")
 (#set! typed))
((call
  !receiver
  method: (_) @_macro
  arguments: (_
    (simple_symbol) @value
    [(pair key: (_) @_only value: (_) @only) (pair key: (_) @_except value: (_) @exception)]) @_arguments) @listen
 (#match? @_macro "^skip_(before|after|around)_(action|filter)$")
 (#any-of? @_only "only" ":only")
 (#any-of? @_except "except" ":except")
 (#not-match? @_arguments "\\b(if|unless)\\b")
 (#set! channel "route")
 (#set! typed)
 (#set! cancels))
((call !receiver method: (_) @_macro arguments: (_ (simple_symbol) @value) @_arguments) @listen
 (#match? @_macro "^skip_(before|after|around)_(action|filter)$")
 (#not-match? @_arguments "\\b(if|unless|only|except)\\b")
 (#set! channel "route")
 (#set! typed)
 (#set! cancels))
((call
  !receiver
  method: (_) @_macro
  arguments: (_ [(pair key: (_) @_only value: (_) @only) (pair key: (_) @_except value: (_) @exception)])
  block: (_) @listen)
 (#any-of? @_macro "before_action" "after_action" "around_action")
 (#any-of? @_only "only" ":only")
 (#any-of? @_except "except" ":except")
 (#set! channel "route")
 (#set! typed)
 (#set! file "(^|/)app/"))
((call
  !receiver
  method: (_) @_macro
  arguments: (_ . (lambda) @listen [(pair key: (_) @_only value: (_) @only) (pair key: (_) @_except
    value: (_) @exception)]))
 (#any-of? @_macro "before_action" "after_action" "around_action")
 (#any-of? @_only "only" ":only")
 (#any-of? @_except "except" ":except")
 (#set! channel "route")
 (#set! typed)
 (#set! file "(^|/)app/"))
([(call !receiver method: (_) @_macro block: (_) @listen) (call !receiver method: (_) @_macro
  arguments: (_ . (lambda) @listen))] @_call
 (#any-of? @_macro "before_action" "after_action" "around_action")
 (#not-match? @_call "\\b(only|except)(:| *=>)")
 (#set! channel "route")
 (#set! typed)
 (#set! file "(^|/)app/"))
((call
  !receiver
  method: (_) @_macro
  arguments: (_
    (pair key: (_) @_option value: [(simple_symbol) @name @member (array (simple_symbol) @name @member) (symbol_array
      (_) @name @member)])))
 (#match? @_macro "^(\\w+_)?(before|after|around)_(action|filter)$")
 (#any-of? @_option "only" ":only" "except" ":except")
 (#set! name_pattern "^:?(.*)")
 (#set! on_receiver)
 (#set! on_instance)
 (#set! mention))

; Jobs of Active Job, Sidekiq and Resque

((call
  receiver: [(constant) @value (scope_resolution) @value (identifier) @value (call receiver: (_) @value method: (_) @_set)]
  method: (_) @_method) @invoke
 (#match? @_method "^perform_(later|now|async|in|at|bulk|inline|sync)$")
 (#eq? @_set "set")
 (#set! method "perform"))
((call receiver: (constant) @_queue method: (_) @_method arguments: (_ [(constant) (scope_resolution)] @value)) @invoke
 (#eq? @_queue "Resque")
 (#match? @_method "^enqueue")
 (#set! method "perform"))
([
  (call !receiver method: (_) @_macro arguments: (_ (simple_symbol) @value) @listen)
  (call !receiver method: (_) @_macro block: (_) @listen)
]
 (#any-of? @_macro "before_perform" "after_perform" "around_perform")
 (#set! channel "job")
 (#set! typed))
((call
  receiver: [(constant) @object (scope_resolution) @object (call receiver: (_) @object method: (_) @_set)]
  method: (_) @_method) @emit
 (#any-of? @_method "perform_later" "perform_now")
 (#eq? @_set "set")
 (#set! channel "job")
 (#set! typed))

; A mailer's class passes a call on to an instance.
((call receiver: [(constant) (scope_resolution) (identifier)] @value method: (_) @name) @invoke
 (#match? @value "Mailer$")
 (#not-any-of? @name "new" "with"))
((call receiver: (call receiver: [(constant) (scope_resolution)] @value method: (_) @name) method: (_) @_method) @invoke
 (#not-match? @value "Mailer$")
 (#match? @_method "^deliver_(now|later)!?$"))
((call !receiver method: (_) @_macro arguments: (_ (simple_symbol) @value)) @invoke
 (#match? @_macro "^(before|after|around)_action$")
 (#set! file "(^|/)app/mailers/"))

; A route's helper is a link to it. A model has no such helpers of its own.

((call !receiver method: (_) @alias) @request
 (#match? @alias "._(path|url)$")
 (#set! name_pattern "^(.+)_(?:path|url)$")
 (#set! mention))
((call receiver: (_) @_helpers method: (_) @alias) @request
 (#match? @alias "._(path|url)$")
 (#match? @_helpers "(helpers|main_app|[Rr]outes)$")
 (#set! name_pattern "^(.+)_(?:path|url)$")
 (#set! mention))
((_ (identifier) @alias @request) @_around
 (#match? @alias "._(path|url)$")
 (#not-kind? @_around "call" "*method" "*parameter*" "setter" "left_assignment_list")
 (#set! name_pattern "^(.+)_(?:path|url)$")
 (#set! mention)
 (#set! file "(^|/)(app/(views|controllers|helpers|mailers|components)|spec|test|features)/"))
