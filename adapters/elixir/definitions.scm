; To the grammar, every definition is a call of a macro.

; Modules and protocols

((call target: (identifier) @_macro (arguments . (alias) @name) (do_block)? @body) @define.module (#eq? @_macro "defmodule"))
((call target: (identifier) @_macro (arguments . (alias) @name) (do_block) @body) @define.interface (#eq? @_macro "defprotocol"))
((call target: (identifier) @_macro (arguments . (_) @supertype) @name (do_block) @body) @define.class
 (#eq? @_macro "defimpl")
 (#set! hidden))
((call target: (identifier) @_macro (arguments . (alias) @nothing)) (#any-of? @_macro "defmodule" "defprotocol"))

; Aliases and imports

((call target: (identifier) @_macro (arguments . (_) @value (keywords (pair key: (_) @_key value: (alias) @name)))) @define.alias
 (#any-of? @_macro "alias" "require")
 (#match? @_key "^as:"))
((call target: (identifier) @_macro (arguments (keywords (pair key: (_) @_key value: (alias) @nothing))))
 (#any-of? @_macro "alias" "require")
 (#match? @_key "^as:"))
((call
   target: (identifier) @_macro
   (arguments . [(alias) @name @value (dot right: (alias) @name) @value (dot right: (tuple (alias) @name @value))]) @_all) @define.alias
 (#eq? @_macro "alias")
 (#not-match? @_all "\\bas:")
 (#set! name_pattern "(\\w+)$"))

((call
   target: (identifier) @_macro
   (arguments . (_) @path (keywords (pair value: (list (keywords (pair key: (_) @name value: (integer) @arity) @member))))))
 (#eq? @_macro "import")
 (#set! name_pattern "^([^:]+)"))
((call
   target: (identifier) @_macro
   (arguments (keywords (pair key: (_) @_key value: (list (keywords (pair key: (_) @name) @value @define.alias))))))
 (#eq? @_macro "import")
 (#match? @_key "^only:")
 (#set! name_pattern "^([^:]+)"))
((call target: (identifier) @_macro (arguments . (_) @value) @_all) @define.glob
 (#eq? @_macro "import")
 (#not-match? @_all "\\bonly:\\s*[\\[@]"))
((call target: (identifier) @_macro (arguments (keywords (pair key: (_) @_key value: (list (keywords) @exceptions))))) @amend
 (#eq? @_macro "import")
 (#match? @_key "^except:"))

; `use` brings in what the module's `__using__` macro defines and imports.
((call target: (identifier) @_macro (arguments . (_) @path @name) @member) (#eq? @_macro "use") (#set! name "__using__"))
((call target: (identifier) @_macro (arguments) @value) @define.glob (#eq? @_macro "use") (#set! own_members) (#set! exported))
((call target: (identifier) @_macro (do_block) @body) @define.macro (#eq? @_macro "using") (#set! name "__using__") (#set! exported))

; Functions

((call
   target: (identifier) @_macro
   (arguments . [
     (identifier) @name
     (call target: (identifier) @name)
     (binary_operator left: [(identifier) @name (call target: (identifier) @name)] operator: "when")
   ])) @define.function
 (#any-of? @_macro "def" "defp" "defdelegate" "defn" "defnp")
 (#set! function_scoped))
((call
   target: (identifier) @_macro
   (arguments . [
     (identifier) @name
     (call target: (identifier) @name)
     (binary_operator left: [(identifier) @name (call target: (identifier) @name)] operator: "when")
   ])) @define.macro
 (#any-of? @_macro "defmacro" "defmacrop" "defguard" "defguardp")
 (#set! function_scoped))
; One whose name is computed, or an operator, still has its own variables.
((call target: (identifier) @_macro) @define.function (#any-of? @_macro "def" "defp" "defmacro" "defmacrop"))
((call target: (identifier) @_macro [(do_block) @body (arguments (keywords . (pair value: (_) @body)))]) @amend
 (#any-of? @_macro "def" "defp" "defn" "defnp" "defmacro" "defmacrop"))
((call target: (identifier) @_macro) @amend
 (#any-of? @_macro "def" "defdelegate" "defn" "defmacro" "defguard")
 (#set! exported))
((call target: (identifier) @_macro (arguments . [(call) @nothing (binary_operator left: (call) @nothing operator: "when")]))
 (#match? @_macro "^def(p|np?|delegate|macrop?|guardp?)?$"))

((call
   target: (identifier) @_macro
   (arguments . [
     (call (arguments (binary_operator left: (_) @pattern operator: "\\\\") @define.parameter))
     (binary_operator left: (call (arguments (binary_operator left: (_) @pattern operator: "\\\\") @define.parameter)) operator: "when")
   ]))
 (#match? @_macro "^def(p|np?|delegate|macrop?|guardp?)?$")
 (#set! optional))
((call
   target: (identifier) @_macro
   (arguments . [
     (call (arguments (_) @pattern @define.parameter))
     (binary_operator left: (call (arguments (_) @pattern @define.parameter)) operator: "when")
   ]))
 (#match? @_macro "^def(p|np?|delegate|macrop?|guardp?)?$")
 (#not-match? @pattern "(?s)^[^\"'~?]*\\s\\\\\\\\\\s"))

((do_block
   (unary_operator operand: (call target: (identifier) @_attribute (arguments (_ . (quoted_content) @doc))))
   .
   [(call) @amend ((unary_operator) . (call) @amend)])
 (#eq? @_attribute "doc"))
((call (do_block . (unary_operator operand: (call target: (identifier) @_attribute (arguments (_ . (quoted_content) @doc)))))) @amend
 (#eq? @_attribute "moduledoc"))

; Variables

(binary_operator left: (identifier) @name operator: "=" right: (_) @value) @define.variable
(binary_operator left: (_) @pattern operator: ["=" "<-"]) @define.variable
(anonymous_function) @define.function
(stab_clause) @scope
(stab_clause left: [(arguments (identifier) @name @define.variable) (arguments (tuple) @pattern @define.variable)])

; Tests

((call target: (identifier) @_macro (arguments . (string) @key) (do_block)) @test (#any-of? @_macro "test" "property" "describe"))
((call target: (identifier) @_macro (do_block)) @scope (#any-of? @_macro "test" "property" "setup" "for" "with"))
