[(string_expression) (indented_string_expression) (uri_expression) (path_expression) (hpath_expression) (spath_expression)]
  @token.string

(binary_expression left: (_) @token.matched operator: ["==" "!="] right: (_) @token.matched)
