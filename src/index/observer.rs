//! Notices when any process has changed the index, at the cost of neither a scan nor a wait for its writer.

use anyhow::Result;

use super::{Index, build};
use crate::store::Store;
use crate::workspace::Workspace;

pub struct Observer {
    workspace: Workspace,
    /// The connection, and the revision that it last saw.
    last: Option<(Index, i64)>,
}

impl Observer {
    pub fn new(workspace: Workspace) -> Self {
        Self { workspace, last: None }
    }

    /// Runs `read` the first time, and then whenever the index has changed. It never builds one.
    pub fn read_if_changed<T>(&mut self, read: impl FnOnce(&Index, &Store) -> Result<T>) -> Result<Option<T>> {
        let (index, seen) = match self.last.take().filter(|(index, _)| !index.is_replaced()) {
            Some((index, seen)) => (index, Some(seen)),
            None => match build::open_read_only(&self.workspace)? {
                Some(index) => (index, None),
                None => return Ok(None),
            },
        };
        let store = index.store();
        store.begin_reading()?;
        let revision = store.revision()?;
        let answer = (seen != Some(revision)).then(|| read(&index, &store)).transpose()?;
        store.roll_back();
        drop(store);
        self.last = Some((index, revision));
        Ok(answer)
    }
}
