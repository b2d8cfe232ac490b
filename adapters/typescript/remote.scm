; Calls into another process.

; Tauri

((call_expression
  function: [(identifier) @_name (member_expression property: (_) @_name) (await_expression (identifier) @_name)]
  arguments: (arguments . (string) @key)) @emit
 (#eq? @_name "invoke")
 (#set! channel "tauri")
 (#set! any_language)
 (#set! requires "@tauri-apps/api"))
((call_expression function: (member_expression) @_name arguments: (arguments . (string) @key)) @emit
 (#match? @_name "__TAURI__\\.(\\w+\\.)?invoke$")
 (#set! channel "tauri")
 (#set! any_language))

; Electron. A handler that is written in place is named after its channel.

((call_expression function: (member_expression) @_name arguments: (arguments . (_) @key . (_) @value)) @listen
 (#match? @_name "\\bipcMain\\.(handle|handleOnce|on|once)$")
 (#set! channel "electron main"))
((call_expression function: (member_expression) @_name arguments: (arguments . (_) @key)) @emit
 (#match? @_name "\\bipcRenderer\\.(invoke|send|sendSync)$")
 (#set! channel "electron main"))
((call_expression function: (member_expression) @_name arguments: (arguments . (_) @key . (_) @value)) @listen
 (#match? @_name "\\bipcRenderer\\.(on|once)$")
 (#set! channel "electron renderer"))
((call_expression function: (member_expression) @_name arguments: (arguments . (_) @key)) @emit
 (#match? @_name "\\b(webContents\\??\\.send|sender\\.send|event\\.reply)$")
 (#set! channel "electron renderer")
 (#set! requires "electron"))
((call_expression
  function: (member_expression) @_name
  arguments: (arguments
    . [(string (string_fragment) @name) (member_expression property: (_) @name)]
    . [(arrow_function) (function_expression !name)] @define.function))
 (#match? @_name "\\bipc(Main|Renderer)\\.(handle|handleOnce|on|once)$")
 (#set! hidden)
 (#set! requires "ipcMain ipcRenderer"))

; gRPC

((call_expression
  function: (member_expression property: (_) @_method)
  arguments: (arguments . (_) @key . (object [
    (pair key: (_) @key value: (_) @value) @listen
    (shorthand_property_identifier) @key @value @listen
    (method_definition name: (_) @key) @value @listen
  ])))
 (#eq? @_method "addService")
 (#set! name_pattern "(\\w+?)(?:\\.service|Service)$")
 (#set! key "{} {lowercase}")
 (#set! channel "grpc")
 (#set! any_language)
 (#set! requires "@grpc/grpc-js grpc"))
((call_expression function: (member_expression object: [(identifier) (member_expression)] @maker
  property: (_) @key)) @emit
 (#set! name_pattern "=\\s*new (?:\\w+\\.)*(\\w+?)(?:(?:Promise)?Client)?\\(")
 (#set! key "{} {lowercase}")
 (#set! channel "grpc")
 (#set! any_language)
 (#set! requires "@grpc/grpc-js grpc grpc-web"))
