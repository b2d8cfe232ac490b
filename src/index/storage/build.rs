//! Opens a database, or makes a new one. That is filled under another name and then renamed, so no one sees half of it.

use std::fs;
use std::io::ErrorKind;
use std::path::Path;
use std::sync::{Mutex, PoisonError};

use anyhow::{Context, Result};

use super::lock::{Lock, LockMode};
use super::paths::IndexPaths;
use crate::base::platform;
use crate::index::update::update;
use crate::index::{Index, Progress, adapters_for};
use crate::language::Adapters;
use crate::store::{self, Store};
use crate::workspace::Workspace;

/// Opens or builds one index.
struct IndexOpener<'a> {
    workspace: &'a Workspace,
    adapters: &'static Adapters,
    paths: IndexPaths,
}

pub fn open_or_build(workspace: Workspace, rebuilds: bool, progress: &dyn Progress) -> Result<Index> {
    workspace.prepare_home()?;
    let opener = IndexOpener::of(&workspace)?.context("the index folder has just been removed; try again")?;
    if !rebuilds {
        // SQLite finds a database's log by name, so it must not be opened while another is put in its place.
        let _shared = opener.lock(LockMode::Shared, progress)?;
        if let Ok(Some(index)) = opener.open(Store::open) {
            return Ok(index);
        }
    }
    let _exclusive = opener.lock(LockMode::Exclusive, progress)?;
    match if rebuilds { Ok(None) } else { opener.open(Store::open) } {
        Ok(Some(index)) => return Ok(index),
        Ok(None) => {}
        Err(error) if store::is_damage(&error) => {
            progress.note(&format!("the index is damaged ({error}), so it is built again"))
        }
        Err(error) => return Err(error),
    }
    opener.build(progress)
}

/// The last whole state of the index, or an empty one while there is none. It waits for no one.
pub fn open_without_waiting(workspace: &Workspace) -> Result<Index> {
    let existing = || {
        let opener = IndexOpener::of(workspace).ok()??;
        let _shared = Lock::try_take(&opener.paths.path("lock"), LockMode::Shared).ok()??;
        opener.open(Store::open).ok()?
    };
    existing().map_or_else(
        || {
            let opener = IndexOpener { workspace, adapters: Adapters::built_in()?, paths: IndexPaths::in_memory() };
            Ok(opener.unpublished(Store::create(Path::new(":memory:"), 0)?))
        },
        Ok,
    )
}

/// `None` if there is no database.
pub fn open_read_only(workspace: &Workspace, progress: &dyn Progress) -> Result<Option<Index>> {
    let Some(opener) = IndexOpener::of(workspace)? else { return Ok(None) };
    let _shared = opener.lock(LockMode::Shared, progress)?;
    opener.open(Store::open_read_only)
}

/// Replaces a damaged database, unless another process has done so already.
pub fn replace(damaged: &Index, progress: &dyn Progress) -> Result<Index> {
    open_or_build(damaged.workspace.clone(), !damaged.is_replaced(), progress)
}

/// A number that changes when the database file is replaced.
pub fn identity_of(paths: &IndexPaths) -> Option<u64> {
    let metadata = fs::symlink_metadata(paths.database()).ok().filter(fs::Metadata::is_file)?;
    Some(platform::change_time_and_identity(&metadata).map_or(0, |(_, identity)| identity))
}

impl<'a> IndexOpener<'a> {
    /// `None` while there is no index folder.
    fn of(workspace: &'a Workspace) -> Result<Option<Self>> {
        let adapters = adapters_for(workspace)?;
        Ok(IndexPaths::of(workspace, adapters).map(|paths| Self { workspace, adapters, paths }))
    }

    fn lock(&self, mode: LockMode, progress: &dyn Progress) -> Result<Lock> {
        Lock::take(&self.paths.path("lock"), mode, "building the index", progress)
    }

    /// `None` if there is no database, or if its build id is not ours.
    fn open(&self, connect: fn(&Path) -> Result<Store>) -> Result<Option<Index>> {
        let Some(identity) = identity_of(&self.paths) else { return Ok(None) };
        let (_lease, store) = (self.paths.lease(), connect(&self.paths.database())?);
        let is_ours = store.build()? == self.paths.build;
        Ok(is_ours.then(|| Index { identity: Some(identity), is_new: false, _lease, ..self.unpublished(store) }))
    }

    /// An index over a database that no one else knows of.
    fn unpublished(&self, store: Store) -> Index {
        Index {
            workspace: self.workspace.clone(),
            adapters: self.adapters,
            paths: self.paths.clone(),
            store: Mutex::new(store),
            identity: None,
            is_new: true,
            _lease: None,
        }
    }

    fn build(&self, progress: &dyn Progress) -> Result<Index> {
        let (path, unpublished, _lease) = (self.paths.database(), self.paths.path("new"), self.paths.lease());
        self.paths.remove_unused();
        remove(&unpublished)?;
        let filled = self.fill(&unpublished, progress);
        if filled.is_err() {
            remove(&unpublished)?;
        }
        filled?;
        // The damage that led here may be in any of them.
        for database in [self.paths.words(), self.paths.vectors(), path.clone()] {
            for ending in ["", "-wal", "-shm"] {
                let mut file = database.clone().into_os_string();
                file.push(ending);
                remove(Path::new(&file))?;
            }
        }
        fs::rename(&unpublished, &path).with_context(|| format!("cannot write {}", path.display()))?;
        let index = self.open(Store::open)?.context("the index was removed while it was built; try again")?;
        Ok(Index { is_new: true, ..index })
    }

    fn fill(&self, path: &Path, progress: &dyn Progress) -> Result<()> {
        let index = self.unpublished(Store::create(path, self.paths.build)?);
        update(&index, None, progress)?;
        let _stage = tracing::debug_span!("publish").entered();
        index.store.into_inner().unwrap_or_else(PoisonError::into_inner).publish()
    }
}

fn remove(path: &Path) -> Result<()> {
    match fs::remove_file(path) {
        Err(error) if error.kind() != ErrorKind::NotFound => {
            Err(error).context(format!("cannot remove {}", path.display()))
        }
        _ => Ok(()),
    }
}
