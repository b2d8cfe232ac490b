//! All the files that a linker can see. Those that were not just parsed are loaded when first read.

use std::collections::BTreeSet;
use std::hash::Hash;
use std::sync::{Arc, Mutex, OnceLock, PoisonError};

use rustc_hash::{FxHashMap, FxHashSet};

use super::barrels::Barrel;
use super::file::File;
use super::keys::{Key, published_keys};
use crate::base::path::{folders_around, name_of};
use crate::base::{FileId, hash};
use crate::ir::facts::Facts;
use crate::language::modules::{self, ManifestFile, Resolver};
use crate::language::{Adapter, Adapters};
use crate::resolve::flow::Family;

/// Where the facts of unchanged files are kept.
pub trait Archive: Sync {
    fn facts(&self, file: FileId) -> Option<Facts>;
    /// Of all files, those just parsed included.
    fn publishers(&self, key: Key) -> Vec<FileId>;
    /// In path order.
    fn manifests(&self, adapter: &Adapter) -> Vec<ManifestFile>;
}

pub struct Source {
    pub id: FileId,
    pub path: String,
    pub adapter: &'static Adapter,
}

pub struct Program<'a> {
    /// In path order, which makes every list of files the same in every run.
    sources: &'a [Source],
    files: Vec<OnceLock<Option<File>>>,
    by_id: FxHashMap<FileId, usize>,
    /// These three hold the hashes of files' paths, of folders' paths and of files' names.
    by_path: OnceLock<FxHashMap<u64, usize>>,

    folders: OnceLock<FxHashSet<u64>>,
    by_name: OnceLock<FxHashMap<u64, Vec<usize>>>,
    folders_by_name: OnceLock<FxHashMap<u64, Vec<String>>>,
    /// Filled if every file was handed in, which spares asking the archive.
    published: FxHashMap<Key, Arc<[usize]>>,
    is_all_in_memory: bool,
    archived: Mutex<FxHashMap<Key, Arc<[usize]>>>,
    resolvers: FxHashMap<&'static str, OnceLock<Option<Box<dyn Resolver>>>>,
    families: Mutex<FxHashMap<Key, Arc<Family>>>,
    /// By the hash of the file's path.
    barrels: Mutex<FxHashMap<u64, Arc<Barrel>>>,
    archive: &'a dyn Archive,
}

impl<'a> Program<'a> {
    pub fn new(
        adapters: &'static Adapters,
        sources: &'a [Source],
        parsed: Vec<File>,
        archive: &'a dyn Archive,
    ) -> Self {
        let mut program = Self {
            sources,
            files: sources.iter().map(|_| OnceLock::new()).collect(),
            by_id: sources.iter().enumerate().map(|(index, source)| (source.id, index)).collect(),
            by_path: OnceLock::new(),
            folders: OnceLock::new(),
            by_name: OnceLock::new(),
            folders_by_name: OnceLock::new(),
            published: FxHashMap::default(),
            is_all_in_memory: parsed.len() == sources.len(),
            archived: Mutex::default(),
            families: Mutex::default(),
            barrels: Mutex::default(),
            resolvers: adapters.iter().map(|adapter| (adapter.name, OnceLock::new())).collect(),
            archive,
        };
        let mut published: FxHashMap<Key, Vec<usize>> = FxHashMap::default();
        for file in parsed {
            let Some(&index) = file.id.and_then(|id| program.by_id.get(&id)) else { continue };
            if program.is_all_in_memory {
                published_keys(&file).into_iter().for_each(|key| published.entry(key).or_default().push(index));
            }
            program.files[index] = OnceLock::from(Some(file));
        }
        published.values_mut().for_each(|indices| indices.sort_unstable());
        program.published = published.into_iter().map(|(key, indices)| (key, indices.into())).collect();
        program
    }

    pub fn file(&self, id: FileId) -> Option<&File> {
        self.load(*self.by_id.get(&id)?)
    }

    pub fn file_at(&self, path: &str) -> Option<&File> {
        self.load(self.index_of(path)?)
    }

    fn load(&self, index: usize) -> Option<&File> {
        let Source { id, path, adapter } = &self.sources[index];
        let load = || Some(File::new(Some(*id), path.clone(), adapter, self.archive.facts(*id)?));
        self.files[index].get_or_init(load).as_ref()
    }

