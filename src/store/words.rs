//! The word index: which pieces of which files have each term. It holds no copy of any text.
//!
//! It has a database of its own, so that filling it never holds up an update of the graph.

use std::path::Path;

use anyhow::{Context, Result};
use rusqlite::params;
use serde::{Deserialize, Serialize};

use super::{DamageError, Packed, Store};
use crate::base::{RelPath, RelPathBuf};

/// Some lines of a file that are found together: a function or a part of a long one, or a section of a document.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Piece {
    pub first_line: u32,
    pub last_line: u32,
    /// How many terms it has.
    pub length: u32,
    /// The key of the symbol that it belongs to, which is 0 for the file itself.
    pub owner: u32,
    /// How many terms that symbol's name has.
    pub name_length: u8,
    pub role: PieceRole,
    /// Of its name and its text.
    pub digest: i64,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub enum PieceRole {
    #[default]
    Plain,
    /// The imports at the top of a source.
    Imports,
    /// A test within a source.
    Test,
}

#[derive(Clone)]
pub struct WordFile {
    pub path: RelPathBuf,
    pub stamp: i64,
    pub digest: i64,
    pub kind: u8,
    pub first_piece: u32,
    pub pieces: Vec<Piece>,
}

pub struct WordStore(Store);

impl WordStore {
    pub fn open(path: &Path) -> Result<Self> {
        Store::open_beside(path, include_str!("words.sql")).map(Self)
    }

    /// Starts a transaction, and returns a number that is another after each write and in each database.
    pub fn begin_reading(&self) -> Result<i64> {
        self.0.begin_reading()?;
        self.0.meta("revision")
    }

    /// Ends any transaction, and starts one that writes. Returns what `begin_reading` does.
    pub fn begin_writing(&self) -> Result<i64> {
        self.0.roll_back();
        self.0.begin_writing()?;
        self.0.meta("revision")
    }

    pub fn commit(&self) -> Result<()> {
        if self.0.connection.total_changes() > 0 {
            self.0.execute("UPDATE meta SET value = random() WHERE name = 'revision'", [])?;
        }
        self.0.commit()
    }

    /// In path order.
    pub fn files(&self) -> Result<Vec<WordFile>> {
        let files = self.0.all("SELECT * FROM files ORDER BY path", [], |row| {
            let Ok(pieces) = postcard::from_bytes(row.get_ref(5)?.as_blob()?) else { return Ok(None) };
            let (path, stamp, digest, kind, first_piece) = row.try_into()?;
            Ok(Some(WordFile { path, stamp, digest, kind, first_piece, pieces }))
        })?;
        files.into_iter().collect::<Option<_>>().context(DamageError)
    }

    /// Adds or replaces a file, and gives its pieces their ids. Each has its tokens in one text, with spaces between
    /// them.
    pub fn put(&self, file: &WordFile, tokens: &[String]) -> Result<()> {
        let WordFile { path, stamp, digest, kind, pieces, .. } = file;
        let first = self.0.meta("next_piece")?;
        let row = params![path, stamp, digest, kind, first, postcard::to_stdvec(pieces)?];
        self.0.execute("INSERT OR REPLACE INTO files VALUES (?1, ?2, ?3, ?4, ?5, ?6)", row)?;
        for (id, tokens) in (first..).zip(tokens) {
            self.0.execute("INSERT INTO postings (rowid, tokens) VALUES (?1, ?2)", params![id, tokens])?;
        }
        self.0.execute("UPDATE meta SET value = ?1 WHERE name = 'next_piece'", [first + pieces.len() as i64])
    }

    pub fn remove_postings(&self, file: &WordFile) -> Result<()> {
        let mut ids = (i64::from(file.first_piece)..).take(file.pieces.len());
        ids.try_for_each(|id| self.0.execute("DELETE FROM postings WHERE rowid = ?1", [id]))
    }

    pub fn remove(&self, file: &WordFile) -> Result<()> {
        self.remove_postings(file)?;
        self.0.execute("DELETE FROM files WHERE path = ?1", [&file.path])
    }

    pub fn restamp(&self, path: &RelPath, stamp: i64) -> Result<()> {
        self.0.execute("UPDATE files SET stamp = ?2 WHERE path = ?1 AND stamp != ?2", params![path, stamp])
    }

    pub fn tokens_starting_with(&self, prefix: &str) -> Result<Vec<String>> {
        let sql = "SELECT term FROM vocabulary WHERE term >= ?1 AND term < ?1 || char(1114111)";
        self.0.all(sql, [prefix], |row| row.get(0))
    }

    /// The ids of the pieces that have a token.
    pub fn pieces_with(&self, token: &str) -> Result<Vec<u32>> {
        // In quotes, nothing of a user's code is FTS5's syntax.
        let quoted = format!("\"{}\"", token.replace('"', "\"\""));
        self.0.all("SELECT rowid FROM postings WHERE postings MATCH ?1", [quoted], |row| row.get(0))
    }

    pub fn history(&self) -> Result<Option<Packed>> {
        self.0.one("SELECT bytes FROM history", [], |row| row.get(0).map(Packed))
    }

    pub fn put_history(&self, history: &Packed) -> Result<()> {
        self.0.execute("INSERT OR REPLACE INTO history VALUES (0, ?1)", [&history.0])
    }
}
