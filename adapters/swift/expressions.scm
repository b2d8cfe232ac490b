; Names

[(call_suffix name: (_) @ignore) (constructor_suffix name: (_) @ignore) (tuple_expression name: (_) @ignore)]
[(tuple_type_item (simple_identifier) @ignore) (enum_type_parameters (simple_identifier) @ignore)]
(value_argument reference_specifier: (_) @ignore)
((simple_identifier) @self (#eq? @self "self"))
(self_expression) @self
(super_expression) @super

; A name after a bare dot is a member of the type that is expected there.
(switch_statement expr: (_) @object (switch_entry (switch_pattern (pattern "." . (simple_identifier) @name @member))))
[(pattern "." . (simple_identifier) @ignore) (_ "case" . "." . condition: (simple_identifier) @ignore)]
(assignment target: (_) @object result: [(prefix_expression "." target: (simple_identifier) @name) @member
                                         (call_expression . (prefix_expression "." target: (simple_identifier) @name) @member)])
(equality_expression lhs: (_) @object rhs: (prefix_expression "." target: (simple_identifier) @name) @member)
(prefix_expression "." @object target: (simple_identifier) @name) @member
(prefix_expression "." @nothing)

; A function can share its name with a property, so a name that is not called means a function only where one is usual.
(selector_expression (call_expression . (_) @value) @same)
((selector_expression
  [(simple_identifier) @reference
   (call_expression . (simple_identifier) @reference)])
 (#set! mention))
((selector_expression
  [(navigation_expression target: (_) @object suffix: (_ (simple_identifier) @name)) @member
   (call_expression . (navigation_expression target: (_) @object suffix: (_ (simple_identifier) @name)) @member)])
 (#set! mention))
((value_argument
  name: (_) @_label
  value: [(simple_identifier) @reference (navigation_expression target: (_) @object suffix: (_ (simple_identifier) @name)) @member])
 (#match? @_label "^(action|perform|execute|transform|where|using|body|block|on[A-Z].*)$|(?i)(handler|callback|completion)$")
 (#set! mention))
((call_expression
  (navigation_expression suffix: (_ (simple_identifier) @_method))
  (call_suffix
    (value_arguments
      (value_argument
        !name
        value: [(simple_identifier) @reference (navigation_expression target: (_) @object suffix: (_ (simple_identifier) @name)) @member]))))
 (#any-of? @_method "map" "flatMap" "compactMap" "filter" "forEach")
 (#set! mention))

(simple_identifier) @reference
((navigation_expression target: (_) @value suffix: (_ (simple_identifier) @_name)) @same (#eq? @_name "self"))
(navigation_expression . (_) @object suffix: (_ suffix: (_) @name)) @member
(key_path_expression "." @object . (simple_identifier) @name @member)
(key_path_expression (type_identifier) @type) @cast

; Calls

((call_expression . (_) @object (call_suffix (value_arguments "["))) @index)
(call_expression . (_) @callee (call_suffix (value_arguments)? @arguments) @arguments) @call
(constructor_expression constructed_type: (_) @callee (_ (value_arguments)? @arguments (lambda_literal)? @argument)) @call
(value_argument name: (_ (_) @name) value: (_) @value) @keyword
(value_argument value: (_) @value) @same

; Values. The grammar reads `a + f(x)` and `!f(x)` as calls of `a + f` and `!f`, so these pass their last operand on.

(call_expression
  .
  [(additive_expression rhs: (_) @value)
   (multiplicative_expression rhs: (_) @value)
   (bitwise_operation rhs: (_) @value)
   (comparison_expression rhs: (_) @value)
   (conjunction_expression rhs: (_) @value)
   (disjunction_expression rhs: (_) @value)
   (equality_expression rhs: (_) @value)
   (range_expression end: (_) @value)
   (infix_expression rhs: (_) @value)] @same)
[(prefix_expression target: (_) @value) (postfix_expression target: (_) @value) (directly_assignable_expression (_) @value)] @same
[(try_expression (_) @value .) (await_expression (_) @value .) (tuple_expression . value: (_) @value .)] @same
(tuple_expression) @tuple @values
(pattern . "(") @tuple @values
(pattern . (simple_identifier) @value .) @same
(ternary_expression if_true: (_) @value if_false: (_) @value) @either
((nil_coalescing_expression value: (_) @value if_nil: (_) @_empty) @same (#any-of? @_empty "[]" "[:]"))
(nil_coalescing_expression value: (_) @value if_nil: (_) @value) @either
(as_expression (as_operator) . (_) @type) @cast
(nil_literal) @nothing

([(line_string_literal) (multi_line_string_literal) (raw_string_literal)] @literal (#set! type "String"))
([(integer_literal) (hex_literal)] @literal (#set! type "Int"))
((real_literal) @literal (#set! type "Double"))
([(boolean_literal) (check_expression) (equality_expression) (conjunction_expression) (disjunction_expression)] @literal
 (#set! type "Bool"))
((call_expression . (array_literal . (_) @argument .) @builtin) (#set! type "Array"))
((array_literal) @literal @values (#set! type "Array"))
((dictionary_literal) @literal (#set! type "Dictionary"))

; Types

((user_type (type_identifier) @path . (type_identifier) @name @member) (#not-any-of? @name "Type" "Protocol"))
((user_type (type_identifier) @value . (type_identifier) @_name .) @same (#any-of? @_name "Type" "Protocol"))
(type_identifier) @reference.type
(user_type (type_identifier) @object . (type_arguments) @arguments .) @index
(user_type (type_identifier) @value .) @same
[(optional_type wrapped: (_) @value) (opaque_type (_) @value) (existential_type (_) @value) (metatype (_) @value)] @same
[(tuple_type . (tuple_type_item) @value .) (tuple_type_item (_) @value .)] @same
(tuple_type) @tuple @values
(protocol_composition_type) @either @values
((array_type (_) @argument .) @builtin (#set! type "Array"))
((dictionary_type) @builtin @arguments (#set! type "Dictionary"))
