//! Chooses and creates the folder that holds a project's index.
//!
//! A `.callweave` folder can arrive with a cloned project, and may then hold anything. Two rules make that harmless. A
//! folder with a link or a device in it, through which a write could reach other files, is not used at all. In any
//! other folder we read only files whose names derive from its [`token`], which the project's author cannot predict.

use std::fs;
use std::io::ErrorKind;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail};

use super::git::checkout::{Checkout, GIT};
use super::stamp::Inputs;
use crate::base::{combine, hash, platform};

pub const FOLDER: &str = ".callweave";
const IGNORE_ALL: &[u8] = b"*\n";

/// Returns the folder, and the reason if it is not the usual one.
pub fn choose(root: &Path) -> Result<(PathBuf, Option<String>)> {
    // One setting may serve many projects, so each gets a folder of its own below it.
    let name = root.file_name().unwrap_or_default().to_string_lossy();
    let own = format!("{name}-{:016x}", hash(root.as_os_str().as_encoded_bytes()));
    if let Some(chosen) = std::env::var_os("CALLWEAVE_DIR").filter(|chosen| !chosen.is_empty()) {
        return Ok((std::path::absolute(chosen)?.join(own), None));
    }
    let usual = root.join(FOLDER);
    let tracked = || (usual.exists() && is_tracked(root)).then_some("is tracked by git");
    let Some(hazard) = hazard_in(&usual).or_else(tracked) else { return Ok((usual, None)) };
    let cache = dirs::cache_dir().with_context(|| format!("{FOLDER} {hazard}; remove it or set CALLWEAVE_DIR"))?;
    let home = cache.join("callweave").join(own);
    let reason = format!("{FOLDER} {hazard}, so the index is kept in {}", home.display());
    Ok((home, Some(reason)))
}

/// Why the folder is not safe to write in, as the end of a sentence about it.
fn hazard_in(folder: &Path) -> Option<&'static str> {
    if !folder.symlink_metadata().ok()?.is_dir() {
        return Some("is a link or a file");
    }
    fs::read_dir(folder).ok()?.flatten().find_map(|entry| match entry.file_type().ok()? {
        _ if entry.file_name() == GIT => Some("is a git checkout"),
        kind if kind.is_symlink() => Some("holds a link"),
        kind => (!kind.is_file() && !kind.is_dir()).then_some("holds a device or a pipe"),
    })
}

/// A tracked folder is not used, because a git checkout can replace its files at any time.
fn is_tracked(root: &Path) -> bool {
    let Some(top) = Checkout::top_of(root) else { return false };
    let folder = root.strip_prefix(top).unwrap_or(root).join(FOLDER);
    let (folder, inputs) = (folder.to_string_lossy().replace(std::path::MAIN_SEPARATOR, "/"), Inputs::default());
    let tracked = Checkout::open(top, &inputs).tracked(&inputs);
    tracked.is_ok_and(|tracked| tracked.has(&folder) || tracked.has_any_below(&folder))
}

/// Identifies the index folder. One in the project is known by its inode and creation time, which no clone, archive or
/// copy preserves.
pub fn token(root: &Path, home: &Path) -> Option<u64> {
    let (metadata, of_root) = (home.metadata().ok()?, hash(root.as_os_str().as_encoded_bytes()));
    if !home.starts_with(root) {
        return Some(of_root);
    }
    let inode = platform::change_time_and_identity(&metadata).map(|(_, inode)| inode);
    Some(combine(of_root, hash(format!("{:?}", (inode, metadata.created().ok())))))
}

pub fn prepare(home: &Path) -> Result<()> {
    let is_usual = home.ends_with(FOLDER);
    if let Some(hazard) = hazard_in(home).filter(|_| is_usual) {
        bail!("{} {hazard}; remove it, or start callweave again", home.display());
    }
    let ignore_file = home.join(".gitignore");
    // A full disk can leave it empty.
    if ignore_file.metadata().is_ok_and(|metadata| metadata.len() == IGNORE_ALL.len() as u64) {
        return Ok(());
    }
    // A root that has just been removed must not come back.
    let created = if is_usual { fs::create_dir(home) } else { fs::create_dir_all(home) };
    let created = created.or_else(|error| if error.kind() == ErrorKind::AlreadyExists { Ok(()) } else { Err(error) });
    // Writing in place would change any file that this one is a hard link to.
    let _absent = fs::remove_file(&ignore_file);
    created.and_then(|()| fs::write(ignore_file, IGNORE_ALL)).with_context(|| {
        format!("cannot create the index folder {}; set CALLWEAVE_DIR to a folder that can be written", home.display())
    })
}
