//! Lenses, hints, actions and hovers, and the lists that they open.

use serde_json::{Value, json};

use crate::common::Project;
use crate::common::shapes::SHAPES;
use crate::editor::{Editor, list, range, text};

fn hover(editor: &mut Editor, file: &str, line: u32, character: u32) -> String {
    let hover = editor.request("textDocument/hover", editor.at(file, line, character));
    text(&hover["contents"]["value"]).replace(&editor.root, "")
}

/// The command of the lens with this title.
fn lens(editor: &mut Editor, file: &str, title: &str) -> Value {
    editor.lenses(file).into_iter().find(|lens| lens["command"]["title"] == title).unwrap()["command"].take()
}

#[test]
fn lenses_count_through_dispatch() {
    let project = Project::new(SHAPES);
    let expected = [
        "0 3 references",
        "0 3 subtypes",
        "1 1 caller",
        "1 3 implementations",
        "5 no known references",
        "6 1 caller",
        "6 overrides 1 method",
        "10 3 references",
        "10 1 subtype",
        "11 1 caller",
        "14 2 callers",
        "14 1 implementation",
        "14 overrides 1 method",
        "18 no known references",
        "19 2 callers",
        "19 overrides 2 methods",
    ];
    assert_eq!(Editor::of(&project).lens_titles("shapes.py"), expected);
}

#[test]
fn guesses_and_unresolved_namesakes_are_told_apart_from_facts() {
    let source = "try:\n    from fast import tidy\nexcept ImportError:\n    from slow import tidy\n\
        tidy()\ndef use(thing): thing.tidy()\n";
    let tidy = "def tidy(): pass\n";
    let project = Project::new(&[("app.py", source), ("fast.py", tidy), ("slow.py", tidy)]);
    assert_eq!(Editor::of(&project).lens_titles("fast.py"), ["0 1 caller (1 inferred)", "0 1 possible use"]);
}

#[test]
fn a_prototype_has_the_callers_of_its_body() {
    let body = "#include \"a.h\"\nvoid run(void) {}\nint main(void) { run(); }\n";
    let project = Project::new(&[("a.h", "void run(void);\n"), ("a.c", body)]);
    let mut editor = Editor::of(&project);
    let command = lens(&mut editor, "a.h", "1 caller");
    assert_eq!(editor.places("workspace/executeCommand", command), ["a.c:2:17-20"]);
}

#[test]
fn hints_say_the_same_at_the_end_of_the_lines_asked_for() {
    let project = Project::new(SHAPES);
    let mut editor = Editor::of(&project);
    let mut params = editor.document("shapes.py");
    params["range"] = range((1, 0), (4, 0));
    let at = json!({ "line": 1, "character": 19 });
    let expected = json!([{ "position": at, "label": "1 caller · 3 implementations", "paddingLeft": true }]);
    assert_eq!(editor.request("textDocument/inlayHint", params), expected);
}

#[test]
fn actions_open_the_same_lists_and_are_no_fixes() {
    let project = Project::new(SHAPES);
    let mut editor = Editor::of(&project);
    let mut params = editor.document("app.py");
    (params["range"], params["context"]) = (range((5, 18), (5, 18)), json!({ "diagnostics": [] }));
    let actions = editor.request("textDocument/codeAction", params.clone());
    let titles: Vec<_> = list(&actions).iter().map(|action| text(&action["title"])).collect();
    assert_eq!(titles, ["Shape.area: 1 caller", "Shape.area: 3 implementations"]);
    assert_eq!(editor.places("workspace/executeCommand", actions[0]["command"].clone()), ["app.py:5:17-21"]);

    params["context"]["only"] = json!(["source.fixAll"]);
    assert_eq!(editor.request("textDocument/codeAction", params), Value::Null);
}

#[test]
fn a_list_is_a_choice_where_the_editor_can_open_a_place_and_else_a_message() {
    let project = Project::new(SHAPES);
    let can = json!({ "window": { "showMessage": {}, "showDocument": { "support": true } } });
    let mut editor = Editor::opening(&project, &project.root, can);
    let command = lens(&mut editor, "shapes.py", "2 callers");
    editor.request("workspace/executeCommand", command.clone());
    let second = json!({ "title": "square_only app.py:10 (scope)" });
    let choice = editor.expect("window/showMessageRequest", second.clone());
    assert_eq!(choice["actions"], json!([{ "title": "report app.py:6 (dispatch, scope)" }, second]));
    assert_eq!(editor.expect("window/showDocument", json!({ "success": true }))["selection"], range((9, 18), (9, 22)));

    let mut plain = Editor::of(&project);
    plain.request("workspace/executeCommand", command);
    assert_eq!(
        plain.expect("window/showMessage", Value::Null)["message"],
        "Square.area: 2 callers\n- report app.py:6 (dispatch, scope)\n- square_only app.py:10 (scope)"
    );
    let wrong = json!({ "command": "callweave.list", "arguments": [7] });
    assert_eq!(plain.peer.exchange("workspace/executeCommand", wrong)["error"]["code"], -32602);
}

