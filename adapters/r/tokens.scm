(string) @token.string
[(true) (false) (null) (next) (break)] @token.keyword

(binary_operator lhs: [(extract_operator rhs: (_) @token.written) (_) @token.written] operator: ["<-" "<<-" "=" ":="])
(binary_operator operator: ["->" "->>"] rhs: (_) @token.written)

(binary_operator lhs: (_) @token.matched operator: ["==" "!="] rhs: (_) @token.matched)
((binary_operator
  lhs: (_) @token.matched
  operator: _ @_operator
  rhs: [(call arguments: (_ (argument value: (_) @token.matched))) (_) @token.matched])
 (#eq? @_operator "%in%"))
((call function: (_) @_function arguments: (_ (argument value: (_) @token.matched)))
 (#any-of? @_function "identical" "startsWith" "endsWith" "grepl" "inherits"))
