//! The very next answer reflects the disk, however the disk came to change.

#![cfg(unix)]

mod common;
mod comparison;

use std::fs::{self, File};
use std::panic::AssertUnwindSafe;
use std::process::Command;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::Duration;

use common::host::Host;
use common::peer::{remove_folder_in_use, wait_for};
use common::{Project, Run, assert_contains, skip};
use comparison::{EDGES, assert_equals_fresh_build};

const HUB: (&str, &str) = ("hub.py", "def target():\n    pass\n");

fn caller(name: &str) -> String {
    format!("from hub import target\ndef {name}(): target()\n")
}

type Callers<'a> = &'a mut dyn FnMut() -> Vec<String>;

/// Runs `scenario` on a new project for each way of staying fresh: a command, a watching server and a scanning one.
fn for_each_asker(scenario: impl Fn(&Project, Callers)) {
    for watch in [None, Some("1"), Some("0")] {
        println!("CALLWEAVE_WATCH is {watch:?}");
        let project = Project::new(&[HUB]);
        let serve = |watch| Host::start(project.command(&["mcp", "--syntax-only"]).env("CALLWEAVE_WATCH", watch));
        let mut host = watch.map(serve);
        let mut ask =
            || host.as_mut().map_or_else(|| project.text(&["refs", "target"]), |host| host.references("target"));
        scenario(&project, &mut || callers_in(&ask()));
    }
}

/// Each as `FILE:FUNCTION`. Both come from the index, unlike the line of source.
fn callers_in(answer: &str) -> Vec<String> {
    let (mut file, mut callers) = ("", Vec::new());
    let references = answer.lines().take_while(|line| !line.starts_with("In "));
    for line in references.filter(|line| line.starts_with("  ")) {
        match line.strip_prefix("    ").and_then(|site| site.split([' ', ':']).nth(1)) {
            None => file = line.trim(),
            Some("[import]") => {}
            Some(function) => callers.push(format!("{file}:{function}")),
        }
    }
    callers
}

fn rename(project: &Project, from: &str, to: &str) {
    fs::rename(project.root.join(from), project.root.join(to)).unwrap();
}

#[test]
fn a_file_without_an_extension_is_a_source_while_its_first_line_says_so() {
    for_each_asker(|project, callers| {
        let script = |first_line: &str| project.write("tool", format!("{first_line}\n{}", caller("run")));
        script("# notes");
        assert_eq!(callers(), [""; 0]);
        script("#!/usr/bin/env python3");
        assert_eq!(callers(), ["tool:run"]);
        script("#!/bin/sh");
        assert_eq!(callers(), [""; 0]);
        script("#!/usr/bin/python");
        assert_eq!(callers(), ["tool:run"]);
        script("#!/usr/bin/make");
        assert_eq!(callers(), [""; 0]);
    });
}

#[test]
fn an_edit_that_keeps_size_and_time_is_seen() {
    for_each_asker(|project, callers| {
        let modified = project.write("app.py", caller("f0")).metadata().unwrap().modified().unwrap();
        // A running server answers within one tick of the file system's clock, so even the change time can repeat.
        for name in (0..10).map(|round| format!("f{round}")) {
            let path = project.write("app.py", caller(&name));
            File::open(path).unwrap().set_modified(modified).unwrap();
            assert_eq!(callers(), [format!("app.py:{name}")]);
        }
    });
}

#[test]
fn files_that_trade_places_are_seen() {
    for_each_asker(|project, callers| {
        project.write("a.py", caller("one"));
        project.write("b.py", caller("two"));
        assert_eq!(callers(), ["a.py:one", "b.py:two"]);
        [("a.py", "c"), ("b.py", "a.py"), ("c", "b.py")].into_iter().for_each(|(from, to)| rename(project, from, to));
        assert_eq!(callers(), ["a.py:two", "b.py:one"]);
    });
}

