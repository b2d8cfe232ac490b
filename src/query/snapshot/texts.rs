//! The text of all the project's files, whether or not they are in the graph.

use std::sync::Arc;

use anyhow::{Context, Result};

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

    /// The pieces of files that a description may mean, as far as the filter admits them.
    pub fn rank(&self, description: &Description) -> Result<Ranking> {
        let (project, filter) = (Project::new(self.index, self.corpus()?, &NoProgress)?, self.filter());
        let admits = |path: &RelPath, is_test| filter.has_place(path, || Ok(is_test)).unwrap_or(false);
        self.searcher.rank(
            &project,
            self.store,
            description,
            filter.is_active().then_some(&admits),
            self.pending.is_none(),
        )
    }

    /// Lets the filter count what it has hidden of a ranking that the answer uses.
    pub fn count_hidden(&self, ranking: &Ranking) -> Result<()> {
        for Ranked { path, line, is_test, .. } in ranking.hidden.iter().chain(ranking.pieces.first()) {
            self.filter().admits(path, Position { line: *line, column: 0 }, true, || Ok(*is_test))?;
        }
        Ok(())
    }

    pub fn corpus(&self) -> Result<&Corpus> {
        if let Some(known) = self.corpus.get() {
            return Ok(known);
        }
        let scan = self.workspace.scan_all(&Config::load(&self.workspace.root)?, self.adapters)?;
        Ok(self.corpus.get_or_init(|| Corpus::of(&scan, None)))
    }

    /// Each file that has matches, with its text, but for those that it `skips`. Other threads search, while this one
    /// does what is left to do `meanwhile`. For a pattern that may match in most files, use `search_with`.
    pub fn search(
        &self,
        pattern: &Pattern,
        skips: fn(&RelPath) -> bool,
        meanwhile: impl FnOnce(),
    ) -> Result<TextMatches> {
        let keep = |Matched { file, text, hits, .. }: Matched| {
            Some(FileMatches { path: file.path.clone(), text: text.clone(), hits })
        };
        let (corpus, search, mut found) = (self.corpus()?, self.search_for(pattern, skips), None);
        rayon::in_place_scope(|scope| {
            scope.spawn(|_| found = Some(corpus.search(&search, keep)));
            meanwhile();
        });
        found.context("the search did not run")?
    }

    /// What `keep` makes of each file that has matches.
    pub fn search_with<T: Send>(
        &self,
        pattern: &Pattern,
        keep: impl Fn(Matched) -> Option<T> + Sync,
    ) -> Result<TextMatches<T>> {
        let _stage = tracing::debug_span!("search").entered();
        self.corpus()?.search(&self.search_for(pattern, |_| false), keep)
    }

    fn search_for<'s>(&'s self, pattern: &'s Pattern, skips: fn(&RelPath) -> bool) -> Search<'s> {
        let cancellation = self.store.cancellation();
        Search { workspace: self.workspace, filter: self.adapters, pattern, skips, cancellation }
    }

    /// What may be shown of a file that a search has found. It is empty if the file has just been deleted.
    pub fn text_at(&self, path: &RelPath) -> Result<Arc<SourceText>> {
        self.texts_by_path.get_or_load(path.to_owned(), || {
            let text = self.corpus()?.text(self.workspace, self.adapters, path);
            Ok(text.unwrap_or_else(|| Arc::new(SourceText::new(String::new()))))
        })
    }
}
