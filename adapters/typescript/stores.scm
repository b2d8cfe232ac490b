; Stores of state.

; Pinia. `defineStore` makes a function that gives the store.

((variable_declarator
  name: (identifier) @name
  value: (call_expression function: (identifier) @_maker
    arguments: (arguments . (_) . (arrow_function) @define.function)))
 (#eq? @_maker "defineStore")
 (#set! requires "defineStore"))
((export_statement (lexical_declaration (variable_declarator
  value: (call_expression function: (identifier) @_maker arguments: (arguments . (_) . (arrow_function) @amend))))) @span
 (#eq? @_maker "defineStore")
 (#set! exported)
 (#set! requires "defineStore"))
((variable_declarator
  name: (identifier) @name
  value: (call_expression
    function: (identifier) @_maker
    arguments: [(arguments . (_) . (object) @value @body) (arguments . (object) @value @body .)]) @define.function)
 (#eq? @_maker "defineStore")
 (#set! requires "defineStore"))
((call_expression
  function: (identifier) @_maker
  arguments: (arguments (object (pair key: (_) @supertype value: (object))) @amend))
 (#eq? @_maker "defineStore")
 (#any-of? @supertype "actions" "getters")
 (#set! requires "defineStore"))
((call_expression
  function: (identifier) @_maker
  arguments: (arguments (object (pair key: (_) @type_of value: (object) @value))))
 (#eq? @_maker "defineStore")
 (#any-of? @type_of "actions" "getters")
 (#set! requires "defineStore"))

; zustand. A store is a hook, whose state is what its first function returns.

((call_expression function: (identifier) @value arguments: (arguments) @_none) @same
 (#any-of? @value "create" "createStore" "createWithEqualityFn")
 (#eq? @_none "()")
 (#set! requires "zustand"))
((call_expression function: (identifier) @_middleware arguments: (arguments . (_) @value)) @same
 (#any-of? @_middleware "persist" "devtools" "immer" "subscribeWithSelector")
 (#set! requires "zustand/middleware"))
((call_expression function: (identifier) @_middleware arguments: (arguments . (_) @value .)) @same
 (#eq? @_middleware "useShallow")
 (#set! requires "zustand"))

; A selector is given the store's state, and the hook returns what it picks.
((call_expression
  function: (identifier) @value
  arguments: (arguments . (arrow_function parameter: (identifier) @name @define.parameter)))
 (#match? @value "^use[A-Z]")
 (#not-eq? @value "useCallback")
 (#any-of? @name "s" "st" "state" "store")
 (#set! result_of "getState"))
((call_expression
  function: (identifier) @value
  arguments: (arguments . (arrow_function parameters: (_
    . [(identifier) @pattern (_ pattern: (identifier) @pattern)] @define.parameter .) @_parameters)))
 (#match? @value "^use[A-Z]")
 (#not-eq? @value "useCallback")
 (#match? @_parameters "^\\((s|st|state|store)\\)$")
 (#set! result_of "getState"))
((variable_declarator
  name: (identifier) @pattern
  value: (call_expression
    function: (identifier) @_hook
    arguments: (arguments
      . (arrow_function body: (member_expression object: (identifier) @_state) @value) .))) @define.variable
 (#match? @_hook "^use[A-Z]")
 (#not-any-of? @_hook "useCallback" "useMemo" "useState" "useRef" "useEffect")
 (#any-of? @_state "s" "st" "state" "store"))

; Redux Toolkit. An action is read as the reducer that takes it, and a thunk as its function.

((call_expression function: (identifier) @_maker arguments: (arguments . (object) @value)) @same
 (#eq? @_maker "createSlice")
 (#set! requires "@reduxjs/toolkit"))
((call_expression function: (identifier) @_maker
  arguments: (arguments . (object (pair key: (_) @_option value: (_) @value) @define.field)))
 (#eq? @_maker "createSlice")
 (#eq? @_option "reducers")
 (#set! name "actions")
 (#set! additional)
 (#set! requires "@reduxjs/toolkit"))
((variable_declarator
  name: (object_pattern) @pattern
  value: (member_expression object: (identifier) property: (_) @_actions) @value) @define.alias
 (#eq? @_actions "actions")
 (#set! requires "@reduxjs/toolkit"))
((variable_declarator
  name: (identifier) @name
  value: (call_expression function: (identifier) @_maker
    arguments: (arguments . (_) . (arrow_function) @define.function)))
 (#match? @_maker "^create\\w*AsyncThunk$")
 (#set! requires "AsyncThunk"))
((export_statement (lexical_declaration (variable_declarator
  value: (call_expression function: (identifier) @_maker arguments: (arguments . (_) . (arrow_function) @amend))))) @span
 (#match? @_maker "^create\\w*AsyncThunk$")
 (#set! exported)
 (#set! requires "AsyncThunk"))

; Registries. What is registered with a method for running it may be what a call on an entry runs.

((call_expression
  function: [(identifier) @_name (member_expression property: (_) @_name)]
  arguments: (arguments (object [
    (pair key: (property_identifier) @key value: [(arrow_function) (function_expression) (identifier)] @value)
    (method_definition name: (_) @key) @value
  ] @listen)))
 (#match? @_name "^register([A-Z]|$)")
 (#any-of? @key "perform" "execute" "run" "handle" "handler")
 (#set! channel "registry")
 (#set! guess))
((call_expression
  function: (member_expression object: [(identifier) (subscript_expression)] @_entry property: (_) @key @emit))
 (#match? @_entry "\\]$|(?i:action|command|cmd|plugin|task|tool|entry|item)$")
 (#any-of? @key "perform" "execute" "run" "handle" "handler")
 (#set! channel "registry"))
