//! Files by a path from the root or from the current folder, by the end of a path, or by a path from another machine.

pub mod foreign;

use std::path::Path;

use anyhow::Result;

use crate::base::{FileId, RelPath};
use crate::query::snapshot::Snapshot;
use crate::store::FileState;
use foreign::{Fit, ForeignPath};

/// No system has a longer path, so a longer text is not looked for among the files.
const MAX_PATH_BYTES: usize = 32 << 10;

/// The indexed sources that a path, or the end of one, stands for.
pub fn source_files(snapshot: &Snapshot, path: &str) -> Result<Vec<FileId>> {
    files_in_state(snapshot, path, FileState::Parsed)
}

/// The indexed settings files that a path, or the end of one, stands for.
pub fn settings_files(snapshot: &Snapshot, path: &str) -> Result<Vec<FileId>> {
    let is_claimed = snapshot.adapters.for_settings(RelPath::new(path.trim())).is_some();
    if is_claimed { files_in_state(snapshot, path, FileState::Settings) } else { Ok(Vec::new()) }
}

pub fn files_in_state(snapshot: &Snapshot, path: &str, state: FileState) -> Result<Vec<FileId>> {
    files_fitting(snapshot, path, state, Fit::Ending)
}

/// `least` is how well a path from another machine must fit.
pub fn files_fitting(snapshot: &Snapshot, path: &str, state: FileState, least: Fit) -> Result<Vec<FileId>> {
    let spelled = path.trim().replace('\\', "/");
    if spelled.len() > MAX_PATH_BYTES {
        return Ok(Vec::new());
    }
    let from_root = snapshot.workspace.relative(&snapshot.workspace.root.join(&spelled));
    for exact in from_root.into_iter().chain(snapshot.workspace.relative(Path::new(&spelled))) {
        if let Some(file) = snapshot.store.file_at(&exact)?.filter(|file| file.state == state) {
            return Ok(vec![file.id]);
        }
    }
    let ending_in = |tail: &RelPath| {
        anyhow::Ok(snapshot.store.files_ending_in(tail)?.into_iter().filter(|file| file.state == state))
    };
    let files: Vec<_> = ending_in(RelPath::new(&spelled))?.map(|file| file.id).collect();
    if !files.is_empty() || !spelled.contains('/') {
        return Ok(files);
    }
    let foreign = ForeignPath::new(&spelled);
    let namesakes: Vec<_> = ending_in(RelPath::new(foreign.file_name()))?.collect();
    let (fit, best) = foreign.best_among(snapshot, namesakes.iter().map(|file| (&*file.path, file.id)));
    Ok(if fit >= least { best } else { Vec::new() })
}
