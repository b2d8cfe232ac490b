; `%run` brings in the names of another notebook or script. The container writes it as `exec "./path"`.

((exec_statement code: (string) @module) (#match? @module "^\"\\.{0,2}/"))
((exec_statement code: (string) @value) @define.glob (#match? @value "^\"\\.{0,2}/"))
