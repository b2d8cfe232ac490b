//! The symbols that much depends on: hubs, which many files use, and bridges, which join modules.

use std::cmp::Reverse;
use std::collections::BTreeSet;

use anyhow::Result;
use serde::{Deserialize, Serialize};

use super::modules::communities::Communities;
use super::project_graph::ProjectGraph;
use crate::base::{SymbolKind, Via};
use crate::query::answer::{Definition, List, Page};

#[derive(Debug, Serialize, Deserialize)]
pub struct Hub {
    pub symbol: Definition,
    /// How many other files use it or its members.
    pub files: usize,
}

#[derive(Debug, Serialize, Deserialize)]
pub struct Bridge {
    pub symbol: Definition,
    pub module: usize,
    /// How many other modules call it.
    pub calling_modules: usize,
    /// How many other modules it calls.
    pub called_modules: usize,
}

pub fn hubs(project: &ProjectGraph, users: &[usize], page: Page) -> Result<List<Hub>> {
    let named =
        project.in_area().filter(|(_, node)| !matches!(node.symbol.kind, SymbolKind::File | SymbolKind::Module));
    let mut hubs: Vec<_> = named.map(|(at, _)| at).filter(|&at| users[at] > 1).collect();
    hubs.sort_by_key(|&at| Reverse(users[at]));
    page.of(&hubs, |&at| Ok(Hub { symbol: project.definition(at)?, files: users[at] }))
}

/// Ranked by how many pairs of modules each joins. Dispatch and callbacks are left out, since they fan out to
/// targets that no one caller reaches, and so are guesses.
pub fn bridges(project: &ProjectGraph, communities: &Communities, page: Page) -> Result<List<Bridge>> {
    let module_of = |node: usize| communities.of_file[project.nodes[node].file];
    let mut inward = vec![BTreeSet::new(); project.nodes.len()];
    let (mut outward, mut crossings) = (inward.clone(), vec![0; project.nodes.len()]);
    for (caller, calls) in project.calls.iter().enumerate() {
        for callee in
            calls.iter().filter(|call| call.via == Via::Direct && call.evidence.is_certain()).map(|call| call.callee)
        {
            if let Some((from, to)) = module_of(caller).zip(module_of(callee)).filter(|(from, to)| from != to) {
                outward[caller].insert(to);
                inward[callee].insert(from);
                crossings[callee] += 1;
            }
        }
    }
    let pairs = |at: usize| inward[at].len() * outward[at].len();
    let mut bridges: Vec<_> = (0..project.nodes.len()).filter(|&at| pairs(at) > 0).collect();
    bridges.sort_by_key(|&at| Reverse((pairs(at), crossings[at])));
    page.of(&bridges, |&at| {
        Ok(Bridge {
            symbol: project.definition(at)?,
            module: module_of(at).map_or(0, |module| module + 1),
            calling_modules: inward[at].len(),
            called_modules: outward[at].len(),
        })
    })
}
