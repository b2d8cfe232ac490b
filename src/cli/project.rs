//! Opens the project that a command is about.

use std::path::Path;

use anyhow::Result;

use super::progress::TerminalProgress;
use crate::index::adapters_for;
use crate::language::Adapters;
use crate::query::Snapshot;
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
