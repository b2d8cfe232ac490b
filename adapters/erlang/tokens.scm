; An atom that names a function, a module or a record is a name as well, and that wins.
[(string) (char) (atom)] @token.string
(var) @token.name

[(record_expr fields: (_ name: (_) @token.written)) (record_update_expr fields: (_ name: (_) @token.written))]

(binary_op_expr lhs: (_) @token.matched ["==" "=:=" "/=" "=/="] rhs: (_) @token.matched)
(cr_clause pat: [(tuple (_) @token.matched) (_) @token.matched])
(match_expr lhs: (tuple (_) @token.matched))
(function_clause args: (_ [(tuple (_) @token.matched) (_) @token.matched]))
