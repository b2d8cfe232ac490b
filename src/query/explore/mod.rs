//! One answer for a question in names or plain words: the definitions, how they connect, and their source.

mod subjects;
mod text;

use std::rc::Rc;

use anyhow::Result;
use rustc_hash::FxHashSet;
use serde::Serialize;

use super::answer::{BYTES_PER_TOKEN, Definition, List};
use super::snapshot::excerpt::Lines;
use super::snapshot::settings::LEADING_KEYS;
use super::uses::paths::{Chain, STEP};
use super::{Answer, Cell, Page, Snapshot};
use crate::base::{Evidence, Role, Symbol, SymbolId, SymbolKind, Use, Via};
use subjects::{Reason, Subjects};

/// What an answer aims for. Only what was named, or is the best match, may take it further.
const USUAL_BYTES: usize = 2700 * BYTES_PER_TOKEN;
/// Room is kept for the list of what was left out, and for notes.
const MAX_BYTES: usize = Page::ANSWER_BYTES - 4000;
/// A longer type or file is given as an outline.
const WHOLE_TYPE_BYTES: usize = 2500;
/// How many matches by words are given with their source, unless the caller says.
const MATCHES_SHOWN: usize = 6;
const LEFT_OUT_NAMED: usize = 8;
const NEIGHBOURS_NAMED: usize = 4;
/// How many of the names in a question are searched for paths between them, and how far.
const NAMES_CONNECTED: usize = 5;
const MAX_PATH_COST: u32 = 16 * STEP;

#[derive(Debug, Serialize)]
pub struct Exploration {
    /// The call paths among the symbols that were named.
    pub paths: Vec<Chain>,
    pub definitions: Vec<Excerpt>,
    /// What was found, and did not fit.
    pub left_out: List<Definition>,
}

#[derive(Debug, Serialize)]
pub struct Excerpt {
    pub symbol: Definition,
    pub reason: Reason,
    pub is_outline: bool,
    pub lines: Lines,
    pub callers: List<Link>,
    /// Calls of its name whose target is not known.
    pub possible_callers: usize,
    pub callees: List<Link>,
}

/// A caller at its call, or a callee at its definition.
#[derive(Debug, Serialize)]
pub struct Link {
    pub qualified: String,
    pub file: String,
    pub line: u32,
    #[serde(skip_serializing_if = "Cell::is_none")]
    pub cell: Cell,
    pub via: Via,
    pub evidence: Evidence,
}

pub fn explore(snapshot: &Snapshot, query: &str, page: Page) -> Result<Answer<Exploration>> {
    let Subjects { named, keys, matching, mut notes } = Subjects::of(snapshot, query)?;
    let paths = paths_among(snapshot, &named)?;
    let on_paths: Vec<_> = paths.iter().flatten().flat_map(|call| [call.caller, call.target]).collect();
    if named.len() > 1 && paths.is_empty() {
        notes.push("No call path is known among the named symbols.".to_owned());
    }

    // Of a name's symbols, one on a path is the one that is meant. The others wait until each name has had its turn.
    let (mut first, mut later) = (Vec::new(), Vec::new());
    for mut same_named in named {
        same_named.sort_by_key(|symbol| !on_paths.contains(&symbol.id));
        let mut same_named = same_named.into_iter().map(Rc::new);
        first.extend(same_named.next().map(|symbol| (symbol, Reason::Named)));
        later.extend(same_named.map(|symbol| (symbol, Reason::Namesake)));
    }
    let steps = on_paths.iter().map(|&id| Ok((snapshot.symbol(id)?, Reason::OnPath))).collect::<Result<Vec<_>>>()?;
    let mut keys = keys.into_iter().map(Rc::new);
    let mut ranked = [first, steps, later].concat();
    ranked.extend(keys.by_ref().take(LEADING_KEYS).map(|key| (key, Reason::Named)));
    ranked.extend(matching.into_iter().map(|symbol| (symbol, Reason::Words)));
    ranked.extend(keys.map(|key| (key, Reason::Namesake)));
    let mut seen = FxHashSet::default();
    ranked.retain(|(symbol, _)| seen.insert(symbol.id));

    let paths = paths.iter().map(|path| snapshot.chain(path)).collect::<Result<_>>()?;
    let found = if ranked.is_empty() { Vec::new() } else { vec![fit(snapshot, paths, &ranked, page)?] };
    let mut answer = snapshot.answer(query, found.len(), found)?;
    if answer.is_found() {
        answer.notes.splice(..0, notes);
    }
    Ok(answer)
}

/// Joins each name to the nearest earlier one that it calls or is called by.
fn paths_among(snapshot: &Snapshot, named: &[Vec<Symbol>]) -> Result<Vec<Vec<Use>>> {
    let (named, mut paths) = (&named[..named.len().min(NAMES_CONNECTED)], Vec::new());
    for (at, later) in named.iter().enumerate() {
        for (from, to) in named[..at].iter().rev().flat_map(|earlier| [(earlier, later), (later, earlier)]) {
            let path = snapshot.cheapest_path(from, to, MAX_PATH_COST)?.path;
            if !path.is_empty() {
                paths.push(path);
                break;
            }
        }
    }
    Ok(paths)
}

