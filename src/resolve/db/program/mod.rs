//! All the files of a project, shared by the threads that link them.

mod paths;
#[cfg(test)]
mod tests;

use std::sync::{Arc, Mutex, OnceLock};

use quick_cache::Weighter;
use quick_cache::sync::Cache;
use rustc_hash::FxHashMap;

use super::shared::SharedResults;
use super::{File, FileIndex, Key, published_keys};
use crate::base::{FileId, RelPath, RelPathBuf, lock};
use crate::ir::facts::Facts;
use crate::language::modules::{ManifestFile, Resolver};
use crate::language::{Adapter, Adapters};
use paths::PathIndex;

/// The memory for files that were loaded from the archive. Past it, the least used are dropped until they are needed
/// again. It holds the facts of a few million lines.
const MAX_LOADED_BYTES: u64 = 512 << 20;
/// Only a hint for the cache's tables, which grow as needed.
const EXPECTED_LOADED_FILES: usize = 1024;

/// Where the facts of unchanged files are kept.
pub trait Archive: Sync {
    fn facts(&self, file: FileId) -> Option<Facts>;
    /// Of all files, those just parsed included.
    fn publishers(&self, key: Key) -> Vec<FileId>;
    /// In path order.
    fn manifests(&self, adapter: &Adapter) -> Vec<ManifestFile>;
}

/// A source file, whether or not its facts are in memory.
pub struct SourceFile {
    pub id: FileId,
    pub path: RelPathBuf,
    pub adapter: &'static Adapter,
}

pub struct Program<'a> {
    /// In path order.
    sources: &'a [SourceFile],
    by_id: FxHashMap<FileId, FileIndex>,
    paths: PathIndex,
    parsed: FxHashMap<FileIndex, Arc<File>>,
    loaded: Cache<FileIndex, Arc<File>, BySize>,
    publishers: Publishers,
    resolvers: FxHashMap<&'static str, OnceLock<Option<Box<dyn Resolver>>>>,
    archive: &'a dyn Archive,
    pub(super) shared: SharedResults,
}

enum Publishers {
    /// Every file was just parsed, which spares asking the archive.
    Complete {
        by_key: FxHashMap<Key, Arc<[FileIndex]>>,
        none: Arc<[FileIndex]>,
    },
    Fetched(Mutex<FxHashMap<Key, Arc<[FileIndex]>>>),
}

#[derive(Clone)]
struct BySize;

impl Weighter<FileIndex, Arc<File>> for BySize {
    fn weight(&self, _: &FileIndex, file: &Arc<File>) -> u64 {
        file.size_in_memory() as u64
    }
}

impl<'a> Program<'a> {
    /// `sources` is in path order. The `parsed` files stay in memory, and the others are loaded when first read.
    pub fn new(
        adapters: &'static Adapters,
        sources: &'a [SourceFile],
        parsed: Vec<File>,
        archive: &'a dyn Archive,
    ) -> Self {
        let by_id: FxHashMap<_, _> = sources.iter().enumerate().map(|(index, source)| (source.id, index)).collect();
        let parsed: FxHashMap<_, _> =
            parsed.into_iter().filter_map(|file| Some((*by_id.get(&file.id?)?, Arc::new(file)))).collect();
        let is_complete = parsed.len() == sources.len();
        Self {
            publishers: if is_complete { Publishers::of(&parsed) } else { Publishers::Fetched(Mutex::default()) },
            sources,
            by_id,
            paths: PathIndex::default(),
            parsed,
            loaded: Cache::with_weighter(EXPECTED_LOADED_FILES, MAX_LOADED_BYTES, BySize),
            resolvers: adapters.iter().map(|adapter| (adapter.name, OnceLock::new())).collect(),
            archive,
            shared: SharedResults::default(),
        }
    }

    pub fn file(&self, id: FileId) -> Option<Arc<File>> {
        self.load(self.index_of(id)?)
    }

    pub fn file_at(&self, path: &RelPath) -> Option<Arc<File>> {
        self.load(self.index_at(path)?)
    }

    pub(super) fn source(&self, index: FileIndex) -> &SourceFile {
        &self.sources[index]
    }

    pub(super) fn load(&self, index: FileIndex) -> Option<Arc<File>> {
        if let Some(file) = self.parsed.get(&index) {
            return Some(file.clone());
        }
        let SourceFile { id, path, adapter } = &self.sources[index];
        let load = || Some(Arc::new(File::new(Some(*id), path.clone(), adapter, self.archive.facts(*id)?)));
        self.loaded.get_or_insert_with(&index, || load().ok_or(())).ok()
    }

    pub(super) fn index_of(&self, id: FileId) -> Option<FileIndex> {
        self.by_id.get(&id).copied()
    }

    pub(super) fn index_at(&self, path: &RelPath) -> Option<FileIndex> {
        self.paths.file(self.sources, path)
    }

    pub(super) fn has_folder(&self, path: &RelPath) -> bool {
        self.paths.has_folder(self.sources, path)
    }

    pub(super) fn files_named(&self, name: &str) -> Vec<RelPathBuf> {
        self.paths.files_named(self.sources, name)
    }

    pub(super) fn folders_named(&self, name: &str) -> Vec<RelPathBuf> {
        self.paths.folders_named(self.sources, name)
    }

    /// In path order.
    pub(super) fn publishers(&self, key: Key) -> Arc<[FileIndex]> {
        let fetched = match &self.publishers {
            Publishers::Complete { by_key, none } => return by_key.get(&key).unwrap_or(none).clone(),
            Publishers::Fetched(fetched) => || lock(fetched),
        };
        let known = fetched().get(&key).cloned();
        known.unwrap_or_else(|| {
            let mut all: Vec<_> = self.archive.publishers(key).into_iter().filter_map(|id| self.index_of(id)).collect();
            all.sort_unstable();
            fetched().entry(key).or_insert(all.into()).clone()
        })
    }

    pub(super) fn resolver(&self, adapter: &Adapter) -> Option<&dyn Resolver> {
        let build = || adapter.module_resolver(&self.archive.manifests(adapter));
        self.resolvers.get(adapter.name)?.get_or_init(build).as_deref()
    }
}

impl Publishers {
    fn of(files: &FxHashMap<FileIndex, Arc<File>>) -> Self {
        let mut by_key: FxHashMap<Key, Vec<FileIndex>> = FxHashMap::default();
        for (&index, file) in files {
            published_keys(file).into_iter().for_each(|key| by_key.entry(key).or_default().push(index));
        }
        by_key.values_mut().for_each(|all| all.sort_unstable());
        Self::Complete {
            by_key: by_key.into_iter().map(|(key, all)| (key, all.into())).collect(),
            none: Arc::default(),
        }
    }
}
