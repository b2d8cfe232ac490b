//! A server's answer is certain only while no edit can have changed it, and a question stays open until it is answered.

#![cfg(unix)]

mod common;
mod tracked;

use common::{Project, Run, assert_contains, assert_lacks, column};
use tracked::{TrackedServer, waiting_files};

const TYPES: &str = "export class A { run() {} }\nexport class B { run() {} }\nexport interface M { a: A; b: B }\n";

/// Only a type checker knows which class this is.
fn maker(key: &str, body: &str) -> String {
    format!("import {{ M }} from './types';\nexport function make(): M[keyof Pick<M, '{key}'>] {{ {body} }}\n")
}

fn settled(more: &[(&str, &str)]) -> Option<Project> {
    let files = [
        ("tsconfig.json", "{}"),
        ("types.ts", TYPES),
        ("maker.ts", &maker("a", "throw 1")),
        ("middle.ts", "import { make } from './maker';\nexport function relay() { return make() }\n"),
        ("user.ts", "import { relay } from './middle';\nexport function use() { relay().run() }\n"),
        ("apart.ts", "import { M } from './types';\nexport function apart(it: M[keyof Pick<M, 'a'>]) { it.run() }\n"),
    ];
    let project = Project::new(&[&files, more].concat()).with_servers(&["typescript"])?;
    project.text(&["index"]);
    Some(project)
}

/// Each as its name and evidence.
fn callers(project: &Project, symbol: &str) -> Vec<String> {
    let callers = &project.json(&["callers", symbol])["matches"][0]["callers"];
    let sites = [&callers["items"], &callers["unresolved"]["items"]].into_iter();
    let pairs = sites.flat_map(|sites| column(sites, "/within").into_iter().zip(column(sites, "/evidence")));
    pairs.map(|(caller, evidence)| format!("{caller} {evidence}")).collect()
}

#[test]
fn a_changed_type_demotes_the_answers_that_can_see_it_until_they_are_confirmed() {
    let Some(project) = settled(&[]) else { return };
    assert_eq!(callers(&project, "A.run"), ["apart server", "use server"]);
    project.write("maker.ts", maker("b", "throw 1"));
    assert_eq!(callers(&project, "A.run"), ["apart server", "use inferred"]);
    assert_eq!(callers(&project, "B.run"), ["use unresolved"]);
    project.text(&["index"]);
    assert_eq!(callers(&project, "A.run"), ["apart server"]);
    assert_eq!(callers(&project, "B.run"), ["use server"]);
}

#[test]
fn a_body_demotes_others_only_if_its_result_is_inferred() {
    let Some(project) = settled(&[]) else { return };
    project.write("maker.ts", maker("a", "const other = 2; throw other"));
    assert_eq!(callers(&project, "A.run"), ["apart server", "use server"]);
    project.write("middle.ts", "import { make } from './maker';\nexport function relay() { return [make()].pop() }\n");
    assert_eq!(callers(&project, "A.run"), ["apart server", "use inferred"]);
}

#[test]
fn a_deleted_file_a_new_declaration_and_a_manifest_demote_answers() {
    let Some(project) = settled(&[]) else { return };
    project.write("tsconfig.json", r#"{ "compilerOptions": { "strict": true } }"#);
    assert_eq!(callers(&project, "A.run"), ["apart inferred", "use inferred"]);
    project.text(&["index"]);
    project.write("globals.d.ts", "interface Object { extra: number }\n");
    assert_eq!(callers(&project, "A.run"), ["apart inferred", "use inferred"]);
    project.text(&["index"]);
    std::fs::remove_file(project.root.join("maker.ts")).unwrap();
    assert_eq!(callers(&project, "A.run"), ["apart server", "use inferred"]);
}

#[test]
fn an_old_answer_outside_the_project_hides_no_call() {
    let source = |pick| {
        format!("import {{ A }} from './types';\nexport declare const held: Required<{{ it: {pick} }}>['it'];\n")
    };
    let user =
        "import { held } from './source';\nexport function show() { held.trim() }\nexport class Text { trim() {} }\n";
    let Some(project) = settled(&[("source.ts", &source("string")), ("show.ts", user)]) else { return };
    assert!(callers(&project, "Text.trim").is_empty());
    project.write("source.ts", source("import('./show').Text"));
    assert_eq!(callers(&project, "Text.trim").len(), 1);
}

#[test]
fn an_edit_in_the_same_package_demotes_answers() {
    let types = "package a\ntype A struct{}\nfunc (A) Run() {}\ntype B struct{}\nfunc (B) Run() {}\n";
    let held = |class| format!("package a\nfunc Each(yield func({class}) bool) {{}}\n");
    let user = "package a\nfunc Use() {\n\tfor it := range Each {\n\t\tit.Run()\n\t}\n}\n";
    let files = [
        ("go.mod", "module example.test/a\ngo 1.23\n"),
        ("types.go", types),
        ("held.go", &held("A")),
        ("user.go", user),
    ];
    let Some(project) = Project::new(&files).with_servers(&["go"]) else { return };
    project.text(&["index"]);
    assert_eq!(callers(&project, "A.Run"), ["Use server"]);
    project.write("held.go", held("B"));
    assert_eq!(callers(&project, "A.Run"), ["Use inferred"]);
    assert_eq!(callers(&project, "B.Run"), ["Use unresolved"]);
}

#[test]
fn a_question_that_ran_out_of_time_is_asked_again() {
    let project = Project::new(&[("a.py", "def main(anything):\n    anything.main()\n    anything.main()\n")]);
    let Some(_server) = TrackedServer::install(&project, "lose-one") else { return };
    let run = Run::of(project.command(&["index"]).env("CALLWEAVE_SERVER_TIMEOUT", "3")).exits(0);
    assert_contains(&run.stdout, "stopped answering");
    assert_eq!(waiting_files(&project), 1);

    TrackedServer::install(&project, "none");
    assert_lacks(&project.text(&["index"]), "which stay open");
    assert_eq!(waiting_files(&project), 0);
}

/// clangd's index on disk keeps a body's place with the header, if the body's file was the first to include that.
#[test]
fn a_prototype_does_not_lead_to_the_function_that_has_taken_its_bodys_place() {
    let body = |name: &str| format!("#include \"shape.h\"\nint {name}(void) {{ return 1; }}\n");
    let project = Project::new(&[("shape.h", "int area(void);\n"), ("shape.c", &body("area"))]);
    let Some(project) = project.with_servers(&["clangd"]) else { return };
    project.text(&["index"]);
    project.write("main.c", "#include \"shape.h\"\nint main(void) { return area(); }\n");
    project.text(&["index"]);
    assert_eq!(callers(&project, "shape.c:area"), ["main server"]);
    project.write("shape.c", body("size"));
    project.text(&["index"]);
    assert_eq!(callers(&project, "size"), [""; 0]);
    assert_eq!(callers(&project, "area"), ["main server"]);
}
