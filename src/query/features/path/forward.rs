//! The places in the searched code past which the search for a path could not go.

use std::collections::hash_map::Entry;

use anyhow::Result;
use rustc_hash::{FxHashMap, FxHashSet};
use serde::Serialize;

use super::search::{Code, site_at};
use crate::base::{Role, SymbolId, Use, Via};
use crate::query::lookup::graph;
use crate::query::lookup::messages::{self, Deliveries};
use crate::query::snapshot::Snapshot;

/// The most telling comes first.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum StopReason {
    /// A call of a field, a variable or a parameter, which may hold more than is known.
    Indirect,
    /// A message is sent, and no arm is known to take it.
    Message,
    /// A message has led into a function, of which only this arm runs.
    Arm,
    /// A call whose target is not known, and whose name the project has.
    Unresolved,
}

/// Nearest to the start first.
pub fn stops_in(snapshot: &Snapshot, reached: &[Code]) -> Result<Vec<(StopReason, Use)>> {
    let names = snapshot.store.names(|name| Some(SymbolId::unresolved(name)))?.into_iter().collect();
    let mut finder = StopFinder { snapshot, names, is_taken: FxHashMap::default() };
    let whole: FxHashSet<_> = reached.iter().filter(|code| code.arm.is_none()).map(|code| code.symbol).collect();
    let (mut stops, mut by_symbol) = (Vec::new(), FxHashMap::default());
    for code in reached {
        let of_symbol = match by_symbol.entry(code.symbol) {
            Entry::Occupied(known) => known.into_mut(),
            Entry::Vacant(slot) => slot.insert(finder.stops_of(code.symbol)?),
        };
        stops.extend(code.select(of_symbol, |(_, site)| site.position));
        let arm = code.arm.as_ref().filter(|_| !whole.contains(&code.symbol));
        stops.extend(arm.map(|arm| (StopReason::Arm, site_at(code.symbol, arm.start))));
    }
    Ok(stops)
}

struct StopFinder<'a> {
    snapshot: &'a Snapshot<'a>,
    /// The targets of those unresolved calls that could mean a symbol of the project.
    names: FxHashSet<SymbolId>,
    /// For each message so far, whether any arm takes it.
    is_taken: FxHashMap<SymbolId, bool>,
}

impl StopFinder<'_> {
    /// In source order.
    fn stops_of(&mut self, symbol: SymbolId) -> Result<Vec<(StopReason, Use)>> {
        let (snapshot, mut stops) = (self.snapshot, Vec::new());
        let mut calls = graph::sites_of(snapshot, symbol)?;
        calls.retain(|site| site.role == Role::Call);
        let is_named = |call: &Use| call.via == Via::Direct && call.target.file().is_some();
        let named: FxHashSet<_> = calls.iter().filter(|call| is_named(call)).map(|call| call.position).collect();
        for call in calls {
            if self.names.contains(&call.target) && !named.contains(&call.position) {
                stops.push((StopReason::Unresolved, call));
            } else if is_named(&call) && self.only_holds_code(call.target)? {
                stops.push((StopReason::Indirect, call));
            }
        }
        let value_calls = snapshot.store.value_calls_by(symbol)?;
        stops.extend(value_calls.into_iter().map(|at| (StopReason::Indirect, site_at(symbol, at))));
        for build in messages::builds_by(snapshot, symbol)?.iter().filter(|build| build.is_sent) {
            let is_taken = match self.is_taken.entry(build.site.message) {
                Entry::Occupied(known) => *known.get(),
                Entry::Vacant(slot) => *slot.insert(!Deliveries::default().arms_for(snapshot, build)?.is_empty()),
            };
            let site = Use { target: build.site.message, ..site_at(symbol, build.site.position) };
            stops.extend((!is_taken).then_some((StopReason::Message, site)));
        }
        stops.sort_by_key(|(_, site)| site.position);
        Ok(stops)
    }

    /// Whether it is a field or variable with no code of its own, unlike one whose value is a closure.
    fn only_holds_code(&self, symbol: SymbolId) -> Result<bool> {
        Ok(self.snapshot.symbol(symbol)?.kind.is_data()
            && self.snapshot.store.uses_by(symbol)?.iter().all(|site| site.role != Role::Call))
    }
}
