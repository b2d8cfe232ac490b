(jsx_text) @token.string

; A tag in lower case is the platform's own.
([(jsx_opening_element name: (identifier) @token.name)
  (jsx_self_closing_element name: (identifier) @token.name)
  (jsx_closing_element name: (identifier) @token.name)]
 (#match? @token.name "^[a-z]"))
