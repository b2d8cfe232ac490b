; `require` and `import()`

((call_expression function: [(identifier) (import)] @_loader arguments: (arguments . (string) @module))
 (#any-of? @_loader "require" "import"))
((call_expression function: [(identifier) (import)] @_loader arguments: (arguments . (string) @value)) @same
 (#any-of? @_loader "require" "import"))

((variable_declarator
  name: (_) @pattern
  value: [
    (call_expression function: (identifier) @_loader)
    (member_expression object: (call_expression function: (identifier) @_loader))
    (await_expression (call_expression function: (import) @_loader))
  ] @value) @define.alias
 (#any-of? @_loader "require" "import"))

; Exports

((assignment_expression
  left: (member_expression object: (_) @_exports property: (_) @name)
  right: [(function_expression) (arrow_function) (generator_function)] @define.function)
 (#any-of? @_exports "exports" "module.exports")
 (#set! exported)
 (#set! hidden)
 (#set! global))

; The module's own exports, under their name or another
((member_expression object: [(identifier) (member_expression)] @module.self) (#any-of? @module.self "exports" "module.exports"))
((variable_declarator value: [(identifier) (member_expression)] @module.self) (#any-of? @module.self "exports" "module.exports"))
((program
  (_ (variable_declarator name: (identifier) @_short value: [(identifier) (member_expression)] @_exports))
  (expression_statement (assignment_expression
    left: (member_expression object: (identifier) @_used property: (_) @name)
    right: [(function_expression) (arrow_function) (generator_function)] @define.function)))
 (#any-of? @_exports "exports" "module.exports")
 (#eq? @_short @_used)
 (#set! exported)
 (#set! hidden)
 (#set! global))
((program
  (_ (variable_declarator name: (identifier) @_short value: [(identifier) (member_expression)] @_exports))
  (expression_statement (assignment_expression
    left: (member_expression object: (identifier) @_used property: (_) @name)
    right: (identifier) @value) @define.alias))
 (#any-of? @_exports "exports" "module.exports")
 (#eq? @_short @_used)
 (#set! exported)
 (#set! hidden)
 (#set! global))

; What a wrapper makes of a function has no other name.
((assignment_expression
  left: (member_expression object: (_) @_exports property: (_) @name)
  right: (call_expression arguments: (arguments [(function_expression) (arrow_function)])) @value) @define.variable
 (#any-of? @_exports "exports" "module.exports")
 (#set! exported)
 (#set! hidden)
 (#set! global))

((assignment_expression left: (member_expression object: (_) @_exports property: (_) @name)
  right: (_) @value) @define.alias
 (#any-of? @_exports "exports" "module.exports")
 (#set! exported)
 (#set! hidden)
 (#set! global))

((assignment_expression
  left: (member_expression property: (_) @name) @_exports
  right: [(function_expression !name) (arrow_function)] @define.function)
 (#eq? @_exports "module.exports")
 (#set! hidden))

((assignment_expression left: (member_expression) @_exports right: (_) @value) @define.alias
 (#eq? @_exports "module.exports")
 (#set! module_value)
 (#set! exported)
 (#set! global))

; Compilers pass a name on with a getter.
((call_expression
  function: (member_expression) @_define
  arguments: (arguments . (_) @_exports . (string (string_fragment) @name) . (object [
    (pair key: (_) @_get value: (function_expression body: (_ . (return_statement (_) @value) .)))
    (pair key: (_) @_get value: (arrow_function body: [(identifier) (member_expression)] @value))
    (method_definition name: (_) @_get body: (_ . (return_statement (_) @value) .))
  ]))) @define.alias
 (#eq? @_define "Object.defineProperty")
 (#any-of? @_exports "exports" "module.exports")
 (#eq? @_get "get")
 (#set! exported)
 (#set! hidden)
 (#set! global))

; In `res.set = res.header = function`, the last name is the function's, and the others are methods that run it.

((assignment_expression
  left: (member_expression object: (identifier) @_first)
  right: (assignment_expression
    left: (member_expression object: (identifier) @owner property: (_) @name)
    right: [(function_expression) (generator_function)] @define.function))
 (#eq? @_first @owner)
 (#set! static))
((assignment_expression
  left: (member_expression
    object: [(identifier) @owner (member_expression object: (_) @owner property: (_) @_prototype)]
    property: (_) @name) @define.function
  right: (assignment_expression right: [(function_expression) (assignment_expression right: (function_expression))]))
 (#eq? @_prototype "prototype")
 (#not-any-of? @owner "module" "exports" "window" "globalThis" "global"))
((assignment_expression
  left: (member_expression) @key @emit
  right: (assignment_expression right: [(function_expression) (assignment_expression right: (function_expression))]))
 (#not-match? @key "^(module|exports|window|globalThis|global)\\b")
 (#set! channel "other name"))
((assignment_expression
  left: (member_expression) @key
  right: (assignment_expression right: [(function_expression) @value (assignment_expression
    right: (function_expression) @value)])) @listen
 (#set! channel "other name")
 (#set! scope_only))

; An object that is given its methods one by one is read as a class.

((program
  (_ (variable_declarator name: (identifier) @name value: [
    (object) @define.class
    (call_expression) @define.class
    (assignment_expression right: [(object) @define.class (assignment_expression right: (object) @define.class)])
  ]))
  (expression_statement (assignment_expression left: (member_expression object: (identifier) @_owner)
    right: (function_expression))))
 (#eq? @name @_owner)
 (#match? @define.class "^(\\{\\}$|Object\\.create\\()"))

; Getters

((call_expression
  function: (member_expression) @_define
  arguments: (arguments
    . [(member_expression object: (_) @owner property: (_) @_prototype) (identifier) @owner]
    . (string (string_fragment) @name)
    . (object [
      (pair key: (_) @_get value: [(function_expression) (arrow_function)] @define.property)
      (method_definition name: (_) @_get) @define.property
    ]))) @span
 (#eq? @_define "Object.defineProperty")
 (#eq? @_prototype "prototype")
 (#not-eq? @owner "exports")
 (#eq? @_get "get"))
((call_expression
  function: (identifier) @_define
  arguments: (arguments
    . [(member_expression object: (_) @owner property: (_) @_prototype) (identifier) @owner]
    . (string (string_fragment) @name)
    . (function_expression) @define.property .)) @span
 (#match? @_define "^(define|add)\\w*Getter$")
 (#eq? @_prototype "prototype"))

; AMD. The factory's parameters take the listed modules in turn, and it returns its own.

((call_expression function: (identifier) @_loader
  arguments: (arguments (array (string) @module) . [(function_expression) (arrow_function)] .))
 (#any-of? @_loader "define" "require" "requirejs"))
((call_expression function: (identifier) @_loader
  arguments: (arguments (array) @tuple @values . [(function_expression) (arrow_function)] .))
 (#any-of? @_loader "define" "require" "requirejs"))
((call_expression function: (identifier) @_loader arguments: (arguments (array) . (_ parameters: (_) @tuple @values) .))
 (#any-of? @_loader "define" "require" "requirejs"))
((call_expression function: (identifier) @_loader
  arguments: (arguments (array) @value . (_ parameters: (_) @pattern @define.variable) .))
 (#any-of? @_loader "define" "require" "requirejs"))
((call_expression function: (identifier) @_loader
  arguments: (arguments (array) . (_ parameters: (_ (identifier) @amend)) .))
 (#any-of? @_loader "define" "require" "requirejs")
 (#set! hidden))
((program (expression_statement (call_expression
  function: (identifier) @_loader
  arguments: (arguments [(_ body: (statement_block (return_statement (_) @value))) (object) @value] .)) @define.alias))
 (#eq? @_loader "define")
 (#set! module_value)
 (#set! exported)
 (#set! global))
