//! Large code gets its edges, and past each bound of the linker a site is listed as possible and never certain.

mod common;

use std::ops::Range;

use common::{Project, assert_contains, assert_lacks, column};
use serde_json::Value;

fn each(numbers: Range<usize>, line: impl Fn(usize) -> String) -> String {
    numbers.map(|number| line(number) + "\n").collect()
}

fn with_files(project: Project, numbers: Range<usize>, file: impl Fn(usize) -> (String, String)) -> Project {
    for (path, text) in numbers.map(file) {
        project.write(path, text);
    }
    project
}

fn callers(project: &Project, symbol: &str) -> Value {
    project.json(&["callers", symbol])["matches"][0]["callers"].take()
}

#[track_caller]
fn assert_called(project: &Project, symbol: &str, caller: &str, evidence: &str) {
    let found = &callers(project, symbol)["items"];
    assert_eq!([column(found, "/caller/qualified"), column(found, "/evidence")], [[caller], [evidence]], "{symbol}");
}

/// The call in `caller` is a guess or unresolved.
#[track_caller]
fn assert_possible(project: &Project, symbol: &str, caller: &str) {
    let found = callers(project, symbol);
    let (guessed, unresolved) = (&found["items"], &found["unresolved"]["items"]);
    assert!(column(guessed, "/evidence").iter().all(|evidence| evidence == "inferred"), "{found:#}");
    assert!([column(guessed, "/within"), column(unresolved, "/within")].concat().contains(&caller.into()), "{found:#}");
}

#[track_caller]
fn assert_unfollowed(project: &Project, symbol: &str) {
    assert_contains(
        &project.text(&["callers", symbol]),
        "Possibly also through 1 place from which it was not followed",
    );
}

fn visitor(overloads: usize) -> Project {
    let methods = |end: &str| each(0..overloads, |n| format!("public void visit(N{n} node){end}"));
    let nodes = each(0..overloads, |n| format!("class N{n} {{}}"));
    let last = overloads - 1;
    let user = format!("class User {{ void run(Walker walker, N{last} node) {{ walker.visit(node); }} }}");
    let (visitor, walker) = (
        format!("interface Visitor {{\n{}}}", methods(";")),
        format!("class Walker implements Visitor {{\n{}}}", methods(" {}")),
    );
    Project::new(&[("Visitor.java", &visitor), ("Walker.java", &walker), ("Nodes.java", &nodes), ("User.java", &user)])
}

#[test]
fn overloads() {
    assert_called(&visitor(300), "Walker.java:301", "User.run", "scope");
    assert_possible(&visitor(513), "Walker.java:514", "User.run");
}

#[test]
fn overloads_in_many_files() {
    let package = |files: usize| {
        let user = format!("fun show(any: Any) {{}}\nfun run(item: T{}) {{ show(item) }}\n", files - 1);
        let file = |n| (format!("t{n:03}.kt"), format!("class T{n}\nfun show(item: T{n}) {{}}\n"));
        with_files(Project::new(&[("a.kt", &user)]), 0..files, file)
    };
    assert_called(&package(100), "t099.kt:show", "run", "scope");
    let beyond = package(257);
    assert_possible(&beyond, "t256.kt:show", "run");
    assert_possible(&beyond, "a.kt:show", "run");
}

#[test]
fn separate_programs_each_call_their_own_function() {
    let file = |n| (format!("p{n}.c"), "void usage(void) {}\nint main(void) { usage(); }\n".to_owned());
    assert_called(&with_files(Project::new(&[]), 0..300, file), "p7.c:usage", "main", "scope");
}

#[test]
fn types_of_one_name_each_keep_their_own_methods() {
    let module =
        "pub struct Builder;\nimpl Builder { pub fn build(&self) {} }\npub fn run(it: Builder) { it.build() }\n";
    let root = each(0..300, |n| format!("mod m{n};")) + &each(0..600, |n| format!("mod inner{n} {{ {module} }}"));
    let project = Project::new(&[("Cargo.toml", "[package]\nname = 'a'\n"), ("src/lib.rs", &root)]);
    let project = with_files(project, 0..300, |n| (format!("src/m{n}.rs"), module.to_owned()));
    assert_called(&project, "m299.rs:Builder.build", "run", "scope");
    assert_called(&project, "inner599.Builder.build", "inner599.run", "scope");
}

