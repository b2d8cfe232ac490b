//! Names the files of an index, and removes the indexes that nobody needs any more.
//!
//! An index is named after all that decides its contents other than the project's files: this program's code, the
//! adapters, the root and the folder that it lies in. So one that was made otherwise is never opened, and programs
//! that differ keep an index each.

use std::cmp::Reverse;
use std::collections::BTreeMap;
use std::fs::{self, File};
use std::path::{Path, PathBuf};
use std::time::{Duration, SystemTime};

use crate::base::{combine, hash};
use crate::language::Adapters;
use crate::workspace::Workspace;

const PREFIX: &str = "index-";
/// Held shared by every process that has the index open. Its time of change is that of the last use.
const LEASE: &str = "lease";
/// Enough for the builds that an editor, an agent and a shell use. Each edit of an adapter makes a new index, and those
/// must not pile up.
const MAX_IDLE_INDEXES: usize = 3;
/// An index unused for two weeks most likely belongs to a build that has been replaced.
const MAX_IDLE_TIME: Duration = Duration::from_secs(14 * 24 * 3600);

#[derive(Clone)]
pub struct IndexPaths {
    /// The path of each file, without its extension.
    stem: PathBuf,
    pub build: i64,
}

impl IndexPaths {
    /// `None` while there is no index folder.
    pub fn of(workspace: &Workspace, adapters: &Adapters) -> Option<Self> {
        let build =
            [hash(env!("CALLWEAVE_CODE")), adapters.digest()].into_iter().fold(workspace.home_token()?, combine);
        Some(Self { stem: workspace.home.join(format!("{PREFIX}{build:016x}")), build: build as i64 })
    }

    /// For an index that is only in memory.
    pub fn in_memory() -> Self {
        Self { stem: PathBuf::new(), build: 0 }
    }

    pub fn database(&self) -> PathBuf {
        self.path("db")
    }

    pub fn words(&self) -> PathBuf {
        self.path("words")
    }

    pub fn vectors(&self) -> PathBuf {
        self.path("vectors")
    }

    /// A file or folder that belongs to this index, and is removed with it.
    pub fn path(&self, extension: &str) -> PathBuf {
        self.stem.with_extension(extension)
    }

    /// Keeps the index from being removed for as long as the file is open. A failure risks only a rebuild.
    pub fn lease(&self) -> Option<File> {
        let file = super::lock::open(&self.path(LEASE)).ok()?;
        file.try_lock_shared().ok()?;
        let _still_leased = file.set_modified(SystemTime::now());
        Some(file)
    }

    /// Removes the other indexes in the folder that no process has open, but for a few that were used lately.
    pub fn remove_unused(&self) {
        let mut others: BTreeMap<PathBuf, Vec<PathBuf>> = BTreeMap::new();
        for entry in self.stem.parent().into_iter().flat_map(fs::read_dir).flatten().flatten() {
            let path = entry.path();
            let stem = path.file_prefix().filter(|stem| stem.as_encoded_bytes().starts_with(PREFIX.as_bytes()));
            if let Some(stem) = stem.map(|stem| path.with_file_name(stem)).filter(|stem| *stem != self.stem) {
                others.entry(stem).or_default().push(path);
            }
        }
        let last_use = |paths: &[PathBuf]| paths.iter().filter_map(|path| changed_at(path)).max();
        let mut others: Vec<_> = others.into_iter().map(|(stem, paths)| (last_use(&paths), stem, paths)).collect();
        others.sort_by_key(|(used, ..)| Reverse(*used));
        let mut kept = 0;
        for (used, stem, paths) in others {
            let lease = File::open(stem.with_extension(LEASE));
            if lease.as_ref().is_ok_and(|lease| lease.try_lock().is_err()) {
                continue;
            }
            let is_recent = used.is_some_and(|used| !used.elapsed().is_ok_and(|idle| idle > MAX_IDLE_TIME));
            if is_recent && kept < MAX_IDLE_INDEXES {
                kept += 1;
                continue;
            }
            for path in paths {
                // Neither follows a link. What cannot be removed costs only room.
                let _left = fs::remove_file(&path).or_else(|_| fs::remove_dir_all(&path));
            }
        }
    }
}

fn changed_at(path: &Path) -> Option<SystemTime> {
    path.symlink_metadata().and_then(|metadata| metadata.modified()).ok()
}
