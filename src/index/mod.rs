//! The only writer of the graph. [`update`] follows edits of the files, and [`enrich`] adds what language servers say.
//!
//! Both store a file's edges through [`merge`], as a function of the facts and of the stored answers. So an index that
//! was updated step by step equals one that was built at once.

mod answers;
mod enrich;
mod file_table;
mod merge;
mod messages;
mod overlay;
mod pipeline;
mod progress;
pub mod storage;
mod update;

use std::fs::File;
use std::sync::{Mutex, MutexGuard};

use anyhow::Result;

pub use enrich::audit::Comparison;
pub use enrich::choices::{ServerReport, server_choices, servers_of};
pub use enrich::{Enricher, ServerCost};
pub use overlay::{Buffer, Overlay, Unsaved};
pub use pipeline::{STACK_BYTES, pipeline};
pub use progress::{NoProgress, Progress};
pub use update::SCAN_REPORT;
pub use update::settings::DATA_NOTE;

use crate::base::lock;
use crate::language::Adapters;
use crate::store::{self, Store};
use crate::workspace::{Config, Scan, Workspace};
use storage::lock::{LockHolder, MAX_SILENT_WAIT};
use storage::paths::IndexPaths;

/// One connection to a project's index.
pub struct Index {
    pub workspace: Workspace,
    pub adapters: &'static Adapters,
    pub paths: IndexPaths,
    /// Linker threads load facts through the connection that the writer uses.
    store: Mutex<Store>,
    /// Changes when another process replaces the database file.
    pub identity: Option<u64>,
    /// This connection built the database.
    is_new: bool,
    _lease: Option<File>,
}

impl Index {
    /// Opens the index, after building it if there is none that this program can use.
    pub fn open(workspace: Workspace, progress: &dyn Progress) -> Result<Self> {
        storage::build::open_or_build(workspace, false, progress).map_err(with_remedy)
    }

    /// Opens the index and brings its syntax graph up to date.
    pub fn open_current(workspace: Workspace, progress: &dyn Progress) -> Result<Self> {
        let mut index = Self::open(workspace, progress)?;
        if !index.is_new {
            index.refresh(progress)?;
        }
        Ok(index)
    }

    /// Builds the index anew, and forgets what servers have said.
    pub fn rebuild(workspace: Workspace, progress: &dyn Progress) -> Result<Self> {
        storage::build::open_or_build(workspace, true, progress).map_err(with_remedy)
    }

    /// Brings the syntax graph up to date with the disk.
    pub fn refresh(&mut self, progress: &dyn Progress) -> Result<()> {
        self.follow_adapters(progress)?;
        self.refresh_from(None, progress).map(drop)
    }

    /// Opens the index again if the project's adapters have changed, since each set of adapters has its own.
    fn follow_adapters(&mut self, progress: &dyn Progress) -> Result<()> {
        if !std::ptr::eq(self.adapters, adapters_for(&self.workspace)?) {
            *self = Self::open(self.workspace.clone(), progress)?;
        }
        Ok(())
    }

    /// Updates the graph without checking the adapters, and returns its generation. `scan` must be current.
    pub fn refresh_from(&mut self, scan: Option<&Scan>, progress: &dyn Progress) -> Result<i64> {
        self.recovering(progress, |index| update::update(index, scan, progress))
    }

    /// Whether the database has been deleted or rebuilt since it was opened.
    pub fn is_replaced(&self) -> bool {
        self.identity != storage::build::identity_of(&self.paths)
    }

    /// Runs `read` on one consistent state of the index.
    pub fn read<T>(&mut self, progress: &dyn Progress, read: impl Fn(&Self, &Store) -> Result<T>) -> Result<T> {
        self.recovering(progress, |index| {
            let store = index.store();
            store.begin_reading()?;
            read(index, &store)
        })
    }

    /// Runs `work` on the current database, and once more on a new one if that turns out to be damaged.
    fn recovering<T>(&mut self, progress: &dyn Progress, mut work: impl FnMut(&Self) -> Result<T>) -> Result<T> {
        if self.is_replaced() {
            *self = Self::open_current(self.workspace.clone(), progress)?;
        }
        let mut attempt = |index: &Self| {
            index.store().roll_back();
            let result = work(index);
            index.store().roll_back();
            result
        };
        match attempt(self) {
            Err(error) if store::is_damage(&error) || self.store().is_cause_of(&error) => {
                progress.note(&format!("the index is damaged ({error}), so it is built again"));
                *self = storage::build::replace(self, progress).map_err(with_remedy)?;
                // Another process may have built it, from the files as they were some time ago.
                update::update(self, None, progress).and_then(|_| attempt(self))
            }
            result => result,
        }
        .map_err(with_remedy)
    }

    /// Waits until no other process writes, and starts a transaction.
    fn begin_writing(&self, progress: &dyn Progress) -> Result<()> {
        let holder = LockHolder::of(&self.paths.path("writer"));
        if !self.store().try_begin_writing(MAX_SILENT_WAIT)? {
            holder.report_wait("updating the index", progress);
            self.store().begin_writing()?;
        }
        holder.record_this_process();
        Ok(())
    }

    pub fn store(&self) -> MutexGuard<'_, Store> {
        lock(&self.store)
    }
}

/// The adapters of a project, as its settings are now.
pub fn adapters_for(workspace: &Workspace) -> Result<&'static Adapters> {
    Adapters::of(workspace, &Config::load(&workspace.root)?)
}

/// Adds advice to an error that comes from the disk.
pub fn with_remedy(error: anyhow::Error) -> anyhow::Error {
    if store::is_disk_error(&error) {
        error.context(
            "cannot write the index; free some disk space, or set CALLWEAVE_DIR to a folder that can be written",
        )
    } else {
        error
    }
}