#[test]
fn edits_are_seen_in_a_folder_that_was_moved_or_made_anew() {
    for_each_asker(|project, callers| {
        project.write("a/deep/app.py", caller("one"));
        project.write("b/deep/app.py", caller("two"));
        assert_eq!(callers(), ["a/deep/app.py:one", "b/deep/app.py:two"]);
        [("a", "c"), ("b", "a"), ("c", "b")].into_iter().for_each(|(from, to)| rename(project, from, to));
        assert_eq!(callers(), ["a/deep/app.py:two", "b/deep/app.py:one"]);
        project.write("a/deep/app.py", caller("three"));
        assert_eq!(callers(), ["a/deep/app.py:three", "b/deep/app.py:one"]);
        project.write("b/deep/app.py", caller("four"));
        assert_eq!(callers(), ["a/deep/app.py:three", "b/deep/app.py:four"]);

        rename(project, "a", "../outside");
        fs::remove_dir_all(project.root.join("b")).unwrap();
        project.write("b/deep/app.py", caller("five"));
        assert_eq!(callers(), ["b/deep/app.py:five"]);
        project.write("b/deep/app.py", caller("six"));
        assert_eq!(callers(), ["b/deep/app.py:six"]);

        rename(project, "../outside", "c");
        assert_eq!(callers(), ["b/deep/app.py:six", "c/deep/app.py:three"]);
        project.write("c/deep/app.py", caller("seven"));
        assert_eq!(callers(), ["b/deep/app.py:six", "c/deep/app.py:seven"]);
    });
}

#[test]
fn a_root_that_is_replaced_is_seen() {
    for_each_asker(|project, callers| {
        project.write("app.py", caller("one"));
        assert_eq!(callers(), ["app.py:one"]);
        fs::rename(&project.root, project.beside("old")).unwrap();
        project.write(HUB.0, HUB.1);
        for name in ["two", "three"] {
            project.write("app.py", caller(name));
            assert_eq!(callers(), [format!("app.py:{name}")]);
        }
    });
}

#[test]
fn a_root_that_is_gone_is_reported_and_not_made_again() {
    let project = Project::new(&[HUB, ("app.py", &caller("one"))]);
    let mut host = Host::of(&project);
    let removals: [&dyn Fn(); 2] =
        [&|| fs::rename(&project.root, project.beside("old")).unwrap(), &|| remove_folder_in_use(&project.root)];
    for remove in removals {
        assert_eq!(callers_in(&host.references("target")), ["app.py:one"]);
        remove();
        assert_contains(&host.callers("target").unwrap_err(), "project does not exist");
        assert!(!project.root.exists());
        project.write(HUB.0, HUB.1);
        project.write("app.py", caller("one"));
    }
}

#[test]
fn a_root_that_is_named_through_a_link_follows_the_link() {
    let [first, second] = ["one", "two"].map(|name| Project::new(&[HUB, ("app.py", &caller(name))]));
    let link = first.beside("current");
    std::os::unix::fs::symlink(&first.root, &link).unwrap();
    let mut host = Host::start(first.command(&["mcp", "--syntax-only", "--root"]).arg(&link));
    assert_eq!(callers_in(&host.references("target")), ["app.py:one"]);
    fs::remove_file(&link).unwrap();
    std::os::unix::fs::symlink(&second.root, &link).unwrap();
    assert_eq!(callers_in(&host.references("target")), ["app.py:two"]);
}

#[test]
fn an_edit_of_the_settings_is_seen() {
    for_each_asker(|project, callers| {
        project.write("sub/app.py", caller("one"));
        project.write("tool.star", caller("two"));
        for (settings, expected) in [
            ("exclude = []", &["sub/app.py:one"][..]),
            ("exclude = ['sub']", &[]),
            ("[[language]]\nname = 'python'\nextensions = ['star']", &["sub/app.py:one", "tool.star:two"]),
            ("", &["sub/app.py:one"]),
        ] {
            project.write("callweave.toml", settings);
            assert_eq!(callers(), expected, "with {settings}");
            assert_eq!(callers(), expected, "again with {settings}");
        }
    });
}

#[test]
fn a_stream_of_new_folders_holds_up_no_answer() {
    for_each_asker(|project, callers| {
        let is_done = AtomicBool::new(false);
        let seen = std::thread::scope(|scope| {
            scope.spawn(|| {
                for number in (0..20_000).take_while(|_| !is_done.load(Ordering::Relaxed)) {
                    fs::create_dir_all(project.root.join(format!("out/{number}"))).unwrap();
                    std::thread::sleep(Duration::from_millis(1));
                }
            });
            let seen = [0, 1, 2, 3].map(|round| {
                project.write(format!("new{round}/app.py"), caller("one"));
                callers().len()
            });
            is_done.store(true, Ordering::Relaxed);
            seen
        });
        assert_eq!(seen, [1, 2, 3, 4]);
    });
}

