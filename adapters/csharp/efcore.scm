; Entity Framework. A set's table has the set's name, unless its class gives another.

((property_declaration type: (generic_name (identifier) @_type) name: (_) @key @table) (#any-of? @_type "DbSet" "IDbSet"))
((class_declaration (attribute_list (attribute name: (_) @_name (_ . (_ . (string_literal) @key))) @table))
 (#eq? @_name "Table"))
((class_declaration (attribute_list (attribute name: (_) @_name (_ . (_ . (string_literal) @key))))) @model
 (#eq? @_name "Table"))

; Of two patterns about one use of a set, the first wins.
((invocation_expression
  function: (member_access_expression
    expression: (member_access_expression expression: _ @_context name: (identifier) @key) @access name: (_) @_method)
  arguments: (_) @_arguments)
 (#match? @_method "^((Add|Update|Remove)(Range)?|Execute(Delete|Update))(Async)?$")
 (#not-match? @_arguments "^\\(\"")
 (#match? @_context "(?i)(context|ctx|db|database)$") (#not-match? @_context "(?i)http")
 (#set! writes))
((member_access_expression
  expression: (invocation_expression
    function: (_ expression: [
      (member_access_expression expression: _ @_context name: (identifier) @key) @access
      (_ function: (_ expression: (member_access_expression expression: _ @_context name: (identifier) @key) @access))
      (_ function: (_ expression: (_ function: (_
              expression: (member_access_expression expression: _ @_context name: (identifier) @key) @access))))]))
  name: (_) @_method)
 (#match? @_method "^Execute(Delete|Update)(Async)?$")
 (#match? @_context "(?i)(context|ctx|db|database)$") (#not-match? @_context "(?i)http")
 (#set! writes))
([(member_access_expression expression: (member_access_expression expression: _ @_context
        name: (identifier) @key) @access name: (_) @_method)
  (from_clause (member_access_expression expression: _ @_context name: (identifier) @key) @access)
  (join_clause (member_access_expression expression: _ @_context name: (identifier) @key) @access)
  (foreach_statement right: (member_access_expression expression: _ @_context name: (identifier) @key) @access)]
 (#not-match? @_method "^(Add|Remove|TryAdd|TryGetValue|ContainsKey|Attach|Entry|Local)$")
 (#match? @_context "(?i)(context|ctx|db|database)$") (#not-match? @_context "(?i)http"))

; Through the class, where that names its table
((member_access_expression expression: (member_access_expression expression: _ @_context) @object name: (_) @access)
 (#match? @access "^((Add|Update|Remove)(Range)?|Execute(Delete|Update))(Async)?$")
 (#match? @_context "(?i)(context|ctx|db|database)$") (#not-match? @_context "(?i)http")
 (#set! writes))
((invocation_expression function: (member_access_expression expression: _ @_context name: (_) @access)
    arguments: (_ . (_) @object))
 (#match? @access "^(Add|Update|Remove)(Range)?(Async)?$")
 (#match? @_context "(?i)(context|ctx|db|database)$") (#not-match? @_context "(?i)http")
 (#set! writes))
((member_access_expression expression: (member_access_expression expression: _ @_context) @object name: (_) @access)
 (#match? @access "^(Where|Select|Include|AsNoTracking|OrderBy|Find|First|Single|Any|Count|ToList|ToArray)")
 (#match? @_context "(?i)(context|ctx|db|database)$") (#not-match? @_context "(?i)http"))
