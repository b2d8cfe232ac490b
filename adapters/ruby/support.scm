; Active Support: the methods that its macros define

((call !receiver method: (_) @_macro block: (_) @define.class)
 (#eq? @_macro "class_methods")
 (#set! name "ClassMethods")
 (#set! mixin))
((call !receiver method: (_) @define.glob block: (_) @value) (#eq? @define.glob "class_methods"))
((call !receiver method: (_) @_macro block: (_ body: (_ [(method) (singleton_method)] @amend)))
 (#any-of? @_macro "included" "class_methods" "helpers")
 (#set! in_enclosing_type))

((call !receiver method: (_) @_macro arguments: (_ (simple_symbol) @name @define.function))
 (#any-of? @_macro "cattr_accessor" "cattr_reader" "mattr_accessor" "mattr_reader" "class_attribute")
 (#set! name_pattern "^:(.*)")
 (#set! static))

; A delegated method calls its namesake. With a prefix it has another name itself.
((call !receiver method: (_) @_macro arguments: (_ (simple_symbol) @name @value @define.function (pair)) @_arguments)
 (#eq? @_macro "delegate")
 (#not-match? @_arguments "\\bprefix\\b")
 (#set! name_pattern "^:(.*)"))
((call
  !receiver
  method: (_) @_macro
  arguments: (_ (simple_symbol) @name @call (pair key: (_) @_option value: (_) @object)))
 (#eq? @_macro "delegate")
 (#any-of? @_option "to" ":to")
 (#set! name_pattern "^:(.*)"))
((call !receiver method: (_) @_macro arguments: (_ (pair key: (_) @_option value: (simple_symbol) @name @call)))
 (#eq? @_macro "delegate")
 (#any-of? @_option "to" ":to")
 (#match? @name "^:[a-z_]")
 (#set! name_pattern "^:(.*)")
 (#set! on_receiver)
 (#set! on_instance))

; Callbacks, which a class names and its instances run

((call
  !receiver
  method: (_) @_macro
  arguments: (_ [(simple_symbol) @name @member (pair key: (_) @_option value: (simple_symbol) @name @member)]))
 (#match? @_macro "^(((skip|prepend|append)_)?(before|after|around)_\\w+|validate|rescue_from|helper_method|layout)$")
 (#match? @_option "^:?(if|unless|with)$")
 (#set! name_pattern "^:(.*)")
 (#set! on_receiver)
 (#set! on_instance)
 (#set! mention))

; A block that is a callback is a method of the instances, so that it runs only when the callback does.
((call !receiver method: (_) @name block: (_) @body) @define.function
 (#match? @name "^((before|after|around)_(action|validation|save|create|update|destroy|commit|touch|perform)\\w*|validate)$")
 (#set! in_enclosing_type)
 (#set! file "(^|/)app/"))
((call !receiver method: (_) @name arguments: (_ . (lambda) @body)) @define.function
 (#match? @name "^((before|after|around)_(action|validation|save|create|update|destroy|commit|touch|perform)\\w*|validate)$")
 (#set! in_enclosing_type)
 (#set! file "(^|/)app/"))

; Where no rule knows what starts a callback, the class stands for that.
((call !receiver method: (_) @_macro arguments: (_ [(simple_symbol) @value (pair value: (simple_symbol) @value)])) @invoke
 (#match? @_macro "^(before|after|around)_\\w+$")
 (#not-match? @_macro "_(action|filter|validation|save|create|update|destroy|commit|touch|perform)$"))
