//! The subjects of the latest commits, and the files that each has changed. They say what people call those files.

use anyhow::Result;
use rustc_hash::FxHashMap;
use serde::{Deserialize, Serialize};

use crate::base::RelPathBuf;
use crate::search::terms::terms;
use crate::workspace::{Head, Log};

/// Older commits describe code that is mostly gone, and reading them takes as long as indexing the files.
const MAX_COMMITS: usize = 3000;
/// A commit that changes more files is about none of them.
const MAX_FILES: usize = 30;

#[derive(Default, Serialize, Deserialize)]
pub struct History {
    pub head: Option<Head>,
    /// The latest first.
    pub commits: Vec<PastCommit>,
}

#[derive(Clone, Serialize, Deserialize)]
pub struct PastCommit {
    id: String,
    /// With spaces between them.
    pub terms: String,
    pub files: Vec<RelPathBuf>,
}

impl History {
    /// The history that leads to `head`. It reads only the commits that this one lacks.
    pub fn up_to(&self, log: Option<&Log>, head: Option<Head>) -> Self {
        let read = log.zip(head.as_ref()).map(|(log, head)| self.commits_up_to(log, head));
        // A partial clone lacks old trees. A search is then only ranked less well.
        let commits = read.and_then(|read| read.inspect_err(|error| tracing::debug!("no history: {error:#}")).ok());
        Self { head, commits: commits.unwrap_or_default() }
    }

    fn commits_up_to(&self, log: &Log, head: &Head) -> Result<Vec<PastCommit>> {
        let mut known: FxHashMap<_, _> =
            self.commits.iter().map(|commit| (commit.id.clone(), commit.clone())).collect();
        let ids = log.latest(head, MAX_COMMITS)?;
        let new: Vec<_> = ids.iter().filter(|id| !known.contains_key(*id)).map(String::as_str).collect();
        for commit in log.commits(&new)? {
            let files = if commit.files.len() > MAX_FILES { Vec::new() } else { commit.files };
            known.insert(
                commit.id.clone(),
                PastCommit { id: commit.id, terms: terms(&commit.subject).join(" "), files },
            );
        }
        Ok(ids.iter().filter_map(|id| known.remove(id)).collect())
    }
}
