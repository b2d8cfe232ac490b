; Writes a partial class for a Razor file. Its directives and code blocks are moved to the start, and the expressions
; of its markup make up one method. No grammar reads Razor, so the patterns search the whole text.

((template) @code
 (#set! each "(?s)@\\*.*?\\*@|@@")
 (#set! write ""))

; Imports. Those of a folder's `_Imports` are given to every file.

((template) @at (#set! write "using Microsoft.AspNetCore;"))
((template) @code @at
 (#set! each "(?m)^\\x{feff}?[ \\t]*@(?:using|namespace) +(?<code>[\\w.]+);?\\s*$")
 (#set! write "global using {code};") (#set! file "(^|/)_(View)?Imports\\."))
((template) @code @at
 (#set! each "(?m)^\\x{feff}?[ \\t]*@using +(?<code>(?:static +|\\w+ *= *)?[\\w.]+);?\\s*$")
 (#set! write "using {code};"))

; Without a directive, the namespace is the project's folder and those below it.

((template) @code @at @until
 (#set! each "(?m)^\\x{feff}?[ \\t]*@namespace +(?<code>[\\w.]+)")
 (#set! write "namespace {code} {") (#set! close "}"))
((template) @at @until
 (#not-match? @at "(?m)^.?@namespace ")
 (#set! write "namespace {file} {") (#set! close "}")
 (#set! file "(?:^|/)([A-Za-z][\\w.]*)/(?:(?:Pages|Components|Shared|Views|Layouts?|Features|Areas)/|[^/]+$)"))
((template) @at @until
 (#not-match? @at "(?m)^.?@namespace ")
 (#set! write "namespace {file} {") (#set! close "}")
 (#set! file "(?:^|/)(Pages|Components|Shared|Views|Layouts?|Features|Areas)/"))
((template) @at @until
 (#not-match? @at "(?m)^.?@namespace ")
 (#set! write "namespace {file} {") (#set! close "}")
 (#set! file "(?:^|/)(?:Pages|Components|Shared|Views|Layouts?|Features|Areas)/(\\w+)/"))
((template) @at @until
 (#not-match? @at "(?m)^.?@namespace ")
 (#set! write "namespace {file} {") (#set! close "}")
 (#set! file "(?:^|/)(?:Pages|Components|Shared|Views|Layouts?|Features|Areas)/\\w+/(\\w+)/"))
((template) @at @until
 (#not-match? @at "(?m)^.?@namespace ")
 (#set! write "namespace {file} {") (#set! close "}")
 (#set! file "(?:^|/)(?:Pages|Components|Shared|Views|Layouts?|Features|Areas)/\\w+/\\w+/(\\w+)/"))

; The class. razor.scm puts the code behind it in the place of `object`, in case the namespace is another.

((template) @at (#set! write "partial class {file} : object") (#set! file "(\\w+)[^/]*\\.razor$"))
((template) @at (#set! write "file class {file|camel}_cshtml : object") (#set! file "([A-Za-z]\\w*)[^/]*\\.cshtml$"))
((template) @at (#set! write "file class Page_cshtml : object") (#set! file "(?:^|/)[^A-Za-z/]*\\.cshtml$"))
((template) @code @at
 (#set! each "(?m)^\\x{feff}?[ \\t]*@(?:inherits|implements) +(?<code>[^\\r\\n;]*[^\\s;])")
 (#set! write ", {code}"))
((template) @at @until (#set! write " {") (#set! close "}"))
((template) @code @at
 (#set! each "(?m)^\\x{feff}?[ \\t]*@inject +(?<code>[^\\r\\n;]*[^\\s;])")
 (#set! write "{code};"))
((template) @code @at
 (#set! each "(?m)^\\x{feff}?[ \\t]*@model +(?<code>[^\\r\\n;]*[^\\s;])")
 (#set! write "{code} Model; IHtmlHelper<{code}> Html;"))
((template) @code @at
 (#set! each "@(?:code|functions)\\s*\\{(?<code>(?:[^{}]|\\{(?:[^{}]|\\{(?:[^{}]|\\{(?:[^{}]|\\{(?:[^{}]|\\{(?:[^{}]|\\{(?:[^{}]|\\{[^{}]*\\})*\\})*\\})*\\})*\\})*\\})*\\})*)\\}")
 (#set! write "{code}\n"))
((template) @code @at
 (#set! each "(?ms)@(?:code|functions)\\s*\\{(?<code>.*?)^\\}")
 (#set! write "{code}\n"))

; The method, with the page's routes as its attributes

((template) @code @at
 (#set! each "(?m)^\\x{feff}?[ \\t]*@page +(?<code>)(?<path>\"[^\"\\n]*\")")
 (#set! write "[@page(\"Get\", {path})]"))
((template) @code @at
 (#set! each "(?m)^\\x{feff}?[ \\t]*@(?<code>)(?<word>page)\\s*$")
 (#set! write "[@{word}(\"Get\", \"\")]"))
((template) @code @at
 (#match? @at "(?i)method=.post")
 (#set! each "(?m)^\\x{feff}?[ \\t]*@page +(?<code>)(?<path>\"[^\"\\n]*\")")
 (#set! write "[@page(\"Post\", {path})]") (#set! file "\\.cshtml$"))
((template) @code @at
 (#match? @at "(?i)method=.post")
 (#set! each "(?m)^\\x{feff}?[ \\t]*@(?<code>)(?<word>page)\\s*$")
 (#set! write "[@{word}(\"Post\", \"\")]") (#set! file "\\.cshtml$"))
((template) @at @until (#set! write "void BuildRenderTree() {") (#set! close "}"))
((template) @at (#set! write "_ = (this, \"OnInitialized\", \"OnInitializedAsync\", \"OnParametersSet\", \"OnParametersSetAsync\");") (#set! file "\\.razor$"))
((template) @at (#set! write "_ = (this, \"OnAfterRender\", \"OnAfterRenderAsync\");") (#set! file "\\.razor$"))
((template) @code
 (#set! each "(?m)^\\x{feff}?[ \\t]*@layout +(?:\\w+\\.)*(?<code>\\w+)")
 (#set! write "_ = (\"component\", \"{code}\");"))
((template) @code
 (#set! each "(?m)^\\x{feff}?[ \\t]*@(?:page|attribute|typeparam|rendermode|preservewhitespace|(?:add|remove)TagHelper|tagHelperPrefix|section)\\b[^\\n{]*")
 (#set! write ""))

; Blocks. A loop's variable lasts to the end of the file, or until another loop hides it.

((template) @code
 (#set! each "@\\{(?<code>(?:[^{}<@]|<[^/a-z]|<(?:string|int|bool|object)\\b|\\{(?:[^{}@]|\\{(?:[^{}@]|\\{[^{}@]*\\})*\\})*\\})*)\\}")
 (#set! write "{code}\n"))
((template) @code @until
 (#set! each "(?m)(?:@|^[ \\t]*)(?<code>foreach\\s*\\((?:[^()]|\\((?:[^()]|\\((?:[^()]|\\([^()]*\\))*\\))*\\))*\\))")
 (#set! write "{code} {") (#set! close "}"))
((template) @code @until
 (#set! each "@(?<code>(?:for|using)\\s*\\((?:[^()]|\\((?:[^()]|\\((?:[^()]|\\([^()]*\\))*\\))*\\))*\\))")
 (#set! write "{code} {") (#set! close "}"))
((template) @code
 (#set! each "(?:@(?:if|while|switch)|\\}\\s*else if)\\s*(?<code>\\((?:[^()]|\\((?:[^()]|\\((?:[^()]|\\([^()]*\\))*\\))*\\))*\\))")
 (#set! write "_ = {code};"))
((template) @code
 (#set! each "@(?:\\{|(?:if|foreach|for)\\s*\\((?:[^()]|\\((?:[^()]|\\((?:[^()]|\\([^()]*\\))*\\))*\\))*\\)\\s*\\{)\\s*(?<code>(?:var \\w+ = [^;@]*;\\s*)+)")
 (#set! write "{code}"))

; Components, partial views, links and forms

((template) @code
 (#set! each "<(?:\\w+\\.)*(?<code>[A-Z]\\w*)[\\s/>]")
 (#set! write "_ = (\"component\", \"{code}\");") (#set! file "\\.razor$"))
((template) @code
 (#set! each "<partial\\s[^>]*?\\bname=\"(?<code>[\\w~/.-]+)\"")
 (#set! write "_ = (\"partial\", \"{code}\");"))
((template) @code
 (#set! each "\\bhref=\"~?(?<code>/[\\w/.-]*)[\"?#]")
 (#set! write "_ = (\"link\", \"{code}\");"))
((template) @code
 (#set! each "\\bhref=\"~?(?<code>/[\\w/.-]*/)@[\\w.]+\"")
 (#set! write "_ = (\"link\", \"{code}{id}\");"))
((template) @code
 (#set! each "<form\\s[^>]*?asp-controller=\"(?<type>\\w+)\"[^>]*?asp-action=\"(?<code>\\w+)\"")
 (#set! write "_ = (\"post\", \"{type}Controller.{code}\");"))
((template) @code
 (#set! each "<form\\s[^>]*?asp-action=\"(?<code>\\w+)\"[^>]*?asp-controller=\"(?<type>\\w+)\"")
 (#set! write "_ = (\"post\", \"{type}Controller.{code}\");"))
((template) @code
 (#set! each "asp-controller=\"(?<type>\\w+)\"[^>]*?asp-action=\"(?<code>\\w+)\"")
 (#set! write "_ = (\"action\", \"{type}Controller.{code}\");"))
((template) @code
 (#set! each "asp-action=\"(?<code>\\w+)\"[^>]*?asp-controller=\"(?<type>\\w+)\"")
 (#set! write "_ = (\"action\", \"{type}Controller.{code}\");"))
((template) @code
 (#set! each "<form\\s[^>]*?asp-action=\"(?<code>\\w+)\"")
 (#set! write "_ = (\"post\", \"{file}Controller.{code}\");") (#set! file "Views/(\\w+)/"))
((template) @code
 (#set! each "asp-action=\"(?<code>\\w+)\"")
 (#set! write "_ = (\"action\", \"{file}Controller.{code}\");") (#set! file "Views/(\\w+)/"))
((template) @code
 (#set! each "\\basp-(?:validation-)?for=\"(?<code>[\\w.]+)\"")
 (#set! write "_ = Model.{code};"))

; Expressions. Each is an argument, so that a method which is only named is known to be run.

((template) @code
 (#set! each "\\s(?:@on\\w+|@bind(?:-\\w+)?(?::(?:after|get|set))?|@ref|@key|On[A-Z]\\w*|[A-Z]\\w*Changed|Items|Model)=\"@?(?<code>(?:[^\"()@]|\\((?:[^()]|\\((?:[^()]|\\((?:[^()]|\\([^()]*\\))*\\))*\\))*\\))+)\"")
 (#set! write "new object({code});") (#set! file "\\.razor$"))
((template) @code
 (#set! each "\\s@[\\w:-]+=|@(?:on\\w+:\\w+|formname|media|import|keyframes|font-face|try|do|lock|code|functions)\\b")
 (#set! write ""))
((template) @code
 (#set! each "\\B@(?<code>\\((?:[^()]|\\((?:[^()]|\\((?:[^()]|\\([^()]*\\))*\\))*\\))*\\))")
 (#set! write "new object{code};"))
((template) @code
 (#set! each "\\B@(?:if|else|for|foreach|while|switch|using|await\\s*$|namespace|inject|model|inherits)\\b(?:[^.]|$)")
 (#set! write ""))
((template) @code
 (#set! each "\\B@(?<code>(?:await +)?[A-Za-z_]\\w*(?:[?!]?\\.[A-Za-z_]\\w*|\\((?:[^()]|\\((?:[^()]|\\((?:[^()]|\\([^()]*\\))*\\))*\\))*\\)|\\[[^\\]\\n]*\\])*)")
 (#set! write "new object({code});"))
