//! The name that throws a value away is no symbol, and so never a target.

mod common;

use common::{Project, assert_contains, assert_lacks};

fn exported(path: &str, text: &str) -> String {
    let project = Project::new(&[(path, text)]);
    let graph = common::Run::of(&mut project.command(&["export", "--format", "json"])).exits(0).json().to_string();
    assert_contains(&graph, &format!("{path}:"));
    graph
}

#[test]
fn a_discard_is_no_symbol() {
    let sources = [
        ("a.go", "package a\ntype T struct{ _ int }\nvar _ any = T{}\nfunc _() {}\nfunc Use() { _, _ = 1, 2 }\n"),
        ("a.rs", "const _: () = ();\nfn run() { let _ = 1; _ = 2; }\n"),
        ("a.cs", "var _ = 1;\nclass A { void Run() { _ = 2; } }\n"),
        ("a.swift", "let _ = 1\nfunc run() { _ = 2 }\n"),
        ("a.kt", "val _ = 1\nfun run() { val (_, b) = 1 to 2 }\n"),
        ("a.scala", "val _ = 1\ndef run() = List(1).map(_ + 1)\n"),
        ("a.zig", "const _ = 1;\nfn run() void { _ = 2; }\n"),
        ("a.ex", "_ = 1\ndefmodule A do\n  def run, do: _ = 2\nend\n"),
        ("a.hs", "module A where\n_ = 1\nrun _ = _\n"),
        ("a.ml", "let _ = 1\nlet run _ = 2\n"),
        ("a.jl", "_ = 1\nfunction run()\n  _, b = 1, 2\nend\n"),
    ];
    for (path, text) in sources {
        let graph = exported(path, text);
        assert_lacks(&graph, ":_");
        assert_lacks(&graph, "._\"");
    }
}

#[test]
fn elsewhere_an_underscore_is_a_name() {
    let sources =
        [("a.py", "def _(text): pass\ndef run(): _('a')\n"), ("a.js", "function _() {}\nfunction run() { _() }\n")];
    for (path, text) in sources {
        assert_contains(&exported(path, text), &format!(r#""target":"{path}:_""#));
    }
}
