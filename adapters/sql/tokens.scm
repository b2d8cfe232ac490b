; The scanner marks the strings and comments, since the grammar gets only the tables.
((_) @token.keyword (#kind? @token.keyword "keyword_*"))
