//! `callweave languages`, and the table in the manual that is made from it.

#![cfg(feature = "all-languages")]

mod common;

use std::fmt::Write;

use common::{Project, assert_contains, column};
use serde_json::Value;

const MANUAL: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/docs/languages.md");
const HEAD: &str = "| Language | Files | Gets | Checked by | Servers |\n|---|---|---|---|---|\n";

fn row(language: &Value) -> String {
    let text = |field: &str| {
        let text = language[field].as_str().unwrap();
        assert!(!text.is_empty(), "{} lacks `about.{field}`", language["name"]);
        text.replace('|', r"\|")
    };
    let files: Vec<_> = column(&language["files"], "").iter().map(|file| format!("`{file}`")).collect();
    let server = |server: &Value| {
        let remark = match (server["tested"] == true, server["is_started"] == true) {
            (true, _) => "",
            (false, true) => " (untested)",
            (false, false) => " (untested, never started)",
        };
        format!("{}{remark}", server["name"].as_str().unwrap())
    };
    let servers: Vec<_> = language["servers"].as_array().unwrap().iter().map(server).collect();
    [text("title"), files.join(" "), text("gets"), text("checked"), servers.join(", ")].join(" | ")
}

#[test]
fn the_manual_has_the_table_of_the_adapters() {
    let mut table = String::new();
    for language in Project::new(&[]).json(&["languages"])["languages"].as_array().unwrap() {
        writeln!(table, "| {} |", row(language)).unwrap();
    }
    let manual = std::fs::read_to_string(MANUAL).unwrap();
    let (before, rest) = manual.split_once(HEAD).unwrap();
    let after: String = rest.split_inclusive('\n').skip_while(|line| line.starts_with('|')).collect();
    let current = [before, HEAD, &table, &after].concat();
    if std::env::var("INSTA_UPDATE").is_ok_and(|mode| mode == "always") {
        std::fs::write(MANUAL, current).unwrap();
    } else {
        assert!(manual == current, "run `INSTA_UPDATE=always cargo test --test languages`");
    }
}

#[test]
fn a_server_that_no_test_runs_is_marked_and_needs_trust() {
    let project = Project::new(&[("a.zig", "fn a() void {}\n")]);
    let listed = project.text(&["languages"]);
    assert_contains(&listed, "  servers  zls (untested)\n");
    assert_contains(&listed, "  servers  gopls\n");
    #[cfg(unix)]
    {
        project.write_script("../bin/zls", "exit 1");
        assert_contains(&project.text(&["index"]), "run `callweave trust`");
    }
}

#[test]
fn only_the_queries_of_the_languages_at_hand_are_compiled() {
    let project = Project::new(&[("a.lua", "local function a() end\n")]);
    let compiled = || {
        let log = common::Run::of(project.command(&["status"]).env("CALLWEAVE_LOG", "debug")).exits(0).stderr;
        log.lines().filter(|line| line.contains("compile")).map(str::to_owned).collect::<Vec<_>>()
    };
    let first = compiled();
    assert!(first.len() == 1 && first[0].contains("lua"), "{first:?}");
    assert_eq!(compiled(), [""; 0]);
}

#[cfg(feature = "all-languages")]
#[test]
fn a_signature_is_whole_and_leaves_out_the_annotations_above_it() {
    let cases = [
        (
            "A.java",
            "interface A {\n  @Deprecated\n  Map<String, Object> ring(int cents);\n}",
            "Map<String, Object> ring(int cents)",
        ),
        (
            "B.java",
            "interface B {\n  @Query(\n\"q\")\n  @B\n  int ring(int a,\n    int b);\n}",
            "int ring(int a, int b)",
        ),
        ("C.java", "class C {\n  @Override\n  public void ring() {}\n}", "public void ring()"),
        ("D.java", "class D {\n  @Column(name = \"r\")\n  private int ring;\n}", "private int ring"),
        ("a.cs", "interface A {\n  [Obsolete]\n  int ring(int cents);\n}", "int ring(int cents)"),
        ("a.kt", "interface A {\n  @GET(\"a\")\n  fun ring(cents: Int): Int\n}", "fun ring(cents: Int): Int"),
    ];
    let project = common::Project::new(&cases.map(|(path, text, _)| (path, text)));
    for (path, _, signature) in cases {
        assert_eq!(project.json(&["symbol", &format!("{path}:ring")])["matches"][0]["signature"], signature);
    }
}