/// Takes whole definitions in order of rank, for as long as they fit.
fn fit(snapshot: &Snapshot, paths: Vec<Chain>, ranked: &[(Rc<Symbol>, Reason)], page: Page) -> Result<Exploration> {
    let mut spent: usize = paths.iter().map(|path| path.to_string().len()).sum();
    let (mut definitions, mut left_out, mut whole) = (Vec::<Excerpt>::new(), Vec::new(), Vec::<&Symbol>::new());
    let mut matches_tried = 0;
    for (symbol, reason) in ranked.iter().skip(page.offset) {
        if whole.iter().any(|outer| outer.encloses(symbol)) {
            continue;
        }
        let is_essential = *reason == Reason::Named || definitions.is_empty() && left_out.is_empty();
        let budget = if is_essential { MAX_BYTES } else { USUAL_BYTES };
        matches_tried += usize::from(*reason == Reason::Words);
        let has_room = if page.is_chosen {
            definitions.len() < page.limit
        } else {
            spent < budget && matches_tried <= MATCHES_SHOWN
        };
        let excerpt = has_room.then(|| excerpt(snapshot, symbol, *reason)).transpose()?;
        let sized = excerpt.map(|excerpt| (excerpt.to_string().len(), excerpt));
        match sized.filter(|(bytes, _)| page.is_chosen || spent + bytes <= budget) {
            Some((bytes, excerpt)) => {
                spent += bytes;
                whole.extend((!excerpt.is_outline).then_some(&**symbol));
                definitions.push(excerpt);
            }
            None => left_out.push(symbol),
        }
    }
    let left_out = Page::new(Some(LEFT_OUT_NAMED), None).of(&left_out, |symbol| snapshot.definition(symbol))?;
    Ok(Exploration { paths, definitions, left_out })
}

fn excerpt(snapshot: &Snapshot, symbol: &Symbol, reason: Reason) -> Result<Excerpt> {
    let source = snapshot.source_of(symbol)?;
    if symbol.kind == SymbolKind::Setting {
        let none = || List { total: 0, offset: 0, items: Vec::new() };
        let (symbol, lines) = (snapshot.definition(symbol)?, source);
        return Ok(Excerpt {
            symbol,
            reason,
            is_outline: false,
            lines,
            callers: none(),
            possible_callers: 0,
            callees: none(),
        });
    }
    let is_outline = symbol.kind.is_container() && source.bytes() > WHOLE_TYPE_BYTES;
    let callers = if symbol.kind.is_data() || symbol.kind.is_type() {
        snapshot.uses_of(symbol.id)?
    } else {
        snapshot.calls_to(symbol.id)?
    };
    let possible = snapshot.possible_uses_of(symbol.id, &callers)?;
    let callees = if symbol.kind == SymbolKind::File { Vec::new() } else { snapshot.calls_by(symbol.id)? };
    Ok(Excerpt {
        symbol: snapshot.definition(symbol)?,
        reason,
        is_outline,
        lines: if is_outline { snapshot.outline_of(symbol)? } else { source },
        possible_callers: possible.iter().filter(|site| site.role == Role::Call).count(),
        callers: links(snapshot, callers, |call| call.caller)?,
        callees: links(snapshot, callees, |call| call.target)?,
    })
}

/// One link for each far end: source before tests, and the sure and direct first.
fn links(snapshot: &Snapshot, mut uses: Vec<Use>, far_end: fn(&Use) -> SymbolId) -> Result<List<Link>> {
    snapshot.sort(&mut uses)?;
    let rank = |edge: &Use| {
        let is_secondary = snapshot.file_of(far_end(edge))?.is_secondary();
        anyhow::Ok((is_secondary, edge.role == Role::Import, !edge.evidence.is_certain(), edge.via))
    };
    let mut ranked = uses.iter().map(|edge| Ok((rank(edge)?, edge))).collect::<Result<Vec<_>>>()?;
    ranked.sort_by_key(|(rank, _)| *rank);
    let mut seen = FxHashSet::default();
    ranked.retain(|(_, edge)| seen.insert(far_end(edge)));
    Page::new(Some(NEIGHBOURS_NAMED), None).of(&ranked, |(_, edge)| {
        let end = snapshot.definition_of(far_end(edge))?;
        let (line, cell) = if far_end(edge) == edge.caller {
            (edge.position.line, snapshot.cell_at(edge.caller, edge.position)?)
        } else {
            (end.line, end.cell)
        };
        Ok(Link { qualified: end.qualified, file: end.file, line, cell, via: edge.via, evidence: edge.evidence })
    })
}
