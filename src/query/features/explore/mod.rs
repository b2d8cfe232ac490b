//! One answer for a question in names or plain words: the definitions, how they connect, and their source.

mod question;
mod text;

use std::rc::Rc;

use anyhow::Result;
use rustc_hash::FxHashSet;
use serde::Serialize;

use super::path::{CALL_COST, CallChain, cheapest_path};
use crate::base::{Evidence, RelPathBuf, Role, Symbol, SymbolId, SymbolKind, Use, Via};
use crate::query::answer::{Answer, BYTES_PER_TOKEN, Definition, List, Page};
use crate::query::find::MAX_LEADING_KEYS;
use crate::query::lookup::source::{self, Lines};
use crate::query::lookup::{cells, graph, order};
use crate::query::snapshot::{CellNumber, Snapshot};
use question::{MAX_WORD_MATCHES, MatchReason, ParsedQuestion};

/// The size that an answer aims for, since an agent keeps all of it in its context. Only a named symbol or the best match may take it beyond.
const TARGET_BYTES: usize = 2700 * BYTES_PER_TOKEN;
/// Room is kept for the list of what was left out, and for notes.
const MAX_BYTES: usize = Page::MAX_ANSWER_BYTES - 4000;
/// A longer type or file is given as an outline, which leaves room for other definitions.
const MAX_WHOLE_TYPE_BYTES: usize = 2500;
/// How many of the definitions that did not fit are named, so that they can be asked for.
const MAX_LEFT_OUT_NAMED: usize = 8;
/// The callers of a definition take one line, and so do its callees.
const MAX_NEIGHBOURS: usize = 4;
/// How many names of a question are searched for paths between them. Each pair costs two searches.
const MAX_NAMES_CONNECTED: usize = 5;
/// A longer path explains little, and takes long to find.
const MAX_PATH_COST: u32 = 16 * CALL_COST;

#[derive(Debug, Serialize)]
pub struct Exploration {
    /// The call paths among the symbols that were named.
    pub paths: Vec<CallChain>,
    pub definitions: Vec<Excerpt>,
    /// What was found, and did not fit.
    pub left_out: List<Definition>,
}

#[derive(Debug, Serialize)]
pub struct Excerpt {
    pub symbol: Definition,
    pub reason: MatchReason,
    pub is_outline: bool,
    pub lines: Lines,
    pub callers: List<Neighbour>,
    /// Calls of its name whose target is not known.
    pub possible_callers: usize,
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
}

pub fn explore(snapshot: &Snapshot, query: &str, page: Page) -> Result<Answer<Exploration>> {
    let ParsedQuestion { named, keys, matching, mut notes } = ParsedQuestion::new(snapshot, query)?;
    let paths = paths_among(snapshot, &named)?;
    let on_paths: Vec<_> = paths.iter().flatten().flat_map(|call| [call.caller, call.target]).collect();
    if named.len() > 1 && paths.is_empty() {
        notes.push("No call path is known among the named symbols.".to_owned());
    }

    // Each name gets one symbol first, preferably one on a path. Its other symbols come after those of the paths.
    let (mut first, mut later) = (Vec::new(), Vec::new());
    for mut same_named in named {
        same_named.sort_by_key(|symbol| !on_paths.contains(&symbol.id));
        let mut same_named = same_named.into_iter().map(Rc::new);
        first.extend(same_named.next().map(|symbol| (symbol, MatchReason::Named)));
        later.extend(same_named.map(|symbol| (symbol, MatchReason::SameName)));
    }
    let steps =
        on_paths.iter().map(|&id| Ok((snapshot.symbol(id)?, MatchReason::OnPath))).collect::<Result<Vec<_>>>()?;
    let mut keys = keys.into_iter().map(Rc::new);
    let mut ranked = [first, steps, later].concat();
    ranked.extend(keys.by_ref().take(MAX_LEADING_KEYS).map(|key| (key, MatchReason::Named)));
    ranked.extend(matching.into_iter().map(|symbol| (symbol, MatchReason::Words)));
    ranked.extend(keys.map(|key| (key, MatchReason::SameName)));
    let mut seen = FxHashSet::default();
    ranked.retain(|(symbol, _)| seen.insert(symbol.id));

    let paths = paths.iter().map(|path| CallChain::new(snapshot, path)).collect::<Result<_>>()?;
    let found = if ranked.is_empty() { Vec::new() } else { vec![fit(snapshot, paths, &ranked, page)?] };
    let mut answer = Answer::new(snapshot, query, found.len(), found)?;
    if answer.is_found() {
        answer.notes.splice(..0, notes);
    }
    Ok(answer)
}

/// Joins each name to the nearest earlier one that it calls or is called by.
fn paths_among(snapshot: &Snapshot, named: &[Vec<Symbol>]) -> Result<Vec<Vec<Use>>> {
    let (named, mut paths) = (&named[..named.len().min(MAX_NAMES_CONNECTED)], Vec::new());
    for (at, later) in named.iter().enumerate() {
        for (from, to) in named[..at].iter().rev().flat_map(|earlier| [(earlier, later), (later, earlier)]) {
            let path = cheapest_path(snapshot, from, to, MAX_PATH_COST)?.path;
            if !path.is_empty() {
                paths.push(path);
                break;
            }
        }
    }
    Ok(paths)
}

