//! The handshake, what the server says unasked, bad input and the end.

use serde_json::{Value, json};

use crate::common::peer::{Framing, Peer, wait_for};
use crate::common::shapes::SHAPES;
use crate::common::{Project, assert_contains, assert_lacks};
use crate::editor::{Editor, list, text};

fn providers(editor: &Editor) -> Vec<&str> {
    let mut offered: Vec<_> =
        editor.capabilities.as_object().unwrap().keys().filter_map(|key| key.strip_suffix("Provider")).collect();
    offered.sort_unstable();
    offered
}

#[test]
fn a_companion_offers_nothing_that_an_editor_would_show_twice() {
    let project = Project::new(SHAPES);
    let companion = Editor::greeting(&project, &["--syntax-only", "--companion"], json!({ "capabilities": {} }));
    let shared = ["callHierarchy", "codeAction", "codeLens", "executeCommand", "hover", "inlayHint", "typeHierarchy"];
    assert_eq!(providers(&companion), shared);
    let standalone = Editor::of(&project);
    let others: Vec<_> = providers(&standalone).into_iter().filter(|provider| !shared.contains(provider)).collect();
    assert_eq!(others, ["definition", "documentSymbol", "implementation", "references", "workspaceSymbol"]);
}

#[test]
fn options_switch_features_off_and_a_wrong_one_is_named_and_ignored() {
    let project = Project::new(SHAPES);
    let greeting = |options| json!({ "capabilities": {}, "initializationOptions": options });
    let off = json!({ "codeLenses": false, "inlayHints": false, "codeActions": false });
    let editor = Editor::greeting(&project, &["--syntax-only", "--companion"], greeting(off));
    assert_eq!(providers(&editor), ["callHierarchy", "executeCommand", "hover", "typeHierarchy"]);

    let mixed = greeting(json!({ "lenses": false, "inlayHints": false }));
    let mut peer = Peer::start(&mut project.command(&["lsp", "--syntax-only"]), Framing::Headers);
    peer.begin("initialize", mixed);
    let said = json!([peer.receive(), peer.receive()]).to_string();
    assert_contains(&said, "`lenses`, expected one of `codeLenses`");
    assert_contains(&said, "codeLensProvider");
    assert_lacks(&said, "inlayHintProvider");
}

#[test]
fn indexing_shows_progress_and_then_a_status() {
    let project = Project::new(SHAPES);
    let held = project.hold_up_indexing();
    let can = json!({ "window": { "workDoneProgress": true } });
    let greeting = json!({ "capabilities": can, "initializationOptions": { "showsStatus": true } });
    let mut editor = Editor::greeting(&project, &["--syntax-only"], greeting);
    let token = editor.expect("window/workDoneProgress/create", Value::Null)["token"].take();
    let begin = editor.expect("$/progress", Value::Null);
    assert_eq!((&begin["token"], &begin["value"]["kind"]), (&token, &json!("begin")));
    assert_contains(text(&begin["value"]["message"]), "the index");

    drop(held);
    while editor.expect("$/progress", Value::Null)["value"]["kind"] != "end" {}
    let status = editor.expect("callweave/status", Value::Null);
    assert_eq!((&status["files"], &status["languages"][0]["language"]), (&json!(2), &json!("python")));
}

#[test]
fn an_editor_is_told_which_process_holds_up_the_index() {
    let project = Project::new(SHAPES);
    let _held = project.hold_up_indexing();
    let told = Editor::of(&project).expect("window/showMessage", Value::Null);
    assert_contains(text(&told["message"]), "(callweave index --syntax-only), which is building the index");
}

#[test]
fn a_cancelled_request_is_given_up_while_many_others_wait() {
    let project = Project::new(SHAPES);
    let held = project.hold_up_indexing();
    let mut editor = Editor::of(&project);
    let at = editor.at("app.py", 5, 17);
    let asked: Vec<_> = (0..600).map(|_| editor.peer.begin("textDocument/definition", at.clone())).collect();
    for cancelled in [asked[599], asked[0]] {
        editor.peer.notify("$/cancelRequest", json!({ "id": cancelled }));
        assert_eq!(editor.reply_to(cancelled)["error"]["code"], -32800);
    }
    drop(held);
    assert_eq!(list(&editor.reply_to(asked[1])["result"]).len(), 1);
}

