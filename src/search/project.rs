//! What a search by description reads from.

use std::sync::Arc;

use anyhow::{Context, Result};

use super::pieces::{Document, as_written};
use super::text::Corpus;
use crate::base::{RelPath, SourceText};
use crate::index::storage::build;
use crate::index::storage::paths::IndexPaths;
use crate::index::{Index, Progress, pipeline};
use crate::language::Adapters;
use crate::workspace::{Config, ScannedFile, Workspace};

pub struct Project<'a> {
    pub workspace: &'a Workspace,
    pub adapters: &'static Adapters,
    pub paths: &'a IndexPaths,
    pub corpus: &'a Corpus,
    pub progress: &'a dyn Progress,
    /// A larger file is not read.
    pub(super) max_bytes: u32,
}

impl<'a> Project<'a> {
    pub fn new(index: &'a Index, corpus: &'a Corpus, progress: &'a dyn Progress) -> Result<Self> {
        let Index { workspace, adapters, paths, .. } = index;
        let max_bytes = Config::load(&workspace.root)?.limits.file_bytes;
        Ok(Self { workspace, adapters, paths, corpus, progress, max_bytes })
    }

    /// The text of a listed file, with the lines that its pieces have.
    pub fn text(&self, path: &RelPath) -> Option<Arc<SourceText>> {
        as_written(self.adapters, path, self.corpus.text(self.workspace, self.adapters, path)?)
    }

    /// Cuts files into pieces and has `work` done on them in parallel, while this thread stores the results in order.
    pub(super) fn read_each<T: Send>(
        &self,
        stage: &str,
        files: &[&ScannedFile],
        work: impl Fn(&ScannedFile, Document) -> T + Sync,
        mut store: impl FnMut(T) -> Result<()>,
    ) -> Result<()> {
        if files.is_empty() {
            return Ok(());
        }
        // A connection of its own, since the question's may hold an editor's unsaved text.
        let graph = build::open_read_only(self.workspace, self.progress)?;
        let graph = graph.context("the index has just been removed; try again")?;
        graph.store().begin_reading()?;
        self.progress.begin(stage, files.len());
        let read = |file: &&ScannedFile| anyhow::Ok(work(file, Document::read(&graph, file, self.max_bytes)?));
        pipeline(files, read, |result| {
            self.progress.advance(1);
            store(result?)
        })
    }
}
