; Active Support and Active Record: the methods that their macros define

((call !receiver method: (_) @_macro block: (_) @define.class)
 (#eq? @_macro "class_methods")
 (#set! name "ClassMethods")
 (#set! mixin))
((call !receiver method: (_) @define.glob block: (_) @value) (#eq? @define.glob "class_methods"))
((call !receiver method: (_) @_macro block: (_ body: (_ [(method) (singleton_method)] @amend)))
 (#any-of? @_macro "included" "class_methods" "helpers")
 (#set! in_enclosing_type))

((call !receiver method: (_) @_macro arguments: (_ . (simple_symbol) @name @define.function))
 (#any-of? @_macro "belongs_to" "has_one" "has_many" "has_and_belongs_to_many")
 (#set! name_pattern "^:(.*)")
 (#set! in_enclosing_type))
((call !receiver method: (_) @_macro arguments: (_ . (simple_symbol) @name @define.function))
 (#any-of? @_macro "belongs_to" "has_one" "has_many" "has_and_belongs_to_many")
 (#set! name_pattern "^:(.*)")
 (#set! name "{}=")
 (#set! in_enclosing_type)
 (#set! additional))
((call !receiver method: (_) @value arguments: (_ . (simple_symbol) @name . [(lambda) (call) (parenthesized_statements)] @body .) @define.function)
 (#eq? @value "scope")
 (#set! name_pattern "^:(.*)")
 (#set! static)
 (#set! in_enclosing_type))
((call !receiver method: (_) @self @marker arguments: (_ . (simple_symbol) . [(lambda) (call) (parenthesized_statements)] .)) (#eq? @self "scope"))
((call !receiver method: (_) @_macro arguments: (_ (simple_symbol) @name @define.function (pair)))
 (#eq? @_macro "delegate")
 (#set! name_pattern "^:(.*)"))
((call !receiver method: (_) @_macro arguments: (_ (simple_symbol) @name @define.function))
 (#any-of? @_macro "cattr_accessor" "cattr_reader" "mattr_accessor" "mattr_reader" "class_attribute")
 (#set! name_pattern "^:(.*)")
 (#set! static))

; Callbacks, which a class names and its instances run

((call
  !receiver
  method: (_) @_macro
  arguments: (_ [(simple_symbol) @name @member (pair key: (_) @_option value: (simple_symbol) @name @member)]))
 (#match? @_macro "^((before|after|around)_\\w+|validate|rescue_from|helper_method)$")
 (#match? @_option "^:?(if|unless|with)$")
 (#set! name_pattern "^:(.*)")
 (#set! on_receiver)
 (#set! on_instance)
 (#set! mention))
((call !receiver method: (_) @_macro arguments: (_ [(simple_symbol) @value (pair value: (simple_symbol) @value)])) @invoke
 (#match? @_macro "^((before|after|around)_\\w+|validate|rescue_from)$"))

; Rails routes. The patterns about one call add up.

((call !receiver method: (_) @verb arguments: (_ . [(string) @key (simple_symbol) @key (pair key: (string) @key value: (string)? @controller)])) @action
 (#any-of? @verb "get" "post" "put" "patch" "delete")
 (#set! file "(^|/)config/routes(/.+)?\\.rb$"))
((call
  !receiver
  method: (_) @_method
  arguments: (_
    . [(string) @key (simple_symbol) @key (pair key: (string) @key value: (string)? @controller)]
    (pair key: (_) @_option value: [(simple_symbol) @verb (array (_) @verb) (symbol_array (_) @verb)]))) @action
 (#eq? @_method "match")
 (#any-of? @_option "via" ":via")
 (#set! file "(^|/)config/routes(/.+)?\\.rb$"))
((call !receiver method: (_) @_method arguments: (_ . (string)? @controller)) @action
 (#eq? @_method "root")
 (#set! verb "GET")
 (#set! file "(^|/)config/routes(/.+)?\\.rb$"))
((call !receiver method: (_) @_method arguments: (_ [(simple_symbol) (string)] @key)) @action
 (#eq? @_method "resources")
 (#set! resource "plural")
 (#set! file "(^|/)config/routes(/.+)?\\.rb$"))
((call !receiver method: (_) @_method arguments: (_ [(simple_symbol) (string)] @key)) @action
 (#eq? @_method "resource")
 (#set! resource "singular")
 (#set! file "(^|/)config/routes(/.+)?\\.rb$"))

((call !receiver method: (_) @_method arguments: (_ . [(simple_symbol) (string)] @key @namespace) block: (_) @body) @action
 (#eq? @_method "namespace")
 (#set! file "(^|/)config/routes(/.+)?\\.rb$"))
((call !receiver method: (_) @_method arguments: (_ . [(simple_symbol) (string)]? @key) block: (_) @body) @action
 (#eq? @_method "scope")
 (#set! file "(^|/)config/routes(/.+)?\\.rb$"))
((call !receiver method: (_) @_method arguments: (_ . (_) @controller) block: (_) @body) @action
 (#eq? @_method "controller")
 (#set! file "(^|/)config/routes(/.+)?\\.rb$"))
((call !receiver method: (_) @place block: (_) @body) @action
 (#any-of? @place "member" "collection" "new")
 (#set! file "(^|/)config/routes(/.+)?\\.rb$"))
((call !receiver method: (_) @_method) @action (#eq? @_method "concern") (#set! skipped) (#set! file "(^|/)config/routes(/.+)?\\.rb$"))
([(call method: (_) @_option) (call arguments: (_ (pair key: (_) @_option value: (true))))] @action
 (#any-of? @_option "shallow" ":shallow")
 (#set! shallow)
 (#set! file "(^|/)config/routes(/.+)?\\.rb$"))

((call
  arguments: (_
    [
      (pair key: (_) @_to value: (_) @controller)
      (pair key: (_) @_action value: (_) @name)
      (pair key: (_) @_module value: (_) @namespace)
      (pair key: (_) @_path value: (_) @segment)
      (pair key: (_) @_on value: (_) @place)
      (pair key: (_) @_only value: [(simple_symbol) @only (array) @only (array (_) @only) (symbol_array (_) @only)])
      (pair key: (_) @_except value: [(simple_symbol) @exception (array (_) @exception) (symbol_array (_) @exception)])
    ])) @action
 (#any-of? @_to "to" ":to" "controller" ":controller")
 (#any-of? @_action "action" ":action")
 (#any-of? @_module "module" ":module")
 (#any-of? @_path "path" ":path")
 (#any-of? @_on "on" ":on")
 (#any-of? @_only "only" ":only")
 (#any-of? @_except "except" ":except")
 (#set! file "(^|/)config/routes(/.+)?\\.rb$"))

; Sinatra

((call !receiver method: (_) @verb arguments: (_ . (string) @key) block: (_)) @route
 (#any-of? @verb "get" "post" "put" "patch" "delete")
 (#match? @key "^./")
 (#set! requires "sinatra"))

; RSpec and Minitest

((call !receiver method: (_) @_method arguments: (_ . (string) @key) block: (_)) @test
 (#any-of? @_method "it" "specify" "scenario" "test" "should")
 (#set! file "_(spec|test)\\.rb$|(^|/)(spec|test)/"))
((call !receiver method: (_) @_method !arguments block: (_ body: (_) @key)) @test
 (#any-of? @_method "it" "specify")
 (#set! file "_(spec|test)\\.rb$|(^|/)(spec|test)/"))
((method name: (_) @_name) @amend (#match? @_name "^test_") (#set! test) (#set! file "_test\\.rb$|(^|/)test(/|_[^/]*$)"))

((call !receiver method: (_) @_macro arguments: (_ . (simple_symbol) @name .) block: (_ body: (_ (_) @value .)) @body) @define.function
 (#any-of? @_macro "let" "let!" "subject")
 (#set! name_pattern "^:(.*)")
 (#set! file "_(spec|test)\\.rb$|(^|/)(spec|test)/"))
((call !receiver method: (_) @name !arguments block: (_ body: (_ (_) @value .)) @body) @define.function
 (#eq? @name "subject")
 (#set! file "_(spec|test)\\.rb$|(^|/)(spec|test)/"))
((call method: (_) @_method arguments: (_ . [(constant) (scope_resolution)] @value) block: (do_block "do" @define.variable))
 (#eq? @_method "describe")
 (#set! name "described_class"))
