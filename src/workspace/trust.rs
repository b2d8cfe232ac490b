//! Which projects the user allows to run their own code. The record is the user's, never the project's.

use std::fs;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result};

use crate::base::hash;

/// Each trusted root has a file of its own that holds its path, so that no update can lose another's.
fn record_of(root: &Path) -> Option<PathBuf> {
    let name = format!("{:016x}", hash(root.as_os_str().as_encoded_bytes()));
    Some(dirs::config_dir()?.join("callweave").join("trusted").join(name))
}

pub fn is_trusted(root: &Path) -> bool {
    let recorded = record_of(root).and_then(|record| fs::read(record).ok());
    recorded.is_some_and(|path| path == root.as_os_str().as_encoded_bytes())
}

pub fn set_trust(root: &Path, is_trusted: bool) -> Result<()> {
    let record = record_of(root).context("there is no folder for the user's settings; set HOME")?;
    let written = match (is_trusted, record.parent()) {
        (true, Some(folder)) => {
            fs::create_dir_all(folder).and_then(|()| fs::write(&record, root.as_os_str().as_encoded_bytes()))
        }
        _ if record.exists() => fs::remove_file(&record),
        _ => Ok(()),
    };
    written.with_context(|| format!("cannot update {}", record.display()))
}
