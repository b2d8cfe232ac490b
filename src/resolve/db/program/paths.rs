//! Finds files and folders by path or by name. Each table is built when a module resolver first needs it.

use std::collections::BTreeSet;
use std::sync::OnceLock;

use rustc_hash::{FxHashMap, FxHashSet};

use super::{FileIndex, SourceFile};
use crate::base::{RelPath, RelPathBuf, hash};

/// The keys are hashes of paths or of names.
#[derive(Default)]
pub(super) struct PathIndex {
    files: OnceLock<FxHashMap<u64, FileIndex>>,
    folders: OnceLock<FxHashSet<u64>>,
    files_by_name: OnceLock<FxHashMap<u64, Vec<FileIndex>>>,
    folders_by_name: OnceLock<FxHashMap<u64, Vec<RelPathBuf>>>,
}

impl PathIndex {
    pub fn file(&self, sources: &[SourceFile], path: &RelPath) -> Option<FileIndex> {
        let build = || sources.iter().enumerate().map(|(index, source)| (hash(source.path.as_str()), index)).collect();
        self.files.get_or_init(build).get(&hash(path.as_str())).copied()
    }

    pub fn has_folder(&self, sources: &[SourceFile], path: &RelPath) -> bool {
        self.folders
            .get_or_init(|| folders(sources).map(|folder| hash(folder.as_str())).collect())
            .contains(&hash(path.as_str()))
    }

    pub fn files_named(&self, sources: &[SourceFile], name: &str) -> Vec<RelPathBuf> {
        let build = || by_name(sources.iter().enumerate().map(|(index, source)| (source.path.as_rel_path(), index)));
        let found = self.files_by_name.get_or_init(build).get(&hash(name));
        found.into_iter().flatten().map(|&index| sources[index].path.clone()).collect()
    }

    pub fn folders_named(&self, sources: &[SourceFile], name: &str) -> Vec<RelPathBuf> {
        let build = || {
            let all: BTreeSet<_> = folders(sources).filter(|folder| !folder.is_root()).collect();
            by_name(all.into_iter().map(|folder| (folder, folder.to_owned())))
        };
        self.folders_by_name.get_or_init(build).get(&hash(name)).cloned().unwrap_or_default()
    }
}

fn folders(sources: &[SourceFile]) -> impl Iterator<Item = &RelPath> {
    sources.iter().flat_map(|source| source.path.parents())
}

fn by_name<'a, T>(entries: impl Iterator<Item = (&'a RelPath, T)>) -> FxHashMap<u64, Vec<T>> {
    let mut table: FxHashMap<_, Vec<_>> = FxHashMap::default();
    entries.for_each(|(path, entry)| table.entry(hash(path.file_name())).or_default().push(entry));
    table
}
