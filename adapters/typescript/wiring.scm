; Where values are put

(assignment_expression left: (member_expression) @object right: (_) @value) @store
((assignment_expression left: (subscript_expression object: (_) @object index: (_) @key) right: (_) @value) @store
 (#set! into_container))
; A plain object takes any member.
((assignment_expression
  left: (member_expression object: [(identifier) (member_expression)] @object property: (_) @key)
  right: [(identifier) (member_expression) (new_expression) (object) (array) (function_expression) (arrow_function)] @value) @store
 (#not-match? @object "^(module|exports|window|globalThis|global)\\b|\\bprototype$")
 (#set! into_container))
([(assignment_pattern right: (_) @value) (object_assignment_pattern right: (_) @value)] @store
 (#kind? @value "identifier" "member_expression" "new_expression"))
((call_expression
  function: (member_expression object: (_) @object property: (_) @_method)
  arguments: (arguments . (_) @key . (_) @value .)) @store
 (#eq? @_method "set")
 (#set! into_container))
((call_expression
  function: (member_expression
    object: [
      (call_expression function: (member_expression object: (_) @object))
      (parenthesized_expression (augmented_assignment_expression left: (_) @object))
      (_) @object
    ]
    property: (_) @_method)
  arguments: (arguments (_) @value .)) @store
 (#any-of? @_method "push" "unshift" "add")
 (#set! into_container))

; Functions that the platform is given to run

((call_expression function: [(identifier) @_name (member_expression property: (_) @_name)] arguments: (arguments . (_) @value)) @invoke
 (#any-of? @_name
   "setTimeout" "setInterval" "setImmediate" "queueMicrotask" "requestAnimationFrame" "nextTick" "then" "catch" "finally"
   "forEach" "map" "flatMap" "filter" "find" "findIndex" "some" "every" "reduce" "sort"))
((call_expression function: (member_expression property: (_) @_name) arguments: (arguments . (string) . (_) @value)) @invoke
 (#eq? @_name "addEventListener"))
((call_expression
  function: (member_expression object: (_) @value property: (_) @_name)
  arguments: (arguments . (_)? @_receiver) @arguments) @invoke
 (#eq? @_name "call")
 (#set! direct))
((call_expression
  function: (member_expression object: (_) @value property: (_) @_name)
  arguments: (arguments . (_)? @_receiver) @arguments) @invoke
 (#eq? @_name "apply")
 (#set! direct)
 (#set! spreads))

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
