//! Lets another thread open the index of a session, and tell when the session has closed it.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};

use crate::base::{RelPath, combine, hash};
use crate::workspace::Workspace;

/// What another thread needs to open the same index.
#[derive(Clone)]
pub struct IndexHandle {
    pub workspace: Workspace,
    /// The files that this process's rules include.
    pub file_list: FileListDigest,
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
pub struct FileListDigest(u64);

impl FileListDigest {
    pub fn of<'a>(paths: impl Iterator<Item = &'a RelPath>) -> Self {
        Self(paths.map(|path| hash(path.as_str())).fold(0, combine))
    }
}
