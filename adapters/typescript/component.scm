; What the containers in src/language/container/component/ write for Vue, Svelte and Astro.

; The component is the default export. Its name hides nothing, since a wrapper often imports a namesake.

(program (statement_block (export_statement "default" declaration: (function_declaration) @value)) @define.alias
 (#set! name "$self"))
((program (statement_block (export_statement "default" declaration: (function_declaration) @amend))) (#set! hidden))
((program (statement_block (export_statement "default") @amend)) (#set! global))

; Its body holds what belongs to the module too. In Svelte, what it exports are props.

([(import_clause (identifier) @amend) (import_specifier) @amend (namespace_import) @amend]
 (#set! global)
 (#set! file "\\.(vue|svelte)$"))
((function_declaration
  body: (statement_block
    (export_statement
      [declaration: (_) @amend
       declaration: (_ (variable_declarator) @amend)
       declaration: (_ (variable_declarator value: (_) @amend))
       (export_clause (export_specifier) @amend)])))
 (#set! global)
 (#set! file "\\.(vue|astro)$"))

; Handlers, actions and hooks, which the framework runs

((labeled_statement label: (_) @_label body: (expression_statement (_) @value)) @invoke (#eq? @_label "$handler"))

; A Vue template sees the members of the options, and what their `setup` and `data` return.

((labeled_statement label: (_) @_label body: (expression_statement (_) @value)) @define.glob (#eq? @_label "$members"))
((labeled_statement label: (_) @_label body: (expression_statement (_) @value)) @define.glob
 (#eq? @_label "$setup")
 (#set! result_of "setup"))
((labeled_statement label: (_) @_label body: (expression_statement (_) @value)) @define.glob
 (#eq? @_label "$data")
 (#set! result_of "$data"))

; The options inherit the methods of their `mixins`.

((object (pair key: (_) @_key value: (array (_) @supertype))) @amend (#eq? @_key "$mixins"))

; A Vue tag that no script binds may mean a component that Nuxt or a plugin has registered.

((labeled_statement label: (_) @_label body: (expression_statement (string) @key)) @listen
 (#eq? @_label "$registered")
 (#set! channel "component"))
((labeled_statement label: (_) @_label body: (expression_statement (call_expression function: (_) @key @emit)))
 (#eq? @_label "$global")
 (#set! channel "component"))

; In Svelte, `$name` is the value of the store `name`.

((identifier) @reference
 (#match? @reference "^\\$\\w+$")
 (#not-any-of? @reference "$state" "$derived" "$effect" "$props" "$bindable" "$inspect" "$host" "$self" "$list")
 (#set! name_pattern "^.(.+)")
 (#set! file "\\.svelte$"))

; A component that is loaded when first shown is its module's default export.

((call_expression
  function: (identifier) @_wrapper
  arguments: (arguments (arrow_function body: (call_expression function: (import) @name arguments: (arguments . (string) @path)) @member)))
 (#eq? @_wrapper "defineAsyncComponent")
 (#set! name "default"))
((call_expression function: (identifier) @_wrapper arguments: (arguments (arrow_function body: (call_expression function: (import)) @value))) @same
 (#eq? @_wrapper "defineAsyncComponent"))
([
  (variable_declarator
    name: (identifier) @name
    value: (call_expression function: (identifier) @_wrapper arguments: (arguments (arrow_function body: (call_expression function: (import)) @value))))
  (pair
    key: (property_identifier) @name
    value: (call_expression function: (identifier) @_wrapper arguments: (arguments (arrow_function body: (call_expression function: (import)) @value))))
] @define.alias
 (#eq? @_wrapper "defineAsyncComponent"))
