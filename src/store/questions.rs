//! The work with language servers: what is left to ask, what they said, and how it went.

use anyhow::{Context, Result};
use rusqlite::params;
use serde::Serialize;
use serde::de::DeserializeOwned;

use super::{Damaged, Packed, Store};
use crate::model::FileId;

impl Store {
    /// Notes that a file may have sites without a current answer.
    pub fn open_questions(&self, file: FileId) -> Result<()> {
        self.execute("INSERT INTO questions VALUES (?1, 1, 0) ON CONFLICT DO UPDATE SET is_open = 1", [file])
    }

    /// Notes that a file's answers, which still stand, should all be confirmed when there is time.
    pub fn doubt_answers(&self, file: FileId) -> Result<()> {
        let sql = "INSERT INTO questions SELECT file, 0, 1 FROM answers WHERE file = ?1
                   ON CONFLICT DO UPDATE SET is_doubted = 1 WHERE NOT is_doubted";
        self.execute(sql, [file])
    }

    pub fn close_questions(&self, file: FileId) -> Result<()> {
        self.execute("DELETE FROM questions WHERE file = ?1", [file])
    }

    /// An adapter's waiting files, the most urgent first, each with whether its answers are doubted.
    pub fn waiting_files(&self, adapter: &str) -> Result<Vec<(FileId, bool)>> {
        let sql = "SELECT file, is_doubted FROM questions JOIN files ON id = file WHERE adapter = ?1 ORDER BY is_open DESC, path";
        self.all(sql, [adapter], |row| Ok((row.get(0)?, row.get(1)?)))
    }

    /// Each adapter that has waiting files, with their number.
    pub fn waiting_counts(&self) -> Result<Vec<(String, u32)>> {
        let sql = "SELECT adapter, count(*) FROM questions JOIN files ON id = file GROUP BY adapter ORDER BY adapter";
        self.all(sql, [], |row| Ok((row.get(0)?, row.get(1)?)))
    }

    /// Moves a waiting file to the front of the queue.
    pub fn hasten_questions(&self, file: FileId) -> Result<()> {
        self.execute("UPDATE questions SET is_open = 2 WHERE file = ?1 AND is_open < 2", [file])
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
        json.map(|json| serde_json::from_str(&json).context(Damaged)).transpose()
    }
}
