//! `impact --fail-on-risk`: what a change breaks, and the forms in which a change may come.

#![cfg(unix)]

mod cases;
#[path = "../common/mod.rs"]
mod common;

use std::process::Command;

use common::{Project, Run, assert_contains, assert_lacks, changed, column};

const LIB: &str = "def price():\n    return 1\n\n\ndef tax():\n    return 2\n";
const SHOP: &[(&str, &str)] = &[("lib.py", LIB), ("app.py", "from lib import price\nprice()\n")];

fn git(project: &Project, arguments: &str) -> String {
    let mut command = Command::new("git");
    command.args(["-c", "user.name=test", "-c", "user.email=test@example.com"]).args(arguments.split(' '));
    Run::of(command.current_dir(&project.root).env("HOME", project.beside("home"))).exits(0).stdout
}

fn commit(project: &Project) {
    git(project, "add -A");
    git(project, "commit --allow-empty -m change");
}

/// With git, and nothing else, on its `PATH`.
fn repository(files: &[(&str, &str)]) -> Project {
    let project = Project::new(files);
    std::fs::create_dir(project.beside("bin")).unwrap();
    std::os::unix::fs::symlink(which::which("git").unwrap(), project.beside("bin").join("git")).unwrap();
    git(&project, "init -b main");
    commit(&project);
    project
}

fn gate(project: &Project, diff: impl AsRef<[u8]>) -> Run {
    std::fs::write(project.beside("diff"), diff).unwrap();
    project.run(&["impact", "--diff=../diff", "--fail-on-risk=1"])
}

#[test]
fn a_diff_is_read_in_any_of_gits_styles() {
    let project = repository(SHOP);
    project.write("lib.py", LIB.replace("price", "cost"));
    let styles =
        ["diff --color=always", "-c diff.mnemonicPrefix diff", "diff --no-prefix", "diff -U0", "diff -p --stat"];
    let mut diffs = styles.map(|style| git(&project, style)).to_vec();
    diffs.push(git(&project, "diff").replace('\n', "\r\n"));
    commit(&project);
    git(&project, "mv lib.py prïces.py");
    project.write("prïces.py", LIB.replace("price", "cost").replace('2', "3"));
    commit(&project);
    let series = git(&project, "format-patch --stdout HEAD~2");
    assert_contains(&gate(&project, &series).exits(1).stdout, "price (function) lib.py, leaving 2 uses");
    git(&project, "reset --hard HEAD~2");
    for diff in diffs.iter().chain([&series]) {
        assert_contains(&gate(&project, diff).exits(1).stdout, "price (function) lib.py, leaving 2 uses");
    }
}

#[test]
fn a_diff_that_cannot_be_read_is_an_error() {
    let project = repository(SHOP);
    project.write("lib.py", LIB.replace('1', "3"));
    let diff = git(&project, "diff");
    gate(&project, &diff).exits(0);
    assert_contains(&gate(&project, "").exits(0).stdout, "No symbol has changed");
    for (unreadable, cause) in [
        (git(&project, "diff --stat"), "no unified diff"),
        (git(&project, "diff --word-diff"), "hunk"),
        (diff[..diff.find("+  ").unwrap()].to_owned(), "shorter than its header"),
        (format!("{diff}+more\n"), "longer than its header"),
        (format!("{diff}diff --cc app.py\n"), "combined diff"),
        ("*** a\n--- b\n***************\n".to_owned(), "context diff"),
    ] {
        assert_contains(&gate(&project, unreadable).exits(1).stdout, cause);
    }
    std::fs::File::create(project.beside("huge")).unwrap().set_len((64 << 20) + 1).unwrap();
    assert_contains(&project.run(&["impact", "--diff=../huge"]).stderr, "limit of 64 MiB");
}

#[test]
fn a_root_below_the_top_takes_only_its_own_files() {
    let project = repository(&[("lib.py", LIB), ("inner/lib.py", "def inner():\n    return 1\n")]);
    let changed_by = |arguments| {
        std::fs::write(project.beside("diff"), git(&project, arguments)).unwrap();
        changed(&project, &["--root=inner", "--diff=../diff"])
    };
    project.write("lib.py", LIB.replace('1', "3"));
    assert!(changed_by("diff").is_empty());
    project.write("inner/lib.py", "def inner():\n    return 2\n");
    assert_eq!(changed_by("diff"), ["inner"]);
    assert_eq!(changed_by("diff --relative=inner"), ["inner"]);
    assert_eq!(changed(&project, &["--root=inner"]), ["inner"]);
}

