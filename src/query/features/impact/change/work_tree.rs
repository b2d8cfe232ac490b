//! The edits in a git work tree and in its submodules. Git says which files differ, and never how.

use std::collections::BTreeMap;

use anyhow::Result;

use crate::base::RelPath;

use super::edits::{Edit, Edits, FileContent};
use crate::workspace::Git;

impl Edits<'_> {
    /// Adds all that differs from the commit `start`. `folder` leads from the project's root to git's.
    pub fn add_work_tree(&mut self, git: &Git, folder: &RelPath, start: &str) -> Result<()> {
        let (differences, (untracked, submodules)) =
            rayon::join(|| git.differences(start), || rayon::join(|| git.untracked_files(), || git.submodules()));
        // For each submodule, where its comparison starts, if not at its own `HEAD`.
        let mut starts: BTreeMap<_, _> = submodules?.into_iter().map(|path| (path, None)).collect();
        let (mut blobs, mut old_blobs) = (git.blobs()?, BTreeMap::new());
        for path in untracked? {
            match path.strip_suffix("/") {
                Some(repository) => drop(starts.insert(repository.to_owned(), None)),
                None => drop(old_blobs.insert(path, None)),
            }
        }
        for difference in differences? {
            if difference.commit.is_some() || starts.contains_key(&difference.path) {
                starts.insert(difference.path, Some(difference.commit));
            } else {
                old_blobs.insert(difference.path, difference.blob);
            }
        }
        for (path, blob) in old_blobs {
            let path = folder.join(&path);
            let (is_read, unread) = (self.is_read(&path)?, || FileContent::Unreadable("it is no source".to_owned()));
            let before =
                blob.map_or(FileContent::Absent, |id| if is_read { self.stored(&mut blobs, &id) } else { unread() });
            let is_only_listed = !is_read && path.to_path(&self.snapshot.workspace.root).exists();
            let after = if is_only_listed { unread() } else { self.on_disk(&path) };
            self.add(Edit { path, before, after, is_applied: true });
        }
        for (path, start) in starts {
            self.add_submodule(&folder.join(&path), start.is_some(), git.submodule(&path), |git| match start {
                Some(Some(commit)) => Ok(commit),
                Some(None) => git.empty_tree(),
                None => git.start(None),
            });
        }
        Ok(())
    }

    /// For a diff, which shows of a submodule only the ids of its old and its new commit.
    pub fn add_moved_submodule(&mut self, path: &RelPath, ids: Option<[&str; 2]>) {
        let submodule = Git::at(&self.snapshot.workspace.root).and_then(|git| git.submodule(path));
        self.add_submodule(path, true, submodule, |git| {
            // Git gives no ids if only the submodule's work tree has changed.
            let Some([old, new]) = ids else { return git.start(None) };
            anyhow::ensure!(git.head()?.starts_with(new), "its new commit is not checked out");
            if old.bytes().all(|digit| digit == b'0') { git.empty_tree() } else { Ok(old.to_owned()) }
        });
    }

    fn add_submodule(
        &mut self,
        path: &RelPath,
        has_moved: bool,
        submodule: Result<Option<Git>>,
        start: impl FnOnce(&Git) -> Result<String>,
    ) {
        let outcome = submodule.and_then(|submodule| match submodule {
            Some(git) => self.add_work_tree(&git, path, &start(&git)?),
            None if has_moved => anyhow::bail!("it is a submodule that is not checked out"),
            None => Ok(()),
        });
        let is_own = || self.snapshot.workspace.would_list(&path.join("_"), &self.config, self.snapshot.adapters);
        if let Err(error) = outcome
            && is_own().unwrap_or(true)
        {
            self.unread_submodules.push((path.to_owned(), format!("{error:#}")));
        }
    }
}
