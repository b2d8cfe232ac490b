//! Which project a question goes to.

use serde_json::json;

use crate::common::Project;
use crate::common::shapes::SHAPES;
use crate::editor::{Editor, NOTHING, folder_uri, list};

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
fn each_workspace_folder_is_a_project_while_it_is_open() {
    let projects = ["", "\n", "\n\n"].map(|gap| Project::new(&[("a.py", &format!("run()\n{gap}def run(): pass\n"))]));
    let [first, second, third] = projects.each_ref().map(|one| json!({ "name": "", "uri": folder_uri(&one.root) }));
    let greeting = json!({ "workspaceFolders": [first, second], "capabilities": {} });
    let mut editor = Editor::greeting(&projects[0], &["--syntax-only"], greeting);
    let definitions = |editor: &mut Editor| {
        projects.each_ref().map(|project| {
            editor.root = folder_uri(&project.root);
            editor.definition("a.py", 0, 0).concat()
        })
    };
    assert_eq!(definitions(&mut editor), ["a.py:1:4-7", "a.py:2:4-7", ""]);
    assert_eq!(list(&editor.request("workspace/symbol", json!({ "query": "run" }))).len(), 2);

    let event = json!({ "added": [third], "removed": [first] });
    editor.peer.notify("workspace/didChangeWorkspaceFolders", json!({ "event": event }));
    assert_eq!(definitions(&mut editor), ["", "a.py:2:4-7", "a.py:3:4-7"]);
}

#[test]
fn a_file_belongs_to_the_innermost_folder() {
    let project = Project::new(&[("main.py", "from lib.a import run\nrun()\n"), ("lib/a.py", "def run(): pass\n")]);
    let folders =
        [project.root.join("lib"), project.root.clone()].map(|at| json!({ "name": "", "uri": folder_uri(&at) }));
    let greeting = json!({ "workspaceFolders": folders, "capabilities": {} });
    let mut editor = Editor::greeting(&project, &["--syntax-only"], greeting);
    assert_eq!(editor.definition("main.py", 1, 0), ["lib/a.py:0:4-7"]);
    assert_eq!(editor.references("lib/a.py", 0, 4, false), NOTHING);
}

#[test]
fn a_uri_is_written_so_that_a_strict_parser_takes_it() {
    let project = Project::new(&[("[id]/a.py", "def run(): pass\nrun()\n")]);
    assert_eq!(Editor::of(&project).definition("%5Bid%5D/a.py", 1, 0), ["%5Bid%5D/a.py:0:4-7"]);
}
