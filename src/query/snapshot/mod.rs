//! One consistent state of the index, with a memory of what a question has looked at.

pub mod cells;
pub mod entries;
pub mod excerpt;
mod family;
mod graph;
mod lookup;
pub mod search;
pub mod settings;

use std::cell::RefCell;
use std::hash::Hash;
use std::rc::Rc;

use anyhow::Result;
use rustc_hash::{FxHashMap, FxHashSet};

use crate::base::{FileId, SourceText, Symbol, SymbolId};
use crate::index::Index;
use crate::language::container::Container;
use crate::language::{Adapter, Adapters};
use crate::store::{DamageError, FileRecord, Store};
use crate::workspace::Workspace;

pub struct Snapshot<'a> {
    pub store: &'a Store,
    pub workspace: &'a Workspace,
    pub adapters: &'static Adapters,
    /// Why the snapshot may be behind the disk.
    pub pending: Option<String>,
    pub entries: entries::EntryMemory,
    pub notebooks: Cache<FileId, Option<Rc<cells::Cells>>>,
    files: Cache<FileId, Rc<FileName>>,
    families: Cache<FileId, Option<&'static str>>,
    symbols: Cache<SymbolId, Rc<Symbol>>,
    texts: Cache<FileId, Rc<SourceText>>,
    ancestors: Cache<SymbolId, Rc<[SymbolId]>>,
}

/// Orders files as answers list them: tests and generated code last, and otherwise by path.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
pub struct FileName {
    pub is_test: bool,
    pub is_generated: bool,
    pub path: String,
    pub container: Option<Container>,
}

impl FileName {
    pub fn is_secondary(&self) -> bool {
        self.is_test || self.is_generated
    }
}

impl<'a> Snapshot<'a> {
    pub fn new(index: &'a Index, store: &'a Store) -> Self {
        let (files, symbols, texts, ancestors) = Default::default();
        Self {
            store,
            workspace: &index.workspace,
            adapters: index.adapters,
            pending: None,
            entries: Default::default(),
            families: Default::default(),
            notebooks: Cache::default(),
            files,
            symbols,
            texts,
            ancestors,
        }
    }

    /// Marks a snapshot that did not wait for an update.
    pub fn while_updating(self, activity: &str) -> Result<Self> {
        let effect = match self.store.generation()? {
            0 => "The first index is still being built",
            _ => "This answer is from before a large change, which is still being indexed",
        };
        Ok(Self {
            pending: Some(format!("{effect} ({activity}). Ask again shortly; files can be read meanwhile.")),
            ..self
        })
    }

    /// Has `text` stand for what is on disk.
    pub fn assume_text(&self, file: FileId, text: SourceText) {
        self.texts.0.borrow_mut().insert(file, Rc::new(text));
    }

    pub fn file(&self, id: FileId) -> Result<Rc<FileName>> {
        self.files.get(id, || {
            let FileRecord { path, language, is_generated, .. } = self.store.file(id)?;
            let adapter = self.adapters.for_source(&path);
            let is_test = adapter.is_some_and(|adapter| adapter.is_test(&path));
            let own = adapter.and_then(|adapter| adapter.spec.languages.iter().find(|it| it.name == language));
            Ok(Rc::new(FileName { is_test, is_generated, path, container: own.and_then(|own| own.container) }))
        })
    }

    pub fn language_of(&self, id: FileId) -> Result<String> {
        Ok(self.store.file(id)?.language)
    }

    /// Rises with every change to the sources.
    pub fn generation(&self) -> Result<i64> {
        self.store.generation()
    }

    /// The file of a project symbol.
    pub fn file_of(&self, symbol: SymbolId) -> Result<Rc<FileName>> {
        self.file(symbol.file().ok_or(DamageError)?)
    }

    pub fn symbol(&self, id: SymbolId) -> Result<Rc<Symbol>> {
        self.symbols.get(id, || Ok(Rc::new(self.store.symbol(id)?)))
    }

    /// A file's text as it is on disk; empty if it has just gone.
    pub fn text(&self, id: FileId) -> Result<Rc<SourceText>> {
        self.texts.get(id, || {
            let text = self.workspace.text(&self.file(id)?.path, self.adapters);
            Ok(Rc::new(text.unwrap_or_else(|| SourceText::new(String::new()))))
        })
    }

    pub fn ancestors(&self, subtype: SymbolId) -> Result<Rc<[SymbolId]>> {
        self.ancestors.get(subtype, || Ok(self.store.supertypes_of(subtype)?.into()))
    }

    /// What the files that can name each other's symbols have in common. Asking does not count as looking at the file.
    pub fn language_family(&self, id: FileId) -> Result<Option<&'static str>> {
        self.families.get(id, || Ok(self.adapters.for_source(&self.store.file(id)?.path).map(Adapter::family)))
    }

    pub fn families_looked_at(&self) -> FxHashSet<&'static str> {
        let files = self.files.0.borrow();
        files.values().filter_map(|file| self.adapters.for_source(&file.path)).map(Adapter::family).collect()
    }

    /// The files whose text the question has shown.
    pub fn files_shown(&self) -> Vec<FileId> {
        self.texts.0.borrow().keys().copied().collect()
    }
}

pub struct Cache<K, V>(RefCell<FxHashMap<K, V>>);

impl<K, V> Default for Cache<K, V> {
    fn default() -> Self {
        Self(RefCell::default())
    }
}

impl<K: Hash + Eq, V: Clone> Cache<K, V> {
    pub fn get(&self, key: K, load: impl FnOnce() -> Result<V>) -> Result<V> {
        if let Some(known) = self.0.borrow().get(&key) {
            return Ok(known.clone());
        }
        let value = load()?;
        self.0.borrow_mut().insert(key, value.clone());
        Ok(value)
    }
}
