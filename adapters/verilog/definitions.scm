; The preprocessor

(include_compiler_directive (quoted_string) @module)
((text_macro_definition (text_macro_name . (simple_identifier) @name)) @define.macro (#set! global) (#set! macro))
(formal_argument . (simple_identifier) @name) @define.parameter

; Packages. An import counts for the whole file.

(package_declaration name: (_) @name) @define.module
((package_import_item . (simple_identifier) @value "*") @define.glob (#set! global))
((package_import_item . (simple_identifier) (simple_identifier) @name @value) @define.alias (#set! global))

; Modules and classes

[(module_declaration (_ name: (_) @name) @_header) (program_declaration (_ name: (_) @name) @_header)] @define.class
(interface_declaration [(interface_ansi_header name: (_) @name) (interface_nonansi_header name: (_) @name)]) @define.class
(udp_declaration [(udp_ansi_declaration . (simple_identifier) @name) (udp_nonansi_declaration . (simple_identifier) @name)]) @define.class
(class_declaration name: (_) @name (class_type)? @supertype ";" @body) @define.class

; Types. The constants of an enum belong to the scope around it.

(type_declaration (data_type (struct_union)) type_name: (_) @name) @define.class
(type_declaration (data_type) @type type_name: (_) @name) @define.type
(data_type (struct_union)) @scope
(enum_name_declaration . (simple_identifier) @name) @define.variable
(type_assignment . (simple_identifier) @name) @define.type_parameter

; Functions and tasks

(function_declaration (function_body_declaration (data_type_or_void)? @type (class_scope (_) @owner)? name: (_) @name ";" @body)) @define.function
(task_declaration (task_body_declaration (class_scope (_) @owner)? name: (_) @name ";" @body)) @define.function
(class_constructor_declaration "function" (class_scope (_) @owner)? "new" @name) @define.function
([(function_prototype (data_type_or_void)? @type name: (_) @name) (task_prototype name: (_) @name) (class_constructor_prototype "new" @name)]
  @define.function
 (#set! signature))
((class_method [(method_qualifier "virtual") "virtual"] [(function_declaration) (task_declaration) (function_prototype) (task_prototype)] @amend)
 (#set! virtual))

(tf_port_item (data_type_or_implicit)? @type name: (_) @name) @define.parameter
(tf_port_declaration (data_type_or_implicit)? @type (list_of_tf_variable_identifiers (simple_identifier) @name @define.parameter))

; Ports, signals, parameters and instances

(ansi_port_declaration [(interface_port_header interface_name: (_) @type) (variable_port_header (variable_port_type (_) @type))]? port_name: (_) @name)
  @define.variable
[(list_of_port_identifiers (simple_identifier) @name @define.variable) (list_of_variable_port_identifiers (simple_identifier) @name @define.variable)]
(_ [(data_type_or_implicit) (data_type_or_void)]? @type (list_of_variable_decl_assignments (variable_decl_assignment name: (_) @name) @define.variable)) @span
(net_declaration (simple_identifier)? @type (list_of_net_decl_assignments (net_decl_assignment . (simple_identifier) @name) @define.variable)) @span
(param_assignment . (simple_identifier) @name) @define.variable
(list_of_genvar_identifiers (simple_identifier) @name @define.variable)
[(genvar_initialization "genvar" . (simple_identifier) @name) (for_variable_declaration (simple_identifier) @name)] @define.variable
(loop_variables (simple_identifier) @name @define.variable)
(_ instance_type: (_) @type (hierarchical_instance (name_of_instance instance_name: (_) @name) @define.variable))

[(seq_block) (par_block) (loop_statement) (loop_generate_construct) (generate_block)] @scope
