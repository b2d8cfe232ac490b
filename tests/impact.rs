//! `impact` and `tests`, on the command line and over MCP.

#![cfg(unix)]

mod common;

use std::process::Command;

use common::host::Host;
use common::{Project, Run, assert_contains, assert_lacks, changed, column};
use insta::assert_snapshot;
use serde_json::json;

const STORES: &str = "class Store:\n    def save(self): pass\n\nclass Disk(Store):\n    def save(self):\n        return check_token()\n\n\
    class Cloud(Store):\n    def save(self): pass\n\ndef check_token():\n    return 1\n\ndef tokenizer():\n    return tokenizer()\n";
const SHOP: &[(&str, &str)] = &[
    ("core/stores.py", STORES),
    (
        "app.py",
        "from core.stores import Store, tokenizer\n\ndef keep(store: Store):\n    store.save()\n\ndef main():\n    keep(Store())\n",
    ),
    (
        "tests/test_shop.py",
        "from app import keep\nfrom core.stores import Cloud, Disk, check_token\n\ndef test_disk():\n    keep(Disk())\n\n\
        def test_cloud():\n    keep(Cloud())\n\nclass TestToken:\n    def setup_method(self):\n        check_token()\n\n    def test_any(self): pass\n",
    ),
];

fn git(project: &Project, arguments: &str) -> String {
    let mut command = Command::new("git");
    command.args(["-c", "user.name=test", "-c", "user.email=test@example.com"]).args(arguments.split(' '));
    Run::of(command.current_dir(&project.root).env("HOME", project.beside("home"))).exits(0).stdout
}

/// With git, and nothing else, on its `PATH`.
fn repository() -> Project {
    let project = Project::new(SHOP);
    std::fs::create_dir(project.beside("bin")).unwrap();
    std::os::unix::fs::symlink(which::which("git").unwrap(), project.beside("bin").join("git")).unwrap();
    for command in ["init -b main", "add .", "commit -m one"] {
        git(&project, command);
    }
    project
}

#[test]
fn each_result_shows_its_chain_and_each_risk_its_parts() {
    let project = Project::new(SHOP);
    assert_snapshot!(project.text(&["impact", "check_token", "tokenizer"]));
    assert_snapshot!("as_markdown", project.text(&["impact", "Disk.save", "--format=markdown"]));
    let text = Host::of(&project).call("get_impact_radius", json!({ "targets": ["check_token", "tokenizer"] }));
    assert_eq!(text.unwrap(), project.text(&["impact", "check_token", "tokenizer"]));
}

#[test]
fn dispatch_selects_only_the_tests_that_make_the_class() {
    let project = Project::new(SHOP);
    assert_eq!(project.text(&["tests", "Cloud.save"]), "tests/test_shop.py::test_cloud\n");
    let all = project.text(&["tests", "check_token", "--commands"]);
    assert_contains(&all, "tests/test_shop.py::TestToken::test_any");
    assert_contains(&all, "tests/test_shop.py::test_disk");
    assert_lacks(&all, "cloud");
    let none = project.run(&["tests", "tokenizer"]).exits(0);
    assert_eq!(none.stdout, "");
    assert_contains(&none.stderr, "No test found");
}

#[test]
fn tests_are_found_and_named_by_each_languages_conventions() {
    let project = Project::new(&[
        ("go.mod", "module m\n"),
        ("p/a.go", "package p\nfunc Work() {}\n"),
        (
            "p/a_test.go",
            "package p\nfunc TestA(t *T) { Work() }\nfunc TestB(t *T) { Testify() }\nfunc Testify() { Work() }\n",
        ),
        (
            "src/lib.rs",
            "fn work() {}\nmod tests {\n#[test]\n#[ignore]\nfn a() { super::work() }\nfn b() { super::work() }\n}\n",
        ),
        ("a.ts", "export function work() {}\n"),
        ("a.test.ts", "import { work } from './a';\ndescribe('a', () => { it('works', () => work()); });\n"),
        ("A.java", "class A { static void work() {} }\n"),
        ("ATest.java", "class ATest { @Test void a() { A.work(); } void b() { A.work(); } }\n"),
        ("a_test.cc", "void work() {}\nTEST(Suite, Case) { work(); }\n"),
    ]);
    let lines = project.text(&["tests", "work", "Work"]);
    let mut ids: Vec<_> = lines.lines().collect();
    ids.sort_unstable();
    assert_eq!(ids, ["ATest#a", "Suite.Case", "TestA", "TestB", "a.test.ts", "tests::a"]);
}

