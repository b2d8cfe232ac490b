; SQLAlchemy and SQLModel. A model often extends the project's own base, so `__tablename__` is the evidence.

((class_definition body: (_ (expression_statement (assignment left: (_) @_name right: (string) @key)))) @table
 (#eq? @_name "__tablename__"))
((class_definition body: (_ (expression_statement (assignment left: (_) @_name right: (string) @key)))) @model
 (#eq? @_name "__tablename__"))
((class_definition name: (_) @key superclasses: (_) @_bases) @table
 (#match? @_bases "\\btable\\s*=\\s*True")
 (#set! key "{lowercase}")
 (#set! requires "sqlmodel"))
((class_definition name: (_) @key superclasses: (_) @_bases) @model
 (#match? @_bases "\\btable\\s*=\\s*True")
 (#set! key "{lowercase}")
 (#set! requires "sqlmodel"))
((class_definition name: (_) @key superclasses: (_) @_bases body: (_) @_body) @table
 (#match? @_bases "\\bdb\\.Model\\b")
 (#not-match? @_body "__abstract__|__table__")
 (#set! key "{snake}"))
((class_definition name: (_) @key superclasses: (_) @_bases) @model
 (#match? @_bases "\\bdb\\.Model\\b")
 (#set! key "{snake}"))
((call function: [(identifier) @_name (attribute attribute: (_) @_name)] arguments: (_ . (string) @key . (_))) @table
 (#eq? @_name "Table")
 (#set! requires "sqlalchemy flask_sqlalchemy"))

((call function: [(identifier) @_name (attribute object: (_) @_module attribute: (_) @_name)]
    arguments: (_ . (_) @object)) @access
 (#any-of? @_name "insert" "update" "delete")
 (#any-of? @_module "sa" "sqlalchemy" "db" "sqlmodel")
 (#match? @object "(^|\\.)[A-Z]\\w*$")
 (#set! writes))
((call function: (attribute object: (_) @_session attribute: (_) @_method) arguments: (_ . (_) @object)) @access
 (#any-of? @_method "add" "add_all" "merge" "delete" "bulk_save_objects" "bulk_insert_mappings" "bulk_update_mappings")
 (#match? @_session "(?i)(session|sess|\\bdb)$")
 (#set! writes))
((call
  function: [(identifier) @_name (attribute attribute: (_) @_name)]
  arguments: (_ [(identifier) @object (attribute object: (_) @object) (attribute) @object] @access))
 (#any-of? @_name "select" "query" "join" "outerjoin" "select_from" "get_or_404")
 (#match? @object "^([a-z_]+\\.)?[A-Z]\\w*$"))
((call function: (attribute object: (_) @_session attribute: (_) @_method) arguments: (_ . (_) @object . (_))) @access
 (#any-of? @_method "get" "get_one")
 (#match? @_session "(?i)(session|sess|\\bdb)$")
 (#match? @object "(^|\\.)[A-Z]\\w*$"))
((attribute object: (_) @object attribute: (_) @_name) @access
 (#eq? @_name "query")
 (#match? @object "(^|\\.)[A-Z]\\w*$"))

((call function: (attribute object: (_) @object attribute: (_) @_method)
    arguments: (_ (keyword_argument name: (_) @name @member)))
 (#eq? @_method "filter_by")
 (#set! of_element))
