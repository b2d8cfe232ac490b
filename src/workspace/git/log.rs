//! The commits that led to the work tree.

use std::path::Path;

use anyhow::{Context, Result};
use serde::{Deserialize, Serialize};

use super::{Git, SAFE_SETTINGS};
use crate::base::RelPathBuf;

/// This many ids fit on a command line of any system.
const MAX_IDS_PER_COMMAND: usize = 400;

/// Reads commits and their trees. It compares no file, so it need not look for filters to turn off.
pub struct Log(Git);

/// All that decides which commits lead to the work tree.
#[derive(PartialEq, Eq, Serialize, Deserialize)]
pub struct Head {
    id: String,
    is_shallow: bool,
}

pub struct Commit {
    pub id: String,
    pub subject: String,
    /// Those within the project, as paths from its root.
    pub files: Vec<RelPathBuf>,
}

impl Log {
    /// `None` outside a repository, and without git.
    pub fn at(root: &Path) -> Option<Self> {
        Git::top_above(root)?;
        let (program, settings) = (Git::program_outside(root).ok()?, SAFE_SETTINGS.map(str::to_owned).into());
        Some(Self(Git { program, root: root.to_owned(), settings, is_submodule: false }))
    }

    pub fn head(&self) -> Result<Head> {
        let lines = self.0.run(&["rev-parse", "--is-shallow-repository", "--verify", "HEAD"])?;
        let (is_shallow, id) = lines.trim().split_once('\n').context("git is too old")?;
        Ok(Head { id: id.to_owned(), is_shallow: is_shallow == "true" })
    }

    /// The ids of the latest commits that `head` leads to, without merges. A first commit is left out too, since it
    /// adds every file.
    pub fn latest(&self, head: &Head, count: usize) -> Result<Vec<String>> {
        let ids =
            self.0.run(&["rev-list", "--min-parents=1", "--max-parents=1", &format!("-{count}"), &head.id, "--"])?;
        Ok(ids.lines().map(str::to_owned).collect())
    }

    pub fn commits(&self, ids: &[&str]) -> Result<Vec<Commit>> {
        let command =
            ["log", "--no-walk=unsorted", "--name-only", "--no-renames", "--relative", "--encoding=UTF-8", "-z"];
        let mut commits: Vec<Commit> = Vec::new();
        for ids in ids.chunks(MAX_IDS_PER_COMMAND) {
            // No path starts with a slash.
            for field in self.0.run(&[&command, &["--format=/%H %s"][..], ids, &["--"]].concat())?.split('\0') {
                let field = field.trim_start_matches('\n');
                if let Some((id, subject)) = field.strip_prefix('/').and_then(|header| header.split_once(' ')) {
                    commits.push(Commit { id: id.to_owned(), subject: subject.to_owned(), files: Vec::new() });
                } else if let Some(commit) = commits.last_mut().filter(|_| !field.is_empty()) {
                    commit.files.push(field.into());
                }
            }
        }
        Ok(commits)
    }
}
