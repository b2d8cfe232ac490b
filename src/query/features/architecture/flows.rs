//! The entry points, and the calls that start at each.

use std::cmp::Reverse;
use std::collections::BTreeMap;

use anyhow::Result;
use rustc_hash::{FxHashMap, FxHashSet};
use serde::{Deserialize, Serialize};

use super::project_graph::{CallEdge, ProjectGraph, SymbolNode};
use super::reachability::reachable_counts;
use crate::base::{Evidence, SymbolKind, Via};
use crate::query::answer::{Definition, List, Page};
use crate::query::lookup::conventions;
use crate::query::lookup::entry_points::EntryKind;
use crate::search::is_tooling;

/// How much of a flow is shown: what fits on one line.
const MAX_STEPS: usize = 6;
/// How many entry points a sample is drawn from. Each costs a walk of the graph.
const MAX_SAMPLED: usize = 40;
/// A flow that joins an earlier one within this many symbols is too much like it for a sample.
const MAX_COMPARED_STEPS: usize = MAX_STEPS / 2;

#[derive(Debug, Serialize, Deserialize)]
pub struct Flows {
    /// How many entry points there are of each kind.
    pub kinds: BTreeMap<EntryKind, usize>,
    pub entries: List<Flow>,
}

#[derive(Debug, Serialize, Deserialize)]
pub struct Flow {
    pub entry: Definition,
    pub kind: EntryKind,
    /// How many symbols its calls can lead to, and in how many files the flow runs.
    pub reach: usize,
    pub files: usize,
    /// The start of its main chain of calls, which at each step takes the callee that reaches the most symbols.
    pub main_line: Vec<FlowStep>,
    pub goes_on: bool,
}

#[derive(Debug, Serialize, Deserialize)]
pub struct FlowStep {
    pub callee: Definition,
    pub via: Via,
    pub evidence: Evidence,
}

struct EntryPoint {
    node: usize,
    kind: EntryKind,
    reach: usize,
    /// It is a build script, a fuzzer, an example or the like.
    is_tool: bool,
}

/// Those that reach most come first. The public API, which is by far the most numerous, and tools come last.
/// `is_sampled` takes the kinds in turn and skips similar flows, so that a short list shows a range.
pub fn flows(project: &ProjectGraph, page: Page, is_sampled: bool) -> Result<Flows> {
    let _stage = tracing::debug_span!("flows").entered();
    let mut entries = entries(project)?;
    entries.sort_by_key(|entry| (entry.is_tool, entry.kind == EntryKind::Public, Reverse(entry.reach)));
    let mut kinds = BTreeMap::new();
    let mut ranked = Vec::new();
    for entry in entries {
        let count = kinds.entry(entry.kind).or_default();
        *count += 1;
        ranked.push((*count, entry));
    }
    if !is_sampled {
        return Ok(Flows { kinds, entries: page.of(&ranked, |(_, entry)| flow(project, entry))? });
    }
    let total = ranked.len();
    // Tools, and what leads nowhere, are shown only for want of anything better.
    let is_telling = |(_, entry): &(usize, EntryPoint)| !entry.is_tool && entry.reach > 0;
    if ranked.iter().any(is_telling) {
        ranked.retain(is_telling);
    }
    ranked.sort_by_key(|(rank, entry)| (*rank, entry.kind));
    let (api, run): (Vec<_>, Vec<_>) =
        ranked.iter().map(|(_, entry)| entry).partition(|it| it.kind == EntryKind::Public);
    // What is public in a web application is no API.
    let api = if run.iter().any(|entry| entry.kind == EntryKind::Route) { Vec::new() } else { api };
    let mut items = sample(project, run.into_iter(), page.limit - api.len().min(page.limit / 2))?;
    items.extend(sample(project, api.into_iter(), page.limit - items.len())?);
    Ok(Flows { kinds, entries: List { total, offset: 0, items } })
}

