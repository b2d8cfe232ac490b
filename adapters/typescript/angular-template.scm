; What angular-markup.scm writes.

((labeled_statement label: (_) @_label body: (_ (_) @provided))
 (#eq? @_label "$component")
 (#set! key "{file}")
 (#set! file "([^/]+)$")
 (#set! channel "template"))
((labeled_statement label: (_) @_label body: (_ (_) @value)) @define.glob (#eq? @_label "$component"))
((labeled_statement label: (_) @_label body: (_ (_) @value)) @invoke (#eq? @_label "$handler"))

((labeled_statement label: (_) @_label body: (_ (string) @key @emit)) (#eq? @_label "$tag") (#set! channel "selector"))
((labeled_statement label: (_) @_label body: (_ (string) @key @emit))
 (#eq? @_label "$directive")
 (#set! name_pattern "(\\w+)")
 (#set! channel "directive"))
((labeled_statement label: (_) @_label body: (_ (member_expression object: (string) @key @provided)))
 (#eq? @_label "$input")
 (#set! channel "selector"))

; Pipes

((binary_expression operator: "|"
  right: [(identifier) @key @emit (binary_expression left: [(identifier) @key @emit (_ left: (identifier) @key @emit)])])
 (#set! channel "pipe"))
(binary_expression operator: "|"
  right: [(identifier) @ignore (binary_expression left: [(identifier) @ignore (_ left: (identifier) @ignore)])])
((binary_expression left: (_) @value operator: "|" right: (_) @_pipe) @same (#match? @_pipe "^slice\\b"))
