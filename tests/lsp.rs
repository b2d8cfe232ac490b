//! `callweave lsp`, as an editor sees it.
//!
//! A place is written `file:line:start-end`, counted from 0 as the protocol does.

mod common;

use std::path::Path;
use std::process::Command;

use common::Project;
use common::peer::{Framing, Peer};
use common::shapes::SHAPES;
use serde_json::{Value, json};
use url::Url;

struct Editor {
    peer: Peer,
    /// Ends in a slash.
    root: String,
    capabilities: Value,
}

fn folder_uri(folder: &Path) -> String {
    Url::from_directory_path(folder).unwrap().into()
}

impl Editor {
    fn of(project: &Project) -> Self {
        Self::opening(project, &project.root, json!({}))
    }

    /// Starts elsewhere, so that only the workspace folder tells the server where the project is.
    fn opening(project: &Project, folder: &Path, capabilities: Value) -> Self {
        let folders = json!([{ "name": "project", "uri": folder_uri(folder) }]);
        let greeting = json!({ "rootUri": null, "workspaceFolders": folders, "capabilities": capabilities });
        Self::start(
            project.command(&["lsp", "--syntax-only", "--stdio"]).current_dir(project.beside("home")),
            folder,
            greeting,
        )
    }

    fn start(command: &mut Command, root: &Path, greeting: Value) -> Self {
        let mut peer = Peer::start(command, Framing::Headers);
        let capabilities = peer.request("initialize", greeting)["capabilities"].take();
        peer.notify("initialized", json!({}));
        Self { peer, root: folder_uri(root), capabilities }
    }

    fn at(&self, file: &str, line: u32, character: u32) -> Value {
        let uri = format!("{}{file}", self.root);
        json!({ "textDocument": { "uri": uri }, "position": { "line": line, "character": character } })
    }

    fn places(&mut self, method: &str, params: Value) -> Vec<String> {
        let found = self.peer.request(method, params);
        let file = |location: &Value| location["uri"].as_str().unwrap().strip_prefix(&self.root).unwrap().to_owned();
        list(&found).iter().map(|location| format!("{}:{}", file(location), span(&location["range"]))).collect()
    }

    fn definition(&mut self, file: &str, line: u32, character: u32) -> Vec<String> {
        self.places("textDocument/definition", self.at(file, line, character))
    }

    fn implementations(&mut self, file: &str, line: u32, character: u32) -> Vec<String> {
        self.places("textDocument/implementation", self.at(file, line, character))
    }

    fn references(&mut self, file: &str, line: u32, character: u32, with_declaration: bool) -> Vec<String> {
        let mut params = self.at(file, line, character);
        params["context"] = json!({ "includeDeclaration": with_declaration });
        self.places("textDocument/references", params)
    }

    fn item(&mut self, file: &str, line: u32, character: u32) -> Value {
        self.peer.request("textDocument/prepareCallHierarchy", self.at(file, line, character))[0].clone()
    }

    fn incoming(&mut self, item: &Value) -> Vec<String> {
        self.calls("callHierarchy/incomingCalls", "from", item)
    }

    fn outgoing(&mut self, item: &Value) -> Vec<String> {
        self.calls("callHierarchy/outgoingCalls", "to", item)
    }

    /// Each is written as its name, its detail and where the calls are.
    fn calls(&mut self, method: &str, end: &str, item: &Value) -> Vec<String> {
        let describe = |call: &Value| {
            let [name, detail] = ["name", "detail"].map(|key| call[end][key].as_str().unwrap());
            format!("{name} {detail} {}", list(&call["fromRanges"]).iter().map(span).collect::<Vec<_>>().join(" "))
        };
        list(&self.peer.request(method, json!({ "item": item }))).iter().map(describe).collect()
    }
}

fn list(value: &Value) -> &[Value] {
    if value.is_null() { &[] } else { value.as_array().unwrap() }
}

fn span(range: &Value) -> String {
    assert_eq!(range["start"]["line"], range["end"]["line"]);
    format!("{}:{}-{}", range["start"]["line"], range["start"]["character"], range["end"]["character"])
}

const NOTHING: [&str; 0] = [];

#[test]
fn only_what_works_is_advertised() {
    let expected = json!({
        "positionEncoding": "utf-16",
        "definitionProvider": true,
        "referencesProvider": true,
        "implementationProvider": true,
        "callHierarchyProvider": true,
    });
    assert_eq!(Editor::of(&Project::new(SHAPES)).capabilities, expected);
}

