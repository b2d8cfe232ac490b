//! The routes that each file serves, under their whole paths.

use anyhow::Result;
use rusqlite::params;

use crate::base::{FileId, ServedRoute, Symbol, SymbolId};
use crate::store::{Packed, Store};

impl Store {
    pub fn routes(&self) -> Result<Vec<ServedRoute>> {
        let sql = "SELECT bytes FROM routes JOIN files ON id = file ORDER BY path";
        let files = self.all(sql, [], |row| row.get(0).map(Packed))?;
        Ok(files.iter().map(Packed::unpack).collect::<Result<Vec<Vec<_>>>>()?.concat())
    }

    pub(in crate::store) fn insert_routes(&self, file: FileId, routes: &[ServedRoute]) -> Result<()> {
        if routes.is_empty() {
            return Ok(());
        }
        self.execute("INSERT INTO routes VALUES (?1, ?2)", params![file, Packed::new(&routes)?.0])
    }

    pub(in crate::store) fn clear_routes(&self, file: FileId) -> Result<()> {
        self.execute("DELETE FROM routes WHERE file = ?1", [file])
    }

    /// Extraction names a route by what its own file says. Other files may add prefixes and the values of constants.
    pub(in crate::store) fn rename_routes(&self, names: &[(SymbolId, String)]) -> Result<()> {
        for (id, name) in names {
            let symbol = self.symbol(*id)?;
            if symbol.name != *name {
                // An overlay's views take no updates.
                self.execute("DELETE FROM symbols WHERE id = ?1", [id])?;
                self.put_symbols(&[Symbol { name: name.clone(), qualified: name.clone(), ..symbol }])?;
            }
        }
        Ok(())
    }
}
