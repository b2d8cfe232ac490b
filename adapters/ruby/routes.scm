; Rails routes. The patterns about one call add up.

((call
  !receiver
  method: (_) @verb
  arguments: (_ . [(string) @key (simple_symbol) @key (pair key: (string) @key value: (_) @controller)])) @action
 (#any-of? @verb "get" "post" "put" "patch" "delete" "options")
 (#set! file "(^|/)config/routes(/.+)?\\.rb$"))
((call
  !receiver
  method: (_) @_method
  arguments: (_
    . [(string) @key (simple_symbol) @key (pair key: (string) @key value: (_) @controller)]
    (pair key: (_) @_option value: [(simple_symbol) @verb (array (_) @verb) (symbol_array (_) @verb)]))) @action
 (#eq? @_method "match")
 (#any-of? @_option "via" ":via")
 (#set! file "(^|/)config/routes(/.+)?\\.rb$"))
((call !receiver method: (_) @_method arguments: (_ . (string)? @controller)) @action
 (#eq? @_method "root")
 (#set! verb "GET")
 (#set! file "(^|/)config/routes(/.+)?\\.rb$"))
((call !receiver method: (_) @_method arguments: (_ [(simple_symbol) (string)] @key)) @action
 (#eq? @_method "resources")
 (#set! resource "plural")
 (#set! file "(^|/)config/routes(/.+)?\\.rb$"))
((call !receiver method: (_) @_method arguments: (_ [(simple_symbol) (string)] @key)) @action
 (#eq? @_method "resource")
 (#set! resource "singular")
 (#set! file "(^|/)config/routes(/.+)?\\.rb$"))

((call !receiver method: (_) @_method arguments: (_ . [(simple_symbol) (string)] @key @namespace) block: (_) @body) @action
 (#eq? @_method "namespace")
 (#set! file "(^|/)config/routes(/.+)?\\.rb$"))
((call !receiver method: (_) @_method arguments: (_ . [(simple_symbol) (string)]? @key) block: (_) @body) @action
 (#eq? @_method "scope")
 (#set! file "(^|/)config/routes(/.+)?\\.rb$"))
((call !receiver method: (_) @_method arguments: (_ . (_) @controller) block: (_) @body) @action
 (#eq? @_method "controller")
 (#set! file "(^|/)config/routes(/.+)?\\.rb$"))
((call !receiver method: (_) @place block: (_) @body) @action
 (#any-of? @place "member" "collection" "new")
 (#set! file "(^|/)config/routes(/.+)?\\.rb$"))
((call !receiver method: (_) @_method) @action (#eq? @_method "concern") (#set! skipped) (#set! file
  "(^|/)config/routes(/.+)?\\.rb$"))
([(call method: (_) @_option) (call arguments: (_ (pair key: (_) @_option value: (true))))] @action
 (#any-of? @_option "shallow" ":shallow")
 (#set! shallow)
 (#set! file "(^|/)config/routes(/.+)?\\.rb$"))

((call
  arguments: (_
    [
      (pair key: (_) @_to value: (_) @controller)
      (pair key: (_) @_action value: (_) @name)
      (pair key: (_) @_module value: (_) @namespace)
      (pair key: (_) @_path value: (_) @segment)
      (pair key: (_) @_as value: [(string) (simple_symbol)] @alias)
      (pair key: (_) @_on value: (_) @place)
      (pair key: (_) @_only value: [(simple_symbol) @only (string) @only (array) @only (array (_) @only) (symbol_array
        (_) @only)])
      (pair key: (_) @_except value: [(simple_symbol) @exception (string) @exception (array (_) @exception)
        (symbol_array (_) @exception)])
    ])) @action
 (#any-of? @_to "to" ":to" "controller" ":controller")
 (#any-of? @_action "action" ":action")
 (#any-of? @_module "module" ":module")
 (#any-of? @_path "path" ":path")
 (#any-of? @_as "as" ":as")
 (#any-of? @_on "on" ":on")
 (#any-of? @_only "only" ":only")
 (#any-of? @_except "except" ":except")
 (#set! file "(^|/)config/routes(/.+)?\\.rb$"))

; What is mounted answers every verb below its path.
((call
  !receiver
  method: (_) @_method
  arguments: (_
    [
      (pair key: [(constant) (scope_resolution) (call)] @controller value: (string) @key)
      (pair key: (_) @_at value: (string) @key)
    ])) @action
 (#eq? @_method "mount")
 (#any-of? @_at "at" ":at")
 (#set! verb "ANY")
 (#set! file "(^|/)config/routes(/.+)?\\.rb$"))

; A route with a condition may leave a request to a later one.
((call !receiver method: (_) @_method block: (_) @body) @action
 (#any-of? @_method "constraints" "authenticate" "authenticated" "unauthenticated")
 (#set! constrained)
 (#set! file "(^|/)config/routes(/.+)?\\.rb$"))
((call arguments: (_ [(pair key: (_) @_option) (pair value: (regex))])) @action
 (#any-of? @_option "constraints" ":constraints")
 (#set! constrained)
 (#set! file "(^|/)config/routes(/.+)?\\.rb$"))
