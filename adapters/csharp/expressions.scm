; What names nothing

[(labeled_statement . (identifier) @ignore) (goto_statement . (identifier) @ignore) (tuple_element name: (_) @ignore)]
[(preproc_pragma) @ignore (alias_qualified_name alias: (_) @ignore)]
((invocation_expression function: (identifier) @ignore) (#eq? @ignore "nameof"))
((invocation_expression function: (identifier) @_name) @literal (#eq? @_name "nameof") (#set! type "String"))

; An initializer or a pattern names members of its own type, and not of the class around it.

[
  (object_creation_expression type: (_) @path initializer: (_ (assignment_expression left: (identifier) @name @member)))
  (recursive_pattern type: (_) @path (property_pattern_clause (subpattern . (identifier) @name @member ":")))
]
(variable_declaration
  type: (_) @path
  (variable_declarator (implicit_object_creation_expression (initializer_expression (assignment_expression left: (identifier) @name @member)))))
(with_expression . (_) @object (with_initializer . (identifier) @name @member))
[
  (initializer_expression (assignment_expression left: (identifier) @name @member operator: "=" @object))
  (anonymous_object_creation_expression (identifier) @name @member . "=" @object)
  (subpattern . (identifier) @name @member ":" @object)
  (attribute_argument . (identifier) @name @member "=" @object)
]

; An attribute's class has a longer name than is written.

((attribute name: (identifier) @piece @reference.type) (#not-match? @piece "Attribute$") (#set! name "{}Attribute"))

; Names. The name in `a.B<T>` is the member, and the node around it applies the arguments.

[
  (member_access_expression expression: _ @object name: (generic_name (identifier) @name @member))
  (qualified_name qualifier: (_) @path name: (generic_name (identifier) @name @member))
]
[(member_access_expression name: (generic_name) @value) (qualified_name name: (generic_name) @value) (alias_qualified_name name: (_) @value)] @same
(member_access_expression expression: _ @object name: (identifier) @name) @member
(qualified_name qualifier: (_) @path name: (identifier) @name) @member
(invocation_expression function: (generic_name (identifier) @reference))
(generic_name (identifier) @reference.type)
((generic_name (identifier) @_name (type_argument_list . (generic_name) @value .)) @same (#eq? @_name "Expression"))
(generic_name (identifier) @object (type_argument_list) @arguments) @index
[
  (_ type: (identifier) @reference.type)
  (type_argument_list (identifier) @reference.type)
  (as_expression right: (identifier) @reference.type)
  (explicit_interface_specifier (identifier) @reference.type)
  (attribute name: (identifier) @reference.type)
]
(identifier) @reference
"this" @self
"base" @super

; Calls

; A delegate is raised with `?.Invoke`, whose mark is blank by now.
((invocation_expression function: (member_access_expression expression: (_) @callee) @_member arguments: (_) @arguments) @call
 (#match? @_member "\\S \\.Invoke$"))
(invocation_expression
  function: [
    (generic_name (identifier) @callee (type_argument_list) @type_arguments)
    (member_access_expression name: (generic_name (identifier) @callee (type_argument_list) @type_arguments))
  ]
  arguments: (_) @arguments) @call
(invocation_expression function: (_) @callee arguments: (_) @arguments) @call
((object_creation_expression type: (_) @callee arguments: (_)? @arguments) @call (#set! new))
([
  (constructor_initializer ["base" "this"] @callee (argument_list) @arguments) @call
  (primary_constructor_base_type type: (_) @callee (argument_list) @arguments) @call
  (base_list (_) @callee . (argument_list) @arguments @call)
  (variable_declaration type: (_) @callee (variable_declarator (implicit_object_creation_expression (argument_list) @arguments) @call))
  (property_declaration type: (_) @callee value: (implicit_object_creation_expression (argument_list) @arguments) @call)
  (_ [type: (_) returns: (_)] @callee (arrow_expression_clause (implicit_object_creation_expression (argument_list) @arguments) @call))
] (#set! new))
((return_statement (implicit_object_creation_expression "new" @callee (argument_list) @arguments) @call)
 (#set! new)
 (#set! of_result_type))
(argument name: (_) @name (_) @value) @keyword
(attribute_argument name: (_) @name ":" (_) @value) @keyword
; `this` is a plain token, which `(_)` does not match.
(argument name: (_) @name "this" @value) @keyword
((argument ["ref" "out"] (_) @value) @same (#set! by_reference))
[(argument (_) @value) (argument "this" @value) (parenthesized_expression "this" @value)] @same

; Values

[(parenthesized_expression (_) @value) (checked_expression (_) @value) (ref_expression (_) @value) (postfix_unary_expression (_) @value)] @same
[(assignment_expression left: (_) @value) (with_expression . (_) @value) (declaration_expression (parenthesized_variable_designation) @value)] @same
(binary_expression left: (_) @value operator: "??") @same
(conditional_expression consequence: (_) @value alternative: (_) @value) @either
(await_expression (_) @value) @element
((element_access_expression expression: (_) @value subscript: (_ (argument (range_expression)))) @same)
(element_access_expression expression: _ @object) @index
[(tuple_expression) (parenthesized_variable_designation)] @tuple @values
[
  (cast_expression type: (_) @type)
  (as_expression right: (_) @type)
  (default_expression type: (_) @type)
  (array_creation_expression type: (_) @type)
  (declaration_expression type: (_) @type)
] @cast
[(null_literal) (throw_expression)] @nothing

([(string_literal) (verbatim_string_literal) (raw_string_literal) (interpolated_string_expression)] @literal (#set! type "String"))
([(binary_expression (string_literal)) (binary_expression left: (binary_expression (string_literal) "+"))] @literal
 (#match? @literal "\"\\s*\\+|\\+\\s*\"")
 (#not-match? @literal "[=!]=|&&|\\|\\|")
 (#set! type "String"))
((character_literal) @literal (#set! type "char"))
((integer_literal) @literal (#match? @literal "(?i)(ul|lu)$") (#set! type "ulong"))
((integer_literal) @literal (#match? @literal "[lL]$") (#set! type "long"))
((integer_literal) @literal (#match? @literal "[uU]$") (#set! type "uint"))
((integer_literal) @literal (#set! type "int"))
((real_literal) @literal (#match? @literal "[fF]$") (#set! type "float"))
((real_literal) @literal (#match? @literal "[mM]$") (#set! type "decimal"))
((real_literal) @literal (#set! type "double"))
([
  (boolean_literal)
  (is_expression)
  (is_pattern_expression)
  (prefix_unary_expression "!")
  (binary_expression operator: ["==" "!=" "<" ">" "<=" ">=" "&&" "||"])
] @literal
 (#set! type "bool"))
(prefix_unary_expression ["-" "+" "++" "--"] (_) @value) @same
((typeof_expression) @literal (#set! type "Type"))
((implicit_array_creation_expression (initializer_expression . (_) @value)) @literal (#set! type "Array"))

; Types

((predefined_type) @builtin (#eq? @builtin "string") (#set! type "String"))
((predefined_type) @builtin (#eq? @builtin "object") (#set! type "Object"))
((predefined_type) @nothing (#eq? @nothing "void"))
(predefined_type) @builtin
((nullable_type) @builtin (#match? @builtin "^(bool|s?byte|u?short|char|u?int|u?long|float|double|decimal|DateTime(Offset)?|TimeSpan|Guid)\\?$"))
(implicit_type) @nothing
((array_type type: (_) @argument) @builtin (#set! type "Array"))
[(nullable_type type: (_) @value) (ref_type type: (_) @value) (scoped_type type: (_) @value) (tuple_element type: (_) @value)] @same
(tuple_type) @tuple @values
