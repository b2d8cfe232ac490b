//! Lets the linker load unchanged files from the database.

use std::sync::Mutex;

use anyhow::{Context, Error, Result};

use crate::base::{FileId, RelPath, RelPathBuf, lock};
use crate::index::Index;
use crate::ir::facts::Facts;
use crate::language::Adapter;
use crate::language::modules::ManifestFile;
use crate::resolve::{Archive, Key, SourceFile};
use crate::store::{DamageError, FileRecord, FileState};

/// The files of one state of the index.
pub struct FileTable<'i> {
    index: &'i Index,
    pub records: Vec<FileRecord>,
    pub sources: Vec<SourceFile>,
    /// The linker has no way to return an error, so one is kept here. Call `check` before storing its results.
    failure: Mutex<Option<Error>>,
}

impl<'i> FileTable<'i> {
    pub fn new(index: &'i Index) -> Result<Self> {
        let records = index.store().files()?;
        let parsed = records.iter().filter(|record| record.state == FileState::Parsed);
        let sources = parsed.filter_map(|record| {
            Some(SourceFile {
                id: record.id,
                path: record.path.clone(),
                adapter: index.adapters.recorded(&record.adapter)?,
            })
        });
        Ok(Self { index, sources: sources.collect(), records, failure: Mutex::default() })
    }

    pub fn record(&self, path: &RelPath) -> Option<&FileRecord> {
        record_at(&self.records, path)
    }

    /// Fails if anything that the linker asked for could not be loaded.
    pub fn check(&self) -> Result<()> {
        lock(&self.failure).take().map_or(Ok(()), Err)
    }

    fn keep_failure<T>(&self, result: Result<T>) -> Option<T> {
        result.map_err(|error| *lock(&self.failure) = Some(error)).ok()
    }
}

impl Archive for FileTable<'_> {
    fn facts(&self, file: FileId) -> Option<Facts> {
        let packed = self.index.store().contents(file);
        self.keep_failure(packed.and_then(|packed| packed.unpack()))
    }

    fn publishers(&self, key: Key) -> Vec<FileId> {
        let publishers = self.index.store().publishers(key.0);
        self.keep_failure(publishers).unwrap_or_default()
    }

    fn manifests(&self, adapter: &Adapter) -> Vec<ManifestFile> {
        let stored = self.index.store().manifests(adapter.name);
        let parse = |(path, fields): (RelPathBuf, String)| {
            Ok(ManifestFile { path, fields: serde_json::from_str(&fields).context(DamageError)? })
        };
        self.keep_failure(stored.and_then(|stored| stored.into_iter().map(parse).collect())).unwrap_or_default()
    }
}

/// Looks a path up among records that are in path order.
pub fn record_at<'r>(records: &'r [FileRecord], path: &RelPath) -> Option<&'r FileRecord> {
    records.binary_search_by(|record| record.path.as_rel_path().cmp(path)).ok().map(|at| &records[at])
}
