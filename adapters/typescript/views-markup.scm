; Only the names of other templates and of helpers are read. The grammar hands over the whole text.

; Nunjucks
((template) @code (#set! each "(?s)[{]#.*?#[}]") (#set! file "\\.n\\w+$") (#set! write ""))
((template) @code
 (#set! each "[{]%-?\\s*(?:include|extends|import|from)\\s+(?<name>[\"'][^\"'\\n]+[\"'])")
 (#set! write "include({name});"))
((template) @code (#set! each "\\|\\s*(?<name>[a-zA-Z]\\w*)") (#set! file "\\.n\\w+$") (#set! write "helper('{name}');"))

; Handlebars
((template) @code (#set! each "(?s)[{][{]!--.*?--[}][}]|[{][{]!.*?[}][}]") (#set! write ""))
((template) @code (#set! each "[{][{]~?#?>\\s*[\"']?(?<name>[\\w./-]+)") (#set! write "include('{name}');"))
((template) @code (#set! each "(?:[{][{]~?#?|[ =]\\()\\s*(?<name>[\\w-]+)") (#set! file "\\.h\\w+$")
 (#set! write "helper('{name}');"))

; Pug
((template) @code
 (#set! each "(?m)^[ \\t]*(?:include|extends)[ \\t]+(?<name>[\\w./-]+)")
 (#set! file "\\.(pug|jade)$")
 (#set! write "include('{name}');"))
