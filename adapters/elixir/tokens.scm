[(string) (charlist) (sigil) (char) (atom) (quoted_atom) (keyword) (quoted_keyword)] @token.string
((call target: (identifier) @token.keyword)
 (#any-of? @token.keyword
  "alias" "case" "cond" "def" "defdelegate" "defexception" "defguard" "defguardp" "defimpl" "defmacro" "defmacrop"
  "defmodule" "defp" "defprotocol" "defstruct" "for" "if" "import" "quote" "receive" "require" "try" "unless" "unquote"
  "use" "with"))
((unary_operator operator: "@" operand: (call target: (identifier) @token.keyword))
 (#any-of? @token.keyword "behaviour" "callback" "doc" "impl" "moduledoc" "spec" "type" "typedoc"))
((unary_operator operand: (call target: (identifier) @_attribute (arguments [(string) (sigil) (charlist)] @token.comment)))
 (#any-of? @_attribute "doc" "moduledoc" "typedoc"))

(binary_operator left: (_) @token.matched operator: ["==" "===" "!=" "!==" "=~" "in" "not in"] right: (_) @token.matched)
(binary_operator operator: ["in" "not in"] right: (list (_) @token.matched))
(binary_operator left: (tuple (_) @token.matched) operator: "=")
(stab_clause left: (arguments [(tuple (_) @token.matched) (_) @token.matched]))
((call target: (identifier) @_keyword (arguments . (call (arguments [(tuple (_) @token.matched) (_) @token.matched]))))
 (#any-of? @_keyword "def" "defp"))
((call target: (dot right: (_) @_function) (arguments (_) @token.matched))
 (#any-of? @_function "starts_with?" "ends_with?" "contains?" "has_key?" "member?"))
