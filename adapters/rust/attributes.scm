; Functions that an attribute names, and that the derived code calls.

((attribute
  (identifier) @_attribute
  arguments: [
    (token_tree _ @_option . "=" . (string_literal (string_content) @reference))
    (token_tree (token_tree _ @_option . "=" . (string_literal (string_content) @reference)))])
 (#any-of? @_attribute "serde" "validate" "schemars" "cfg_attr")
 (#any-of? @_option
  "default" "with" "serialize_with" "deserialize_with" "skip_serializing_if" "getter" "from" "try_from" "into"
  "custom" "function" "schema_with")
 (#match? @reference "^[\\w:]+$")
 (#not-match? @reference "^(crate|super|self)::")
 (#set! separator "::"))
; A path that starts with a keyword has to be parsed.
((attribute (identifier) @_attribute arguments: (token_tree (string_literal (string_content) @reparse)))
 (#any-of? @_attribute "serde" "schemars")
 (#match? @reparse "^(crate|super|self)(::\\w+)+$"))
(source_file . [(expression_statement (scoped_identifier) @value) (ERROR (scoped_identifier) @value)] .) @invoke
((attribute
  (identifier) @_attribute
  arguments: [
    (token_tree _ @_option . "=" . (string_literal (string_content) @value))
    (token_tree (token_tree _ @_option . "=" . (string_literal (string_content) @value)))]) @invoke
 (#any-of? @_attribute "serde" "validate" "schemars" "cfg_attr")
 (#any-of? @_option
  "default" "serialize_with" "deserialize_with" "skip_serializing_if" "getter" "custom" "function" "schema_with"))
((attribute (identifier) @_attribute
  arguments: (token_tree _ @_option . "=" . (string_literal (string_content) @value))) @invoke
 (#eq? @_attribute "serde")
 (#eq? @_option "with")
 (#set! method "serialize"))
((attribute (identifier) @_attribute
  arguments: (token_tree _ @_option . "=" . (string_literal (string_content) @value))) @invoke
 (#eq? @_attribute "serde")
 (#eq? @_option "with")
 (#set! method "deserialize"))

; clap
((attribute (identifier) @_attribute
  arguments: (token_tree (identifier) @_option . "=" . (identifier) @value . ["," ")" (token_tree)])) @invoke
 (#any-of? @_attribute "arg" "clap" "command")
 (#any-of? @_option "value_parser" "default_value_t" "default_value" "long_about" "version" "styles")
 (#set! requires "clap"))
((call_expression function: (field_expression field: (_) @_method) arguments: (arguments . (_) @value .)) @invoke
 (#eq? @_method "value_parser")
 (#set! requires "clap"))

; Askama names a type's template, and Tera and MiniJinja render one by name.
((attribute (identifier) @_attribute arguments: (token_tree (identifier) @_option . "=" . (string_literal) @key)) @render
 (#eq? @_attribute "template")
 (#eq? @_option "path"))
((call_expression
  function: [(field_expression field: (_) @_method) (scoped_identifier name: (_) @_method)]
  arguments: (arguments . (string_literal) @key)) @render
 (#any-of? @_method "render" "get_template")
 (#set! requires "tera minijinja rocket_dyn_templates"))
