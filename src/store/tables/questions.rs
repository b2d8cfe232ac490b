//! The work with language servers: what is left to ask, what they said, and how it went.

use anyhow::{Context, Result};
use rusqlite::params;
use serde::Serialize;
use serde::de::DeserializeOwned;

use crate::base::{FileId, SymbolId};
use crate::store::{DamageError, Packed, Store};

/// Above the urgency of an edited file, which is 1, and of any other, which is 0.
const PRIORITISED_URGENCY: u8 = 2;

impl Store {
    /// Notes that a file may have sites without a current answer. Those that were edited are asked about first.
    pub fn open_questions(&self, file: FileId, is_edited: bool) -> Result<()> {
        let sql = "INSERT INTO questions VALUES (?1, ?2) ON CONFLICT DO UPDATE SET urgency = max(urgency, ?2)";
        self.execute(sql, params![file, is_edited])
    }

    pub fn close_questions(&self, file: FileId) -> Result<()> {
        self.execute("DELETE FROM questions WHERE file = ?1", [file])
    }

    /// An adapter's waiting files, the most urgent first, and then those with most calls that the syntax left open.
    pub fn waiting_files(&self, adapter: &str) -> Result<Vec<FileId>> {
        let sql = "SELECT file FROM questions LEFT JOIN links USING (file) JOIN files ON id = file WHERE adapter = ?1
                   ORDER BY urgency DESC, unresolved + inferred DESC, path";
        self.all(sql, [adapter], |row| row.get(0))
    }

    /// Each adapter that has waiting files, with their number.
    pub fn waiting_counts(&self) -> Result<Vec<(String, u32)>> {
        let sql = "SELECT adapter, count(*) FROM questions JOIN files ON id = file GROUP BY adapter ORDER BY adapter";
        self.all(sql, [], |row| Ok((row.get(0)?, row.get(1)?)))
    }

    /// Moves a waiting file to the front of the queue.
    pub fn prioritise_questions(&self, file: FileId) -> Result<()> {
        self.execute(
            "UPDATE questions SET urgency = ?2 WHERE file = ?1 AND urgency < ?2",
            params![file, PRIORITISED_URGENCY],
        )
    }

    /// Notes that a symbol's references are to be asked for, unless the symbol is in another adapter's file.
    pub fn open_search(&self, adapter: &str, symbol: SymbolId, same_named: usize) -> Result<()> {
        let sql =
            "INSERT OR IGNORE INTO searches SELECT ?1, adapter, ?3 FROM files WHERE id = ?1 >> 32 AND adapter = ?2";
        self.execute(sql, params![symbol, adapter, same_named as i64])
    }

    pub fn close_search(&self, symbol: SymbolId) -> Result<()> {
        self.execute("DELETE FROM searches WHERE symbol = ?1", [symbol])
    }

    /// The symbols, which may be gone by now, whose references an adapter's server has yet to be asked for.
    pub fn waiting_searches(&self, adapter: &str) -> Result<Vec<SymbolId>> {
        self.all("SELECT symbol FROM searches WHERE adapter = ?1 ORDER BY same_named, symbol", [adapter], |row| {
            row.get(0)
        })
    }

    /// The adapters that have waiting files or searches.
    pub fn waiting_adapters(&self) -> Result<Vec<String>> {
        let sql = "SELECT adapter FROM questions JOIN files ON id = file UNION SELECT adapter FROM searches ORDER BY 1";
        self.all(sql, [], |row| row.get(0))
    }

    /// Visits each key that the linking of each file read.
    pub fn each_read(&self, mut visit: impl FnMut(FileId, u32)) -> Result<()> {
        let rows = self.all("SELECT file, reads FROM links", [], |row| {
            let (file, (reads, _)) = (row.get(0)?, row.get_ref(1)?.as_blob()?.as_chunks());
            reads.iter().for_each(|&key| visit(file, u32::from_le_bytes(key)));
            Ok(())
        });
        rows.map(drop)
    }

    pub fn has_answers(&self) -> Result<bool> {
        Ok(self.one("SELECT 1 FROM answers LIMIT 1", [], |_| Ok(()))?.is_some())
    }

    pub fn answers(&self, file: FileId) -> Result<Option<Packed>> {
        self.one("SELECT bytes FROM answers WHERE file = ?1", [file], |row| row.get(0).map(Packed))
    }

    pub fn put_answers(&self, file: FileId, answers: &Packed) -> Result<()> {
        self.execute("INSERT OR REPLACE INTO answers VALUES (?1, ?2)", params![file, answers.0])
    }

    pub fn put_report(&self, subject: &str, report: &impl Serialize) -> Result<()> {
        self.execute("INSERT OR REPLACE INTO reports VALUES (?1, ?2)", [subject, &serde_json::to_string(report)?])
    }

    pub fn report<T: DeserializeOwned>(&self, subject: &str) -> Result<Option<T>> {
        let json = self.one("SELECT json FROM reports WHERE subject = ?1", [subject], |row| row.get::<_, String>(0))?;
        json.map(|json| serde_json::from_str(&json).context(DamageError)).transpose()
    }
}
