//! Propagates a score from what has changed to what depends on it, keeping only the best chain to each symbol.
//!
//! Each edge multiplies the score by a weight below 1. `docs/impact.md` lists the weights.

use std::collections::BinaryHeap;
use std::rc::Rc;

use anyhow::Result;
use rustc_hash::FxHashMap;
use serde::Serialize;

use crate::base::{Evidence, FileId, Position, Role, Symbol, SymbolId, SymbolKind, Use, Via};
use crate::query::lookup::{graph, members};
use crate::query::snapshot::{Cache, Snapshot};

/// A lower score is not passed on, which ends every search.
const MIN_PROPAGATED_SCORE: f32 = 0.002;
/// A further factor for an edge that is only a guess, so that a certain chain of the same length ranks higher.
const GUESS_WEIGHT: f32 = 0.8;
/// The work of looking up a symbol, in units of one edge. It bounds a search among symbols that have few edges.
const LOOKUP_WORK: usize = 12;

/// How a symbol depends on the one before it in a chain.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "snake_case")]
pub enum DependencyKind {
    Calls,
    Dispatches,
    /// Through a callback, or with no call written.
    Triggers,
    /// It defines the function inside itself, or is the class of a method that has no known caller.
    Contains,
    /// It is a test, and the other is its setup or code at the top of its file.
    Shares,
    Uses,
    /// One overrides the other.
    Overrides,
    Imports,
}

impl DependencyKind {
    /// How much of a score an edge passes on. The likelier it is that a change shows in the dependent, the more.
    fn weight(self) -> f32 {
        match self {
            // A call runs the changed code.
            Self::Calls => 0.9,
            // These run it only for some receivers or values.
            Self::Dispatches | Self::Triggers => 0.8,
            // These depend on it with no known call.
            Self::Contains | Self::Shares | Self::Uses => 0.6,
            // An override shares only the signature.
            Self::Overrides => 0.5,
            // An importer may use nothing that has changed.
            Self::Imports => 0.3,
        }
    }

    fn of(site: &Use) -> Self {
        match (site.role, site.via) {
            (Role::Call | Role::Construction, Via::Direct) => Self::Calls,
            (Role::Call, Via::Dispatch) => Self::Dispatches,
            (Role::Call, _) => Self::Triggers,
            (Role::Import, _) => Self::Imports,
            _ => Self::Uses,
        }
    }
}

#[derive(Clone, Copy)]
pub struct DependentEdge {
    pub dependent: SymbolId,
    pub relation: DependencyKind,
    pub is_guess: bool,
    /// It only names a type or links to a route, and so runs nothing of it.
    pub only_names: bool,
}

impl DependentEdge {
    /// Whether running the dependent can run the other.
    pub fn runs(&self) -> bool {
        !self.only_names && !matches!(self.relation, DependencyKind::Overrides | DependencyKind::Imports)
    }
}

#[derive(Clone, Copy)]
pub struct Reached {
    pub score: f32,
    /// The symbol that it depends on, and how. `None` for a seed.
    pub through: Option<(SymbolId, DependentEdge)>,
}

#[derive(Default)]
pub struct Reach {
    pub symbols: FxHashMap<SymbolId, Reached>,
    /// The work ran out before all scores were passed on.
    pub is_cut: bool,
}

impl Reach {
    /// From a symbol back to a seed: each step, with the symbol that it depends on.
    pub fn chain(&self, from: SymbolId) -> impl Iterator<Item = (SymbolId, DependentEdge)> {
        let through = |symbol| self.symbols.get(&symbol).and_then(|reached| reached.through);
        std::iter::successors(through(from), move |&(before, _)| through(before))
    }
}

/// The graph read backwards, cached for the several searches of one question.
pub struct Dependents<'s> {
    pub snapshot: &'s Snapshot<'s>,
    edges: Cache<SymbolId, Rc<[DependentEdge]>>,
    outlines: Cache<FileId, Rc<[Symbol]>>,
}

impl<'s> Dependents<'s> {
    pub fn new(snapshot: &'s Snapshot<'s>) -> Self {
        Self { snapshot, edges: Cache::default(), outlines: Cache::default() }
    }

