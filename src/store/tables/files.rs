//! Files, and what is known of each on its own.

use anyhow::{Context, Result};
use rusqlite::{Row, params};

use crate::base::{FileId, RelPath, RelPathBuf, Symbol};
use crate::store::columns::symbols_of;
use crate::store::{DamageError, FileState, Packed, Store};

#[derive(Clone, Debug)]
pub struct FileRecord {
    pub id: FileId,
    pub path: RelPathBuf,
    pub adapter: String,
    pub state: FileState,
    pub language: String,
    pub stamp: i64,
    pub digest: i64,
    pub note: Option<String>,
    /// Its opening comment or git's attributes say that a tool wrote it.
    pub is_generated: bool,
    /// How its bytes were read, unless they are clean UTF-8.
    pub encoding: Option<String>,
    /// What git's attributes said when it was read.
    pub is_marked_generated: bool,
}

fn record(row: &Row) -> rusqlite::Result<FileRecord> {
    Ok(FileRecord {
        id: row.get(0)?,
        path: row.get(1)?,
        adapter: row.get(2)?,
        state: row.get(3)?,
        language: row.get(4)?,
        stamp: row.get(5)?,
        digest: row.get(6)?,
        note: row.get(7)?,
        is_generated: row.get(8)?,
        encoding: row.get(9)?,
        is_marked_generated: row.get(10)?,
    })
}

impl Store {
    /// In path order.
    pub fn files(&self) -> Result<Vec<FileRecord>> {
        self.all("SELECT * FROM files ORDER BY path", [], record)
    }

    pub fn file(&self, id: FileId) -> Result<FileRecord> {
        self.one("SELECT * FROM files WHERE id = ?1", [id], record)?.context(DamageError)
    }

    pub fn file_at(&self, path: &RelPath) -> Result<Option<FileRecord>> {
        self.one("SELECT * FROM files WHERE path = ?1", [path], record)
    }

    /// The sources whose path ends in these whole components.
    pub fn files_ending_in(&self, tail: &RelPath) -> Result<Vec<FileRecord>> {
        let sql =
            "SELECT * FROM files WHERE substr('/' || path, -length(?1) - 1) = '/' || ?1 AND state != ?2 ORDER BY path";
        self.all(sql, params![tail, FileState::Manifest], record)
    }

    /// The sources and manifests that could not be read in full.
    pub fn files_with_notes(&self) -> Result<Vec<FileRecord>> {
        self.all(
            "SELECT * FROM files WHERE note IS NOT NULL AND state != ?1 ORDER BY path",
            [FileState::Settings],
            record,
        )
    }

    /// The path of each file that is not clean UTF-8, and how it was read.
    pub fn encodings(&self) -> Result<Vec<(RelPathBuf, String)>> {
        self.all("SELECT path, encoding FROM files WHERE encoding IS NOT NULL ORDER BY path", [], |row| row.try_into())
    }

    /// The first id that no file has ever had.
    pub fn next_file_id(&self) -> Result<FileId> {
        let last = self.one("SELECT seq FROM sqlite_sequence WHERE name = 'files'", [], |row| row.get::<_, u32>(0))?;
        Ok(FileId(last.unwrap_or(0) + 1))
    }

    pub fn put_file(&self, file: &FileRecord) -> Result<()> {
        let FileRecord { id, path, adapter, state, language, stamp, digest, note, is_generated, encoding, .. } = file;
        let sql = "INSERT OR REPLACE INTO files VALUES (?1, ?2, ?3, ?4, ?5, ?6, ?7, ?8, ?9, ?10, ?11)";
        let mark = file.is_marked_generated;
        self.execute(
            sql,
            params![id, path, adapter, state, language, stamp, digest, note, is_generated, encoding, mark],
        )
    }

    pub fn put_contents(&self, file: FileId, contents: &Packed) -> Result<()> {
        self.execute("INSERT INTO contents VALUES (?1, ?2)", params![file, contents.0])
    }

    pub fn contents(&self, file: FileId) -> Result<Packed> {
        self.one("SELECT bytes FROM contents WHERE file = ?1", [file], |row| row.get(0).map(Packed))?
            .context(DamageError)
    }

    pub fn put_symbols(&self, symbols: &[Symbol]) -> Result<()> {
        let sql = "INSERT INTO symbols VALUES (?1, ?2, ?3, ?4, ?5, ?6, ?7, ?8, ?9, ?10, ?11, ?12, ?13)";
        let mut insert = self.connection.prepare_cached(sql)?;
        for symbol @ Symbol { id, kind, name, qualified: _, position, start, end, signature, doc, is_generated } in
            symbols
        {
            let container = symbol.container();
            insert.execute(params![
                id,
                kind,
                name,
                container,
                position.line,
                position.column,
                start.line,
                start.column,
                end.line,
                end.column,
                signature,
                doc,
                is_generated
            ])?;
        }
        Ok(())
    }

    pub fn publish_keys(&self, file: FileId, keys: impl IntoIterator<Item = u64>) -> Result<()> {
        let sql = "INSERT OR IGNORE INTO published VALUES (?1, ?2)";
        keys.into_iter().try_for_each(|key| self.execute(sql, params![key as i64, file]))
    }

    pub fn withdraw_keys(&self, file: FileId, keys: impl IntoIterator<Item = u64>) -> Result<()> {
        let sql = "DELETE FROM published WHERE key = ?1 AND file = ?2";
        keys.into_iter().try_for_each(|key| self.execute(sql, params![key as i64, file]))
    }

    pub fn publishers(&self, key: u64) -> Result<Vec<FileId>> {
        self.all("SELECT file FROM published WHERE key = ?1", [key as i64], |row| row.get(0))
    }

    /// Removes what was extracted from a file, and leaves its links and answers.
    pub fn clear_contents(&self, file: FileId) -> Result<()> {
        self.execute("DELETE FROM contents WHERE file = ?1", [file])?;
        self.execute("DELETE FROM tokens WHERE file = ?1", [file])?;
        self.execute("DELETE FROM symbols WHERE id BETWEEN ?1 AND ?2", symbols_of(file))
    }

    pub fn remove_file(&self, file: FileId) -> Result<()> {
        self.execute("DELETE FROM files WHERE id = ?1", [file])
    }
}
