; Callables that are written as strings

((function_call_expression function: (_) @_function arguments: (_ . (argument (_ . (string_content) @name .) @member)))
 (#match? @_function "^\\\\?(array_map|call_user_func(_array)?|register_shutdown_function|set_\\w+_handler|spl_autoload_register)$")
 (#set! namespace "")
 (#set! mention))
((function_call_expression function: (_) @_function arguments: (_ . (_) . (argument (_ . (string_content) @name .) @member)))
 (#match? @_function "^\\\\?(array_(filter|reduce|walk)|u[ak]?sort|preg_replace_callback|add_action|add_filter)$")
 (#set! namespace "")
 (#set! mention))
