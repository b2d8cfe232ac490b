; ECMAScript modules

(import_statement source: (_) @module)
(import_statement (import_clause) @body source: (_) @path) @prefix
((import_clause (identifier) @reference) (#set! name "default"))
(import_clause (identifier) @name @value @define.alias)
(import_specifier name: (_) @value alias: (_) @name) @define.alias
(import_specifier name: (_) @name @value !alias) @define.alias
(import_statement (import_clause (namespace_import (identifier) @name) @define.alias) source: (_) @value)

(export_statement source: (_) @module)
(export_statement (export_clause) @body source: (_) @path) @prefix
((export_specifier name: (_) @value alias: _ @name) @define.alias (#set! exported) (#set! hidden))
((export_specifier name: (_) @name @value !alias) @define.alias (#set! exported) (#set! hidden))
((export_statement "*" source: (_) @value) @define.glob (#set! exported) (#set! hidden))
((export_statement (namespace_export (_) @name) source: (_) @value) @define.alias (#set! exported) (#set! hidden))

((export_statement "default" value: [(function_expression !name) (arrow_function)] @define.function)
 (#set! name "default")
 (#set! exported)
 (#set! hidden))
((export_statement "default" [declaration: (_) @value value: (_) @value]) @define.alias
 (#set! name "default")
 (#set! exported)
 (#set! hidden))

((export_statement declaration: (_) @amend) @span (#set! exported))
((export_statement declaration: (_ (variable_declarator value: (_) @amend))) @span (#set! exported))
((export_statement declaration: (_ (variable_declarator) @amend)) @span (#set! exported))
