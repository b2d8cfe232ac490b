; cobra and urfave/cli. Running a command may run the function of any other, since the trees are not told apart.
; A `typed` emitter finds its listeners under the name of its type.

((call_expression function: (selector_expression operand: (_) @object field: (_) @_method)) @emit
 (#any-of? @_method "ExecuteC" "ExecuteContext" "ExecuteContextC")
 (#set! channel "cobra") (#set! typed))
((call_expression function: (selector_expression operand: (_) @object field: (_) @_method)
  arguments: (_) @_arguments) @emit
 (#eq? @_method "Execute")
 (#eq? @_arguments "()")
 (#set! channel "cobra") (#set! typed))
((call_expression function: (selector_expression field: (_) @_method) arguments: (_ (_) @_arguments .)) @emit
 (#any-of? @_method "Run" "RunContext")
 (#match? @_arguments "^os[.]Args|^args$|^\\[\\]string")
 (#set! channel "cli") (#set! key "run") (#set! requires "github.com/urfave/cli"))

; A function that is given through a wrapper runs too.
([(keyed_element key: (_) @_field value: (literal_element [
    (identifier) @value (selector_expression) @value (func_literal) @value
    (call_expression function: (_) @value)
    (call_expression arguments: (argument_list [(identifier) (selector_expression)] @value))]))
  (assignment_statement left: (_ (selector_expression field: (_) @_field)) right: (_ [
    (identifier) @value (selector_expression) @value (func_literal) @value
    (call_expression function: (_) @value)
    (call_expression arguments: (argument_list [(identifier) (selector_expression)] @value))]))] @listen
 (#match? @_field "^((Persistent)?(Pre|Post))?RunE?$|^ValidArgsFunction$")
 (#set! channel "cobra") (#set! key "Command") (#set! guess) (#set! requires "github.com/spf13/cobra"))
; A registry that many files fill is not followed as a value.
((call_expression
  function: [(identifier) @_function (selector_expression field: (_) @_function)]
  arguments: (argument_list . (interpreted_string_literal) [(identifier) (selector_expression)] @value)) @listen
 (#match? @_function "^(?i)(register|add|new)(sub)?(command|cmd)$")
 (#set! channel "cobra") (#set! key "Command") (#set! guess) (#set! requires "github.com/spf13/cobra"))
((call_expression function: (selector_expression) @_function arguments: (argument_list (_) @value)) @listen
 (#any-of? @_function "cobra.OnInitialize" "cobra.OnFinalize")
 (#set! channel "cobra") (#set! key "Command") (#set! guess) (#set! requires "github.com/spf13/cobra"))
([(keyed_element key: (_) @_field value: (literal_element [
    (identifier) @value (selector_expression) @value (func_literal) @value
    (call_expression function: (_) @value)
    (call_expression arguments: (argument_list [(identifier) (selector_expression)] @value))]))
  (assignment_statement left: (_ (selector_expression field: (_) @_field)) right: (_ (_) @value))] @listen
 (#any-of? @_field "Action" "Before" "After")
 (#set! channel "cli") (#set! key "run") (#set! guess) (#set! requires "github.com/urfave/cli"))

; A command's closure is a symbol, so that there is something to reach.
([(keyed_element key: (literal_element (identifier) @name)
    value: (literal_element (func_literal parameters: (_) @_parameters) @define.function))
  (assignment_statement left: (_ (selector_expression field: (_) @name))
    right: (_ (func_literal parameters: (_) @_parameters) @define.function))]
 (#match? @name "^((Persistent)?(Pre|Post))?RunE?$|^(Action|Before|After)$")
 (#match? @_parameters "[*](cobra[.]Command|cli[.](Context|Command))\\b")
 (#set! hidden) (#set! requires "github.com/spf13/cobra github.com/urfave/cli"))
