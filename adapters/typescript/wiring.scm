; Where values are put

(assignment_expression left: [(member_expression) (subscript_expression)] @object right: (_) @value) @store
((call_expression
  function: (member_expression
    object: [
      (call_expression function: (member_expression object: (_) @object))
      (parenthesized_expression (augmented_assignment_expression left: (_) @object))
      (_) @object
    ]
    property: (_) @_method)
  arguments: (arguments (_) @value .)) @store
 (#any-of? @_method "push" "unshift" "add" "set")
 (#set! into_container))

; Functions that the platform is given to run

((call_expression function: [(identifier) @_name (member_expression property: (_) @_name)] arguments: (arguments . (_) @value)) @invoke
 (#any-of? @_name
   "setTimeout" "setInterval" "setImmediate" "queueMicrotask" "requestAnimationFrame" "nextTick" "then" "catch" "finally"
   "forEach" "map" "flatMap" "filter" "find" "findIndex" "some" "every" "reduce" "sort"))
((call_expression function: (member_expression property: (_) @_name) arguments: (arguments . (string) . (_) @value)) @invoke
 (#eq? @_name "addEventListener"))
((call_expression function: (member_expression object: (_) @value property: (_) @_name)) @invoke
 (#any-of? @_name "call" "apply"))

; Listeners under a string

((call_expression
  function: (member_expression object: (_) @object property: (_) @_method)
  arguments: (arguments . [(string) (member_expression)] @key . (_) @value)) @listen
 (#any-of? @_method "on" "once" "subscribe" "register" "addListener" "prependListener" "$on")
 (#set! channel "event"))
((call_expression
  function: (member_expression object: (_) @object property: (_) @_method)
  arguments: (arguments . [(string) (member_expression)] @key)) @emit
 (#any-of? @_method "emit" "publish" "trigger" "fire" "dispatch" "$emit")
 (#set! channel "event"))

; Types in JSDoc

(((comment) @doc . (_) @annotate)
 (#match? @doc "^/\\*\\*")
 (#set! name_pattern "(?-u)@(?:param|returns?|type) \\{[?!]?(?<type>[A-Z][\\w.]*)=?\\}(?: \\[?(?<name>[a-z_]\\w*))?")
 (#set! file "\\.[cm]?jsx?$"))
