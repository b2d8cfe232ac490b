; A file is one value.

((source_code expression: (_) @value) @define.alias (#set! module_value) (#set! global) (#set! exported))

; Sets. The attributes of a recursive one are also names within it.

[(attrset_expression (binding_set) @define.object) (rec_attrset_expression (binding_set) @define.object)]
(rec_attrset_expression "rec" @define.glob (binding_set) @value)
(with_expression "with" @define.glob environment: (_) @value)
[(let_expression) (rec_attrset_expression) (with_expression)] @scope

; Bindings

(binding attrpath: (_) @name expression: (function_expression body: (_) @body @value) @define.function) @span
(function_expression body: (_) @body @value) @define.function
(binding attrpath: (_) @name expression: (_) @value) @define.variable
(inherit_from attrs: (inherited_attrs attr: (identifier) @name @value @define.alias))
(attrset_expression (binding_set (inherit attrs: (inherited_attrs attr: (identifier) @name @value @define.alias))))

(function_expression universal: (_) @name @define.parameter)
(formal name: (_) @name) @define.parameter
