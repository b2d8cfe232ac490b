//! The chain of calls from one symbol to another.

mod text;

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use anyhow::Result;
use rustc_hash::{FxHashMap, FxHashSet};
use serde::Serialize;

use super::uses::Call;
use crate::base::{Role, Symbol, SymbolId, Use, Via};
use crate::query::answer::{Answer, Definition, List, Page, Site, counted};
use crate::query::find;
use crate::query::lookup::{graph, members, order};
use crate::query::snapshot::Snapshot;

/// The cost of a certain, direct call. Other calls cost more, so the cheapest path is the most believable one.
pub const CALL_COST: u32 = 10;
/// Added for dispatch, a callback or an implicit call, which are real but less plain to a reader.
const INDIRECT_COST: u32 = CALL_COST / 3;
/// Added for a guess, so that two certain calls are as good as one guessed call.
const GUESS_COST: u32 = CALL_COST;
/// Added for a call from source into a test's stand-in, which is not how the program runs.
const ENTERING_TEST_COST: u32 = 5 * CALL_COST;

#[derive(Debug, Serialize)]
pub struct CallPath {
    pub from: Definition,
    /// Empty if no path is known.
    pub path: CallChain,
    /// How many symbols the search reached.
    pub reached: usize,
    /// Without a path: the calls on the way that have the goal's name, and no known target.
    pub unresolved: List<Site>,
    /// Without a path: whether there is one the other way.
    pub is_reversible: bool,
}

#[derive(Debug, Serialize)]
#[serde(transparent)]
pub struct CallChain(pub Vec<Call>);

impl CallChain {
    pub fn new(snapshot: &Snapshot, path: &[Use]) -> Result<Self> {
        (1..).zip(path).map(|(depth, call)| Call::new(snapshot, depth, call)).collect::<Result<_>>().map(Self)
    }
}

/// What a search for a path has found.
pub struct PathSearch {
    pub path: Vec<Use>,
    pub reached: FxHashSet<SymbolId>,
}

/// The most believable chain of calls from each symbol named `from` to any named `to`.
pub fn path(snapshot: &Snapshot, from: &str, to: &str, page: Page) -> Result<Answer<CallPath>> {
    let goals = find::symbols(snapshot, to)?;
    if goals.is_empty() {
        return Answer::new(snapshot, to, 0, Vec::new());
    }
    let mut answer = Answer::for_each(snapshot, from, &find::symbols(snapshot, from)?, page, |start, page| {
        path_from(snapshot, start, &goals, page)
    })?;
    let is_connected = |found: &CallPath| !found.path.0.is_empty();
    let unconnected = answer.matches.iter().filter(|found| !is_connected(found)).count();
    if unconnected > 0 && unconnected < answer.matches.len() {
        answer.matches.retain(is_connected);
        answer
            .notes
            .insert(0, format!("No path is known from {} named `{from}`.", counted(unconnected, "other symbol")));
    }
    Ok(answer)
}

fn path_from(snapshot: &Snapshot, start: &Symbol, goals: &[Symbol], page: Page) -> Result<CallPath> {
    let start = std::slice::from_ref(start);
    let PathSearch { path, reached } = cheapest_path(snapshot, start, goals, u32::MAX)?;
    let mut unresolved = Vec::new();
    if path.is_empty() {
        unresolved = graph::possible_uses_of(snapshot, goals[0].id, &[])?;
        unresolved.retain(|site| site.role == Role::Call && reached.contains(&site.caller));
    }
    Ok(CallPath {
        from: Definition::new(snapshot, &start[0])?,
        path: CallChain::new(snapshot, &path)?,
        reached: reached.len(),
        unresolved: Site::list(snapshot, unresolved, page)?,
        is_reversible: path.is_empty() && !cheapest_path(snapshot, goals, start, u32::MAX)?.path.is_empty(),
    })
}

/// Dijkstra's search, which gives up at `max_cost`. A type or file stands for all that is in it.
pub fn cheapest_path(snapshot: &Snapshot, from: &[Symbol], to: &[Symbol], max_cost: u32) -> Result<PathSearch> {
    let (starts, goals) = (with_contents(snapshot, from)?, FxHashSet::from_iter(with_contents(snapshot, to)?));
    // Each entry is a symbol, the call that leads to it, and the entry that makes that call.
    let mut entries: Vec<(SymbolId, Option<(Use, usize)>)> = starts.iter().map(|&start| (start, None)).collect();
    let mut queue: BinaryHeap<_> = (0..entries.len()).map(|entry| Reverse((0, entry))).collect();
    let (mut reached, mut best) = (FxHashSet::default(), FxHashMap::default());
    while let Some(Reverse((cost, entry))) = queue.pop() {
        let (symbol, step) = entries[entry];
        if step.is_some() && goals.contains(&symbol) {
            let steps = std::iter::successors(step, |&(_, before)| entries[before].1);
            let mut path: Vec<_> = steps.map(|(call, _)| call).collect();
            path.reverse();
            return Ok(PathSearch { path, reached });
        }
        if !reached.insert(symbol) {
            continue;
        }
        let mut calls = graph::calls_by(snapshot, symbol)?;
        order::sort_uses(snapshot, &mut calls)?;
        for call in calls {
            let cost = cost + cost_of(snapshot, &call)?;
            if cost <= max_cost && best.get(&call.target).is_none_or(|&known| cost < known) {
                best.insert(call.target, cost);
                queue.push(Reverse((cost, entries.len())));
                entries.push((call.target, Some((call, entry))));
            }
        }
    }
    Ok(PathSearch { path: Vec::new(), reached })
}

fn cost_of(snapshot: &Snapshot, call: &Use) -> Result<u32> {
    let enters_a_test = snapshot.file_of(call.target)?.is_test && !snapshot.file_of(call.caller)?.is_test;
    let surcharges = [
        (call.via != Via::Direct, INDIRECT_COST),
        (!call.evidence.is_certain(), GUESS_COST),
        (enters_a_test, ENTERING_TEST_COST),
    ];
    Ok(CALL_COST + surcharges.iter().filter(|(applies, _)| *applies).map(|(_, cost)| cost).sum::<u32>())
}

fn with_contents(snapshot: &Snapshot, symbols: &[Symbol]) -> Result<Vec<SymbolId>> {
    let mut all = Vec::new();
    for symbol in symbols {
        all.push(symbol.id);
        all.extend(members::contents_of(snapshot, symbol)?.iter().map(|member| member.id));
    }
    Ok(all)
}
