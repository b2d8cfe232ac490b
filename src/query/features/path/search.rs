//! The search for the most believable chain of calls and messages between symbols.

use std::cmp::Reverse;
use std::collections::BinaryHeap;
use std::ops::Range;

use anyhow::Result;
use rustc_hash::{FxHashMap, FxHashSet};

use crate::base::{Evidence, Position, Role, Symbol, SymbolId, Use, Via};
use crate::query::lookup::messages::{self, Deliveries, MessageArm, MessageBuild};
use crate::query::lookup::{graph, members, narrowing, order};
use crate::query::snapshot::Snapshot;

/// The cost of a certain, direct call. Other calls cost more, so the cheapest path is the most believable one.
pub const CALL_COST: u32 = 10;
/// Added for dispatch, a callback or an implicit call, which are real but less plain to a reader.
const INDIRECT_COST: u32 = CALL_COST / 3;
/// Added for a guess, so that two certain calls are as good as one guessed call.
const GUESS_COST: u32 = CALL_COST;
/// Added for a call from source into a test's stand-in, which is not how the program runs.
const ENTERING_TEST_COST: u32 = 5 * CALL_COST;
/// Added for a message that is not seen to be sent, and so may never get to the arm.
const UNSENT_COST: u32 = 5 * CALL_COST;

/// What a search for a path has found.
pub struct PathSearch {
    /// A step through a message leads from where it is built to the function that has the arm.
    pub path: Vec<Use>,
    /// The code that was searched, nearest first.
    pub reached: Vec<Code>,
}

/// A symbol's code, or that of one arm in it.
#[derive(Clone, PartialEq, Eq, Hash)]
pub struct Code {
    pub symbol: SymbolId,
    pub arm: Option<Range<Position>>,
}

impl Code {
    fn whole(symbol: SymbolId) -> Self {
        Self { symbol, arm: None }
    }

    /// Those of the symbol's `items` that lie in this code. They must be in source order.
    pub fn select<'a, T>(&self, items: &'a [T], position: impl Fn(&T) -> Position) -> &'a [T] {
        let Some(arm) = &self.arm else { return items };
        let from_start = &items[items.partition_point(|item| position(item) < arm.start)..];
        &from_start[..from_start.partition_point(|item| position(item) < arm.end)]
    }
}

/// The ways out of a symbol, in source order.
struct Exits {
    calls: Vec<Use>,
    builds: Vec<MessageBuild>,
}

impl Exits {
    fn of(snapshot: &Snapshot, symbol: SymbolId, library_goals: &FxHashSet<SymbolId>) -> Result<Self> {
        let mut calls = graph::calls_by(snapshot, symbol)?;
        if !library_goals.is_empty() {
            let into_libraries = graph::library_calls_by(snapshot, symbol)?.into_iter();
            calls.extend(into_libraries.filter(|call| library_goals.contains(&call.target)));
        }
        order::sort_uses(snapshot, &mut calls)?;
        Ok(Self { calls, builds: messages::builds_by(snapshot, symbol)? })
    }
}

/// Dijkstra's search, which gives up at `max_cost`. A type or file stands for all that is in it.
pub fn cheapest_path(snapshot: &Snapshot, from: &[Symbol], to: &[Symbol], max_cost: u32) -> Result<PathSearch> {
    let goals = FxHashSet::from_iter(with_contents(snapshot, to)?);
    // Each entry is some code, the step that leads to it, and the entry that makes that step.
    let mut entries: Vec<(Code, Option<(Use, usize)>)> = with_contents(snapshot, from)?
        .into_iter()
        .filter(|start| start.file().is_some())
        .map(|start| (Code::whole(start), None))
        .collect();
    let mut queue: BinaryHeap<_> = (0..entries.len()).map(|entry| Reverse((0, entry))).collect();
    let (mut reached, mut searched, mut best) = (Vec::new(), FxHashSet::default(), FxHashMap::default());
    let library_goals = goals.iter().copied().filter(|goal| goal.file().is_none()).collect();
    let mut steps =
        Steps { snapshot, library_goals, deliveries: Deliveries::default(), partly_searched: FxHashMap::default() };
    while let Some(Reverse((cost, entry))) = queue.pop() {
        let (code, step) = entries[entry].clone();
        if step.is_some() && goals.contains(&code.symbol) {
            let steps = std::iter::successors(step, |&(_, before)| entries[before].1);
            let mut path: Vec<_> = steps.map(|(call, _)| call).collect();
            path.reverse();
            return Ok(PathSearch { path, reached });
        }
        if searched.contains(&Code::whole(code.symbol)) || !searched.insert(code.clone()) {
            continue;
        }
        for (step, next, added) in steps.out_of(&code)? {
            let cost = cost + added;
            let is_better = cost <= max_cost && best.get(&next).is_none_or(|&known| cost < known);
            if is_better && narrowing::admits_use(snapshot, &step)? {
                best.insert(next.clone(), cost);
                queue.push(Reverse((cost, entries.len())));
                entries.push((next, Some((step, entry))));
            }
        }
        reached.push(code);
    }
    Ok(PathSearch { path: Vec::new(), reached })
}

