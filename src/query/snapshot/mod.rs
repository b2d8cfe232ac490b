//! One consistent state of the index, with caches of what a question has read from it.
//!
//! A snapshot lives for one question. Its caches also record which files the question has looked at, which decides the
//! answer's caveats and what the language servers are asked about first.

mod cache;
mod filter;
mod library;
mod notebook;
mod texts;

use std::cell::OnceCell;
use std::rc::Rc;
use std::sync::Arc;

use anyhow::Result;
use rustc_hash::FxHashSet;

use crate::base::{FileId, Nesting, Position, RelPath, RelPathBuf, SourceText, Symbol, SymbolId, SymbolKind};
use crate::index::{Buffer, Index, Overlay, Unsaved};
use crate::language::container::Container;
use crate::language::{Adapter, Adapters};
use crate::search::{Corpus, Searcher};
use crate::store::{DamageError, FileRecord, FileState, Store};
use crate::workspace::Workspace;
pub use cache::Cache;
pub use filter::{Filter, Hidden, Tests};
use library::LibraryCaches;
pub use notebook::{CellNumber, CodeLine, NotebookCells};

pub struct Snapshot<'a> {
    /// Private to `query`, so that no other layer can get around its functions.
    pub(super) store: &'a Store,
    index: &'a Index,
    pub workspace: &'a Workspace,
    pub adapters: &'static Adapters,
    /// Why the snapshot may be behind the disk.
    pub pending: Option<String>,
    filter: OnceCell<Filter>,
    corpus: OnceCell<Corpus>,
    searcher: Arc<Searcher>,
    texts_by_path: Cache<RelPathBuf, Arc<SourceText>>,
    files: Cache<FileId, Rc<FileInfo>>,
    outlines: Cache<FileId, Rc<Nesting<Rc<Symbol>, Position>>>,
    keys: Cache<FileId, Rc<Nesting<String, Position>>>,
    families: Cache<FileId, Option<&'static str>>,
    symbols: Cache<SymbolId, Rc<Symbol>>,
    library: LibraryCaches,
    shown_texts: Cache<FileId, Rc<SourceText>>,
    unshown_texts: Cache<FileId, Rc<SourceText>>,
    notebooks: Cache<FileId, Option<Rc<NotebookCells>>>,
    ancestors: Cache<SymbolId, Rc<[SymbolId]>>,
    /// Whether a symbol is test code, which dispatch asks for each edge.
    pub(super) test_code: Cache<SymbolId, bool>,
}

/// What answers need to know of a file. It sorts as they list files: tests and generated code last, then by path.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
pub struct FileInfo {
    pub is_test: bool,
    pub is_generated: bool,
    pub path: RelPathBuf,
    pub container: Option<Container>,
}

impl FileInfo {
    pub fn new(adapters: &Adapters, FileRecord { path, adapter, language, is_generated, .. }: FileRecord) -> Self {
        let adapter = adapters.recorded(&adapter);
        let is_test = adapter.is_some_and(|adapter| adapter.is_test(&path));
        let own = adapter.and_then(|adapter| adapter.spec.languages.iter().find(|it| it.name == language));
        Self { is_test, is_generated, path, container: own.and_then(|own| own.container) }
    }

    /// Whether it is a test or generated, and so ranks below other sources.
    pub fn is_secondary(&self) -> bool {
        self.is_test || self.is_generated
    }
}

