//! One level of a call hierarchy: the callers or callees of a symbol, each with its calls.

use std::rc::Rc;

use anyhow::Result;
use rustc_hash::FxHashMap;

use super::span::Span;
use crate::base::{Symbol, SymbolId, SymbolKind, Use, Via};
use crate::query::lookup::{graph, order};
use crate::query::snapshot::Snapshot;

/// The calls between one symbol and another that go the same way and are equally sure.
pub struct CallGroup {
    pub symbol: Rc<Symbol>,
    pub via: Via,
    pub is_inferred: bool,
    /// In the caller's file.
    pub calls: Vec<Span>,
}

pub fn incoming_calls(snapshot: &Snapshot, symbol: &Symbol) -> Result<Vec<CallGroup>> {
    // In a hierarchy a file stands for its top level, which nothing calls.
    let calls = if symbol.kind == SymbolKind::File { Vec::new() } else { graph::calls_to(snapshot, symbol.id)? };
    call_groups(snapshot, calls, |call| call.caller)
}

pub fn outgoing_calls(snapshot: &Snapshot, symbol: &Symbol) -> Result<Vec<CallGroup>> {
    let mut calls = graph::calls_by(snapshot, symbol.id)?;
    calls.retain(|call| call.caller == symbol.id);
    call_groups(snapshot, calls, |call| call.target)
}

fn call_groups(snapshot: &Snapshot, mut calls: Vec<Use>, far_end: fn(&Use) -> SymbolId) -> Result<Vec<CallGroup>> {
    order::sort_uses(snapshot, &mut calls)?;
    let (mut groups, mut places) = (Vec::new(), FxHashMap::default());
    for call in &calls {
        let (symbol, is_inferred) = (snapshot.symbol(far_end(call))?, call.evidence.is_guess());
        let place = *places.entry((symbol.id, call.via, is_inferred)).or_insert_with(|| {
            groups.push(CallGroup { symbol, via: call.via, is_inferred, calls: Vec::new() });
            groups.len() - 1
        });
        groups[place].calls.push(Span::of_site(call)?);
    }
    Ok(groups)
}
