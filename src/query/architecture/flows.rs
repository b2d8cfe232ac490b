//! The entry points, and the calls that start at each.

use std::cmp::Reverse;
use std::collections::BTreeMap;

use anyhow::Result;
use rustc_hash::{FxHashMap, FxHashSet};
use serde::{Deserialize, Serialize};

use super::reach::reach;
use super::survey::{Call, Survey};
use crate::base::{Evidence, SymbolKind, Via};
use crate::query::answer::Definition;
use crate::query::snapshot::entries::EntryKind;
use crate::query::{List, Page};

const STEPS: usize = 6;
/// How many entry points a sample is drawn from.
const SAMPLE_POOL: usize = 40;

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
    /// The start of the chain of calls behind which most of that lies.
    pub main_line: Vec<Step>,
    pub goes_on: bool,
}

#[derive(Debug, Serialize, Deserialize)]
pub struct Step {
    pub callee: Definition,
    pub via: Via,
    pub evidence: Evidence,
}

struct Entry {
    node: usize,
    kind: EntryKind,
    reach: usize,
}

/// The widest come first, but the public API last, since it is far the most numerous.
/// `is_sampled` takes the kinds in turn and passes over like flows, so that a short list shows a range.
pub fn flows(survey: &Survey, page: Page, is_sampled: bool) -> Result<Flows> {
    let _stage = tracing::debug_span!("flows").entered();
    let mut entries = entries(survey)?;
    entries.sort_by_key(|entry| (entry.kind == EntryKind::Public, Reverse(entry.reach)));
    let mut kinds = BTreeMap::new();
    let mut ranked = Vec::new();
    for entry in entries {
        let count = kinds.entry(entry.kind).or_default();
        *count += 1;
        ranked.push((*count, entry));
    }
    if !is_sampled {
        return Ok(Flows { kinds, entries: page.of(&ranked, |(_, entry)| flow(survey, entry))? });
    }
    ranked.sort_by_key(|(rank, entry)| (*rank, entry.kind));
    let items = sample(survey, ranked.iter().map(|(_, entry)| entry), page.limit)?;
    Ok(Flows { kinds, entries: List { total: ranked.len(), offset: 0, items } })
}

/// Prefers the flows that do not start by joining an earlier one.
fn sample<'a>(survey: &Survey, entries: impl Iterator<Item = &'a Entry>, count: usize) -> Result<Vec<Flow>> {
    let (mut distinct, mut alike, mut shown) = (Vec::new(), Vec::new(), FxHashSet::default());
    for entry in entries.take(SAMPLE_POOL) {
        if distinct.len() == count {
            break;
        }
        let flow = flow(survey, entry)?;
        let line = [&flow.entry].into_iter().chain(flow.main_line.iter().map(|step| &step.callee));
        let places: Vec<_> = line.map(|symbol| (symbol.file.clone(), symbol.line)).collect();
        if places.iter().take(STEPS / 2).any(|place| shown.contains(place)) {
            alike.push(flow);
        } else {
            shown.extend(places);
            distinct.push(flow);
        }
    }
    Ok(distinct.into_iter().chain(alike).take(count).collect())
}

fn entries(survey: &Survey) -> Result<Vec<Entry>> {
    let routes = survey.in_scope().filter(|(_, node)| node.symbol.kind == SymbolKind::Route);
    let routed: FxHashSet<_> = routes.flat_map(|(route, _)| &survey.calls[route]).map(|call| call.callee).collect();
    let mut found = Vec::new();
    // A route's flow is its handler's too.
    for (at, node) in survey.in_scope().filter(|(at, _)| !routed.contains(at)) {
        found.extend(survey.snapshot.entry_kind(&node.symbol)?.map(|kind| (at, kind)));
    }
    let calls = survey.calls.iter().enumerate();
    let edges: Vec<_> = calls.flat_map(|(caller, calls)| calls.iter().map(move |call| (caller, call.callee))).collect();
    let reaches = reach(survey.nodes.len(), &edges, &found.iter().map(|&(node, _)| node).collect::<Vec<_>>());
    Ok(found.into_iter().zip(reaches).map(|((node, kind), reach)| Entry { node, kind, reach }).collect())
}

fn flow(survey: &Survey, entry: &Entry) -> Result<Flow> {
    // Breadth first, so each symbol hangs below its nearest caller.
    let (mut order, mut callers) = (vec![entry.node], FxHashMap::default());
    let mut next = 0;
    while let Some(&caller) = order.get(next) {
        for call in survey.calls[caller].iter().filter(|call| call.callee != entry.node) {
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
        let own = survey.calls[caller].iter().filter(|call| callers.get(&call.callee) == Some(&caller));
        own.min_by_key(|call| Reverse(below.get(&call.callee)))
    };
    let mut line = std::iter::successors(widest_call(entry.node), |call| widest_call(call.callee));
    let step = |&Call { callee, via, evidence }| Ok(Step { callee: survey.definition(callee)?, via, evidence });
    Ok(Flow {
        entry: survey.definition(entry.node)?,
        kind: entry.kind,
        reach: entry.reach,
        files: order.iter().map(|&node| survey.nodes[node].file).collect::<FxHashSet<_>>().len(),
        main_line: line.by_ref().take(STEPS).map(step).collect::<Result<_>>()?,
        goes_on: line.next().is_some(),
    })
}
