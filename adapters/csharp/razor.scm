; Reads what razor-markup.scm writes, beside the usual queries.

(attribute name: (_) @ignore (#eq? @ignore "@page"))
((class_declaration name: (_) @key (base_list . (predefined_type) @provided))
 (#set! key "{file} {}") (#set! channel "code-behind") (#set! as_type) (#set! file "^(.*)\\.razor$"))
(class_declaration (base_list . (predefined_type) @supertype)) @amend
; So is a page's model, since each folder may have an `IndexModel`.
((variable_declaration
  type: [(identifier) @key @provided (generic_name (type_argument_list (identifier) @key @provided))]
  (variable_declarator name: (_) @_name))
 (#any-of? @_name "Model" "Html")
 (#match? @key "Model$")
 (#set! key "{file} {}") (#set! channel "code-behind") (#set! as_type)
 (#set! requires "@page") (#set! file "^(.*)\\.cshtml$"))

; Rendering the file runs its method, and that the component's life cycle.
((compilation_unit . (_) @emit) (#set! key "{file}") (#set! channel "page") (#set! file "(.*)"))
((method_declaration name: (_) @_name) @value @listen
 (#eq? @_name "BuildRenderTree")
 (#set! key "{file}") (#set! channel "page") (#set! file "(.*)"))
((tuple_expression . (argument) @value (argument (string_literal) @name @invoke)) (#eq? @value "this"))

; Routes. A page's path starts with that of its file, unless it has a leading slash.

((method_declaration (attribute_list (attribute name: (_) @_name (_ (_ (_) @verb) (_ (_) @key))) @route)) @value
 (#eq? @_name "@page")
 (#match? @key "^\"/")
 (#set! absolute))
((class_declaration body: (_) @body) @mount (#set! file "(?:^|/)Areas/(\\w+)/Pages/"))
((method_declaration (attribute_list (attribute name: (_) @_name (_ (_ (_) @verb) (_ (_) @key))) @route)) @value
 (#eq? @_name "@page")
 (#eq? @key "\"\"")
 (#set! key "{file}") (#set! file "(?:^|/)Pages/(.*?)(?:(?:/|\\b)Index)?\\.cshtml$"))
((method_declaration (attribute_list (attribute name: (_) @_name (_ (_ (_) @verb) (_ (_) @key))) @route)) @value
 (#eq? @_name "@page")
 (#set! key "{file}/{}") (#set! file "(?:^|/)Pages/(.*?)(?:(?:/|\\b)Index)?\\.cshtml$"))
((attribute name: (_) @_name (_ . (_ (_) @key @emit)))
 (#eq? @_name "@page")
 (#set! key "{file} {}") (#set! channel "page-handler") (#set! file "^(.*)\\.cshtml$"))

; Components, partial views and layouts

((tuple_expression . (argument) @_kind . (argument (string_literal) @key) .) @render
 (#eq? @_kind "\"component\"")
 (#set! key "{}.razor"))
((tuple_expression . (argument) @_kind . (argument (string_literal) @key) .) @render
 (#eq? @_kind "\"partial\"")
 (#set! name_pattern "^(?:.*?(?:Views|Pages)/)?(.+)"))
([(invocation_expression function: (member_access_expression) @_name arguments: (_ . (argument (string_literal) @key)))
  (assignment_expression left: (identifier) @_name right: (string_literal) @key)] @render
 (#match? @_name "^(Html\\.(Render)?Partial(Async)?|Layout)$")
 (#set! name_pattern "^(?:.*?(?:Views|Pages)/(?:Shared/)?)?(.+)") (#set! file "\\.cshtml$"))
((tuple_expression . (argument) @_kind . (argument (string_literal) @key) .) @emit
 (#eq? @_kind "\"component\"")
 (#set! channel "component"))
((invocation_expression function: (_) @_name arguments: (_ . (argument (string_literal) @key))) @emit
 (#eq? @_name "Component.InvokeAsync")
 (#set! channel "view-component"))

; Links and forms

((tuple_expression . (argument) @_kind . (argument (string_literal) @key) .) @request
 (#eq? @_kind "\"link\"")
 (#set! verb "GET") (#set! mention))
((tuple_expression . (argument) @_kind . (argument (string_literal) @alias) .) @request
 (#eq? @_kind "\"action\"")
 (#set! verb "GET") (#set! mention))
((tuple_expression . (argument) @_kind . (argument (string_literal) @alias) .) @request
 (#eq? @_kind "\"post\"")
 (#set! verb "POST"))
