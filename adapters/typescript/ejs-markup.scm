; <% include header %> is the spelling before version 3.
((code) @code (#set! each "^\\s*include\\s+(?<name>[\\w./-]+)\\s*$") (#set! write "include('{name}');"))
((directive (code) @code) (#set! write "{code}\n"))
((output_directive (code) @code) (#set! write ";{code}\n;"))
