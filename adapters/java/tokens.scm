[(string_literal) (character_literal)] @token.string
[(this) (super) (true) (false) (null_literal) (void_type) (boolean_type)] @token.keyword
[(labeled_statement (identifier) @token.name) (break_statement (identifier) @token.name)
 (continue_statement (identifier) @token.name)]

(assignment_expression left: (_) @token.written)
(update_expression (_) @token.written)

(binary_expression left: (_) @token.matched operator: ["==" "!="] right: (_) @token.matched)
(switch_label (_) @token.matched)
((method_invocation object: (_)? @token.matched name: (_) @_method arguments: (_ (_) @token.matched))
 (#any-of? @_method
  "equals" "equalsIgnoreCase" "contentEquals" "startsWith" "endsWith" "contains" "containsKey" "indexOf" "lastIndexOf"
  "matches"))
