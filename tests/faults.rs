//! Bad files, bad settings and bad servers give a partial graph or an error, and either names the cause.

#![cfg(unix)]

mod common;

use std::fs;
use std::os::unix::fs::PermissionsExt;
use std::process::Command;

use common::{Project, Run, assert_contains, column, obeying_permissions, skip};

const FAKE_SERVER: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/support/fake_server.py");

/// One call that the syntax settles, and one that a server is asked about.
const MAIN: &str = "def greet():\n    pass\n\n\ndef main(anything):\n    greet()\n    anything.greet()\n";

fn healthy() -> Project {
    Project::new(&[("main.py", MAIN)])
}

#[track_caller]
fn assert_still_answers(project: &Project) {
    let calls = &project.json(&["callers", "main.py:greet"])["matches"][0]["callers"]["items"];
    assert_eq!(column(calls, "/line"), ["6"]);
}

/// A project whose only Python server has this fault, with enough calls for it to show.
fn with_fake_server(fault: &str) -> Option<Project> {
    let Ok(python) = Command::new("python3").args(["-c", "import sys; print(sys.executable)"]).output() else {
        skip("python3 was not found");
        return None;
    };
    let (project, python) = (healthy(), String::from_utf8(python.stdout).unwrap());
    project.write("other.py", format!("from main import main\n{}", "main(1)\n".repeat(8)));
    let script = format!("[ \"$1\" = --version ] && echo ty 1.0.0 || exec '{}' '{FAKE_SERVER}' {fault}", python.trim());
    project.write_script(project.beside("servers/bin/ty"), &script);
    Some(project)
}

#[test]
fn a_syntax_error_costs_only_the_code_around_it() {
    let project = healthy();
    project.write("broken.py", "def before():\n    pass\n\n\nx = = 1\n\n\ndef after():\n    before()\n");
    assert_contains(&project.text(&["index", "--syntax-only"]), "broken.py: syntax error on line 5");
    let answer = project.text(&["callers", "before"]);
    assert_contains(&answer, "9 after");
    assert_contains(&answer, "1 file could not be read in full");
}

#[test]
fn a_binary_or_huge_file_is_skipped() {
    let project = healthy();
    project.write("blob.py", b"\x7fELF\x02\x01\0\0\0\0\xff\xfe\0");
    project.write("huge.py", "x = 1\n".repeat(200));
    project.write("callweave.toml", "limits.file_bytes = 1000\n");
    let summary = project.text(&["index", "--syntax-only"]);
    assert_contains(&summary, "blob.py: skipped: binary data");
    assert_contains(&summary, "huge.py: skipped: larger than 1000 bytes; raise limits.file_bytes");
    assert_still_answers(&project);
}

#[test]
fn an_unreadable_file_is_skipped() {
    let project = healthy();
    fs::set_permissions(project.write("locked.py", MAIN), PermissionsExt::from_mode(0o000)).unwrap();
    let run = Run::of(obeying_permissions(&mut project.command(&["index", "--syntax-only"]))).exits(0);
    assert_contains(&run.stdout, "locked.py: skipped: cannot be read: Permission denied");
    assert_still_answers(&project);
}

#[test]
fn a_broken_config_gives_file_line_and_remedy() {
    let mistakes = [
        ("exclude = = []", "callweave.toml:2: "),
        ("exculde = []", "callweave.toml:2: unknown field `exculde`"),
        ("exclude = 7", "callweave.toml:2: invalid type"),
        ("exclude = ['a[']", "callweave.toml:2: error parsing glob"),
        ("servers.python = ['nonesuch']", "callweave.toml:2: there is no such server as `nonesuch`"),
    ];
    for (line, message) in mistakes {
        let project = healthy();
        project.write("callweave.toml", format!("# Settings\n{line}\n"));
        let run = project.run(&["index"]).exits(1);
        assert_contains(&run.stderr, message);
        assert_contains(&run.stderr, "correct that line or remove it");
    }
}

#[test]
fn a_damaged_index_is_built_again() {
    let project = healthy();
    assert_still_answers(&project);
    let entries = fs::read_dir(project.root.join(".callweave")).unwrap().map(|entry| entry.unwrap().path());
    for database in entries.filter(|path| path.extension().is_some_and(|extension| extension == "db")) {
        fs::write(database, "not a database".repeat(100)).unwrap();
    }
    assert_contains(&project.run(&["status"]).exits(0).stderr, "the index is damaged");
    assert_still_answers(&project);
}

#[test]
fn a_closed_pipe_ends_a_command_quietly() {
    let project = healthy();
    for arguments in [&["export", "--format", "edges"][..], &["callers", "greet"], &["status", "--json"]] {
        let (reader, writer) = std::io::pipe().unwrap();
        drop(reader);
        assert_eq!(Run::of(project.command(arguments).stdout(writer)).exits(0).stderr, "");
    }
}

#[test]
fn a_missing_server_leaves_the_syntax_graph() {
    let (project, note) = (healthy(), "ty was not found; run `callweave servers install`");
    assert_contains(&project.text(&["index"]), note);
    assert_contains(&project.text(&["callers", "greet"]), note);
    assert_still_answers(&project);
}

#[test]
fn a_crashing_server_is_reported_with_its_last_words() {
    for (fault, last_words) in [("crash-at-start", "no such toolchain"), ("crash", "panic: out of range")] {
        let Some(project) = with_fake_server(fault) else { return };
        for command in ["index", "status", "doctor"] {
            assert_contains(&project.text(&[command]), last_words);
        }
        assert_still_answers(&project);
    }
}

#[test]
fn a_hanging_server_is_given_up() {
    for fault in ["hang-at-start", "hang"] {
        let Some(project) = with_fake_server(fault) else { return };
        let run = Run::of(project.command(&["index"]).env("CALLWEAVE_SERVER_TIMEOUT", "0.3")).exits(0);
        assert_contains(&run.stdout, "ty stopped answering");
        assert_still_answers(&project);
    }
}

#[test]
fn a_hang_on_the_only_question_is_reported_too() {
    let Some(project) = with_fake_server("hang") else { return };
    fs::remove_file(project.root.join("other.py")).unwrap();
    let run = Run::of(project.command(&["index"]).env("CALLWEAVE_SERVER_TIMEOUT", "1")).exits(0);
    assert_contains(&run.stdout, "stopped answering");
    assert_still_answers(&project);
}

#[test]
fn garbage_between_messages_is_passed_over() {
    let Some(project) = with_fake_server("garbage") else { return };
    assert_contains(&project.text(&["index"]), "python: settled with ty");
    assert_still_answers(&project);
}

#[test]
fn a_server_that_answers_nonsense_erases_nothing() {
    let Some(project) = with_fake_server("nonsense") else { return };
    assert_contains(&project.text(&["index"]), "ty resolved only 0 of 8 calls that the syntax is sure of");
    assert_eq!(project.json(&["callers", "main.py:main"])["matches"][0]["callers"]["total"], 8);
    assert_still_answers(&project);
}

#[test]
fn typescript_that_its_grammar_lacks_is_no_syntax_error() {
    let text = "interface Mapper<in A, out B> {\n  name: string\n  /** Doc. */\n  <\n    C extends (a: A) => B\n  >(input: C): B\n}\n\
        class Box<in out T, out E = never> {}\n";
    let project = Project::new(&[("a.ts", text), ("b.tsx", "class Cell<out T> {}\n")]);
    assert_eq!(project.json(&["status"])["notes"]["total"], 0);
}
