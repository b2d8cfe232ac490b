//! One state of the index, about which a server is asked.
//!
//! A reply names lines and columns, so it is used only if the files that it involves are still as they were indexed,
//! and stored only if the index has not changed meanwhile.

use std::cell::Cell;
use std::collections::BTreeSet;
use std::sync::Arc;
use std::time::SystemTime;

use anyhow::Result;
use rustc_hash::FxHashSet;

use crate::base::{FileId, RelPath, hash};
use crate::index::answers::{ServerAnswers, Topic};
use crate::index::file_table::FileTable;
use crate::index::merge::merge_file;
use crate::index::{Index, NoProgress};
use crate::language::Adapter;
use crate::resolve::{File, Program};
use crate::servers::{Document, LanguageServer, Location, Problem, Question, Reply};
use crate::store::{Packed, Store};
use crate::workspace::{Stamp, decode};

/// Why the work with a server ends early.
pub enum EnrichError {
    /// The files or the index have moved on, so the replies would be read against the wrong text.
    Outdated,
    Server(Problem),
    Failed(anyhow::Error),
}

impl From<anyhow::Error> for EnrichError {
    fn from(error: anyhow::Error) -> Self {
        Self::Failed(error)
    }
}

pub struct EnrichContext<'p> {
    pub index: &'p Index,
    table: &'p FileTable<'p>,
    pub program: &'p Program<'p>,
    generation: i64,
    /// The hashes of all symbols' names. An answer for any other name cannot lie in the project.
    pub names: FxHashSet<u64>,
    /// The hashes of the names whose symbols are known to be waiting for a search.
    pub searched: FxHashSet<u64>,
    /// How many `definition` requests have failed.
    pub failed: Cell<usize>,
    /// The server does not understand the project, so its answers are guesses.
    pub is_unreliable: bool,
}

impl<'p> EnrichContext<'p> {
    /// Runs `work` on the current state of the index.
    pub fn with<T>(
        index: &Index,
        work: impl FnOnce(&mut EnrichContext) -> Result<T, EnrichError>,
    ) -> Result<T, EnrichError> {
        let generation = index.store().generation()?;
        let table = FileTable::new(index)?;
        let program = Program::new(index.adapters, &table.sources, Vec::new(), &table);
        let names = index.store().names(|name| Some(hash(name)))?.into_iter().collect();
        work(&mut EnrichContext {
            index,
            table: &table,
            program: &program,
            generation,
            names,
            searched: FxHashSet::default(),
            failed: Cell::default(),
            is_unreliable: false,
        })
    }

    /// The files that an adapter's servers can read.
    pub fn files_of(&self, adapter: &Adapter) -> Vec<FileId> {
        self.table
            .sources
            .iter()
            .filter(|source| source.adapter.name == adapter.name && adapter.can_serve(&source.path))
            .map(|source| source.id)
            .collect()
    }

    pub fn answers_of(&self, file: FileId) -> Result<ServerAnswers> {
        let packed = self.index.store().answers(file)?;
        packed.map_or_else(|| Ok(ServerAnswers::default()), |packed| packed.unpack())
    }

    /// Stores the answers, and links their files again. `update_queues` runs in the same transaction. Returns the topics
    /// on which any answer about these files has made a difference.
    pub fn store(
        &self,
        files: &[(Arc<File>, ServerAnswers)],
        update_queues: impl FnOnce(&Store) -> Result<()>,
    ) -> Result<BTreeSet<Topic>, EnrichError> {
        let linked: Vec<_> = files
            .iter()
            .map(|(file, answers)| (file.id, merge_file(self.program, file, Some(answers)), Packed::new(answers)))
            .collect();
        self.index.begin_writing(&NoProgress)?;
        let store = self.index.store();
        if store.generation()? != self.generation {
            store.roll_back();
            return Err(EnrichError::Outdated);
        }
        self.table.check()?;
        let mut fruitful = BTreeSet::new();
        for (id, merged, answers) in linked.into_iter().filter_map(|(id, merged, answers)| Some((id?, merged, answers)))
        {
            store.put_answers(id, &answers?)?;
            store.put_links(id, &merged.links)?;
            fruitful.extend(merged.fruitful);
        }
        update_queues(&store)?;
        store.commit()?;
        Ok(fruitful)
    }

    pub fn document(&self, file: &File, questions: Vec<Question>) -> Result<Document, EnrichError> {
        let text = self.indexed_bytes(&file.path).and_then(decode).ok_or(EnrichError::Outdated)?;
        let language = file.adapter.language_of(&file.path, text.as_str());
        let language_id = language.map_or("", |language| language.server_id(&file.path)).to_owned();
        Ok(Document { path: file.path.clone(), language_id, text, questions })
    }

    /// Fails with `Outdated` if a file that was asked about, or that a reply names, has changed on disk.
    pub fn send(&self, documents: &[Document], server: &mut LanguageServer) -> Result<Vec<Vec<Reply>>, EnrichError> {
        let replies = server.ask(documents).map_err(EnrichError::Server)?;
        let locations = replies.iter().flatten().flat_map(|reply| match reply {
            Reply::Locations(all) => all.iter().collect(),
            Reply::Types(all) => all.iter().map(|named| &named.location).collect(),
            Reply::Failed | Reply::TimedOut => Vec::new(),
        });
        let paths = locations
            .filter_map(|location| if let Location::Project { path, .. } = location { Some(path) } else { None });
        let paths: FxHashSet<_> = paths.chain(documents.iter().map(|document| &document.path)).collect();
        if paths.into_iter().all(|path| self.is_as_indexed(path)) { Ok(replies) } else { Err(EnrichError::Outdated) }
    }

    fn is_as_indexed(&self, path: &RelPath) -> bool {
        let Some(record) = self.table.record(path).filter(|_| self.program.file_at(path).is_some()) else {
            return true;
        };
        let now = SystemTime::now();
        let metadata = path.to_path(&self.index.workspace.root).symlink_metadata();
        metadata.is_ok_and(|metadata| Stamp(record.stamp).proves_unchanged(Stamp::of(&metadata, now)))
            || self.indexed_bytes(path).is_some()
    }

    /// A file's bytes, if they are the ones that were indexed.
    fn indexed_bytes(&self, path: &RelPath) -> Option<Vec<u8>> {
        let (record, bytes) = (self.table.record(path)?, std::fs::read(path.to_path(&self.index.workspace.root)).ok()?);
        (hash(&bytes) as i64 == record.digest).then_some(bytes)
    }
}
