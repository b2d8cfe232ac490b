//! Finds the folder that is the project.

use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail, ensure};

use super::{config, home};

/// The nearest folder at or above `start` that is marked as a project, or else `start` itself.
fn find_root(start: &Path) -> &Path {
    let is_marked = |folder: &Path| [home::FOLDER, config::FILE, ".git"].iter().any(|mark| folder.join(mark).exists());
    // A home folder is often a repository of dotfiles, and is not the project of everything below it.
    start.ancestors().find(|folder| is_marked(folder) && !is_too_wide(folder)).unwrap_or(start)
}

pub fn choose(named: Option<&Path>) -> Result<PathBuf> {
    let start = named.unwrap_or(Path::new("."));
    let start = start
        .canonicalize()
        .with_context(|| format!("cannot open {}; name the project's folder with --root", start.display()))?;
    if !start.is_dir() {
        bail!("{} is not a folder; name the project's folder with --root", start.display());
    }
    let root = if named.is_some() { &start } else { find_root(&start) };
    if is_too_wide(root) {
        bail!(
            "{} is a home folder or a drive, not a project; change into a project or name one with --root",
            root.display()
        );
    }
    Ok(root.to_owned())
}

/// Fails if the root was removed, which can happen while a server runs.
pub fn ensure_present(root: &Path) -> Result<()> {
    ensure!(root.is_dir(), "the project's folder {} is gone; put it back, or name another with --root", root.display());
    Ok(())
}

fn is_too_wide(folder: &Path) -> bool {
    let home = dirs::home_dir().and_then(|home| home.canonicalize().ok());
    folder.parent().is_none() || home.is_some_and(|home| home.starts_with(folder))
}