#[test]
fn a_change_comes_from_git_or_from_any_diff() {
    let project = repository();
    assert_contains(&project.text(&["impact", "--fail-on-risk=0"]), "No symbol has changed.");
    git(&project, "switch -c topic");
    project.write("core/stores.py", STORES.replace("return 1", "return 2"));
    assert_eq!(changed(&project, &[]), ["check_token"]);
    let diff = project.beside("change.diff");
    std::fs::write(&diff, git(&project, "diff --no-prefix")).unwrap();
    git(&project, "commit -am two");
    project.write("new ü.py", "def fresh(): pass\n");
    assert_eq!(changed(&project, &[]), ["fresh", "new ü.py"]);
    assert_eq!(changed(&project, &["--base=main"]), ["check_token", "fresh", "new ü.py"]);
    assert_contains(&project.text(&["impact", "check_token"]), "1 recent commit");

    let from_input =
        || Run::of(project.command(&["impact", "--diff=-"]).stdin(std::fs::File::open(&diff).unwrap())).exits(0).stdout;
    assert_contains(&from_input(), "touches 1 symbol");
    project.write("core/stores.py", STORES);
    assert_contains(&from_input(), "touches 1 symbol");
    project.write("core/stores.py", format!("\n{STORES}"));
    assert_contains(&from_input(), "The diff does not fit core/stores.py");
}

#[test]
fn what_is_deleted_or_renamed_reports_its_dangling_uses() {
    let project = repository();
    project.write("core/stores.py", STORES.replace("def check_token", "def verify"));
    let text = project.run(&["impact", "--fail-on-risk=0.9"]).exits(1).stdout;
    assert_contains(&text, "check_token (function) core/stores.py, leaving 3 uses of its name dangling");
    assert_contains(&text, "6 Disk.save: return check_token()");
    project.write("core/stores.py", STORES);
    std::fs::remove_file(project.root.join("app.py")).unwrap();
    let text = project.text(&["impact"]);
    assert_contains(&text, "5 test_disk: keep(Disk())");
    assert_contains(&text, "main (function) app.py, with no known use left");
}

#[test]
fn a_repositorys_settings_run_nothing() {
    let project = repository();
    let hook = project.write_script("hook", &format!("echo > {}", project.beside("ran").display()));
    project.write(".gitattributes", "*.py filter=x diff=x\n");
    for key in ["core.fsmonitor", "diff.external", "diff.x.textconv", "filter.x.clean"] {
        git(&project, &format!("config {key} {}", hook.display()));
    }
    project.write("core/stores.py", STORES.replace("return 1", "return 2"));
    assert_eq!(changed(&project, &[]), ["check_token", "hook"]);
    assert!(!project.beside("ran").exists());
}

#[test]
fn a_change_that_cannot_be_had_is_explained() {
    let (plain, project) = (Project::new(SHOP), repository());
    assert_contains(&plain.run(&["impact"]).exits(1).stdout, "Name symbols or files, or give a diff");
    assert_contains(&plain.run(&["impact", "--diff=app.py"]).exits(1).stdout, "no unified diff");
    assert_contains(&plain.run(&["tests", "keep", "mian"]).exits(1).stderr, "named `mian`");
    assert_contains(&project.run(&["impact", "--base=--output=x"]).exits(1).stdout, "shares no commit with HEAD");
    assert_contains(&project.run(&["impact", "HEAD"]).exits(1).stdout, "--base HEAD");
    project.run(&["impact", "keep", "--base=main"]).exits(2);
}

#[test]
fn every_prompt_sends_the_agent_from_the_graph_to_the_code() {
    let project = Project::new(SHOP);
    let mut host = Host::of(&project);
    let prompts = host.peer.request("prompts/list", json!({}))["prompts"].clone();
    assert_eq!(
        column(&prompts, "/name"),
        ["review_change", "check_before_merge", "debug", "map_architecture", "onboard"]
    );
    for prompt in prompts.as_array().unwrap() {
        let arguments = json!({ prompt["arguments"][0]["name"].as_str().unwrap(): "xyzzy" });
        let reply = host.peer.request("prompts/get", json!({ "name": prompt["name"], "arguments": arguments }));
        for words in ["get_", "implementation", "edge cases", "tests", "xyzzy"] {
            assert_contains(reply["messages"][0]["content"]["text"].as_str().unwrap(), words);
        }
    }
    assert_contains(
        host.peer.exchange("prompts/get", json!({ "name": "x" }))["error"]["message"].as_str().unwrap(),
        "onboard",
    );
}
