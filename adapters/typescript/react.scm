; React. Setting state renders its component again.

((variable_declarator
  name: (array_pattern . (_) . (identifier) @key)
  value: (call_expression function: [(identifier) @_hook (member_expression property: (_) @_hook)])) @listen
 (#any-of? @_hook "useState" "useReducer")
 (#set! channel "state")
 (#set! scope_only)
 (#set! requires "react preact"))
((call_expression function: (identifier) @key) @emit
 (#match? @key "^set[A-Z]|^dispatch")
 (#set! channel "state")
 (#set! requires "react preact"))
((method_definition name: (_) @key) @value @listen
 (#eq? @key "render")
 (#set! channel "state")
 (#set! scope_only)
 (#set! requires "react preact"))
((call_expression function: (member_expression object: (this) property: (_) @_method)) @emit
 (#any-of? @_method "setState" "forceUpdate")
 (#set! key "render")
 (#set! channel "state")
 (#set! requires "react preact"))
((call_expression function: [(identifier) @_hook (member_expression property: (_) @_hook)] arguments: (arguments . (_) @value)) @invoke
 (#any-of? @_hook "useEffect" "useLayoutEffect" "useMemo" "useCallback" "useReducer")
 (#set! requires "react preact"))
