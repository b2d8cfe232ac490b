; A package is a class, under its whole name. Without a block, it lasts to the next one.

([(package_statement name: (_) @name (block) @body) (class_statement name: (_) @name (block) @body)] @define.class)
([(package_statement name: (_) @name) (class_statement name: (_) @name)] @define.class
 (#not-match? @define.class "\\}$")
 (#not-eq? @name "main")
 (#set! until_next))
((package_statement name: (_) @_name .) @define.object (#eq? @_name "main") (#set! until_next))

(quoted_word_list content: (_) @words)

((use_statement module: (_) @_pragma [(_ content: (_) @supertype) (_ (_ content: (_) @supertype)) (_ (_ (_ content: (_) @supertype)))]) @amend
 (#any-of? @_pragma "parent" "base")
 (#set! amends_enclosing_type))
((use_statement module: (_) @_module . [(_ content: (_) @supertype) (list_expression . (_ content: (_) @supertype))]) @amend
 (#eq? @_module "Mojo::Base")
 (#set! amends_enclosing_type))
([(assignment_expression left: (_) @_list right: [(_ content: (_) @supertype) (_ (_ content: (_) @supertype)) (_ (_ (_ content: (_) @supertype)))])
  (_ function: (_) @_push arguments: (list_expression . (_) @_list (_ content: (_) @supertype)))] @amend
 (#match? @_list "^(our )?@(\\w+::)*ISA$")
 (#eq? @_push "push")
 (#set! amends_enclosing_type))
((_ function: (function) @_word arguments: [(_ content: (_) @supertype) (_ (_ content: (_) @supertype))]) @amend
 (#eq? @_word "extends")
 (#set! amends_enclosing_type))
((_ function: (function) @_word arguments: [(_ content: (_) @mixin) (_ (_ content: (_) @mixin))]) @amend
 (#eq? @_word "with")
 (#set! amends_enclosing_type))
((class_statement attributes: (_ (attribute name: (_) @_name value: (_) @supertype))) @amend (#eq? @_name "isa") (#set! function_scoped))

; Imports. A package's lists of exports are objects, in which a plain `use` looks names up.

((use_statement module: (_) @_module) @module (#match? @_module "^[A-Z]") (#set! name_pattern "^\\w+\\s+([\\w:]+)"))
(require_expression [(bareword) @module (_ content: (string_content) @module)])

((use_statement module: (_) @path _ @body) @prefix (#match? @path "^[A-Z]") (#not-eq? @path "Mojo::Base"))
((use_statement
  module: (_) @_module
  [(_ content: (_) @name @value @define.alias) (_ (_ content: (_) @name @value @define.alias)) (_ (_ (_ content: (_) @name @value @define.alias)))])
 (#match? @_module "^[A-Z]")
 (#not-eq? @_module "Mojo::Base"))
((use_statement module: (_) @_module ";" @value) @define.glob
 (#match? @_module "^[A-Z]")
 (#match? @define.glob "^use\\s+[\\w:]+(\\s+v?[\\d._]+)?\\s*;$|:(all|ALL)\\b"))

((assignment_expression left: (_) @_list) @define.object (#match? @_list "^(our )?@EXPORT$") (#set! name "EXPORT"))
((assignment_expression left: (_) @_list) @define.object (#match? @_list "^(our )?@EXPORT_OK$") (#set! name "EXPORT_OK"))
((assignment_expression
  left: (_) @_list
  right: [(_ content: (_) @name @value @define.alias) (_ (_ content: (_) @name @value @define.alias)) (_ (_ (_ content: (_) @name @value @define.alias)))])
 (#match? @_list "^(our )?@EXPORT(_OK)?$")
 (#set! hidden))

; Subs, and the accessors and constants that are subs too

([(subroutine_declaration_statement name: (_) @name body: (_) @body) (method_declaration_statement name: (_) @name body: (_) @body)]
  @define.function
 (#set! function_scoped))
(anonymous_subroutine_expression body: (_) @body) @define.function
((assignment_expression left: (glob (varname) @name) right: [(anonymous_subroutine_expression) (refgen_expression) (glob)]) @define.function
 (#match? @name "^\\w+$")
 (#set! function_scoped))
((_
  function: (function) @_word
  arguments: [
    (string_literal content: (_) @name)
    (list_expression . [(autoquoted_bareword) @name (string_literal content: (_) @name)])
  ]) @define.function
 (#eq? @_word "has")
 (#match? @name "^\\w+$")
 (#set! function_scoped))
((_
  function: (function) @_word
  arguments: [
    (anonymous_array_expression (_ content: (_) @name @define.function))
    (list_expression . (anonymous_array_expression (_ content: (_) @name @define.function)))
  ])
 (#eq? @_word "has")
 (#set! function_scoped))
((use_statement
  module: (_) @_pragma
  [(list_expression . (autoquoted_bareword) @name @define.function)
   (anonymous_hash_expression (list_expression (autoquoted_bareword) @name @define.function))])
 (#eq? @_pragma "constant")
 (#set! function_scoped))

; What a script defines is for itself, and for the files that require it.
([(subroutine_declaration_statement) (package_statement)] @amend (#set! private) (#set! file "\\.(pl|t|psgi)$"))

(return_expression (_) @value) @return
(subroutine_declaration_statement body: (block (expression_statement (_) @value .) @return .) (#not-kind? @value "return_expression"))

; Variables keep their sigils.

(signature (_ . [(scalar) (array) (hash)] @name) @define.parameter)
((assignment_expression left: (variable_declaration variable: (scalar) @name) operator: "=" right: (_) @value) @define.variable
 (#set! private))
((variable_declaration [(scalar) (array) (hash)] @name @define.variable) (#not-match? @name "^@(EXPORT|ISA)") (#set! private))
(for_statement "my" variable: (_) @name @define.variable)

[(block) (for_statement) (cstyle_for_statement) (conditional_statement) (loop_statement)] @scope