struct Steps<'a> {
    snapshot: &'a Snapshot<'a>,
    /// A call into a library is a step only if it ends the path.
    library_goals: FxHashSet<SymbolId>,
    deliveries: Deliveries,
    /// A function may be entered once for each of its arms, and is read only once.
    partly_searched: FxHashMap<SymbolId, Exits>,
}

impl Steps<'_> {
    /// Each step with the code that it leads to, and its cost.
    fn out_of(&mut self, code: &Code) -> Result<Vec<(Use, Code, u32)>> {
        let snapshot = self.snapshot;
        let exits = self
            .partly_searched
            .remove(&code.symbol)
            .map_or_else(|| Exits::of(snapshot, code.symbol, &self.library_goals), Ok)?;
        let mut steps = Vec::new();
        for &call in code.select(&exits.calls, |call| call.position) {
            steps.push((call, Code::whole(call.target), cost_of(snapshot, &call)?));
        }
        for build in code.select(&exits.builds, |build| build.site.position) {
            // An arm is handed out once, so a build that the filter hides must not get it.
            let place = Use { evidence: Evidence::Rule, ..site_at(code.symbol, build.site.position) };
            if !narrowing::admits_use(snapshot, &place)? {
                continue;
            }
            for arm in self.deliveries.arms_for(snapshot, build)? {
                let step = delivery(build, &arm);
                let cost = cost_of(snapshot, &step)? + if build.is_sent { 0 } else { UNSENT_COST };
                steps.push((step, Code { symbol: arm.site.caller, arm: Some(arm.body) }, cost));
            }
        }
        if code.arm.is_some() {
            self.partly_searched.insert(code.symbol, exits);
        }
        Ok(steps)
    }
}

fn delivery(build: &MessageBuild, arm: &MessageArm) -> Use {
    let evidence = if build.site.is_certain && arm.site.is_certain { Evidence::Rule } else { Evidence::Inferred };
    Use { target: arm.site.caller, via: Via::Message, evidence, ..site_at(build.site.caller, build.site.position) }
}

/// A place that is no edge, in the form in which answers take places.
pub fn site_at(caller: SymbolId, position: Position) -> Use {
    let (target, role, via, evidence) = (SymbolId::UNFOLLOWED, Role::Call, Via::Direct, Evidence::Unresolved);
    Use { caller, position, length: 0, target, role, via, evidence, receiver: None, wiring: None }
}

/// The pattern that a step through a message has matched. `next` is where the path goes on.
pub fn arm_taken(snapshot: &Snapshot, step: &Use, next: Option<Position>) -> Result<Option<Use>> {
    if step.via != Via::Message {
        return Ok(None);
    }
    let builds = messages::builds_by(snapshot, step.caller)?;
    let Some(build) = builds.iter().find(|build| build.site.position == step.position) else { return Ok(None) };
    let mut arms = Deliveries::default().arms_for(snapshot, build)?.into_iter();
    let arm = arms.find(|arm| arm.site.caller == step.target && next.is_none_or(|next| arm.body.contains(&next)));
    Ok(arm.map(|arm| Use { role: Role::Reference, evidence: step.evidence, ..site_at(step.target, arm.site.position) }))
}

fn cost_of(snapshot: &Snapshot, call: &Use) -> Result<u32> {
    let enters_a_test = call.target.file().is_some()
        && snapshot.file_of(call.target)?.is_test
        && !snapshot.file_of(call.caller)?.is_test;
    let surcharges = [
        (call.via != Via::Direct, INDIRECT_COST),
        (!call.evidence.is_certain(), GUESS_COST),
        (enters_a_test, ENTERING_TEST_COST),
    ];
    Ok(CALL_COST + surcharges.iter().filter(|(applies, _)| *applies).map(|(_, cost)| cost).sum::<u32>())
}

pub fn with_contents(snapshot: &Snapshot, symbols: &[Symbol]) -> Result<Vec<SymbolId>> {
    let mut all = Vec::new();
    for symbol in symbols {
        all.push(symbol.id);
        all.extend(members::contents_of(snapshot, symbol)?.iter().map(|member| member.id));
    }
    Ok(all)
}
