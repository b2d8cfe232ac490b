; What is sourced. Of a path such as "$(dirname "$0")/lib/db.sh", the part after the last expansion counts.

((command name: (_) @_source . argument: (_) @module)
 (#any-of? @_source "source" ".")
 (#set! name_pattern "(?:^[\"']?|[$`)}][\\w\"]*/)([\\w.+@-][\\w.+@/-]*)[\"']?$"))
((command name: (_) @_load . argument: (_) @module)
 (#eq? @_load "load")
 (#set! name_pattern "(?:^[\"']?|[$`)}][\\w\"]*/)([\\w.+@-][\\w.+@/-]*)[\"']?$")
 (#set! file "\\.bats$"))

; A function is global wherever it is written.

((function_definition name: (_) @name body: (_) @body) @define.function (#set! global))

; One that stands in for a common command, or has a name that any script may use, is only for those who source it.
((function_definition name: (_) @_name) @amend
 (#any-of? @_name
  "main" "usage" "setup" "teardown" "run" "help"
  "alias" "cd" "command" "echo" "eval" "exec" "exit" "kill" "popd" "printf" "pushd" "pwd" "read" "set" "source" "test" "trap" "type" "wait"
  "awk" "basename" "cat" "chmod" "chown" "cp" "cut" "date" "diff" "dirname" "env" "find" "grep" "head" "hostname" "id" "install"
  "ln" "ls" "mkdir" "mktemp" "mount" "mv" "ps" "readlink" "realpath" "rm" "sed" "seq" "sleep" "sort" "stat" "sudo" "tail" "tar" "tee"
  "timeout" "touch" "tr" "uname" "wc" "which" "xargs"
  "curl" "docker" "git" "go" "jq" "kubectl" "make" "node" "npm" "pip" "python" "ssh" "systemctl" "wget")
 (#set! private))

; Variables. Scripts reuse their names freely, so one is seen only where its file is sourced.

((declaration_command ["export" "readonly"] (variable_assignment name: (variable_name) @name) @define.variable)
 (#set! global)
 (#set! private))
((declaration_command (word) @_option (variable_assignment name: (variable_name) @name) @define.variable)
 (#match? @_option "^-\\w*g")
 (#set! global)
 (#set! private))
((declaration_command ["local" "declare" "typeset"] [(variable_assignment name: (variable_name) @name) (variable_name) @name] @define.variable)
 (#set! private))
((program
  [
    (variable_assignment name: (variable_name) @name) @define.variable
    (list (variable_assignment name: (variable_name) @name) @define.variable)
    (if_statement (variable_assignment name: (variable_name) @name) @define.variable)
    (case_statement (case_item (variable_assignment name: (variable_name) @name) @define.variable))
  ])
 (#set! private))

((program (compound_statement) @scope) (#set! file "\\.bats$"))
