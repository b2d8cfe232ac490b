; Namespaces and imports

(namespace_definition name: (_) @package !body)
(namespace_definition name: (_) @name body: (_) @body) @define.module

(namespace_use_declaration (namespace_name) @path body: (_) @body) @prefix
(namespace_use_clause (_) @value alias: (_) @name) @define.alias
(namespace_use_clause [(name) @name @value (qualified_name (name) @name) @value] !alias) @define.alias
(namespace_use_group (namespace_use_clause . (_) @reference))
((namespace_use_declaration (namespace_use_clause . (_) @reference)) (#set! namespace ""))

; The variables of a file's top level are locals. All else is hoisted out of this scope, for other files to see.
[(program) @scope (namespace_definition body: (_) @scope)]
([(namespace_definition name: (_) @name body: (_)) (namespace_use_clause)] @amend (#set! function_scoped))

; Types

([(class_declaration name: (_) @name body: (_) @body) (trait_declaration name: (_) @name body: (_) @body)] @define.class
 (#set! function_scoped))
((interface_declaration name: (_) @name body: (_) @body) @define.interface (#set! function_scoped))
((enum_declaration name: (_) @name body: (_) @body) @define.enum (#set! function_scoped))
(enum_case name: (_) @name) @define.variant

; The arguments of an anonymous class belong to the code around it.
(anonymous_class body: (_) @define.class)
(anonymous_class [(base_clause) (class_interface_clause)] @supertypes body: (_) @amend)
(class_declaration [(base_clause) (class_interface_clause)] @supertypes) @amend
[(interface_declaration (base_clause) @supertypes) (enum_declaration (class_interface_clause) @supertypes)] @amend

; A trait's methods come before those of the parent.
((use_declaration [(name) (qualified_name)] @mixin) @amend (#set! amends_enclosing_type))
(use_instead_of_clause (class_constant_access_expression (name) @name .) @value) @define.alias
(use_as_clause . (_) @value (name) @name .) @define.alias

; Functions

(method_declaration name: (_) @name body: (_) @body) @define.function
((method_declaration name: (_) @name !body) @define.function (#set! signature))
((function_definition name: (_) @name body: (_) @body) @define.function (#set! function_scoped))
(anonymous_function body: (_) @body) @define.function
(arrow_function body: (_) @body @value) @define.function
((method_declaration (static_modifier)) @amend (#set! static))
((method_declaration (visibility_modifier) @_visibility) @amend (#eq? @_visibility "private") (#set! private))

[(function_definition return_type: (_) @type) (anonymous_function return_type: (_) @type) (arrow_function return_type: (_) @type)] @amend
; A relation has the type of its model instead.
((method_declaration return_type: (_) @type) @amend
 (#not-match? @type "(^|\\\\)((Has|Morph)(One|Many)(Through)?|(BelongsTo|MorphTo)(Many)?)$"))

(return_statement (_) @value) @return
; A generator gives an iterator, whatever it returns.
(yield_expression) @return
((yield_expression (array_element_initializer) @value) @return (#set! type "Generator"))
(expression_statement [(function_call_expression) (member_call_expression) (scoped_call_expression)]) @effect

(simple_parameter type: (_)? @type name: (_) @name default_value: (_)? @value) @define.parameter
((variadic_parameter type: (_)? @type name: (_) @name) @define.parameter (#set! variadic) (#set! type "array"))
(property_promotion_parameter type: (_)? @type name: [(variable_name) @name (by_ref (_) @name)]) @define.parameter
((property_promotion_parameter type: (_)? @type name: [(variable_name (_) @name) (by_ref (_ (_) @name))]) @define.field
 (#set! promoted))
(property_hook) @scope

; Fields, constants and variables. Only a variable's name keeps its `$`.

(property_declaration type: (_)? @type (property_element name: (_ (name) @name) default_value: (_)? @value) @define.field) @span
((property_declaration (static_modifier) (property_element) @amend) (#set! static))
((const_declaration (const_element . (name) @name . (_) @value) @define.variable) @span (#set! static) (#set! function_scoped))
((function_call_expression
  function: (_) @_function
  arguments: (arguments . (argument (_ . (string_content) @name .)) . (argument) @value)) @define.variable
 (#eq? @_function "define")
 (#set! global))

([(assignment_expression left: (_) @pattern right: (_) @value)
  (reference_assignment_expression left: (_) @pattern right: (_) @value)
  (augmented_assignment_expression left: (_) @pattern operator: "??=" right: (_) @value)] @define.variable
 (#kind? @pattern "variable_name" "list_literal" "member_access_expression")
 (#set! assignment))
((foreach_statement . (_) @value "as" . [(pair (_) @pattern @define.variable .) (variable_name) @pattern @define.variable])
 (#set! iterates))
(foreach_statement "as" . [(pair . (_) @pattern) (by_ref) @pattern (list_literal) @pattern] @define.variable)
(catch_clause type: (_) @type name: (_) @name @define.variable)
(static_variable_declaration name: (_) @name value: (_)? @value) @define.variable

[
  (compound_statement)
  (colon_block)
  (if_statement)
  (else_clause)
  (foreach_statement)
  (case_statement)
  (catch_clause)
  (conditional_expression)
  (match_conditional_expression)
  (binary_expression operator: ["&&" "||" "??" "and" "or"])
] @branch

; Types in docblocks. A type ends at the first space outside its brackets.

(((comment) @doc . [(method_declaration parameters: (_) @annotate) (function_definition parameters: (_) @annotate)])
 (#set! name_pattern "(?-u)@param +(?<type>(?:[\\w\\\\|&?()\\[\\]$-]|<[ -;=?-~]*(?:<[ -;=?-~]*>)?>)+) +&?(?<name>\\$\\w+)"))
(((comment) @doc . (method_declaration parameters: (_ (property_promotion_parameter) @annotate)))
 (#set! name_pattern "(?-u)@param +(?<type>(?:[\\w\\\\|&?()\\[\\]$-]|<[ -;=?-~]*(?:<[ -;=?-~]*>)?>)+) +\\$(?<name>\\w+)"))
(((comment) @doc . [(method_declaration name: (_) @annotate) (function_definition name: (_) @annotate)])
 (#not-match? @doc "@return +[\\w\\\\]*\\b((Has|Morph)(One|Many)(Through)?|(BelongsTo|MorphTo)(Many)?)\\b")
 (#set! name_pattern "(?-u)@return +(?<type>(?:[\\w\\\\|&?()\\[\\]$-]|<[ -;=?-~]*(?:<[ -;=?-~]*>)?>)+)\\s"))
(((comment) @doc . (property_declaration (property_element) @annotate))
 (#set! name_pattern "(?-u)@var +(?<type>(?:[\\w\\\\|&?()\\[\\]-]|<[ -;=?-~]*(?:<[ -;=?-~]*>)?>)+)[\\s*]"))

; A class's `@method` is one that `__call` answers for, unless the class writes a method of that name.
(((comment) @define.function @name . [(class_declaration) (trait_declaration) (interface_declaration)] @container)
 (#match? @name "@method")
 (#set! generated)
 (#set! variadic)
 (#set! name_pattern "@method[ \\t]+(?:[^(\\n]*[ \\t])?(\\w+)\\("))
(((comment) @doc @annotate . [(class_declaration) (trait_declaration) (interface_declaration)])
 (#match? @doc "@method")
 (#set! name_pattern "(?-u)@method +(?:static +)?(?<type>(?:[\\w\\\\|&?\\[\\]$-]|<[ -;=?-~]*>)+) +(?<name>\\w+)\\("))

; `@var Type $name` is about the statement after it, and declares the variable for the code that follows too.
((comment) @define.variable @name
 (#match? @name "^/\\*\\*?\\s*@var +[^$\\n]+ \\$\\w+\\s*\\*/$")
 (#set! name_pattern "(\\$\\w+)"))
([((comment) @doc . [(expression_statement) (foreach_statement)] @annotate) (comment) @doc @annotate]
 (#match? @doc "^/\\*\\*?\\s*@var ")
 (#set! name_pattern "(?-u)@var +(?<type>(?:[\\w\\\\|&?()\\[\\]-]|<[ -;=?-~]*(?:<[ -;=?-~]*>)?>)+) +(?<name>\\$\\w+)"))

; The stub's type parameters, for which PHP has no syntax

((attribute (name) @_name parameters: (_ (argument (name) @name) @define.type_parameter))
 (#eq? @_name "TypeParameter")
 (#set! file "^library\\.php$"))
