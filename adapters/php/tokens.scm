[(string) (encapsed_string) (heredoc) (nowdoc) (shell_command_expression)] @token.string
[(php_tag) (boolean) (null) (primitive_type) (cast_type) (bottom_type) (var_modifier)] @token.keyword
((variable_name) @token.keyword (#eq? @token.keyword "$this"))
((class_constant_access_expression (name) @token.keyword .) (#eq? @token.keyword "class"))
(namespace_name (name) @token.name)
[(named_label_statement (name) @token.name) (goto_statement (name) @token.name)]

(assignment_expression left: (_) @token.written)
(augmented_assignment_expression left: (_) @token.written)
(reference_assignment_expression left: (_) @token.written)
(update_expression argument: (_) @token.written)
(list_literal (_) @token.written)
(unset_statement (_) @token.written)

(binary_expression left: (_) @token.matched operator: ["==" "===" "!=" "!==" "<>"] right: (_) @token.matched)
(case_statement value: (_) @token.matched)
(match_condition_list (_) @token.matched)
((function_call_expression
  function: (_) @_function
  arguments: (_
    (argument [(string) @token.matched
               (encapsed_string) @token.matched
               (array_creation_expression (_ (_) @token.matched .))])))
 (#any-of? @_function
  "in_array" "array_key_exists" "array_search" "str_contains" "str_starts_with" "str_ends_with" "strpos" "stripos"
  "strcmp" "strcasecmp" "preg_match"))
