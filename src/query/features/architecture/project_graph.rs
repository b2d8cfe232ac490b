//! The project's source as one graph in memory, without tests and generated code.
//!
//! Files and symbols are numbered by path and place, never by id, so that results do not depend on an index's history.

use std::collections::hash_map::Entry;

use anyhow::Result;
use rustc_hash::FxHashMap;

use super::area::Area;
use crate::base::{Evidence, RelPath, Role, Symbol, SymbolId, SymbolKind, Use, Via};
use crate::query::answer::Definition;
use crate::query::lookup::entry_points::EntryPoints;
use crate::query::lookup::{conventions, graph};
use crate::query::snapshot::Snapshot;

pub struct ProjectGraph<'a> {
    pub snapshot: &'a Snapshot<'a>,
    pub area: &'a Area,
    pub entry_points: EntryPoints<'a>,
    pub nodes: Vec<SymbolNode>,
    /// Pairs of a symbol and one that it names, except by an import, a callback or a guess. Sorted, and each pair once.
    pub uses: Vec<(usize, usize)>,
    /// What each symbol calls, through dispatch. In order, and each callee once.
    pub calls: Vec<Vec<CallEdge>>,
}

pub struct SymbolNode {
    pub symbol: Symbol,
    /// Its place in `Area::sources`.
    pub file: usize,
    pub is_in_area: bool,
    /// The outermost type or function around it, or else itself.
    pub top: usize,
    /// It lies within a function or a value.
    pub is_local: bool,
}

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub struct CallEdge {
    pub callee: usize,
    pub evidence: Evidence,
    pub via: Via,
}

impl<'a> ProjectGraph<'a> {
    pub fn of(snapshot: &'a Snapshot<'a>, area: &'a Area) -> Result<Self> {
        let _stage = tracing::debug_span!("project_graph").entered();
        let mut project = Self::without_edges(snapshot, area)?;
        project.add_edges()?;
        Ok(project)
    }

    pub fn without_edges(snapshot: &'a Snapshot<'a>, area: &'a Area) -> Result<Self> {
        let mut project = Self {
            snapshot,
            area,
            entry_points: EntryPoints::new(snapshot),
            nodes: Vec::new(),
            uses: Vec::new(),
            calls: Vec::new(),
        };
        (0..area.sources.len()).try_for_each(|file| project.add_symbols(file))?;
        Ok(project)
    }

    fn add_symbols(&mut self, file: usize) -> Result<()> {
        let record = &self.area.sources[file];
        let mut symbols = self.snapshot.store.all_symbols_in(record.id)?;
        // A container comes before its members, even where they are written above it.
        symbols.sort_by_cached_key(|symbol| (symbol.container().matches('.').count(), symbol.position, symbol.id));
        // `None` stands for test code.
        let mut containers: FxHashMap<String, Option<usize>> = FxHashMap::default();
        for symbol in symbols {
            let container = symbol.container().strip_suffix('.').and_then(|name| containers.get(name)).copied();
            let is_test = container == Some(None) || conventions::is_test_code(self.snapshot, &symbol)?;
            let own = self.nodes.len();
            containers.entry(symbol.qualified.clone()).or_insert((!is_test).then_some(own));
            if !is_test {
                let outer = container.flatten().map(|outer| &self.nodes[outer]);
                let top = outer.filter(|outer| outer.symbol.kind != SymbolKind::Module).map_or(own, |outer| outer.top);
                let is_local = outer.is_some_and(|outer| outer.is_local || !outer.symbol.kind.is_container());
                self.nodes.push(SymbolNode { symbol, file, is_in_area: self.area.holds(&record.path), top, is_local });
            }
        }
        Ok(())
    }

    fn add_edges(&mut self) -> Result<()> {
        let numbers: FxHashMap<SymbolId, usize> = self.nodes.iter().map(|node| node.symbol.id).zip(0..).collect();
        let mut dispatches: FxHashMap<_, Vec<CallEdge>> = FxHashMap::default();
        let call_of =
            |edge: &Use| Some(CallEdge { callee: *numbers.get(&edge.target)?, evidence: edge.evidence, via: edge.via });
        self.calls = vec![Vec::new(); self.nodes.len()];
        for file in &self.area.sources {
            for site in self.snapshot.store.uses_in(file.id)? {
                let Some(&user) = numbers.get(&site.caller) else { continue };
                let is_named = !matches!(site.role, Role::Import | Role::Declaration) && site.via != Via::Callback;
                if is_named && site.evidence.is_certain() {
                    self.uses.extend(numbers.get(&site.target).map(|&used| (user, used)));
                }
                if site.role == Role::Call {
                    let calls = match dispatches.entry((site.target, site.receiver, site.via, site.evidence)) {
                        Entry::Occupied(known) => known.into_mut(),
                        Entry::Vacant(slot) => {
                            slot.insert(graph::targets_of(self.snapshot, site)?.iter().filter_map(call_of).collect())
                        }
                    };
                    self.calls[user].extend_from_slice(calls);
                }
            }
        }
        self.uses.sort_unstable();
        self.uses.dedup();
        for calls in &mut self.calls {
            calls.sort_unstable();
            calls.dedup_by_key(|call| call.callee);
        }
        Ok(())
    }

    /// For each outermost symbol, how many other files use it or what is in it.
    pub fn using_files(&self) -> Vec<usize> {
        let ends = self.uses.iter().map(|&(user, used)| (self.nodes[used].top, self.nodes[user].file));
        let mut pairs: Vec<_> = ends.filter(|&(top, file)| self.nodes[top].file != file).collect();
        pairs.sort_unstable();
        pairs.dedup();
        let mut counts = vec![0; self.nodes.len()];
        pairs.into_iter().for_each(|(top, _)| counts[top] += 1);
        counts
    }

    /// The symbols in the area, each with its number.
    pub fn in_area(&self) -> impl Iterator<Item = (usize, &SymbolNode)> {
        self.nodes.iter().enumerate().filter(|(_, node)| node.is_in_area)
    }

    pub fn path(&self, file: usize) -> &'a RelPath {
        &self.area.sources[file].path
    }

    pub fn definition(&self, node: usize) -> Result<Definition> {
        Definition::new(self.snapshot, &self.nodes[node].symbol)
    }
}
