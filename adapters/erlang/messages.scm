; A message is an atom, or a tuple that starts with one. Most such values are plain data, so only those that are sent count.
; Servers often use the same tags, and each has the functions that send to it in its own file.

([(expr_args . (_) . [(atom) @key (tuple . (atom) @key)] @message) (binary_op_expr "!" rhs: [(atom) @key (tuple . (atom) @key)] @message)]
 (#set! sent_only)
 (#set! own_file_first))

(binary_op_expr "!" rhs: (_) @send)
((call expr: (atom) @_name args: (expr_args . (_) . (_) @send)) (#any-of? @_name "send" "call" "cast"))

((function_clause name: (atom) @_name args: (expr_args . [(atom) @key (tuple . (atom) @key)])) @arm
 (#any-of? @_name "handle_call" "handle_cast" "handle_info"))
(receive_expr (cr_clause pat: [(atom) @key (tuple . (atom) @key)]) @arm)
