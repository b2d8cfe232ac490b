; Modules

(module_definition name: (_) @name) @define.module
((call_expression . (identifier) @_include (argument_list . (string_literal . (content) @module .) .)) (#eq? @_include "include"))

; `..name` is whatever the module around this one calls so.
((import_path (identifier) @module.super) @_path (#match? @_path "^\\.\\.\\w"))
((import_path (identifier) @path @name) @member (#match? @member "^\\.\\.\\w"))
((_ [
   (identifier) @module
   (import_alias . (identifier) @module)
   (selected_import . (identifier) @module)
 ]) @_statement
 (#kind? @_statement "using_statement" "import_statement")
 (#set! kinds "module"))
([(import_path (identifier) @module) (scoped_identifier . (identifier) @module)] (#set! kinds "module"))
(import_path (_) @value) @same
(scoped_identifier . (_) @path (_) @name .) @member
(selected_import . (_) @path [(identifier) @name @member (import_alias . (identifier) @name @member)])
((selected_import . (_) @path (macro_identifier (identifier) @name) @member) (#set! macro))

(using_statement [(identifier) (scoped_identifier) (import_path)] @value @define.glob)
((_ [
   (identifier) @name @value
   (scoped_identifier (_) @name .) @value
   (import_path [(identifier) @name (scoped_identifier (_) @name .)]) @value
 ]) @define.alias
 (#kind? @define.alias "using_statement" "import_statement"))
(selected_import . (_) [(identifier) @name (macro_identifier (identifier) @name)] @value @define.alias)
(import_alias . (_) @value (_) @name .) @define.alias
((export_statement [(identifier) @name (macro_identifier (identifier) @name)] @value @define.alias) (#set! exported) (#set! hidden))

; Functions. A head may be wrapped in a result type and in `where`. A method that is added to another module's function
; keeps its qualified name.

((struct_definition [
  (function_definition (signature [(call_expression . (_) @name) (where_expression . (call_expression . (_) @name))]))
  (assignment . [(call_expression . (_) @name) (where_expression . (call_expression . (_) @name))])
] @define.constructor)
 (#set! name_pattern "^(\\w+)"))
((function_definition (signature [
  (call_expression . (_) @name)
  (typed_expression . (call_expression . (_) @name))
  (where_expression . [(call_expression . (_) @name) (typed_expression . (call_expression . (_) @name)) (where_expression . (call_expression . (_) @name))])
])) @define.function
 (#set! name_pattern "(?s)^([^{]+)"))
((assignment . [
  (call_expression . (_) @name)
  (typed_expression . (call_expression . (_) @name))
  (where_expression . [(call_expression . (_) @name) (typed_expression . (call_expression . (_) @name)) (where_expression . (call_expression . (_) @name))])
] (_) @body .) @define.function
 (#set! name_pattern "(?s)^([^{]+)"))
((function_definition (signature (identifier) @name)) @define.function (#set! signature))
((macro_definition (signature (call_expression . (identifier) @name))) @define.macro (#set! macro))
[(function_definition) (arrow_function_expression) (do_clause)] @define.function
[(function_definition (signature) . (_) @body) (macro_definition (signature) . (_) @body)] @amend
((_ (string_literal . (content) @doc) . [(function_definition) (macro_definition) (struct_definition) (abstract_definition)] @amend))

; A head is no call.
[
  (signature [
    (call_expression) @nothing
    (typed_expression . (call_expression) @nothing)
    (where_expression . [(call_expression) @nothing (typed_expression . (call_expression) @nothing) (where_expression . (call_expression) @nothing)])
  ])
  (assignment . [
    (call_expression) @nothing
    (typed_expression . (call_expression) @nothing)
    (where_expression . [(call_expression) @nothing (typed_expression . (call_expression) @nothing) (where_expression . (call_expression) @nothing)])
  ])
]

; Parameters. Those after `;` are keywords, which take no place in the list.

((_ . [
   (call_expression (_ ";" [(named_argument . (_) @pattern) (splat_expression (_) @pattern) (identifier) @pattern (typed_expression) @pattern] @define.variable))
   (typed_expression . (call_expression (_ ";" [(named_argument . (_) @pattern) (splat_expression (_) @pattern) (identifier) @pattern (typed_expression) @pattern] @define.variable)))
   (where_expression . [
     (call_expression (_ ";" [(named_argument . (_) @pattern) (splat_expression (_) @pattern) (identifier) @pattern (typed_expression) @pattern] @define.variable))
     (typed_expression . (call_expression (_ ";" [(named_argument . (_) @pattern) (splat_expression (_) @pattern) (identifier) @pattern (typed_expression) @pattern] @define.variable)))
     (where_expression . (call_expression (_ ";" [(named_argument . (_) @pattern) (splat_expression (_) @pattern) (identifier) @pattern (typed_expression) @pattern] @define.variable)))
   ])
 ]) @_function
 (#kind? @_function "signature" "assignment"))
((_ . [
   (call_expression (argument_list (named_argument . (_) @pattern) @define.parameter))
   (typed_expression . (call_expression (argument_list (named_argument . (_) @pattern) @define.parameter)))
   (where_expression . [
     (call_expression (argument_list (named_argument . (_) @pattern) @define.parameter))
     (typed_expression . (call_expression (argument_list (named_argument . (_) @pattern) @define.parameter)))
     (where_expression . (call_expression (argument_list (named_argument . (_) @pattern) @define.parameter)))
   ])
 ]) @_function
 (#kind? @_function "signature" "assignment")
 (#set! optional))
((_ . [
   (call_expression (argument_list (splat_expression (_) @pattern) @define.parameter))
   (typed_expression . (call_expression (argument_list (splat_expression (_) @pattern) @define.parameter)))
   (where_expression . [
     (call_expression (argument_list (splat_expression (_) @pattern) @define.parameter))
     (typed_expression . (call_expression (argument_list (splat_expression (_) @pattern) @define.parameter)))
     (where_expression . (call_expression (argument_list (splat_expression (_) @pattern) @define.parameter)))
   ])
 ]) @_function
 (#kind? @_function "signature" "assignment")
 (#set! variadic))
((_ . [
   (call_expression (argument_list (_) @pattern @define.parameter))
   (typed_expression . (call_expression (argument_list (_) @pattern @define.parameter)))
   (where_expression . [
     (call_expression (argument_list (_) @pattern @define.parameter))
     (typed_expression . (call_expression (argument_list (_) @pattern @define.parameter)))
     (where_expression . (call_expression (argument_list (_) @pattern @define.parameter)))
   ])
 ]) @_function
 (#kind? @_function "signature" "assignment")
 (#not-kind? @pattern "named_argument" "splat_expression"))
(call_expression . (parenthesized_expression (typed_expression . (identifier) @name) @define.variable))
(arrow_function_expression . [(identifier) @pattern @define.parameter (argument_list (_) @pattern @define.parameter)])
(do_clause . [(argument_list (_) @pattern @define.parameter) (tuple_expression) @pattern @define.parameter])
(where_expression . (_) [
  (identifier) @name @define.type_parameter
  (binary_expression . (identifier) @name @define.type_parameter)
  (curly_expression [(identifier) @name @define.type_parameter (binary_expression . (identifier) @name @define.type_parameter)])
])

; Types

(_ (type_head [
  (identifier) @name
  (parametrized_type_expression . (identifier) @name)
  (binary_expression . [(identifier) @name (parametrized_type_expression . (identifier) @name)] (_) @supertype .)
])) @define.class
(type_head [
  (parametrized_type_expression (curly_expression [(identifier) @name (binary_expression . (identifier) @name)] @define.type_parameter))
  (binary_expression . (_ (curly_expression [(identifier) @name (binary_expression . (identifier) @name)] @define.type_parameter)))
])
(struct_definition [
  (identifier) @name
  (typed_expression . (identifier) @name)
  (assignment . [(identifier) @name (typed_expression . (identifier) @name)])
] @define.field)

; Variables

((assignment . (identifier) @name (_) @value .) @define.variable (#kind? @value "identifier" "field_expression"))
((assignment . (_) @pattern) @define.variable (#kind? @pattern "identifier" "open_tuple" "tuple_expression" "typed_expression"))
[(for_binding . (_) @pattern) (let_binding . (_) @pattern) (local_statement (identifier) @pattern)] @define.variable
(catch_clause . (identifier) @name @define.variable)
(global_statement [(identifier) @value (assignment . (identifier) @value)]) @outer
[(for_statement) (while_statement) (let_statement) (try_statement) (comprehension_expression) (quote_statement)] @scope
(quote_expression (parenthesized_expression)) @scope
[(parenthesized_expression (for_clause)) (argument_list (for_clause))] @scope
[(if_statement) (elseif_clause) (else_clause)] @branch

; Tests

((macrocall_expression (macro_identifier) @_macro (macro_argument_list (string_literal) @key)) @test
 (#any-of? @_macro "@testset" "@testitem"))
((macrocall_expression (macro_identifier) @_macro) @scope (#any-of? @_macro "@testset" "@testitem"))
