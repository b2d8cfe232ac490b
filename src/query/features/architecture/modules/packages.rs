//! The packages that the project's manifests declare, and how they depend on each other.

use std::cmp::Reverse;
use std::collections::BTreeMap;

use anyhow::Result;
use serde::{Deserialize, Serialize};

use crate::base::{RelPath, RelPathBuf};
use crate::query::answer::{List, Page};
use crate::query::features::architecture::project_graph::ProjectGraph;
use crate::query::runners::ProjectFiles;

#[derive(Debug, Serialize, Deserialize)]
pub struct Package {
    /// Its folder; empty for the project's root.
    pub path: RelPathBuf,
    pub files: usize,
    /// The folders of the packages that it uses, the most used first.
    pub uses: Vec<RelPathBuf>,
}

/// The largest comes first. `None` if the area has only one.
pub fn packages(project: &ProjectGraph, page: Page) -> Result<Option<List<Package>>> {
    let (snapshot, files) = (project.snapshot, ProjectFiles::new(project.snapshot));
    let folder_of = |file: usize| {
        let runner = snapshot.adapters.for_source(project.path(file)).and_then(|adapter| adapter.spec.runner.as_ref());
        runner.and_then(|runner| files.nearest(project.path(file), &runner.packages))
    };
    let folders: Vec<_> = (0..project.area.sources.len()).map(folder_of).collect();
    let mut sizes: BTreeMap<&RelPath, usize> = BTreeMap::new();
    for (_, folder) in folders.iter().enumerate().filter(|&(file, _)| project.area.holds(project.path(file))) {
        folder.iter().for_each(|folder| *sizes.entry(folder).or_default() += 1);
    }
    let mut uses: BTreeMap<&RelPath, BTreeMap<&RelPath, usize>> = BTreeMap::new();
    for ends in project.uses.iter().map(|&(user, used)| [user, used].map(|node| folders[project.nodes[node].file])) {
        if let [Some(user), Some(used)] = ends
            && user != used
        {
            *uses.entry(user).or_default().entry(used).or_default() += 1;
        }
    }
    let package = |&(path, files): &(&RelPath, usize)| {
        let used = largest_first(uses.remove(path).unwrap_or_default());
        Ok(Package { path: path.to_owned(), files, uses: used.into_iter().map(|(path, _)| path.to_owned()).collect() })
    };
    (sizes.len() > 1).then(|| page.of(&largest_first(sizes), package)).transpose()
}

fn largest_first(counts: BTreeMap<&RelPath, usize>) -> Vec<(&RelPath, usize)> {
    let mut counts = Vec::from_iter(counts);
    counts.sort_by_key(|&(_, count)| Reverse(count));
    counts
}
