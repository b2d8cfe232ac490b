//! Keeps recent results in the index folder, each under a digest of all that it was computed from.

use std::fs;
use std::io::Write;
use std::path::Path;

use anyhow::Result;
use serde::Serialize;
use serde::de::DeserializeOwned;

use crate::base::{combine, hash};
use crate::query::snapshot::Snapshot;

/// Questions share this many files, which bounds the room that they take.
const MAX_CACHE_FILES: u64 = 32;

/// A file that is missing, damaged or cannot be written costs only time.
pub fn cached<T: Serialize + DeserializeOwned>(
    snapshot: &Snapshot,
    question: &str,
    compute: impl FnOnce() -> Result<T>,
) -> Result<T> {
    // Results also read the files, which an index that is being updated does not describe.
    if snapshot.pending.is_some() {
        return compute();
    }
    let key = [hash(question), snapshot.store.build()? as u64].into_iter().fold(snapshot.store.fingerprint()?, combine);
    let path = snapshot.workspace.home.join("overview").join((hash(question) % MAX_CACHE_FILES).to_string());
    if let Some(known) = read(&path, key) {
        return Ok(known);
    }
    let result = compute()?;
    if let Err(error) = write(&path, key, &result) {
        tracing::debug!("cannot write {}: {error:#}", path.display());
    }
    Ok(result)
}

/// Covers the result too, so that damage is noticed.
fn seal(key: u64, json: &str) -> String {
    format!("{:016x}", combine(key, hash(json)))
}

fn read<T: DeserializeOwned>(path: &Path, key: u64) -> Option<T> {
    let text = fs::read_to_string(path).ok()?;
    let (found, json) = text.split_once('\n')?;
    (found == seal(key, json)).then(|| serde_json::from_str(json).ok())?
}

/// Renames a whole file into place, so that other processes never see a part of one.
fn write(path: &Path, key: u64, result: &impl Serialize) -> Result<()> {
    let (folder, json) = (path.parent().unwrap_or(path), serde_json::to_string(result)?);
    // Only this folder is made, since a project that has just been removed must not come back.
    let _may_exist = fs::create_dir(folder);
    let mut draft = tempfile::NamedTempFile::new_in(folder)?;
    write!(draft, "{}\n{json}", seal(key, &json))?;
    draft.persist(path)?;
    Ok(())
}
