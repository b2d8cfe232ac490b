//! For a command that updates the index, asks one question and ends.

use anyhow::Result;

use crate::index::{Enricher, Index, Progress};
use crate::query::Snapshot;
use crate::search::Corpus;
use crate::workspace::{Config, Workspace};

/// What an update does besides following the edits on disk.
#[derive(Clone, Copy, Default)]
pub struct BatchOptions {
    /// Throws the index away first.
    pub rebuilds: bool,
    /// Waits until the language servers have answered everything.
    pub uses_servers: bool,
    /// The question will search the text, so one scan lists the files for both.
    pub searches_text: bool,
}

/// Brings the index up to date, and answers from it.
pub fn ask_once<T>(
    workspace: Workspace,
    options: BatchOptions,
    progress: &dyn Progress,
    question: impl Fn(&Snapshot) -> Result<T>,
) -> Result<T> {
    if options.searches_text {
        let mut index = Index::open(workspace, progress)?;
        let scan = index.workspace.scan_all(&Config::load(&index.workspace.root)?, index.adapters)?;
        index.refresh_from(Some(&scan), progress)?;
        let corpus = Corpus::of(&scan, None);
        return index.read(progress, |index, store| question(&Snapshot::new(index, store).with_corpus(Some(&corpus))));
    }
    let mut index =
        if options.rebuilds { Index::rebuild(workspace, progress) } else { Index::open_current(workspace, progress) }?;
    if options.uses_servers {
        let mut enricher = Enricher::new(index, Default::default());
        enricher.settle(progress)?;
        index = enricher.into_index();
    }
    index.read(progress, |index, store| question(&Snapshot::new(index, store)))
}
