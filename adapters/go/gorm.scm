; GORM. A model embeds `gorm.Model` or has a `gorm` tag, and its method `TableName` overrules the convention.

((source_file
  (type_declaration (type_spec name: (_) @_model type: (struct_type)) @model)
  (method_declaration
    receiver: (parameter_list (parameter_declaration type: [(type_identifier) @_receiver (pointer_type (_) @_receiver)]))
    name: (_) @_method
    body: (block (statement_list . (return_statement (expression_list (interpreted_string_literal) @key))))))
 (#match? @model "gorm[.:]")
 (#eq? @_method "TableName")
 (#eq? @_model @_receiver))
((source_file
  (type_declaration (type_spec name: (_) @_model type: (struct_type) @_fields))
  (method_declaration
    receiver: (parameter_list (parameter_declaration type: [(type_identifier) @_receiver (pointer_type (_) @_receiver)]))
    name: (_) @_method
    body: (block (statement_list . (return_statement (expression_list (interpreted_string_literal) @key))))) @table)
 (#match? @_fields "gorm[.:]")
 (#eq? @_method "TableName")
 (#eq? @_model @_receiver))
; Such a model has no table of its own name.
((source_file
  (type_declaration (type_spec name: (_) @_model type: (struct_type) @table))
  (method_declaration
    receiver: (parameter_list (parameter_declaration type: [(type_identifier) @_receiver (pointer_type (_) @_receiver)]))
    name: (_) @key))
 (#match? @table "gorm[.:]")
 (#eq? @key "TableName")
 (#eq? @_model @_receiver)
 (#set! name_pattern "^()$"))
; A struct that is named like a base is only embedded in models.
((type_spec name: (_) @key type: (struct_type) @_fields) @model
 (#match? @_fields "(?m)^\\s*gorm[.]Model\\b|\\bgorm:\"")
 (#not-match? @key "(?i)^base|(^|_)model$|base$")
 (#set! key "{snake|plural}"))
((type_spec name: (_) @key type: (struct_type) @table)
 (#match? @table "(?m)^\\s*gorm[.]Model\\b|\\bgorm:\"")
 (#not-match? @key "(?i)^base|(^|_)model$|base$")
 (#set! key "{snake|plural}"))

; A repository has methods of these names too, so the chain must start at something that is named like a connection.
((call_expression
  function: (selector_expression operand: (_) @_connection field: (_) @_method)
  arguments: (argument_list . (_) @object) @access)
 (#any-of? @_method "Create" "CreateInBatches" "Save" "Delete" "FirstOrCreate" "Updates")
 (#match? @_connection "^[\\w.()]*?(\\b(db|tx|orm|conn)|D[Bb]|Tx)\\b")
 (#set! writes))

; `Related` reads the table of its argument, and not that of the model before it.
((call_expression
  function: (selector_expression
    operand: [
      (call_expression function: (selector_expression field: (_) @_start) arguments: (_) @access)
      (call_expression function: (selector_expression operand: [
        (call_expression function: (selector_expression field: (_) @_start) arguments: (_) @access)
        (call_expression function: (selector_expression operand:
          (call_expression function: (selector_expression field: (_) @_start) arguments: (_) @access)))]))]
    field: (_) @_method)
  arguments: (argument_list . (_) @object))
 (#eq? @_method "Related")
 (#eq? @_start "Model"))

; What `Model` or `Table` names is written if the chain goes on to write.
((call_expression
  function: (selector_expression
    operand: [
      (call_expression function: (selector_expression field: (_) @_start)
        arguments: (_ . [(interpreted_string_literal) @key (_) @object]) @access)
      (call_expression function: (selector_expression operand: [
        (call_expression function: (selector_expression field: (_) @_start)
          arguments: (_ . [(interpreted_string_literal) @key (_) @object]) @access)
        (call_expression function: (selector_expression operand:
          (call_expression function: (selector_expression field: (_) @_start)
            arguments: (_ . [(interpreted_string_literal) @key (_) @object]) @access)))]))]
    field: (_) @_method))
 (#any-of? @_method "Update" "Updates" "UpdateColumn" "UpdateColumns" "Create" "Save" "Delete")
 (#any-of? @_start "Model" "Table")
 (#set! writes))

((call_expression
  function: (selector_expression operand: (_) @_connection field: (_) @_method)
  arguments: (argument_list . (interpreted_string_literal) @key) @access)
 (#eq? @_method "Table")
 (#match? @_connection "^[\\w.()]*?(\\b(db|tx|orm|conn)|D[Bb]|Tx)\\b")
 (#set! name_pattern "^(\\w+)"))
((call_expression
  function: (selector_expression operand: (_) @_connection field: (_) @_method)
  arguments: (argument_list . (_) @object) @access)
 (#any-of? @_method "Model" "Find" "First" "Last" "Take" "FirstOrInit" "FindInBatches")
 (#match? @_connection "^[\\w.()]*?(\\b(db|tx|orm|conn|query)|D[Bb]|Tx)\\b"))
