//! Chooses and creates the folder that holds a project's index.

use std::fs;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result};

use crate::model::hash;

pub const FOLDER: &str = ".callweave";

/// Returns the folder, and the reason if it is not the usual one.
pub fn choose(root: &Path) -> Result<(PathBuf, Option<String>)> {
    // One setting may serve many projects, so each gets a folder of its own below it.
    let name = root.file_name().unwrap_or_default().to_string_lossy();
    let own = format!("{name}-{:016x}", hash(root.as_os_str().as_encoded_bytes()));
    if let Some(chosen) = std::env::var_os("CALLWEAVE_DIR").filter(|chosen| !chosen.is_empty()) {
        return Ok((std::path::absolute(chosen)?.join(own), None));
    }
    let usual = root.join(FOLDER);
    let Some(objection) = objection_to(root, &usual) else { return Ok((usual, None)) };
    let cache = dirs::cache_dir().with_context(|| format!("{FOLDER} {objection}; remove it or set CALLWEAVE_DIR"))?;
    let home = cache.join("callweave").join(own);
    let reason = format!("{FOLDER} {objection}, so the index is kept in {}", home.display());
    Ok((home, Some(reason)))
}

/// A folder that came with the repository could hold a forged index, or links that make us write elsewhere.
fn objection_to(root: &Path, folder: &Path) -> Option<&'static str> {
    let metadata = folder.symlink_metadata().ok()?;
    let is_link = |entry: fs::DirEntry| entry.file_type().is_ok_and(|kind| kind.is_symlink());
    if !metadata.is_dir() {
        Some("is a link or a file")
    } else if fs::read_dir(folder).ok()?.flatten().any(is_link) {
        Some("holds a link")
    } else {
        is_tracked(root).then_some("is tracked by git")
    }
}

/// Reads git's index as bytes, since running git would obey the repository's own configuration.
fn is_tracked(root: &Path) -> bool {
    let Some(git) = root.ancestors().map(|folder| folder.join(".git")).find(|git| git.exists()) else { return false };
    let pointer = fs::read_to_string(&git).ok();
    let elsewhere = pointer.as_deref().and_then(|text| text.strip_prefix("gitdir:"));
    let folder = elsewhere.map_or(git.clone(), |path| git.with_file_name("").join(path.trim()));
    let Ok(index) = fs::read(folder.join("index")) else { return false };
    // The newest format leaves out what a path shares with the one before it, such as `.c` after `.ci`.
    let untracked_cache = memchr::memmem::find(&index, b"UNTR").unwrap_or(index.len());
    memchr::memmem::find_iter(&index[..untracked_cache], b"allweave/").any(|at| {
        let before = &index[at.saturating_sub(2)..at];
        before == b".c" || index.get(7) == Some(&4) && before.first().is_some_and(|&byte| byte != b'/')
    })
}

pub fn prepare(home: &Path) -> Result<()> {
    let ignore_all = home.join(".gitignore");
    // A full disk can leave it empty.
    if ignore_all.metadata().is_ok_and(|metadata| metadata.len() > 0) {
        return Ok(());
    }
    fs::create_dir_all(home).and_then(|()| fs::write(ignore_all, "*\n")).with_context(|| {
        format!("cannot create the index folder {}; set CALLWEAVE_DIR to a folder that can be written", home.display())
    })
}
