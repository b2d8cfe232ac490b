; An instance is a call of its module, and its connections name that module's ports.

(_ instance_type: (_) @callee) @call
(_ instance_type: (_) @object (hierarchical_instance (list_of_port_connections (named_port_connection port_name: (_) @name @member))))
(_ instance_type: (_) @object (parameter_value_assignment (_ (named_parameter_assignment . (simple_identifier) @name @member))))
[(_ instance_type: (_) @reference) (interface_port_header interface_name: (_) @reference.type) (net_declaration (simple_identifier) @reference.type)]

; Macros

((text_macro_usage . (simple_identifier) @name (list_of_actual_arguments)) @call (#set! macro))
((text_macro_usage . (simple_identifier) @reference) (#set! macro))

; Names. A dotted name is a flat list, in which each is a member of the one before.

(hierarchical_identifier (_) @object . (simple_identifier) @name @member)
[
  (class_type (simple_identifier) @path . (simple_identifier) @name @member)
  (package_import_item (simple_identifier) @path . (simple_identifier) @name @member)
]
(_ [(package_scope) (class_scope) (implicit_class_handle)] @object . [(simple_identifier) @name @member (hierarchical_identifier . (simple_identifier) @name @member)])
[
  (hierarchical_identifier . (simple_identifier) @reference)
  (constant_primary . (simple_identifier) @reference)
  (net_lvalue . (simple_identifier) @reference)
  (package_import_item . (simple_identifier) @reference)
  (package_scope (simple_identifier) @reference)
  (class_type . (simple_identifier) @reference.type)
  (data_type (simple_identifier) @reference.type)
]
(implicit_class_handle "super") @super
(implicit_class_handle) @self

; Calls

(tf_call [(hierarchical_identifier) (simple_identifier)] @callee) @call
(method_call . (_) @object "::" (method_call_body name: (_) @name !arguments)) @member
(method_call . (_) @object (method_call_body name: (_) @name)) @call
(blocking_assignment (hierarchical_identifier) @object (class_new "new" @name) @call)
(_ (data_type_or_implicit) @object (list_of_variable_decl_assignments (variable_decl_assignment (class_new "new" @name) @call)))
(class_constructor_declaration "super" @super)
(class_constructor_declaration "super" @object . "new" @name @call)

; Values and types

[
  (hierarchical_identifier (simple_identifier) @value .)
  (class_type (simple_identifier) @value .)
  (class_type (simple_identifier) @value . (parameter_value_assignment) .)
  (primary . (_) @value .)
  (function_subroutine_call (_) @value)
  (subroutine_call (_) @value)
  (package_scope (_) @value)
  (class_scope (_) @value)
  (data_type_or_implicit (_) @value)
  (data_type_or_void (_) @value)
  (data_type [(class_type) (simple_identifier)] @value)
] @same
