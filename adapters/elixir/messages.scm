; A message is an atom, or a tuple that starts with one. Most such values are plain data, so only those that are sent count.
; Servers often use the same tags, and each has the functions that send to it in its own file.

((arguments . (_) . [(atom) @key (tuple . (atom) @key)] @message) (#set! sent_only) (#set! own_file_first))

((call target: [(identifier) @_name (dot right: (identifier) @_name)] (arguments . (_) . (_) @send))
 (#any-of? @_name "send" "send_after" "call" "cast"))

((call
  target: (identifier) @_keyword
  (arguments . [
    (call target: (identifier) @_name (arguments . [(atom) @key (tuple . (atom) @key)]))
    (binary_operator left: (call target: (identifier) @_name (arguments . [(atom) @key (tuple . (atom) @key)])))
  ])) @arm
 (#eq? @_keyword "def")
 (#any-of? @_name "handle_call" "handle_cast" "handle_info"))
((call
  target: (identifier) @_keyword
  (do_block (stab_clause left: [(arguments . [(atom) @key (tuple . (atom) @key)]) (binary_operator left: (arguments . [(atom) @key (tuple . (atom) @key)]))]) @arm))
 (#eq? @_keyword "receive"))
