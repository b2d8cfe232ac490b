; The receiver is known by its usual names, and as the first thing that a sub shifts.

((scalar) @self (#eq? @self "$self"))
((scalar) @self (#any-of? @self "$class" "$proto") (#set! receiver_type))
((func0op_call_expression) @self (#eq? @self "__PACKAGE__") (#set! as_type))
((subroutine_declaration_statement
  body: (block . (_ [
    (_ invocant: (_) @self)
    (_ invocant: (_ invocant: (_) @self))
    (assignment_expression right: [(_ invocant: (_) @self) (_ invocant: (_ invocant: (_) @self))])
    (_ . (_ invocant: (_) @self))
    (_ . (_ invocant: (_ invocant: (_) @self)))
  ])))
 (#any-of? @self "shift" "shift()" "$_[0]"))

; Methods. `new` makes an instance of the class that it is called on, though it may be a library's.

((method_call_expression invocant: (_) @type method: (_) @_method) @cast (#any-of? @_method "new" "SUPER::new"))
((method_call_expression method: (method) @super) (#match? @super "^SUPER::"))
((method_call_expression method: (method) @object @name) @call
 (#match? @name "^SUPER::\\w+$")
 (#not-eq? @name "SUPER::new")
 (#set! name_pattern "::(\\w+)"))
((method_call_expression "->" @call method: (method) @object @name) (#eq? @name "SUPER::new") (#set! name_pattern "::(\\w+)"))
((method_call_expression invocant: (_) @object "->" @call method: (_) @name) (#eq? @name "new"))
((method_call_expression invocant: (_) @object method: (_) @name) @call (#match? @name "^\\w+$"))
((method_call_expression method: (_) @name) @call (#match? @name "^\\w+::") (#set! name_pattern "(?<path>.+)::(?<name>\\w+)"))
(method_call_expression invocant: [(bareword) @reference.type (string_literal content: (_) @reference.type)])
(method_call_expression invocant: (string_literal content: (_) @value) @same)

; `new Class(...)`
((ambiguous_function_call_expression
  function: (_) @_word
  arguments: [(function_call_expression function: (_) @type) (bareword) @type (ambiguous_function_call_expression function: (_) @type)]) @cast
 (#eq? @_word "new"))
((ambiguous_function_call_expression
  function: (_) @name @call
  arguments: [(function_call_expression function: (_) @object) (bareword) @object (ambiguous_function_call_expression function: (_) @object)])
 (#eq? @name "new"))
((ambiguous_function_call_expression function: (_) @_word arguments: [(_ function: (_) @reference.type) (bareword) @reference.type])
 (#eq? @_word "new"))
((ambiguous_function_call_expression function: (_) @_word arguments: (_ function: (_)) @tuple) (#eq? @_word "new"))

; Functions. One that is built in wins over a sub of its name.

((_ function: (function) @_name) @tuple
 (#any-of? @_name
   "accept" "bind" "binmode" "bless" "chmod" "chown" "connect" "die" "exec" "fcntl" "flock" "getsockopt" "index" "join" "kill"
   "link" "listen" "mkdir" "open" "opendir" "pack" "pipe" "print" "printf" "push" "read" "recv" "rename" "reverse" "rindex" "say"
   "seek" "select" "send" "setsockopt" "shutdown" "socket" "splice" "split" "sprintf" "substr" "symlink" "sysopen" "sysread"
   "sysseek" "system" "syswrite" "tie" "truncate" "unlink" "unpack" "unshift" "utime" "waitpid" "warn"))
((refgen_expression (function (varname) @name)) @member (#set! name_pattern "(?<path>.+)::(?<name>\\w+)") (#set! mention))
((_ function: [(function (varname) @name) (function) @name]) @call
 (#match? @name "^\\w[\\w:]*$")
 (#set! name_pattern "(?<path>.+)::(?<name>\\w+)"))
(coderef_call_expression . (scalar) @callee) @call
((goto_expression (function (varname) @name) @call) (#match? @name "^\\w+$"))

; A word on its own calls a sub, as a constant does.
((_ (bareword) @name @call) @_around
 (#not-kind? @_around "*_declaration_statement" "require_expression")
 (#not-match? @name "::$")
 (#set! name_pattern "(?<path>.+)::(?<name>\\w+)"))

; Names. Those in strings count only where a definition asks for them.

(scalar) @reference
(use_statement module: (_) @reference.type)
((use_statement ";" @reference) @_use (#match? @_use ":(all|ALL)\\b") (#set! name "EXPORT_OK"))
((use_statement ";" @reference) (#set! name "EXPORT"))
((use_statement [(_ content: (_) @reference) (_ (_ content: (_) @reference)) (_ (_ (_ content: (_) @reference)))]) @_use
 (#match? @_use "^use\\s+(parent|base|[A-Z])"))
((assignment_expression left: (_) @_list right: [(_ content: (_) @reference) (_ (_ content: (_) @reference)) (_ (_ (_ content: (_) @reference)))])
 (#match? @_list "^(our )?@((\\w+::)*ISA|EXPORT|EXPORT_OK)$"))
((_ function: (function) @_word arguments: [(_ content: (_) @reference) (_ (_ content: (_) @reference))]) @_call
 (#match? @_call "^(extends|with|push\\W+(our )?@?ISA)\\b"))
(attribute_value) @reference

; Values

[(parenthesized_expression . (_) @value .) (assignment_expression right: (_) @value) (lowprec_logical_expression left: (_) @value operator: "or")] @same
[
  (conditional_expression consequent: (_) @value alternative: (_) @value)
  (binary_expression left: (_) @value operator: ["||" "//"] right: (_) @value)
] @either
(undef_expression) @nothing

; Tests

((_ function: (function) @_name arguments: (list_expression . [(autoquoted_bareword) @key (_ content: (_) @key)])) @test
 (#eq? @_name "subtest"))