/// Prefers the flows that do not start by joining an earlier one.
fn sample<'a>(
    project: &ProjectGraph,
    entries: impl Iterator<Item = &'a EntryPoint>,
    count: usize,
) -> Result<Vec<Flow>> {
    let (mut distinct, mut alike, mut shown) = (Vec::new(), Vec::new(), FxHashSet::default());
    for entry in entries.take(MAX_SAMPLED) {
        if distinct.len() == count {
            break;
        }
        let flow = flow(project, entry)?;
        let line = [&flow.entry].into_iter().chain(flow.main_line.iter().map(|step| &step.callee));
        let places: Vec<_> = line.map(|symbol| (symbol.file.clone(), symbol.line)).collect();
        if places.iter().take(MAX_COMPARED_STEPS).any(|place| shown.contains(place)) {
            alike.push(flow);
        } else {
            shown.extend(places);
            distinct.push(flow);
        }
    }
    Ok(distinct.into_iter().chain(alike).take(count).collect())
}

fn entries(project: &ProjectGraph) -> Result<Vec<EntryPoint>> {
    let routes = project.in_area().filter(|(_, node)| node.symbol.kind == SymbolKind::Route);
    let routed: FxHashSet<_> = routes.flat_map(|(route, _)| &project.calls[route]).map(|call| call.callee).collect();
    let mut found = Vec::new();
    // A route's flow is its handler's too.
    for (at, node) in project.in_area().filter(|(at, _)| !routed.contains(at)) {
        found.extend(project.entry_points.kind_of(&node.symbol)?.map(|kind| (at, kind)));
    }
    let calls = project.calls.iter().enumerate();
    let edges: Vec<_> = calls.flat_map(|(caller, calls)| calls.iter().map(move |call| (caller, call.callee))).collect();
    let reaches =
        reachable_counts(project.nodes.len(), &edges, &found.iter().map(|&(node, _)| node).collect::<Vec<_>>());
    let entry = |((node, kind), reach): ((usize, EntryKind), usize)| {
        let SymbolNode { symbol, file, .. } = &project.nodes[node];
        let is_run_by_build =
            kind == EntryKind::Main && conventions::follows(project.snapshot, symbol, |entries| &entries.runtime)?;
        Ok(EntryPoint { node, kind, reach, is_tool: is_run_by_build || is_tooling(project.path(*file)) })
    };
    found.into_iter().zip(reaches).map(entry).collect()
}

fn flow(project: &ProjectGraph, entry: &EntryPoint) -> Result<Flow> {
    // Breadth first, so each symbol hangs below its nearest caller.
    let (mut order, mut callers) = (vec![entry.node], FxHashMap::default());
    let mut next = 0;
    while let Some(&caller) = order.get(next) {
        for call in project.calls[caller].iter().filter(|call| call.callee != entry.node) {
            callers.entry(call.callee).or_insert_with(|| {
                order.push(call.callee);
                caller
            });
        }
        next += 1;
    }
    let mut below: FxHashMap<usize, usize> = FxHashMap::default();
    for node in order.iter().rev() {
        let size = below.get(node).unwrap_or(&0) + 1;
        callers.get(node).into_iter().for_each(|&caller| *below.entry(caller).or_default() += size);
    }
    let widest_call = |caller: usize| {
        let own = project.calls[caller].iter().filter(|call| callers.get(&call.callee) == Some(&caller));
        own.min_by_key(|call| Reverse(below.get(&call.callee)))
    };
    let mut line = std::iter::successors(widest_call(entry.node), |call| widest_call(call.callee));
    let step =
        |&CallEdge { callee, via, evidence }| Ok(FlowStep { callee: project.definition(callee)?, via, evidence });
    Ok(Flow {
        entry: project.definition(entry.node)?,
        kind: entry.kind,
        reach: entry.reach,
        files: order.iter().map(|&node| project.nodes[node].file).collect::<FxHashSet<_>>().len(),
        main_line: line.by_ref().take(MAX_STEPS).map(step).collect::<Result<_>>()?,
        goes_on: line.next().is_some(),
    })
}
