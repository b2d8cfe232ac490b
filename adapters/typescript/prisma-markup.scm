; A schema is written as classes. The grammar only hands over the whole text.

((template) @code (#set! each "//.*") (#set! write ""))
((template) @code
 (#set! each "(?m)^(?:model|view|type)\\s+(?<code>(?<name>\\w+))\\s*[{]")
 (#set! write "class {name} {"))
((template) @code
 (#set! each "(?m)^(?:enum|generator|datasource)\\s+\\w+\\s*[{][^}]*?(?<code>[}])")
 (#set! write ""))
((template) @code (#set! each "@@map\\((?:name:\\s*)?(?<name>\"[^\"]+\")") (#set! write "static { {name}; }"))
((template) @code (#set! each "(?m)^[ \\t]+(?<name>\\w+)[ \\t]+(?<type>[A-Z]\\w*)") (#set! write "{name}: {type};"))
((template) @code (#set! each "(?m)^[}]") (#set! write "}"))
