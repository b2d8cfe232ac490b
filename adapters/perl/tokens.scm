[(string_literal) (interpolated_string_literal) (command_string) (quoted_word_list) (heredoc_content) (autoquoted_bareword)
 (quoted_regexp) (match_regexp) (substitution_regexp) (transliteration_expression)] @token.string
[(pod) (data_section)] @token.comment

(assignment_expression left: [(parenthesized_expression (list_expression (_) @token.written)) (_) @token.written])
[(preinc_expression operand: (_) @token.written) (postinc_expression operand: (_) @token.written)]

(equality_expression left: (_) @token.matched operator: ["eq" "ne"] right: (_) @token.matched)
(match_regexp) @token.matched
