; Tables, and the calls that read or change their rows.

; Migrations: Knex, Sequelize, Kysely and TypeORM

((call_expression function: (member_expression object: (_) @_schema property: (_) @_method)
  arguments: (arguments . (string) @key)) @table
 (#any-of? @_method "createTable" "createTableIfNotExists")
 (#match? @_schema "^[\\w.]*\\b(schema|queryInterface|pgm)\\b"))
((new_expression constructor: (_) @_class arguments: (arguments
  . (object (pair key: (_) @_option value: (string) @key)))) @table
 (#eq? @_class "Table")
 (#eq? @_option "name")
 (#set! requires "typeorm"))

; A call that makes a model is read as its class.

((variable_declarator name: (identifier) @name
  value: (call_expression function: (_) @_maker arguments: (arguments . (string) . (_))) @define.class)
 (#match? @_maker "^(pg|mysql|sqlite)Table$|[sS]equelize\\.define$|^(mongoose\\.)?model$")
 (#set! requires "drizzle-orm sequelize Sequelize mongoose"))

; Drizzle

((call_expression function: (identifier) @_maker arguments: (arguments . (string) @key @table))
 (#any-of? @_maker "pgTable" "mysqlTable" "sqliteTable")
 (#set! requires "drizzle-orm"))
((call_expression function: (identifier) @_maker arguments: (arguments . (string) @key)) @model
 (#any-of? @_maker "pgTable" "mysqlTable" "sqliteTable")
 (#set! requires "drizzle-orm"))
((call_expression
  function: (member_expression object: (_) @_database property: (_) @_method @access)
  arguments: (arguments . [(identifier) (member_expression)] @object .))
 (#any-of? @_method "insert" "update" "delete")
 (#match? @_database "(?i)(db|database|tx|trx|drizzle)(\\(\\))?$")
 (#set! writes))
((call_expression
  function: (member_expression object: (call_expression) property: (_) @_method @access)
  arguments: (arguments . [(identifier) (member_expression)] @object))
 (#any-of? @_method "from" "innerJoin" "leftJoin" "rightJoin" "fullJoin"))
((call_expression function: (member_expression
  object: (member_expression object: (member_expression property: (_) @_query) property: (_) @key)
  property: (_) @_method)) @access
 (#eq? @_query "query")
 (#any-of? @_method "findMany" "findFirst")
 (#set! key "{snake}"))

; Sequelize. A table is named in the options, or else after the model.

((call_expression
  function: (member_expression) @_maker
  arguments: (arguments . (string) . (_) . (object (pair key: (_) @_option value: (string) @key)))) @model
 (#match? @_maker "(?i:sequelize)\\.define$")
 (#eq? @_option "tableName"))
((call_expression function: (member_expression) @_maker arguments: (arguments . (string) @key)) @model
 (#match? @_maker "(?i:sequelize)\\.define$")
 (#set! key "{plural}"))
((call_expression
  function: (member_expression) @_maker
  arguments: (arguments . (_) . (_)? . (object (pair key: (_) @_option value: (string) @key))) @table)
 (#match? @_maker "(?i:sequelize)\\.define$|^[A-Z]\\w*\\.init$")
 (#eq? @_option "tableName"))
((call_expression function: (member_expression) @_maker arguments: (arguments . (string) @key) @table)
 (#match? @_maker "(?i:sequelize)\\.define$")
 (#set! key "{plural}"))
((_
  [(class_declaration name: (_) @_class) @model (export_statement (class_declaration name: (_) @_class) @model)]
  (expression_statement (call_expression
    function: (member_expression object: (identifier) @_model property: (_) @_method)
    arguments: (arguments . (_) . (object (pair key: (_) @_option value: (string) @key))))))
 (#eq? @_class @_model)
 (#eq? @_method "init")
 (#eq? @_option "tableName")
 (#set! requires "sequelize"))
((class_declaration name: (_) @key (class_heritage) @_heritage) @model
 (#match? @_heritage "^extends (Sequelize\\.)?Model\\b")
 (#set! key "{plural}")
 (#set! requires "sequelize"))
((call_expression
  function: (member_expression object: (identifier) @key property: (_) @_method)
  arguments: (arguments . (object) . (object) @_options) @table)
 (#eq? @_method "init")
 (#match? @key "^[A-Z]")
 (#match? @_options "\\bsequelize\\b")
 (#set! key "{plural}")
 (#set! requires "sequelize"))

; Mongoose names a collection after its model.

((call_expression function: (_) @_maker arguments: (arguments . (string (string_fragment) @name) . (_))) @define.class
 (#any-of? @_maker "mongoose.model" "model")
 (#set! hidden)
 (#set! requires "mongoose"))
((call_expression function: (_) @_maker arguments: (arguments . (string) @key . (_))) @model
 (#any-of? @_maker "mongoose.model" "model")
 (#set! key "{plural|lowercase}")
 (#set! requires "mongoose"))
((call_expression function: (_) @_maker arguments: (arguments . (string) @key @table . (_)))
 (#any-of? @_maker "mongoose.model" "model")
 (#set! key "{plural|lowercase}")
 (#set! requires "mongoose"))

; Methods of models and repositories. Arrays and maps share some names, so those need a further sign.

((call_expression function: (member_expression object: (_) @object property: (_) @_method @access))
 (#any-of? @_method
   "findAll" "findOne" "findByPk" "findAndCountAll" "findBy" "findOneBy" "findOneOrFail" "findOneByOrFail" "findAndCount"
   "findAndCountBy" "countBy" "existsBy" "createQueryBuilder" "findById" "countDocuments" "aggregate"))
((call_expression function: (member_expression object: (_) @object property: (_) @_method @access))
 (#any-of? @_method
   "save" "destroy" "bulkCreate" "findOrCreate" "upsert" "softDelete" "softRemove"
   "insertMany" "updateOne" "updateMany" "deleteOne" "deleteMany" "findOneAndUpdate" "findOneAndDelete"
   "findByIdAndUpdate" "findByIdAndDelete")
 (#set! writes))
((call_expression function: (member_expression object: (_) @object property: (_) @_method @access))
 (#any-of? @_method "find" "count" "exists" "sum" "max" "min")
 (#match? @object "(?i:repo|repository|model)(\\(\\w+\\))?$|(^|\\.)[A-Z]\\w*$"))
((call_expression function: (member_expression object: (_) @object property: (_) @_method @access))
 (#any-of? @_method "insert" "update" "delete" "remove" "increment" "decrement" "restore")
 (#match? @object "(?i:repo|repository|model)(\\(\\w+\\))?$|(^|\\.)[A-Z]\\w*$")
 (#set! writes))
; TypeORM's `create` stores nothing, and so is not awaited.
((await_expression (call_expression
  function: (member_expression object: (_) @object property: (_) @_method @access)
  arguments: (arguments . (_))))
 (#any-of? @_method "create" "update")
 (#not-match? @object "(?i:repo|repository)(\\(\\w+\\))?$")
 (#set! writes))
((return_statement (call_expression function: (member_expression object: (_) @object property: (_) @_method @access)))
 (#eq? @_method "create")
 (#match? @object "Model$|(^|\\.)[A-Z]\\w*$")
 (#set! writes))

; Sequelize's loader puts the models into one object, under names that only a run knows.
((call_expression function: (member_expression object: (member_expression object: (_) @_all property: (_) @key)
  property: (_) @_method)) @access
 (#any-of? @_all "db" "models")
 (#match? @key "^[A-Z]")
 (#any-of? @_method "findAll" "findOne" "findByPk" "findAndCountAll" "count")
 (#set! key "{plural}"))
((call_expression function: (member_expression object: (member_expression object: (_) @_all property: (_) @key)
  property: (_) @_method)) @access
 (#any-of? @_all "db" "models")
 (#match? @key "^[A-Z]")
 (#any-of? @_method "create" "update" "destroy" "bulkCreate" "findOrCreate" "upsert")
 (#set! key "{plural}")
 (#set! writes))

; Prisma's client has a member for each model of the schema.

((call_expression function: (member_expression
  object: (member_expression object: (_) @_client property: (_) @key @provided)
  property: (_) @_method))
 (#match? @_method "^(find(Many|First|Unique)|count$|aggregate$|groupBy$|(create|update|delete)(Many|$)|upsert$)")
 (#match? @_client "(?i)(prisma\\w*|db|database|tx|trx|client)$")
 (#set! key "{upper}")
 (#set! channel "prisma"))
((call_expression function: (member_expression
  object: (member_expression object: (_) @_client property: (_) @object)
  property: (_) @_method @access))
 (#match? @_method "^(find(Many|First|Unique)|count$|aggregate$|groupBy$)")
 (#match? @_client "(?i)(prisma\\w*|db|database|tx|trx|client)$"))
((call_expression function: (member_expression
  object: (member_expression object: (_) @_client property: (_) @object @access)
  property: (_) @_method))
 (#match? @_method "^((create|update|delete)(Many|$)|upsert$)")
 (#match? @_client "(?i)(prisma\\w*|db|database|tx|trx|client)$")
 (#set! writes))

; Knex and Supabase name the table first, and say further down the chain what they do with it.

([(await_expression (call_expression) @key @access)
  (return_statement (call_expression) @key @access)
  (variable_declarator value: (call_expression) @key @access)
  (arrow_function body: (call_expression) @key @access)
  (expression_statement (call_expression) @key @access)]
 (#match? @key "^(this\\.)?(knex|db|trx|supabase)\\b")
 (#match? @key "\\.(insert|update|upsert|del|delete|increment|decrement|truncate)\\(")
 (#set! name_pattern "(?s)^(?:this\\.)?\\w+(?:<\\w+>|.*?\\.(?:from|into|table))??\\([\"'](\\w+)")
 (#set! writes))
([(await_expression (call_expression) @key @access)
  (return_statement (call_expression) @key @access)
  (variable_declarator value: (call_expression) @key @access)
  (arrow_function body: (call_expression) @key @access)]
 (#match? @key "^(this\\.)?(knex|db|trx|supabase)\\b")
 (#set! name_pattern "(?s)^(?:this\\.)?\\w+(?:<\\w+>|.*?\\.(?:from|into|table))??\\([\"'](\\w+)"))

; Kysely

((call_expression function: (member_expression property: (_) @_method) arguments: (arguments . (string) @key)) @access
 (#eq? @_method "selectFrom")
 (#set! name_pattern "^(\\w+)"))
((call_expression function: (member_expression property: (_) @_method) arguments: (arguments . (string) @key)) @access
 (#any-of? @_method "insertInto" "updateTable" "deleteFrom")
 (#set! name_pattern "^(\\w+)")
 (#set! writes))
