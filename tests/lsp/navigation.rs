//! Definitions, references and hierarchies.

use serde_json::{Value, json};
use url::Url;

use crate::common::Project;
use crate::common::shapes::SHAPES;
use crate::editor::{Editor, NOTHING, list, text};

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
fn away_from_a_name_a_hierarchy_starts_at_the_innermost_function() {
    let project = Project::new(&[("a.py", "def outer():\n    def inner():\n        pass\n    pass\npass\n")]);
    let mut editor = Editor::of(&project);
    let names = [(2, 9), (3, 5), (4, 1)].map(|(line, column)| editor.item("a.py", line, column)["name"].take());
    assert_eq!(names, [json!("outer.inner"), json!("outer"), Value::Null]);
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
    let file = editor.request("callHierarchy/incomingCalls", json!({ "item": item }))[0]["from"].take();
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
fn a_type_hierarchy_goes_one_step_at_a_time() {
    let project = Project::new(SHAPES);
    let mut editor = Editor::of(&project);
    let mut step = |method: &str, line: u32| -> Vec<String> {
        let item = editor.request("textDocument/prepareTypeHierarchy", editor.at("shapes.py", line, 7))[0].take();
        let found = editor.request(&format!("typeHierarchy/{method}"), json!({ "item": item }));
        list(&found).iter().map(|item| text(&item["name"]).to_owned()).collect()
    };
    assert_eq!(step("subtypes", 0), ["Circle", "Square"]);
    assert_eq!(step("subtypes", 10), ["Tile"]);
    assert_eq!(step("supertypes", 18), ["Square"]);
    assert_eq!(step("supertypes", 0), NOTHING);
    assert_eq!(editor.request("textDocument/prepareTypeHierarchy", editor.at("shapes.py", 1, 8)), Value::Null);
}

#[test]
fn an_outline_is_nested_if_the_editor_can_show_that() {
    fn written(symbols: &Value) -> String {
        let one = |symbol: &Value| format!("{}({})", text(&symbol["name"]), written(&symbol["children"]));
        list(symbols).iter().map(one).collect::<Vec<_>>().join(" ")
    }
    let project =
        Project::new(&[("a.ts", "class A {\n  x = 1;\n  run() { function inner() {} }\n}\nfunction b() {}\n")]);
    for (nests, expected) in [(true, "A(x() run(inner())) b()"), (false, "A() x() run() inner() b()")] {
        let can = json!({ "textDocument": { "documentSymbol": { "hierarchicalDocumentSymbolSupport": nests } } });
        let mut editor = Editor::opening(&project, &project.root, can);
        assert_eq!(written(&editor.request("textDocument/documentSymbol", editor.document("a.ts"))), expected);
    }
}

#[test]
fn a_search_finds_the_keys_of_settings_where_they_are_written() {
    let project = Project::new(&[
        ("a.yaml", "é: {ü: 1, &x 'pool_size': 2}\n"),
        ("b.json", "{\"é\": {\"ü\": 1,\"pool_size\": 2}}"),
        ("c.toml", "'é' = {'ü'=1,  pool_size = 2}"),
    ]);
    let found = Editor::of(&project).request("workspace/symbol", json!({ "query": "pool_si" }));
    assert_eq!(list(&found).len(), 3);
    for (key, start) in list(&found).iter().zip([14, 15, 15]) {
        assert_eq!((text(&key["name"]), text(&key["containerName"]), &key["kind"]), ("pool_size", "é", &json!(20)));
        assert_eq!(key["location"]["range"], crate::editor::range((0, start), (0, start + 9)));
    }
}

#[test]
fn a_search_finds_a_name_and_its_beginning() {
    let project = Project::new(SHAPES);
    let mut editor = Editor::of(&project);
    let found = editor.request("workspace/symbol", json!({ "query": "Circle.area" }));
    assert_eq!((text(&found[0]["name"]), text(&found[0]["containerName"])), ("area", "Circle"));
    assert_eq!(found[0]["location"]["range"]["start"], json!({ "line": 6, "character": 8 }));
    assert_eq!(editor.request("workspace/symbol", json!({ "query": "repo" }))[0]["name"], "report");
    assert_eq!(editor.request("workspace/symbol", json!({ "query": "square_on" }))[0]["name"], "square_only");
    assert_eq!(editor.request("workspace/symbol", json!({ "query": "" })), json!([]));
}
