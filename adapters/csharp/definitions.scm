; Namespaces and usings

(namespace_declaration name: (_) @name body: (_) @body) @define.module
(file_scoped_namespace_declaration name: (_) @name ";" @body) @define.module
[(namespace_declaration name: (_) @ignore) (file_scoped_namespace_declaration name: (_) @ignore) (extern_alias_directive) @ignore]
(using_directive name: (_) @name (generic_name) @type) @define.type
(using_directive name: (_) @name (qualified_name name: (generic_name)) @type) @define.type
(using_directive name: (_) @name (_) @value) @define.alias
(using_directive !name (_) @value) @define.glob
((using_directive "global") @amend (#set! exported))

; Types

[
  (class_declaration name: (_) @name body: (_)? @body)
  (struct_declaration name: (_) @name body: (_)? @body)
  (record_declaration name: (_) @name body: (_)? @body)
] @define.class
([(struct_declaration) (record_declaration "struct") (enum_declaration)] @amend (#set! value_type))
(interface_declaration name: (_) @name body: (_)? @body) @define.interface
(enum_declaration name: (_) @name body: (_)? @body) @define.enum
(enum_member_declaration name: (_) @name) @define.variant
(delegate_declaration name: (_) @name parameters: (_) @type) @define.type
(delegate_declaration type: (_) @type parameters: (_) @define.function)

((_ (base_list [(identifier) (generic_name) (qualified_name) (alias_qualified_name)] @supertype)) @amend)
(record_declaration (base_list (primary_constructor_base_type type: (_) @supertype))) @amend
([(class_declaration (modifier "partial")) (struct_declaration (modifier "partial"))
  (record_declaration (modifier "partial")) (interface_declaration (modifier "partial"))] @amend
 (#set! partial))
(type_parameter name: (_) @name) @define.type_parameter
((type_parameter "out") @amend (#set! covariant))
((type_parameter "in") @amend (#set! contravariant))
(type_parameter_constraints_clause (identifier) @name (type_parameter_constraint type: (_) @type)) @define.type_parameter

; Methods and properties

(method_declaration returns: (_) @type name: (_) @name body: (_)? @body) @define.function
(local_function_statement type: (_) @type name: (_) @name body: (_)? @body) @define.function
((operator_declaration type: (_) @type operator: _ @name body: (_)? @body) @define.function (#set! static))
((conversion_operator_declaration "operator" @name type: (_) @type body: (_)? @body) @define.function (#set! static))
((destructor_declaration name: (_) @name body: (_)? @body) @define.function (#set! name "Finalize"))
((indexer_declaration type: (_) @type "this" @name [accessors: (_) value: (_)] @body) @define.function (#set! name "Item"))
((constructor_declaration (modifier "static") name: (_) @name body: (_)? @body) @define.function (#set! name "static") (#set! static))
((constructor_declaration name: (_) @name body: (_)? @body) @define.constructor (#set! hidden))
([(class_declaration (parameter_list) @define.constructor) (struct_declaration (parameter_list) @define.constructor)
  (record_declaration (parameter_list) @define.constructor)]
 (#set! hidden))
((_ (parameter_list) @amend (base_list) @span) (#set! scope_to_span_end))
(property_declaration type: (_) @type name: (_) @name [accessors: (_) value: (arrow_expression_clause)] @body) @define.property
(event_declaration type: (_) @type name: (_) @name accessors: (_)? @body) @define.property
(lambda_expression body: (block) @body) @define.function
((lambda_expression body: (_) @body @value) @define.function (#not-kind? @value "block"))
(anonymous_method_expression (block) @body) @define.function
(lambda_expression body: (block (return_statement (_) @value) @return))
; One that is asynchronous, or ends by throwing, suits a delegate with a result best.
((lambda_expression body: (block "}" @value @return)) @_lambda
 (#match? @_lambda "^(static\\s+)?async\\b|\\bthrow\\b[^;{}]*;\\s*\\}$")
 (#not-match? @_lambda "\\breturn\\s+[^;]"))

((_ (modifier "static")) @amend (#set! static))
((method_declaration (modifier "sealed")) @amend (#set! final))
((declaration_list (_ (modifier ["virtual" "abstract" "override"])) @amend) (#set! virtual))
((interface_declaration body: (_ (_) @amend)) (#set! virtual))
((declaration_list (_ (explicit_interface_specifier (_) @supertype)) @amend) (#set! explicit_implementation))
([
  (method_declaration !body) @amend
  (property_declaration (modifier "abstract")) @amend
  (indexer_declaration (modifier "abstract")) @amend
  (interface_declaration body: (_ (_ accessors: (_ . (accessor_declaration !body))) @amend))
] (#set! signature))

; Other files see neither a program's top-level statements nor a `file` type.
([(global_statement [(local_function_statement) @amend (local_declaration_statement (_ (_) @amend))]) (_ (modifier "file")) @amend]
 (#set! private))

; Parameters

([(class_declaration (parameter_list (_) @amend)) (struct_declaration (parameter_list (_) @amend)) (record_declaration (parameter_list (_) @amend))]
 (#set! promoted))
(parameter type: (_)? @type name: (_) @name) @define.parameter
((parameter "=") @amend (#set! optional))
((parameter (modifier) @_mode) @amend (#any-of? @_mode "ref" "out") (#not-match? @amend "\\breadonly\\b") (#set! by_reference))
((parameter (modifier) @_mode) @amend (#any-of? @_mode "in" "readonly") (#set! read_only))
((parameter type: (nullable_type)) @amend (#set! nullable))
((_ "params" . type: (_) @type . name: (_) @name @define.parameter) (#set! variadic))
(implicit_parameter) @name @define.parameter
((_ type: (_) @type accessors: (_ (accessor_declaration name: ["set" "init" "add" "remove"] @define.variable body: (_))))
 (#set! name "value"))

; Extensions

(method_declaration parameters: (_ . (parameter (modifier) @_this type: (_) @receiver)) (#eq? @_this "this")) @amend
((parameter (modifier) @_this) @amend (#eq? @_this "this") (#set! receiver))
((extension_declaration (receiver_parameter type: (_) @receiver) (extension_body (_) @amend)) (#set! function_scoped))
(receiver_parameter type: (_) @type name: (_) @name) @define.variable

; Fields and variables

((invocation_expression
  function: (member_access_expression expression: (_) @value name: (_) @_method)
  arguments: (_ (argument (declaration_expression type: (implicit_type) name: (_) @name) @define.variable) .))
 (#any-of? @_method "TryGetValue" "TryRemove" "TryDequeue" "TryPop" "TryPeek")
 (#set! indexes))
((invocation_expression
  function: (_) @_method
  arguments: (_ (argument !name (declaration_expression type: (implicit_type) name: (identifier) @name)) @define.variable)) @value
 (#not-match? @_method "[.]Try(GetValue|Remove|Dequeue|Pop|Peek)$")
 (#set! out_argument))
([(field_declaration (_ type: (_) @type (variable_declarator name: (_) @name) @define.variable))
  (event_field_declaration (_ type: (_) @type (variable_declarator name: (_) @name) @define.variable))] @span)
(variable_declaration type: (_) @type (variable_declarator name: (_) @name) @define.variable)
(variable_declarator name: (_) @name "=" . [(_) "this"] @value) @amend
((foreach_statement type: (_) @type left: (identifier) @name @define.variable right: (_) @value) (#set! iterates))
((foreach_statement left: [(declaration_expression) (tuple_expression)] @pattern @define.variable right: (_) @value) (#set! iterates))
(assignment_expression left: (declaration_expression (parenthesized_variable_designation)) @pattern right: (_) @value) @define.variable
[
  (catch_declaration type: (_) @type name: (_) @name)
  (declaration_expression type: (_) @type name: (_) @name)
  (declaration_pattern type: (_) @type name: (_) @name)
  (recursive_pattern type: (_) @type name: (_) @name)
] @define.variable
(is_pattern_expression expression: (_) @value pattern: [(var_pattern name: (_) @name) (recursive_pattern !type name: (_) @name)] @define.variable)
[(var_pattern name: (_) @name) (recursive_pattern name: (_) @name) (list_pattern name: (_) @name) (join_into_clause name: (_) @name)]
  @define.variable
[(var_pattern (parenthesized_variable_designation) @pattern) (declaration_pattern (parenthesized_variable_designation) @pattern)]
  @define.variable
([(from_clause type: (_)? @type name: (_) @name @define.variable (_) @value)
  (join_clause type: (_)? @type name: (_) @name @define.variable . (_) @value)]
 (#set! iterates))
(let_clause name: (_) @name (_) @value) @define.variable
(query_expression name: (_) @name @define.variable)

[
  (block)
  (for_statement)
  (foreach_statement)
  (catch_clause)
  (using_statement)
  (fixed_statement)
  (switch_body)
  (switch_expression_arm)
  (accessor_declaration)
  (query_expression)
  (extension_declaration)
] @scope
(switch_section (_) @_pattern (#kind? @_pattern "*_pattern") (#not-kind? @_pattern "constant_pattern")) @scope
