; A MyBatis mapper. An attribute's value is read as a word, so that its quotes are no part of a name.

((Attribute (Name) @_attribute (AttValue) @words)
 (#any-of? @_attribute "id" "refid" "property" "select" "resultMap" "extends")
 (#set! name_pattern "^.([\\w.]+).$"))

; Java code cannot name a statement, but runs it through the method that the namespace and the id name.
((element (STag . (Name) @_tag (Attribute (Name) @_id (AttValue) @name)) (content) @body) @define.function
 (#any-of? @_tag "select" "insert" "update" "delete" "sql" "resultMap")
 (#eq? @_id "id")
 (#set! hidden) (#set! private))
((element
  (STag (Attribute (Name) @_namespace (AttValue) @key))
  (content (element (STag . (Name) @_tag (Attribute (Name) @_id (AttValue) @key))) @value @listen))
 (#eq? @_namespace "namespace")
 (#any-of? @_tag "select" "insert" "update" "delete")
 (#eq? @_id "id")
 (#set! key "{}.{}") (#set! channel "statement"))
((element
  (STag (Attribute (Name) @_namespace (AttValue) @path))
  (content (element (STag . (Name) @_tag (Attribute (Name) @_id (AttValue) @name @member)))))
 (#eq? @_namespace "namespace")
 (#any-of? @_tag "select" "insert" "update" "delete")
 (#eq? @_id "id")
 (#set! mention))

((element (STag . (Name) @_tag)) @access @body (#any-of? @_tag "select" "insert" "update" "delete" "sql"))

; Fragments, result maps and nested statements, by their id alone or with their namespace

((element (STag . (Name) @_tag (Attribute (Name) @_id (AttValue) @key))) @value @listen
 (#any-of? @_tag "select" "sql" "resultMap")
 (#eq? @_id "id")
 (#set! channel "fragment") (#set! scope_only))
((element
  (STag (Attribute (Name) @_namespace (AttValue) @key))
  (content (element (STag . (Name) @_tag (Attribute (Name) @_id (AttValue) @key))) @value @listen))
 (#eq? @_namespace "namespace")
 (#any-of? @_tag "select" "sql" "resultMap")
 (#eq? @_id "id")
 (#set! key "{}.{}") (#set! channel "fragment"))
((Attribute (Name) @_attribute (AttValue) @key @emit)
 (#any-of? @_attribute "refid" "select" "resultMap" "extends")
 (#set! channel "fragment"))

; Classes, and their properties

((Attribute (Name) @_attribute (AttValue) @reference)
 (#any-of? @_attribute "namespace" "type" "resultType" "parameterType" "ofType" "javaType" "typeHandler")
 (#match? @reference "^.\\w+(\\.\\w+)+.$")
 (#not-match? @reference "^.java\\.")
 (#set! name_pattern "^.(.+).$") (#set! separator "."))
((element
  (STag (Attribute (Name) @_type (AttValue) @object))
  (content (element (_ (Attribute (Name) @_property (AttValue) @name @member)))))
 (#any-of? @_type "type" "ofType" "javaType")
 (#eq? @_property "property")
 (#set! separator "."))
((CharData) @words (#set! name_pattern "[#$][{]\\s*(\\w+)\\s*[,}]"))
((element
  (STag (Attribute (Name) @_type (AttValue) @object))
  (content [(CharData) @name @member
            (element (content [(CharData) @name @member (element (content (CharData) @name @member))]))]))
 (#eq? @_type "parameterType")
 (#match? @object "^.\\w+(\\.\\w+)+.$")
 (#not-match? @object "^.java\\."))
((Attribute (Name) @_attribute (AttValue) @words) (#eq? @_attribute "test")
  (#set! name_pattern "(?:^.|\\s(?:and|or)\\s)\\s*(\\w+)"))
((element
  (STag (Attribute (Name) @_type (AttValue) @object))
  (content [(element (STag (Attribute (Name) @_test (AttValue) @name @member)))
            (element (content (element (STag (Attribute (Name) @_test (AttValue) @name @member)))))]))
 (#eq? @_type "parameterType")
 (#eq? @_test "test")
 (#match? @object "^.\\w+(\\.\\w+)+.$")
 (#not-match? @object "^.java\\."))

(Comment) @token.comment
