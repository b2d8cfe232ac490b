//! The main callers and callees of a definition.

use anyhow::Result;
use rustc_hash::FxHashSet;
use serde::Serialize;

use crate::base::{Evidence, RelPathBuf, Role, Symbol, SymbolId, SymbolKind, Use, Via};
use crate::query::answer::page::{List, Page};
use crate::query::answer::places::Definition;
use crate::query::lookup::{cells, graph, narrowing, order};
use crate::query::snapshot::{CellNumber, Snapshot};

/// The source shows what it calls, but not who calls it. So the callers get more room.
const MAX_CALLERS: usize = 8;
/// Of more, only a few are named as examples.
const SAMPLED_CALLERS: usize = 3;
const MAX_CALLEES: usize = 4;
/// A test is named only if nothing else calls it.
const MIN_CALLERS: usize = 1;

#[derive(Debug, Serialize)]
pub struct Neighbours {
    pub callers: List<Neighbour>,
    /// How many of the callers that are not listed are tests.
    #[serde(skip)]
    pub further_tests: usize,
    /// How many calls the question's filter has hidden.
    #[serde(skip)]
    pub hidden_calls: usize,
    /// Calls of its name whose target is not known.
    pub possible_callers: usize,
    /// Those of them that are in source and within the filter, if they are few.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub possible: Vec<Neighbour>,
    pub callees: List<Neighbour>,
}

/// A caller at its call, or a callee at its definition.
#[derive(Debug, Serialize)]
pub struct Neighbour {
    pub qualified: String,
    pub file: RelPathBuf,
    pub line: u32,
    #[serde(skip_serializing_if = "CellNumber::is_none")]
    pub cell: CellNumber,
    pub via: Via,
    pub evidence: Evidence,
    /// It takes the function as a value, and does not call it.
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    pub is_passing: bool,
    /// The answer has its source too, so the text form need not say where it is.
    #[serde(skip)]
    pub is_shown: bool,
}

impl Neighbours {
    pub fn none() -> Self {
        Self {
            callers: List::empty(),
            further_tests: 0,
            hidden_calls: 0,
            possible_callers: 0,
            possible: Vec::new(),
            callees: List::empty(),
        }
    }

    pub fn of(snapshot: &Snapshot, symbol: &Symbol) -> Result<Self> {
        let calls = if symbol.kind == SymbolKind::File { Vec::new() } else { graph::calls_by(snapshot, symbol.id)? };
        let callees = ranked(snapshot, narrowing::uses(snapshot, calls)?, |call| call.target)?;
        let callees = Page::first(MAX_CALLEES).of(&callees, |(_, call)| Neighbour::at(snapshot, call.target, call))?;
        Ok(Self { callees, ..Self::callers_of(snapshot, symbol)? })
    }

    /// With no callees.
    pub fn callers_of(snapshot: &Snapshot, symbol: &Symbol) -> Result<Self> {
        let is_run = !(symbol.kind.is_data() || symbol.kind.is_type());
        let mut uses =
            if is_run { graph::calls_to(snapshot, symbol.id)? } else { graph::uses_of(snapshot, symbol.id)? };
        let mut possible = graph::possible_uses_of(snapshot, symbol.id, &uses)?;
        possible.retain(|site| site.role == Role::Call && !snapshot.filter().is_certain_only);
        if is_run && uses.is_empty() && symbol.kind != SymbolKind::File {
            uses = graph::uses_of(snapshot, symbol.id)?;
            uses.retain(|site| site.role == Role::Reference);
        }
        let (all, uses) = (uses.len(), narrowing::uses(snapshot, uses)?);
        let hidden_calls = all - uses.len();
        let callers = ranked(snapshot, uses, |call| call.caller)?;
        let mut leads = narrowing::keep(possible.clone(), |call| {
            let file = snapshot.file_of(call.caller)?;
            Ok(!file.is_secondary()
                && snapshot.filter().has_place(&file.path, || narrowing::is_in_test(snapshot, call.caller))?)
        })?;
        if leads.len() > MAX_CALLERS {
            leads.clear();
        }
        order::sort_uses(snapshot, &mut leads)?;
        let sources = callers.partition_point(|(is_secondary, _)| !is_secondary);
        let shown = if sources > MAX_CALLERS { SAMPLED_CALLERS } else { sources.max(MIN_CALLERS) };
        Ok(Self {
            callers: Page::first(shown).of(&callers, |(_, call)| Neighbour::caller(snapshot, call, is_run))?,
            further_tests: callers.len().saturating_sub(sources.max(shown)),
            hidden_calls,
            possible_callers: possible.len(),
            possible: leads.iter().map(|call| Neighbour::caller(snapshot, call, true)).collect::<Result<_>>()?,
            callees: List::empty(),
        })
    }

    pub(super) fn has_doubts(&self) -> bool {
        let mut all = self.callers.items.iter().chain(&self.callees.items);
        self.possible_callers > 0 || all.any(|neighbour| !neighbour.evidence.is_certain())
    }
}

impl Neighbour {
    fn at(snapshot: &Snapshot, end: SymbolId, &Use { via, evidence, .. }: &Use) -> Result<Self> {
        let Definition { qualified, file, line, cell, .. } = Definition::of(snapshot, end)?;
        Ok(Self { qualified, file, line, cell, via, evidence, is_passing: false, is_shown: false })
    }

    fn caller(snapshot: &Snapshot, call: &Use, is_run: bool) -> Result<Self> {
        Ok(Self {
            line: call.position.line,
            cell: cells::at(snapshot, call.caller, call.position)?,
            is_passing: is_run && call.role == Role::Reference,
            ..Self::at(snapshot, call.caller, call)?
        })
    }
}

/// One edge for each far end, with whether that is a test or generated: source first, and certain, direct calls first.
fn ranked(snapshot: &Snapshot, mut uses: Vec<Use>, far_end: fn(&Use) -> SymbolId) -> Result<Vec<(bool, Use)>> {
    order::sort_uses(snapshot, &mut uses)?;
    let ranked = uses.into_iter().map(|edge| Ok((snapshot.file_of(far_end(&edge))?.is_secondary(), edge)));
    let mut ranked = ranked.collect::<Result<Vec<_>>>()?;
    ranked.sort_by_key(|&(is_secondary, edge)| {
        (is_secondary, edge.role == Role::Import, !edge.evidence.is_certain(), edge.via)
    });
    let mut seen = FxHashSet::default();
    ranked.retain(|(_, edge)| seen.insert(far_end(edge)));
    Ok(ranked)
}
