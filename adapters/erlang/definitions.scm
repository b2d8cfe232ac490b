; Modules, includes and imports

(module_attribute name: (atom) @package)
(pp_include file: (string) @module)
; The application's folder may have any name.
((pp_include_lib file: (string) @module) (#set! name_pattern "^\"[^/]*/(.*)\"$"))
[(pp_include file: (string) @value) (pp_include_lib file: (string) @value)] @define.glob
(import_attribute funs: (fa fun: (_) @name) @value @define.alias)

; Functions. Variables are capitalised, so none hides a function.

(fun_decl clause: (function_clause name: (atom) @name body: (_) @body) @define.function) @span
((function_clause name: (atom) @name args: (expr_args . ")")) @amend (#match? @name "_test_?$") (#set! test))
(function_clause args: (expr_args (var) @name @define.parameter))
((function_clause args: (expr_args (_) @define.parameter)) (#not-kind? @define.parameter "var" "comment"))
((spec !module fun: (atom) @name) @define.function (#set! signature))
((spec fun: (_) . sigs: (type_sig args: (expr_args (_) @define.parameter))) (#not-kind? @define.parameter "comment"))
(anonymous_fun) @define.function
(fun_clause args: (expr_args (var) @name @define.variable))
(match_expr lhs: (var) @name rhs: (_) @value) @define.variable

((pp_define lhs: (macro_lhs name: (_) @name) replacement: (_)? @body) @define.macro (#set! macro))
(macro_lhs args: (var_args (var) @name @define.parameter))

; Records and types

(record_decl name: (_) @name) @define.class
(record_decl fields: (record_field name: (_) @name) @define.field)
[(type_alias name: (type_name name: (_) @name)) (opaque name: (type_name name: (_) @name))] @define.type
[(spec) (callback) (type_alias) (opaque) (field_type)] @typing
