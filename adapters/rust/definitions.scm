; Modules and `use`

(mod_item name: (_) @name body: (_) @body) @define.module
; With `#[path]`, the string names the file, and the module's own name does not.
([
  (_ (attribute_item (attribute (identifier) @_key value: (_) @module)) . (mod_item !body))
  (_ (attribute_item (attribute (identifier) @_key value: (_) @module)) . (attribute_item) . (mod_item !body))
]
 (#eq? @_key "path"))
([
  (_ (attribute_item (attribute (identifier) @_key)) . (mod_item name: (_) @nothing !body))
  (_ (attribute_item (attribute (identifier) @_key)) . (attribute_item) . (mod_item name: (_) @nothing !body))
]
 (#eq? @_key "path"))
([
  (_ (attribute_item (attribute (identifier) @_key value: (_) @value)) . (mod_item name: (_) @name !body) @define.alias)
  (_ (attribute_item (attribute (identifier) @_key value: (_) @value)) . (attribute_item) . (mod_item name: (_) @name !body) @define.alias)
]
 (#eq? @_key "path"))
(mod_item name: (_) @module !body)
(mod_item name: (_) @name @value !body) @define.alias
(extern_crate_declaration name: (_) @value alias: (_) @name) @define.alias

(scoped_use_list path: (_) @path list: (_) @body) @prefix
(use_declaration argument: (scoped_identifier name: (_) @name) @value) @define.alias
(use_list [(identifier) @name (scoped_identifier name: (_) @name)] @value @define.alias)
(use_as_clause path: (_) @value alias: (_) @name) @define.alias
(scoped_use_list path: [(identifier) @name (scoped_identifier name: (_) @name)] @value list: (use_list (self))) @define.alias
(scoped_use_list path: (_) @value list: (use_list (use_wildcard . "*") @define.glob))
(use_wildcard (_) @value) @define.glob

([
  (source_file (attribute_item (attribute (identifier) @_attribute)) . [(mod_item) (impl_item)] @amend)
  (declaration_list (attribute_item (attribute (identifier) @_attribute)) . [(mod_item) (impl_item)] @amend)
]
 (#eq? @_attribute "cfg")
 (#set! conditional))

([
  (_ (attribute_item (attribute) @_attribute) . (mod_item !body) @amend)
  (_ (attribute_item (attribute) @_attribute) . (attribute_item) . (mod_item !body) @amend)
]
 (#match? @_attribute "^cfg[(](all[(])?\\s*test\\s*[,)]")
 (#set! test))

; Functions

(function_item name: (_) @name return_type: (_)? @type body: (_) @body) @define.function
((function_signature_item name: (_) @name return_type: (_)? @type) @define.function (#set! signature))
(closure_expression return_type: (_)? @type body: (_) @body @value) @define.function
(function_type return_type: (_)? @type) @define.function
((macro_definition name: (_) @name) @define.macro (#set! macro))

([(self_parameter) (parameter pattern: (self))] @define.parameter (#set! receiver))
(parameter pattern: (_) @pattern type: (_) @type) @define.parameter
((closure_parameters (_) @pattern @define.parameter) (#kind? @pattern "identifier" "*_pattern"))
((function_type parameters: (parameters (_) @type @define.parameter)) (#kind? @type "*_type" "*type_identifier"))

; Types

[(struct_item name: (_) @name body: (field_declaration_list)? @body) (union_item name: (_) @name body: (_) @body)] @define.class
(enum_item name: (_) @name body: (_) @body) @define.enum
(enum_variant name: (_) @name) @define.variant
(trait_item name: (_) @name bounds: (_)? @supertypes body: (_) @body) @define.interface
(impl_item trait: (_)? @supertype type: (_) @owner body: (_) @body) @define.extension
; A type has the methods of what it dereferences to.
((impl_item trait: (_) @_trait body: (_ (type_item type: (_) @value) @define.glob))
 (#match? @_trait "(^|::)Deref$")
 (#set! additional)
 (#set! delegates))
(type_item name: (_) @name type: (_) @type) @define.type
(associated_type name: (_) @name bounds: (_)? @type) @define.type
(field_declaration name: (_) @name type: (_) @type) @define.field
(ordered_field_declaration_list type: (_) @type @define.field)

(type_parameter name: (_) @name bounds: (_)? @type) @define.type_parameter
(const_parameter name: (_) @name) @define.type_parameter
((where_predicate left: (type_identifier) @name bounds: (_) @type) @define.type_parameter
 (#not-eq? @name "Self")
 (#set! reassigns))

; Variables

[(const_item name: (_) @name type: (_) @type) (static_item name: (_) @name type: (_) @type)] @define.variable
(let_declaration pattern: (_) @pattern type: (_)? @type value: (_)? @value) @define.variable
(let_condition pattern: (_) @pattern value: (_) @value) @define.variable
((for_expression pattern: (_) @pattern @define.variable value: (_) @value) (#set! iterates))
(match_expression value: (_) @value body: (match_block (match_arm pattern: (match_pattern . (_) @pattern @define.variable) @_arm))
 (#not-match? @_arm "^_\\s"))

[(block) (match_arm) (for_expression) (while_expression)] @scope
; What `if let` binds is not visible after `else`.
(if_expression condition: [(let_condition) (let_chain)] consequence: (_) @body) @scope
