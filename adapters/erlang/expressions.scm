; Modules

((macro_call_expr name: (var) @_name !args) @module.self (#eq? @_name "MODULE"))
([
  (remote_module module: (atom) @module)
  (module name: (atom) @module)
  (import_attribute module: (atom) @module)
  (behaviour_attribute name: (atom) @module)
]
 (#set! kinds "module"))

; Calls

(remote module: (remote_module module: (_) @object) fun: (call expr: [(atom) (var)] @name args: (_) @arguments) @call)
(call expr: (atom) @name args: (_) @arguments) @call
((call expr: (var) @name args: (_) @arguments) @call (#set! kinds "variable parameter"))
((macro_call_expr name: (_) @name args: (_) @arguments) @call (#set! macro))
((macro_call_expr name: (_) @name) @member (#set! macro))

; `spawn(Module, Function, [Arguments])` and the like.
((call expr: (atom) @_runner args: (expr_args (_) @object . (atom) @name . (list) @arguments @call .))
 (#match? @_runner "^(apply|apply_after|apply_interval|spawn(_link|_monitor)?|hibernate)$")
 (#not-match? @call "\\|"))
((call expr: (atom) @_runner args: (expr_args (atom) @module . (atom) . (list) .))
 (#match? @_runner "^(apply|apply_after|apply_interval|spawn(_link|_monitor)?|hibernate)$")
 (#set! kinds "module"))

; Functions as values

(import_attribute module: (_) @path funs: (fa fun: (_) @name arity: (arity value: (_) @arity)) @member)
(export_attribute funs: (fa fun: (_) @name arity: (arity value: (_) @arity)) @member)
(internal_fun fun: (atom) @name arity: (arity value: (_) @arity)) @member
(external_fun module: (module name: (_) @path) fun: (atom) @name arity: (arity value: (_) @arity)) @member

((call
   expr: (atom) @_runner
   args: (expr_args . [(internal_fun) (external_fun)] @value)) @invoke
 (#any-of? @_runner "map" "flatmap" "filter" "foreach" "fold" "foldl" "foldr" "any" "all" "sort" "filtermap" "spawn" "spawn_link"))

; Records

((record_name name: (atom) @name) @member (#set! kinds "class"))
[
  (record_expr name: (_) @object fields: (record_field name: (atom) @name @member))
  (record_update_expr name: (_) @object fields: (record_field name: (atom) @name @member))
  (record_field_expr name: (_) @object field: (record_field_name name: (atom) @name @member))
  (record_index_expr name: (_) @object field: (record_field_name name: (atom) @name @member))
]
