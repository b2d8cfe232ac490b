; Functions

((decorated_definition
  (decorator [(identifier) @_decorator (attribute attribute: (identifier) @_decorator)])
  definition: (function_definition name: (_) @name) @define.property)
 (#any-of? @_decorator "property" "cached_property" "abstractproperty" "setter" "getter" "deleter"))

((decorated_definition (decorator (attribute attribute: (identifier) @_decorator)) definition: (_) @amend)
 (#eq? @_decorator "setter")
 (#set! setter))

(function_definition name: (_) @name return_type: (_)? @type body: (_) @body) @define.function
(lambda body: (_) @value @body) @define.function

((decorated_definition (decorator (identifier) @_decorator) definition: (_) @amend)
 (#eq? @_decorator "staticmethod")
 (#set! static))

((decorated_definition (decorator (identifier) @_decorator) definition: (_) @amend)
 (#eq? @_decorator "classmethod")
 (#set! class_method))

((function_definition name: (_) @_name) @amend
 (#any-of? @_name "__new__" "__init_subclass__" "__class_getitem__")
 (#set! class_method))

((decorated_definition
  (decorator [(identifier) @_decorator (attribute attribute: (identifier) @_decorator)])
  definition: (_) @amend)
 (#eq? @_decorator "overload")
 (#set! signature))

(decorated_definition definition: (_) @amend) @span
(function_definition body: (block . (expression_statement (string (string_content) @doc)))) @amend

(expression_statement . (call) .) @effect
(return_statement (_) @value) @return
; A decorator may make anything of a generator.
(yield) @return
(yield "from" (_) @value) @return
((yield "yield" . (_) @value) @return (#not-match? @return "^yield\\s+from\\b") (#set! type "Generator"))

; Parameters

(parameters (identifier) @name @define.parameter)
(lambda_parameters (identifier) @name @define.parameter)
(typed_parameter (identifier) @name type: (_) @type) @define.parameter
((default_parameter name: (identifier) @name value: (_) @value) @define.parameter (#set! optional))
((typed_default_parameter name: (_) @name type: (_) @type value: (_) @value) @define.parameter (#set! optional))

((typed_parameter (list_splat_pattern (identifier) @name) type: (_) @type) @define.parameter
 (#set! variadic)
 (#set! type "list"))
((parameters (list_splat_pattern (identifier) @name) @define.parameter) (#set! variadic) (#set! type "list"))
((lambda_parameters (list_splat_pattern (identifier) @name) @define.parameter) (#set! variadic) (#set! type "list"))
((dictionary_splat_pattern (identifier) @name) @define.parameter (#set! variadic) (#set! keyword_only) (#set! type "dict"))
((parameters [(keyword_separator) (list_splat_pattern) (typed_parameter (list_splat_pattern))] (_) @amend) (#set! keyword_only))
((parameters (_) @amend (positional_separator)) (#set! positional_only))

; Types

(class_definition name: (_) @name superclasses: (_)? @supertypes body: (_) @body) @define.class
(class_definition body: (block . (expression_statement (string (string_content) @doc)))) @amend

((class_definition superclasses: (_ (_) @_base)) @amend (#match? @_base "^([a-z_]+\\.)?Protocol($|\\[)") (#set! structural))

(type_alias_statement left: (type [(identifier) @name (generic_type (identifier) @name)]) right: (_) @type) @define.type

(type_alias_statement left: (type (generic_type (type_parameter (type (identifier) @name) @define.type_parameter))))
(class_definition
  type_parameters: (_
    (type [(identifier) @name (constrained_type . (type (identifier) @name) (type) @type)]) @define.type_parameter))
(function_definition
  type_parameters: (_
    (type [(identifier) @name (constrained_type . (type (identifier) @name) (type) @type)]) @define.type_parameter))

((assignment
  left: (identifier) @name
  right: (call
    function: [(identifier) @_function (attribute attribute: (identifier) @_function)]
    arguments: (argument_list . (string) (keyword_argument name: (_) @_bound value: (_) @type)?))) @define.type_parameter
 (#eq? @_function "TypeVar")
 (#eq? @_bound "bound"))

((assignment
  left: (identifier) @name
  right: (call function: [(identifier) @_function (attribute attribute: (identifier) @_function)])) @define.type_parameter
 (#eq? @_function "TypeVar"))

; A proxy passes on what it lacks.
((function_definition
  name: (_) @_name
  parameters: (_ . (_) . (_) @_asked .)
  body: (_ (return_statement (call
    function: (identifier) @_getter
    arguments: (argument_list . (attribute) @value . (_) @_passed)) @define.glob)))
 (#eq? @_name "__getattr__")
 (#eq? @_getter "getattr")
 (#eq? @_asked @_passed)
 (#set! in_enclosing_type)
 (#set! delegates))

; Variables and fields

((assignment left: (_) @pattern type: (_)? @type right: (_)? @value) @define.variable (#set! assignment))
(named_expression name: (_) @name value: (_) @value) @define.variable
((for_statement left: (_) @pattern @define.variable right: (_) @value) (#set! iterates))
((for_in_clause left: (_) @pattern right: (_) @value) @define.variable (#set! iterates))
(except_clause (as_pattern . (_) @type alias: (_ (_) @pattern)) @define.variable)
((with_item value: (as_pattern . (_) @value alias: (_ (_) @pattern)) @define.variable) (#set! result_of "__enter__"))
(case_pattern (dotted_name . (identifier) @name .) @define.variable)
(case_pattern (as_pattern (identifier) @name) @define.variable)

[(global_statement) (nonlocal_statement)] @outer @values
[(list_comprehension) (set_comprehension) (dictionary_comprehension) (generator_expression)] @scope
[(block) (except_clause) (case_clause)] @branch

; Imports

(import_statement name: (dotted_name) @module)
(import_statement name: (dotted_name . (identifier) @module))
(import_statement name: (dotted_name . (identifier) @name @value) @define.alias)
(import_statement name: (aliased_import name: (_) @module))
(import_statement name: (aliased_import name: (_) @value alias: (_) @name) @define.alias)

(import_from_statement module_name: (_) @module)
(import_from_statement module_name: (_) @path name: (_) @body @prefix)
(import_from_statement name: (dotted_name (identifier) @name @value) @define.alias)
(import_from_statement name: (aliased_import name: (dotted_name (identifier) @value) alias: (_) @name) @define.alias)
(import_from_statement module_name: (_) @value (wildcard_import)) @define.glob
(future_import_statement) @ignore