impl<'a> Snapshot<'a> {
    pub fn new(index: &'a Index, store: &'a Store) -> Self {
        Self {
            store,
            index,
            workspace: &index.workspace,
            adapters: index.adapters,
            pending: None,
            filter: OnceCell::new(),
            corpus: OnceCell::new(),
            searcher: Arc::default(),
            texts_by_path: Cache::default(),
            files: Cache::default(),
            outlines: Cache::default(),
            keys: Cache::default(),
            families: Cache::default(),
            symbols: Cache::default(),
            library: LibraryCaches::default(),
            shown_texts: Cache::default(),
            unshown_texts: Cache::default(),
            notebooks: Cache::default(),
            ancestors: Cache::default(),
            test_code: Cache::default(),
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

    /// Sets the filter for this question. Only the first counts.
    pub fn narrow(&self, filter: Filter) {
        self.filter.get_or_init(|| filter);
    }

    /// The question's filter. `lookup::narrowing` applies it to symbols and uses.
    pub fn filter(&self) -> &Filter {
        self.filter.get_or_init(Filter::default)
    }

    /// The buffers that differ from their files on disk.
    pub fn unsaved_among(&self, buffers: &[Buffer]) -> Result<Vec<Unsaved>> {
        Unsaved::among(buffers, self.workspace, self.store)
    }

    /// Runs `question` on a snapshot that has the `unsaved` texts in the place of their files.
    pub fn with_unsaved<T>(
        &self,
        unsaved: &[Unsaved],
        overlay: &mut Overlay,
        question: impl FnOnce(&Snapshot) -> Result<T>,
    ) -> Result<T> {
        overlay.read(self.workspace, self.adapters, unsaved, self.store.cancellation(), |index, store| {
            let snapshot = Snapshot::new(index, store).with_corpus(self.corpus.get()).with_searcher(&self.searcher);
            for buffer in unsaved {
                snapshot.shown_texts.insert(buffer.file(), Rc::new((*buffer.text).clone()));
            }
            question(&snapshot)
        })
    }

    pub fn file(&self, id: FileId) -> Result<Rc<FileInfo>> {
        self.files.get_or_load(id, || {
            let by_path = FileInfo::new(self.adapters, self.store.file(id)?);
            Ok(Rc::new(FileInfo { is_test: by_path.is_test || self.store.is_test_module(id)?, ..by_path }))
        })
    }

    /// The source at exactly this path.
    pub fn parsed_file(&self, path: &RelPath) -> Result<Option<FileId>> {
        Ok(self.store.file_at(path)?.filter(|file| file.state == FileState::Parsed).map(|file| file.id))
    }

    /// All sources, in path order.
    pub fn parsed_files(&self) -> Result<Vec<FileRecord>> {
        Ok(self.store.files()?.into_iter().filter(|file| file.state == FileState::Parsed).collect())
    }

    pub fn language_of(&self, id: FileId) -> Result<String> {
        Ok(self.store.file(id)?.language)
    }

    /// Rises with every change to the sources.
    pub fn generation(&self) -> Result<i64> {
        self.store.generation()
    }

    /// The file of a project symbol.
    pub fn file_of(&self, symbol: SymbolId) -> Result<Rc<FileInfo>> {
        self.file(symbol.file().ok_or(DamageError)?)
    }

    /// The adapter of a project symbol's language.
    pub fn adapter_of(&self, symbol: SymbolId) -> Result<Option<&'static Adapter>> {
        let file = symbol.file().ok_or(DamageError)?;
        match self.adapters.for_source(&self.file(file)?.path) {
            // A script's name does not tell.
            None => Ok(self.adapters.recorded(&self.store.file(file)?.adapter)),
            named => Ok(named),
        }
    }

    /// A symbol of the project or of a library.
    pub fn symbol(&self, id: SymbolId) -> Result<Rc<Symbol>> {
        let load = || if id.file().is_some() { self.store.symbol(id) } else { self.library_symbol(id) };
        self.symbols.get_or_load(id, || load().map(Rc::new))
    }

    /// A file's text, for an answer that shows it. It is empty if the file has just been deleted.
    pub fn text(&self, id: FileId) -> Result<Rc<SourceText>> {
        self.shown_texts.get_or_load(id, || self.read_text(id))
    }

    /// A file's text on disk, for a question that only inspects it. The file does not count as shown.
    pub fn unshown_text(&self, id: FileId) -> Result<Rc<SourceText>> {
        self.unshown_texts.get_or_load(id, || self.read_text(id))
    }

    /// `None` unless the file is a notebook. The index holds no cells, so they are counted from the file's text.
    pub fn notebook(&self, id: FileId) -> Result<Option<Rc<NotebookCells>>> {
        let Some(container) = self.file(id)?.container.filter(|container| container.has_cells()) else {
            return Ok(None);
        };
        self.notebooks.get_or_load(id, || Ok(NotebookCells::new(container, &*self.text(id)?).map(Rc::new)))
    }

    /// A file's symbols by their extents, without the one that stands for the file.
    pub fn outline(&self, id: FileId) -> Result<Rc<Nesting<Rc<Symbol>, Position>>> {
        self.outlines.get_or_load(id, || {
            let symbols = self.store.symbols_in(id)?.into_iter().filter(|symbol| symbol.kind != SymbolKind::File);
            Ok(Rc::new(Nesting::new(symbols.map(|symbol| (symbol.start..symbol.end, Rc::new(symbol))))))
        })
    }

    /// The dotted names of a settings file's keys, by where each key is written.
    pub fn keys_in(&self, id: FileId) -> Result<Rc<Nesting<String, Position>>> {
        self.keys.get_or_load(id, || {
            let written = |key: Symbol| {
                let end = Position { column: key.position.column + key.name.len() as u32, ..key.position };
                (key.position..end, key.qualified)
            };
            Ok(Rc::new(Nesting::new(self.store.settings_in(id)?.into_iter().map(written))))
        })
    }

    /// All of a type's supertypes, direct or not.
    pub fn ancestors(&self, subtype: SymbolId) -> Result<Rc<[SymbolId]>> {
        self.ancestors.get_or_load(subtype, || Ok(self.store.supertypes_of(subtype)?.into()))
    }

    /// The group of languages whose files can name this file's symbols. Asking does not count as looking at the file.
    pub fn language_family(&self, id: FileId) -> Result<Option<&'static str>> {
        self.families.get_or_load(id, || Ok(self.adapters.recorded(&self.store.file(id)?.adapter).map(Adapter::family)))
    }

    /// The language families of the files that the question has looked at.
    pub fn families_looked_at(&self) -> FxHashSet<&'static str> {
        self.files
            .values()
            .iter()
            .filter_map(|file| self.adapters.for_source(&file.path))
            .map(Adapter::family)
            .collect()
    }

    /// The files whose text the question has shown.
    pub fn files_shown(&self) -> Vec<FileId> {
        self.shown_texts.keys()
    }

    fn read_text(&self, id: FileId) -> Result<Rc<SourceText>> {
        let text = self.workspace.text(&self.file(id)?.path, self.adapters);
        Ok(Rc::new(text.unwrap_or_else(|| SourceText::new(String::new()))))
    }
}
