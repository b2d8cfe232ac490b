; Reads the Java that thymeleaf-markup.scm writes.

((program) @ambient (#set! channel "model"))
[(block) (enhanced_for_statement)] @scope
((enhanced_for_statement name: (_) @name @define.variable value: (_) @value) (#set! iterates))
(variable_declarator name: (_) @name value: (_)? @value) @define.variable

; A property is read through its getter, or through a record's accessor.
((field_access object: (_) @object field: (_) @name) @member (#set! also "get{upper} is{upper} {}"))
(method_invocation object: (_) @object name: (_) @name arguments: (_) @arguments) @call
[(argument_list (identifier) @reference) (_ object: (identifier) @reference) (_ value: (identifier) @reference)]
(string_literal) @token.string

((method_invocation !object name: (_) @_name arguments: (_ (string_literal) @key)) @render (#eq? @_name "include"))
((method_invocation !object name: (_) @verb arguments: (_ (string_literal) @key)) @request
 (#any-of? @verb "get" "post" "submit"))
((method_invocation !object name: (_) @_name arguments: (_ (string_literal) @key)) @request
 (#eq? @_name "link")
 (#set! verb "GET") (#set! mention))
