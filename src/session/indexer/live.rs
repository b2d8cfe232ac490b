//! An index that stays open, and follows the project's files for as long as the project itself stays the same.

use std::path::Path;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::SystemTime;

use anyhow::Result;

use crate::base::platform;
use crate::index::{Index, Progress};
use crate::language::Adapters;
use crate::search::{Corpus, Searcher, TextCache};
use crate::session::handle::{FileListDigest, IndexHandle};
use crate::session::reader::{IndexReader, ReaderPool};
use crate::workspace::{Config, Watch, Workspace};

/// Why the index is brought up to date.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum UpdateCause {
    /// It must hold every edit made so far, and the files that our own ignore rules include.
    Question,
    /// Only a change that the watcher reports causes an update, so idle processes never undo each other's updates.
    Idle,
}

/// What a connection, a watcher and a language server assume not to change once they have started.
#[derive(PartialEq)]
struct Setup {
    /// The root's inode and creation time, which tell it from a folder put in its place. An inode alone can be reused.
    root: (Option<u64>, Option<SystemTime>),
    config: String,
    is_trusted: bool,
    /// The address of the set, which is made only once.
    adapters: usize,
}

impl Setup {
    fn of(workspace: &Workspace) -> Result<Self> {
        let (root, config) = (workspace.root.metadata()?, Config::load(&workspace.root)?);
        Ok(Self {
            root: (platform::change_time_and_identity(&root).map(|(_, identity)| identity), root.created().ok()),
            config: config.text().to_owned(),
            is_trusted: workspace.is_trusted(),
            adapters: std::ptr::from_ref(Adapters::of(workspace, &config)?).addr(),
        })
    }
}

pub struct LiveIndex {
    setup: Setup,
    index: Index,
    watch: Watch,
    readers: ReaderPool,
    texts: Arc<TextCache>,
    searcher: Arc<Searcher>,
    /// The files of the watcher's last poll.
    corpus: Option<Corpus>,
    /// The generation at which the index last agreed with our scan, and the files that it then listed.
    synced: Option<(i64, FileListDigest)>,
    is_closed: Arc<AtomicBool>,
}

impl LiveIndex {
    pub fn open(workspace: Workspace, progress: &dyn Progress) -> Result<Self> {
        let setup = Setup::of(&workspace)?;
        let (index, watch) = (Index::open(workspace.clone(), progress)?, Watch::new(workspace));
        let (readers, texts, searcher, is_closed) = Default::default();
        Ok(Self { setup, index, watch, readers, texts, searcher, corpus: None, synced: None, is_closed })
    }

    /// Whether `root` still names the same folder, with the same settings, adapters, trust and place for its index.
    pub fn is_valid_for(&self, root: &Path) -> bool {
        let workspace = &self.index.workspace;
        // If the index was replaced, its folder may have come with a checkout, so the choice of folder is checked
        // again.
        let has_same_home = || Workspace::open(Some(root)).is_ok_and(|now| now.home == workspace.home);
        root.canonicalize().is_ok_and(|root| root == workspace.root)
            && Setup::of(workspace).is_ok_and(|setup| setup == self.setup)
            && (!self.index.is_replaced() || has_same_home())
    }

    pub fn refresh(&mut self, cause: UpdateCause, progress: &dyn Progress) -> Result<()> {
        // `synced` is set again only on success, so that a failed update is retried.
        let synced = self.synced.take().filter(|_| !self.index.is_replaced());
        if cause == UpdateCause::Question {
            self.watch.pass_barrier(self.index.adapters);
        }
        let has_changed = self.watch.poll(self.index.adapters)?;
        let is_ours = |generation| self.index.store().generation().is_ok_and(|now| now == generation);
        self.synced = synced.filter(|&(at, _)| !has_changed && (cause == UpdateCause::Idle || is_ours(at)));
        if self.synced.is_none() {
            let scan = self.watch.scan();
            self.corpus = Some(Corpus::of(scan, Some(self.texts.clone())));
            let generation = self.index.refresh_from(Some(scan), progress)?;
            self.synced = Some((generation, FileListDigest::of(scan.files.iter().map(|file| file.path.as_rel_path()))));
        }
        Ok(())
    }

    /// A reader of the state that the last refresh left. `None` if another process has changed the index since.
    pub fn reader(&self, progress: &dyn Progress) -> Result<Option<IndexReader>> {
        let Some((generation, _)) = self.synced else { return Ok(None) };
        let mut reader = self.readers.at(&self.index, generation, progress)?;
        if let Some(reader) = &mut reader {
            (reader.corpus, reader.searcher) = (self.corpus.clone(), self.searcher.clone());
        }
        Ok(reader)
    }

    pub fn handle(&self) -> Option<IndexHandle> {
        let (workspace, is_closed) = (self.index.workspace.clone(), self.is_closed.clone());
        Some(IndexHandle { workspace, file_list: self.synced?.1, is_closed })
    }
}

impl Drop for LiveIndex {
    fn drop(&mut self) {
        self.is_closed.store(true, Ordering::Relaxed);
    }
}
