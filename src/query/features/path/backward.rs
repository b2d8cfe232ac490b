//! The search back from a goal that no path leads to, for the code that may be run in a way that is not known.

use anyhow::Result;
use rustc_hash::{FxHashMap, FxHashSet};

use super::search::with_contents;
use crate::base::{Role, Symbol, SymbolId, SymbolKind, Use};
use crate::ir::facts::{ExpectedFrom, Facts, NameId};
use crate::query::lookup::{graph, members, narrowing, order};
use crate::query::snapshot::Snapshot;

/// To tell whether a call is in a closure takes its file's facts, so only the callers nearest to the goal are looked
/// at.
const MAX_CHECKED_FOR_CLOSURES: usize = 16;

/// Code from which calls lead to the goal.
pub struct Ancestor {
    pub symbol: SymbolId,
    /// How many calls lie between it and the goal.
    pub depth: u32,
    pub has_known_callers: bool,
    /// Where it is passed or stored.
    pub mentions: Vec<Use>,
    /// Its call towards the goal, if that is in a closure which it returns or keeps.
    pub call_in_closure: Option<Use>,
}

/// The goals and all that reaches them, nearest first. Tests count only if the goals are tests themselves.
pub fn ancestors(snapshot: &Snapshot, goals: &[Symbol]) -> Result<Vec<Ancestor>> {
    let mut queue: Vec<_> = with_contents(snapshot, goals)?.into_iter().map(|goal| (goal, 0, None)).collect();
    let mut seen: FxHashSet<_> = queue.iter().map(|&(goal, ..)| goal).collect();
    let takes_tests = goals.iter().all(|goal| snapshot.file_of(goal.id).is_ok_and(|file| file.is_test));
    let (mut ancestors, mut facts) = (Vec::new(), FxHashMap::default());
    while let Some(&(id, depth, onward)) = queue.get(ancestors.len()) {
        let kind = snapshot.symbol(id)?.kind;
        // Nothing calls a file's top level.
        let edges = if kind == SymbolKind::File { Vec::new() } else { graph::edges_to(snapshot, id)? };
        let counts = |edge: &Use| Ok(edge.caller != id && (takes_tests || !snapshot.file_of(edge.caller)?.is_test));
        let mut edges = narrowing::uses(snapshot, narrowing::keep(edges, counts)?)?;
        order::sort_uses(snapshot, &mut edges)?;
        let (calls, mut mentions): (Vec<_>, Vec<_>) = edges.into_iter().partition(|edge| edge.role == Role::Call);
        mentions.retain(|edge| edge.role == Role::Reference && members::is_callable(kind));
        let new = calls.iter().filter(|call| seen.insert(call.caller));
        queue.extend(new.map(|&call| (call.caller, depth + 1, Some(call))));

        let mut call_in_closure = None;
        if let (Some(call), Some(file)) = (onward, id.file())
            && ancestors.len() < MAX_CHECKED_FOR_CLOSURES
        {
            let of_file: Facts = facts.remove(&file).map_or_else(|| snapshot.store.contents(file)?.unpack(), Ok)?;
            call_in_closure = is_in_kept_closure(&of_file, &call).then_some(call);
            facts.insert(file, of_file);
        }
        ancestors.push(Ancestor { symbol: id, depth, has_known_callers: !calls.is_empty(), mentions, call_in_closure });
    }
    Ok(ancestors)
}

/// A closure that is an argument most often runs at once, as that of `map` does. Any other may run from anywhere.
fn is_in_kept_closure(facts: &Facts, call: &Use) -> bool {
    let offset = facts.lines.offset(call.position);
    let Some(site) = facts.sites.iter().find(|site| Some(site.at) == offset) else { return false };
    let owners = facts.scopes_from(site.scope).filter_map(|scope| facts[scope].owner).map(|owner| &facts[owner]);
    let mut closures = owners.take_while(|def| def.symbol.is_none() && def.name == NameId::NONE);
    closures.any(|def| def.kind.is_callable() && !matches!(def.expected_from, Some(ExpectedFrom::ArgumentOf(_))))
}
