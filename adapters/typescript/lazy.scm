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
