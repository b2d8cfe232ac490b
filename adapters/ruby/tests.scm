; RSpec and Minitest

((call !receiver method: (_) @_method arguments: (_ . (string) @key) block: (_)) @test
 (#any-of? @_method "it" "specify" "scenario" "test" "should")
 (#set! file "_(spec|test)\\.rb$|(^|/)(spec|test)/"))
((call !receiver method: (_) @_method !arguments block: (_ body: (_) @key)) @test
 (#any-of? @_method "it" "specify")
 (#set! file "_(spec|test)\\.rb$|(^|/)(spec|test)/"))
((method name: (_) @_name) @amend (#match? @_name "^test_") (#set! test) (#set! file "_test\\.rb$|(^|/)test(/|_[^/]*$)"))

((call !receiver method: (_) @_macro arguments: (_ . (simple_symbol) @name .)
  block: (_ body: (_ (_) @value .)) @body) @define.function
 (#any-of? @_macro "let" "let!" "subject")
 (#set! name_pattern "^:(.*)")
 (#set! file "_(spec|test)\\.rb$|(^|/)(spec|test)/"))
((call !receiver method: (_) @name !arguments block: (_ body: (_ (_) @value .)) @body) @define.function
 (#eq? @name "subject")
 (#set! file "_(spec|test)\\.rb$|(^|/)(spec|test)/"))
((call method: (_) @_method arguments: (_ . [(constant) (scope_resolution)] @value) block: (do_block "do" @define.variable))
 (#eq? @_method "describe")
 (#set! name "described_class"))

; Requests. A path may be a route's helper, a variable or a string.

((call !receiver method: (_) @verb arguments: (_ . [(string) (call) (identifier)] @key) !block) @request
 (#any-of? @verb "get" "post" "put" "patch" "delete" "head")
 (#set! file "(^|/)(spec|test)/"))
((call !receiver method: (_) @_method arguments: (_ . [(string) (call) (identifier)] @key)) @request
 (#eq? @_method "visit")
 (#set! verb "GET")
 (#set! file "(^|/)(spec|test|features)/"))

; A controller's own test names the action.
((method name: (_) @key) @value @listen
 (#set! channel "actions")
 (#set! key "{file} {}")
 (#set! file "(?:^|/)app/controllers/(.+)_controller\\.rb$"))
((call !receiver method: (_) @_verb arguments: (_ . (simple_symbol) @key)) @emit
 (#any-of? @_verb "get" "post" "put" "patch" "delete" "head")
 (#set! channel "actions")
 (#set! key "{file} {}")
 (#set! file "(?:^|/)(?:spec|test)/(?:controllers|functional)/(.+)_controller_(?:spec|test)\\.rb$"))

; A factory makes an instance of the class that it is named after.
((call !receiver method: (_) @_method @marker arguments: (_ . (simple_symbol) @type)) @cast
 (#any-of? @_method "create" "build" "build_stubbed" "Fabricate")
 (#set! file "(^|/)(spec|test)/(models|controllers|requests|features|integration|system|jobs|mailers|services|helpers)/"))
((call !receiver method: (_) @_method arguments: (_ . (simple_symbol) @reference.type))
 (#any-of? @_method "create" "build" "build_stubbed" "Fabricate")
 (#set! name_pattern "^:(.*)")
 (#set! name "{camel}")
 (#set! file "(^|/)(spec|test)/(models|controllers|requests|features|integration|system|jobs|mailers|services|helpers)/"))
