[(string_literal) (generic_token)] @token.string

(left_assignment_expression) @token.written
(post_increment_expression (_) @token.written)
(pre_increment_expression (_) @token.written)

(comparison_expression (_) @token.matched . (comparison_operator) . (_) @token.matched)
(switch_clause_condition) @token.matched
