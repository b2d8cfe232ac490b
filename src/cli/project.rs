//! Opens the project that a command is about.

use std::fmt::Display;
use std::path::Path;
use std::process::ExitCode;

use anyhow::Result;
use serde::Serialize;

use super::output::{ListOptions, print_answer};
use super::progress::TerminalProgress;
use crate::index::adapters_for;
use crate::language::Adapters;
use crate::query::{Answer, Page, Snapshot};
use crate::session::{BatchOptions, ask_once};
use crate::workspace::Workspace;

/// The project's adapters, or the built-in ones where there is no project.
pub fn adapters_at(root: Option<&Path>) -> Result<&'static Adapters> {
    match Workspace::open(root) {
        Err(_) if root.is_none() => Adapters::built_in(),
        workspace => adapters_for(&workspace?),
    }
}

/// Answers from an index that has just been brought up to date.
pub fn ask<T>(root: Option<&Path>, question: impl Fn(&Snapshot) -> Result<T>) -> Result<T> {
    ask_once(Workspace::open(root)?, BatchOptions::default(), &TerminalProgress::new(), question)
}

/// Whether a question usually searches the text of all files.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Reads {
    Graph,
    Text,
}

/// The same, under the filter that the options give.
pub fn ask_narrowed<T>(
    root: Option<&Path>,
    reads: Reads,
    options: &ListOptions,
    question: impl Fn(&Snapshot, Page) -> Result<T>,
) -> Result<T> {
    let workspace = Workspace::open(root)?;
    let filter = options.filter(&workspace)?;
    let batch = BatchOptions { searches_text: reads == Reads::Text, ..BatchOptions::default() };
    ask_once(workspace, batch, &TerminalProgress::new(), |snapshot| {
        snapshot.narrow(filter.clone());
        question(snapshot, options.output.page())
    })
}

/// Asks a question that lists places, and prints its answer.
pub fn list<T: Serialize + Display>(
    root: Option<&Path>,
    reads: Reads,
    options: &ListOptions,
    question: impl Fn(&Snapshot, Page) -> Result<Answer<T>>,
) -> Result<ExitCode> {
    print_answer(&ask_narrowed(root, reads, options, question)?, options.output.json)
}
