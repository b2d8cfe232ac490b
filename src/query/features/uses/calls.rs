//! Callers and callees, to any depth.

use anyhow::Result;
use rustc_hash::FxHashSet;
use serde::Serialize;

use crate::base::{Role, Symbol, SymbolId, SymbolKind, Use, Via};
use crate::query::answer::{Answer, Definition, Doubts, List, Listing, Occurrences, Page, Site, text_caveats};
use crate::query::find::{self, Listed};
use crate::query::lookup::{graph, members, narrowing, order};
use crate::query::occurrences::{Census, Class, Known};
use crate::query::snapshot::Snapshot;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Direction {
    Callers,
    Callees,
    Both,
}

#[derive(Debug, Serialize)]
pub struct CallGraph {
    pub symbol: Definition,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub callers: Option<Calls>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub callees: Option<Calls>,
}

#[derive(Debug, Serialize)]
pub struct Calls {
    /// The nearest come first.
    #[serde(flatten)]
    pub calls: Listing<Call>,
    /// The walk stopped at this depth, since the page was full, and `total` counts no further.
    pub counted_to_depth: u32,
    pub has_deeper: bool,
    /// There are calls, but the question's filter hides them all.
    #[serde(skip)]
    pub are_all_hidden: bool,
    /// Calls whose target is not known: those of the symbol's name, or those that the symbol makes.
    pub unresolved: Listing<Site>,
    /// For callers: where the function is passed on or stored, and no call of that value is known.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub unfollowed: Option<Listing<Site>>,
    /// For callees: the names of the libraries' symbols that it calls.
    #[serde(skip_serializing_if = "List::is_empty")]
    pub libraries: List<String>,
}

#[derive(Debug, Serialize)]
pub struct Call {
    pub depth: u32,
    pub caller: Definition,
    pub callee: Definition,
    #[serde(flatten)]
    pub site: Site,
}

impl Call {
    pub fn new(snapshot: &Snapshot, depth: u32, edge: &Use) -> Result<Self> {
        let (caller, callee) = (Definition::of(snapshot, edge.caller)?, Definition::of(snapshot, edge.target)?);
        Ok(Self { depth, caller, callee, site: Site::new(snapshot, edge)? })
    }
}

/// The callers or callees of each symbol that `query` names, up to `depth` calls away.
pub fn call_graph(
    snapshot: &Snapshot,
    query: &str,
    direction: Direction,
    depth: u32,
    page: Page,
) -> Result<Answer<CallGraph>> {
    let Listed { symbols, unknown } = find::listed(snapshot, query)?;
    let describe = |symbol: &Symbol, page| {
        let walk = |wanted| {
            (direction == wanted || direction == Direction::Both).then(|| walk(snapshot, symbol, wanted, depth, page))
        };
        Ok(CallGraph {
            symbol: Definition::new(snapshot, symbol)?,
            callers: walk(Direction::Callers).transpose()?,
            callees: walk(Direction::Callees).transpose()?,
        })
    };
    let mut answer = Answer::fitted(snapshot, query, &symbols, page, 0, describe)?;
    if let Some(graph) = answer.matches.first()
        && answer
            .matches
            .iter()
            .all(|graph| graph.callers.as_ref().is_some_and(|it| it.calls.total == 0 && !it.are_all_hidden))
        && members::is_callable(graph.symbol.kind)
    {
        let (occurrences, notes) = mentions(snapshot, &symbols[..answer.matches.len()], page)?;
        answer = Answer::fitted(snapshot, query, &symbols, page, occurrences.to_string().len(), describe)?;
        answer.occurrences = Some(occurrences);
        answer.notes.extend(notes);
    }
    let names: Vec<_> = symbols.iter().map(|symbol| symbol.name.as_str()).collect();
    let is_by_name = direction == Direction::Callers && depth <= 1 && !names.is_empty();
    answer.lacking(unknown).with_caveats(snapshot, Doubts { has_edges: true, names: is_by_name.then_some(&names) })
}

/// Where else functions with no known caller are named: a framework may call them from a string or a template.
/// The notes say what was not searched.
fn mentions(snapshot: &Snapshot, symbols: &[Symbol], page: Page) -> Result<(Occurrences, Vec<String>)> {
    let (mut known, mut listed) = (Known::default(), Vec::new());
    for symbol in symbols {
        let uses = graph::uses_of(snapshot, symbol.id)?;
        let possible = graph::possible_uses_of(snapshot, symbol.id, &uses)?;
        known.add(symbol, &uses, &possible);
        listed.extend(possible.into_iter().filter(|site| site.role == Role::Call));
    }
    let names: Vec<_> = symbols.iter().map(|symbol| symbol.name.as_str()).collect();
    let census = Census::of_names(snapshot, &names, &known)?;
    let is_listed = census.possible_are(&listed);
    let lists = |class: Class| class.is_lead() && !(class == Class::Possible && is_listed);
    Ok((Occurrences::new(snapshot, &census, lists, page)?.in_brief(), text_caveats(snapshot, &census.coverage)))
}