    fn index_of(&self, path: &str) -> Option<usize> {
        let all = || self.sources.iter().enumerate().map(|(index, source)| (hash(&source.path), index)).collect();
        self.by_path.get_or_init(all).get(&hash(path)).copied()
    }

    pub fn id_of(&self, path: &str) -> Option<FileId> {
        self.index_of(path).map(|index| self.sources[index].id)
    }

    pub fn has_folder(&self, path: &str) -> bool {
        let all = || self.sources.iter().flat_map(|source| folders_around(&source.path)).map(hash).collect();
        self.folders.get_or_init(all).contains(&hash(path))
    }

    pub fn folders_named(&self, name: &str) -> Vec<String> {
        let index = self.folders_by_name.get_or_init(|| {
            let all: BTreeSet<_> = self.sources.iter().flat_map(|source| folders_around(&source.path)).collect();
            let mut index: FxHashMap<_, Vec<_>> = FxHashMap::default();
            for folder in all.into_iter().filter(|folder| !folder.is_empty()) {
                index.entry(hash(name_of(folder))).or_default().push(folder.to_owned());
            }
            index
        });
        index.get(&hash(name)).cloned().unwrap_or_default()
    }

    pub fn paths_named(&self, name: &str) -> Vec<String> {
        let index = self.by_name.get_or_init(|| {
            let mut index: FxHashMap<_, Vec<_>> = FxHashMap::default();
            for (at, source) in self.sources.iter().enumerate() {
                index.entry(hash(name_of(&source.path))).or_default().push(at);
            }
            index
        });
        index.get(&hash(name)).into_iter().flatten().map(|&at| self.sources[at].path.clone()).collect()
    }

    /// Up to `limit` of the files that publish `key`: those around `near` in path order. Each is loaded when reached.
    pub fn publishers_near(&self, key: Key, near: &File, limit: usize) -> impl Iterator<Item = &File> + use<'_, 'a> {
        let indices = self.publishers(key);
        let middle = if indices.len() > limit {
            indices.partition_point(|&index| self.sources[index].path < near.path)
        } else {
            0
        };
        let start = middle.saturating_sub(limit / 2).min(indices.len().saturating_sub(limit));
        (start..indices.len()).take(limit).filter_map(move |at| self.load(indices[at]))
    }

    pub fn publisher_count(&self, key: Key) -> usize {
        if self.is_all_in_memory {
            self.published.get(&key).map_or(0, |all| all.len())
        } else {
            self.publishers(key).len()
        }
    }

    fn publishers(&self, key: Key) -> Arc<[usize]> {
        if self.is_all_in_memory {
            return self.published.get(&key).cloned().unwrap_or_default();
        }
        let cache = || self.archived.lock().unwrap_or_else(PoisonError::into_inner);
        let known = cache().get(&key).cloned();
        known.unwrap_or_else(|| {
            let mut indices: Vec<_> =
                self.archive.publishers(key).iter().filter_map(|id| self.by_id.get(id)).copied().collect();
            indices.sort_unstable();
            cache().entry(key).or_insert(indices.into()).clone()
        })
    }

    pub fn family(&self, key: Key, find: impl FnOnce() -> Family) -> Arc<Family> {
        shared(&self.families, key, find)
    }

    pub fn barrel(&self, file: &File, find: impl FnOnce() -> Barrel) -> Arc<Barrel> {
        shared(&self.barrels, file.path_hash, find)
    }

    pub fn resolver(&self, adapter: &Adapter) -> Option<&dyn Resolver> {
        let build = || modules::resolver(&adapter.spec.modules, &self.archive.manifests(adapter));
        self.resolvers.get(adapter.name)?.get_or_init(build).as_deref()
    }
}

/// Two threads may both `find` it, and get the same.
fn shared<K: Hash + Eq, V>(cache: &Mutex<FxHashMap<K, Arc<V>>>, key: K, find: impl FnOnce() -> V) -> Arc<V> {
    let cache = || cache.lock().unwrap_or_else(PoisonError::into_inner);
    let known = cache().get(&key).cloned();
    known.unwrap_or_else(|| {
        let found = Arc::new(find());
        cache().entry(key).or_insert(found).clone()
    })
}
