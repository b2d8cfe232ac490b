; Calls. Besides what is applied to an argument, that is what is composed, and an action in a `do` block.

((infix
   left_operand: [(variable) @name (qualified module: (_) @path id: (variable) @name)] @call
   operator: (operator) @_operator)
 (#any-of? @_operator "$" "$!" "." "<$>" "=<<" ">>=" ">>" ">=>" "<=<" "*>" "<*" ">>>" "<<<")
 (#set! kinds "function variable parameter field"))
((infix
   operator: (operator) @_operator
   right_operand: [(variable) @name (qualified module: (_) @path id: (variable) @name)] @call)
 (#any-of? @_operator "." "&" "<&>" ">>=" ">>" ">=>" "<=<" "*>" "<*" ">>>" "<<<")
 (#set! kinds "function variable parameter field"))
([
  (exp [(variable) @name (qualified module: (_) @path id: (variable) @name)] @call)
  (bind pattern: (_) expression: [(variable) @name (qualified module: (_) @path id: (variable) @name)] @call)
]
 (#set! kinds "function variable parameter field"))

(apply function: (apply) @value argument: (_) @value) @tuple
(apply function: (_) @callee argument: (_) @argument) @call
(infix left_operand: (_) @argument operator: (_) @callee right_operand: (_) @argument) @call
(left_section left_operand: (_) @argument operator: (_) @callee) @call
(right_section . (_) @callee right_operand: (_) @argument) @call
((apply function: (variable) @_runner argument: [(variable) (qualified)] @value) @invoke
 (#match? @_runner "^(f?map|mapM_?|concatMap|mapMaybe|traverse_?|filterM?|fold(l'?|r|M_?|Map)|any|all|zipWith|sort(By|On))$"))

; Names

((qualified module: (module) @reference) (#set! kinds "module") (#set! name_pattern "^(.*)\\.$"))
((qualified module: (_) @path id: (name) @name) @member (#set! kinds "class interface type"))
((qualified module: (_) @path id: (_) @name) @member (#set! kinds "function variable field variant"))
((name) @reference.type (#set! kinds "class interface type"))
((projection expression: (_) @object field: (field_name (variable) @name)) @member)
((field_name (variable) @reference) (#set! kinds "field"))
([(variable) (constructor) (operator) (constructor_operator)] @reference (#set! kinds "function variable parameter field variant"))
[(prefix_id) (infix_id) (parens) (strict) (irrefutable) (field_name)] @same @values

; Patterns

[(tuple) (list) (unboxed_tuple)] @tuple @values
(as bind: (_) @value pattern: (_) @value) @tuple
[(view_pattern pattern: (_) @value) (signature pattern: (_) @value)] @tuple
[(field_pattern pattern: (_) @value) (field_pattern field: (_) @value !pattern)] @tuple
(record constructor: (_) @_constructor) @tuple @values
