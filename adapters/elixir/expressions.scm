; Attributes

((unary_operator operator: "@" operand: (call target: (identifier) @_attribute)) @typing
 (#any-of? @_attribute "spec" "type" "typep" "opaque" "callback" "macrocallback"))
((unary_operator operator: "@" operand: (call target: (identifier) @_attribute (arguments . (binary_operator left: (call) @nothing))))
 (#any-of? @_attribute "spec" "type" "typep" "opaque" "callback" "macrocallback"))
(unary_operator operator: "@" operand: [(call) @nothing (identifier) @nothing])
((unary_operator
   operator: "@"
   operand: (call
     target: (identifier) @_attribute
     (arguments (binary_operator left: [(identifier) @name (call target: (identifier) @name)] operator: "::")))) @define.type
 (#any-of? @_attribute "type" "typep" "opaque")
 (#set! exported))

; Modules

((identifier) @module.self (#eq? @module.self "__MODULE__"))
((call) @module.self (#eq? @module.self "unquote(__MODULE__)"))
((dot left: (_) @path right: [(alias) @name @member (tuple (alias) @name @member)]) (#set! kinds "module"))
(dot right: (alias) @value) @same
((alias) @module (#set! kinds "module"))
((dot left: (atom) @module) (#set! kinds "module") (#set! name_pattern "^:(.+)"))

; Calls. A pipe gives the call on its right a first argument, and a `do` block is a last one.

((call target: (identifier) @_form) @nothing
 (#match? @_form "^(def(p|np?|module|protocol|impl|struct|exception|delegate|overridable|macrop?|guardp?)?|alias|import|require|use|case|cond|for|with|try|receive|quote|unquote(_splicing)?)$"))

(unary_operator
  operator: "&"
  operand: (binary_operator
    left: [(identifier) @name @member (call target: (dot left: (_) @object right: (_) @name) .) @member] @_function
    operator: "/"
    right: (integer) @arity))
(unary_operator operator: "&" operand: (binary_operator left: (_) @value operator: "/" right: (integer))) @same

(binary_operator
  left: (_) @argument
  operator: "|>"
  right: [
    (identifier) @name @call
    (call target: [(identifier) @name (dot left: (_) @object right: (identifier) @name)] (arguments)? @arguments (do_block)? @argument) @call
  ])
(call target: (dot left: (_) @callee !right) (arguments) @arguments) @call
; Without parentheses, this reads a field of a map.
((call target: (dot left: (_) @_map) .) @nothing (#not-match? @_map "^([A-Z:]|__MODULE__)[\\w.]*$"))
(call target: [(identifier) @name (dot left: (_) @object right: (identifier) @name)] (arguments)? @arguments (do_block)? @argument) @call

((call
   target: (identifier) @_macro
   (arguments . (call target: (identifier) @name (arguments) @arguments) (keywords (pair key: (_) @_to value: (_) @object) @call)) @_all)
 (#eq? @_macro "defdelegate")
 (#match? @_to "^to:")
 (#not-match? @_all "\\bas:"))
((call
   target: (identifier) @_macro
   (arguments . (call (arguments) @arguments) (keywords (pair key: (_) @_to value: (_) @object) (pair key: (_) @_as value: (atom) @name) @call)))
 (#eq? @_macro "defdelegate")
 (#match? @_to "^to:")
 (#match? @_as "^as:")
 (#set! name_pattern "^:(.+)"))

; A plug is named by an atom.
((call target: (identifier) @_macro (arguments . (atom) @name @member)) (#eq? @_macro "plug") (#set! name_pattern "^:(.+)") (#set! mention))

; Variables and patterns

((identifier) @reference (#set! kinds "variable parameter"))
[(tuple) (list) (map) (map_content) (keywords)] @tuple @values
(pair value: (_) @value) @tuple
(binary_operator left: (_) @value operator: ["=" "|" "=>"] right: (_) @value) @tuple