#[test]
fn definition_gives_what_the_name_stands_for() {
    let project = Project::new(SHAPES);
    let mut editor = Editor::of(&project);
    for character in [17, 19, 21] {
        assert_eq!(editor.definition("app.py", 5, character), ["shapes.py:1:8-12"]);
    }
    assert_eq!(editor.definition("app.py", 13, 11), ["shapes.py:10:6-12"], "the class, not its constructor");
    assert_eq!(editor.definition("app.py", 1, 19), ["shapes.py:0:6-11"], "an imported name");
    assert_eq!(editor.definition("app.py", 1, 6), ["shapes.py:0:0-0"], "a module");
    assert_eq!(editor.definition("app.py", 4, 5), ["app.py:4:4-10"], "a definition itself");
    assert_eq!(editor.definition("app.py", 0, 8), NOTHING, "a library");
    assert_eq!(editor.definition("app.py", 5, 5), NOTHING, "a keyword");
}

#[test]
fn references_include_dispatch_and_the_declaration_if_asked() {
    let project = Project::new(SHAPES);
    let mut editor = Editor::of(&project);
    assert_eq!(editor.references("shapes.py", 6, 8, false), ["app.py:5:17-21"]);
    assert_eq!(editor.references("shapes.py", 6, 8, true), ["app.py:5:17-21", "shapes.py:6:8-12"]);
    assert_eq!(
        editor.references("app.py", 13, 11, false),
        ["app.py:1:26-32", "app.py:8:24-30", "app.py:13:11-17", "shapes.py:18:11-17"]
    );
}

#[test]
fn implementation_gives_overrides_and_subtypes_at_any_depth() {
    let project = Project::new(SHAPES);
    let mut editor = Editor::of(&project);
    assert_eq!(editor.implementations("app.py", 5, 17), ["shapes.py:6:8-12", "shapes.py:14:8-12", "shapes.py:19:8-12"]);
    assert_eq!(
        editor.implementations("shapes.py", 0, 6),
        ["shapes.py:5:6-12", "shapes.py:10:6-12", "shapes.py:18:6-10"]
    );
    assert_eq!(editor.implementations("shapes.py", 6, 8), NOTHING);
}

#[test]
fn a_dispatch_caller_is_the_same_as_on_the_command_line() {
    let project = Project::new(SHAPES);
    let mut editor = Editor::of(&project);
    let item = editor.item("shapes.py", 6, 8);
    assert_eq!(item["name"], "Circle.area");
    assert_eq!(editor.incoming(&item), ["report [dispatch] app.py 5:17-21"]);
    let printed = project.text(&["callers", "Circle.area"]);
    assert!(printed.contains("Called from 1 place:\n  app.py\n    6 report [dispatch]"), "{printed}");
}

#[test]
fn outgoing_calls_reach_overrides_and_constructors() {
    let project = Project::new(SHAPES);
    let mut editor = Editor::of(&project);
    let item = editor.item("app.py", 8, 4);
    assert_eq!(editor.outgoing(&item), ["Square.area shapes.py 9:18-22", "Tile.area [dispatch] shapes.py 9:18-22"]);
    let item = editor.item("app.py", 12, 4);
    assert_eq!(editor.outgoing(&item), ["report app.py 13:4-10", "Square.__init__ shapes.py 13:11-17"]);
    assert_eq!(editor.item("app.py", 13, 11)["name"], "Square.__init__");
}

#[test]
fn callbacks_and_guesses_are_marked() {
    let source = "try:\n    from fast import tidy\nexcept ImportError:\n    from slow import tidy\n\n\
        def either():\n    tidy()\n\ndef later():\n    action = either\n    action()\n";
    let tidy = "def tidy(): pass\n";
    let project = Project::new(&[("app.py", source), ("fast.py", tidy), ("slow.py", tidy)]);
    let mut editor = Editor::of(&project);
    let item = editor.item("app.py", 5, 4);
    assert_eq!(editor.outgoing(&item), ["tidy [inferred] fast.py 6:4-8", "tidy [inferred] slow.py 6:4-8"]);
    assert_eq!(editor.incoming(&item), ["later [callback] app.py 10:4-10"]);
}

#[test]
fn a_top_level_caller_is_a_leaf_with_all_its_calls() {
    let project = Project::new(&[("a.ts", "function run() { stop(); }\nfunction stop() {}\nrun(); run();\n")]);
    let mut editor = Editor::of(&project);
    let item = editor.item("a.ts", 0, 9);
    assert_eq!(editor.incoming(&item), ["a.ts a.ts 2:0-3 2:7-10"]);
    let file = editor.peer.request("callHierarchy/incomingCalls", json!({ "item": item }))[0]["from"].take();
    assert_eq!(editor.incoming(&file), NOTHING);
    assert_eq!(editor.outgoing(&file), ["run a.ts 2:0-3 2:7-10"]);
}

