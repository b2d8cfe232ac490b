//! The fields that module resolvers read in manifests such as `package.json`.

use anyhow::Result;
use rusqlite::params;

use crate::base::{FileId, RelPathBuf};
use crate::store::Store;

impl Store {
    /// The path and fields of each of an adapter's manifests, in path order.
    pub fn manifests(&self, adapter: &str) -> Result<Vec<(RelPathBuf, String)>> {
        let sql = "SELECT path, fields FROM manifests CROSS JOIN files ON id = file WHERE manifests.adapter = ?1 ORDER BY path";
        self.all(sql, [adapter], |row| row.try_into())
    }

    /// The files that an adapter has fields of, each with its path unless it is gone.
    pub fn manifest_files(&self, adapter: &str) -> Result<Vec<(FileId, Option<RelPathBuf>)>> {
        let sql = "SELECT file, path FROM manifests LEFT JOIN files ON id = file WHERE manifests.adapter = ?1";
        self.all(sql, [adapter], |row| row.try_into())
    }

    /// The manifests whose fields have this key: the path, the adapter that reads it, and that key's value.
    pub fn manifests_with(&self, key: &str) -> Result<Vec<(RelPathBuf, String, String)>> {
        let sql = "SELECT path, manifests.adapter, fields ->> ?1 AS value FROM manifests CROSS JOIN files ON id = file
                   WHERE instr(fields, ?1) AND value IS NOT NULL ORDER BY path";
        self.all(sql, [key], |row| row.try_into())
    }

    /// Replaces or removes what an adapter reads in a manifest. Returns whether that changes anything.
    pub fn set_manifest(&self, file: FileId, adapter: &str, fields: Option<&str>) -> Result<bool> {
        let sql = "DELETE FROM manifests WHERE file = ?1 AND adapter = ?2 RETURNING fields";
        let before: Vec<String> = self.all(sql, params![file, adapter], |row| row.get(0))?;
        if let Some(fields) = fields {
            self.execute("INSERT INTO manifests VALUES (?1, ?2, ?3)", params![file, adapter, fields])?;
        }
        Ok(before.first().map(String::as_str) != fields)
    }
}
