; Eloquent's relations. Each is a method that can also be read as a property, which holds the related models.

((method_declaration
  name: (_) @name
  body: (_
    (return_statement
      [(member_call_expression object: (variable_name) name: (_) @_relation arguments: (_ . (argument) @type))
       (_ object: (member_call_expression object: (variable_name) name: (_) @_relation arguments: (_ . (argument) @type)))
       (_ object: (_ object: (member_call_expression object: (variable_name) name: (_) @_relation
         arguments: (_ . (argument) @type))))
       (_ object: (_ object: (_ object: (member_call_expression object: (variable_name) name: (_) @_relation
         arguments: (_ . (argument) @type)))))])) @body)
  @define.property
 (#any-of? @_relation "belongsTo" "hasOne" "hasOneThrough" "morphOne")
 (#not-match? @type "^\\$")
 (#set! also_method))
((method_declaration
  name: (_) @name
  body: (_
    (return_statement
      [(member_call_expression object: (variable_name) name: (_) @_relation arguments: (_ . (argument) @type))
       (_ object: (member_call_expression object: (variable_name) name: (_) @_relation arguments: (_ . (argument) @type)))
       (_ object: (_ object: (member_call_expression object: (variable_name) name: (_) @_relation
         arguments: (_ . (argument) @type))))
       (_ object: (_ object: (_ object: (member_call_expression object: (variable_name) name: (_) @_relation
         arguments: (_ . (argument) @type)))))])) @body)
  @define.property
 (#any-of? @_relation "hasMany" "belongsToMany" "hasManyThrough" "morphMany" "morphToMany" "morphedByMany")
 (#not-match? @type "^\\$")
 (#set! also_method)
 (#set! type "Collection"))
((member_call_expression name: (_) @_relation arguments: (_ . (argument (string) @reference.type)))
 (#match? @_relation "^((has|morph)(One|Many)(Through)?|(belongsTo|morphTo|morphedBy)(Many)?)$")
 (#match? @reference.type "^.\\\\*[A-Z]\\w*\\\\")
 (#set! name_pattern "^.(.+).$")
 (#set! namespace ""))

((method_declaration name: (_) @name body: (_ (return_statement) @_relation) @body) @define.property
 (#match? @_relation "^return \\$this->morphTo\\(")
 (#set! also_method))

; A scope is called without its prefix.

((method_declaration name: (_) @name parameters: (_ . (simple_parameter)) body: (_) @define.alias) @value
 (#match? @name "^scope[A-Z]")
 (#set! name_pattern "^scope(.+)")
 (#set! name "{lower}")
 (#set! in_enclosing_type)
 (#set! additional))

; A docblock's `@property` is a column or an accessor, unless the class writes a member of that name.

(((comment) @define.field @name . [(class_declaration) (trait_declaration) (interface_declaration)] @container)
 (#match? @name "@property")
 (#set! generated)
 (#set! name_pattern "@property(?:-read|-write)?[ \\t][^$\\n]*\\$(\\w+)"))
(((comment) @doc @annotate . [(class_declaration) (trait_declaration) (interface_declaration)])
 (#match? @doc "@property")
 (#set! name_pattern "(?-u)@property(?:-read|-write)? +(?<type>(?:[\\w\\\\|&?()\\[\\]-]|<[ -;=?-~]*>)+) +\\$(?<name>\\w+)"))

; Without a docblock, a model's lists and accessors still tell some of its attributes.
((class_declaration
  (base_clause) @_parent
  body: (_ (property_declaration (property_element
    name: (_) @_list
    default_value: (_ (_ . (string . (string_content) @define.field @name .)))))))
 (#match? @_parent "\\b(Model|Authenticatable|Eloquent|Pivot)$")
 (#any-of? @_list "$fillable" "$casts")
 (#set! generated))
((method_declaration name: (_) @define.field @name)
 (#match? @name "^get\\w+Attribute$")
 (#set! generated)
 (#set! name_pattern "^get(.+)Attribute$")
 (#set! name "{snake}")
 (#set! requires "Illuminate"))
((method_declaration name: (_) @define.field @name return_type: (_) @_type)
 (#eq? @_type "Attribute")
 (#set! generated)
 (#set! name "{snake}")
 (#set! requires "Illuminate"))

; Strings that name the relations and the columns of a model

((scoped_call_expression scope: (_) @object name: (_) @_method arguments: (_ [(argument (string
  . (string_content) @name @member .)) 
    (argument (array_creation_expression (_ . (string . (string_content) @name @member .))))]))
 (#any-of? @_method "with" "withCount" "withOnly" "without")
 (#set! name_pattern "^([\\w.]+)")
 (#set! separator "."))
((member_call_expression name: (_) @_method arguments: (_ [(argument (string . (string_content) @name @member .)) 
    (argument (array_creation_expression (_ . (string . (string_content) @name @member .))))])) @object
 (#any-of? @_method "with" "withCount" "withOnly" "without")
 (#match? @object "^(\\\\?[A-Z][\\w\\\\]*::|\\$\\w+->\\w+\\(|\\$(q|query|builder)\\b)")
 (#set! name_pattern "^([\\w.]+)")
 (#set! separator ".")
 (#set! of_element))
((member_call_expression object: (_) @object name: (_) @_method arguments: (_ [(argument (string
  . (string_content) @name @member .)) 
    (argument (array_creation_expression (_ . (string . (string_content) @name @member .))))]))
 (#any-of? @_method "load" "loadMissing" "loadCount" "relationLoaded" "unsetRelation")
 (#not-match? @object "^\\$\\w*([lL]oader|config|dom|xml|doc)\\w*$|[lL]oader$")
 (#match? @name "^[a-z]\\w*([.:]|$)")
 (#not-match? @name "[.](php|xml|ya?ml|json|twig|html)$")
 (#set! name_pattern "^([\\w.]+)")
 (#set! separator "."))
([(member_call_expression name: (_) @_method arguments: (_ . (argument (string . (string_content) @name @member .))))
  (scoped_call_expression name: (_) @_method arguments: (_ . (argument (string
    . (string_content) @name @member .))))] @object
 (#match? @_method "^((or)?[wW]here(Not)?(In|Null|Between|Date|Like|Has|DoesntHave|Relation)?|orderBy(Desc)?|groupBy|latest|oldest|doesntHave)$")
 (#match? @name "^\\w+$")
 (#not-match? @object "^\\\\?(DB|Route)::")
 (#set! of_element))
((class_declaration
  (base_clause)
  body: (_ (property_declaration (property_element
    name: (_) @_list
    default_value: (_ (_ . (string . (string_content) @name @member .)))) @object)))
 (#any-of? @_list "$fillable" "$guarded" "$hidden" "$visible" "$casts" "$dates" "$appends" "$with" "$withCount" "$touches")
 (#match? @name "^\\w+$"))
((property_element name: (_) @_list) @self
 (#any-of? @_list "$fillable" "$guarded" "$hidden" "$visible" "$casts" "$dates" "$appends" "$with" "$withCount" "$touches"))

; Tables

((scoped_call_expression scope: (_) @_schema name: (_) @_method arguments: (_ . (argument (string) @key))) @table
 (#any-of? @_schema "Schema" "\\Schema")
 (#eq? @_method "create")
 (#set! file "(^|/)[Mm]igrations/"))
((method_declaration
  name: (_) @_up
  body: (_ (_ (scoped_call_expression scope: (_) @_schema name: (_) @_method arguments: (_ . (_)
    . (argument (string) @key))) @table)))
 (#eq? @_up "up")
 (#any-of? @_schema "Schema" "\\Schema")
 (#eq? @_method "rename"))
((class_declaration name: (_) @key (base_clause) @_parent) @model
 (#match? @_parent "(Model|Authenticatable|Eloquent)$")
 (#set! key "{snake|plural}"))
((class_declaration name: (_) @key (base_clause)) @model (#set! key "{snake|plural}") (#set! file "(^|/)Models?/"))
((class_declaration (base_clause) body: (_ (property_declaration (property_element name: (_) @_name
  default_value: (string) @key)) @model))
 (#eq? @_name "$table"))

; The last call on `DB::table` tells a write from a read.
((member_call_expression object: (_) @key name: (_) @_method) @access
 (#any-of? @_method "save" "saveMany" "saveOrFail" "saveQuietly" "create" "createMany" "createQuietly" "forceCreate"
   "firstOrCreate" "insert" "insertGetId" "insertOrIgnore" "insertUsing" "upsert" "update" "updateOrCreate"
   "updateOrFail" "updateOrInsert" "updateQuietly" "increment" "decrement" "touch" "restore" "delete" "deleteOrFail"
   "deleteQuietly" "forceDelete" "destroy" "truncate")
 (#match? @key "^\\\\?DB::")
 (#set! name_pattern "^\\\\?DB::(?:connection\\([^)]*\\)\\s*->)?table\\(\\s*.(\\w+)( as \\w+)?.\\s*\\)")
 (#set! writes))
((_ (member_call_expression object: (_) @key) @access) @_around
 (#not-kind? @_around "member_call_expression")
 (#match? @key "^\\\\?DB::")
 (#not-match? @key "->(insert|update|upsert|delete|truncate)\\w*\\(")
 (#set! name_pattern "^\\\\?DB::(?:connection\\([^)]*\\)\\s*->)?table\\(\\s*.(\\w+)( as \\w+)?.\\s*\\)"))
((member_call_expression name: (_) @_method arguments: (_ . (argument (string) @key))) @access
 (#any-of? @_method "join" "leftJoin" "rightJoin" "crossJoin")
 (#set! name_pattern "^(\\w+)( as \\w+)?$"))
; A write is placed at its method, since a read that starts the same chain would take its place.
((member_call_expression object: (_) @object
  name: (_) @_method @access) (#any-of? @_method "save" "saveMany" "saveOrFail" "saveQuietly" "create" "createMany"
  "createQuietly" "forceCreate" "firstOrCreate" "insert" "insertGetId" "insertOrIgnore" "insertUsing" "upsert" "update"
  "updateOrCreate" "updateOrFail" "updateOrInsert" "updateQuietly" "increment" "decrement" "touch" "restore" "delete"
  "deleteOrFail" "deleteQuietly" "forceDelete" "destroy" "truncate") (#set! writes))
((scoped_call_expression scope: (_) @object
  name: (_) @_method) @access (#any-of? @_method "save" "saveMany" "saveOrFail" "saveQuietly" "create" "createMany"
  "createQuietly" "forceCreate" "firstOrCreate" "insert" "insertGetId" "insertOrIgnore" "insertUsing" "upsert" "update"
  "updateOrCreate" "updateOrFail" "updateOrInsert" "updateQuietly" "increment" "decrement" "touch" "restore" "delete"
  "deleteOrFail" "deleteQuietly" "forceDelete" "destroy" "truncate") (#set! writes))
((member_call_expression object: (_) @object name: (_) @_method) @access
 (#any-of? @_method "get" "first" "firstOrFail" "firstWhere" "sole" "find" "findOrFail" "findMany" "paginate"
   "simplePaginate" "cursorPaginate" "exists" "doesntExist" "chunk" "chunkById" "cursor" "lazy" "value" "fresh"
   "refresh" "count" "pluck" "sum" "max" "min" "avg")
 (#match? @object "\\)$"))
((scoped_call_expression scope: (_) @object name: (_) @_method) @access
 (#any-of? @_method "all" "get" "first" "firstOrFail" "firstWhere" "firstOrNew" "find" "findOrFail" "findMany"
   "paginate" "count" "pluck" "sum" "max" "min" "avg" "chunk"))

; A model's events, which its observers hear

((method_declaration name: (_) @key parameters: (_ . (simple_parameter type: (named_type) @object))) @value @listen
 (#set! name_pattern "^(sav|creat|updat|delet|restor)(?:ing|ed)$")
 (#set! channel "model")
 (#set! typed)
 (#set! file "Observer\\.php$|(^|/)Observers/"))
((scoped_call_expression scope: (relative_scope) name: (_) @key arguments: (_ . (argument
  [(anonymous_function) (arrow_function)]))) @listen
 (#set! name_pattern "^(sav|creat|updat|delet|restor)(?:ing|ed)$")
 (#set! channel "model")
 (#set! typed))
([(member_call_expression object: (_) @object name: (_) @_method) (scoped_call_expression scope: (_) @object
  name: (_) @_method)] @emit
 (#match? @_method "^(save|saveOrFail|create|forceCreate|update|firstOrCreate|updateOrCreate)$")
 (#set! key "sav")
 (#set! channel "model")
 (#set! typed))
([(member_call_expression object: (_) @object name: (_) @_method) (scoped_call_expression scope: (_) @object
  name: (_) @_method)] @emit
 (#match? @_method "^(save|saveOrFail|create|forceCreate|firstOrCreate|updateOrCreate)$")
 (#set! key "creat")
 (#set! channel "model")
 (#set! typed))
([(member_call_expression object: (_) @object name: (_) @_method) (scoped_call_expression scope: (_) @object
  name: (_) @_method)] @emit
 (#match? @_method "^(save|saveOrFail|update|updateOrCreate)$")
 (#set! key "updat")
 (#set! channel "model")
 (#set! typed))
([(member_call_expression object: (_) @object name: (_) @_method) (scoped_call_expression scope: (_) @object
  name: (_) @_method)] @emit
 (#match? @_method "^(delete|forceDelete|destroy)$")
 (#set! key "delet")
 (#set! channel "model")
 (#set! typed))
([(member_call_expression object: (_) @object name: (_) @_method) (scoped_call_expression scope: (_) @object
  name: (_) @_method)] @emit
 (#match? @_method "^(restore)$")
 (#set! key "restor")
 (#set! channel "model")
 (#set! typed))
