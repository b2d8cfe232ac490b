; TypeORM and sequelize-typescript, whose decorators make a class a model

((_
  (decorator (call_expression function: (identifier) @_name arguments: (arguments . [
    (string) @key
    (object (pair key: (_) @_option value: (string) @key))
  ]))) @table
  [(class_declaration) (class_body)])
 (#any-of? @_name "Entity" "Table")
 (#any-of? @_option "name" "tableName")
 (#set! requires "typeorm sequelize-typescript @mikro-orm"))
((_ (decorator) @_name [(class_declaration name: (_) @key @table) (type_identifier) @key @table])
 (#match? @_name "^@Entity\\(")
 (#not-match? @_name "^@Entity\\(\\s*[^{)\\s]|\\b(name|tableName):")
 (#set! key "{snake}")
 (#set! requires "typeorm @mikro-orm"))
((_
  (decorator (call_expression function: (identifier) @_name arguments: (arguments . [
    (string) @key
    (object (pair key: (_) @_option value: (string) @key))
  ])))
  [(class_declaration body: (_) @model) (class_body) @model])
 (#any-of? @_name "Entity" "Table")
 (#any-of? @_option "name" "tableName")
 (#set! requires "typeorm sequelize-typescript @mikro-orm"))
([(export_statement (decorator (call_expression function: (identifier) @_name)) (class_declaration name: (_) @key) @model)
  (class_declaration (decorator (call_expression function: (identifier) @_name)) name: (_) @key) @model]
 (#eq? @_name "Entity")
 (#set! key "{snake}")
 (#set! requires "typeorm @mikro-orm"))
((class_declaration (class_heritage (extends_clause value: (_) @_base type_arguments: (_ . (_) @type)))) @model
 (#eq? @_base "Repository")
 (#set! requires "typeorm"))

; `getRepository` and a manager are given the entity's class.

((call_expression function: (member_expression property: (_) @_name) arguments: (arguments . (identifier) @value .)) @same
 (#eq? @_name "getRepository")
 (#match? @value "^[A-Z]")
 (#set! requires "getRepository"))
((call_expression
  function: (member_expression object: (_) @_manager property: (_) @_method @access)
  arguments: (arguments . (identifier) @object))
 (#match? @_manager "(?i)manager$|\\bem$")
 (#match? @_method "^(find|count|exists|createQueryBuilder)"))
((call_expression
  function: (member_expression object: (_) @_manager property: (_) @_method @access)
  arguments: (arguments . (identifier) @object))
 (#match? @_manager "(?i)manager$|\\bem$")
 (#any-of? @_method "save" "insert" "update" "upsert" "delete" "remove" "softDelete" "persist" "persistAndFlush")
 (#set! writes))