#[test]
fn a_change_in_what_is_left_out_is_seen() {
    let rules = [
        (".gitignore", "sub/"),
        ("sub/.gitignore", "*"),
        (".git/info/exclude", "sub/"),
        ("callweave.toml", "exclude = ['sub']"),
        ("sub/pyvenv.cfg", ""),
    ];
    for_each_asker(|project, callers| {
        project.write("sub/app.py", caller("one"));
        fs::create_dir_all(project.root.join(".git/info")).unwrap();
        assert_eq!(callers(), ["sub/app.py:one"]);
        for (path, text) in rules {
            let rule = project.write(path, text);
            assert_eq!(callers(), [""; 0], "with {path}");
            fs::remove_file(rule).unwrap();
            assert_eq!(callers(), ["sub/app.py:one"], "without {path}");
        }
    });
}

#[test]
fn an_ignore_file_above_the_root_is_followed() {
    for_each_asker(|project, callers| {
        project.write("sub/app.py", caller("one"));
        project.write("callweave.toml", "");
        fs::create_dir(project.beside(".git")).unwrap();
        assert_eq!(callers(), ["sub/app.py:one"]);
        project.write(project.beside(".gitignore"), "sub/");
        assert_eq!(callers(), [""; 0]);
    });
}

fn has_git() -> bool {
    Command::new("git").arg("--version").output().inspect_err(|_| skip("git was not found")).is_ok()
}

fn git(project: &Project, arguments: &str) {
    let mut git = Command::new("git");
    git.env_clear().envs(std::env::var_os("PATH").map(|path| ("PATH", path))).current_dir(&project.root);
    Run::of(git.args(["-c", "user.name=Test", "-c", "user.email=test@example.test"]).args(arguments.split(' ')))
        .exits(0);
}

/// The branch `first` has `old/app.py`, and `second`, which is checked out, `new/app.py` and another `hub.py`.
fn commit_two_branches(project: &Project) {
    project.write("old/app.py", caller("one"));
    for command in ["init -b first", "add .", "commit -m first", "switch -c second", "rm -r old"] {
        git(project, command);
    }
    project.write("new/app.py", caller("two"));
    project.write(HUB.0, format!("\n\n{}", HUB.1));
    git(project, "add .");
    git(project, "commit -m second");
}

#[test]
fn a_rule_that_lies_outside_the_scanned_folders_is_followed() {
    if !has_git() {
        return;
    }
    for_each_asker(|project, callers| {
        let mark = project.write("sub/pyvenv.cfg", "");
        project.write("sub/app.py", caller("one"));
        git(project, "init");
        let mut expect = |step: &str, is_included: bool| {
            // By the second answer every folder is watched, so that only the step can lead to the next scan.
            for _ in 0..2 {
                std::thread::sleep(Duration::from_millis(50));
                assert_eq!(callers().len(), usize::from(is_included), "after {step}");
            }
        };
        expect("the start", false);
        fs::remove_file(mark).unwrap();
        expect("removing the mark of a virtual environment", true);
        project.write(project.beside("home/.config/git/ignore"), "sub/");
        expect("making the global ignore file", false);
        let own = project.write(project.beside("own"), "");
        git(project, &format!("config core.excludesFile {}", own.display()));
        expect("naming another", true);
        project.write(own, "sub/");
        expect("editing that", false);
        git(project, "add --force sub/app.py");
        expect("tracking the file", true);
        git(project, "rm --cached sub/app.py");
        expect("untracking it", false);
    });
}

#[test]
fn index_with_watch_outlasts_broken_settings_and_a_deleted_index() {
    let project = Project::new(&[HUB]);
    let output = project.beside("output");
    let mut command = project.command(&["index", "--syntax-only", "--watch"]);
    let file = File::create(&output).unwrap();
    let mut watcher = command.stderr(file.try_clone().unwrap()).stdout(file).spawn().unwrap();
    let wait_to_read =
        |part: &str| wait_for(part, || fs::read_to_string(&output).unwrap().contains(part).then_some(()));
    let followed = std::panic::catch_unwind(AssertUnwindSafe(|| {
        wait_to_read("python");
        project.write("callweave.toml", "exclude = 3");
        wait_to_read("callweave.toml:1");
        project.write("app.rs", "fn main() {}");
        project.write("callweave.toml", "");
        wait_to_read("rust");
        fs::rename(project.root.join(".callweave"), project.beside("deleted")).unwrap();
        project.write("app.java", "class App {}");
        wait_to_read("java");
    }));
    watcher.kill().and_then(|()| watcher.wait()).unwrap();
    assert!(followed.is_ok());
}

