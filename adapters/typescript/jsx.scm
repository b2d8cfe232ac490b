; A tag in lower case is the platform's own, and names nothing in the project.

([(jsx_opening_element name: (identifier) @ignore) (jsx_self_closing_element name: (identifier) @ignore)]
 (#match? @ignore "^[a-z]"))
((jsx_closing_element name: (identifier) @ignore) (#match? @ignore "^[a-z]"))

; A component is passed its props, whether or not it takes them. The bracket stands for that.
[(jsx_opening_element "<" @spread) (jsx_self_closing_element "<" @spread)]
([(jsx_opening_element "<" @argument name: (identifier) @callee) (jsx_self_closing_element "<" @argument name: (identifier) @callee)] @call
 (#not-match? @callee "^[a-z]"))
[(jsx_opening_element "<" @argument name: (member_expression) @callee)
 (jsx_self_closing_element "<" @argument name: (member_expression) @callee)] @call
(jsx_attribute (property_identifier) @label)

; An event handler runs when the user acts on the element.
((jsx_attribute (property_identifier) @_name (jsx_expression (_) @value)) @invoke (#match? @_name "^on[A-Z]|^action$"))
