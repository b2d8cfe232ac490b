//! Makes a new database. It is filled under another name and then renamed, so no one ever sees half of it.

use std::fs::{self, File};
use std::io::ErrorKind;
use std::path::Path;
use std::sync::{Mutex, PoisonError};

use anyhow::{Context, Result};

use super::{Index, Progress, adapters_for};
use crate::adapter::Adapters;
use crate::model::{combine, hash};
use crate::platform;
use crate::store::{self, Store};
use crate::workspace::Workspace;

pub fn open_or_build(workspace: Workspace, anew: bool, progress: &dyn Progress) -> Result<Index> {
    workspace.prepare_home()?;
    if !anew {
        // SQLite finds a database's log by name, so it must not be opened while another is put in its place.
        let _shared = lock(&workspace, File::lock_shared)?;
        if let Ok(Some(index)) = open(&workspace) {
            return Ok(index);
        }
    }
    let _exclusive = lock(&workspace, File::lock)?;
    match if anew { Ok(None) } else { open(&workspace) } {
        Ok(Some(index)) => return Ok(index),
        Ok(None) => {}
        Err(error) if store::is_damage(&error) => {
            progress.note(&format!("the index is damaged ({error}), so it is built again"))
        }
        Err(error) => return Err(error),
    }
    build(workspace, progress)
}

/// The last whole state of the index, or an empty one while there is none. It waits for no one.
pub fn open_as_it_is(workspace: &Workspace) -> Result<Index> {
    let shared = lock(workspace, |file| Ok(file.try_lock_shared()?));
    if let Some(index) = shared.as_ref().ok().and_then(|_| open(workspace).ok().flatten()) {
        return Ok(index);
    }
    let store = Mutex::new(Store::create(Path::new(":memory:"), 0)?);
    Ok(Index { workspace: workspace.clone(), adapters: Adapters::built_in()?, store, identity: None, is_new: true })
}

/// Replaces a damaged database, unless another process has done so already.
pub fn replace(damaged: &Index, progress: &dyn Progress) -> Result<Index> {
    open_or_build(damaged.workspace.clone(), !damaged.is_replaced(), progress)
}

pub fn identity_of(workspace: &Workspace) -> Option<u64> {
    let metadata = fs::metadata(Store::path_in(&workspace.home)).ok()?;
    Some(platform::change_time_and_identity(&metadata).map_or(0, |(_, identity)| identity))
}

/// `None` if there is no database, or if another program or root made it.
fn open(workspace: &Workspace) -> Result<Option<Index>> {
    open_with(workspace, Store::open)
}

pub fn open_read_only(workspace: &Workspace) -> Result<Option<Index>> {
    let _shared = lock(workspace, File::lock_shared)?;
    open_with(workspace, Store::open_read_only)
}

fn open_with(workspace: &Workspace, connect: fn(&Path) -> Result<Store>) -> Result<Option<Index>> {
    let Some(identity) = identity_of(workspace) else { return Ok(None) };
    let (adapters, store) = (adapters_for(workspace)?, connect(&Store::path_in(&workspace.home))?);
    let is_ours = store.build()? == build_id(workspace, adapters);
    Ok(is_ours.then(|| Index {
        workspace: workspace.clone(),
        adapters,
        store: Mutex::new(store),
        identity: Some(identity),
        is_new: false,
    }))
}

fn build(workspace: Workspace, progress: &dyn Progress) -> Result<Index> {
    let path = Store::path_in(&workspace.home);
    let draft = path.with_extension("new");
    remove(&draft)?;
    let filled = fill(&workspace, &draft, progress);
    if filled.is_err() {
        remove(&draft)?;
    }
    filled?;
    for stale in [path.clone(), path.with_extension("db-wal"), path.with_extension("db-shm")] {
        remove(&stale)?;
    }
    fs::rename(&draft, &path).with_context(|| format!("cannot write {}", path.display()))?;
    let index = open(&workspace)?.context("the index was removed while it was built; try again")?;
    Ok(Index { is_new: true, ..index })
}

fn fill(workspace: &Workspace, path: &Path, progress: &dyn Progress) -> Result<()> {
    let adapters = adapters_for(workspace)?;
    let store = Mutex::new(Store::create(path, build_id(workspace, adapters))?);
    let index = Index { workspace: workspace.clone(), adapters, store, identity: None, is_new: true };
    index.update(None, progress)?;
    let _stage = tracing::debug_span!("publish").entered();
    index.store.into_inner().unwrap_or_else(PoisonError::into_inner).publish()
}

/// An index that was copied along with a project is not trusted to describe it.
fn build_id(workspace: &Workspace, adapters: &Adapters) -> i64 {
    let root = hash(workspace.root.as_os_str().as_encoded_bytes());
    [hash(env!("CARGO_PKG_VERSION")), adapters.digest()].into_iter().fold(root, combine) as i64
}

fn lock(workspace: &Workspace, take: fn(&File) -> std::io::Result<()>) -> Result<File> {
    let path = Store::path_in(&workspace.home).with_extension("lock");
    let file = File::options().read(true).append(true).create(true).open(&path);
    file.and_then(|file| take(&file).map(|()| file))
        .with_context(|| format!("cannot lock {}; set CALLWEAVE_DIR to a folder that can be written", path.display()))
}

fn remove(path: &Path) -> Result<()> {
    match fs::remove_file(path) {
        Err(error) if error.kind() != ErrorKind::NotFound => {
            Err(error).context(format!("cannot remove {}", path.display()))
        }
        _ => Ok(()),
    }
}