#[test]
fn extensions_in_many_files() {
    let package = |files: usize| {
        let user = format!("class User {{ void Run(T{} item) {{ item.Show(); }} }}", files - 1);
        let text = |n| format!("class T{n} {{}}\nstatic class E{n} {{ public static void Show(this T{n} item) {{}} }}");
        with_files(Project::new(&[("a.cs", &user)]), 0..files, |n| (format!("t{n:03}.cs"), text(n)))
    };
    assert_called(&package(100), "E99.Show", "User.Run", "scope");
    assert_possible(&package(257), "E256.Show", "User.Run");
}

#[test]
fn glob_imports_that_lead_back_to_their_importer() {
    let root = each(0..200, |n| format!("mod m{n}; pub use m{n}::*;"));
    let project = Project::new(&[("Cargo.toml", "[package]\nname = 'a'\n"), ("src/lib.rs", &root)]);
    let file = |n| (format!("src/m{n}.rs"), format!("use crate::*;\npub fn g{n}() {{ g{}() }}", (n + 1) % 200));
    assert_called(&with_files(project, 0..200, file), "g0", "g199", "scope");
}

#[test]
fn a_chain_of_exports_past_the_depth_bound() {
    for export in ["{ work }", "*"] {
        let user = "import { work as renamed } from './m130';\nfunction run() { renamed() }";
        let project = Project::new(&[("m0.ts", "export function work() {}"), ("user.ts", user)]);
        let file = |n| (format!("m{n}.ts"), format!("export {export} from './m{}';", n - 1));
        assert_possible(&with_files(project, 1..131, file), "m0.ts:work", "run");
    }
}

#[test]
fn ancestors() {
    let project = |mixins: usize| {
        let classes = each(0..mixins, |n| format!("class M{n}:\n    def do{n}(self): pass"));
        let (parents, last) = (each(0..mixins, |n| format!("M{n},")), mixins - 1);
        let heir = format!("class All({parents}):\n    def do{last}(self): super().do{last}()\n");
        Project::new(&[("a.py", &format!("{classes}{heir}"))])
    };
    assert_called(&project(200), "M199.do199", "All.do199", "scope");
    let beyond = project(257);
    assert_possible(&beyond, "M256.do256", "All.do256");
    assert_unfollowed(&beyond, "All.do256");
}

#[test]
fn tables_of_functions() {
    let table = |entries: usize| {
        let functions = each(0..entries, |n| format!("def f{n}(): pass"));
        let entries = each(0..entries, |n| format!("'k{n}': f{n},"));
        Project::new(&[("a.py", &format!("{functions}T = {{{entries}}}\ndef run(key): T[key]()\n"))])
    };
    assert_called(&table(300), "f299", "run", "rule");
    let beyond = table(1025);
    assert_contains(&beyond.text(&["callers", "f1024"]), "Possibly also");

    let (functions, entries) =
        (each(0..100, |n| format!("function f{n}() {{}}")), each(0..100, |n| format!("k{n}: f{n},")));
    let object = format!("{functions}const T = {{{entries}}};\nfunction run(key) {{ T[key]() }}");
    assert_called(&Project::new(&[("a.js", &object)]), "f99", "run", "inferred");
}

#[test]
fn a_late_element_of_a_list_counts() {
    let classes = "class A:\n    def go(self): pass\nclass B:\n    def go(self): pass\n";
    let text = format!("{classes}def run():\n    for item in [{}B()]: item.go()\n", "A(), ".repeat(20));
    let project = Project::new(&[("a.py", &text)]);
    assert_possible(&project, "A.go", "run");
    assert_possible(&project, "B.go", "run");
}

const REGISTRY: &str = "HOOKS = []\ndef register(hook):\n    HOOKS.append(hook)\n    return hook\n\
    def run():\n    for hook in HOOKS: hook()\n";

#[test]
fn many_registrations_in_one_file() {
    let text = REGISTRY.to_owned() + &each(0..100, |n| format!("@register\ndef f{n}(): pass"));
    let project = Project::new(&[("a.py", &text)]);
    assert_called(&project, "f99", "run", "rule");
    assert_lacks(&project.text(&["callers", "f99"]), "Possibly");
}

