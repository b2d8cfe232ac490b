//! Keeps the questions that timed out from being asked again at once.

use std::collections::BTreeSet;

use anyhow::Result;

use crate::base::{FileId, SymbolId};
use crate::store::Store;

/// The questions that ran out of time. They stay open, and wait for an edit, a retry or another process.
#[derive(Default)]
pub struct Postponed {
    /// The index's generation when they were asked.
    generation: i64,
    pub files: BTreeSet<FileId>,
    pub searches: BTreeSet<SymbolId>,
}

impl Postponed {
    pub fn files_due(&self, store: &Store, adapter: &str) -> Result<Vec<FileId>> {
        Ok(store.waiting_files(adapter)?.into_iter().filter(|file| !self.files.contains(file)).collect())
    }

    pub fn searches_due(&self, store: &Store, adapter: &str) -> Result<Vec<SymbolId>> {
        Ok(store.waiting_searches(adapter)?.into_iter().filter(|symbol| !self.searches.contains(symbol)).collect())
    }

    /// Whether nothing else is left to ask an adapter's server.
    pub fn is_nothing_due(&mut self, store: &Store, adapter: &str) -> Result<bool> {
        let generation = store.generation()?;
        if generation != self.generation {
            *self = Self { generation, ..Self::default() };
        }
        Ok(self.files_due(store, adapter)?.is_empty() && self.searches_due(store, adapter)?.is_empty())
    }
}
