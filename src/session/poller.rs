//! Notices when any process has changed the index, without scanning files or waiting for the writer.

use anyhow::Result;

use super::handle::{FileListDigest, IndexHandle};
use crate::index::storage::build;
use crate::index::{Index, NoProgress};
use crate::query::Snapshot;

#[derive(Default)]
pub struct ChangePoller {
    last: Option<LastPoll>,
}

struct LastPoll {
    index: Index,
    handle: IndexHandle,
    revision: i64,
}

impl ChangePoller {
    /// Runs `read` the first time, and then whenever the index has changed. It never builds one.
    ///
    /// A state that lists other files than our own rules do is passed over. Were it reported, an editor would ask
    /// again, and two processes would undo each other's updates without end.
    pub fn read_if_changed<T>(
        &mut self,
        handle: IndexHandle,
        read: impl FnOnce(&Snapshot) -> Result<T>,
    ) -> Result<Option<T>> {
        let (index, seen) = match self.last.take().filter(|last| last.handle.is_open() && !last.index.is_replaced()) {
            Some(last) => (last.index, Some((last.revision, last.handle.file_list))),
            None => match build::open_read_only(&handle.workspace, &NoProgress)? {
                Some(index) => (index, None),
                None => return Ok(None),
            },
        };
        let store = index.store();
        store.begin_reading()?;
        let revision = store.revision()?;
        let has_changed = seen != Some((revision, handle.file_list))
            && FileListDigest::of(store.files()?.iter().map(|record| record.path.as_rel_path())) == handle.file_list;
        let answer = has_changed.then(|| read(&Snapshot::new(&index, &store))).transpose()?;
        store.roll_back();
        drop(store);
        self.last = Some(LastPoll { index, handle, revision });
        Ok(answer)
    }
}
