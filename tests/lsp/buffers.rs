//! Unsaved changes.

use serde_json::{Value, json};

use crate::common::shapes::SHAPES;
use crate::common::{Project, column};
use crate::editor::{Editor, NOTHING, range};

const SHAPES_PY: &str = SHAPES[0].1;
const APP_PY: &str = SHAPES[1].1;

#[test]
fn an_unsaved_call_counts_in_the_editor_alone_and_until_it_is_closed() {
    let project = Project::new(SHAPES);
    let mut editor = Editor::of(&project);
    editor.open("app.py", APP_PY);
    editor.replace("app.py", (2, 0), (2, 0), "def draft(shape: Shape):\n    shape.area()\n");
    assert_eq!(editor.references("shapes.py", 6, 8, false), ["app.py:3:10-14", "app.py:7:17-21"]);
    assert!(project.text(&["callers", "Circle.area"]).contains("Called from 1 place"));
    for entry in std::fs::read_dir(project.root.join(".callweave")).unwrap() {
        let bytes = std::fs::read(entry.unwrap().path()).unwrap_or_default();
        assert!(!bytes.windows(5).any(|window| window == b"draft"));
    }

    editor.peer.notify("textDocument/didClose", editor.document("app.py"));
    assert_eq!(editor.references("shapes.py", 6, 8, false), ["app.py:5:17-21"]);
}

#[test]
fn a_change_that_holds_half_an_emoji_is_applied() {
    let project = Project::new(&[("a.py", "def run(): pass\nrun()\n")]);
    let mut editor = Editor::of(&project);
    editor.open("a.py", "def run(): pass\nrun()\n");
    let mut params = editor.document("a.py");
    params["textDocument"]["version"] = 1.into();
    params["contentChanges"] = json!([{ "range": range((1, 0), (1, 0)), "text": "'HALF'; " }]);
    let change = json!({ "jsonrpc": "2.0", "method": "textDocument/didChange", "params": params });
    editor.peer.send(change.to_string().replace("HALF", r"\ud83d").as_bytes());
    assert_eq!(editor.references("a.py", 0, 4, false), ["a.py:1:5-8"]);
}

#[test]
fn an_unsaved_rename_changes_what_other_files_mean() {
    let project = Project::new(&[("a.py", "def old(): pass\n"), ("b.py", "import a\na.old()\na.new()\n")]);
    let mut editor = Editor::of(&project);
    editor.open("a.py", "\ndef new(): pass\n");
    assert_eq!(editor.definition("b.py", 1, 2), NOTHING);
    assert_eq!(editor.definition("b.py", 2, 2), ["a.py:1:4-7"]);
}

#[test]
fn buffers_and_the_disk_can_change_by_turns() {
    let project = Project::new(&[("a.py", "def run(): pass\n"), ("b.py", "")]);
    let mut editor = Editor::of(&project);
    editor.open("a.py", "\ndef run(): pass\n");
    assert_eq!(editor.lens_titles("a.py"), ["1 no known callers"]);
    project.write("b.py", "import a\na.run()\n");
    assert_eq!(editor.lens_titles("a.py"), ["1 1 caller"]);
    project.text(&["index", "--rebuild", "--syntax-only"]);
    editor.open("b.py", "import a\na.run()\na.run()\n");
    assert_eq!(editor.lens_titles("a.py"), ["1 2 callers"]);
    std::fs::remove_file(project.root.join("b.py")).unwrap();
    assert_eq!(editor.lens_titles("a.py"), ["1 no known callers"]);
}

#[test]
fn every_half_typed_state_gives_what_saving_it_would() {
    let (typed, saved) = (Project::new(SHAPES), Project::new(SHAPES));
    let (mut typist, mut saver) = (Editor::of(&typed), Editor::of(&saved));
    for length in (0..SHAPES_PY.len()).step_by(17) {
        typist.open("shapes.py", &SHAPES_PY[..length]);
        saved.write("shapes.py", &SHAPES_PY[..length]);
        for file in ["shapes.py", "app.py"] {
            assert_eq!(typist.lens_titles(file), saver.lens_titles(file), "{file} after {length} bytes");
        }
        assert_eq!(typist.implementations("app.py", 5, 17), saver.implementations("app.py", 5, 17));
    }
}

#[test]
fn changes_and_questions_keep_their_order_while_the_index_is_busy() {
    let project = Project::new(&[("a.py", "def run(): pass\n")]);
    let held = project.hold_up_indexing();
    let mut editor = Editor::of(&project);
    editor.open("a.py", "def run(): pass\n");
    let mut asked = Vec::new();
    for line in 1..=10 {
        editor.replace("a.py", (line, 0), (line, 0), "run()\n");
        asked.push(editor.peer.begin("textDocument/codeLens", editor.document("a.py")));
    }
    drop(held);
    let mut replies: Vec<_> = asked.iter().map(|_| editor.peer.receive()).collect();
    replies.sort_by_key(|reply| reply["id"].as_u64());
    for (calls, reply) in (1..).zip(&replies).skip(1) {
        assert_eq!(reply["result"][0]["command"]["title"], format!("{calls} callers"));
    }
}

#[test]
fn changes_count_columns_in_the_agreed_encoding() {
    let source = "function run() {}\r\n'😀'; xxx();\r\n";
    let project = Project::new(&[("a.ts", source)]);
    for (encoding, column) in [("utf-8", 8), ("utf-16", 6)] {
        let can = json!({ "general": { "positionEncodings": [encoding] } });
        let mut editor = Editor::opening(&project, &project.root, can);
        editor.open("a.ts", source);
        editor.replace("a.ts", (1, column), (1, column + 3), "run");
        assert_eq!(editor.references("a.ts", 0, 9, false), [format!("a.ts:1:{column}-{}", column + 3)]);
    }
}

#[test]
fn changes_that_make_no_sense_do_no_harm() {
    let project = Project::new(&[("a.ts", "")]);
    let mut editor = Editor::of(&project);
    editor.replace("a.ts", (0, 0), (0, 0), "never opened");
    editor.open("a.ts", "//😀\nxx");
    editor.replace("a.ts", (0, 3), (0, 3), "into a character");
    editor.replace("a.ts", (1, 2), (1, 0), "function run() {}");
    editor.replace("a.ts", (u32::MAX, u32::MAX), (u32::MAX, u32::MAX), "\nrun();");
    editor.open("never-saved.ts", "function other() {}");
    assert_eq!(editor.references("a.ts", 1, 9, false), ["a.ts:2:0-3"]);
    assert_eq!(editor.request("textDocument/codeLens", editor.document("never-saved.ts")), Value::Null);
}

#[test]
fn a_search_by_words_sees_unsaved_symbols_and_not_those_that_they_replace() {
    let project =
        Project::new(&[("a.py", "def load_old(): pass\ndef load_kept(): pass\n"), ("b.py", "def load_far(): pass\n")]);
    let mut editor = Editor::of(&project);
    for fresh in ["load_first", "load_second"] {
        editor.open("a.py", &format!("def {fresh}(): pass\ndef load_kept(): pass\n"));
        let mut found = column(&editor.request("workspace/symbol", json!({ "query": "load" })), "/name");
        found.sort_by_key(|name| (name == fresh, name.clone()));
        assert_eq!(found, ["load_far", "load_kept", fresh]);
    }
}
