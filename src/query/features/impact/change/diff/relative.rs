//! Tells whether the paths of git's diff start at the project's root or at the top of the repository.

use std::path::Path;

use super::hunks::DiffSide;
use super::names::is_inside;
use super::{DiffBody, FileDiff};
use crate::query::features::impact::change::Change;
use crate::workspace::{Blob, Git, decode};

/// Whether git was given `--relative`: no path names the root's folder, and some file is known only from the root.
pub fn is_relative_to(root: &Path, top: &Path, prefix: &str, files: &[FileDiff]) -> bool {
    let paths = || {
        let named =
            files.iter().flat_map(|file| [&file.old_path, &file.new_path].map(|path| Some((path.as_ref()?, file))));
        named.flatten().filter(|(path, _)| is_inside(path))
    };
    if paths().any(|(path, _)| path.starts_with(prefix) && !root.join(path).exists()) {
        return false;
    }
    let fits = |folder: &Path, path: &str, file: &FileDiff| {
        let DiffBody::Hunks(hunks) = &file.body else { return folder.join(path).exists() };
        let is_readable = folder
            .join(path)
            .symlink_metadata()
            .is_ok_and(|it| it.is_file() && it.len() <= Change::MAX_DIFF_BYTES as u64);
        let text = is_readable.then(|| decode(std::fs::read(folder.join(path)).ok()?)).flatten();
        text.is_some_and(|text| [DiffSide::Old, DiffSide::New].iter().any(|&side| hunks.apply(side, &text).is_some()))
    };
    let mut blobs = Git::at(root).and_then(|git| git.blobs()).ok();
    let mut is_committed = |name: String| {
        blobs.as_mut().is_some_and(|blobs| blobs.read(&name, 0).is_ok_and(|blob| !matches!(blob, Blob::Missing)))
    };
    paths().any(|(path, file)| match [top, root].map(|folder| folder.join(path).exists()) {
        [true, true] => fits(root, path, file) && !fits(top, path, file),
        [true, false] => false,
        [false, true] => {
            (file.old_path.is_some() && file.new_path.is_some() || fits(root, path, file))
                && !is_committed(format!("HEAD:{path}"))
        }
        [false, false] => is_committed(format!("HEAD:./{path}")) && !is_committed(format!("HEAD:{path}")),
    })
}
