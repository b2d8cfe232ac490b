//! Read-only connections, which let questions run beside each other and beside the next update.

use std::sync::{Arc, Mutex, MutexGuard};

use anyhow::Result;

use crate::base::lock;
use crate::index::storage::build;
use crate::index::{Index, Progress};
use crate::query::Snapshot;
use crate::search::{Corpus, Searcher};
use crate::store::Cancellation;

/// The connections that no question is using. There are only ever as many as were once in use together.
#[derive(Clone, Default)]
pub struct ReaderPool(Arc<Mutex<Vec<Index>>>);

impl ReaderPool {
    /// A reader of the database that `writer` has open. `None` if it is no longer at that `generation`.
    pub fn at(&self, writer: &Index, generation: i64, progress: &dyn Progress) -> Result<Option<IndexReader>> {
        let is_usable = |index: &Index| index.identity == writer.identity;
        self.idle().retain(is_usable);
        let idle = self.idle().pop();
        let index = if idle.is_some() { idle } else { build::open_read_only(&writer.workspace, progress)? };
        let Some(index) = index.filter(is_usable) else { return Ok(None) };
        index.store().begin_reading()?;
        // The first read fixes the state that a transaction sees.
        let is_wanted = index.store().generation()? == generation;
        Ok(is_wanted.then(|| IndexReader { index, pool: Some(self.clone()), corpus: None, searcher: Arc::default() }))
    }

    fn idle(&self) -> MutexGuard<'_, Vec<Index>> {
        lock(&self.0)
    }
}

/// One state of the index, which no later update changes.
pub struct IndexReader {
    pub(super) index: Index,
    pool: Option<ReaderPool>,
    /// The files as the watcher last saw them.
    pub(super) corpus: Option<Corpus>,
    pub(super) searcher: Arc<Searcher>,
}

impl IndexReader {
    pub fn of(index: Index) -> Result<Self> {
        index.store().begin_reading()?;
        Ok(Self { index, pool: None, corpus: None, searcher: Arc::default() })
    }

    /// Answers a question that cannot be cancelled.
    pub fn ask<T>(&self, question: impl FnOnce(&Snapshot) -> Result<T>) -> Result<T> {
        self.read(&Cancellation::default(), |snapshot| question(&snapshot))
    }

    pub(super) fn read<T>(&self, cancellation: &Cancellation, read: impl FnOnce(Snapshot) -> Result<T>) -> Result<T> {
        let mut store = self.index.store();
        store.attach_cancellation(cancellation);
        let snapshot = Snapshot::new(&self.index, &store).with_corpus(self.corpus.as_ref());
        let answer = read(snapshot.with_searcher(&self.searcher));
        store.detach_cancellation().and(answer)
    }

    /// Keeps the connection for the next question.
    pub fn release(self) {
        self.index.store().roll_back();
        if let Some(pool) = self.pool {
            pool.idle().push(self.index);
        }
    }
}
