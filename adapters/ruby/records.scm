; Active Record

; Tables, whose columns are methods of the model that is named after them

((call !receiver method: (_) @_method arguments: (_ . [(string) (simple_symbol)] @key)) @table
 (#any-of? @_method "create_table" "create_view" "create_virtual_table")
 (#set! file "(^|/)db/\\w*schema\\.rb$"))
((call !receiver method: (_) @_method arguments: (_ . (string (string_content) @owner))
  block: (_ body: (_) @define.extension))
 (#eq? @_method "create_table")
 (#set! file "(^|/)db/\\w*schema\\.rb$"))
((call !receiver method: (_) @_method arguments: (_ . (string (string_content) @reference.type)))
 (#eq? @_method "create_table")
 (#set! name "{singular|camel}")
 (#set! file "(^|/)db/\\w*schema\\.rb$"))
((call receiver: (identifier) method: (_) @_type arguments: (_ . (string (string_content) @name))) @define.function
 (#not-match? @_type "^index$|_constraint$")
 (#set! file "(^|/)db/\\w*schema\\.rb$"))
((body_statement (call receiver: (identifier) method: (_) @_type
  arguments: (_ . (string (string_content) @name))) @define.function) @container
 (#not-match? @_type "^index$|_constraint$")
 (#set! generated)
 (#set! variadic)
 (#set! name "{}= {}? {}_changed? {}_was saved_change_to_{}?")
 (#set! file "(^|/)db/\\w*schema\\.rb$"))

((class name: (_) @key superclass: (superclass (_) @_parent)) @model
 (#match? @_parent "(ApplicationRecord|ActiveRecord::Base)$")
 (#set! key "{last|snake|plural}"))
((assignment left: (call receiver: (self) method: (_) @_setting) right: [(string) (simple_symbol)] @key) @model
 (#eq? @_setting "table_name"))

; Associations. One to many gives a relation, for which the class stands.

((call !receiver method: (_) @_macro arguments: (_ . (simple_symbol) @name @define.function))
 (#any-of? @_macro "belongs_to" "has_one" "has_many" "has_and_belongs_to_many" "has_one_attached" "has_many_attached"
   "has_rich_text")
 (#set! name_pattern "^:(.*)")
 (#set! in_enclosing_type))
((call !receiver method: (_) @_macro arguments: (_ . (simple_symbol) @name @define.function))
 (#any-of? @_macro "belongs_to" "has_one" "has_many" "has_and_belongs_to_many")
 (#set! generated)
 (#set! variadic)
 (#set! name "{}="))
((call
  !receiver
  method: (_) @_macro
  arguments: (_ . (simple_symbol) @amend (pair key: (_) @_option
    value: [(string (string_content) @type) (simple_symbol) @type])))
 (#any-of? @_macro "belongs_to" "has_one")
 (#any-of? @_option "class_name" ":class_name"))
((call !receiver method: (_) @_macro arguments: (_ . (simple_symbol) @amend @type) @_arguments)
 (#any-of? @_macro "belongs_to" "has_one")
 (#not-match? @_arguments "\\b(class_name|polymorphic|source)\\b"))
((call
  !receiver
  method: (_) @_macro
  arguments: (_ . (simple_symbol) @amend (pair key: (_) @_option value: (string (string_content) @value))))
 (#any-of? @_macro "has_many" "has_and_belongs_to_many")
 (#any-of? @_option "class_name" ":class_name" "source_type"))
((call !receiver method: (_) @_macro arguments: (_ . (simple_symbol) @amend @value) @_arguments)
 (#any-of? @_macro "has_many" "has_and_belongs_to_many")
 (#not-match? @_arguments "\\b(class_name|source)"))

((call !receiver method: (_) @_macro arguments: (_ . (simple_symbol) @reference.type) @_arguments)
 (#any-of? @_macro "belongs_to" "has_one")
 (#not-match? @_arguments "\\b(class_name|polymorphic|source)\\b")
 (#set! name_pattern "^:(.*)")
 (#set! name "{camel}"))
((call !receiver method: (_) @_macro arguments: (_ . (simple_symbol) @reference.type) @_arguments)
 (#any-of? @_macro "has_many" "has_and_belongs_to_many")
 (#not-match? @_arguments "\\b(class_name|source)")
 (#set! name_pattern "^:(.*)")
 (#set! name "{singular|camel}"))
((pair key: (_) @_option value: (string . (string_content) @reference.type .))
 (#any-of? @_option "class_name" ":class_name" "source_type")
 (#set! name_pattern "^(?:::)?(.+)")
 (#set! separator "::")
 (#set! file "(^|/)(models|concerns)/"))

; Scopes, enumerations and further attributes

((call
  !receiver
  method: (_) @value
  arguments: (_ . (simple_symbol) @name . [(lambda) (call) (parenthesized_statements)] @body .) @define.function)
 (#eq? @value "scope")
 (#set! name_pattern "^:(.*)")
 (#set! static)
 (#set! in_enclosing_type))
((call !receiver method: (_) @self @marker
  arguments: (_ . (simple_symbol) . [(lambda) (call) (parenthesized_statements)] .))
 (#eq? @self "scope"))

((call
  !receiver
  method: (_) @_macro
  arguments: (_
    [
      (hash (pair key: (_) @name @define.function))
      (_ [(simple_symbol) (bare_symbol) (bare_string)] @name @define.function) @_list
      (pair value: [(hash (pair key: (_) @name @define.function)) (array (_) @name @define.function) (symbol_array
        (_) @name @define.function)])
    ]) @_arguments)
 (#eq? @_macro "enum")
 (#kind? @_list "*array")
 (#not-match? @_arguments "(prefix|suffix):")
 (#set! generated)
 (#set! name "{}? {}!")
 (#set! file "(^|/)models/"))
((call !receiver method: (_) @_macro arguments: (_ . (simple_symbol) @name @define.function))
 (#any-of? @_macro "attribute" "alias_attribute")
 (#set! generated)
 (#set! variadic)
 (#set! name "{} {}=")
 (#set! file "(^|/)(models|forms)/"))
((call !receiver method: (_) @_macro arguments: (_ . (_) (simple_symbol) @name @define.function))
 (#eq? @_macro "store_accessor")
 (#set! generated)
 (#set! variadic)
 (#set! name "{} {}="))

; Symbols that name a member of the model around them

((call
  !receiver
  method: (_) @_macro
  arguments: (_ [(simple_symbol) @name @member (pair key: (_) @_option value: (simple_symbol) @name @member)]))
 (#match? @_macro "^(validates(_\\w+_of|_each|_associated)?|normalizes|encrypts|attr_readonly|accepts_nested_attributes_for)$")
 (#match? @_option "^:?(if|unless|scope)$")
 (#set! name_pattern "^:(.*)")
 (#set! on_receiver)
 (#set! on_instance)
 (#set! mention))
((call
  !receiver
  method: (_) @_method
  arguments: (_ [(simple_symbol) @name @member (pair key: [(hash_key_symbol) (simple_symbol)] @name @member value: (_))]))
 (#any-of? @_method "where" "order" "reorder" "group" "pluck" "pick" "includes" "preload" "eager_load" "joins"
   "left_joins" "find_by" "find_by!" "create" "create!" "update" "update!" "update_all" "update_column" "update_columns"
   "update_attribute")
 (#set! name_pattern "^:?(.*)")
 (#set! on_receiver)
 (#set! on_instance)
 (#set! mention)
 (#set! file "(^|/)app/models/"))
((call !receiver method: (_) @_macro arguments: (_ (pair key: (_) @_option value: (simple_symbol) @name @member)))
 (#any-of? @_macro "has_many" "has_one")
 (#any-of? @_option "through" ":through")
 (#set! name_pattern "^:(.*)")
 (#set! on_receiver)
 (#set! on_instance)
 (#set! mention))

; Symbols that name a member of the model which is queried or written

((call
  receiver: (_) @object
  method: (_) @_method
  arguments: (_ [(simple_symbol) @name @member (pair key: [(hash_key_symbol) (simple_symbol)] @name @member value: (_))]))
 (#any-of? @_method "where" "rewhere" "not" "order" "reorder" "group" "pluck" "pick" "includes" "preload" "eager_load"
   "joins" "left_joins" "exists?" "update_all" "maximum" "minimum" "average")
 (#set! name_pattern "^:?(.*)")
 (#set! of_element)
 (#set! mention)
 (#set! file "(^|/)(app|db|lib/tasks|spec/(models|requests)|test/(models|integration))/"))
((call
  receiver: (_)
  method: (_) @_method
  arguments: (_ (pair key: [(hash_key_symbol) (simple_symbol)] @name @member value: (_)))) @object
 (#match? @_method "^(create|update|update_columns|assign_attributes|find_by|find_or_(create|initialize)_by)!?$")
 (#set! name_pattern "^:?(.*)")
 (#set! mention)
 (#set! file "(^|/)(app|db|lib/tasks|spec/(models|requests)|test/(models|integration))/"))
((call receiver: (_) @object method: (_) @_method arguments: (_ . (simple_symbol) @name @member))
 (#any-of? @_method "update_column" "update_attribute" "increment!" "decrement!" "toggle!" "touch")
 (#set! name_pattern "^:(.*)")
 (#set! mention)
 (#set! file "(^|/)(app|db|lib/tasks|spec/(models|requests)|test/(models|integration))/"))

; The key of a condition sets nothing.
((call method: (_) @_method arguments: (_ (pair key: (hash_key_symbol) value: (_) @value) @same))
 (#match? @_method "^((re)?where|not|(re)?order|includes|preload|eager_load|joins|exists[?]|find_by!?)$")
 (#set! file "(^|/)(app|db|lib/tasks|spec/(models|requests)|test/(models|integration))/"))

; Permitted parameters, whose key is the model's name

((call
  receiver: (call method: (_) @_require arguments: (_ . (simple_symbol) @object))
  method: (_) @_permit
  arguments: (_ (simple_symbol) @name @member))
 (#eq? @_require "require")
 (#eq? @_permit "permit")
 (#set! name_pattern "^:(.*)")
 (#set! of_element)
 (#set! mention))
((call
  receiver: (identifier) @_params
  method: (_) @_expect
  arguments: (_ (pair key: (_) @object value: [(array (simple_symbol) @name @member) (symbol_array (_) @name @member)])))
 (#eq? @_params "params")
 (#eq? @_expect "expect")
 (#set! name_pattern "^:?(.*)")
 (#set! of_element)
 (#set! mention))
((call
  receiver: (identifier) @_params
  method: (_) @_method
  arguments: (_ [(simple_symbol) @reference.type (pair key: (_) @reference.type value: [(array) (symbol_array)])]))
 (#eq? @_params "params")
 (#any-of? @_method "require" "expect")
 (#set! name_pattern "^:?(.*)")
 (#set! name "{camel}")
 (#set! file "(^|/)app/controllers/"))

; Reads and writes. The stub's methods give their record or relation, so a call itself tells the model.
; A write is placed at its method, since a read that starts the same chain would take its place.

((call method: (_) @_method @access) @object
 (#any-of? @_method "save" "save!" "create" "create!" "create_or_find_by" "create_or_find_by!" "find_or_create_by"
   "find_or_create_by!" "first_or_create" "first_or_create!" "insert" "insert!" "insert_all" "insert_all!" "upsert"
   "upsert_all" "update" "update!" "update_all" "update_attribute" "update_column" "update_columns" "update_counters"
   "increment!" "decrement!" "toggle!" "touch" "delete" "delete_all" "delete_by" "destroy" "destroy!" "destroy_all"
   "destroy_by")
 (#set! writes))
((_ (identifier) @access @object) @_around
 (#any-of? @object "save" "save!" "destroy" "destroy!" "touch")
 (#not-kind? @_around "call" "*method" "*parameter*")
 (#set! writes)
 (#set! file "(^|/)app/models/"))
; Arrays have some of these methods too, so only a class counts.
((call receiver: [(constant) (scope_resolution)] @object method: (_) @_method) @access
 (#any-of? @_method "all" "find" "first" "last" "take" "count" "sum" "select" "pluck" "pick" "ids" "exists?" "any?" "group"
   "maximum" "minimum" "average" "find_in_batches" "in_batches" "where" "order" "includes" "joins" "find_each"))
((call method: (_) @_method) @access @object
 (#match? @_method "^(where|(re)?order|includes|preload|eager_load|joins|find_by(_id|!)?|find_each|find_or_initialize_by|reload)$"))

; Callbacks and validations. Each listens to a step, and a write runs the steps that it takes.

((call
  !receiver
  method: (_) @key
  arguments: (_ [(simple_symbol) @value (pair key: (_) @_option value: (simple_symbol) @value)]) @_arguments) @listen
 (#match? @key "^((before|after|around)_|validate$)")
 (#match? @_option "^:?(if|unless)$")
 (#not-match? @_arguments "\\bon:|:on\\b")
 (#set! name_pattern "^(?:before_|after_|around_)?(validat|save|create|update|destroy|commit|touch)")
 (#set! channel "record")
 (#set! typed))
((call
  !receiver
  method: (_) @_macro
  arguments: (_
    (simple_symbol) @value
    (pair key: (_) @_option value: [(simple_symbol) @key (array (_) @key) (symbol_array (_) @key)]))) @listen
 (#any-of? @_macro "before_validation" "after_validation" "validate" "after_commit")
 (#any-of? @_option "on" ":on")
 (#set! channel "record")
 (#set! typed))
([(call !receiver method: (_) @key block: (_) @listen) (call !receiver method: (_) @key arguments: (_ . (lambda) @listen))]
 (#match? @key "^((before|after|around)_|validate$)")
 (#set! name_pattern "^(?:before_|after_|around_)?(validat|save|create|update|destroy|commit|touch)")
 (#set! channel "record")
 (#set! typed)
 (#set! file "(^|/)app/"))

([(call method: (_) @_method) @emit @object (_ (identifier) @_method @emit @object) @_around]
 (#not-kind? @_around "call" "*method" "*parameter*")
 (#match? @_method "^(valid[?]|invalid[?]|validate!|save|create|update|(find_or|first_or)_create(_by)?)!?$")
 (#set! key "validat")
 (#set! channel "record")
 (#set! typed)
 (#set! file "(^|/)(app|config|db|lib|script|spec|test)/"))
([(call method: (_) @_method) @emit @object (_ (identifier) @_method @emit @object) @_around]
 (#not-kind? @_around "call" "*method" "*parameter*")
 (#match? @_method "^(save|create|update|update_attribute|toggle|(find_or|first_or)_create(_by)?)!?$")
 (#set! key "save")
 (#set! channel "record")
 (#set! typed)
 (#set! file "(^|/)(app|config|db|lib|script|spec|test)/"))
([(call method: (_) @_method) @emit @object (_ (identifier) @_method @emit @object) @_around]
 (#not-kind? @_around "call" "*method" "*parameter*")
 (#match? @_method "^(save|create|(find_or|first_or)_create(_by)?)!?$")
 (#set! key "create")
 (#set! channel "record")
 (#set! typed)
 (#set! file "(^|/)(app|config|db|lib|script|spec|test)/"))
([(call method: (_) @_method) @emit @object (_ (identifier) @_method @emit @object) @_around]
 (#not-kind? @_around "call" "*method" "*parameter*")
 (#match? @_method "^(save|update|update_attribute|toggle)!?$")
 (#set! key "update")
 (#set! channel "record")
 (#set! typed)
 (#set! file "(^|/)(app|config|db|lib|script|spec|test)/"))
([(call method: (_) @_method) @emit @object (_ (identifier) @_method @emit @object) @_around]
 (#not-kind? @_around "call" "*method" "*parameter*")
 (#match? @_method "^(destroy(_all|_by)?)!?$")
 (#set! key "destroy")
 (#set! channel "record")
 (#set! typed)
 (#set! file "(^|/)(app|config|db|lib|script|spec|test)/"))
([(call method: (_) @_method) @emit @object (_ (identifier) @_method @emit @object) @_around]
 (#not-kind? @_around "call" "*method" "*parameter*")
 (#match? @_method "^(touch)!?$")
 (#set! key "touch")
 (#set! channel "record")
 (#set! typed)
 (#set! file "(^|/)(app|config|db|lib|script|spec|test)/"))
([(call method: (_) @_method) @emit @object (_ (identifier) @_method @emit @object) @_around]
 (#not-kind? @_around "call" "*method" "*parameter*")
 (#match? @_method "^(save|create|update|update_attribute|toggle|touch|destroy(_all|_by)?|(find_or|first_or)_create(_by)?)!?$")
 (#set! key "commit")
 (#set! channel "record")
 (#set! typed)
 (#set! file "(^|/)(app|config|db|lib|script|spec|test)/"))
