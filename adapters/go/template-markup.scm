; Writes Go for a template. Each action that `end` closes opens a closure, and `dot` holds the value of ".".

((template) @at @until
 (#set! file "([^/.]+)[^/]*$")
 (#set! write "_(func() { dot := given(\"{file}\"); root := dot\n")
 (#set! close "})\n"))

; A link takes no text, so that the text around it is hidden as a whole below.
((template) @code
 (#set! each "\\bhref=\"(?<code>)(?<url>/[^\"{\\s\\\\]*)\"")
 (#set! write "link(\"{url}\")\n"))
((template) @code (#set! each "(?s)[{][{]-? ?(?<code>/[*].*?[*]/)") (#set! write ""))

((template) @code
 (#set! each "[{][{]-?\\s*(?<code>define\\s+\"(?<name>[^\"\\n]*)\")")
 (#set! write "define(\"{name}\", func() { dot := given(\"{name}\"); root := dot\n"))
((template) @code
 (#set! each "[{][{]-?\\s*(?<code>block\\s+\"(?<name>[^\"\\n]*)\")")
 (#set! write "include(\"{name}\", dot); _(func() {\n"))
((template) @code
 (#set! each "[{][{]-?\\s*(?<code>template\\s+\"(?<name>[^\"\\n]*)\"\\s+(?:[.]|(?<chain>(?:[.][A-Za-z_]\\w*)+)))\\s*-?[}][}]")
 (#set! write "include(\"{name}\", dot{chain})\n"))
((template) @code
 (#set! each "[{][{]-?\\s*(?<code>template\\s+\"(?<name>[^\"\\n]*)\")")
 (#set! write "include(\"{name}\", nil)\n"))

((template) @code
 (#set! each "[{][{]-?\\s*(?<code>range\\s+(?:[$]\\w+\\s*,\\s*)?[$](?<item>\\w+)\\s*:=\\s*(?:[.]|(?<chain>(?:[.][A-Za-z_]\\w*)+)))\\s*-?[}][}]")
 (#set! write "_(func() { outer := dot; _{item} := dot{chain}[0]; dot := _{item}\n"))
((template) @code
 (#set! each "[{][{]-?\\s*(?<code>range\\s+(?:[.]|(?<chain>(?:[.][A-Za-z_]\\w*)+)))\\s*-?[}][}]")
 (#set! write "_(func() { outer := dot; dot := outer{chain}[0]\n"))
((template) @code
 (#set! each "[{][{]-?\\s*(?<code>with\\s+(?<chain>(?:[.][A-Za-z_]\\w*)+))\\s*-?[}][}]")
 (#set! write "_(func() { outer := dot; dot := outer{chain}\n"))
; The value of a pipeline is not known, and it is still read with the dot from outside.
((template) @code
 (#set! each "[{][{]-?\\s*(?<code>range|with)\\b")
 (#set! write "_(func() { outer := dot\n"))
((template) @code
 (#set! each "[{][{]-?\\s*(?:(?:range|with)\\s+(?:[$]\\w+\\s*,\\s*)?(?:[$]\\w+\\s*:=\\s*)?(?:[$]\\w*[^\\w\\s,:]|[$]\\w+\\s*-?\\B|[\\w(]|[.][\\w.]*\\s*[^\\w\\s.}-])|with\\s+[$]|else\\s+with\\b)[^}]*(?<code>)[}][}]")
 (#set! write "dot := unknown()\n"))
((template) @code (#set! each "[{][{]-?\\s*(?<code>if)\\b") (#set! write "_(func() { outer := dot\n"))
((template) @code (#set! each "[{][{]-?\\s*(?<code>else)\\b") (#set! write "dot := outer\n"))
((template) @code (#set! each "[{][{]-?\\s*(?<code>end)\\b") (#set! write "})\n"))

; The text between actions, and the strings and keywords in them
((template) @code (#set! each "(?s)(?:^|[}][}]).*?(?:[{][{]|$)") (#set! write ""))
((template) @code (#set! each "\"(?:[^\"\\\\\\n{}]|\\\\.)*\"|`[^`{}]*`") (#set! write ""))

((template) @code
 (#set! each "[{][{]-?\\s*(?<code>[$](?<name>\\w+)\\s*:=\\s*(?:[.]|(?<chain>(?:[.][A-Za-z_]\\w*)+)))\\s*-?[}][}]")
 (#set! write "_{name} := dot{chain}\n"))
((template) @code (#set! each "[$](?<name>\\w+)\\s*:=") (#set! write "_{name} := unknown()\n"))
((template) @code (#set! each "[$](?<name>\\w+)(?<chain>(?:[.][A-Za-z_]\\w*)*)") (#set! write "_(_{name}{chain})\n"))
((template) @code (#set! each "[$](?<chain>(?:[.][A-Za-z_]\\w*)+)") (#set! write "_(root{chain})\n"))
((template) @code (#set! each "[)](?<chain>(?:[.][A-Za-z_]\\w*)+)") (#set! write "_(unknown(){chain})\n"))
((template) @code (#set! each "\\B(?<chain>(?:[.][A-Za-z_]\\w*)+)") (#set! write "_(dot{chain})\n"))
((template) @code (#set! each "\\b(?<name>[A-Za-z_]\\w*)") (#set! write "helper(\"{name}\")\n"))
