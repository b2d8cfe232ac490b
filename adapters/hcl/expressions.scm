; Addresses. After an operator, the grammar leaves an address's first word inside the operation, and the rest outside.

([
   (variable_expr) @_head @piece
   (operation (_ [(variable_expr) @_head @piece (operation (_ [(variable_expr) @_head @piece (operation (_ (variable_expr) @_head @piece .))] .))] .))
 ]
 . (get_attr (identifier) @piece) . (get_attr (identifier) @name @piece) @member
 (#any-of? @_head "data" "ephemeral")
 (#set! name "{}.{}.{}"))
([
   (variable_expr) @_head @piece
   (operation (_ [(variable_expr) @_head @piece (operation (_ [(variable_expr) @_head @piece (operation (_ (variable_expr) @_head @piece .))] .))] .))
 ]
 . (get_attr (identifier) @name @piece) @member
 (#match? @_head "^(var|local|module)$|_")
 (#set! name "{}.{}"))

; A module's outputs

([
   (variable_expr) @_head
   (operation (_ [(variable_expr) @_head (operation (_ [(variable_expr) @_head (operation (_ (variable_expr) @_head .))] .))] .))
 ]
 . (get_attr) @object . (index)? . [(get_attr (identifier) @name) @member (splat (_ . (get_attr (identifier) @name) @member))]
 (#eq? @_head "module")
 (#set! name "output.{}"))

; A module's arguments, and the settings in a file of values, name variables.

((block
  . (identifier) @_kind
  [
    (body (attribute (identifier) @_source (expression (_ (_ (template_literal) @object)))) (attribute . (identifier) @name @member))
    (body (attribute . (identifier) @name @member) (attribute (identifier) @_source (expression (_ (_ (template_literal) @object)))))
  ])
 (#eq? @_kind "module")
 (#eq? @_source "source")
 (#not-any-of? @name "count" "depends_on" "for_each" "providers" "version")
 (#set! name "var.{}"))
((config_file (body (attribute . (identifier) @reference))) (#set! name "var.{}") (#set! file "\\.tfvars$"))
