//! The supertypes and subtypes of a type with what they override, or the same for one method.

mod text;

use std::rc::Rc;

use anyhow::Result;
use rustc_hash::{FxHashMap, FxHashSet};
use serde::Serialize;

use crate::base::{Evidence, Symbol, SymbolId};
use crate::query::answer::{Answer, Definition, List, Page};
use crate::query::find::{self, Listed};
use crate::query::lookup::{inheritance, members, narrowing, order};
use crate::query::snapshot::Snapshot;

/// Each entry is one short line.
const DEFAULT_LIMIT: usize = 60;
/// How many of a subtype's overrides are named.
const MAX_OVERRIDES: usize = 6;

#[derive(Debug, Serialize)]
pub struct Hierarchy {
    pub symbol: Definition,
    /// For a type. Each is followed by those above it.
    pub supertypes: List<Relative>,
    /// The supertypes that lie outside the project, by name.
    pub library_supertypes: Vec<String>,
    /// For a type. Each is followed by those below it.
    pub subtypes: List<Relative>,
    /// For a method: those that it overrides or implements.
    pub overridden: List<Relative>,
    /// For a method: those that override or implement it.
    pub overrides: List<Relative>,
}

#[derive(Debug, Serialize)]
pub struct Relative {
    #[serde(flatten)]
    pub symbol: Definition,
    /// 1 for a direct supertype or subtype, and for a method.
    pub depth: u32,
    /// For a method. The index keeps none for types.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub evidence: Option<Evidence>,
    /// For a subtype, its methods that override those of the type that was asked about.
    #[serde(skip_serializing_if = "List::is_empty")]
    pub overrides: List<Relative>,
}

type Edge = (Rc<Symbol>, u32, Option<Evidence>);

pub fn hierarchy(snapshot: &Snapshot, query: &str, page: Page) -> Result<Answer<Hierarchy>> {
    let Listed { mut symbols, unknown } = find::listed(snapshot, query)?;
    let types: FxHashSet<_> = symbols.iter().filter(|it| it.kind.is_type()).map(|it| it.name.clone()).collect();
    symbols.retain(|symbol| symbol.kind.is_type() || !types.contains(&symbol.name));
    let answer = Answer::for_each(snapshot, query, &symbols, page.or_limit(DEFAULT_LIMIT), |symbol, page| {
        let mut hierarchy = Hierarchy {
            symbol: Definition::new(snapshot, symbol)?,
            supertypes: List::empty(),
            library_supertypes: Vec::new(),
            subtypes: List::empty(),
            overridden: List::empty(),
            overrides: List::empty(),
        };
        if symbol.kind.is_type() {
            let overrides = overrides_by_type(snapshot, symbol)?;
            hierarchy.supertypes =
                list(snapshot, tree(snapshot, symbol, inheritance::direct_supertypes)?, &FxHashMap::default(), page)?;
            hierarchy.subtypes =
                list(snapshot, tree(snapshot, symbol, inheritance::direct_subtypes)?, &overrides, page)?;
            let outside = inheritance::library_ancestors(snapshot, symbol.id)?;
            hierarchy.library_supertypes = outside.iter().map(|name| name.qualified.clone()).collect();
            hierarchy.library_supertypes.sort_unstable();
            hierarchy.library_supertypes.dedup();
        } else {
            let none = FxHashMap::default();
            let bases = methods(snapshot, inheritance::bases_of(snapshot, symbol.id)?)?;
            hierarchy.overridden = list(snapshot, bases, &none, page)?;
            hierarchy.overrides = list(snapshot, overrides_of(snapshot, symbol.id)?, &none, page)?;
        }
        Ok(hierarchy)
    })?;
    Ok(answer.lacking(unknown))
}

fn list(
    snapshot: &Snapshot,
    edges: Vec<Edge>,
    overrides: &FxHashMap<SymbolId, Vec<Edge>>,
    page: Page,
) -> Result<List<Relative>> {
    let edges = narrowing::keep(edges, |(symbol, _, evidence)| {
        narrowing::admits_symbol_if(snapshot, symbol, evidence.is_none_or(Evidence::is_certain))
    })?;
    page.of(&edges, |(symbol, depth, evidence)| {
        let own = overrides.get(&symbol.id).cloned().unwrap_or_default();
        let overrides = list(snapshot, own, &FxHashMap::default(), Page::first(MAX_OVERRIDES))?;
        Ok(Relative { symbol: Definition::new(snapshot, symbol)?, depth: *depth, evidence: *evidence, overrides })
    })
}

/// All the types that `step` leads to, depth first so that the list reads as a tree. Each stands where it is first met.
fn tree(
    snapshot: &Snapshot,
    root: &Symbol,
    step: fn(&Snapshot, &Symbol) -> Result<Vec<Rc<Symbol>>>,
) -> Result<Vec<Edge>> {
    let (mut found, mut seen) = (Vec::new(), FxHashSet::default());
    let mut pending = vec![(Rc::new(root.clone()), 0)];
    while let Some((near, depth)) = pending.pop() {
        if seen.insert(near.id) {
            pending.extend(step(snapshot, &near)?.into_iter().rev().map(|far| (far, depth + 1)));
            found.extend((depth > 0).then_some((near, depth, None)));
        }
    }
    Ok(found)
}

/// The overrides of a type's methods, by the type that holds each.
fn overrides_by_type(snapshot: &Snapshot, supertype: &Symbol) -> Result<FxHashMap<SymbolId, Vec<Edge>>> {
    let mut by_type = FxHashMap::<_, Vec<_>>::default();
    for member in members::contents_of(snapshot, supertype)? {
        for edge in overrides_of(snapshot, member.id)? {
            if let Some(owner) = members::owner_of(snapshot, &edge.0)? {
                by_type.entry(owner.id).or_default().push(edge);
            }
        }
    }
    Ok(by_type)
}

fn overrides_of(snapshot: &Snapshot, base: SymbolId) -> Result<Vec<Edge>> {
    methods(snapshot, snapshot.store.overrides_of(base)?.iter().map(|edge| (edge.method, edge.evidence)).collect())
}

/// Each of the project's methods once, with its strongest evidence, in reading order.
fn methods(snapshot: &Snapshot, mut ends: Vec<(SymbolId, Evidence)>) -> Result<Vec<Edge>> {
    ends.retain(|(method, _)| method.file().is_some());
    ends.sort_unstable_by(|a, b| b.cmp(a));
    let evidence: FxHashMap<_, _> = ends.into_iter().collect();
    let symbols = evidence.keys().map(|&id| snapshot.store.symbol(id)).collect::<Result<_>>()?;
    let edge = |symbol: Symbol| (Some(evidence[&symbol.id]), Rc::new(symbol));
    Ok(order::by_likelihood(snapshot, symbols)?.into_iter().map(edge).map(|(evidence, it)| (it, 1, evidence)).collect())
}
