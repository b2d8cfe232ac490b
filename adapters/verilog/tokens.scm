(string_literal) @token.string

[(variable_lvalue (hierarchical_identifier (simple_identifier) @token.written .))
 (net_lvalue (simple_identifier) @token.written)]

(case_item_expression) @token.matched
(expression left: (_) @token.matched operator: ["==" "!=" "===" "!=="] right: (_) @token.matched)
