(template_literal_type) @token.string
(this_type) @token.keyword
(index_signature name: (_) @token.name)
