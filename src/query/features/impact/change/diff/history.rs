//! Joins what the commits of a series do to one file, through renames.

use rustc_hash::FxHashMap;

use super::hunks::DiffSide;
use super::{DiffBody, FileDiff};
use crate::base::SourceText;

/// What a series of commits does to one file, in order. It is never empty.
pub struct FileHistory<'d>(pub Vec<&'d FileDiff>);

pub fn histories(files: &[FileDiff]) -> Vec<FileHistory<'_>> {
    let (mut all, mut by_path) = (Vec::<FileHistory>::new(), FxHashMap::<&str, usize>::default());
    for file in files {
        let path = file.old_path.as_deref().or(file.new_path.as_deref()).filter(|_| !file.is_copy);
        // Within one commit, a file may take the name that another gives up.
        let continues = |&at: &usize| {
            let last = all[at].last();
            last.commit != file.commit
                || last.old_path == last.new_path
                || last.new_path == file.old_path && file.old_path.is_none()
        };
        let earlier = path.and_then(|path| by_path.get(path).copied()).filter(continues);
        let at = earlier.unwrap_or_else(|| {
            all.push(FileHistory(Vec::new()));
            all.len() - 1
        });
        all[at].0.push(file);
        path.filter(|_| earlier.is_some()).map(|path| by_path.remove(path));
        by_path.extend(file.new_path.as_deref().or(path).map(|path| (path, at)));
    }
    all
}

impl FileHistory<'_> {
    pub fn first(&self) -> &FileDiff {
        self.0[0]
    }

    pub fn last(&self) -> &FileDiff {
        self.0[self.0.len() - 1]
    }

    /// As `Hunks::apply`, through all commits.
    pub fn apply(&self, from: DiffSide, text: &SourceText) -> Option<(SourceText, usize)> {
        let mut steps = self.0.clone();
        if from == DiffSide::New {
            steps.reverse();
        }
        steps.into_iter().try_fold((text.clone(), 0), |(text, exact), step| match &step.body {
            DiffBody::Same => Some((text, exact)),
            DiffBody::Hunks(hunks) => hunks.apply(from, &text).map(|(text, more)| (text, exact + more)),
            DiffBody::Hidden | DiffBody::Submodule => None,
        })
    }
}
