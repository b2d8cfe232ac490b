//! Finds the files whose servers' answers an update invalidates.
//!
//! Servers do not say what an answer depended on, so that is every file which can see an edit, however indirectly.

use anyhow::Result;
use rustc_hash::{FxHashMap, FxHashSet};

use crate::base::FileId;
use crate::resolve::{File, Key, SourceFile, SurfaceChange};
use crate::store::Store;

/// What an update has changed that other files can see.
#[derive(Default)]
pub struct Invalidation {
    /// The files whose surface has changed.
    files: Vec<FileId>,
    keys: FxHashSet<u32>,
    /// The adapters all of whose answers are invalid.
    adapters: FxHashSet<&'static str>,
}

impl Invalidation {
    pub fn add_edit(&mut self, before: Option<&File>, after: Option<&File>) {
        let (Some(change), Some(file)) = (SurfaceChange::between(before, after), after.or(before)) else { return };
        self.files.extend(file.id);
        self.keys.extend(change.keys.into_iter().map(Key::short));
        self.adapters.extend(change.is_ambient.then_some(file.adapter.name));
    }

    pub fn add_manifest(&mut self, adapter: &'static str) {
        self.adapters.insert(adapter);
    }

    /// The sources that see a change, however indirectly, by what they read when they were last linked.
    pub fn affected_files(self, store: &Store, sources: &[SourceFile]) -> Result<FxHashSet<FileId>> {
        let Self { files: mut pending, keys, adapters } = self;
        pending.extend(sources.iter().filter(|source| adapters.contains(source.adapter.name)).map(|source| source.id));
        if pending.is_empty() {
            return Ok(FxHashSet::default());
        }
        let both = |id| [Key::surface(id), Key::surface_mentioned(id)].map(|key| (key.short(), Vec::new()));
        let all = sources.iter().map(|source| source.id).chain(pending.iter().copied());
        let mut readers: FxHashMap<u32, Vec<FileId>> = all.flat_map(both).collect();
        store.each_read(|file, key| {
            pending.extend(keys.contains(&key).then_some(file));
            readers.entry(key).and_modify(|readers| readers.push(file));
        })?;

        let mut readers_of = |key: Key| readers.remove(&key.short()).unwrap_or_default();
        let (mut seeing, mut mentioning) = (FxHashSet::default(), FxHashSet::default());
        while let Some(file) = pending.pop() {
            if seeing.insert(file) {
                pending.extend(readers_of(Key::surface(file)));
                mentioning.extend(readers_of(Key::surface_mentioned(file)));
            }
        }
        Ok(sources.iter().map(|source| source.id).filter(|id| seeing.contains(id) || mentioning.contains(id)).collect())
    }
}
