; A library's function that provides an instance of its type argument: view models, injection and mocks.

((property_declaration
  (variable_declaration . (identifier) .)
  [(call_expression . (identifier) @_name (type_arguments . (_) @type))
   (call_expression . (call_expression . (identifier) @_name (type_arguments . (_) @type)) (annotated_lambda))
   (property_delegate
     [(call_expression . (identifier) @_name (type_arguments . (_) @type))
      (call_expression . (call_expression . (identifier) @_name (type_arguments . (_) @type)) (annotated_lambda))
      (binary_expression left: (binary_expression left: (identifier) @_name operator: "<" right: (_) @type) operator: ">")])
   (binary_expression left: (binary_expression left: (identifier) @_name operator: "<" right: (_) @type)
     operator: ">")]) @amend
 (#match? @_name "^(\\w*[vV]iewModels?|navArgs|inject|koinInject|get|instance|mockk?|spyk?)$")
 (#set! requires "androidx. org.koin org.kodein io.mockk org.mockito"))

; ViewModelProvider(this)[Cart::class.java], and the same with `get`
((property_declaration
  (variable_declaration . (identifier) .)
  [(index_expression . (_) @_provider (navigation_expression . (navigation_expression . (_) @type "::")))
   (call_expression . (_) @_provider
     (value_arguments (_ (navigation_expression . (navigation_expression . (_) @type "::")))))]) @amend
 (#match? @_provider "^ViewModelProviders?\\b")
 (#set! requires "androidx.lifecycle"))

; Room

((class_declaration
  (modifiers (annotation (constructor_invocation (user_type) @_name
        (_ (value_argument . (identifier) @_key (string_literal) @key)))) @table))
 (#eq? @_name "Entity")
 (#eq? @_key "tableName")
 (#set! requires "androidx.room"))
((class_declaration
  (modifiers (annotation (constructor_invocation (user_type) @_name
        (_ (value_argument . (identifier) @_key (string_literal) @key)))))) @model
 (#eq? @_name "Entity")
 (#eq? @_key "tableName")
 (#set! requires "androidx.room"))
((function_declaration
  (modifiers (annotation [(user_type) @_name (constructor_invocation (user_type) @_name)]))
  name: (_) @access
  (function_value_parameters (parameter (_) @object .)))
 (#any-of? @_name "Insert" "Update" "Upsert" "Delete")
 (#set! writes) (#set! requires "androidx.room"))
