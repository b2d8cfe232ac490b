; Names and calls

((member_expression object: (_) @value property: (_) @_name) @type_of (#eq? @_name "constructor"))

(undefined) @nothing
(null) @nothing
[(identifier) (shorthand_property_identifier)] @reference
(this) @self
(super) @super
(member_expression object: (_) @object property: (_) @name) @member

((call_expression function: (member_expression object: (_) @value property: (_) @_method) arguments: (arguments . [(this) (null) (undefined) (identifier)] .)) @same
 (#eq? @_method "bind"))
((call_expression
  function: (member_expression property: (_) @_method) @callee
  arguments: (arguments . [(string) (number) (unary_expression)] @key .) @arguments) @call
 (#any-of? @_method "get" "at"))
(call_expression function: (_) @callee arguments: [(arguments) @arguments (template_string)]) @call
((new_expression constructor: (_) @callee arguments: (_)? @arguments) @call (#set! new))
(decorator [(identifier) (member_expression)] @callee) @call
(object [(pair key: (property_identifier) @label) (shorthand_property_identifier) @label (method_definition name: (_) @label)])
[(spread_element) (rest_pattern)] @spread @values

; Values

[(parenthesized_expression) (await_expression)] @same @values
(assignment_expression right: (_) @value) @same
(augmented_assignment_expression left: (_) @value operator: ["??=" "||="] right: (_) @value) @either
(ternary_expression consequence: (_) @value alternative: (_) @value) @either
(binary_expression left: (_) @value operator: ["??" "||"] right: (_) @value) @either
(binary_expression operator: "&&" right: (_) @value) @same
(subscript_expression
  object: (this) @object
  index: [(binary_expression left: (string (string_fragment) @key)) (template_string . (string_fragment) @key)]) @prefixed
(subscript_expression object: (_) @object index: (_) @key) @index

((array) @literal @values (#set! type "Array") (#set! ordered))
([(string) (template_string)] @literal (#set! type "string"))
([(number) (true) (false)] @literal (#set! type "number"))
((regex) @literal (#set! type "RegExp"))

; Patterns

(array_pattern) @tuple @values
(object_pattern) @either @values
(pair_pattern key: (_) @name value: (_) @value) @keyword
(shorthand_property_identifier_pattern) @keyword @name
[(assignment_pattern left: (_) @value) (object_assignment_pattern left: (_) @value)] @same

; What `instanceof` shows

(if_statement
  condition: (parenthesized_expression (binary_expression left: (_) @value operator: "instanceof" right: (_) @type))
  consequence: (_) @body) @narrow
(ternary_expression
  condition: (binary_expression left: (_) @value operator: "instanceof" right: (_) @type)
  consequence: (_) @body) @narrow
(binary_expression
  left: (binary_expression left: (_) @value operator: "instanceof" right: (_) @type)
  operator: "&&"
  right: (_) @body) @narrow
