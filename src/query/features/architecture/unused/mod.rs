//! The symbols with no known use, told apart by how likely something is to reach them all the same.

mod doubts;
mod mentions;

use std::cmp::Reverse;
use std::collections::BTreeSet;

use anyhow::Result;
use rustc_hash::FxHashSet;
use serde::{Deserialize, Serialize};

use super::project_graph::{ProjectGraph, SymbolNode};
use crate::base::{Receiver, Role, Symbol, SymbolKind, Use};
use crate::query::answer::{Definition, List, Page};
use crate::query::lookup::entry_points::EntryKind;
use crate::query::lookup::members::is_callable;
use crate::query::lookup::{conventions, graph};
use crate::query::snapshot::Snapshot;
use doubts::PossibleUse;

/// With this many users, a symbol counts as used without a look at each. So many are hardly all inside it.
const MAX_USERS_INSPECTED: u32 = 32;

#[derive(Debug, Serialize, Deserialize)]
pub struct Unused {
    /// Those with the weakest possible uses come first, and among them the longest.
    pub symbols: List<UnusedSymbol>,
    /// How many of them have nothing in `could_reach`.
    pub without_doubt: usize,
    /// How many have a possible use that is likely to be a real one. Only the section of that name lists them.
    pub possibly_used: usize,
    /// How many more are left out because the language, a library or a framework runs them.
    pub run_from_outside: usize,
}

#[derive(Debug, Serialize, Deserialize)]
pub struct UnusedSymbol {
    pub symbol: Definition,
    pub could_reach: Vec<PossibleUse>,
}

/// Lists either the symbols that are likely to be in use, or the others.
pub fn unused(project: &ProjectGraph, lists_likely: bool, page: Page) -> Result<Unused> {
    let (unreferenced, run_from_outside) = unreferenced_symbols(project)?;
    let mut mentions = mentions::find(project, &unreferenced)?;
    let mut found = Vec::new();
    for at in unreferenced {
        let mut possible = doubts::possible_uses(project, &project.nodes[at].symbol)?;
        possible.extend(mentions.remove(&at));
        possible.sort_by(|a, b| b.cmp(a));
        found.push((at, possible));
    }
    let (likely, mut unlikely): (Vec<_>, Vec<_>) =
        found.into_iter().partition(|(_, possible)| possible.iter().any(PossibleUse::is_likely));
    // An unused type stands for its members.
    let listed: FxHashSet<_> = unlikely.iter().map(|(at, _)| *at).collect();
    unlikely.retain(|&(at, _)| project.nodes[at].top == at || !listed.contains(&project.nodes[at].top));

    let possibly_used = likely.len();
    let mut found = if lists_likely { likely } else { unlikely };
    found.sort_by_cached_key(|(at, possible)| {
        let symbol = &project.nodes[*at].symbol;
        let ranks: Vec<_> = possible.iter().map(PossibleUse::rank).collect();
        (ranks, Reverse(symbol.end.line.saturating_sub(symbol.start.line)))
    });
    Ok(Unused {
        without_doubt: found.iter().filter(|(_, possible)| possible.is_empty()).count(),
        symbols: page.of(&found, |(at, possible)| {
            Ok(UnusedSymbol { symbol: project.definition(*at)?, could_reach: possible.clone() })
        })?,
        possibly_used,
        run_from_outside,
    })
}

