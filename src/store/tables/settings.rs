//! The keys of settings files. They have tables of their own, so that no query about code returns them.

use anyhow::{Context, Result};
use rusqlite::{Row, params};

use super::graph::position;
use crate::base::{FileId, RelPathBuf, Symbol, SymbolId, SymbolKind};
use crate::store::columns::symbols_of;
use crate::store::{DamageError, FileState, Store};

fn setting(row: &Row) -> rusqlite::Result<Symbol> {
    let (name, container): (String, String) = (row.get(2)?, row.get(3)?);
    Ok(Symbol {
        id: row.get(0)?,
        kind: SymbolKind::Setting,
        qualified: container + &name,
        name,
        position: position(row, 4)?,
        start: position(row, 6)?,
        end: position(row, 8)?,
        signature: String::new(),
        doc: String::new(),
        is_generated: false,
    })
}

/// A key may have dots of its own, so it is looked up by what follows the last.
fn tail_of(name: &str) -> &str {
    name.rsplit('.').next().unwrap_or(name)
}

impl Store {
    pub fn put_settings(&self, keys: &[Symbol]) -> Result<()> {
        keys.iter().try_for_each(|key @ Symbol { id, name, position: at, start, end, .. }| {
            let (tail, container) = (tail_of(name), key.container());
            self.execute(
                "INSERT INTO settings VALUES (?1, ?2, ?3, ?4, ?5, ?6, ?7, ?8, ?9, ?10)",
                params![id, tail, name, container, at.line, at.column, start.line, start.column, end.line, end.column],
            )
        })
    }

    pub fn clear_settings(&self, file: FileId) -> Result<()> {
        self.execute("DELETE FROM settings WHERE id BETWEEN ?1 AND ?2", symbols_of(file))
    }

    pub fn setting(&self, id: SymbolId) -> Result<Symbol> {
        self.one("SELECT * FROM settings WHERE id = ?1", [id], setting)?.context(DamageError)
    }

    /// In the order in which they are written.
    pub fn settings_in(&self, file: FileId) -> Result<Vec<Symbol>> {
        self.all("SELECT * FROM settings WHERE id BETWEEN ?1 AND ?2 ORDER BY id", symbols_of(file), setting)
    }

    /// The keys whose dotted names end in these whole parts.
    pub fn settings_named(&self, name: &str) -> Result<Vec<Symbol>> {
        let mut keys = self.all("SELECT * FROM settings WHERE tail = ?1", [tail_of(name)], setting)?;
        keys.retain(|key| key.qualified.strip_suffix(name).is_some_and(|rest| rest.is_empty() || rest.ends_with('.')));
        Ok(keys)
    }

    /// The keys whose dotted names get a score, each with it.
    pub fn settings_scored<T>(&self, mut score: impl FnMut(&str) -> Option<T>) -> Result<Vec<(SymbolId, T)>> {
        let scored = self.all("SELECT id, container || name FROM settings", [], |row| {
            let id = row.get(0)?;
            Ok(score(row.get_ref(1)?.as_str()?).map(|score| (id, score)))
        })?;
        Ok(scored.into_iter().flatten().collect())
    }

    /// Each format with its numbers of files and keys.
    pub fn settings_counts(&self) -> Result<Vec<(String, u32, u32)>> {
        let sql = "SELECT language, count(*), sum((SELECT count(*) FROM settings
                     WHERE settings.id BETWEEN files.id << 32 AND (files.id << 32) + 4294967295))
                   FROM files WHERE state = ?1 GROUP BY language ORDER BY language";
        self.all(sql, [FileState::Settings], |row| row.try_into())
    }

    /// The path and note of each settings file of which some or all keys are missing.
    pub fn settings_notes(&self) -> Result<Vec<(RelPathBuf, String)>> {
        let sql = "SELECT path, note FROM files WHERE note IS NOT NULL AND state = ?1 ORDER BY path";
        self.all(sql, [FileState::Settings], |row| row.try_into())
    }
}
