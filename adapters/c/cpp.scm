; Namespaces

(namespace_definition name: (_) @name body: (_) @body) @define.module
(namespace_definition name: (nested_namespace_specifier) @ignore)
((namespace_definition !name body: (declaration_list [(_) @amend (declaration declarator: (_) @amend)])) (#set! private))
(namespace_alias_definition name: (_) @name (_) @value) @define.alias
(using_declaration "namespace" (_) @value) @define.glob
(using_declaration (qualified_identifier) @pattern @value) @define.alias
(friend_declaration (declaration) @ignore)

; In a function, `Type name(a, b);` makes an object, though it reads like a prototype.

(compound_statement
  (declaration type: (_) @type declarator: (function_declarator declarator: (identifier)) @pattern @define.variable))
(compound_statement (declaration declarator: (function_declarator parameters: (_) @scope)))
((compound_statement
  (declaration type: (_) @callee declarator: (function_declarator declarator: (identifier) parameters: (_) @arguments @call)))
 (#set! new))
((compound_statement
  (declaration
    declarator: (function_declarator parameters: (_ [
      (parameter_declaration type: (type_identifier) @reference !declarator)
      (parameter_declaration type: (qualified_identifier name: (type_identifier) @reference) !declarator)
      (parameter_declaration
        type: [(type_identifier) @reference (qualified_identifier name: (type_identifier) @reference)]
        declarator: (abstract_function_declarator !declarator))
      (parameter_declaration
        declarator: (abstract_function_declarator
          parameters: (_ (parameter_declaration type: (type_identifier) @reference !declarator))))
    ]))))
 (#set! kinds "variable field parameter function constructor macro class enum type"))
(compound_statement
  (declaration
    declarator: (function_declarator parameters: (_ (parameter_declaration
      type: [(type_identifier) (qualified_identifier)] @callee
      declarator: (abstract_function_declarator !declarator parameters: (_) @arguments)) @call))))
(parameter_declaration type: (_) @value !declarator) @same

; Functions. A deleted one gets no name, since no call can mean it.

(function_definition (delete_method_clause)) @define.function
(function_definition
  !type
  declarator: (function_declarator
    declarator: (qualified_identifier name: [(identifier) (qualified_identifier name: (identifier))])) @pattern
  body: (_)? @body) @define.constructor
([
  (field_declaration_list
    (function_definition !type declarator: (function_declarator declarator: (identifier)) @pattern body: (_)? @body) @define.constructor)
  (template_declaration
    (function_definition !type declarator: (function_declarator declarator: (identifier)) @pattern body: (_)? @body) @define.constructor)
])
((declaration !type declarator: (function_declarator declarator: (identifier)) @pattern @define.constructor) @span
 (#set! signature))
([
  (declaration type: (_) @type declarator: (reference_declarator (function_declarator)) @pattern @define.function)
  (field_declaration type: (_) @type declarator: (reference_declarator (function_declarator)) @pattern @define.function)
] @span
 (#set! signature))
((function_definition (pure_virtual_clause)) @amend (#set! signature))
(lambda_expression body: (_) @body) @define.function
(return_statement (_) @value) @return

([(function_definition "virtual") @amend (field_declaration "virtual" declarator: (_) @amend) (declaration "virtual" declarator: (_) @amend)]
 (#set! virtual))
((field_declaration (storage_class_specifier "static") declarator: (_) @amend) (#set! static))
((function_declarator declarator: (_) @value (type_qualifier "const")) @same (#set! const_receiver))

((optional_parameter_declaration type: (_) @type declarator: (_)? @pattern) @define.parameter (#set! optional))
((variadic_parameter_declaration) @define.parameter (#set! variadic))
((parameter_list "..." @define.parameter) (#set! variadic))
[(destructor_name) (operator_name)] @reference
(destructor_name (identifier) @ignore)

; Types

(class_specifier name: (_) @pattern body: (_) @body) @define.class
(class_specifier !name body: (_) @body) @define.interface
(_ (base_class_clause [(type_identifier) (qualified_identifier) (template_type)] @supertype)) @amend
(enum_specifier ["class" "struct"] name: (type_identifier) @name body: (_) @body) @define.enum
(alias_declaration name: (_) @name type: (_) @type) @define.type

([
  (template_declaration [(class_specifier) (struct_specifier) (function_definition) (alias_declaration)] @amend)
  (template_declaration (declaration declarator: (_) @amend))
] @span
 (#set! scope_over_span))
(template_parameter_list
  [
    (type_parameter_declaration (type_identifier) @name)
    (variadic_type_parameter_declaration (type_identifier) @name)
    (optional_type_parameter_declaration name: (_) @name)
    (parameter_declaration declarator: (identifier) @name)
    (optional_parameter_declaration declarator: (identifier) @name)
  ] @define.type_parameter)

; Variables

((for_range_loop type: (_) @type declarator: (_) @pattern @define.variable right: (_) @value) (#set! iterates))
(condition_clause value: (declaration type: (_) @type declarator: (_) @pattern value: (_) @value) @define.variable)
(catch_clause parameters: (_ (parameter_declaration type: (_) @type declarator: (_) @pattern) @define.variable))
[(for_range_loop) (catch_clause) (if_statement condition: (_ value: (declaration))) (while_statement condition: (_ value: (declaration)))] @scope

; A leading `::` starts at the root. The standard library is found there anyway.

((qualified_identifier
  !scope
  name: [(identifier) @reference (template_function name: (_) @reference) (qualified_identifier scope: (namespace_identifier) @reference)])
 (#not-eq? @reference "std")
 (#set! namespace ""))
((qualified_identifier !scope name: [(type_identifier) @reference.type (template_type name: (_) @reference.type)]) (#set! namespace ""))

; Qualified names lean right, so each part is the prefix of the name that leads the rest.

((qualified_identifier scope: (_) @path name: (_) @body) @prefix (#set! first_name_only))
(qualified_identifier name: (_) @value) @same
(namespace_identifier) @reference
(template_type name: (_) @object arguments: (_) @arguments) @index
[(template_function name: (_) @value) (dependent_type (_) @value) (dependent_name (_) @value)] @same
(class_specifier name: (_) @value !body) @same
(placeholder_type_specifier) @nothing
((reference_declarator (_) @value) @same (#set! indirect))
(structured_binding_declarator) @tuple @values

; Expressions

(this) @self
(field_expression argument: (_) @object field: (template_method name: (_) @name)) @member
(field_expression field: (qualified_identifier) @value) @same
((call_expression function: (template_function name: (identifier) @_cast arguments: (_ . (_) @type))) @cast
 (#any-of? @_cast "static_cast" "dynamic_cast" "reinterpret_cast" "const_cast"))
(call_expression
  function: [(template_function arguments: (_) @type_arguments) (qualified_identifier name: (template_function arguments: (_) @type_arguments))] @callee
  arguments: (_) @arguments) @call

((new_expression type: (_) @callee arguments: (_)? @arguments) @call (#set! new))
((declaration
  type: [(type_identifier) (qualified_identifier) (template_type)] @callee
  declarator: (init_declarator declarator: [(identifier) (qualified_identifier)] value: [(argument_list) (initializer_list)] @arguments) @call)
 (#set! new))
((field_initializer . (_) @callee [(argument_list) (initializer_list)] @arguments) @call (#set! new))
(field_initializer (template_method name: (_) @value) @same)
((raw_string_literal) @literal (#set! type "char"))
