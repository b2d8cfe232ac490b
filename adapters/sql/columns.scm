; A table's columns. `[language.scan]` in adapter.toml finds the table itself, and all else.

(column_definition name: (identifier) @name) @define.field