/// The symbols with no use, and the number of those that need none.
fn unreferenced_symbols(project: &ProjectGraph) -> Result<(Vec<usize>, usize)> {
    let snapshot = project.snapshot;
    let (mut unreferenced, mut run_from_outside) = (BTreeSet::new(), 0);
    // What is generated from a definition stands at its place, and a use of that is one of the definition.
    let mut generating = FxHashSet::default();
    for (at, node) in project.in_area() {
        let symbol = &node.symbol;
        let is_unreferenced = can_be_reported(node, at)
            && !is_used_outside(snapshot, symbol, symbol)?
            && !conventions::is_declaration(snapshot, symbol)?;
        let is_entry =
            is_unreferenced && project.entry_points.kind_of(symbol)?.is_some_and(|kind| kind != EntryKind::Public);
        // A type, which comes before its members, is needed if one of them is.
        if unreferenced.contains(&node.top)
            && (is_entry || is_used_outside(snapshot, symbol, &project.nodes[node.top].symbol)?)
        {
            unreferenced.remove(&node.top);
        }
        if symbol.is_generated && snapshot.store.user_count(symbol.id, 1)? > 0 {
            generating.insert((node.file, symbol.position));
        }
        if is_entry || is_unreferenced && is_run_implicitly(snapshot, symbol)? {
            run_from_outside += 1;
        } else if is_unreferenced && !may_be_imported(snapshot, symbol)? && !has_used_kin(snapshot, symbol)? {
            unreferenced.insert(at);
        }
    }
    unreferenced.retain(|&at| !generating.contains(&(project.nodes[at].file, project.nodes[at].symbol.position)));
    Ok((Vec::from_iter(unreferenced), run_from_outside))
}

/// Whether a method that it overrides, or one that overrides it, is in use, and so needs it.
fn has_used_kin(snapshot: &Snapshot, method: &Symbol) -> Result<bool> {
    let bases = snapshot.store.overridden_by(method.id)?.into_iter().map(|edge| edge.base);
    let overrides = snapshot.store.overrides_of(method.id)?.into_iter().map(|edge| edge.method);
    for kin in bases.chain(overrides).filter(|kin| kin.file().is_some()) {
        if snapshot.store.user_count(kin, 1)? > 0 {
            return Ok(true);
        }
    }
    Ok(false)
}

/// Whether code uses the name from a module that was not found, which may be the symbol's module.
fn may_be_imported(snapshot: &Snapshot, symbol: &Symbol) -> Result<bool> {
    let is_use = |site: &Use| site.receiver == Some(Receiver::UNRESOLVED_MODULE) && site.role != Role::Import;
    Ok(graph::possible_uses_of(snapshot, symbol.id, &[])?.iter().any(is_use))
}

/// Fields and variants are not reported, since serialisers and patterns read them without a trace. Nor are
/// constructors, for which their type stands, local functions, whose names often have no use, or what nobody wrote.
fn can_be_reported(node: &SymbolNode, at: usize) -> bool {
    let is_of_kind = match node.symbol.kind {
        SymbolKind::Function | SymbolKind::Variable | SymbolKind::Type => node.top == at,
        SymbolKind::Constructor | SymbolKind::Table => false,
        kind => kind.is_type() || is_callable(kind),
    };
    is_of_kind && !node.is_local && !node.symbol.is_generated && !node.symbol.name.starts_with('<')
}

/// Whether anything outside `bounds` uses `symbol`, tests included. To import or declare it is not to use it.
fn is_used_outside(snapshot: &Snapshot, symbol: &Symbol, bounds: &Symbol) -> Result<bool> {
    if snapshot.store.user_count(symbol.id, MAX_USERS_INSPECTED)? == MAX_USERS_INSPECTED {
        return Ok(true);
    }
    let uses = graph::uses_of(snapshot, symbol.id)?.into_iter();
    for Use { caller, .. } in uses.filter(|site| !matches!(site.role, Role::Import | Role::Declaration)) {
        // A route that a decorator makes lies inside what it decorates.
        let is_outside = |user: &Symbol| user.kind == SymbolKind::Route || !bounds.encloses(user);
        if caller.file() != bounds.id.file() || caller.key() == 0 || is_outside(&*snapshot.symbol(caller)?) {
            return Ok(true);
        }
    }
    Ok(false)
}

fn is_run_implicitly(snapshot: &Snapshot, symbol: &Symbol) -> Result<bool> {
    Ok(conventions::follows(snapshot, symbol, |entries| &entries.runtime)?
        || conventions::follows(snapshot, symbol, |entries| &entries.implementation)?
            && !doubts::overrides_own(snapshot, symbol)?)
}
