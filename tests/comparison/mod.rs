//! Compares a project's index with one that is built from nothing.

#![allow(dead_code, reason = "each test binary uses a part of this module")]

use std::process::Command;

use tempfile::TempDir;

use crate::common::{Project, Run};

pub const EDGES: &[&str] = &["export", "--format", "edges"];
pub const STATUS: &[&str] = &["status", "--json"];

/// A second index of the same files, kept outside the project.
pub struct Fresh<'p> {
    project: &'p Project,
    folder: TempDir,
}

impl<'p> Fresh<'p> {
    pub fn of(project: &'p Project) -> Self {
        Self { project, folder: TempDir::new().unwrap() }
    }

    pub fn command(&self, arguments: &[&str]) -> Command {
        let mut command = self.project.command(arguments);
        command.env("CALLWEAVE_DIR", self.folder.path());
        command
    }

    /// How a command's output differs between the two indexes, if it does.
    #[track_caller]
    pub fn difference(&self, arguments: &[&str]) -> Option<String> {
        let (kept, fresh) = (self.project.run(arguments), Run::of(&mut self.command(arguments)));
        // An unknown symbol is an answer too, though its status is 1. Two equal failures must not pass for one.
        for run in [&kept, &fresh] {
            assert!(run.status == Some(0) || run.status == Some(1) && !run.stdout.is_empty(), "{arguments:?}: {run:?}");
        }
        difference(&arguments.join(" "), &without_cost(&kept.stdout), &without_cost(&fresh.stdout))
    }
}

/// What a server has cost depends on the index's history, and on the clock.
fn without_cost(output: &str) -> String {
    let is_cost = |line: &&str| [r#""questions":"#, r#""milliseconds":"#].iter().any(|it| line.trim().starts_with(it));
    output.split_inclusive('\n').filter(|line| !is_cost(line)).collect()
}

#[track_caller]
pub fn assert_equals_fresh_build(project: &Project) {
    let fresh = Fresh::of(project);
    if let Some(difference) = fresh.difference(EDGES).or_else(|| fresh.difference(STATUS)) {
        panic!("{difference}");
    }
}

pub fn difference(question: &str, kept: &str, fresh: &str) -> Option<String> {
    let only_in = |text: &str, other: &str| {
        let lines = text.lines().filter(|line| other.lines().all(|other| other != *line));
        lines.take(10).collect::<Vec<_>>().join("\n")
    };
    (kept != fresh).then(|| match (only_in(kept, fresh), only_in(fresh, kept)) {
        (stale, missing) if stale.is_empty() && missing.is_empty() => {
            format!("`{question}` has another order.\nKept:\n{kept}\nFresh:\n{fresh}")
        }
        (stale, missing) => format!("`{question}` differs.\nOnly kept:\n{stale}\nOnly fresh:\n{missing}"),
    })
}