#[test]
fn a_switch_of_branches_is_seen() {
    if !has_git() {
        return;
    }
    for_each_asker(|project, callers| {
        commit_two_branches(project);
        for (branch, expected) in [("second", "new/app.py:two"), ("first", "old/app.py:one")].repeat(2) {
            git(project, &format!("switch {branch}"));
            assert_eq!(callers(), [expected]);
        }
        assert_equals_fresh_build(project);
    });
}

#[test]
fn a_worktree_inside_the_checkout_is_a_project_of_its_own() {
    if !has_git() {
        return;
    }
    for_each_asker(|project, callers| {
        commit_two_branches(project);
        assert_eq!(callers(), ["new/app.py:two"]);
        git(project, "worktree add trees/first first");
        let inner = Run::of(project.command(&["refs", "target"]).current_dir(project.root.join("trees/first/old")));
        assert_eq!(callers_in(&inner.exits(0).stdout), ["old/app.py:one"]);
        assert!(project.root.join("trees/first/.callweave").is_dir());
        assert_eq!(callers(), ["new/app.py:two"]);
    });
}

#[test]
fn a_servers_answer_outlasts_the_process_and_is_demoted_by_an_edit_until_it_is_confirmed() {
    // Only a type checker knows what this container hands back.
    let app = "import weakref\nfrom cards import Card\ndef show(cards: weakref.WeakValueDictionary[str, Card]):\n    \
        cards.popitem()[1].draw()\n";
    let cards = "class Card:\n    def draw(self): pass\nclass Circle:\n    def draw(self): pass\n";
    let Some(project) = Project::new(&[("app.py", app), ("cards.py", cards)]).with_servers(&["python"]) else { return };
    let edge = |evidence| format!(r#""line":2,"name":"draw"}},"via":"direct","evidence":"{evidence}""#);
    project.text(&["index"]);
    assert_contains(&project.text(EDGES), &edge("server"));
    project.write("cards.py", cards.replacen("draw(self)", "draw(self, count=1)", 1));
    assert_contains(&project.text(EDGES), &edge("inferred"));
    project.text(&["index"]);
    assert_contains(&project.text(EDGES), &edge("server"));
}

#[test]
fn a_watcher_that_fails_gives_way_to_scanning() {
    let project = Project::new(&[HUB, ("app.py", &caller("one"))]);
    let mut host = Host::of(&project);
    assert_eq!(callers_in(&host.references("target")), ["app.py:one"]);
    // The watcher proves itself alive through this folder.
    fs::remove_dir_all(project.root.join(".callweave/barrier")).unwrap();
    project.write(".callweave/barrier", "");
    for name in ["two", "three"] {
        project.write("app.py", caller(name));
        assert_eq!(callers_in(&host.references("target")), [format!("app.py:{name}")]);
    }
}

#[test]
fn an_index_from_another_version_or_root_is_built_again() {
    let project = Project::new(&[HUB, ("app.py", &caller("one"))]);
    let callers = |root: &str| callers_in(&project.text(&["refs", "target", "--root", root]));
    let spoil = |root: &str, more: &str| {
        let database = {
            let mut paths =
                fs::read_dir(project.root.join(root).join(".callweave")).unwrap().map(|it| it.unwrap().path());
            rusqlite::Connection::open(paths.find(|path| path.extension().is_some_and(|it| it == "db")).unwrap())
                .unwrap()
        };
        database.execute_batch(&format!("UPDATE symbols SET name = 'old' WHERE name = 'one'; {more}")).unwrap();
    };
    assert_eq!(callers("."), ["app.py:one"]);
    spoil(".", "");
    std::os::unix::fs::symlink(&project.root, project.beside("link")).unwrap();
    for spelling in [".", "./", "../project/", "../link"] {
        assert_eq!(callers(spelling), ["app.py:old"], "{spelling} is the same root, with the same index");
    }
    spoil(".", "UPDATE meta SET value = 7 WHERE name = 'build'");
    assert_eq!(callers("."), ["app.py:one"]);

    spoil(".", "");
    fs::rename(&project.root, project.beside("moved")).unwrap();
    fs::create_dir(&project.root).unwrap();
    assert_eq!(callers("../moved"), ["app.py:one"]);
}
