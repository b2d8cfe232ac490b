//! What an occurrence names, where that is not the symbol that was asked about.

use std::rc::Rc;

use anyhow::Result;
use rustc_hash::FxHashMap;

use super::hits::Hit;
use crate::base::{FileId, Position, Role, Symbol, SymbolId, Via};
use crate::query::snapshot::{Cache, Snapshot};

pub struct Namesakes<'s> {
    snapshot: &'s Snapshot<'s>,
    /// For a file, what is defined or named at each place.
    named: Cache<FileId, Rc<FxHashMap<Position, SymbolId>>>,
}

impl<'s> Namesakes<'s> {
    pub fn new(snapshot: &'s Snapshot<'s>) -> Self {
        Self { snapshot, named: Cache::default() }
    }

    /// `None` for a local, a parameter, a keyword, or a name whose target is not known.
    pub fn at(&self, hit: &Hit) -> Result<Option<Rc<Symbol>>> {
        let Some(file) = hit.file.id else { return Ok(None) };
        let named = self.named.get_or_load(file, || self.names_in(file).map(Rc::new))?;
        // A site starts with its sigil.
        let columns = [Some(hit.position.column), hit.position.column.checked_sub(1)];
        let id = columns.into_iter().flatten().find_map(|column| named.get(&Position { column, ..hit.position }));
        id.map(|&id| self.snapshot.symbol(id)).transpose()
    }

    fn names_in(&self, file: FileId) -> Result<FxHashMap<Position, SymbolId>> {
        let mut uses = self.snapshot.store.uses_in(file)?;
        uses.retain(|site| site.target.file().is_some() && site.via != Via::Callback && site.length > 0);
        // The last to come stays: a class rather than its constructor, and a fact rather than a guess.
        uses.sort_by_key(|site| (site.role == Role::Construction, site.evidence.is_certain()));
        let libraries = self.snapshot.library_uses_in(file)?;
        let outline = self.snapshot.outline(file)?;
        let definitions = outline.entries().iter().map(|entry| (entry.item.position, entry.item.id));
        Ok(libraries.iter().chain(&uses).map(|site| (site.position, site.target)).chain(definitions).collect())
    }
}
