; The HTML around the code is printed as a string is.
(text) @token.string
