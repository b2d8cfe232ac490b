//! Spreads a score from what has changed to what depends on it, keeping only the best way to each symbol.

use std::cell::RefCell;
use std::collections::BinaryHeap;
use std::rc::Rc;

use anyhow::Result;
use rustc_hash::FxHashMap;
use serde::Serialize;

use crate::base::{Evidence, FileId, Position, Role, Symbol, SymbolId, SymbolKind, Use, Via};
use crate::query::Snapshot;

/// A score below this is not passed on.
const FAINTEST: f32 = 0.002;
/// What is left of a step that is only a guess.
const GUESS: f32 = 0.8;
/// What looking a symbol up costs, where each of its dependents costs one.
const LOOKUP_WORK: usize = 12;

/// How a symbol depends on the one before it in a chain.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "snake_case")]
pub enum Relation {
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

impl Relation {
    fn weight(self) -> f32 {
        match self {
            Self::Calls => 0.9,
            Self::Dispatches | Self::Triggers => 0.8,
            Self::Contains | Self::Shares | Self::Uses => 0.6,
            Self::Overrides => 0.5,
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
pub struct Step {
    pub dependent: SymbolId,
    pub relation: Relation,
    pub is_guess: bool,
    /// It only names a type, and so runs nothing of it.
    pub is_annotation: bool,
}

impl Step {
    /// Whether running the dependent can run the other.
    pub fn runs(&self) -> bool {
        !self.is_annotation && !matches!(self.relation, Relation::Overrides | Relation::Imports)
    }
}

#[derive(Clone, Copy)]
pub struct Reached {
    pub score: f32,
    /// The symbol that it depends on, and how. `None` for where the spreading began.
    pub through: Option<(SymbolId, Step)>,
}

#[derive(Default)]
pub struct Reach {
    pub symbols: FxHashMap<SymbolId, Reached>,
    /// The work ran out before the scores did.
    pub is_cut: bool,
}

impl Reach {
    /// From a symbol back to where the spreading began: each step, with the symbol that it depends on.
    pub fn chain(&self, from: SymbolId) -> impl Iterator<Item = (SymbolId, Step)> {
        let through = |symbol| self.symbols.get(&symbol).and_then(|reached| reached.through);
        std::iter::successors(through(from), move |&(before, _)| through(before))
    }
}

/// The graph read backwards, remembered for the several searches of one question.
pub struct Dependents<'s> {
    pub snapshot: &'s Snapshot<'s>,
    steps: RefCell<FxHashMap<SymbolId, Rc<[Step]>>>,
    outlines: RefCell<FxHashMap<FileId, Rc<[Symbol]>>>,
}

impl<'s> Dependents<'s> {
    pub fn new(snapshot: &'s Snapshot<'s>) -> Self {
        Self { snapshot, steps: RefCell::default(), outlines: RefCell::default() }
    }

    /// The strongest come first, so a bound on the `work` loses only the faintest.
    pub fn spread(
        &self,
        seeds: impl IntoIterator<Item = (SymbolId, f32)>,
        mut work: usize,
        mut follows: impl FnMut(SymbolId, &Step, f32) -> bool,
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
            // Those who use a base method, or a file, do not for that reason use an override or what the file imports.
            let is_end =
                through.is_some_and(|(_, step)| matches!(step.relation, Relation::Overrides | Relation::Imports));
            if bits != score.to_bits() || is_end || score < FAINTEST {
                continue;
            }
            if work == 0 {
                reach.is_cut = true;
                break;
            }
            let steps = self.of(symbol)?;
            work = work.saturating_sub(LOOKUP_WORK + steps.len());
            for step in steps.iter().filter(|step| step.relation != Relation::Overrides || through.is_none()) {
                let score = score * step.relation.weight() * if step.is_guess { GUESS } else { 1.0 };
                if follows(symbol, step, score) {
                    offer(&mut reach, &mut queue, step.dependent, Reached { score, through: Some((symbol, *step)) });
                }
            }
        }
        Ok(reach)
    }

    pub fn of(&self, symbol: SymbolId) -> Result<Rc<[Step]>> {
        if let Some(known) = self.steps.borrow().get(&symbol) {
            return Ok(known.clone());
        }
        let steps: Rc<[Step]> = self.find(&*self.snapshot.symbol(symbol)?)?.into();
        self.steps.borrow_mut().insert(symbol, steps.clone());
        Ok(steps)
    }

    fn find(&self, symbol: &Symbol) -> Result<Vec<Step>> {
        let (snapshot, mut steps) = (self.snapshot, Vec::new());
        let certain = |dependent, relation| Step { dependent, relation, is_guess: false, is_annotation: false };
        for site in snapshot.edges_to(symbol.id)?.iter().filter(|site| site.role != Role::Declaration) {
            let (relation, is_guess) = (Relation::of(site), site.evidence > Evidence::Scope);
            let dependent = if relation == Relation::Imports {
                site.caller
            } else {
                self.decorated_at(site.caller, site.position)?
            };
            steps.push(Step { dependent, relation, is_guess, is_annotation: site.role == Role::Type });
        }
        if symbol.kind == SymbolKind::Method || symbol.kind == SymbolKind::Property {
            let bases = snapshot.store.overridden_by(symbol.id)?.into_iter().map(|way| way.base);
            let family = bases.chain(snapshot.store.overrides_of(symbol.id)?.into_iter().map(|way| way.method));
            steps.extend(family.filter(|id| id.file().is_some()).map(|id| certain(id, Relation::Overrides)));
        }
        let is_called = steps.iter().any(|step| step.relation != Relation::Overrides);
        if symbol.kind != SymbolKind::Test
            && let Some(outer) = snapshot.owner_of(symbol)?
            && (!outer.kind.is_container() || !is_called && outer.kind.is_type() && !symbol.kind.is_data())
        {
            steps.push(certain(outer.id, Relation::Contains));
        }
        if let (Some(file), true) =
            (symbol.id.file(), symbol.kind.is_container() && snapshot.file_of(symbol.id)?.is_test)
        {
            let outline = self.outline(file)?;
            let tests = outline.iter().filter(|test| test.kind == SymbolKind::Test && symbol.encloses(test));
            steps.extend(tests.map(|test| certain(test.id, Relation::Shares)));
        }
        // A file's ids depend on the order of edits, and its path does not.
        let mut keyed =
            steps.into_iter().map(|step| Ok((snapshot.file_of(step.dependent)?, step))).collect::<Result<Vec<_>>>()?;
        keyed.sort_by(|(a, x), (b, y)| if Rc::ptr_eq(a, b) { x.dependent.cmp(&y.dependent) } else { a.cmp(b) });
        keyed.dedup_by_key(|(_, step)| (step.dependent, step.relation, step.is_guess, step.is_annotation));
        Ok(keyed.into_iter().map(|(_, step)| step).collect())
    }

    /// A decorator runs at the top level or in a class, and yet concerns only what it decorates.
    fn decorated_at(&self, caller: SymbolId, at: Position) -> Result<SymbolId> {
        let Some(file) = caller.file().filter(|_| caller.key() == 0) else { return Ok(caller) };
        let outline = self.outline(file)?;
        let next = outline[..outline.partition_point(|symbol| symbol.start <= at)].last();
        Ok(next.filter(|symbol| at < symbol.position).map_or(caller, |symbol| symbol.id))
    }

    /// In the order of their starts.
    fn outline(&self, file: FileId) -> Result<Rc<[Symbol]>> {
        if let Some(known) = self.outlines.borrow().get(&file) {
            return Ok(known.clone());
        }
        let mut symbols = self.snapshot.store.symbols_in(file)?;
        symbols.sort_by_key(|symbol| (symbol.start, symbol.position));
        Ok(self.outlines.borrow_mut().entry(file).or_insert(symbols.into()).clone())
    }
}
