//! The symbols of libraries, as a snapshot knows them.
//!
//! A project may reach one symbol by several paths, as `requests.Session` and `requests.sessions.Session`. Each such
//! spelling has an id, and the shortest stands for them all.

use std::rc::Rc;

use anyhow::{Context, Result};

use super::{Cache, Snapshot};
use crate::base::{FileId, LibraryName, LibrarySymbol, Position, Symbol, SymbolId, SymbolKind, Use};
use crate::store::DamageError;

#[derive(Default)]
pub(super) struct LibraryCaches {
    names: Cache<SymbolId, Option<Rc<LibraryName>>>,
    named: Cache<String, Rc<[LibrarySymbol]>>,
    main_spellings: Cache<SymbolId, Rc<LibrarySymbol>>,
    uses: Cache<FileId, Rc<[Use]>>,
}

impl Snapshot<'_> {
    /// `None` for a project symbol.
    pub fn library_name(&self, id: SymbolId) -> Result<Option<Rc<LibraryName>>> {
        if id.file().is_some() {
            return Ok(None);
        }
        self.library.names.get_or_load(id, || Ok(self.store.library_name(id)?.map(Rc::new)))
    }

    /// The spellings that the project writes with this last step, the shortest first.
    pub fn library_spellings_named(&self, name: &str) -> Result<Rc<[LibrarySymbol]>> {
        self.library.named.get_or_load(name.to_owned(), || {
            let mut named = self.store.library_symbols_named(name)?;
            named.retain(|symbol| symbol.kind.is_some());
            named.sort_by_cached_key(|symbol| (symbol.name.steps().len(), symbol.name.qualified.clone(), symbol.id));
            Ok(named.into())
        })
    }

    /// The spelling that stands for the symbol which `id` spells.
    pub fn main_spelling(&self, id: SymbolId) -> Result<Rc<LibrarySymbol>> {
        self.library.main_spellings.get_or_load(id, || {
            let own = self.store.library_symbol(id)?.context(DamageError)?;
            let named = self.library_spellings_named(own.name.last_step())?;
            let shortest = named.iter().find(|other| other.family == own.family && other.name.shortens(&own.name));
            Ok(Rc::new(shortest.cloned().unwrap_or(own)))
        })
    }

    /// A file's uses of libraries, ordered by caller and position. Each has the spelling that is written there.
    pub fn library_uses_in(&self, file: FileId) -> Result<Rc<[Use]>> {
        self.library.uses.get_or_load(file, || Ok(self.store.library_uses_in(file)?.into()))
    }

    /// It has no place, since the library's source is not read.
    pub(super) fn library_symbol(&self, id: SymbolId) -> Result<Symbol> {
        let LibrarySymbol { name, kind, .. } = self.store.library_symbol(id)?.context(DamageError)?;
        Ok(Symbol {
            id,
            kind: kind.unwrap_or(SymbolKind::Class),
            name: name.last_step().to_owned(),
            qualified: name.qualified,
            position: Position::default(),
            start: Position::default(),
            end: Position::default(),
            signature: String::new(),
            doc: String::new(),
            is_generated: false,
        })
    }
}