#[test]
fn a_flow_from_too_many_files() {
    let text =
        |n| format!("from hooks import register\ndef f{n}(): pass\nregister(f{n})\n@register\ndef g{n}(): pass\n");
    let project = with_files(Project::new(&[("hooks.py", REGISTRY)]), 0..13, |n| (format!("m{n}.py"), text(n)));
    assert_unfollowed(&project, "f7");
    assert_unfollowed(&project, "g7");
    assert_contains(&project.text(&["callees", "run"]), "1 unresolved call");
}

#[test]
fn a_flow_through_too_many_calls() {
    let steps = each(1..5, |n| format!("def pass{n}(hook): pass{}(hook)", n - 1));
    let text = format!("def pass0(hook): hook()\n{steps}def work(): pass\ndef main(): pass4(work)\n");
    assert_unfollowed(&Project::new(&[("a.py", &text)]), "work");
}

#[test]
fn a_fixture_with_many_namesakes_in_other_folders() {
    let fixture = "import pytest\n@pytest.fixture\ndef client(): pass\n";
    let project = Project::new(&[("conftest.py", fixture), ("z/test_it.py", "def test_it(client): pass\n")]);
    let project = with_files(project, 0..300, |n| (format!("p{n}/conftest.py"), fixture.to_owned()));
    assert_contains(&project.text(&["callees", "test_it"]), "client (conftest.py:3)");
}

#[test]
fn a_request_that_many_routes_fit() {
    let server = "from flask import Flask\napp = Flask('a')\n@app.get('/items')\ndef items(): pass\n";
    let project = Project::new(&[("page.js", "function load() { fetch('/items') }")]);
    let project = with_files(project, 0..4, |n| (format!("s{n}.py"), server.to_owned()));
    assert_possible(&project, "GET /items", "load");
}

#[test]
fn nested_routers() {
    let routers = each(1..12, |n| format!("const r{n} = express.Router();\nr{}.use('/p{n}', r{n});", n - 1));
    let text = format!("import express from 'express';\nconst r0 = express();\n{routers}r11.get('/end', () => {{}});");
    let path: String = (1..12).map(|n| format!("/p{n}")).collect();
    assert_contains(
        &Project::new(&[("a.js", &text)]).text(&["export", "--format", "json"]),
        &format!("GET {path}/end"),
    );
}

#[test]
fn nested_macros() {
    let nested = |depth| {
        let call = format!("{}work(){}", "vec![".repeat(depth), "]".repeat(depth));
        Project::new(&[("a.rs", &format!("fn work() {{}}\nfn run() {{ {call}; }}"))])
    };
    assert_called(&nested(32), "work", "run", "scope");
    assert_contains(&nested(33).text(&["callers", "work"]), "1 file could not be read in full");
}

#[test]
fn a_late_field_of_a_tuple_struct() {
    let text = format!(
        "struct A;\nimpl A {{ fn go(&self) {{}} }}\nstruct Wide({}A);\nfn run(wide: Wide) {{ wide.13.go() }}",
        "u8, ".repeat(13)
    );
    assert_called(&Project::new(&[("a.rs", &text)]), "A.go", "run", "scope");
}

#[test]
fn a_large_barrel_follows_edits_to_its_modules() {
    let barrel = each(0..41, |n| format!("export * from './m{n}';"));
    let project = Project::new(&[
        ("index.ts", &barrel),
        ("user.ts", "import { work } from './index';\nfunction run() { work() }"),
    ]);
    let project = with_files(project, 0..41, |n| (format!("m{n}.ts"), format!("export function f{n}() {{}}")));
    project.write("far.ts", "export function work() {}");
    project.write("m1.ts", "export function work() {}");
    assert_called(&project, "m1.ts:work", "run", "scope");
    project.write("m1.ts", "export function other() {}");
    project.text(&["index", "--syntax-only"]);
    project.write("m2.ts", "export { other as work } from './m1';");
    assert_called(&project, "other", "run", "scope");
    project.write("m2.ts", "export {};");
    project.text(&["index", "--syntax-only"]);
    project.write("m3.ts", "export * from './far';");
    assert_called(&project, "far.ts:work", "run", "scope");
}
