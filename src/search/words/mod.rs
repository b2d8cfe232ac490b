//! The word index. Each search first brings it up to date with the files and with `HEAD`.

mod contents;
mod history;
mod postings;

use std::sync::{Arc, Mutex};

use anyhow::Result;

use super::pieces::stamp_of;
use super::project::Project;
use crate::base::lock;
use crate::index::storage::lock::{Lock, LockMode};
use crate::store::{Packed, WordFile, WordStore};
use crate::workspace::{Log, ScannedFile, Stamp};
pub use contents::Contents;
use history::History;
pub use postings::Field;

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
        let (head, words) = rayon::join(|| log.as_ref().and_then(|log| log.head().ok()), || self.stored(project));
        let Words { store, contents } = words?;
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
    /// Calls `take` with the term, the field and the piece of each posting whose term starts with `start`, or is it.
    pub fn for_each_posting(
        &self,
        start: &str,
        is_whole: bool,
        mut take: impl FnMut(&str, Field, usize),
    ) -> Result<()> {
        self.store.for_each_posting(&postings::prefix(start, is_whole), |token, id| {
            if let Some(((term, field), piece)) = postings::parse(token).zip(self.contents.piece_with_id(id)) {
                take(term, field, piece);
            }
        })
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
