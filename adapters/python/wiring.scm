; Where values are put

(assignment left: (attribute) @object right: (_) @value) @store
((assignment left: (subscript . (_) @object . (_) @key) right: (_) @value) @store (#set! into_container))
((augmented_assignment left: (_) @object right: (list) @value) @store (#set! into_container))
((call
  function: (attribute object: (_) @object attribute: (_) @_method)
  arguments: (argument_list . [(dictionary (pair key: (_) @key value: (_) @value)) (dictionary (dictionary_splat (_) @value))] .)) @store
 (#eq? @_method "update")
 (#set! into_container))
((call
  function: (attribute object: (_) @object attribute: (_) @_method)
  arguments: (argument_list . (_) @key . (_) @value .)) @store
 (#eq? @_method "setdefault")
 (#set! into_container)
 (#set! if_absent))
((call
  function: (attribute
    object: [(call function: (attribute object: (_) @object)) (identifier) @object (attribute) @object (subscript) @object]
    attribute: (_) @_method)
  arguments: (argument_list (_) @value .)) @store
 (#any-of? @_method "append" "appendleft" "add" "insert" "extend" "update" "put")
 (#not-match? @store "^[^(]*\\.update\\(\\s*\\{[^:]*[\"'\\d]:")
 (#set! into_container))

; Methods that the language calls. `operators` in adapter.toml names that of each token.

((with_item value: [(as_pattern . (_) @object) (identifier) @object (attribute) @object (call) @object]) @implicit
 (#set! method "__enter__"))
((with_item value: [(as_pattern . (_) @object) (identifier) @object (attribute) @object (call) @object]) @implicit
 (#set! method "__exit__"))
((with_statement "async" (with_clause (with_item value: [(as_pattern . (_) @object) (_) @object]) @implicit))
 (#set! method "__aenter__"))
((with_statement "async" (with_clause (with_item value: [(as_pattern . (_) @object) (_) @object]) @implicit))
 (#set! method "__aexit__"))
([(for_statement "in" @operator right: (_) @object) (for_in_clause "in" @operator right: (_) @object)] @implicit
 (#set! method "__iter__"))
((assignment left: (subscript value: (_) @object "[" @operator) @implicit) (#set! method "__setitem__"))
((delete_statement (subscript value: (_) @object "[" @operator) @implicit) (#set! method "__delitem__"))
(subscript value: (_) @object "[" @operator) @implicit
(binary_operator left: (_) @object operator: _ @operator) @implicit
(augmented_assignment left: (_) @object operator: _ @operator) @implicit
(comparison_operator (_) @object . ["==" "!=" "<" "<=" ">" ">="] @operator) @implicit
(comparison_operator ["in" "not in"] @operator . (_) @object) @implicit
(call function: (identifier) @operator arguments: (argument_list . (_) @object .)) @implicit

; Raising a class makes an instance of it.

((raise_statement . [(identifier) (attribute)] @value) @invoke
 (#not-match? @value "(^|\\.)_?[A-Z]\\w*$")
 (#set! method "__init__")
 (#set! class_only))

; Functions that the standard library is given to run

((call function: [(identifier) @_name (attribute attribute: (_) @_name)] arguments: (argument_list . (_) @value)) @invoke
 (#any-of? @_name "map" "filter" "reduce" "starmap" "add_done_callback"))
((call function: [(identifier) @_name (attribute attribute: (_) @_name)] arguments: (argument_list . (_) @value) @arguments) @invoke
 (#any-of? @_name "partial" "submit" "call_soon" "to_thread"))
((call
  function: [(identifier) @_name (attribute attribute: (_) @_name)]
  arguments: (argument_list (keyword_argument name: (_) @_keyword value: (_) @value))) @invoke
 (#any-of? @_name "sorted" "sort" "min" "max" "groupby" "Thread" "Process")
 (#any-of? @_keyword "key" "target"))

; Listeners under a string

((call
  function: (attribute object: (_) @object attribute: (_) @_method)
  arguments: (argument_list . (string) @key . (_) @value)) @listen
 (#any-of? @_method "on" "once" "subscribe" "connect" "register" "add_listener" "add_handler")
 (#set! channel "event"))
((decorated_definition
  (decorator
    (call function: (attribute object: (_) @object attribute: (_) @_method) arguments: (argument_list . (string) @key)))
  definition: (_) @value) @listen
 (#any-of? @_method "on" "once" "subscribe" "connect" "register")
 (#set! channel "event"))
((call function: (attribute object: (_) @object attribute: (_) @_method) arguments: (argument_list . (string) @key)) @emit
 (#any-of? @_method "emit" "publish" "trigger" "fire" "dispatch")
 (#set! channel "event"))

; Types in doc strings, in Sphinx's and Google's styles

((function_definition body: (block . (expression_statement (string) @doc))) @annotate
 (#set! name_pattern "(?-u):(?:type (?<name>\\w+)|rtype): *(?::class:)?[`~]*(?<type>\\w[\\w.]*)"))
((function_definition body: (block . (expression_statement (string) @doc))) @annotate
 (#set! name_pattern "(?-u):param (?<type>\\w[\\w.]*) (?<name>\\w+):"))
((function_definition body: (block . (expression_statement (string) @doc))) @annotate
 (#match? @doc "Args:")
 (#set! name_pattern "(?-u)\\n +(?<name>\\w+) \\((?<type>\\w[\\w.]*)[,)]"))
