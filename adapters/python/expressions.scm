; Names and calls

((attribute object: (_) @value attribute: (_) @_name) @type_of (#eq? @_name "__class__"))
((call function: (identifier) @_function arguments: (argument_list . (_) @value .)) @type_of (#eq? @_function "type"))

((call
  function: (identifier) @_function
  arguments: (argument_list
    . (identifier) @object
    . [(binary_operator left: (string (string_content) @key)) (string . (_) . (string_content) @key . (interpolation))]
    . (_)? @value)) @prefixed
 (#eq? @_function "getattr"))
((block
  (expression_statement
    (assignment
      left: (identifier) @_assigned
      right: [(binary_operator left: (string (string_content) @key)) (string . (_) . (string_content) @key . (interpolation))]))
  .
  (_
    [(assignment right: (call function: (identifier) @_function arguments: (argument_list . (identifier) @object . (identifier) @_used . (_)? @value)) @prefixed)
     (call function: (call function: (identifier) @_function arguments: (argument_list . (identifier) @object . (identifier) @_used . (_)? @value)) @prefixed)]))
 (#eq? @_function "getattr")
 (#eq? @_assigned @_used))
((call function: (identifier) @_function arguments: (argument_list . (_) @object . (string . (_) . (string_content) @name . (_) .))) @member
 (#eq? @_function "getattr"))
((call function: (identifier) @_function arguments: (argument_list . (_) @object . (string . (_) . (string_content) @name . (_) .) @member))
 (#any-of? @_function "hasattr" "setattr" "delattr"))
((_ (dotted_name . (identifier) @object . (identifier) @name .) @member) @_parent (#kind? @_parent "*_pattern"))
; A class pattern reads the attributes that it names.
(class_pattern (dotted_name . (identifier) @object .) (case_pattern (keyword_pattern . (identifier) @name) @member))
(class_pattern (dotted_name (identifier) (identifier)) @object (case_pattern (keyword_pattern . (identifier) @name) @member))

(identifier) @reference
([
  (assignment left: (attribute object: (_) @object attribute: (_) @name) @member)
  (assignment left: (pattern_list (attribute object: (_) @object attribute: (_) @name) @member))
]
 (#set! assigned_to))
(attribute object: (_) @object attribute: (_) @name) @member
(member_type (type) @object (identifier) @name) @member

((call function: (identifier) @_function) @super (#eq? @_function "super"))
((call function: (attribute attribute: (_) @_method) @callee arguments: (argument_list . [(string) (integer)] @key) @arguments) @call
 (#any-of? @_method "get" "pop"))
(call function: (_) @callee arguments: [(argument_list) @arguments (generator_expression) @argument]) @call
(decorated_definition (decorator [(identifier) (attribute) (call)] @callee) @call definition: (_) @argument)
((raise_statement . [(identifier) (attribute)] @callee) @call (#match? @callee "(^|\\.)_?[A-Z]\\w*$"))
(keyword_argument name: (_) @name value: (_) @value) @keyword
(dictionary (dictionary_splat (_) @object) @index)
[(list_splat) (dictionary_splat) (list_splat_pattern)] @spread @values
([
  (assignment left: (identifier) @_all right: (_ (string (string_content) @reference)))
  (augmented_assignment left: (identifier) @_all right: (_ (string (string_content) @reference)))
]
 (#eq? @_all "__all__"))

; Values

[(parenthesized_expression) (await)] @same @values
(named_expression value: (_) @value) @same
(assignment right: (assignment right: (_) @value) @same)
(conditional_expression . (_) @value (_) @value .) @either
(boolean_operator) @either @values
([(tuple (list_splat)) (expression_list (list_splat))] @literal @values (#set! type "tuple"))
[(tuple) (expression_list) (pattern_list) (tuple_pattern) (list_pattern)] @tuple @values
((subscript value: (_) @object subscript: (slice) @key) @index (#set! slice))
(subscript . (_) @object . [(string) (integer) (unary_operator)] @key @argument .) @index
(subscript value: (_) @object) @index @arguments
(none) @nothing

((list) @literal @values (#set! type "list") (#set! ordered))
((set) @literal @values (#set! type "set"))
((list_comprehension body: (_) @value) @literal (#set! type "list"))
((set_comprehension body: (_) @value) @literal (#set! type "set"))
((generator_expression body: (_) @value) @literal (#set! type "Iterator"))
((dictionary) @literal @values (#set! type "dict") (#set! mapping))
((dictionary_comprehension body: (_) @value) @literal (#set! type "dict") (#set! mapping))
((pair key: (_) @key value: (_) @value) @same
 (#not-kind? @value "string" "concatenated_string" "integer" "float" "true" "false" "none"))
([(integer) (float) (true) (false)] @literal (#set! type "int"))

; Types. One in quotes counts if it is a plain name.

(type (string (string_content) @value) @same)
((type (string (string_content) @reference)) (#match? @reference "^\\w+$"))
((subscript subscript: (string (string_content) @value) @same) (#match? @value "^[A-Z][a-z]\\w*$"))
((subscript value: (_) @_generic subscript: (string (string_content) @reference))
 (#match? @_generic "(^|\\.)([A-Z][a-z]\\w*|list|dict|set|tuple|type)$")
 (#match? @reference "^[A-Z][a-z]\\w*$"))
([(string) (concatenated_string)] @literal (#set! type "str"))

(type) @same @values
(generic_type (identifier) @object (type_parameter) @arguments) @index
(union_type) @either @values
(binary_operator operator: "|") @either @values

; What `isinstance` shows

((if_statement
  condition: [
    (call function: (identifier) @_test arguments: (argument_list . (_) @value . (_) @type))
    (boolean_operator
      left: (call function: (identifier) @_test arguments: (argument_list . (_) @value . (_) @type))
      operator: "and")
  ]
  consequence: (_) @body) @narrow
 (#eq? @_test "isinstance"))

((elif_clause
  condition: (call function: (identifier) @_test arguments: (argument_list . (_) @value . (_) @type))
  consequence: (_) @body) @narrow
 (#eq? @_test "isinstance"))

((boolean_operator
  left: (call function: (identifier) @_test arguments: (argument_list . (_) @value . (_) @type))
  operator: "and"
  right: (_) @body) @narrow
 (#eq? @_test "isinstance"))

((assert_statement . (call function: (identifier) @_test arguments: (argument_list . (_) @value . (_) @type))) @narrow
 (#eq? @_test "isinstance")
 (#set! rest_of_block))

((if_statement
  condition: (not_operator (call function: (identifier) @_test arguments: (argument_list . (_) @value . (_) @type)))
  consequence: (block [(return_statement) (raise_statement) (continue_statement) (break_statement)] .)) @narrow
 (#eq? @_test "isinstance")
 (#set! rest_of_block))
