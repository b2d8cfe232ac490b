; Angular's components, directives and pipes, as their templates find them

((_
  (decorator (call_expression arguments: (arguments (object (pair key: (_) @_option value: (string) @key) @render))))
  [(class_declaration) (class_body)])
 (#eq? @_option "templateUrl")
 (#set! name_pattern "^(?:\\./)?(.+)")
 (#set! key "./{}")
 (#set! requires "@angular/core"))
([(export_statement
    (decorator (call_expression arguments: (arguments (object (pair key: (_) @_option value: (string) @key)))))
    (class_declaration) @value @listen)
  (class_declaration
    (decorator (call_expression arguments: (arguments (object
      (pair key: (_) @_option value: (string) @key)))))) @value @listen]
 (#eq? @_option "templateUrl")
 (#set! name_pattern "([^/]+)$")
 (#set! channel "template")
 (#set! folder_only)
 (#set! requires "@angular/core"))
([(export_statement
    (decorator (call_expression arguments: (arguments (object (pair key: (_) @_option value: (string) @key)))))
    (class_declaration) @value @listen)
  (class_declaration
    (decorator (call_expression arguments: (arguments (object
      (pair key: (_) @_option value: (string) @key)))))) @value @listen]
 (#eq? @_option "selector")
 (#set! name_pattern "^([\\w-]+)(?:,|$)")
 (#set! channel "selector")
 (#set! requires "@angular/core"))
([(export_statement
    (decorator (call_expression arguments: (arguments (object (pair key: (_) @_option value: (string) @key)))))
    (class_declaration) @value @listen)
  (class_declaration
    (decorator (call_expression arguments: (arguments (object
      (pair key: (_) @_option value: (string) @key)))))) @value @listen]
 (#eq? @_option "selector")
 (#set! name_pattern "\\[(\\w+)\\]")
 (#set! channel "directive")
 (#set! requires "@angular/core"))
((_
  (decorator (call_expression function: (_) @_name
    arguments: (arguments (object (pair key: (_) @_option value: (string) @key)))))
  [(class_declaration body: (_ (method_definition name: (_) @_method) @value @listen))
   (class_body (method_definition name: (_) @_method) @value @listen)])
 (#eq? @_name "Pipe")
 (#eq? @_option "name")
 (#eq? @_method "transform")
 (#set! channel "pipe")
 (#set! requires "@angular/core"))

; `inject(Cart)` gives an instance.

((call_expression function: (identifier) @_name arguments: (arguments . (identifier) @type)) @cast
 (#eq? @_name "inject")
 (#match? @type "^[A-Z]\\w*[a-z]")
 (#set! requires "@angular/core"))

; A template that is written in place is not parsed. Its members are the names with which an expression can start.

((decorator (call_expression arguments: (arguments (object
  (pair key: (_) @_option value: [(template_string) (string)] @words)))))
 (#eq? @_option "template")
 (#set! name_pattern "(?:[{][{]|[\\])]=\"|\\*ng\\w+=\"|@\\w+ ?\\(|@else if ?\\(|(?:let |@for ?\\()\\w+ of |&&|\\|\\|)\\s*(?:let \\w+ of |\\w+ of )?!?([a-zA-Z_][\\w$]*)")
 (#set! requires "@angular/core"))
([(export_statement
    (decorator (call_expression arguments: (arguments (object
      (pair key: (_) @_option value: [(template_string) (string)] @name @member)))))
    (class_declaration) @object)
  (class_declaration
    (decorator (call_expression arguments: (arguments (object
      (pair key: (_) @_option value: [(template_string) (string)] @name @member)))))) @object]
 (#eq? @_option "template")
 (#set! requires "@angular/core"))
([(export_statement
    (decorator (call_expression arguments: (arguments (object
      (pair key: (_) @_option value: [(template_string) (string)] @name @invoke)))))
    (class_declaration) @value)
  (class_declaration
    (decorator (call_expression arguments: (arguments (object
      (pair key: (_) @_option value: [(template_string) (string)] @name @invoke)))))) @value]
 (#eq? @_option "template")
 (#set! requires "@angular/core"))
((decorator (call_expression arguments: (arguments (object
  (pair key: (_) @_option value: (_ (string_fragment) @words))))))
 (#eq? @_option "template")
 (#set! name_pattern "<([a-z]\\w*-[\\w-]+)")
 (#set! requires "@angular/core"))
((decorator (call_expression arguments: (arguments (object
  (pair key: (_) @_option value: (_ (string_fragment) @key @emit))))))
 (#eq? @_option "template")
 (#set! channel "selector")
 (#set! requires "@angular/core"))
