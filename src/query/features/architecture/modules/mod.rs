//! Describes each community of files: its name, its main symbols, and what it depends on.

pub mod communities;
pub mod naming;
pub mod packages;

use std::cmp::Reverse;
use std::collections::BTreeMap;

use anyhow::Result;
use serde::{Deserialize, Serialize};

use super::project_graph::ProjectGraph;
use crate::base::{RelPathBuf, SymbolKind};
use crate::query::answer::{List, Page};
use communities::Communities;
use naming::PathWeights;

// The lengths of the lists that describe a module, each of which takes one line.
const MAX_KEY_SYMBOLS: usize = 5;
const MAX_PATHS: usize = 12;
const MAX_COUPLINGS: usize = 8;

#[derive(Debug, Serialize, Deserialize)]
pub struct ModuleSummary {
    /// From 1, by size.
    pub number: usize,
    pub name: String,
    pub files: usize,
    pub symbols: usize,
    /// The folders and files that it mostly consists of, largest first.
    pub paths: List<RelPathBuf>,
    /// Those that most files use.
    pub key_symbols: Vec<String>,
    /// The percentage of its uses of other files that stay inside it. `None` if it makes none.
    pub cohesion: Option<usize>,
    pub uses: List<Coupling>,
    pub used_by: List<Coupling>,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Coupling {
    pub module: usize,
    /// How many pairs of symbols there are in which one uses the other.
    pub uses: usize,
}

pub fn modules(
    project: &ProjectGraph,
    communities: &Communities,
    users: &[usize],
    page: Page,
) -> Result<List<ModuleSummary>> {
    let Communities { members, of_file, sizes } = communities;
    let weighed = |&file: &usize| (project.path(file), sizes[file] + 1);
    let all = PathWeights::of(members.iter().flatten().map(weighed));
    let shared = naming::common_folder(members.iter().flatten().map(|&file| project.path(file)));
    let couplings = couplings(project, communities);
    page.of(&Vec::from_iter(0..members.len()), |&own| {
        let files = &members[own];
        let cover = naming::cover(&files.iter().map(weighed).collect::<Vec<_>>(), &all, shared);
        let coupled = |other_end: &dyn Fn(usize, usize) -> Option<usize>| {
            let across = couplings.iter().filter(|((from, to), _)| from != to);
            let found =
                across.filter_map(|(&(from, to), &uses)| Some(Coupling { module: other_end(from, to)? + 1, uses }));
            let mut found: Vec<_> = found.collect();
            found.sort_by_key(|coupling| Reverse(coupling.uses));
            Page::first(MAX_COUPLINGS).of(&found, |coupling| Ok(coupling.clone()))
        };
        let made: usize = couplings.range((own, 0)..(own + 1, 0)).map(|(_, uses)| uses).sum();
        Ok(ModuleSummary {
            number: own + 1,
            name: naming::name(&cover),
            files: files.len(),
            symbols: files.iter().map(|&file| sizes[file]).sum(),
            paths: Page::first(MAX_PATHS).of(&cover, |(path, _)| Ok((*path).to_owned()))?,
            key_symbols: key_symbols(project, users, |file| of_file[file] == Some(own)),
            cohesion: (couplings.get(&(own, own)).unwrap_or(&0) * 100).checked_div(made),
            uses: coupled(&|from, to| (from == own).then_some(to))?,
            used_by: coupled(&|from, to| (to == own).then_some(from))?,
        })
    })
}

fn couplings(project: &ProjectGraph, communities: &Communities) -> BTreeMap<(usize, usize), usize> {
    let mut counts = BTreeMap::new();
    let files = project.uses.iter().map(|&(user, used)| (project.nodes[user].file, project.nodes[used].file));
    for (user, used) in files.filter(|(user, used)| user != used) {
        if let Some(pair) = communities.of_file[user].zip(communities.of_file[used]) {
            *counts.entry(pair).or_default() += 1;
        }
    }
    counts
}

fn key_symbols(project: &ProjectGraph, users: &[usize], is_member: impl Fn(usize) -> bool) -> Vec<String> {
    let mut symbols: Vec<_> = project.in_area().filter(|(at, node)| node.top == *at && is_member(node.file)).collect();
    symbols.retain(|(_, node)| !matches!(node.symbol.kind, SymbolKind::File | SymbolKind::Module));
    symbols
        .sort_by_key(|(at, node)| Reverse((users[*at], node.symbol.end.line.saturating_sub(node.symbol.start.line))));
    let mut names = Vec::new();
    for (_, node) in symbols {
        if names.len() < MAX_KEY_SYMBOLS && !names.contains(&node.symbol.name) {
            names.push(node.symbol.name.clone());
        }
    }
    names
}
