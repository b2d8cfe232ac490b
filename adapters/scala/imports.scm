; A clause with no body holds the rest of the file, so that chained clauses nest.

[(package_clause name: (_) @name body: (_) @body) (package_object name: (_) @name body: (_)? @body)] @define.module
((compilation_unit (package_clause name: (_) @name !body) @define.module) @span (#set! scope_to_span_end))
(package_clause name: (_) @ignore)

; A path is a flat list, in which each name is a member of the one before.

((import_declaration (identifier) @_root . (identifier) @reference) (#eq? @_root "_root_"))
[
  (import_declaration (identifier) @object . "." . [(identifier) (operator_identifier)] @name @member)
  (export_declaration (identifier) @object . "." . [(identifier) (operator_identifier)] @name @member)
]
(_ (identifier) @object . (as_renamed_identifier name: (_) @name @member))
(_ (identifier) @object . (namespace_selectors [[(identifier) (operator_identifier)] @name @member (_ name: (_) @name @member)]))

[
  (import_declaration "." . [(identifier) (operator_identifier)] @name @value @define.alias .)
  (import_declaration "." . [(identifier) (operator_identifier)] @name @value @define.alias . ",")
  (export_declaration "." . [(identifier) (operator_identifier)] @name @value @define.alias .)
  (namespace_selectors [(identifier) (operator_identifier)] @name @value @define.alias)
]
[
  (arrow_renamed_identifier name: (_) @value alias: [(identifier) (operator_identifier)] @name)
  (as_renamed_identifier name: (_) @value alias: [(identifier) (operator_identifier)] @name)
] @define.alias
(_ (identifier) @value . (namespace_wildcard ["_" "*"]) @define.glob)
(_ (identifier) @value . (namespace_selectors (namespace_wildcard ["_" "*"]) @define.glob))
(namespace_selectors (_ name: (_) @exception alias: (_)) (namespace_wildcard) @amend)
