//! Keeps the index current in a long-running process. Each question finds it up to date, and language servers work in
//! the background.

mod background;
mod backoff;
mod enrichment;
mod live;
mod updater;

use std::path::Path;
use std::sync::Arc;
use std::sync::mpsc::{self, SyncSender};
use std::time::Instant;

use anyhow::Result;

use super::activity::{Activity, Stage};
use super::reader::IndexReader;
use crate::base::FileId;
use crate::index::storage::build;
use crate::index::{STACK_BYTES, with_remedy};
use crate::query::Snapshot;
use crate::store::{self, Cancellation};
use background::Background;
pub use updater::UpdateState;
use updater::Updater;

/// A hint about which files to ask about first is soon outdated, so a busy background keeps only a few.
const MAX_QUEUED_HINTS: usize = 16;

pub struct Indexer {
    updater: Arc<Updater>,
    /// The background's work with language servers.
    server_activity: Arc<Activity>,
    /// Wakes the background, with the files that a question has just touched.
    wake: SyncSender<Vec<FileId>>,
}

impl Indexer {
    /// Returns at once. Without a `root` it keeps the project around the current folder, and without `uses_servers`
    /// only the syntax graph.
    pub fn start(root: Option<&Path>, uses_servers: bool) -> Result<Self> {
        let (wake, wakes) = mpsc::sync_channel(MAX_QUEUED_HINTS);
        let updater = Arc::new(Updater::new(root.map(std::path::absolute).transpose()?));
        let server_activity = Arc::<Activity>::default();
        let background =
            Background { updater: updater.clone(), server_activity: server_activity.clone(), uses_servers, wakes };
        std::thread::Builder::new().name("indexer".into()).stack_size(STACK_BYTES).spawn(|| background.run())?;
        Ok(Self { updater, server_activity, wake })
    }

    /// A state of the index that holds every edit made before `asked`. It never waits for a language server.
    pub fn reader(&self, asked: Instant) -> Result<IndexReader> {
        self.updater.reader(asked)
    }

    /// The last whole state of the index, or an empty one. It waits for no update.
    pub fn reader_at_once(&self) -> Result<IndexReader> {
        IndexReader::of(build::open_without_waiting(&self.updater.workspace()?)?)
    }

    /// Runs `read`, and once more on a new index if that of `reader` turns out to be damaged.
    pub(super) fn read<T>(
        &self,
        mut reader: IndexReader,
        cancellation: &Cancellation,
        read: impl Fn(Snapshot) -> Result<T>,
    ) -> Result<T> {
        let mut answer = reader.read(cancellation, &read);
        if let Err(error) = &answer
            && (store::is_damage(error) || reader.index.store().is_cause_of(error))
        {
            self.updater.replace_damaged(&reader.index, error)?;
            reader = self.reader(Instant::now())?;
            answer = reader.read(cancellation, &read);
        }
        reader.release();
        answer.map_err(with_remedy)
    }

    /// `None` while no project has been found around the current folder.
    pub fn root(&self) -> Option<&Path> {
        self.updater.root()
    }

    /// How the last update ended. It waits for nothing.
    pub fn update_state(&self) -> UpdateState {
        self.updater.update_state()
    }

    /// What the update that questions are waiting for is doing, if there is one.
    pub fn activity(&self) -> Option<String> {
        let activity = self.updater.activity().describe()?;
        Some(match self.update_state() {
            UpdateState::Failed(error) => format!("{activity}; the last attempt failed: {error}"),
            _ => activity,
        })
    }

    /// Which process holds up the update that questions are waiting for, if one does.
    pub fn obstacle(&self) -> Option<String> {
        self.updater.activity().obstacle()
    }

    /// The lengthy work that is under way. That on the syntax graph comes first, since questions wait for it.
    pub fn stage(&self) -> Option<Stage> {
        self.updater.activity().stage().or_else(|| self.server_activity.stage())
    }

    /// Has these files asked about before the others.
    pub fn prioritise(&self, files: Vec<FileId>) {
        // A full queue means that the background is awake and busy, and this is only a hint.
        let _ = self.wake.try_send(files);
    }
}

impl Drop for Indexer {
    fn drop(&mut self) {
        // The background may be deep in a server's work, which this ends.
        if let UpdateState::Current(handle) = self.update_state() {
            handle.close();
        }
    }
}
