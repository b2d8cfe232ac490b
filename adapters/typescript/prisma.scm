; What prisma-markup.scm writes. A table has its model's name, unless `@@map` gives another.

((class_declaration name: (_) @key) @value @listen (#set! channel "prisma"))

(class_declaration body: (_ (class_static_block (_ (_ (string) @key))))) @model
(class_declaration name: (_) @key) @model
(class_static_block (_ (_ (string) @key @table)))
((class_declaration name: (_) @key @table body: (_) @_body) (#not-match? @_body "static [{]"))