/// Takes whole definitions in order of rank, for as long as they fit.
fn fit(
    snapshot: &Snapshot,
    paths: Vec<CallChain>,
    ranked: &[(Rc<Symbol>, MatchReason)],
    page: Page,
) -> Result<Exploration> {
    let mut spent: usize = paths.iter().map(|path| path.to_string().len()).sum();
    let (mut definitions, mut left_out, mut whole) = (Vec::<Excerpt>::new(), Vec::new(), Vec::<&Symbol>::new());
    let mut matches_tried = 0;
    for (symbol, reason) in ranked.iter().skip(page.offset) {
        if whole.iter().any(|outer| outer.encloses(symbol)) {
            continue;
        }
        let is_essential = *reason == MatchReason::Named || definitions.is_empty() && left_out.is_empty();
        let budget = if is_essential { MAX_BYTES } else { TARGET_BYTES };
        matches_tried += usize::from(*reason == MatchReason::Words);
        let has_room = if page.has_explicit_limit {
            definitions.len() < page.limit
        } else {
            spent < budget && matches_tried <= MAX_WORD_MATCHES
        };
        let excerpt = has_room.then(|| excerpt(snapshot, symbol, *reason)).transpose()?;
        let sized = excerpt.map(|excerpt| (excerpt.to_string().len(), excerpt));
        match sized.filter(|(bytes, _)| page.has_explicit_limit || spent + bytes <= budget) {
            Some((bytes, excerpt)) => {
                spent += bytes;
                whole.extend((!excerpt.is_outline).then_some(&**symbol));
                definitions.push(excerpt);
            }
            None => left_out.push(symbol),
        }
    }
    let left_out = Page::first(MAX_LEFT_OUT_NAMED).of(&left_out, |symbol| Definition::new(snapshot, symbol))?;
    Ok(Exploration { paths, definitions, left_out })
}

fn excerpt(snapshot: &Snapshot, symbol: &Symbol, reason: MatchReason) -> Result<Excerpt> {
    let source = source::text_of(snapshot, symbol)?;
    if symbol.kind == SymbolKind::Setting {
        let (symbol, lines) = (Definition::new(snapshot, symbol)?, source);
        return Ok(Excerpt {
            symbol,
            reason,
            is_outline: false,
            lines,
            callers: List::empty(),
            possible_callers: 0,
            callees: List::empty(),
        });
    }
    let is_outline = symbol.kind.is_container() && source.bytes() > MAX_WHOLE_TYPE_BYTES;
    let callers = if symbol.kind.is_data() || symbol.kind.is_type() {
        graph::uses_of(snapshot, symbol.id)?
    } else {
        graph::calls_to(snapshot, symbol.id)?
    };
    let possible = graph::possible_uses_of(snapshot, symbol.id, &callers)?;
    let callees = if symbol.kind == SymbolKind::File { Vec::new() } else { graph::calls_by(snapshot, symbol.id)? };
    Ok(Excerpt {
        symbol: Definition::new(snapshot, symbol)?,
        reason,
        is_outline,
        lines: if is_outline { source::outline_of(snapshot, symbol)? } else { source },
        possible_callers: possible.iter().filter(|site| site.role == Role::Call).count(),
        callers: neighbours(snapshot, callers, |call| call.caller)?,
        callees: neighbours(snapshot, callees, |call| call.target)?,
    })
}

/// One neighbour for each far end: source before tests, and certain, direct calls first.
fn neighbours(snapshot: &Snapshot, mut uses: Vec<Use>, far_end: fn(&Use) -> SymbolId) -> Result<List<Neighbour>> {
    order::sort_uses(snapshot, &mut uses)?;
    let rank = |edge: &Use| {
        let is_secondary = snapshot.file_of(far_end(edge))?.is_secondary();
        anyhow::Ok((is_secondary, edge.role == Role::Import, !edge.evidence.is_certain(), edge.via))
    };
    let mut ranked = uses.iter().map(|edge| Ok((rank(edge)?, edge))).collect::<Result<Vec<_>>>()?;
    ranked.sort_by_key(|(rank, _)| *rank);
    let mut seen = FxHashSet::default();
    ranked.retain(|(_, edge)| seen.insert(far_end(edge)));
    Page::first(MAX_NEIGHBOURS).of(&ranked, |(_, edge)| {
        let end = Definition::of(snapshot, far_end(edge))?;
        let (line, cell) = if far_end(edge) == edge.caller {
            (edge.position.line, cells::at(snapshot, edge.caller, edge.position)?)
        } else {
            (end.line, end.cell)
        };
        Ok(Neighbour { qualified: end.qualified, file: end.file, line, cell, via: edge.via, evidence: edge.evidence })
    })
}
