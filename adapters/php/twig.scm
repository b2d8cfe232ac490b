; Twig, which the grammar of Jinja reads

(extends_statement (string) @key) @render
[(import_statement (string) @key) (from_statement (string) @key)] @render
((generic_tag name: (_) @_tag . (string) @key) @render (#match? @_tag "^(?i)(include|embed|use)$"))
((call_expression function: (identifier) @_name (argument_list
  . (string) @key)) @render (#any-of? @_name "include" "source"))
((call_expression function: (identifier) @_name (argument_list . (string) @alias)) @request
 (#any-of? @_name "path" "url")
 (#set! mention))

; What PHP code provides

((source_file) @ambient (#set! key "{file}") (#set! channel "view") (#set! file "(?:^|/)(?:templates|views)/(.+)"))
([
  (filter_expression name: (_) @key @emit)
  (test_expression name: (_) @key @emit)
  (call_expression function: (identifier) @key @emit)
]
 (#set! channel "twig"))
[(filter_expression name: (_) @nothing) (test_expression name: (_) @nothing) (generic_tag name: (_) @nothing)]
[(block_statement (identifier) @nothing) (keyword_argument key: (_) @nothing) (call_expression
  function: (identifier) @nothing)]

(macro_statement name: (_) @name) @define.function
(macro_statement (argument_list (identifier) @name @define.parameter))
[(source_file) (for_statement)] @scope
((for_statement variable: (identifier) @name @define.variable iterable: (_) @value) (#set! iterates))
(for_statement variable: (identifier_list (identifier) @name @define.variable))
(set_statement variable: (identifier) @name value: (_)? @value) @define.variable

; An attribute is a field, a method or a getter.
(call_expression function: (member_expression object: (_) @object property: (_) @name) (argument_list) @arguments) @call
((member_expression object: (_) @object property: (_) @name) @member (#set! also "{} get{upper} is{upper} has{upper}"))
(parenthesized_expression (_) @value) @same
(identifier) @reference
(none) @nothing

[(string) (text)] @token.string
(comment) @token.comment
