; Names

[(interpolated_string_expression interpolator: (_) @ignore) (access_qualifier) @ignore (name_and_type name: (_) @ignore)]
((function_definition name: (_) @ignore) (#eq? @ignore "this"))
((identifier) @self (#eq? @self "this"))
(self_type "=>" @self)
((identifier) @super (#eq? @super "super"))
((field_expression value: (_) @type field: (_) @_name) @cast (#eq? @_name "this"))
((generic_function function: (identifier) @_name type_arguments: (_ (_) @value)) @same (#eq? @_name "super"))
(field_expression value: (wildcard) @reference)
((assignment_expression left: (identifier) @reference) (#set! assigned_to))
[(identifier) (operator_identifier)] @reference

((assignment_expression left: (field_expression value: (_) @object field: (_) @name) @member) (#set! assigned_to))
((field_expression value: (_) @object field: (_) @name) @member (#eq? @name "_1") (#set! name "0"))
((field_expression value: (_) @object field: (_) @name) @member (#eq? @name "_2") (#set! name "1"))
[(field_expression value: (_) @object field: (_) @name) (postfix_expression . (_) @object (_) @name .) (stable_identifier . (_) @object (_) @name .)]
  @member

; Calls

((generic_function function: (field_expression field: (_) @_name) type_arguments: (_ (_) @type)) @cast (#eq? @_name "asInstanceOf"))
((call_expression function: (identifier) @callee arguments: (arguments) @arguments) @call (#eq? @callee "this") (#set! new))
(call_expression function: (generic_function function: (_) @value) @same)
((call_expression
  function: [(generic_function function: (_) @callee type_arguments: (_) @type_arguments) (_) @callee]
  arguments: (arguments . (_) @_value .) @argument) @call
 (#match? @_value "^!?_\\.")
 (#not-match? @_value "[^({!\\s]\\s*!?\\b_\\.")
 (#not-kind? @callee "generic_function"))
((call_expression
  function: [(generic_function function: (_) @callee type_arguments: (_) @type_arguments) (_) @callee]
  arguments: [(arguments) @arguments [(block) (case_block) (colon_argument)] @argument]) @call
 (#not-kind? @callee "generic_function"))
(generic_function function: (_) @callee type_arguments: (_) @type_arguments) @call

((infix_expression operator: (_) @ignore) (#any-of? @ignore "==" "!=" "&&" "||" "eq" "ne" "->"))
((infix_expression operator: (_) @_name) @literal (#any-of? @_name "==" "!=" "&&" "||" "eq" "ne") (#set! type "Boolean"))
((infix_expression left: (_) @value operator: (_) @_name right: (_) @value) @tuple (#eq? @_name "->"))
((infix_expression left: (_) @argument operator: (_) @name right: (_) @object) @call (#match? @name ":$"))
(infix_expression left: (_) @object operator: (_) @name right: [(tuple_expression) (unit) (arguments)] @arguments) @call
(infix_expression left: (_) @object operator: (_) @name right: (_) @argument) @call

((instance_expression . [(type_identifier) (stable_type_identifier) (generic_type)] @callee . (arguments)? @arguments) @call (#set! new))
((instance_expression . (compound_type base: (_) @callee)) @call (#set! new))
((extends_clause . (_) @callee . (arguments) @arguments @call) (#set! new))
(arguments (assignment_expression left: (identifier) @name right: (_) @value) @keyword)
(vararg . (_) @value) @spread

; Values

((parenthesized_expression (_) @value) @same (#not-match? @value "^!?_\\."))
[(indented_block (_) @value .) (colon_argument !lambda_start (_) @value) (case_block . (_) @value .)] @same
((block (_) @value .) @same (#not-match? @same "^\\{\\s*!?_\\."))
(match_expression body: (_) @value) @same
(match_expression body: (_) @either @values)
(match_expression body: (_ (case_clause body: (_) @value .) @same))
(try_expression body: (_) @value) @same
(if_expression consequence: (_) @value alternative: (_) @value) @either
(ascription_expression type: (_) @type) @cast
[(tuple_expression) (tuple_pattern)] @tuple @values
[(null_literal) (throw_expression) (return_expression)] @nothing

((interpolated_string_expression interpolator: (_) @_kind) @literal (#any-of? @_kind "s" "f" "raw") (#set! type "String"))
((string) @literal (#set! type "String"))
((character_literal) @literal (#set! type "Char"))
((boolean_literal) @literal (#set! type "Boolean"))
((integer_literal) @literal (#match? @literal "[lL]$") (#set! type "Long"))
((integer_literal) @literal (#set! type "Int"))
((floating_point_literal) @literal (#match? @literal "[fF]$") (#set! type "Float"))
((floating_point_literal) @literal (#set! type "Double"))

; Patterns. The name of an extractor is a case class, an object, or both.

((case_class_pattern type: (type_identifier) @reference) (#set! mention))
((case_class_pattern type: (stable_type_identifier . (_) @object (_) @name .) @member) (#set! mention))
(case_class_pattern type: (_) @callee) @call @arguments
(typed_pattern pattern: (_) @value type: (_) @type) @cast
[(capture_pattern name: (_) @value pattern: (_) @value) (repeat_pattern pattern: (_) @value)] @either
[(infix_pattern left: (_) @value right: (_) @value) (xml_pattern) @values] @spread

; Types

((type_identifier) @builtin (#any-of? @builtin "AnyRef" "Object") (#set! type "Any"))
(type_identifier) @reference.type
[(stable_type_identifier . (_) @object (_) @name .) (projected_type type: (_) @path selector: (_) @name)] @member
(generic_type type: (_) @object type_arguments: (_) @arguments) @index
(singleton_type (_) @value) @type_of
[(annotated_type . (_) @value) (lazy_parameter_type type: (_) @value) (tuple_type . (_) @value .)] @same
(tuple_type) @tuple @values
(compound_type) @either @values
((repeated_parameter_type type: (_) @argument) @builtin (#set! type "Seq"))
