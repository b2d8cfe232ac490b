; Writes Java for a Thymeleaf template. Of an expression, only its chains of names are kept.

((document) @at @until (#set! write "{") (#set! close "}"))

; Variables, in the order in which Thymeleaf sets them. `$` is the selected object.

((element (_ (attribute (attribute_name) @_name (_ (attribute_value) @code)))) @at @until
 (#match? @_name "^(th:|data-th-)each$")
 (#set! each "^\\s*(?<item>\\w+)[\\w\\s,]*:\\s*\\$\\{(?<code>[a-zA-Z]\\w*(?:\\??\\.[a-zA-Z]\\w*(?:\\(\\))?)*)\\}")
 (#set! write "for (var {item} : {code}) {") (#set! close "}"))
((element (_ (attribute (attribute_name) @_name (_ (attribute_value) @code)))) @at @until
 (#match? @_name "^(th:|data-th-)each$")
 (#set! each "^\\s*(?<item>\\w+)[\\w\\s,]*:\\s*\\*\\{(?<code>[a-zA-Z]\\w*(?:\\??\\.[a-zA-Z]\\w*(?:\\(\\))?)*)\\}")
 (#set! write "for (var {item} : $.{code}) {") (#set! close "}"))
((element (_ (attribute (attribute_name) @_name (_ (attribute_value) @code)))) @at @until
 (#match? @_name "^(th:|data-th-)each$")
 (#set! each "^\\s*(?<code>\\w+)[\\w\\s,]*:\\s*[$*]\\{(?:#|[^}]*[^\\w.?()}])")
 (#set! write "{ var {code};") (#set! close "}"))
((element (_ (attribute (attribute_name) @_name (_ (attribute_value) @code)))) @at @until
 (#match? @_name "^(th:|data-th-)object$")
 (#set! each "^\\$\\{(?<code>[a-zA-Z]\\w*(?:\\??\\.[a-zA-Z]\\w*(?:\\(\\))?)*)\\}")
 (#set! write "{ var $ = {code};") (#set! close "}"))
((element (_ (attribute (attribute_name) @_name (_ (attribute_value) @code)))) @at @until
 (#match? @_name "^(th:|data-th-)with$")
 (#set! each "(?<item>\\w+)\\s*=\\s*\\$\\{(?<code>[a-zA-Z]\\w*(?:\\??\\.[a-zA-Z]\\w*(?:\\(\\))?)*)\\}\\s*(?:,|$)")
 (#set! write "{ var {item} = {code};") (#set! close "}"))

; Fragments, forms and links. An empty `code` leaves the text to the patterns for expressions.

((attribute (attribute_name) @_name (_ (attribute_value) @code))
 (#match? @_name "^((th:|data-th-)(replace|insert|include)|layout:(decorate|decorator|insert|replace))$")
 (#set! each "(?:^|~\\{)\\s*'?(?<code>)(?<name>[\\w/][\\w/.-]*)'?\\s*(?:::|\\}|\\(|$)")
 (#set! write "include(\"{name}\");"))
((start_tag (tag_name) @_tag (attribute (attribute_name) @_name (_ (attribute_value) @code))) @_whole
 (#eq? @_tag "form")
 (#match? @_name "^(th:|data-th-)?action$")
 (#match? @_whole "(?i)method=.?post\\b")
 (#set! each "^(?:@\\{[|']?)?(?<code>)(?<url>/(?:\\{\\w+\\}|\\$\\{[\\w.]+\\}|[\\w/.-])*)(?:[(?|}]|'[}(]|$)")
 (#set! write "post(\"{url}\");"))
((start_tag (tag_name) @_tag (attribute (attribute_name) @_name (_ (attribute_value) @code))) @_whole
 (#eq? @_tag "form")
 (#match? @_name "^(th:|data-th-)?action$")
 (#not-match? @_whole "(?i)method=.?(post|put|patch|delete)\\b")
 (#set! each "^(?:@\\{[|']?)?(?<code>)(?<url>/(?:\\{\\w+\\}|\\$\\{[\\w.]+\\}|[\\w/.-])*)(?:[(?|}]|'[}(]|$)")
 (#set! write "get(\"{url}\");"))
((start_tag (tag_name) @_tag (attribute (attribute_name) @_name (_ (attribute_value) @code))) @_whole
 (#eq? @_tag "form")
 (#match? @_name "^(th:|data-th-)?action$")
 (#match? @_whole "(?i)method=.?(put|patch|delete)\\b")
 (#set! each "^(?:@\\{[|']?)?(?<code>)(?<url>/(?:\\{\\w+\\}|\\$\\{[\\w.]+\\}|[\\w/.-])*)(?:[(?|}]|'[}(]|$)")
 (#set! write "submit(\"{url}\");"))
((attribute (attribute_name) @_name (_ (attribute_value) @code))
 (#match? @_name "^(th:|data-th-)href$")
 (#set! each "^@\\{[|']?(?<code>)(?<url>/(?:\\{\\w+\\}|\\$\\{[\\w.]+\\}|[\\w/.-])*)(?:[(?|}]|'[}(])")
 (#set! write "link(\"{url}\");"))
((attribute (attribute_name) @_name (_ (attribute_value) @code))
 (#match? @_name "^(th:|data-th-)href$")
 (#set! each "^@\\{'(?<code>)(?<url>/[\\w/.-]*)'\\s*\\+\\s*\\$\\{[\\w.]+\\}(?:\\s*\\+\\s*'(?<rest>[\\w/.-]*)')?\\s*[}(]")
 (#set! write "link(\"{url}{id}{rest}\");"))

; Expressions. What lies between them, and their strings, name nothing.

((attribute (attribute_name) @_name (_ (attribute_value) @code))
 (#match? @_name "^(th:|data-th-)")
 (#set! each "(?s)(?:^|\\})(?<code>.*?)(?:[$*]\\{|$)")
 (#set! write ""))
((attribute (attribute_name) @_name (_ (attribute_value) @code))
 (#match? @_name "^(th:|data-th-)")
 (#set! each "'[^']*'|\\bT\\([\\w.]+\\)|\\b(?:and|or|not|eq|ne|gt|lt|ge|le|div|mod|null|true|false)\\b[^.]|&\\w+;")
 (#set! write ""))
((attribute (attribute_name) @_name (_ (attribute_value) @code))
 (#match? @_name "^(th:|data-th-)")
 (#set! each "\\*\\{(?<code>[a-zA-Z]\\w*(?:\\??\\.[a-zA-Z]\\w*(?:\\(\\))?)*)")
 (#set! write "use($.{code});"))
((attribute (attribute_name) @_name (_ (attribute_value) @code))
 (#match? @_name "^(th:|data-th-)")
 (#not-match? @code "\\$\\{")
 (#set! each "[^\\w#@.](?<code>[a-zA-Z]\\w*(?:\\??\\.[a-zA-Z]\\w*(?:\\(\\))?)*)")
 (#set! write "use($.{code});"))
((attribute (attribute_name) @_name (_ (attribute_value) @code))
 (#match? @_name "^(th:|data-th-)")
 (#set! each "[^\\w#@.](?<code>[a-zA-Z]\\w*(?:\\??\\.[a-zA-Z]\\w*(?:\\(\\))?)*)")
 (#set! write "use({code});"))
([(text) (raw_text)] @code
 (#set! each "\\[[\\[(]\\$\\{(?<code>[a-zA-Z]\\w*(?:\\??\\.[a-zA-Z]\\w*(?:\\(\\))?)*)")
 (#set! write "use({code});"))
