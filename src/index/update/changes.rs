//! Stores what was parsed from each changed file, and collects what that means for the other files.

use anyhow::Result;
use rustc_hash::FxHashSet;

use super::invalidate::Invalidation;
use super::parse::FileContents;
use crate::base::FileId;
use crate::index::Index;
use crate::language::Adapter;
use crate::resolve::{File, changed_keys, published_keys};
use crate::store::{FileRecord, FileState};

/// The changes of one update so far.
#[derive(Default)]
pub struct PendingChanges {
    /// The sources that were parsed.
    pub parsed: Vec<File>,
    /// The keys whose values have changed. Each file that read one is linked again.
    pub keys: FxHashSet<u32>,
    /// The adapters whose module resolution may have changed as a whole.
    pub reconfigured: FxHashSet<&'static str>,
    pub invalidation: Invalidation,
    /// False if only the metadata of files has changed.
    pub affects_graph: bool,
    /// In a first build no file has read any key, so old and new facts need not be compared.
    is_first_build: bool,
}

impl PendingChanges {
    pub fn new(is_first_build: bool) -> Self {
        Self { is_first_build, ..Self::default() }
    }

    pub fn remove_file(&mut self, index: &Index, record: &FileRecord) -> Result<()> {
        self.replace_contents(index, record, Some(record), FileContents::default())?;
        for reader in index.adapters.for_manifest(&record.path) {
            self.replace_manifest(index, record.id, reader, None)?;
        }
        index.store().remove_file(record.id)
    }

    /// Replaces or removes the fields that `reader` takes from a manifest.
    pub fn replace_manifest(
        &mut self,
        index: &Index,
        id: FileId,
        reader: &Adapter,
        fields: Option<&str>,
    ) -> Result<()> {
        // A server reads the whole manifest, so its answers are invalid even if our fields are the same.
        self.invalidation.add_manifest(reader.name);
        if index.store().set_manifest(id, reader.name, fields)? {
            self.reconfigured.insert(reader.name);
        }
        Ok(())
    }

    /// Has all files of an adapter linked again.
    pub fn reconfigure(&mut self, adapter: &'static str) {
        self.affects_graph = true;
        self.reconfigured.insert(adapter);
        self.invalidation.add_manifest(adapter);
    }

    /// Replaces a file's facts and symbols. `known` is its record from before this update.
    pub fn replace_contents(
        &mut self,
        index: &Index,
        record: &FileRecord,
        known: Option<&FileRecord>,
        contents: FileContents,
    ) -> Result<()> {
        let (store, id) = (index.store(), record.id);
        self.affects_graph = true;
        let was = |state| known.is_some_and(|known| known.state == state);
        let adapter = known.filter(|_| was(FileState::Parsed)).and_then(|it| index.adapters.recorded(&it.adapter));
        let load =
            |adapter| anyhow::Ok(File::new(Some(id), record.path.clone(), adapter, store.contents(id)?.unpack()?));
        let before = adapter.map(load).transpose()?;
        if !self.is_first_build {
            self.invalidation.add_edit(before.as_ref(), contents.file.as_ref());
            self.keys.extend(changed_keys(before.as_ref(), contents.file.as_ref()).into_iter().map(|key| key.short()));
        }
        if let Some(before) = &before {
            store.withdraw_keys(id, published_keys(before).into_iter().map(|key| key.0))?;
        }
        if known.is_some() {
            store.clear_contents(id)?;
        }
        contents.packed.map(|packed| store.put_contents(id, &packed)).transpose()?;
        contents.tokens.map(|tokens| store.put_tokens(id, &tokens)).transpose()?;
        if was(FileState::Settings) {
            store.clear_settings(id)?;
        }
        store.put_settings(&contents.settings)?;
        store.put_symbols(&contents.symbols)?;
        let Some(file) = contents.file else { return store.clear_links(id) };
        store.publish_keys(id, published_keys(&file).into_iter().map(|key| key.0))?;
        self.parsed.push(file);
        Ok(())
    }
}
