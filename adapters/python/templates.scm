; Django's and Jinja's templates. adapter.toml makes a generic tag of each statement that the grammar cannot read.

; Other templates

(extends_statement (string) @key) @render
((generic_tag name: (_) @_tag . [(string) @key (list (string) @key)]) @render (#match? @_tag "^(?i)include$"))
([(import_statement (string) @key) (from_statement (string) @key)] @render)

; A template provides its macros under its name.
(source_file) @module.self
((source_file) @listen @value
 (#set! key "{file}")
 (#set! channel "template")
 (#set! file "(?:^|/)(?:templates|jinja2)/(.+)"))
([(import_statement (string) @provided @key) (from_statement (string) @provided @key)] (#set! channel "template"))
(import_statement (string) @value alias: (_) @name) @define.alias
(from_statement (string) @path (import_list) @body) @prefix
(import_name . (identifier) @value alias: (_) @name) @define.alias
(import_name . (identifier) @name @value !alias) @define.alias

; Routes

((generic_tag name: (_) @_tag . (string) @alias) @request (#eq? @_tag "url") (#set! mention))
((call_expression
  function: [(identifier) @_name (member_expression property: (_) @_name)]
  (argument_list . (string) @alias)) @request
 (#any-of? @_name "url_for" "url")
 (#set! name_pattern "^[.]?(.+)")
 (#set! mention))

; What Python code provides

((source_file) @ambient (#set! key "{file}") (#set! channel "context") (#set! file "(?:^|/)(?:templates|jinja2)/(.+)"))
((source_file) @ambient (#set! channel "global"))
((member_expression object: (identifier) @provided)
 (#eq? @provided "current_user")
 (#set! key "current")
 (#set! channel "user")
 (#set! guess))
([(filter_expression name: (_) @key @emit) (test_expression name: (_) @key @emit)] (#set! channel "filter"))
((generic_tag name: (_) @_tag . (identifier) @key @emit) (#match? @_tag "^(?i)filter$") (#set! channel "filter"))
((generic_tag name: (_) @key @emit) (#set! channel "tag"))
([(filter_expression name: (_) @nothing) (test_expression name: (_) @nothing) (generic_tag name: (_) @nothing)])
([(block_statement (identifier) @nothing) (keyword_argument key: (_) @nothing)])
((generic_tag name: (_) @_tag (identifier) @nothing) (#eq? @_tag "load"))
((generic_tag (identifier) @nothing) (#any-of? @nothing "as" "with" "only" "context" "trimmed" "count"))

; Definitions

(macro_statement name: (_) @name) @define.function
(macro_statement (argument_list (identifier) @name @define.parameter))
((macro_statement (argument_list (keyword_argument key: (_) @name value: (_) @value) @define.parameter))
  (#set! optional))
(for_statement) @scope
((for_statement variable: (identifier) @name @define.variable iterable: (_) @value) (#set! iterates))
(for_statement variable: (identifier_list (identifier) @name @define.variable))
(set_statement variable: (identifier) @name value: (_)? @value) @define.variable
(with_statement) @scope
(assignment . (identifier) @name . (_) @value) @define.variable

; Expressions. Django calls a method that is only named.

(call_expression function: (_) @callee (argument_list) @arguments) @call
(call_expression function: (member_expression object: (_) @object property: (_) @name) @member)
((member_expression object: (_) @object property: (_) @name) @member (#set! also "{}"))
(keyword_argument key: (_) @name value: (_) @value) @keyword
(subscript_expression object: (_) @object index: (_) @argument) @index
(parenthesized_expression (_) @value) @same
(identifier) @reference
((string) @literal (#set! type "str"))
(none) @nothing

[(string) (text)] @token.string
(comment) @token.comment
