//! `export` and `view`, as far as Rust alone can tell. `tests/export/run` gives their output to real consumers.

mod common;

use std::fs;

use common::{Project, assert_contains, assert_lacks, column};
use insta::assert_snapshot;
use protobuf::Message;
use scip::types::Index;
use serde_json::{Value, json};

const STORES: &str = "class Store:
    def save(self, item):
        pass


class Sql(Store):
    def save(self, item):
        pass

    def vacuum(self):
        pass
";

const TILL: &str = "from shop.stores import Store


def charge(store: Store):
    store.save(1)
    store.save(2)


def guess(anything):
    anything.vacuum()
";

const SHOP: &[(&str, &str)] = &[("app/till.py", TILL), ("shop/__init__.py", ""), ("shop/stores.py", STORES)];

fn graph(project: &Project, options: &[&str]) -> Value {
    project.run(&[&["export", "--format", "json"], options].concat()).exits(0).json()
}

fn bytes(project: &Project, arguments: &[&str]) -> Vec<u8> {
    let output = project.command(arguments).output().unwrap();
    assert!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr));
    output.stdout
}

#[test]
fn json_has_each_symbol_and_each_way_that_it_is_used() {
    assert_snapshot!(Project::new(SHOP).text(&["export", "--format", "json"]));
}

#[test]
fn a_level_adds_links_up_and_keeps_guesses_apart() {
    let folders = graph(&Project::new(SHOP), &["--level", "folder"]);
    assert_eq!(column(&folders["nodes"], "/id"), ["app/", "shop/"]);
    let edges = folders["edges"].as_array().unwrap().iter().filter(|edge| edge["kind"] == "call");
    let calls: Vec<_> = edges.map(|edge| json!([edge["via"], edge["evidence"], edge["count"]])).collect();
    assert_eq!(json!(calls), json!([["direct", "scope", 2], ["direct", "inferred", 1], ["dispatch", "scope", 2]]));
}

#[test]
fn paths_keep_a_part_and_a_wrong_one_fails() {
    let project = Project::new(SHOP);
    assert_eq!(column(&graph(&project, &["--level", "file", "./app/"])["nodes"], "/id"), ["app/till.py"]);
    let part = graph(&project, &["shop/stores.py"]);
    assert_eq!(column(&part["edges"], "/kind"), ["supertype", "override"]);
    assert_eq!(part["nodes"][2]["parent"], "shop/stores.py:Store");
    assert_contains(&project.run(&["export", "--format", "dot", "sho"]).exits(1).stderr, "no indexed file lies in sho");
    assert_contains(&project.run(&["export", "--format", "scip", "shop"]).exits(2).stderr, "the whole project");
}

#[test]
fn output_does_not_depend_on_the_order_in_which_files_were_indexed() {
    let project = Project::new(&SHOP[1..]);
    project.text(&["status"]);
    project.write(SHOP[0].0, SHOP[0].1);
    let all = || {
        let formats = ["json", "dot", "mermaid", "graphml", "scip"];
        (formats.map(|format| bytes(&project, &["export", "--format", format])), bytes(&project, &["view", "-o", "-"]))
    };
    let grown = all();
    project.text(&["index", "--syntax-only", "--rebuild"]);
    assert!(all() == grown);
}

#[test]
fn overloads_and_methods_outside_their_type_get_names_of_their_own() {
    let project = Project::new(&[
        ("a `b`/Pen.java", "class Pen { void draw() {} void draw(int width) {} }\n"),
        ("pen.go", "package pen\nfunc (Pen) Draw() {}\ntype Pen struct{}\n"),
    ]);
    let index = Index::parse_from_bytes(&bytes(&project, &["export", "--format", "scip"])).unwrap();
    let symbols = index.documents.iter().flat_map(|document| &document.symbols);
    let names: Vec<_> = symbols.map(|symbol| symbol.symbol.as_str()).collect();
    for name in &names {
        assert_eq!(scip::symbol::format_symbol(scip::symbol::parse_symbol(name).unwrap()), *name);
    }
    for end in ["`a ``b```/`Pen.java`/Pen#draw().", "`a ``b```/`Pen.java`/Pen#draw(+1).", "`pen.go`/Pen#Draw()."] {
        assert!(names.contains(&format!("callweave . . . {end}").as_str()), "{end} in {names:?}");
    }
    let nodes = &graph(&project, &[])["nodes"];
    assert_eq!(column(nodes, "/id")[2..4], ["a `b`/Pen.java:Pen.draw", "a `b`/Pen.java:Pen.draw@1:32"]);
    assert_eq!(nodes[5]["parent"], "pen.go:Pen");
}

#[test]
fn a_flowchart_past_the_limits_of_mermaid_comes_with_a_note() {
    let note_for = |calls: usize| {
        let source: String = (0..calls).map(|number| format!("def f{number}():\n    f0()\n")).collect();
        Project::new(&[("a.py", &source)]).run(&["export", "--format", "mermaid"]).exits(0).stderr
    };
    assert_lacks(&note_for(500), "too large");
    assert_contains(&note_for(501), "too large");
}

#[test]
fn view_writes_where_it_says_and_carries_the_licence() {
    let project = Project::new(SHOP);
    let path = project.run(&["view"]).exits(0).stdout;
    assert_eq!(path.trim(), project.root.join(".callweave/view.html").to_str().unwrap());
    let page = fs::read_to_string(path.trim()).unwrap();
    assert_contains(&page, "Sql.vacuum");
    assert_contains(&page, "The Cytoscape Consortium.\n *\n * Permission is hereby granted");
    assert_contains(&project.run(&["view", "charge"]).exits(2).stderr, "--impact");
    assert_contains(&project.run(&["view", "--impact", "absent"]).exits(1).stderr, "absent");
    assert_contains(&project.run(&["view", "-o", "missing/page.html"]).exits(1).stderr, "cannot write missing/page");
}

#[cfg(unix)]
#[test]
fn the_page_is_not_written_through_a_link_in_the_project() {
    let project = Project::new(&[("a.py", "def f(): pass\n")]);
    let outside = project.write(project.beside("outside"), "kept");
    std::os::unix::fs::symlink(&outside, project.root.join("graph.html")).unwrap();
    assert_contains(&project.run(&["view", "-o", "graph.html"]).exits(1).stderr, "is a link");
    assert_eq!(fs::read_to_string(outside).unwrap(), "kept");
}
