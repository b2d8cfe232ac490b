; A block is named by its address, such as `aws_instance.web` or `var.region`.

((config_file (body (block . (identifier) @_kind . (_) @piece . (_) @name @piece . (block_start) @body) @define.variable))
 (#eq? @_kind "resource")
 (#set! name "{}.{}"))
((block . (identifier) @_kind @piece . (_) @piece . (_) @name @piece . (block_start) @body) @define.variable
 (#any-of? @_kind "data" "ephemeral")
 (#set! name "{}.{}.{}"))
((config_file (body (block . (identifier) @_kind . (_) @name @piece . (block_start) @body) @define.variable))
 (#eq? @_kind "variable")
 (#set! name "var.{}"))
((config_file (body (block . (identifier) @_kind @piece . (_) @name @piece . (block_start) @body) @define.variable))
 (#any-of? @_kind "output" "module")
 (#set! name "{}.{}"))
((config_file (body (block . (identifier) @_kind (body (attribute . (identifier) @name (expression) @body) @define.variable))))
 (#eq? @_kind "locals")
 (#set! name "local.{}"))

; A module's value is the folder at its source.

((block . (identifier) @_kind (body (attribute (identifier) @_source (expression (literal_value (string_lit (template_literal) @module))))))
 (#eq? @_kind "module")
 (#eq? @_source "source"))
((block . (identifier) @_kind (body (attribute (identifier) @_source (expression (literal_value (string_lit (template_literal) @value)))))) @amend
 (#eq? @_kind "module")
 (#eq? @_source "source"))
