//! `--path`, `--tests` and `--certain` narrow each query that lists places, and the answer counts what they hide.

use serde_json::json;

use crate::common::host::Host;
use crate::common::{Project, assert_contains, assert_lacks};
use crate::{places, shop};

fn project() -> Project {
    let user = |name: &str| {
        format!("from core import Base, work\nclass {name}(Base): pass\ndef {}():\n    work()\n", name.to_lowercase())
    };
    Project::new(&[
        ("core.py", "class Base: pass\ndef work(): pass\n"),
        ("api/orders.py", &user("Api")),
        ("web/[id]/page.py", &user("Web")),
        ("tests/test_work.py", &user("Test_work")),
    ])
}

#[test]
fn each_query_is_narrowed_and_counts_what_it_hides() {
    let project = project();
    let questions: [&[&str]; 7] = [
        &["refs", "work"],
        &["callers", "work"],
        &["grep", "work"],
        &["deps", "core.py"],
        &["hierarchy", "Base"],
        &["impact", "work"],
        &["unused"],
    ];
    for question in questions {
        assert_contains(&project.text(question), "page.py");
        let narrowed = project.text(&[question, &["--path", "!web", "--tests", "exclude"]].concat());
        assert_contains(&narrowed, "api/orders.py");
        assert_contains(&narrowed, "Note: Hidden by the filters: ");
        assert_lacks(&narrowed, "page.py");
        assert_lacks(&narrowed, "test_work.py");
    }
    let answer = project.json(&["callers", "work", "--path=!api", "--tests=only"]);
    assert_eq!(answer["hidden"], json!({ "path": 1, "tests": 1, "certain": 0 }));
    assert_contains(&project.run(&["symbol", "api", "--path=web"]).exits(1).stdout, "The filters hide all");
    assert_contains(&project.run(&["grep", "work", "--path=nope"]).exits(1).stdout, "No file of the project fits");
}

#[test]
fn a_path_is_a_folder_a_file_the_end_of_one_or_a_glob() {
    let project = project();
    let absolute = project.root.join("web").to_str().unwrap().to_owned();
    for path in ["web", "./web/", "web/[id]/page.py", "page.py", "web/**/*.py", "{web,none}/**", "p*.py", &absolute] {
        let answer = project.json(&["grep", "Base", "--path", path]);
        assert_eq!(places(&answer["matches"][0]["items"]), ["web/[id]/page.py:1", "web/[id]/page.py:2"], "{path}");
    }
}

#[test]
fn tests_inside_a_source_file_are_tests() {
    let code = "fn work() {}\nfn main() { work() }\n#[cfg(test)]\nmod tests {\n    #[test]\n    fn works() { super::work() }\n}\n";
    let project = Project::new(&[("src/main.rs", code), ("Cargo.toml", "[package]\nname = \"a\"\n")]);
    for question in [["refs", "work"], ["grep", r"work\(\) \}"]] {
        let answer = project.text(&[&question[..], &["--tests=exclude"]].concat());
        assert_contains(&answer, "Hidden by the filters: 1 in tests.");
        assert_lacks(&answer, "super::work");
    }
}

#[test]
fn certain_hides_possible_uses_strings_and_templates() {
    let answer = shop().text(&["refs", "Site.zone", "--certain"]);
    assert_contains(&answer, "5 references");
    assert_contains(&answer, "Hidden by the filters: 3 not certain.");
    assert_lacks(&answer, "anything.zone");
}

#[test]
fn a_tool_takes_one_path_or_a_list() {
    let project = project();
    let mut host = Host::of(&project);
    let expected = project.text(&["refs", "work", "--path={api,web}", "--path=!web", "--tests=exclude"]);
    for path in [json!(["{api,web}", "!web"]), json!("{api,web}, !web")] {
        let answer = host.call("find_references", json!({ "symbol": "work", "path": path, "tests": "exclude" }));
        assert_eq!(answer.unwrap(), expected);
    }
}

#[test]
fn what_a_filter_hides_is_not_said_to_be_absent() {
    let project = project();
    for command in ["refs", "callers", "explore"] {
        assert_lacks(&project.text(&[command, "work", "--path=core.py"]), "No known");
    }
}
