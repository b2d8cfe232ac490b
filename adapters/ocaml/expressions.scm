[(attribute) (item_attribute) (floating_attribute)] @ignore

; Calls

((infix_expression left: (_) @argument operator: (_) @_operator right: (value_path) @callee) @call (#eq? @_operator "|>"))
((infix_expression left: (value_path) @callee operator: (_) @_operator right: (_) @argument) @call (#eq? @_operator "@@"))
((application_expression function: (_) @callee) @call @arguments)
((infix_expression operator: (_) @name @call) (#not-any-of? @name "|>" "@@" "&&" "||" "=" "<>" "+" "-" ":=") (#set! kinds "function variable parameter"))
((prefix_expression operator: (_) @name @call) (#not-eq? @name "!") (#set! kinds "function variable parameter"))
((value_definition [(let_operator) (let_and_operator)] @name @call) (#set! kinds "function variable parameter"))
(method_invocation object: (_) @object method: (_) @name) @call
((application_expression function: (value_path (value_name) @_runner) . argument: (value_path) @value) @invoke
 (#match? @_runner "^((rev_|concat_|filter_|find_)?mapi?|iteri?|filter|fold(_left|_right)?|exists|for_all|sort)$"))

; Names. Each sort has its own.

([
  (value_path (module_path)? @path [(value_name) @name (parenthesized_operator (_) @name)])
  (labeled_argument (label_name) @name !expression)
  (field_expression (field_path (field_name) @name) !body)
] @member
 (#set! kinds "function variable parameter"))
((constructor_path (module_path)? @path (constructor_name) @name) @member (#set! kinds "variant"))
((type_constructor_path (extended_module_path)? @path (type_constructor) @name) @member (#set! kinds "type class"))
((module_type_path (extended_module_path)? @path (module_type_name) @name) @member (#set! kinds "interface"))
([(module_path (module_path)? @path (module_name) @name) (extended_module_path (extended_module_path)? @path (module_name) @name)] @member
 (#set! kinds "module parameter"))

; What a functor makes has the functor's members.
[(module_application functor: (_) @value) (parenthesized_module_expression (_) @value) (typed_module_expression . (_) @value)] @same

; Patterns on the left of a `let`

(value_name) @reference
((_) @tuple @values (#kind? @tuple "*_pattern"))
