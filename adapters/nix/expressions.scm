; Files. `callPackage` calls the function that a file holds.

((apply_expression function: (_) @_loader argument: (path_expression) @value) @same (#match? @_loader "^(builtins\\.)?import$"))
((apply_expression function: (_) @_loader argument: (path_expression) @module) (#match? @_loader "(^|\\.)(import|callPackages?)$"))
((path_expression) @module (#match? @module "\\.nix$"))
((binding attrpath: (_) @_option expression: (list_expression (path_expression) @module)) (#any-of? @_option "imports" "modules"))
((apply_expression function: (apply_expression function: (_) @_loader argument: (path_expression) @callee)) @call
 (#match? @_loader "(^|\\.)callPackages?$"))

; Calls

((apply_expression function: (_) @_runner argument: [(variable_expression) (select_expression)] @value) @invoke
 (#match? @_runner "^([\\w.]+\\.)?(map|concatMap|filter|mapAttrs'?|mapAttrsToList|fold[lr]'?|any|all)$"))
(apply_expression function: (_) @callee argument: (_) @argument) @call

; Names and values

(variable_expression) @reference
(inherit_from expression: (_) @object attrs: (inherited_attrs attr: (identifier) @name @member))
(inherit attrs: (inherited_attrs attr: (identifier) @name @member))
(select_expression expression: (_) @object attrpath: (attrpath . attr: (identifier) @name @member))
(select_expression attrpath: (attrpath attr: (_) @object . attr: (identifier) @name @member))
(select_expression attrpath: (attrpath attr: (_) @value .)) @same
[
  (attrset_expression (binding_set) @value)
  (rec_attrset_expression (binding_set) @value)
  (parenthesized_expression expression: (_) @value)
  (let_expression body: (_) @value)
  (with_expression body: (_) @value)
  (assert_expression body: (_) @value)
] @same
(if_expression consequence: (_) @value alternative: (_) @value) @either
(binary_expression left: (_) @value operator: "//" right: (_) @value) @either