#[test]
fn names_stay_text_in_an_editor_that_reads_messages_as_markdown() {
    let project = Project::new(&[("__main__.py", "def __a__(): __b__()\ndef __b__(): pass\n")]);
    let greeting = json!({ "capabilities": {}, "initializationOptions": { "markdownMessages": true } });
    let mut editor = Editor::greeting(&project, &["--syntax-only"], greeting);
    let command = lens(&mut editor, "__main__.py", "1 caller");
    editor.request("workspace/executeCommand", command);
    let message = editor.expect("window/showMessage", Value::Null)["message"].take();
    assert_eq!(message, "`__b__`: 1 caller\n- `__a__` \\_\\_main\\_\\_.py:1 (scope)");
}

#[test]
fn a_hover_gives_callers_and_overrides_with_their_evidence() {
    let project = Project::new(SHAPES);
    let can = json!({ "textDocument": { "hover": { "contentFormat": ["markdown"] } } });
    let mut companion = Editor::greeting(&project, &["--syntax-only", "--companion"], json!({ "capabilities": can }));
    assert_eq!(
        hover(&mut companion, "shapes.py", 6, 8),
        "`Circle.area`: **1 caller**\n- `report` [app.py:6](app.py#L6) (dispatch, scope)\n\n\
         **overrides 1 method**\n- `Shape.area` [shapes.py:2](shapes.py#L2) (scope)"
    );

    let mut standalone = Editor::of(&project);
    let plain = hover(&mut standalone, "app.py", 5, 17);
    assert!(plain.starts_with("def area(self)\n\nHow much it covers.\n\nShape.area: 1 caller\n"), "{plain}");
    let uncalled = hover(&mut standalone, "app.py", 12, 4);
    assert!(uncalled.contains("main: no known callers\n\nA language server has yet to check"), "{uncalled}");
    assert_eq!(standalone.request("textDocument/hover", standalone.at("app.py", 5, 5)), Value::Null);
}

#[test]
fn lenses_and_hints_are_refreshed_after_an_edit_in_a_buffer_or_on_disk() {
    let project = Project::new(&[("a.py", "def run(): pass\n"), ("b.py", "")]);
    let can = json!({ "codeLens": { "refreshSupport": true }, "inlayHint": { "refreshSupport": true } });
    let mut editor = Editor::opening(&project, &project.root, json!({ "workspace": can }));
    let refreshed = |editor: &mut Editor| {
        editor.expect("workspace/codeLens/refresh", Value::Null);
        editor.expect("workspace/inlayHint/refresh", Value::Null);
        editor.lens_titles("a.py")
    };
    assert_eq!(refreshed(&mut editor), ["0 no known callers"]);
    project.write("b.py", "import a\na.run()\n");
    assert_eq!(refreshed(&mut editor), ["0 1 caller"]);
    editor.open("b.py", "import a\na.run()\n");
    editor.replace("b.py", (2, 0), (2, 0), "a.run()\n");
    while refreshed(&mut editor) != ["0 2 callers"] {}
}

#[test]
fn a_real_servers_answer_refreshes_the_lenses_and_outlives_typing() {
    let source = include_str!("../../fixtures/py_needs_server/main.py");
    let project = Project::new(&[("main.py", source)]);
    let Some(project) = project.with_servers(&["ty"]) else { return };
    let can = json!({ "workspace": { "codeLens": { "refreshSupport": true } } });
    let mut editor = Editor::greeting(&project, &[], json!({ "capabilities": can }));
    while !editor.lens_titles("main.py").contains(&"9 1 caller".to_owned()) {
        editor.expect("workspace/codeLens/refresh", Value::Null);
    }
    assert!(hover(&mut editor, "main.py", 9, 8).contains("- show main.py:16 (server)"));

    editor.open("main.py", &format!("\n{source}"));
    assert!(hover(&mut editor, "main.py", 10, 8).contains("- show main.py:17 (inferred)"));
}
