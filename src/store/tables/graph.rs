//! Reads symbols and their direct relations. Traversals are built from these in Rust.

use anyhow::{Context, Result};
use rusqlite::{Row, params};

use crate::base::{FileId, Import, Override, Position, Symbol, SymbolId, TypeFilter};
use crate::store::columns::symbols_of;
use crate::store::{DamageError, Store};

pub(super) fn position(row: &Row, first: usize) -> rusqlite::Result<Position> {
    Ok(Position { line: row.get(first)?, column: row.get(first + 1)? })
}

fn symbol(row: &Row) -> rusqlite::Result<Symbol> {
    let (name, container): (String, String) = (row.get(2)?, row.get(3)?);
    Ok(Symbol {
        id: row.get(0)?,
        kind: row.get(1)?,
        qualified: container + &name,
        name,
        position: position(row, 4)?,
        start: position(row, 6)?,
        end: position(row, 8)?,
        signature: row.get(10)?,
        doc: row.get(11)?,
        is_generated: row.get(12)?,
    })
}

fn an_override(row: &Row) -> rusqlite::Result<Override> {
    let filter = TypeFilter(row.get::<_, i64>(5)?.cast_unsigned());
    Ok(Override { base: row.get(1)?, method: row.get(2)?, subtype: row.get(3)?, evidence: row.get(4)?, filter })
}

fn import(row: &Row) -> rusqlite::Result<(FileId, Import)> {
    Ok((row.get(0)?, Import { line: row.get(2)?, specifier: row.get(3)?, target: row.get(4)? }))
}

impl Store {
    pub fn symbol(&self, id: SymbolId) -> Result<Symbol> {
        self.one("SELECT * FROM symbols WHERE id = ?1", [id], symbol)?.context(DamageError)
    }

    pub fn symbols_named(&self, name: &str) -> Result<Vec<Symbol>> {
        self.all("SELECT * FROM symbols WHERE name = ?1", [name], symbol)
    }

    /// The symbols that are written in a file, the file's own among them.
    pub fn symbols_in(&self, file: FileId) -> Result<Vec<Symbol>> {
        self.all("SELECT * FROM symbols WHERE id BETWEEN ?1 AND ?2 AND NOT is_generated", symbols_of(file), symbol)
    }

    /// Those, and the ones that are generated from them.
    pub fn all_symbols_in(&self, file: FileId) -> Result<Vec<Symbol>> {
        self.all("SELECT * FROM symbols WHERE id BETWEEN ?1 AND ?2", symbols_of(file), symbol)
    }

    /// The symbols of one qualified name in a file. `container` is empty, or ends in a dot.
    pub fn members(&self, file: FileId, container: &str, name: &str) -> Result<Vec<SymbolId>> {
        let sql = "SELECT id FROM symbols WHERE name = ?1 AND id BETWEEN ?2 AND ?3 AND container = ?4";
        let [first, last] = symbols_of(file);
        self.all(sql, params![name, first, last, container], |row| row.get(0))
    }

    /// Leaves out the symbols that stand for files, whose ids have zero in their lower 32 bits.
    pub fn symbol_count(&self) -> Result<u32> {
        Ok(self.one("SELECT count(*) FROM symbols WHERE id & 4294967295", [], |row| row.get(0))?.unwrap_or(0))
    }

    /// What `keep` makes of the distinct names of symbols.
    pub fn names<T>(&self, mut keep: impl FnMut(&str) -> Option<T>) -> Result<Vec<T>> {
        let kept = self.all("SELECT DISTINCT name FROM symbols", [], |row| Ok(keep(row.get_ref(0)?.as_str()?)))?;
        Ok(kept.into_iter().flatten().collect())
    }

    pub fn overrides_of(&self, base: SymbolId) -> Result<Vec<Override>> {
        self.all("SELECT * FROM overrides WHERE base = ?1", [base], an_override)
    }

    pub fn overridden_by(&self, method: SymbolId) -> Result<Vec<Override>> {
        self.all("SELECT * FROM overrides WHERE method = ?1", [method], an_override)
    }

    /// All ancestors, not only the nearest.
    pub fn supertypes_of(&self, subtype: SymbolId) -> Result<Vec<SymbolId>> {
        self.all("SELECT DISTINCT supertype FROM supertypes WHERE subtype = ?1", [subtype], |row| row.get(0))
    }

    pub fn subtypes_of(&self, supertype: SymbolId) -> Result<Vec<SymbolId>> {
        self.all("SELECT DISTINCT subtype FROM supertypes WHERE supertype = ?1", [supertype], |row| row.get(0))
    }

    /// Where a symbol calls a parameter, a local variable or an unnamed value.
    pub fn value_calls_by(&self, caller: SymbolId) -> Result<Vec<Position>> {
        self.all("SELECT * FROM value_calls WHERE caller = ?1 ORDER BY line, column", [caller], |row| position(row, 1))
    }

    pub fn imports_of(&self, file: FileId) -> Result<Vec<Import>> {
        self.all("SELECT * FROM imports WHERE file = ?1", [file], |row| Ok(import(row)?.1))
    }

    pub fn unresolved_imports(&self) -> Result<Vec<(FileId, Import)>> {
        self.all("SELECT * FROM imports WHERE target IS NULL", [], import)
    }

    pub fn importers_of(&self, file: FileId) -> Result<Vec<(FileId, Import)>> {
        self.all("SELECT * FROM imports WHERE target = ?1", [file], import)
    }
}
