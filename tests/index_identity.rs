//! An index is used only by the code, the adapters and the folder that made it, and a wait for it names the holder.

#![cfg(unix)]

mod common;

use std::fs;
use std::io::{BufRead, BufReader};
use std::path::PathBuf;
use std::process::{Command, Stdio};

use common::dump::database;
use common::host::Host;
use common::{Project, Run, assert_contains, assert_lacks};

const FILES: [(&str, &str); 1] = [("app.py", "def target(): pass\ndef honest(): target()\n")];
const CALLERS: &[&str] = &["callers", "target"];

fn databases(project: &Project) -> Vec<PathBuf> {
    let paths = fs::read_dir(project.root.join(".callweave")).unwrap().map(|entry| entry.unwrap().path());
    paths.filter(|path| path.extension().is_some_and(|extension| extension == "db")).collect()
}

/// Changes the index as only its author could, so that an answer shows whether it was used.
fn forge(project: &Project) {
    database(project).execute_batch("UPDATE symbols SET name = 'forged' WHERE name = 'honest'").unwrap();
    assert_contains(&project.text(CALLERS), "forged");
}

fn with_adapter(project: &Project, number: usize, arguments: &[&str]) -> Command {
    let folder = project.beside(&format!("adapters{number}"));
    let manifest = format!(
        "[[language]]\nname = 'own{number}'\ngrammar = 'python'\nextensions = {{ own = 'own' }}\nqueries = ['own.scm']\n"
    );
    project.write(folder.join("own/adapter.toml"), manifest);
    project.write(folder.join("own/own.scm"), "(function_definition name: (_) @name) @define.function\n");
    let mut command = project.command(arguments);
    command.env("CALLWEAVE_ADAPTERS", folder);
    command
}

#[test]
fn an_index_that_arrived_with_the_project_is_not_used() {
    let project = Project::new(&FILES);
    forge(&project);
    // The same bytes at the same path, as an archive made for this machine would bring them.
    let packed = project.beside("packed");
    fs::rename(&project.root, &packed).unwrap();
    Run::of(Command::new("cp").arg("-a").arg(&packed).arg(&project.root)).exits(0);
    assert_contains(&project.text(CALLERS), "honest");
}

#[test]
fn an_index_of_other_code_is_not_used() {
    let project = Project::new(&FILES);
    forge(&project);
    // The digest of the code is the only difference between two builds that the index can see.
    let mut program = fs::read(env!("CARGO_BIN_EXE_callweave")).unwrap();
    let places: Vec<_> = memchr::memmem::find_iter(&program, env!("CALLWEAVE_CODE")).collect();
    places.iter().for_each(|&at| program[at] = b'x');
    let bytes = project.write(project.beside("bytes"), program);
    // Made by another process, since a file that this one has open for writing cannot be run.
    let other = project.beside("other");
    Run::of(Command::new("install").arg(bytes).arg(&other)).exits(0);

    let mut command = Command::new(other);
    command.args(CALLERS).current_dir(&project.root).env_clear().env("HOME", project.beside("home"));
    assert_contains(&Run::of(&mut command).exits(0).stdout, "honest");
    assert_contains(&project.text(CALLERS), "forged");
}

#[test]
fn each_set_of_adapters_keeps_an_index_and_unused_ones_are_removed() {
    let project = Project::new(&FILES);
    forge(&project);
    let mut host = Host::start(&mut project.command(&["mcp", "--syntax-only"]));
    assert_contains(&host.references("target"), "forged");
    for number in 0..8 {
        assert_lacks(&Run::of(&mut with_adapter(&project, number, CALLERS)).exits(0).stdout, "forged");
    }
    // The one that is open, the newest, and three idle ones.
    assert_eq!(databases(&project).len(), 5);
    assert_contains(&host.references("target"), "forged");
}

fn first_line_of_errors(command: &mut Command) -> String {
    let mut waiter = command.stdout(Stdio::null()).stderr(Stdio::piped()).spawn().unwrap();
    let line = BufReader::new(waiter.stderr.take().unwrap()).lines().next().unwrap().unwrap();
    waiter.kill().unwrap();
    waiter.wait().unwrap();
    line
}

#[test]
fn a_wait_for_a_first_build_names_the_process_that_holds_it() {
    let project = Project::new(&FILES);
    let _lock = project.hold_up_indexing();
    let message = first_line_of_errors(&mut project.command(CALLERS));
    assert_contains(&message, "waiting for process ");
    assert_contains(&message, "(callweave index --syntax-only), which is building the index");
}

#[test]
fn a_wait_for_an_update_names_the_process_that_holds_it() {
    let project = Project::new(&FILES);
    let writer = database(&project);
    writer.execute_batch("BEGIN IMMEDIATE").unwrap();
    project.write("new.py", "");
    let message = first_line_of_errors(&mut project.command(CALLERS));
    assert_contains(&message, "(callweave status), which is updating the index");
}
