//! The user's record of what `install` created, so that `uninstall` removes that and nothing that was there before.
//!
//! It holds none of the user's text. Without it, as in another clone, entries are still found and removed.

use std::collections::{BTreeMap, BTreeSet};
use std::fs::{self, File};
use std::path::Path;

use anyhow::{Context, Result};
use serde::{Deserialize, Serialize};
use serde_json::Value;

use super::Part;
use super::entry::Scaffold;
use super::file::{FileAccess, TextFile};
use super::places::Places;

#[derive(Clone, Deserialize, Serialize)]
pub struct InstallRecord {
    pub host: String,
    /// The entry as it was written, which tells an outdated one from one that the user has edited.
    pub value: Value,
    pub scaffold: Scaffold,
    pub created_file: bool,
}

#[derive(Default, Deserialize, Serialize)]
struct Records {
    receipts: BTreeMap<String, InstallRecord>,
    folders: BTreeSet<String>,
}

pub struct Ledger {
    records: Records,
    is_changed: bool,
    _lock: Option<File>,
}

impl Ledger {
    /// Waits for any other installer of this user. A damaged ledger counts as none.
    pub fn open(places: &Places) -> Self {
        // Locking the folder leaves no file behind. Where that cannot be done, we go without.
        let lock = File::open(&places.home).ok().filter(|home| home.lock().is_ok());
        let records = fs::read(places.ledger()).ok().and_then(|bytes| serde_json::from_slice(&bytes).ok());
        Self { records: records.unwrap_or_default(), is_changed: false, _lock: lock }
    }

    pub fn record(&self, file: &Path, part: Part) -> Option<InstallRecord> {
        self.records.receipts.get(&key(file, part)).cloned()
    }

    pub fn insert(&mut self, file: &Path, part: Part, record: InstallRecord) {
        self.records.receipts.insert(key(file, part), record);
        self.is_changed = true;
    }

    /// Drops a record, and removes the folders above its file that we created and that are empty now.
    pub fn forget(&mut self, file: &Path, part: Part) {
        self.is_changed |= self.records.receipts.remove(&key(file, part)).is_some();
        self.remove_folders_above(file);
    }

    /// Writes a file, and notes the folders that this creates.
    pub fn write(&mut self, file: &TextFile, text: &str, access: FileAccess) -> Result<()> {
        self.note_folders_of(file);
        file.replace(text, access).inspect_err(|_| self.remove_folders_above(&file.path))
    }

    /// Stores the ledger, which goes away with its last entry.
    pub fn close(mut self, places: &Places) -> Result<()> {
        if !self.is_changed {
            return Ok(());
        }
        let path = places.ledger();
        self.store(&path).with_context(|| format!("cannot update {}", path.display()))
    }

    fn store(&mut self, path: &Path) -> Result<()> {
        let file = TextFile::open(path)?;
        if !self.records.receipts.is_empty() {
            self.note_folders_of(&file);
            return file.replace(&serde_json::to_string_pretty(&self.records)?, FileAccess::Owner);
        }
        if file.exists() {
            fs::remove_file(&file.path)?;
        }
        self.remove_folders_above(&file.path);
        Ok(())
    }

    fn note_folders_of(&mut self, file: &TextFile) {
        self.records.folders.extend(file.missing_folders().iter().map(|folder| spelling(folder)));
    }

    fn remove_folders_above(&mut self, file: &Path) {
        for folder in file.ancestors().skip(1) {
            let name = spelling(folder);
            if self.records.folders.contains(&name) && (fs::remove_dir(folder).is_ok() || !folder.exists()) {
                self.records.folders.remove(&name);
                self.is_changed = true;
            }
        }
    }
}

fn key(file: &Path, part: Part) -> String {
    format!("{part} in {}", spelling(file))
}

/// Text for any path, UTF-8 or not. It is only ever compared.
fn spelling(path: &Path) -> String {
    path.as_os_str().as_encoded_bytes().escape_ascii().to_string()
}
