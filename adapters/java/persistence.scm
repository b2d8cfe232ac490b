; Tables, and what reads and writes them.

; An entity defines its table, since a project need not have its schema in SQL.

((class_declaration
  (modifiers (annotation name: (_) @_name
      arguments: (_ [(string_literal) @key (_ key: (_) @_key value: (string_literal) @key)])) @table))
 (#any-of? @_name "Table" "TableName" "Document")
 (#any-of? @_key "name" "value" "collection")
 (#set! name_pattern "(\\w+)\\W*$")
 (#set! requires "jakarta.persistence javax.persistence org.springframework.data com.baomidou.mybatisplus"))
((class_declaration
  (modifiers (annotation name: (_) @_name
      arguments: (_ [(string_literal) @key (_ key: (_) @_key value: (string_literal) @key)])))) @model
 (#any-of? @_name "Table" "TableName" "Document")
 (#any-of? @_key "name" "value" "collection")
 (#set! name_pattern "(\\w+)\\W*$")
 (#set! requires "jakarta.persistence javax.persistence org.springframework.data com.baomidou.mybatisplus"))
; A subclass with a discriminator shares its parent's table.
((class_declaration (modifiers (_ name: (_) @_name)) @_marks name: (_) @key @table)
 (#eq? @_name "Entity")
 (#not-match? @_marks "(?s)@Table\\(\\s*(name\\b|.*,\\s*name\\s*=[^@]*$)|@DiscriminatorValue")
 (#set! key "{snake}") (#set! requires "jakarta.persistence javax.persistence"))
((class_declaration (modifiers (_ name: (_) @_name)) name: (_) @key) @model
 (#eq? @_name "Entity")
 (#set! key "{snake}") (#set! requires "jakarta.persistence javax.persistence"))

; A repository stands for the table of its first type argument, if that has one.
((interface_declaration (extends_interfaces (_ (generic_type . (_) @_name (type_arguments . (_) @type))))) @model
 (#match? @_name "Repository$|^BaseMapper$"))

; The members that a repository inherits

((extends_interfaces (_ (generic_type . (_) @name @define.function (type_arguments . (_) @type))))
 (#match? @name "^(Jpa|Mongo|Elasticsearch|Cassandra|Neo4j|(List)?Crud)Repository$")
 (#set! name "save")
 (#set! variadic) (#set! generated) (#set! requires "org.springframework.data"))
((extends_interfaces (_ (generic_type . (_) @name @define.function (type_arguments . (_) @type))))
 (#match? @name "^(Jpa|Mongo|Elasticsearch|Cassandra|Neo4j|(List)?Crud)Repository$")
 (#set! name "findById") (#set! type "Optional")
 (#set! variadic) (#set! generated) (#set! requires "org.springframework.data"))
((extends_interfaces (_ (generic_type . (_) @name @define.function (type_arguments . (_) @type))))
 (#match? @name "^(Jpa|Mongo|Elasticsearch|Cassandra|Neo4j|(List)?Crud)Repository$")
 (#set! name "saveAll findAllById") (#set! type "List")
 (#set! variadic) (#set! generated) (#set! requires "org.springframework.data"))
((extends_interfaces (_ (generic_type . (_) @name @define.function (type_arguments . (_) @type))))
 (#match? @name "^(Jpa|Mongo|Elasticsearch|Cassandra|Neo4j|(List)?(Crud|PagingAndSorting))Repository$|^JpaSpecificationExecutor$")
 (#set! name "findAll") (#set! type "ListOrPage")
 (#set! variadic) (#set! generated) (#set! requires "org.springframework.data"))
((extends_interfaces (_ (generic_type . (_) @name @define.function (type_arguments . (_)))))
 (#match? @name "^(Jpa|Mongo|Elasticsearch|Cassandra|Neo4j|(List)?Crud)Repository$")
 (#set! name "existsById count delete deleteById deleteAll deleteAllById")
 (#set! variadic) (#set! generated) (#set! requires "org.springframework.data"))
((extends_interfaces (_ (generic_type . (_) @name @define.function (type_arguments . (_) @type))))
 (#match? @name "^JpaRepository$")
 (#set! name "saveAndFlush getReferenceById getById getOne")
 (#set! variadic) (#set! generated) (#set! requires "org.springframework.data"))
((extends_interfaces (_ (generic_type . (_) @name @define.function (type_arguments . (_)))))
 (#match? @name "^JpaRepository$")
 (#set! name "flush saveAllAndFlush deleteAllInBatch deleteAllByIdInBatch")
 (#set! variadic) (#set! generated) (#set! requires "org.springframework.data"))
((extends_interfaces (_ (generic_type . (_) @name @define.function (type_arguments . (_) @type))))
 (#match? @name "^JpaSpecificationExecutor$")
 (#set! name "findOne") (#set! type "Optional")
 (#set! variadic) (#set! generated) (#set! requires "org.springframework.data"))
((extends_interfaces (_ (generic_type . (_) @name @define.function (type_arguments . (_)))))
 (#match? @name "^(Reactive\\w+|R2dbc)Repository$")
 (#set! name "save saveAll findById findAll findAllById existsById count delete deleteById deleteAll")
 (#set! variadic) (#set! generated) (#set! requires "org.springframework.data"))
((extends_interfaces (_ (generic_type . (_) @name @define.function (type_arguments . (_) @type))))
 (#match? @name "^BaseMapper$")
 (#set! name "selectById selectOne")
 (#set! variadic) (#set! generated) (#set! requires "com.baomidou.mybatisplus"))
((extends_interfaces (_ (generic_type . (_) @name @define.function (type_arguments . (_) @type))))
 (#match? @name "^BaseMapper$")
 (#set! name "selectList selectBatchIds") (#set! type "List")
 (#set! variadic) (#set! generated) (#set! requires "com.baomidou.mybatisplus"))
((extends_interfaces (_ (generic_type . (_) @name @define.function (type_arguments . (_)))))
 (#match? @name "^BaseMapper$")
 (#set! name "selectPage selectCount insert update updateById delete deleteById deleteBatchIds")
 (#set! variadic) (#set! generated) (#set! requires "com.baomidou.mybatisplus"))

; Those have no body, so the call itself is the access.
((method_invocation object: [(identifier) (field_access)] @object name: (_) @_name @access arguments: (_ . (_)))
 (#match? @_name "^(save(All)?(AndFlush)?|delete(All)?(ById|BatchIds)?(InBatch)?|insert|updateById)$")
 (#set! writes))
((method_invocation object: [(identifier) (field_access)] @object name: (_) @_name @access)
 (#any-of? @_name "deleteAll" "deleteAllInBatch")
 (#set! writes))
((method_invocation object: [(identifier) (field_access)] @object name: (_) @_name @access)
 (#match? @_name "^(find(All|One|(All)?ById)|(exists|get|getReference)ById|select(ById|One|List|BatchIds|Page|Count))$"))
((method_invocation object: [(identifier) (field_access)] @object name: (_) @_name @access)
 (#eq? @_name "count")
 (#match? @object "(?i)(repo|repository|dao)$"))
((method_invocation object: [(identifier) (field_access)] @object name: (_) @_name @access)
 (#eq? @_name "update")
 (#match? @object "(?i)mapper$")
 (#set! writes))

; Queries that are derived from a method's name

((interface_declaration
  (extends_interfaces (_ (generic_type . (_) @_parent (type_arguments . (_) @object))))
  body: (_ (method_declaration (modifiers)? @_marks name: (_) @access !body)))
 (#match? @_parent "Repository$")
 (#not-match? @_marks "@(Native)?Query\\b")
 (#match? @access "^(delete|remove|save)([A-Z]|$)")
 (#set! writes))
((interface_declaration
  (extends_interfaces (_ (generic_type . (_) @_parent (type_arguments . (_) @object))))
  body: (_ (method_declaration (modifiers)? @_marks name: (_) @access !body)))
 (#match? @_parent "Repository$")
 (#not-match? @_marks "@(Native)?Query\\b")
 (#match? @access "^(find|read|get|query|search|stream|count|exists)([A-Z]|$)"))

; JPQL names classes where SQL names tables.

([(annotation name: (_) @_name arguments: (_
        [(string_literal (_) @words) (_ (string_literal (_) @words)) (_ (_ (string_literal (_) @words)))]) @_all)
  (method_invocation name: (_) @_name arguments: (_ . [(string_literal (_) @words) (_ (string_literal (_) @words))]) @_all)]
 (#any-of? @_name "Query" "NamedQuery" "createQuery")
 (#not-match? @_all "nativeQuery *= *true")
 (#set! name_pattern "\\b(?i:from|join|update)\\s+([A-Z][a-z]\\w*)")
 (#set! requires "org.springframework.data.jpa jakarta.persistence javax.persistence org.hibernate"))
([(annotation name: (_) @_name arguments: (_ [(string_literal (_) @reference.type)
          (_ (string_literal (_) @reference.type)) (_ (_ (string_literal (_) @reference.type)))]) @_all)
  (method_invocation name: (_) @_name
    arguments: (_ . [(string_literal (_) @reference.type) (_ (string_literal (_) @reference.type))]) @_all)]
 (#any-of? @_name "Query" "NamedQuery" "createQuery")
 (#not-match? @_all "nativeQuery *= *true")
 (#set! requires "org.springframework.data.jpa jakarta.persistence javax.persistence org.hibernate"))
([(annotation name: (_) @_name arguments: (_ [(string_literal (_) @object @access)
          (_ (string_literal (_) @object @access)) (_ (_ (string_literal (_) @object @access)))]) @_all)
  (method_invocation name: (_) @_name
    arguments: (_ . [(string_literal (_) @object @access) (_ (string_literal (_) @object @access))]) @_all)]
 (#any-of? @_name "Query" "NamedQuery" "createQuery")
 (#not-match? @_all "nativeQuery *= *true")
 (#match? @object "(?i)^\\s*(update|delete)\\s")
 (#set! writes) (#set! requires "org.springframework.data.jpa jakarta.persistence javax.persistence org.hibernate"))
([(annotation name: (_) @_name arguments: (_ [(string_literal (_) @object @access)
          (_ (string_literal (_) @object @access)) (_ (_ (string_literal (_) @object @access)))]) @_all)
  (method_invocation name: (_) @_name
    arguments: (_ . [(string_literal (_) @object @access) (_ (string_literal (_) @object @access))]) @_all)]
 (#any-of? @_name "Query" "NamedQuery" "createQuery")
 (#not-match? @_all "nativeQuery *= *true")
 (#set! requires "org.springframework.data.jpa jakarta.persistence javax.persistence org.hibernate"))

; An entity manager or a session

((method_invocation object: (_) @_manager name: (_) @_name @access arguments: (_ . (_) @object .))
 (#any-of? @_name "persist" "merge" "remove" "save" "saveOrUpdate" "update" "delete")
 (#match? @_manager "(?i)(\\bem|entityManager|session)(\\(\\))?$")
 (#set! writes) (#set! requires "jakarta.persistence javax.persistence org.hibernate"))
((method_invocation name: (_) @_name @access arguments: (_ . (class_literal (_) @object)))
 (#any-of? @_name "find" "getReference" "from")
 (#set! requires "jakarta.persistence javax.persistence org.hibernate"))

; MyBatis. A method of an interface runs the statement that has its whole name.

((program
  (package_declaration [(identifier) (scoped_identifier)] @key)
  (interface_declaration name: (_) @key body: (_ (method_declaration name: (_) @key @emit !body))))
 (#set! key "{}.{}.{}") (#set! channel "statement"))
((method_invocation name: (_) @_name arguments: (_ . (string_literal) @key)) @emit
 (#any-of? @_name "selectOne" "selectList" "selectMap" "select" "insert" "update" "delete")
 (#set! channel "statement") (#set! requires "org.apache.ibatis org.mybatis"))
; SQL in a list of strings or in a script does not start as other SQL does.
((annotation name: (_) @_name arguments: (_ [(string_literal) @body @access (_ (string_literal) @body @access)]) @_all)
 (#any-of? @_name "Select" "Insert" "Update" "Delete")
 (#match? @_all "^\\(\\s*(\\{|\"+\\s*<script)")
 (#set! requires "org.apache.ibatis"))
