; Slim closes a block by indentation, so each line of code is written as a statement that is complete. The grammar only
; supplies the text.

((template) @code
 (#set! each "(?m)^[ \\t]*(?:-#|/).*")
 (#set! write ""))
((template) @code
 (#set! each "(?m)^[ \\t]*(?:[\\w.#-]+(?: [\\w-]+=\\S+)* ?==?[<>]* |==?[<>]*|-)[ \\t]*(?:else|end|begin|ensure)[ \\t]*$")
 (#set! write ""))
((template) @code
 (#set! each "(?m)^[ \\t]*(?:[\\w.#-]+(?: [\\w-]+=\\S+)* ?==?[<>]* |==?[<>]*|-)[ \\t]*(?:if|elsif|unless|case|while|until|for [\\w, ]+ in)\\b[ \\t]*(?<value>\\S(?:.*,\\n)*.*?)[ \\t]*$")
 (#set! write "({value})\n"))
((template) @code
 (#set! each "(?m)^[ \\t]*(?:[\\w.#-]+(?: [\\w-]+=\\S+)* ?==?[<>]* |==?[<>]*|-)[ \\t]*when\\b[ \\t]*(?<value>\\S(?:.*,\\n)*.*?)[ \\t]*$")
 (#set! write "[{value}]\n"))
((template) @code
 (#set! each "(?m)^[ \\t]*(?:[\\w.#-]+(?: [\\w-]+=\\S+)* ?==?[<>]* |==?[<>]*|-)[ \\t]*(?<value>\\S(?:.*,\\n)*.*?) do(?<names> *[|][^|\\n]*[|])?[ \\t]*$")
 (#set! write "{value} do{names} end\n"))
((template) @code
 (#set! each "(?m)^[ \\t]*(?:[\\w.#-]+(?: [\\w-]+=\\S+)* ?==?[<>]* |==?[<>]*|-)[ \\t]*(?<value>\\S(?:.*,\\n)*.*?)[ \\t]*$")
 (#set! write "{value}\n"))
((template) @code
 (#set! each "#[{](?<value>[^{}\\n]+)[}]")
 (#set! write "({value})\n"))
((template) @code
 (#set! each "\\s[\\w-]+=(?<value>@?[a-z_][\\w.?]*(?:[(][^()\\n]*[)])?)")
 (#set! write "{value}\n"))
