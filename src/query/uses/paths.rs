//! The chain of calls from one symbol to another.

use std::cmp::Reverse;
use std::collections::BinaryHeap;
use std::fmt::{self, Display, Formatter};

use anyhow::Result;
use rustc_hash::{FxHashMap, FxHashSet};
use serde::Serialize;

use super::calls::Call;
use crate::base::{Role, Symbol, SymbolId, Use, Via};
use crate::query::answer::{Definition, List, Site, counted};
use crate::query::{Answer, Page, Snapshot};

/// What a certain, direct call costs. A less sure one costs more, so that a path is the most believable, not the shortest.
pub const STEP: u32 = 10;

#[derive(Debug, Serialize)]
pub struct CallPath {
    pub from: Definition,
    /// Empty if no path is known.
    pub path: Chain,
    /// How many symbols the search reached.
    pub reached: usize,
    /// Without a path: the calls on the way that have the goal's name, and no known target.
    pub unresolved: List<Site>,
    /// Without a path: whether there is one the other way.
    pub is_reversible: bool,
}

#[derive(Debug, Serialize)]
#[serde(transparent)]
pub struct Chain(pub Vec<Call>);

/// What a search for a path has found.
pub struct Search {
    pub path: Vec<Use>,
    pub reached: FxHashSet<SymbolId>,
}

pub fn path(snapshot: &Snapshot, from: &str, to: &str, page: Page) -> Result<Answer<CallPath>> {
    let goals = snapshot.find(to)?;
    if goals.is_empty() {
        return snapshot.answer(to, 0, Vec::new());
    }
    let mut answer =
        snapshot.answer_each(from, &snapshot.find(from)?, page, |start, page| route(snapshot, start, &goals, page))?;
    let is_connected = |route: &CallPath| !route.path.0.is_empty();
    let unconnected = answer.matches.iter().filter(|route| !is_connected(route)).count();
    if unconnected > 0 && unconnected < answer.matches.len() {
        answer.matches.retain(is_connected);
        answer
            .notes
            .insert(0, format!("No path is known from {} named `{from}`.", counted(unconnected, "other symbol")));
    }
    Ok(answer)
}

fn route(snapshot: &Snapshot, start: &Symbol, goals: &[Symbol], page: Page) -> Result<CallPath> {
    let start = std::slice::from_ref(start);
    let Search { path, reached } = snapshot.cheapest_path(start, goals, u32::MAX)?;
    let mut unresolved = Vec::new();
    if path.is_empty() {
        unresolved = snapshot.possible_uses_of(goals[0].id, &[])?;
        unresolved.retain(|site| site.role == Role::Call && reached.contains(&site.caller));
    }
    Ok(CallPath {
        from: snapshot.definition(&start[0])?,
        path: snapshot.chain(&path)?,
        reached: reached.len(),
        unresolved: snapshot.sites(unresolved, page)?,
        is_reversible: path.is_empty() && !snapshot.cheapest_path(goals, start, u32::MAX)?.path.is_empty(),
    })
}

impl Snapshot<'_> {
    /// Dijkstra's search, which gives up at `max_cost`. A type or file stands for all that is in it.
    pub fn cheapest_path(&self, from: &[Symbol], to: &[Symbol], max_cost: u32) -> Result<Search> {
        let (starts, goals) = (self.with_contents(from)?, FxHashSet::from_iter(self.with_contents(to)?));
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
                return Ok(Search { path, reached });
            }
            if !reached.insert(symbol) {
                continue;
            }
            let mut calls = self.calls_by(symbol)?;
            self.sort(&mut calls)?;
            for call in calls {
                let cost = cost + self.cost_of(&call)?;
                if cost <= max_cost && best.get(&call.target).is_none_or(|&known| cost < known) {
                    best.insert(call.target, cost);
                    queue.push(Reverse((cost, entries.len())));
                    entries.push((call.target, Some((call, entry))));
                }
            }
        }
        Ok(Search { path: Vec::new(), reached })
    }

    fn cost_of(&self, call: &Use) -> Result<u32> {
        // Source that dispatches into a test's stand-in is not how the program runs.
        let enters_a_test = self.file_of(call.target)?.is_test && !self.file_of(call.caller)?.is_test;
        let surcharges =
            [(call.via != Via::Direct, STEP / 3), (!call.evidence.is_certain(), STEP), (enters_a_test, 5 * STEP)];
        Ok(STEP + surcharges.iter().filter(|(applies, _)| *applies).map(|(_, cost)| cost).sum::<u32>())
    }

    fn with_contents(&self, symbols: &[Symbol]) -> Result<Vec<SymbolId>> {
        let mut all = Vec::new();
        for symbol in symbols {
            all.push(symbol.id);
            all.extend(self.contents_of(symbol)?.iter().map(|member| member.id));
        }
        Ok(all)
    }

    pub fn chain(&self, path: &[Use]) -> Result<Chain> {
        (1..).zip(path).map(|(depth, call)| self.call(depth, call)).collect::<Result<_>>().map(Chain)
    }
}

impl Display for Chain {
    fn fmt(&self, out: &mut Formatter) -> fmt::Result {
        let (Some(first), Some(last)) = (self.0.first(), self.0.last()) else { return Ok(()) };
        writeln!(out, "{} reaches {} in {}:", first.caller.qualified, last.callee, counted(self.0.len(), "call"))?;
        let mut previous = None;
        self.0.iter().try_for_each(|Call { caller, callee, site, .. }| {
            site.write(previous.replace(site), &format!("{} -> {}", caller.qualified, callee.qualified), out)
        })
    }
}

impl Display for CallPath {
    fn fmt(&self, out: &mut Formatter) -> fmt::Result {
        if !self.path.0.is_empty() {
            return self.path.fmt(out);
        }
        let searched = counted(self.reached, "symbol");
        writeln!(
            out,
            "{}\nNo known call path; {searched} searched. A callback or framework may still connect them.",
            self.from
        )?;
        if self.is_reversible {
            writeln!(out, "There is a path the other way.")?;
        }
        match self.unresolved.total {
            0 => Ok(()),
            total => {
                write!(out, "Possibly through {} of that name:\n{}", counted(total, "unresolved call"), self.unresolved)
            }
        }
    }
}
