//! Notices when any process has changed the index, at the cost of neither a scan nor a wait for its writer.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};

use anyhow::Result;

use crate::base::{combine, hash};
use crate::index::storage::build;
use crate::index::{Index, Quiet};
use crate::query::Snapshot;
use crate::workspace::Workspace;

/// What it takes to work with a process's open index from another thread.
#[derive(Clone)]
pub struct IndexHandle {
    pub workspace: Workspace,
    /// The files that this process's rules include.
    pub listing: Listing,
    /// Set when the root, the settings or the trust have changed, or the process is done with the project.
    pub is_closed: Arc<AtomicBool>,
}

impl IndexHandle {
    pub fn is_open(&self) -> bool {
        !self.is_closed.load(Ordering::Relaxed)
    }

    pub fn close(&self) {
        self.is_closed.store(true, Ordering::Relaxed);
    }
}

/// A digest of some files' paths.
#[derive(Clone, Copy, PartialEq, Eq)]
pub struct Listing(u64);

impl Listing {
    pub fn of<'a>(paths: impl Iterator<Item = &'a str>) -> Self {
        Self(paths.map(hash).fold(0, combine))
    }
}

#[derive(Default)]
pub struct ChangePoller {
    last: Option<Observation>,
}

struct Observation {
    index: Index,
    handle: IndexHandle,
    revision: i64,
}

impl ChangePoller {
    /// Runs `read` the first time, and then whenever the index has changed. It never builds one.
    ///
    /// A state that lists other files than our own rules do is passed over. Were it reported, an editor would ask again,
    /// and two processes would undo each other's updates without end.
    pub fn read_if_changed<T>(
        &mut self,
        handle: IndexHandle,
        read: impl FnOnce(&Snapshot) -> Result<T>,
    ) -> Result<Option<T>> {
        let (index, seen) = match self.last.take().filter(|last| last.handle.is_open() && !last.index.is_replaced()) {
            Some(last) => (last.index, Some((last.revision, last.handle.listing))),
            None => match build::open_read_only(&handle.workspace, &Quiet)? {
                Some(index) => (index, None),
                None => return Ok(None),
            },
        };
        let store = index.store();
        store.begin_reading()?;
        let revision = store.revision()?;
        let is_news = seen != Some((revision, handle.listing))
            && Listing::of(store.files()?.iter().map(|record| record.path.as_str())) == handle.listing;
        let answer = is_news.then(|| read(&Snapshot::new(&index, &store))).transpose()?;
        store.roll_back();
        drop(store);
        self.last = Some(Observation { index, handle, revision });
        Ok(answer)
    }
}
