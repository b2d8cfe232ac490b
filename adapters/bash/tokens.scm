[(string) (raw_string) (ansi_c_string) (heredoc_body) (regex)] @token.string
; A bare argument is text too, though it may name a command to run.
(command argument: (word) @token.string)
(variable_assignment value: (word) @token.string)

(variable_assignment name: (variable_name) @token.written)
(for_statement variable: (_) @token.written)

(binary_expression left: (_) @token.matched operator: ["=" "==" "!=" "=~"] right: (_) @token.matched)
(case_item value: (_) @token.matched)
(case_item value: [(word) (extglob_pattern)] @token.string)
