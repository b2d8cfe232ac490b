; Names and paths

[(lifetime) (label) (attribute_item) (inner_attribute_item) (mutable_specifier) (visibility_modifier) (macro_rule)] @ignore

[
  (scoped_identifier path: (self) @module.self)
  (scoped_type_identifier path: (self) @module.self)
  (scoped_use_list path: (self) @module.self)
  (use_wildcard (self) @module.self)
]
(super) @module.super
(crate) @module
(self) @self
(macro_invocation (token_tree (identifier) @path . "::" . (identifier) @name @member))
; In a macro's rule, only a path from the crate's root means the same wherever the macro is used.
((metavariable) @module (#eq? @module "$crate") (#set! name "crate"))
((token_tree [(crate) (metavariable)] @path . "::" . (identifier) @name @member) (#any-of? @path "crate" "$crate"))
((token_tree [(crate) (metavariable)] @_root . "::" . (identifier) @path . "::" . (identifier) @name @member)
 (#any-of? @_root "crate" "$crate"))
((token_tree [(crate) (metavariable)] @_root . "::" . (_) . "::" . (identifier) @path . "::" . (identifier) @name @member)
 (#any-of? @_root "crate" "$crate"))
(identifier) @reference
(type_identifier) @reference.type
(primitive_type) @builtin
[(scoped_identifier path: (_) @path name: (_) @name) (scoped_type_identifier path: (_) @path name: (_) @name)] @member
(scoped_identifier !path name: (_) @value) @same
(field_expression value: (_) @object field: (_) @name) @member
(struct_expression name: (_) @object body: (field_initializer_list (field_initializer field: (_) @name) @member))
(shorthand_field_initializer (identifier) @label)

; Calls. A macro's arguments are only tokens to the grammar, so they are parsed again as code.

(call_expression
  function: (generic_function function: (_) @callee type_arguments: (_) @type_arguments)
  arguments: (_) @arguments) @call
(call_expression function: (_) @callee arguments: (_) @arguments) @call
((macro_invocation macro: (identifier) @_macro) @nothing (#any-of? @_macro "panic" "unreachable" "unimplemented" "todo"))
((macro_invocation macro: [(identifier) @name (scoped_identifier path: (_) @path name: (_) @name)]) @call (#set! macro))
((macro_invocation macro: (_) @_macro (token_tree) @reparse)
 (#match? @_macro "(^|::)(generate_handler|routes|catchers)$")
 (#not-match? @reparse "^.([\\w\\s:,]|//.*)*.$"))
; A table that only lists names and strings is read as it stands, and so keeps its tie to the macro.
((macro_invocation macro: (_) @_macro (token_tree) @reparse)
 (#not-match? @_macro "(^|::)(generate_handler|routes|catchers)$")
 (#not-match? @reparse "^.\\s*([a-z_]\\w*\\s*,\\s*((\"([^\"{\\\\]|\\\\.|[{][^A-Z\"])*\")\\s*,\\s*)?){3,}(\\w+\\s*|\\w+\\s*,\\s*\"[^\"{]*\"\\s*)?.$"))

; A format string names constants in braces. Only a macro's arguments put a string this near the root.
((source_file (expression_statement (_ (string_literal (string_content) @words))))
 (#set! name_pattern "\\{\\{|\\{([A-Z][A-Z0-9_]*)[:}]"))
(source_file (expression_statement (_ (string_literal (string_content) @reference))))

; Values

[(parenthesized_expression) (await_expression) (unsafe_block) (else_clause)] @same @values
(unary_expression "*" (_) @value) @same
[(reference_expression value: (_) @value) (generic_function function: (_) @value) (match_arm value: (_) @value)] @same
(match_expression body: (_) @value) @same
(block (_) @value .) @same
(expression_statement . (_) @value) @same
(match_block) @either @values
(if_expression consequence: (_) @value alternative: (_) @value) @either
[(return_expression) (break_expression) (continue_expression)] @nothing
(try_expression) @element @values
(index_expression . (_) @value (range_expression)) @same
(index_expression . (_) @object) @index
(tuple_expression) @tuple @values
[(struct_expression name: (_) @type) (type_cast_expression type: (_) @type)] @cast
((array_expression . (_) @value) @literal (#set! type "Vec"))
([(string_literal) (raw_string_literal)] @literal (#set! type "str"))
((char_literal) @literal (#set! type "char"))

; Patterns

[(tuple_pattern) (slice_pattern)] @tuple @values
[(ref_pattern) (reference_pattern) (mut_pattern) (captured_pattern)] @same @values
; Every alternative binds the same names, so the first is enough to know them by.
(or_pattern) @either @values
(tuple_struct_pattern type: (_) @callee) @call @arguments
(struct_pattern type: (_) @type) @cast @values
(field_pattern name: (_) @name pattern: (_)? @value) @keyword
(remaining_field_pattern) @spread

; Types

[(reference_type type: (_) @value) (pointer_type type: (_) @value) (type_binding type: (_) @value)] @same
[(abstract_type trait: (_) @value) (dynamic_type trait: (_) @value) (higher_ranked_trait_bound type: (_) @value)] @same
(bracketed_type) @same @values
(qualified_type type: (_) @value) @same
[(bounded_type) (trait_bounds)] @either @values
(removed_trait_bound) @nothing
[(generic_type type: (_) @object type_arguments: (_) @arguments) (generic_type_with_turbofish type: (_) @object type_arguments: (_) @arguments)] @index
((array_type element: (_) @argument) @builtin (#set! type "Vec"))
(tuple_type) @tuple @values
