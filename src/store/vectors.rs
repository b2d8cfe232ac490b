//! The vectors that a model has made of texts, by the digests of those texts.

use std::path::Path;

use anyhow::Result;
use rusqlite::params;

use super::Store;

/// Another process may be making the same tables.
const SCHEMA: &str = "
    CREATE TABLE IF NOT EXISTS meta (name TEXT PRIMARY KEY, value INTEGER NOT NULL) WITHOUT ROWID;
    INSERT OR IGNORE INTO meta VALUES ('model', 0);
    CREATE TABLE IF NOT EXISTS vectors (digest INTEGER PRIMARY KEY, bytes BLOB NOT NULL);";

pub struct VectorStore {
    store: Store,
    model: i64,
}

impl VectorStore {
    /// Only the vectors of this model are read, and the first write drops those of any other.
    pub fn open(path: &Path, model: i64) -> Result<Self> {
        Ok(Self { store: Store::open_beside(path, SCHEMA)?, model })
    }

    /// Those of the digests that have a vector, each with it.
    pub fn get(&self, digests: impl IntoIterator<Item = i64>) -> Result<Vec<(i64, Vec<u8>)>> {
        self.store.begin_reading()?;
        let is_ours = self.store.meta("model")? == self.model;
        let sql = "SELECT * FROM vectors WHERE digest = ?1";
        let each = digests.into_iter().filter(|_| is_ours).map(|it| self.store.one(sql, [it], |row| row.try_into()));
        let vectors = each.filter_map(Result::transpose).collect();
        self.store.roll_back();
        vectors
    }

    /// Adds vectors. Once there are more than `max_count`, it drops those that are not wanted.
    pub fn put(&self, vectors: &[(i64, Vec<u8>)], max_count: usize, is_wanted: impl Fn(i64) -> bool) -> Result<()> {
        let Self { store, model } = self;
        store.begin_writing()?;
        if store.meta("model")? != *model {
            store.execute("DELETE FROM vectors", [])?;
            store.execute("UPDATE meta SET value = ?1 WHERE name = 'model'", [model])?;
        }
        for (digest, bytes) in vectors {
            store.execute("INSERT OR REPLACE INTO vectors VALUES (?1, ?2)", params![digest, bytes])?;
        }
        let count: Option<u32> = store.one("SELECT count(*) FROM vectors", [], |row| row.get(0))?;
        if count.is_some_and(|count| count as usize > max_count) {
            let all = store.all("SELECT digest FROM vectors", [], |row| row.get(0))?;
            for digest in all.into_iter().filter(|&digest| !is_wanted(digest)) {
                store.execute("DELETE FROM vectors WHERE digest = ?1", [digest])?;
            }
        }
        store.commit()
    }
}