#[test]
fn the_next_question_sees_an_edit_even_about_an_earlier_item() {
    let project = Project::new(&[("a.py", "def run(): pass\n")]);
    let mut editor = Editor::of(&project);
    let item = editor.item("a.py", 0, 4);
    assert_eq!(editor.incoming(&item), NOTHING);
    project.write("a.py", "def new(): run()\ndef run(): pass\n");
    assert_eq!(editor.incoming(&item), ["new a.py 0:11-14"]);
    project.write("a.py", "def new(): pass\ndef other(): new()\n");
    assert_eq!(editor.incoming(&item), NOTHING);
}

#[test]
fn columns_after_an_emoji_are_counted_in_the_agreed_encoding() {
    let project = Project::new(&[("a.ts", "/*😀*/ function é() {}\r\n'😀😀'; é();\r\n")]);
    for (offered, agreed, call, definition, reference) in [
        (json!(["utf-16", "utf-8"]), "utf-8", 12, "a.ts:0:18-20", "a.ts:1:12-14"),
        (json!(["utf-32", "utf-16"]), "utf-16", 8, "a.ts:0:16-17", "a.ts:1:8-9"),
    ] {
        let mut editor =
            Editor::opening(&project, &project.root, json!({ "general": { "positionEncodings": offered } }));
        assert_eq!(editor.capabilities["positionEncoding"], agreed);
        assert_eq!(editor.references("a.ts", 1, call, true), [definition, reference]);
        assert_eq!(editor.definition("a.ts", 1, call - 1), NOTHING);
    }
}

#[test]
fn every_spelling_of_a_uri_is_the_same_file() {
    let project = Project::new(&[("[id]/my page.ts", "import { run } from '../a';\nrun();\nfunction page() {}\n")]);
    project.write("a.ts", "export function run() {}\n");
    let mut editor = Editor::of(&project);
    for file in ["[id]/my page.ts", "%5Bid%5D/my%20page.ts", "%5bid%5d/my%20page.ts"] {
        assert_eq!(editor.definition(file, 1, 0), ["a.ts:0:16-19"], "{file}");
    }
    let uri = Url::parse(editor.item("[id]/my page.ts", 2, 9)["uri"].as_str().unwrap()).unwrap();
    assert_eq!(uri.to_file_path(), Ok(project.root.join("[id]/my page.ts")));
}

#[cfg(unix)]
#[test]
fn answers_keep_the_link_through_which_the_root_was_opened() {
    let project = Project::new(SHAPES);
    let link = project.beside("home").join("link");
    std::os::unix::fs::symlink(&project.root, &link).unwrap();
    assert_eq!(Editor::opening(&project, &link, json!({})).definition("app.py", 5, 17), ["shapes.py:1:8-12"]);
}

#[test]
fn the_root_is_the_named_one_or_else_the_editors_or_else_the_current() {
    let (project, other) = (Project::new(SHAPES), Project::new(&[]));
    let lsp = ["lsp", "--syntax-only"];
    let mut named = other.command(&lsp);
    named.arg("--root").arg(&project.root);
    for (mut command, root_uri) in [
        (named, Some(folder_uri(&other.root))),
        (other.command(&lsp), Some(folder_uri(&project.root))),
        (project.command(&lsp), None),
    ] {
        let mut editor = Editor::start(&mut command, &project.root, json!({ "rootUri": root_uri, "capabilities": {} }));
        assert_eq!(editor.definition("app.py", 5, 17), ["shapes.py:1:8-12"], "{command:?}");
    }
}

#[test]
fn places_that_are_not_in_the_project_give_nothing() {
    let project = Project::new(SHAPES);
    std::fs::write(project.beside("home").join("app.py"), "def run(): pass\n").unwrap();
    let mut editor = Editor::of(&project);
    for (file, line, character) in [
        ("../home/app.py", 0, 4),
        ("missing.py", 0, 0),
        ("callweave.toml", 0, 0),
        ("", 0, 0),
        ("app.py", 999, 0),
        ("app.py", u32::MAX, u32::MAX),
    ] {
        assert_eq!(editor.definition(file, line, character), NOTHING, "{file}:{line}");
        assert_eq!(editor.item(file, line, character), Value::Null, "{file}:{line}");
    }
    let mut unsaved = editor.at("app.py", 5, 17);
    unsaved["textDocument"]["uri"] = "untitled:Untitled-1".into();
    assert_eq!(editor.places("textDocument/definition", unsaved), NOTHING);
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
fn a_broken_config_or_a_refused_root_is_explained() {
    let project = Project::new(SHAPES);
    project.write("callweave.toml", "exclude = 3\n");
    for (folder, cause) in [(&project.root, "callweave.toml:1"), (&project.beside("home"), "home folder")] {
        let mut editor = Editor::opening(&project, folder, json!({}));
        let reply = editor.peer.exchange("textDocument/definition", editor.at("app.py", 5, 17));
        assert!(reply["error"]["message"].as_str().unwrap().contains(cause), "{reply}");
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
