; Where values are put

(assignment_expression left: [(member_access_expression) (scoped_property_access_expression)] @object
  right: (_) @value) @store
((assignment_expression left: (subscript_expression . (_) @object . (_)? @key) right: (_) @value) @store (#set! into_container))
(property_promotion_parameter name: (variable_name (name) @store) @value)

; Methods that the language calls

((assignment_expression left: (subscript_expression . (_) @object "[" @operator) @implicit) (#set! method "offsetSet"))
((unset_statement (subscript_expression . (_) @object "[" @operator) @implicit) (#set! method "offsetUnset"))
((function_call_expression function: (_) @_function arguments: (_ (_ (subscript_expression
  . (_) @object "[" @operator) @implicit)))
 (#eq? @_function "isset")
 (#set! method "offsetExists"))
((subscript_expression . (_) @object "[" @operator) @implicit (#set! method "offsetGet"))
((foreach_statement . (_) @object "as" @operator) @implicit (#set! method "getIterator"))
((clone_expression (_) @object) @implicit (#set! method "__clone"))
((cast_expression type: (_) @_type value: (_) @object) @implicit (#eq? @_type "string") (#set! method "__toString"))
((function_call_expression function: (_) @_function arguments: (_ . (_) @object .)) @implicit
 (#any-of? @_function "count" "\\count")
 (#set! method "count"))

; Functions that the standard library is given to run, which a string may name

((function_call_expression function: (_) @_function arguments: (_ . (argument) @value)) @invoke
 (#match? @_function "^\\\\?(array_map|call_user_func(_array)?|register_shutdown_function|set_\\w+_handler|spl_autoload_register)$"))
((function_call_expression function: (_) @_function arguments: (_ . (_) . (argument) @value)) @invoke
 (#match? @_function "^\\\\?(array_(filter|reduce|walk)|u[ak]?sort|preg_replace_callback)$"))

; WordPress's hooks

((function_call_expression function: (_) @_function arguments: (_ . (argument (string) @key) . (argument) @value)) @listen
 (#any-of? @_function "add_action" "add_filter")
 (#set! channel "hook"))
((function_call_expression function: (_) @_function arguments: (_ . (argument (string) @key))) @emit
 (#any-of? @_function "do_action" "apply_filters")
 (#set! channel "hook"))

; Tests, by PHPUnit's and Pest's conventions

((method_declaration name: (_) @_name) @amend (#match? @_name "^test") (#set! test) (#set! file "Test(Case)?\\.php$"))
((method_declaration attributes: (_ (_ (attribute . (_) @_name)))) @amend (#match? @_name "(^|\\\\)Test$") (#set! test))
(((comment) @_doc . (method_declaration) @amend) (#match? @_doc "@test\\s") (#set! test) (#set! file "Test(Case)?\\.php$"))
((function_call_expression
  function: (_) @_function
  arguments: (_ . (argument [(string) (encapsed_string)] @key) . (argument [(anonymous_function) (arrow_function)]))) @test
 (#any-of? @_function "it" "test")
 (#set! file "(^|/)[Tt]ests?/|Test\\.php$"))

; Requests in tests. The path of one that the test itself sends may be computed, and may lack its slash.

((member_call_expression object: (_) @_test name: (_) @verb arguments: (_ . (argument (_) @key))) @request
 (#match? @verb "^(get|post|put|patch|delete)(Json)?$")
 (#match? @_test "^\\$this(\\s*->(acting|as|with|from|following)\\w*\\((?s:.*)\\))?$")
 (#set! relative)
 (#set! file "(^|/)[Tt]ests?/"))
([(member_call_expression name: (_) @verb arguments: (_ . (argument (_) @key)))
  (function_call_expression function: (_) @verb arguments: (_ . (argument (_) @key)))] @request
 (#match? @verb "^(get|post|put|patch|delete)(Json)?$")
 (#match? @key "^(['\"]/|route\\()")
 (#set! file "(^|/)[Tt]ests?/"))
((member_call_expression name: (_) @_method arguments: (_ . (argument (string) @verb) . (argument (_) @key))) @request
 (#any-of? @_method "request" "jsonRequest" "json" "call")
 (#match? @verb "^(?i).(get|post|put|patch|delete).$")
 (#set! file "(^|/)[Tt]ests?/"))
