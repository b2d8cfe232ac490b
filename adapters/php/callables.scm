; Callables that are written as strings

((function_call_expression function: (_) @_function arguments: (_ . (argument (_ . (string_content) @name .) @member)))
 (#match? @_function "^\\\\?(array_map|call_user_func(_array)?|register_shutdown_function|set_\\w+_handler|spl_autoload_register)$")
 (#set! namespace "")
 (#set! mention))
((function_call_expression function: (_) @_function arguments: (_ . (_)
  . (argument (_ . (string_content) @name .) @member)))
 (#match? @_function "^\\\\?(array_(filter|reduce|walk)|u[ak]?sort|preg_replace_callback|add_action|add_filter)$")
 (#set! namespace "")
 (#set! mention))

; A method whose name is put together from a prefix

((member_call_expression
  object: (variable_name) @object
  name: (binary_expression left: (string (string_content) @key) operator: ".") @prefixed)
 (#eq? @object "$this"))
((_
  (expression_statement
    (assignment_expression left: (_) @_made right: (binary_expression left: (string (string_content) @key)
      operator: ".") @prefixed))
  .
  (if_statement
    condition: (_ [
      (function_call_expression function: (_) @_test arguments: (_ . (argument (_) @object) . (_) @_used))
      (_ (function_call_expression function: (_) @_test arguments: (_ . (argument (_) @object) . (_) @_used)))
    ])))
 (#eq? @_test "method_exists")
 (#eq? @object "$this")
 (#eq? @_made @_used))
((_
  (expression_statement
    (assignment_expression
      left: (_) @_made
      right: (scoped_call_expression
        name: (_) @_camel
        arguments: (_ (_ (binary_expression left: (string (string_content) @key) operator: ".")))) @prefixed))
  .
  (if_statement condition: (_ (function_call_expression function: (_) @_test arguments: (_ . (argument (_) @object) . (_) @_used)))))
 (#eq? @_camel "camel")
 (#eq? @_test "method_exists")
 (#eq? @object "$this")
 (#eq? @_made @_used)
 (#set! name_pattern "^([a-z]+)_"))
((member_call_expression object: (_) @_this name: [(variable_name) (binary_expression)] @callee
  arguments: (_) @arguments) @call
 (#eq? @_this "$this"))
