//! The symbols of libraries, and each file's uses of them.
//!
//! These uses are kept apart from the project's own edges, so that only a question about a library reads them.

use anyhow::{Context, Result};
use rusqlite::{Row, params};

use crate::base::{Evidence, FileId, LibraryName, LibrarySymbol, Position, Role, SymbolId, SymbolKind, Use, Via};
use crate::store::{DamageError, Packed, Store};

/// What one file takes from libraries.
#[derive(Default, Hash)]
pub struct LibraryLinks {
    /// The file's language family.
    pub family: &'static str,
    /// Ordered by id. One without a kind is not named in the file, and is only the type of a receiver or a supertype.
    pub symbols: Vec<(SymbolId, LibraryName, Option<SymbolKind>)>,
    /// Ordered by caller and position. Their targets are among `symbols`.
    pub uses: Vec<Use>,
}

/// The caller's key, the position and the length, and the place of the target among the file's symbols.
type PackedUse = (u32, Position, u32, usize, Role, Via, Evidence);
type PackedUses = (Vec<SymbolId>, Vec<PackedUse>);

/// Each file sees only some of what a symbol is. The kinds that say most come first in their enum.
const SYMBOLS: &str = "SELECT id, family, package, qualified,
                       (SELECT min(kind) FROM library_users WHERE symbol = id) FROM library_symbols";

fn library_symbol(row: &Row) -> rusqlite::Result<LibrarySymbol> {
    let name = LibraryName { package: row.get(2)?, qualified: row.get(3)? };
    Ok(LibrarySymbol { id: row.get(0)?, family: row.get(1)?, name, kind: row.get(4)? })
}

impl Store {
    /// `None` if the id is not that of a library's symbol.
    pub fn library_name(&self, id: SymbolId) -> Result<Option<LibraryName>> {
        self.one("SELECT package, qualified FROM library_symbols WHERE id = ?1", [id], |row| {
            Ok(LibraryName { package: row.get(0)?, qualified: row.get(1)? })
        })
    }

    pub fn library_symbol(&self, id: SymbolId) -> Result<Option<LibrarySymbol>> {
        self.one(&format!("{SYMBOLS} WHERE id = ?1"), [id], library_symbol)
    }

    /// Those whose name has this last step.
    pub fn library_symbols_named(&self, name: &str) -> Result<Vec<LibrarySymbol>> {
        self.all(&format!("{SYMBOLS} WHERE name = ?1"), [name], library_symbol)
    }

    /// The files that name a library's symbol.
    pub fn library_users(&self, symbol: SymbolId) -> Result<Vec<FileId>> {
        let sql = "SELECT file FROM library_users WHERE symbol = ?1 AND kind IS NOT NULL";
        self.all(sql, [symbol], |row| row.get(0))
    }

    /// Ordered by caller and position.
    pub fn library_uses_in(&self, file: FileId) -> Result<Vec<Use>> {
        let (symbols, uses) = self.packed_library_uses(file)?;
        let unpack = |(caller, position, length, target, role, via, evidence): PackedUse| {
            let (caller, target) = (SymbolId::new(file, caller), *symbols.get(target).context(DamageError)?);
            Ok(Use { caller, position, length, target, role, via, evidence, receiver: None, wiring: None })
        };
        uses.into_iter().map(unpack).collect()
    }

    fn packed_library_uses(&self, file: FileId) -> Result<PackedUses> {
        let packed =
            self.one("SELECT bytes FROM library_uses WHERE file = ?1", [file], |row| row.get(0).map(Packed))?;
        Ok(packed.map(|packed| packed.unpack()).transpose()?.unwrap_or_default())
    }

    pub(super) fn insert_library_links(&self, file: FileId, links: &LibraryLinks) -> Result<()> {
        if links.symbols.is_empty() {
            return Ok(());
        }
        for (id, name, kind) in &links.symbols {
            let sql = "INSERT OR IGNORE INTO library_symbols VALUES (?1, ?2, ?3, ?4, ?5)";
            self.execute(sql, params![id, name.last_step(), links.family, name.package, name.qualified])?;
            self.execute("INSERT INTO library_users VALUES (?1, ?2, ?3)", params![id, file, kind])?;
        }
        let symbols: Vec<_> = links.symbols.iter().map(|(id, ..)| *id).collect();
        let pack = |found: &Use| {
            let target = symbols.binary_search(&found.target).ok()?;
            Some((found.caller.key(), found.position, found.length, target, found.role, found.via, found.evidence))
        };
        let uses = links.uses.iter().filter_map(pack).collect();
        let packed = Packed::new(&(symbols, uses) as &PackedUses)?;
        self.execute("INSERT INTO library_uses VALUES (?1, ?2)", params![file, packed.0])
    }

    pub(super) fn clear_library_links(&self, file: FileId) -> Result<()> {
        for symbol in self.packed_library_uses(file)?.0 {
            self.execute("DELETE FROM library_users WHERE (symbol, file) = (?1, ?2)", params![symbol, file])?;
            let sql = "DELETE FROM library_symbols
                       WHERE id = ?1 AND NOT EXISTS (SELECT 1 FROM library_users WHERE symbol = ?1)";
            self.execute(sql, [symbol])?;
        }
        self.execute("DELETE FROM library_uses WHERE file = ?1", [file])
    }
}
