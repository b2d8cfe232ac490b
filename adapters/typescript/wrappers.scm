; Functions and modules that are wrapped, or loaded late. A memoised callback is the function itself.

((variable_declarator
  name: (identifier) @name
  value: (call_expression
    function: [(identifier) @_hook (member_expression property: (_) @_hook)]
    arguments: (arguments . [(arrow_function) (function_expression)] @define.function)))
 (#any-of? @_hook "useCallback" "useEffectEvent")
 (#set! requires "react preact"))

; What `import()` gives to the function in its `then`.

(call_expression
  function: (member_expression object: (call_expression function: (import)) @value property: (_) @_then (#eq? @_then "then"))
  arguments: (arguments . (arrow_function [
    parameter: (identifier) @pattern @define.alias
    parameters: (_ . (_ pattern: (_) @pattern) @define.alias)
    parameters: (_ . [(identifier) (object_pattern)] @pattern @define.alias)
  ])))

; `Object.assign` gives an object with the members of all its arguments.

((call_expression function: (member_expression) @_assign arguments: (arguments) @values) @either (#eq? @_assign "Object.assign"))

; What a framework loads when it is first shown is its module's default export.

((call_expression
  function: [(identifier) @_wrapper (member_expression property: (_) @_wrapper)]
  arguments: (arguments . (arrow_function
    body: (call_expression function: (import) @name arguments: (arguments . (string) @path)) @member)))
 (#any-of? @_wrapper "lazy" "dynamic" "loadable")
 (#set! name "default"))
((variable_declarator
  name: (identifier) @name
  value: (call_expression
    function: [(identifier) @_wrapper (member_expression property: (_) @_wrapper)]
    arguments: (arguments . (arrow_function body: (call_expression function: (import)) @value)))) @define.alias
 (#any-of? @_wrapper "lazy" "dynamic" "loadable"))
((pair
  key: (_) @_option
  value: (arrow_function body: (call_expression function: (import) @name
    arguments: (arguments . (string) @path)) @member))
 (#any-of? @_option "component" "loadComponent" "loadChildren")
 (#set! name "default"))
