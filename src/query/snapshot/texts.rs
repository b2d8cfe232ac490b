//! The text of all the project's files, whether or not they are in the graph.

use std::sync::Arc;

use anyhow::Result;

use super::Snapshot;
use crate::base::{Position, RelPath, SourceText};
use crate::index::{NoProgress, Progress};
use crate::search::{
    Corpus, Description, FileMatches, Matched, Pattern, Project, Ranked, Ranking, Search, Searcher, TextMatches,
};
use crate::workspace::Config;

impl Snapshot<'_> {
    /// Spares the question a scan, where the caller has the list of files.
    pub fn with_corpus(self, corpus: Option<&Corpus>) -> Self {
        Self { corpus: corpus.cloned().map(Into::into).unwrap_or_default(), ..self }
    }

    /// Lets the question use what earlier searches have loaded.
    pub fn with_searcher(self, searcher: &Arc<Searcher>) -> Self {
        Self { searcher: searcher.clone(), ..self }
    }

    /// Brings the indexes for a search by description up to date. A search would do so itself.
    pub fn prepare_search(&self, progress: &dyn Progress) -> Result<()> {
        self.searcher.prepare(&Project::new(self.index, self.corpus()?, progress)?)
    }

    /// The pieces of files that a description may mean, as far as the filter admits them. It counts the others.
    pub fn rank(&self, description: &Description) -> Result<Ranking> {
        let (project, filter) = (Project::new(self.index, self.corpus()?, &NoProgress)?, self.filter());
        let admits = |path: &RelPath, is_test| filter.has_place(path, || Ok(is_test)).unwrap_or(false);
        let ranking = self.searcher.rank(
            &project,
            self.store,
            description,
            filter.is_active().then_some(&admits),
            self.pending.is_none(),
        )?;
        for Ranked { path, line, is_test, .. } in ranking.hidden.iter().chain(ranking.pieces.first()) {
            filter.admits(path, Position { line: *line, column: 0 }, true, || Ok(*is_test))?;
        }
        Ok(ranking)
    }

    pub fn corpus(&self) -> Result<&Corpus> {
        if let Some(known) = self.corpus.get() {
            return Ok(known);
        }
        let scan = self.workspace.scan_all(&Config::load(&self.workspace.root)?, self.adapters)?;
        Ok(self.corpus.get_or_init(|| Corpus::of(&scan, None)))
    }

    /// Each file that has matches, with its text, but for those that it `skips`. For a pattern that may match in most
    /// files, use `search_with`.
    pub fn search(&self, pattern: &Pattern, skips: fn(&RelPath) -> bool) -> Result<TextMatches> {
        self.search_files(pattern, skips, |Matched { file, text, hits, .. }| {
            Some(FileMatches { path: file.path.clone(), text: text.clone(), hits })
        })
    }

    /// What `keep` makes of each file that has matches.
    pub fn search_with<T: Send>(
        &self,
        pattern: &Pattern,
        keep: impl Fn(Matched) -> Option<T> + Sync,
    ) -> Result<TextMatches<T>> {
        self.search_files(pattern, |_| false, keep)
    }

    fn search_files<T: Send>(
        &self,
        pattern: &Pattern,
        skips: fn(&RelPath) -> bool,
        keep: impl Fn(Matched) -> Option<T> + Sync,
    ) -> Result<TextMatches<T>> {
        let _stage = tracing::debug_span!("search").entered();
        let (workspace, cancellation) = (self.workspace, self.store.cancellation());
        self.corpus()?.search(&Search { workspace, filter: self.adapters, pattern, skips, cancellation }, keep)
    }

    /// What may be shown of a file that a search has found. It is empty if the file has just been deleted.
    pub fn text_at(&self, path: &RelPath) -> Result<Arc<SourceText>> {
        self.texts_by_path.get_or_load(path.to_owned(), || {
            let text = self.corpus()?.text(self.workspace, self.adapters, path);
            Ok(text.unwrap_or_else(|| Arc::new(SourceText::new(String::new()))))
        })
    }
}