    /// Follows the edges that `follows` accepts. The highest scores go first, so running out of `work` loses only the
    /// lowest.
    pub fn propagate(
        &self,
        seeds: impl IntoIterator<Item = (SymbolId, f32)>,
        mut work: usize,
        mut follows: impl FnMut(SymbolId, &DependentEdge, f32) -> bool,
    ) -> Result<Reach> {
        let mut reach = Reach::default();
        let mut queue = BinaryHeap::new();
        // The bits of a positive float are ordered as it is. Among equals, the order is that of discovery.
        let mut order = (0..u32::MAX).rev();
        let mut offer = |reach: &mut Reach, queue: &mut BinaryHeap<_>, symbol, reached: Reached| {
            if reach.symbols.get(&symbol).is_none_or(|known| known.score < reached.score) {
                reach.symbols.insert(symbol, reached);
                queue.push((reached.score.to_bits(), order.next(), symbol));
            }
        };
        seeds
            .into_iter()
            .for_each(|(seed, score)| offer(&mut reach, &mut queue, seed, Reached { score, through: None }));
        while let Some((bits, _, symbol)) = queue.pop() {
            let Reached { score, through } = reach.symbols[&symbol];
            // A chain ends at an override or an import: a user of a base method or of a file need not use what lies
            // behind it.
            let is_end = through
                .is_some_and(|(_, edge)| matches!(edge.relation, DependencyKind::Overrides | DependencyKind::Imports));
            if bits != score.to_bits() || is_end || score < MIN_PROPAGATED_SCORE {
                continue;
            }
            if work == 0 {
                reach.is_cut = true;
                break;
            }
            let edges = self.of(symbol)?;
            work = work.saturating_sub(LOOKUP_WORK + edges.len());
            for edge in edges.iter().filter(|edge| edge.relation != DependencyKind::Overrides || through.is_none()) {
                let score = score * edge.relation.weight() * if edge.is_guess { GUESS_WEIGHT } else { 1.0 };
                if follows(symbol, edge, score) {
                    offer(&mut reach, &mut queue, edge.dependent, Reached { score, through: Some((symbol, *edge)) });
                }
            }
        }
        Ok(reach)
    }

    pub fn of(&self, symbol: SymbolId) -> Result<Rc<[DependentEdge]>> {
        self.edges.get_or_load(symbol, || Ok(self.find(&*self.snapshot.symbol(symbol)?)?.into()))
    }

    fn find(&self, symbol: &Symbol) -> Result<Vec<DependentEdge>> {
        let (snapshot, mut edges) = (self.snapshot, Vec::new());
        let certain = |dependent, relation| DependentEdge { dependent, relation, is_guess: false, only_names: false };
        for site in graph::edges_to(snapshot, symbol.id)?.iter().filter(|site| site.role != Role::Declaration) {
            let (relation, is_guess) = (DependencyKind::of(site), site.evidence > Evidence::Scope);
            let dependent = if relation == DependencyKind::Imports {
                site.caller
            } else {
                self.decorated_at(site.caller, site.position)?
            };
            // A test that makes a route's URL goes on to request it, in a way that may not be understood.
            let is_link = symbol.kind == SymbolKind::Route
                && site.role == Role::Reference
                && !snapshot.file_of(site.caller)?.is_test;
            edges.push(DependentEdge { dependent, relation, is_guess, only_names: site.role == Role::Type || is_link });
        }
        if symbol.kind == SymbolKind::Method || symbol.kind == SymbolKind::Property {
            let bases = snapshot.store.overridden_by(symbol.id)?.into_iter().map(|edge| edge.base);
            let family = bases.chain(snapshot.store.overrides_of(symbol.id)?.into_iter().map(|edge| edge.method));
            edges.extend(family.filter(|id| id.file().is_some()).map(|id| certain(id, DependencyKind::Overrides)));
        }
        let is_called = edges.iter().any(|edge| edge.relation != DependencyKind::Overrides);
        if symbol.kind != SymbolKind::Test
            && let Some(outer) = members::owner_of(snapshot, symbol)?
            && (!outer.kind.is_container() || !is_called && outer.kind.is_type() && !symbol.kind.is_data())
        {
            edges.push(certain(outer.id, DependencyKind::Contains));
        }
        if let (Some(file), true) =
            (symbol.id.file(), symbol.kind.is_container() && snapshot.file_of(symbol.id)?.is_test)
        {
            let outline = self.outline(file)?;
            let tests = outline.iter().filter(|test| test.kind == SymbolKind::Test && symbol.encloses(test));
            edges.extend(tests.map(|test| certain(test.id, DependencyKind::Shares)));
        }
        // Sorted by path, since file ids depend on the order of past edits.
        let mut keyed =
            edges.into_iter().map(|edge| Ok((snapshot.file_of(edge.dependent)?, edge))).collect::<Result<Vec<_>>>()?;
        keyed.sort_by(|(a, x), (b, y)| if Rc::ptr_eq(a, b) { x.dependent.cmp(&y.dependent) } else { a.cmp(b) });
        keyed.dedup_by_key(|(_, edge)| (edge.dependent, edge.relation, edge.is_guess, edge.only_names));
        Ok(keyed.into_iter().map(|(_, edge)| edge).collect())
    }

    /// The symbol that a decorator at `at` belongs to, or else `caller`. The index has its call at the top level.
    fn decorated_at(&self, caller: SymbolId, at: Position) -> Result<SymbolId> {
        let Some(file) = caller.file().filter(|_| caller.key() == 0) else { return Ok(caller) };
        let outline = self.outline(file)?;
        let next = outline[..outline.partition_point(|symbol| symbol.start <= at)].last();
        Ok(next.filter(|symbol| at < symbol.position).map_or(caller, |symbol| symbol.id))
    }

    /// In the order of their starts.
    fn outline(&self, file: FileId) -> Result<Rc<[Symbol]>> {
        self.outlines.get_or_load(file, || {
            let mut symbols = self.snapshot.store.symbols_in(file)?;
            symbols.sort_by_key(|symbol| (symbol.start, symbol.position));
            Ok(symbols.into())
        })
    }
}
