; Commands. `command name` is no call, since it passes functions over.

(command name: (command_name (word) @name)) @call
((command name: (_) @_runner . argument: (word) @name @call) (#eq? @_runner "time"))
((command name: (_) @_runner . argument: (word) @name @call) (#eq? @_runner "run") (#set! file "\\.bats$"))

; Functions that the shell is given to run

((command name: (_) @_trap . argument: [(word) (raw_string) (string)] @reference)
 (#eq? @_trap "trap")
 (#match? @reference "^[\"']?[A-Za-z_]")
 (#set! name_pattern "([\\w:.-]+)")
 (#set! mention))
((command name: (_) @_trap . argument: (_) @value) @invoke (#eq? @_trap "trap"))
((command name: (_) @_command argument: (word) @_option . argument: (word) @reference)
 (#any-of? @_command "complete" "compgen")
 (#eq? @_option "-F")
 (#set! mention))
((declaration_command (word) @_option (variable_name) @reference) (#match? @_option "^-\\w*[fF]") (#set! mention))

; Variables

((variable_name) @reference (#not-match? @reference "^[0-9]"))
