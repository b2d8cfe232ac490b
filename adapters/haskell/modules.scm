(header module: (module) @package)

; Imports. Each gives the module a name to qualify with.

((import module: (module) @module) (#set! kinds "module"))
(import module: (_) @value alias: (_) @name @define.alias)
(import module: (_) @value @name @define.alias !alias)

((import module: (_) @path names: (import_list (import_name type: (_) @name) @member)) (#set! kinds "class interface type"))
((import module: (_) @path names: (import_list (import_name [variable: (_) @name operator: (prefix_id (_) @name)]) @member))
 (#set! kinds "function variable field variant"))

((import module: (_) @value !names) @define.glob (#not-match? @define.glob "\\squalified\\s"))
((import module: (_) @value "hiding" names: (_) @exceptions) @define.glob (#not-match? @define.glob "\\squalified\\s"))
((import
   names: (import_list (import_name [variable: (_) @name type: (_) @name operator: (prefix_id (_) @name)]) @value @define.alias)) @_import
 (#not-match? @_import "^[^(]*\\s(qualified|hiding)\\b"))
((import names: (import_list (import_name children: (_) @define.glob) @value)) @_import
 (#not-match? @_import "^[^(]*\\s(qualified|hiding)\\b")
 (#set! own_members))

; Exports. Without a list, a module exports all that it defines.

((export
   [
     variable: [(variable) @name (qualified id: (_) @name)]
     type: [(name) @name (qualified id: (_) @name)]
     operator: (prefix_id (operator) @name)
   ] @value) @define.alias
 (#set! exported)
 (#set! hidden))
((export type: (_) @value children: (_) @define.glob) (#set! exported) (#set! hidden) (#set! own_members))
((module_export module: (module) @reference) (#set! kinds "module"))
((module_export module: (_) @value) @define.glob (#set! exported) (#set! hidden))

((haskell
   (header !exports)
   declarations: (declarations [
     (_) @amend
     (_ constructors: (_) @amend)
     (newtype constructor: (_) @amend)
     (class declarations: (_) @amend)
   ]))
 (#set! exported))
((haskell
   (header module: (_) @_own exports: (exports (module_export module: (_) @_exported)))
   declarations: (declarations [
     (_) @amend
     (_ constructors: (_) @amend)
     (newtype constructor: (_) @amend)
     (class declarations: (_) @amend)
   ]))
 (#eq? @_own @_exported)
 (#set! exported))