#[test]
fn what_git_shows_no_lines_of_still_has_its_changed_symbols() {
    let project = repository(&[(".gitattributes", "marked.py -diff\n"), ("sub/s.py", "")]);
    let save = |value: u8| {
        let source = |name: &str| format!("def {name}():\n    return {value}\ndef same(): pass\n");
        project.write("marked.py", source("marked"));
        project.write("sub/s.py", source("inside"));
        let wide = format!("\u{feff}{}", source("wide"));
        project.write("wide.py", wide.encode_utf16().flat_map(u16::to_le_bytes).collect::<Vec<_>>());
        let cells = ["def first(): pass\n".to_owned(), source("second")]
            .map(|source| serde_json::json!({ "cell_type": "code", "source": [source] }));
        project.write("n.ipynb", serde_json::json!({ "cells": cells, "nbformat": 4 }).to_string());
    };
    save(1);
    git(&project, "rm -r --cached sub");
    for command in ["-C sub init", "-C sub add -A", "-C sub commit -m one"] {
        git(&project, command);
    }
    commit(&project);
    let hook = project.write_script("../hook", &format!("echo > {}", project.beside("ran").display()));
    save(2);
    let all = ["inside", "marked", "second", "wide"];
    assert_eq!(changed(&project, &[]), all);
    git(&project, "-C sub commit -am two");
    std::fs::write(project.beside("diff"), git(&project, "diff")).unwrap();
    project.write("sub/.git/info/attributes", "* filter=x\n");
    for key in ["core.fsmonitor", "filter.x.clean"] {
        git(&project, &format!("-C sub config {key} {}", hook.display()));
    }
    assert_eq!(changed(&project, &[]), all);
    assert_eq!(changed(&project, &["--diff=../diff"]), all);
    assert!(!project.beside("ran").exists());
}

#[test]
fn a_source_that_cannot_be_analysed_fails_the_gate_by_name() {
    let large = format!("def f(): pass\n{}", "# more\n".repeat(100));
    let project =
        repository(&[("callweave.toml", "[limits]\nfile_bytes = 200\n"), ("lib.py", LIB), ("large.py", &large)]);
    let fails_for = |file: &str| {
        let named = format!("{file} could not be analysed");
        assert_contains(&project.run(&["impact", "--fail-on-risk=1"]).exits(1).stderr, &named);
        assert_contains(&project.text(&["impact", "--format=markdown"]), &named);
        assert_eq!(column(&project.json(&["impact"])["matches"][0]["unanalysed"], "/file"), [file]);
        git(&project, "reset --hard");
    };
    git(&project, "rm large.py");
    fails_for("large.py");
    for text in [&large, "\0\0\0\0\0\x01", &LIB.replace("price():", "price(:[")] {
        project.write("lib.py", text);
        fails_for("lib.py");
    }
    project.write("large.py", &large);
    project.run(&["impact", "--fail-on-risk=1"]).exits(0);
    let stale = "--- a/lib.py\n+++ b/lib.py\n@@ -1 +1 @@\n-def other():\n+def another():\n";
    assert_contains(&gate(&project, stale).exits(1).stderr, "lib.py could not be analysed");
}

#[test]
fn a_mention_is_listed_with_no_risk_and_no_value_is_shown() {
    let files = [("lib.py", LIB), ("NOTES.md", "Call tax.\n"), ("a.toml", "tax = 'hunter2'\n"), ("app.py", "# tax\n")];
    let project = repository(&files);
    project.write("lib.py", LIB.replace("tax", "levy"));
    let text = project.text(&["impact", "--fail-on-risk=1"]);
    assert_contains(&text, "Mentioned at app.py:1, NOTES.md:1, a.toml:1");
    project.write("keys.py", "import lib\nKEY = lib.tax('hunter2')\n");
    commit(&project);
    git(&project, "checkout HEAD~ lib.py");
    commit(&project);
    project.write("lib.py", LIB.replace("tax", "levy"));
    let text = project.run(&["impact", "--fail-on-risk=1"]).exits(1).stdout;
    assert_contains(&text, "keys.py");
    assert_lacks(&text, "hunter2");
}

#[test]
fn gits_own_refusal_is_passed_on_and_its_remedy_works() {
    let project = repository(SHOP);
    let mut command = project.command(&["impact"]);
    command.env("GIT_TEST_ASSUME_DIFFERENT_OWNER", "1").env("GIT_CONFIG_NOSYSTEM", "1");
    assert_contains(&Run::of(&mut command).exits(1).stdout, "safe.directory");
    command.envs([("GIT_CONFIG_COUNT", "1"), ("GIT_CONFIG_KEY_0", "safe.directory"), ("GIT_CONFIG_VALUE_0", "*")]);
    assert_contains(&Run::of(&mut command).exits(0).stdout, "No symbol has changed");
}
