//! The chain of calls and messages from one symbol to another, or else where the search for one has ended.

mod backward;
mod ends;
mod forward;
mod search;
mod source;
mod text;

use std::cell::OnceCell;

use anyhow::Result;
use rustc_hash::FxHashSet;
use serde::Serialize;

use super::uses::Call;
use crate::base::{Role, Symbol, SymbolKind, Use};
use crate::query::answer::{Answer, Definition, Excerpt, List, Listing, Page, Site, counted};
use crate::query::find;
use crate::query::lookup::{graph, narrowing};
use crate::query::snapshot::Snapshot;
use backward::Ancestor;
use ends::Ends;
pub use search::{CALL_COST, cheapest_path};

#[derive(Debug, Serialize)]
pub struct CallPath {
    pub from: Definition,
    /// Empty if no path is known.
    pub path: CallChain,
    /// For a path of several calls, the code of the functions on it.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub definitions: Vec<Excerpt>,
    /// How many symbols the search reached.
    pub reached: usize,
    /// Without a path: the calls on the way that have the goal's name, and no known target.
    pub unresolved: Listing<Site>,
    /// Without a path: whether there is one the other way.
    pub is_reversible: bool,
    /// Without a path: where the search has ended on each side.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub ends: Option<Ends>,
}

#[derive(Debug, Serialize)]
#[serde(transparent)]
pub struct CallChain(pub Vec<Step>);

#[derive(Debug, Serialize)]
pub struct Step {
    #[serde(flatten)]
    pub call: Call,
    /// For a message, the pattern that takes it.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub arm: Option<Site>,
    /// The other functions outside tests that the same call can run.
    #[serde(skip_serializing_if = "List::is_empty")]
    pub alternatives: List<Definition>,
}

impl CallChain {
    pub fn new(snapshot: &Snapshot, path: &[Use]) -> Result<Self> {
        let step = |(depth, step): (usize, &Use)| {
            let arm = search::arm_taken(snapshot, step, path.get(depth).map(|next| next.position))?;
            let arm = arm.map(|arm| Site::new(snapshot, &arm)).transpose()?;
            Ok(Step {
                call: Call::new(snapshot, depth as u32, step)?,
                arm,
                alternatives: source::alternatives(snapshot, step)?,
            })
        };
        (1..).zip(path).map(step).collect::<Result<_>>().map(Self)
    }
}

/// The most believable chain of calls from each symbol named `from` to any named `to`, which may be a library's.
pub fn path(snapshot: &Snapshot, from: &str, to: &str, page: Page) -> Result<Answer<CallPath>> {
    let mut goals = find::symbols(snapshot, to)?;
    // A table's name is also that of many relations and fields.
    if goals.iter().any(|goal| goal.kind == SymbolKind::Table) {
        goals.retain(|goal| goal.kind == SymbolKind::Table);
    }
    if goals.is_empty() {
        goals = find::library_symbols(snapshot, to)?;
    }
    if goals.is_empty() {
        return Answer::new(snapshot, to, 0, Vec::new());
    }
    let (starts, ancestors) = (find::symbols(snapshot, from)?, OnceCell::new());
    let mut answer = Answer::for_each(snapshot, from, &starts, page, |start, page| {
        path_from(snapshot, start, &goals, &ancestors, starts.len() == 1, page)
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

/// The goals' `ancestors` are searched for once for all the starts, and only if one has no path.
fn path_from(
    snapshot: &Snapshot,
    start: &Symbol,
    goals: &[Symbol],
    ancestors: &OnceCell<Vec<Ancestor>>,
    has_source: bool,
    page: Page,
) -> Result<CallPath> {
    let start = std::slice::from_ref(start);
    let search::PathSearch { path, reached } = cheapest_path(snapshot, start, goals, u32::MAX)?;
    let symbols: FxHashSet<_> = reached.iter().map(|code| code.symbol).collect();
    let (mut unresolved, mut ends) = (Vec::new(), None);
    if path.is_empty() {
        unresolved = graph::possible_uses_of(snapshot, goals[0].id, &[])?;
        unresolved.retain(|site| site.role == Role::Call && symbols.contains(&site.caller));
        unresolved = narrowing::uses(snapshot, unresolved)?;
        let ancestors = match ancestors.get() {
            Some(known) => known,
            None => backward::ancestors(snapshot, goals).map(|searched| ancestors.get_or_init(|| searched))?,
        };
        ends = Some(ends::ends(snapshot, &reached, ancestors, &unresolved)?);
    }
    Ok(CallPath {
        from: Definition::new(snapshot, &start[0])?,
        path: CallChain::new(snapshot, &path)?,
        definitions: if has_source { source::along(snapshot, &path)? } else { Vec::new() },
        reached: symbols.len(),
        unresolved: Site::list(snapshot, unresolved, page)?,
        is_reversible: path.is_empty()
            && goals[0].id.file().is_some()
            && !cheapest_path(snapshot, goals, start, u32::MAX)?.path.is_empty(),
        ends,
    })
}
