//! The word index. Each search first brings it up to date with the files and with `HEAD`.

mod contents;
mod history;
mod postings;

use std::sync::{Arc, Mutex};

use anyhow::{Context, Result};

use super::pieces::stamp_of;
use super::project::Project;
use crate::base::lock;
use crate::index::storage::lock::{Lock, LockMode};
use crate::store::{DamageError, Packed, WordFile, WordStore};
use crate::workspace::{Log, ScannedFile, Stamp};
pub use contents::Contents;
use history::History;
pub use postings::{Field, Postings};

/// What a process remembers of the index between searches.
#[derive(Default)]
pub struct WordIndex(Mutex<Option<Arc<Contents>>>);

/// One state of the index.
pub struct Words {
    store: WordStore,
    pub contents: Arc<Contents>,
}

impl WordIndex {
    /// Waits until the index agrees with the project.
    pub fn current(&self, project: &Project) -> Result<Words> {
        let _stage = tracing::debug_span!("words").entered();
        let log = Log::at(&project.workspace.root);
        let head = log.as_ref().and_then(|log| log.head().ok());
        let Words { store, contents } = self.stored(project)?;
        let (changed, gone) = differences(project, &contents);
        if changed.is_empty() && gone.is_empty() && contents.history.head == head {
            return Ok(Words { store, contents });
        }
        let path = project.paths.path("words-lock");
        let _lock = Lock::take(&path, LockMode::Exclusive, "indexing the words", project.progress)?;
        // Another process may have done the work meanwhile.
        let contents = self.contents(&store, store.begin_writing()?)?;
        let (history, updated) = std::thread::scope(|scope| {
            let is_moved = contents.history.head != head;
            let history = is_moved.then(|| scope.spawn(|| contents.history.up_to(log.as_ref(), head)));
            let updated = update(project, &store, &contents);
            (history.map(|thread| thread.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic))), updated)
        });
        updated?;
        history.map(|history| store.put_history(&Packed::new(&history)?)).transpose()?;
        store.commit()?;
        Ok(Words { contents: self.contents(&store, store.begin_reading()?)?, store })
    }

    /// The index as it is, without waiting.
    pub fn stored(&self, project: &Project) -> Result<Words> {
        let store = WordStore::open(&project.paths.words())?;
        Ok(Words { contents: self.contents(&store, store.begin_reading()?)?, store })
    }

    fn contents(&self, store: &WordStore, revision: i64) -> Result<Arc<Contents>> {
        let mut known = lock(&self.0);
        if let Some(known) = known.as_ref().filter(|known| known.revision == revision) {
            return Ok(known.clone());
        }
        let history: History = store.history()?.map(|packed| packed.unpack()).transpose()?.unwrap_or_default();
        Ok(known.insert(Arc::new(Contents::new(revision, store.files()?, history)?)).clone())
    }
}

impl Words {
    /// Where the terms stand that begin with `start`, or where that one does if it `is_whole`.
    pub fn postings(&self, start: &str, is_whole: bool) -> Result<Arc<[Postings]>> {
        let prefix = postings::prefix(start, is_whole);
        self.contents.postings.get_or_insert_with(&prefix, || {
            let mut all = Vec::new();
            for token in self.store.tokens_starting_with(&prefix)? {
                let (term, field) = postings::parse(&token).context(DamageError)?;
                let pieces = self.store.pieces_with(&token)?.into_iter();
                let pieces = pieces.filter_map(|id| self.contents.piece_with_id(id)).collect();
                all.push(Postings { is_exact: term == start, field, pieces });
            }
            Ok(all.into())
        })
    }

    /// The pieces that have a term in their lines.
    pub fn pieces_with(&self, term: &str) -> Result<Vec<usize>> {
        let all = self.postings(term, true)?;
        let in_text = all.iter().filter(|postings| matches!(postings.field, Field::Text(_)));
        Ok(in_text.flat_map(|postings| &postings.pieces).map(|&piece| piece as usize).collect())
    }
}

/// The files that may have changed, and those that are gone.
fn differences<'a>(project: &Project<'a>, contents: &'a Contents) -> (Vec<&'a ScannedFile>, Vec<&'a WordFile>) {
    let (mut changed, mut gone, mut known) = (Vec::new(), Vec::new(), contents.files.iter().peekable());
    for file in project.corpus.files() {
        gone.extend(std::iter::from_fn(|| known.next_if(|known| known.path < file.path)));
        let stamp = known.next_if(|known| known.path == file.path).map(|known| Stamp(known.stamp));
        changed.extend(
            (!stamp.is_some_and(|stamp| stamp.proves_unchanged(stamp_of(file, project.max_bytes)))).then_some(file),
        );
    }
    gone.extend(known);
    (changed, gone)
}

fn update(project: &Project, store: &WordStore, contents: &Contents) -> Result<()> {
    let (changed, gone) = differences(project, contents);
    gone.into_iter().try_for_each(|file| store.remove(file))?;
    let mut replaced = Vec::new();
    project.read_each("indexing the words", &changed, postings::of_document, |(file, tokens)| {
        match contents.file_at(&file.path).map(|at| &contents.files[at]) {
            Some(known) if known.digest == file.digest => store.restamp(&file.path, file.stamp),
            known => {
                replaced.extend(known);
                store.put(&file, &tokens)
            }
        }
    })?;
    // FTS5 writes out its buffer whenever ids stop rising, so the old pieces go in one pass.
    replaced.sort_by_key(|file| file.first_piece);
    replaced.into_iter().try_for_each(|file| store.remove_postings(file))
}