#[test]
fn malformed_messages_do_not_end_the_server() {
    let project = Project::new(SHAPES);
    let mut editor = Editor::of(&project);
    let stray_reply = br#"{"jsonrpc":"2.0","id":99,"result":null}"#;
    for garbage in [&b"{not json"[..], b"[1]", b"{}", b"\xFF\xFE", b"", br#"{"jsonrpc":"1.0","method":7}"#, stray_reply]
    {
        editor.peer.send(garbage);
    }
    editor.peer.write(b"Content-Length: many\r\n\r\nContent-Length: 99999999999999\r\n\r\nstray");
    editor.peer.notify("textDocument/didOpen", json!({ "textDocument": 7 }));
    assert_eq!(editor.peer.exchange("textDocument/definition", json!({ "position": 7 }))["error"]["code"], -32602);
    assert_eq!(editor.peer.exchange("no/suchMethod", json!({}))["error"]["code"], -32601);
    assert_eq!(editor.definition("app.py", 5, 17), ["shapes.py:1:8-12"]);
}

#[test]
fn a_request_that_cannot_be_handled_gets_an_error_under_its_id() {
    let project = Project::new(SHAPES);
    let mut editor = Editor::of(&project);
    let long_search =
        json!({ "jsonrpc": "2.0", "id": 25, "method": "workspace/symbol", "params": { "query": "a".repeat(300_000) } });
    for (id, request, code) in [
        (21, r#"{"jsonrpc":"2.0","id":21,"method":"$/unknown"}"#, -32601),
        (22, r#"{"jsonrpc":"2.0","id":22,"method":"shutdown","params":"#, -32700),
        (23, r#"{"jsonrpc":"1.0","id":23,"method":"shutdown"}"#, -32600),
        (24, r#"{"jsonrpc":"2.0","id":24}"#, -32600),
        (25, &long_search.to_string(), -32602),
    ] {
        editor.peer.send(request.as_bytes());
        assert_eq!(editor.reply_to(id)["error"]["code"], code, "{id}");
    }
    editor.peer.write(b"Content-Length: 300000000\r\n\r\n{\"id\":26,\"params\":\"");
    assert_contains(text(&editor.reply_to(26)["error"]["message"]), "256 MiB");
    assert_eq!(editor.request("shutdown", json!({})), Value::Null);
}

#[test]
fn a_broken_config_or_a_refused_root_is_explained() {
    let project = Project::new(SHAPES);
    project.write("callweave.toml", "exclude = 3\n");
    for (folder, cause) in [(&project.root, "callweave.toml:1"), (&project.beside("home"), "home folder")] {
        let mut editor = Editor::opening(&project, folder, json!({}));
        let asked = editor.peer.begin("textDocument/definition", editor.at("app.py", 5, 17));
        let reply = editor.reply_to(asked);
        assert!(text(&reply["error"]["message"]).contains(cause), "{reply}");
        assert!(text(&editor.expect("window/showMessage", Value::Null)["message"]).contains(cause));
    }
}

#[test]
fn overlapping_requests_are_all_answered() {
    let project = Project::new(SHAPES);
    let mut editor = Editor::of(&project);
    let at = editor.at("app.py", 5, 17);
    let asked: Vec<_> = (0..20).map(|_| editor.peer.begin("textDocument/definition", at.clone())).collect();
    let replies = asked.iter().map(|_| editor.peer.receive()).filter(|reply| list(&reply["result"]).len() == 1);
    let mut answered: Vec<_> = replies.map(|reply| reply["id"].as_u64().unwrap()).collect();
    answered.sort_unstable();
    assert_eq!(answered, asked);
}

#[test]
fn exit_ends_the_process_and_tells_whether_shutdown_came_first() {
    let project = Project::new(SHAPES);
    let mut orderly = Editor::of(&project).peer;
    assert_eq!(orderly.request("shutdown", Value::Null), Value::Null);
    orderly.notify("exit", Value::Null);
    assert_eq!(orderly.exit_code(), Some(0));

    let mut abrupt = Editor::of(&project).peer;
    abrupt.notify("exit", Value::Null);
    assert_eq!(abrupt.exit_code(), Some(1));
}

#[test]
fn neither_the_handshake_nor_the_end_of_input_waits_for_the_index() {
    let project = Project::new(SHAPES);
    let _held = project.hold_up_indexing();
    let mut editor = Editor::of(&project);
    editor.peer.begin("textDocument/definition", editor.at("app.py", 5, 17));
    editor.peer.close_input();
    assert_eq!(editor.peer.exit_code(), Some(0));
}

#[test]
fn a_rebuilt_index_is_told_again_which_server_runs_or_why_none_does() {
    let served = Project::new(SHAPES).with_servers(&["python"]).map(|project| (project, "/servers/0/server"));
    for (project, field) in served.into_iter().chain([(Project::new(SHAPES), "/servers/0/problems/0")]) {
        let _editor = Editor::greeting(&project, &[], json!({ "capabilities": {} }));
        let told = || project.json(&["status"]).pointer(field).filter(|told| !told.is_null()).cloned();
        let before = wait_for("a report", told);
        project.text(&["index", "--rebuild", "--syntax-only"]);
        assert_eq!(wait_for("the report's return", told), before);
    }
}
