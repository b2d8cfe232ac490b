//! `tests --commands` piped to `bash`, with the real runners of `scripts/install-runners`.
//!
//! Every test of these projects fails. Those that reach the change say so with `hit:` and their name, and the others
//! with `miss:`, so a run's output tells exactly which ran.

#![cfg(unix)]

#[path = "../common/mod.rs"]
mod common;

mod cargo;
mod go;
mod maven;
mod node;
mod printed;
mod python;
mod suites;

use std::collections::BTreeSet;
use std::env;
use std::io::Write;
use std::path::PathBuf;
use std::process::{Command, Stdio};

use common::{Project, skip};
use regex::Regex;

/// A path in the folder that a variable names. `None`, with a note, if it is not there.
fn installed(variable: &str, path: &str) -> Option<PathBuf> {
    let found = env::var_os(variable).map(|folder| std::path::absolute(folder).unwrap().join(path));
    found.filter(|path| path.exists()).or_else(|| {
        skip(&format!("{variable} has no {path}"));
        None
    })
}

fn runner(path: &str) -> Option<PathBuf> {
    installed("CALLWEAVE_RUNNERS", path)
}

/// With `programs` first on its `PATH`.
fn shell(project: &Project, programs: &[PathBuf]) -> Command {
    let path = env::var_os("PATH").unwrap();
    let mut shell = Command::new("bash");
    shell.current_dir(&project.root).env_remove("PYTHONPATH").env("PYTHONDONTWRITEBYTECODE", "1").env("NO_COLOR", "1");
    // pytest cuts its summary to the terminal's width.
    shell.env("COLUMNS", "500");
    shell.env("PATH", env::join_paths(programs.iter().cloned().chain(env::split_paths(&path))).unwrap());
    shell
}

/// Pipes the script to the shell, which must fail, and compares the marks in its output.
#[track_caller]
fn assert_runs(shell: &mut Command, script: &str, expected: &[&str]) {
    let mut child = shell.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap();
    child.stdin.take().unwrap().write_all(script.as_bytes()).unwrap();
    let output = child.wait_with_output().unwrap();
    let text = String::from_utf8_lossy(&[output.stdout, output.stderr].concat()).into_owned();
    // The tests put a mark together as they run, so the source that a runner quotes holds none.
    let mark = Regex::new(r"\b(hit|miss):\w+").unwrap();
    let marks: BTreeSet<_> = mark.find_iter(&text).map(|found| found.as_str()).collect();
    assert_eq!(marks, expected.iter().copied().collect(), "\n{script}\n{text}");
    assert!(!output.status.success(), "{script}\n{text}");
}

#[track_caller]
fn commands(project: &Project, target: &str) -> String {
    project.text(&["tests", "--commands", target])
}
