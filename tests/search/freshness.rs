//! The word index follows every change, in a command and in a process that stays.

use std::fs;

use serde_json::json;

use crate::common::dump::index_file;
use crate::common::host::Host;
use crate::common::{Project, assert_contains, assert_lacks};
use crate::shown;

#[test]
fn a_running_server_sees_each_edit_also_when_another_process_has_indexed_it() {
    let project = Project::new(&[("a.py", "def one():\n    brew(coffee)\n"), ("notes.txt", "nothing\n")]);
    let mut host = Host::of(&project);
    let mut ask = || host.call("explore_code", json!({ "query": "the brewing" })).unwrap_or_else(|error| error);
    assert_contains(&ask(), "brew(coffee)");
    project.write("a.py", "def one():\n    pour(coffee)\n\ndef two():\n    brew(tea)\n");
    assert_contains(&ask(), "two (function) a.py:4");
    assert_lacks(&ask(), "coffee");
    project.write("notes.txt", "Brew it slowly.\n");
    assert_eq!(shown(&project, "the brewing"), ["two", "notes.txt"]);
    assert_contains(&ask(), "Brew it slowly");
    fs::rename(project.root.join("a.py"), project.root.join("b.py")).unwrap();
    fs::remove_file(project.root.join("notes.txt")).unwrap();
    assert_contains(&ask(), "two (function) b.py:4");
    assert_lacks(&ask(), "notes.txt");
    project.text(&["index", "--syntax-only", "--rebuild"]);
    assert_contains(&ask(), "two (function) b.py:4");
}

#[test]
fn an_index_that_followed_edits_ranks_as_a_new_one_does() {
    let (project, mut random) = (Project::new(&[]), fastrand::Rng::with_seed(1));
    let words = ["brew", "pour", "grind", "coffee", "kettle"];
    for _ in 0..12 {
        let path = format!("{}/{}.{}", random.u8(..2), words[random.usize(..2)], ["py", "md"][random.usize(..2)]);
        let calls = std::iter::repeat_with(|| format!("    {}()\n", words[random.usize(..words.len())]));
        let body: String = calls.take(40).collect();
        if random.u8(..4) > 0 || fs::remove_file(project.root.join(&path)).is_err() {
            project.write(path, format!("def one():\n{body}"));
        }
        project.text(&["explore", "grinding coffee for kettles"]);
    }
    let updated = project.text(&["explore", "grinding coffee for kettles"]);
    fs::remove_dir_all(project.root.join(".callweave")).unwrap();
    assert_eq!(project.text(&["explore", "grinding coffee for kettles"]), updated);
}

#[test]
fn a_file_is_found_once_the_limit_admits_it() {
    let project = Project::new(&[("a.txt", &"brewing\n".repeat(200)), ("callweave.toml", "limits.file_bytes = 1024")]);
    assert_eq!(shown(&project, "the brews"), [""; 0]);
    project.write("callweave.toml", "");
    assert_eq!(shown(&project, "the brews"), ["a.txt"]);
}

#[test]
fn a_damaged_or_deleted_word_index_is_built_again() {
    let project = Project::new(&[("a.py", "def one():\n    brew(coffee)\n")]);
    project.text(&["index", "--syntax-only"]);
    let path = index_file(&project, "words");
    let whole = fs::read(&path).unwrap();
    for damaged in [&[][..], b"not a database, and long enough to be taken for one", &whole[..whole.len() / 2]] {
        fs::write(&path, damaged).unwrap();
        assert_eq!(shown(&project, "the brewing"), ["one"]);
    }
    fs::remove_file(&path).unwrap();
    assert_eq!(shown(&project, "the brewing"), ["one"]);
}

#[test]
fn processes_that_start_together_give_the_same_answer() {
    let project = Project::new(&[("a.py", "def one():\n    brew(coffee)\n")]);
    project.text(&["status"]);
    std::thread::scope(|scope| {
        for _ in 0..6 {
            scope.spawn(|| assert_contains(&project.text(&["explore", "the brewing"]), "brew(coffee)"));
        }
    });
}
