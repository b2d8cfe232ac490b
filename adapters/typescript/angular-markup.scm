; An Angular template is written as a block that sees the members of its component.

((document) @at @until (#set! write "{ $component: 0;") (#set! close "}"))
((comment) @code (#set! write ""))
([(script_element) (style_element)] @code (#set! write ""))

; Child components, with their inputs and outputs

([(start_tag (tag_name) @code) (self_closing_tag (tag_name) @code)]
 (#match? @code "-")
 (#not-match? @code "^ng-")
 (#set! write "$tag: '{code}';"))
((_ (tag_name) @tag (attribute (attribute_name) @code))
 (#match? @tag "-")
 (#not-match? @tag "^ng-")
 (#set! each "^[\\[(]*(?<name>[a-z]\\w*)[\\])]*$")
 (#set! write "$input: '{tag}'.{name};"))
((attribute (attribute_name) @name @at)
 (#match? @name "^[\\[*]?[a-z]+[A-Z]\\w*\\]?$")
 (#not-match? @name "^.?ng[A-Z]")
 (#set! write "$directive: '{name}';"))

; Directives that bind names

((element (_ (attribute (attribute_name) @_name (_ (attribute_value) @code)))) @at @until
 (#eq? @_name "*ngFor")
 (#set! each "^\\s*(?<code>let\\s+(?<item>[\\w$]+)\\s+of\\s+(?<list>[^;]+?))\\s*(?:;|$|,\\s*(?:let|trackBy)|\\s(?:let|trackBy))")
 (#set! write "for (const {item} of ({list})) {")
 (#set! close "}"))
((element (_ (attribute (attribute_name) @_name (_ (attribute_value) @code)))) @at @until
 (#eq? @_name "*ngIf")
 (#set! each "^(?<value>[^;]+?);?\\s+as\\s+(?<name>[\\w$]+)")
 (#set! write "{ const {name} = ({value});")
 (#set! close "}"))
((attribute (attribute_name) @_name (_ (attribute_value) @code))
 (#eq? @_name "*ngFor")
 (#set! each "trackBy\\s*:?\\s*(?<name>[\\w$.]+)")
 (#set! write "$handler: {name};"))
((attribute (attribute_name) @_name (_ (attribute_value) @code))
 (#match? @_name "^\\*")
 (#not-match? @code "^\\s*let\\s")
 (#set! each "^(?<value>[^;]+?)\\s*(?:;|$|\\s(?:else|then|as)\\s)")
 (#set! write "({value});"))
((attribute (attribute_name) @code) (#set! each "^(?:#|let-)(?<name>[\\w$]+)$") (#set! write "var {name};"))

; Bindings

((attribute (attribute_name) @_name (_ (attribute_value) @code)) (#match? @_name "^\\(") (#set! write "{code};"))
((attribute (attribute_name) @_name (_ (attribute_value) @code)) (#match? @_name "^\\[") (#set! write "({code});"))

; The grammar knows neither interpolations nor control flow, and a `<` in them ends its text. So they are sought in the whole.

((document) @code (#set! each "(?s)[{][{](?<value>.+?)[}][}]") (#set! write "({value});"))
((document) @code
 (#set! each "@for\\s*\\(\\s*(?<item>[\\w$]+)\\s+of\\s+(?<list>[^;]+);\\s*track\\s+(?<track>[^;{]+?)\\s*(?:;[^{]*)?\\)\\s*[{]")
 (#set! write "for (const {item} of ({list})) { ({track});"))
((document) @code
 (#set! each "@(?:else\\s+)?if\\s*\\((?<value>(?:[^;{]|[{][^{}<]*[}])+?);\\s*as\\s+(?<name>[\\w$]+)\\s*\\)\\s*[{]")
 (#set! write "{ const {name} = ({value});"))
((document) @code
 (#set! each "@(?:if|else\\s+if|switch|case)\\s*\\((?<value>[^;]+?)\\)\\s*[{]")
 (#set! write "{ ({value});"))
((document) @code (#set! each "@let\\s+(?<name>[\\w$]+)\\s*=(?<value>[^;]+);") (#set! write "const {name} = ({value});"))
((text) @code (#set! each "[{]") (#set! write "{"))
((text) @code (#set! each "[}]") (#set! write "}"))