/// Breadth first, so each symbol is expanded once, at its least depth.
fn walk(snapshot: &Snapshot, start: &Symbol, direction: Direction, depth: u32, page: Page) -> Result<Calls> {
    let is_upward = direction == Direction::Callers;
    let step = |symbol| if is_upward { graph::calls_to(snapshot, symbol) } else { graph::calls_by(snapshot, symbol) };
    let mut seen = FxHashSet::from_iter([start.id]);
    let (mut frontier, mut edges, mut reached) = (vec![start.id], Vec::new(), 0);
    let mut nearest = Vec::new();
    while reached < depth.max(1) && !frontier.is_empty() && edges.len() <= page.offset.saturating_add(page.limit) {
        reached += 1;
        let level = frontier.drain(..).map(step).collect::<Result<Vec<_>>>()?.concat();
        if reached == 1 {
            nearest.clone_from(&level);
        }
        let mut level = narrowing::uses(snapshot, level)?;
        order::sort_uses(snapshot, &mut level)?;
        let ends = level.iter().map(|edge| if is_upward { edge.caller } else { edge.target });
        // Nothing calls a file's top level.
        frontier.extend(ends.filter(|&end| end.key() != 0 && seen.insert(end)));
        edges.extend(level.into_iter().map(|edge| (reached, edge)));
    }
    let mut unresolved = if is_upward {
        graph::possible_uses_of(snapshot, start.id, &nearest)?
    } else {
        unresolved_in(snapshot, start.id, &nearest)?
    };
    unresolved.retain(|site| site.role == Role::Call);
    let unfollowed = if is_upward { unfollowed(snapshot, start, &nearest)? } else { Vec::new() };
    let (unresolved, unfollowed) = (narrowing::uses(snapshot, unresolved)?, narrowing::uses(snapshot, unfollowed)?);
    // Places alone would not say what is called, or through what.
    let calls_page = Page { is_summed_up: page.is_summed_up && is_upward && reached == 1, ..page };
    Ok(Calls {
        calls: Listing::new(
            snapshot,
            &edges,
            calls_page,
            |(_, edge)| edge,
            |(depth, edge)| Call::new(snapshot, *depth, edge),
        )?,
        are_all_hidden: edges.is_empty() && !nearest.is_empty(),
        counted_to_depth: reached,
        has_deeper: reached < depth && !frontier.is_empty(),
        unresolved: Site::list(snapshot, unresolved, page)?,
        unfollowed: (!unfollowed.is_empty()).then(|| Site::list(snapshot, unfollowed, page)).transpose()?,
        libraries: if is_upward { List::empty() } else { libraries_called_by(snapshot, start.id, page)? },
    })
}

/// The places that use a function as a value and explain no known call. Values are followed only so far, and not
/// through libraries, so each such place may lead to more callers.
fn unfollowed(snapshot: &Snapshot, symbol: &Symbol, known: &[Use]) -> Result<Vec<Use>> {
    if !matches!(symbol.kind, SymbolKind::Function | SymbolKind::Method) {
        return Ok(Vec::new());
    }
    let callbacks = known.iter().filter(|call| call.via == Via::Callback || call.wiring.is_some());
    let followed: FxHashSet<_> = callbacks.map(|call| call.wiring.unwrap_or(call.caller)).collect();
    let mut sites = snapshot.store.uses_of(symbol.id)?;
    sites.extend(snapshot.store.uses_by(symbol.id)?.into_iter().filter(|site| site.target == SymbolId::UNFOLLOWED));
    sites.retain(|site| site.role == Role::Reference && !followed.contains(&site.caller));
    Ok(sites)
}

fn libraries_called_by(snapshot: &Snapshot, symbol: SymbolId, page: Page) -> Result<List<String>> {
    let mut seen = FxHashSet::default();
    let mut calls = graph::library_calls_by(snapshot, symbol)?;
    calls.retain(|call| call.evidence.is_certain() && seen.insert(call.target));
    page.of(&calls, |call| Ok(snapshot.symbol(call.target)?.qualified.clone()))
}

/// Bare names that nothing defines are left out, since nearly all are the language's own functions.
fn unresolved_in(snapshot: &Snapshot, symbol: SymbolId, known: &[Use]) -> Result<Vec<Use>> {
    let known: FxHashSet<_> = known.iter().map(|edge| edge.position).collect();
    let mut sites = graph::sites_of(snapshot, symbol)?;
    sites.retain(|site| site.target.is_unresolved() && !known.contains(&site.position));
    Ok(sites)
}
