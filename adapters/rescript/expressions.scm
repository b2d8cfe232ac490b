[(decorator) (extension_identifier) (jsx_closing_element)] @ignore
(labeled_parameter . (value_identifier) @ignore (as_aliasing))
(record_pattern (value_identifier) @ignore . ":")

; Calls

(pipe_expression . (_) @argument . [(value_identifier) (value_identifier_path)] @callee .) @call
(call_expression function: (_) @callee arguments: (_) @arguments) @call
(variant . (_) @callee (arguments) @arguments) @call
((call_expression
   function: (value_identifier_path (value_identifier) @_runner)
   arguments: (arguments [(value_identifier) (value_identifier_path)] @value .)) @invoke
 (#match? @_runner "^(map|flatMap|forEach|filter|filterMap|keep|keepMap|some|every|find|then)$"))

; An element calls its module's `make`.
((_ name: [(jsx_identifier) (nested_jsx_identifier)] @path @name) @call
 (#match? @name "(^|\\.)[A-Z]\\w*$")
 (#set! name "make")
 (#set! kinds "function variable"))
((nested_jsx_identifier . (_) @path (jsx_identifier) @name .) @member (#set! kinds "module parameter"))
((jsx_identifier) @reference (#match? @reference "^[A-Z]") (#set! kinds "module parameter"))

; Names. Each sort has its own.

([
  (value_identifier_path . (_) @path (value_identifier) @name) @member
  (value_identifier) @reference
]
 (#set! kinds "function variable parameter"))
((labeled_argument label: (_) @ignore value: (_)))
((jsx_attribute . (property_identifier) @reference .) (#set! kinds "function variable parameter"))
([(nested_variant_identifier . (_) @path (variant_identifier) @name) @member (variant_identifier) @reference] (#set! kinds "variant"))
([(type_identifier_path . (_) @path (type_identifier) @name) @member (type_identifier) @reference.type] (#set! kinds "type"))
((module_binding signature: (module_identifier) @reference) (#set! kinds "interface"))
([(module_identifier_path . (_) @path (module_identifier) @name .) @member (module_identifier) @reference] (#set! kinds "module parameter"))
(member_expression record: (_) @object property: (_) @name) @member

; What a functor makes has the functor's members.
(functor_use . (_) @value) @same

; Patterns

((_) @tuple @values (#kind? @tuple "*_pattern" "formal_parameters"))
