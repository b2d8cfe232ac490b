//! The symbols with no known use, each with what could still reach it.

use std::cmp::Reverse;
use std::collections::BTreeSet;

use anyhow::Result;
use rustc_hash::FxHashMap;
use serde::{Deserialize, Serialize};

use super::project_graph::{ProjectGraph, SymbolNode};
use crate::base::{RelPathBuf, Role, Symbol, SymbolId, SymbolKind, Use};
use crate::query::answer::{Definition, List, Page};
use crate::query::lookup::entry_points::EntryKind;
use crate::query::lookup::members::is_callable;
use crate::query::lookup::source::Line;
use crate::query::lookup::{conventions, graph, inheritance};
use crate::query::snapshot::{CellNumber, Snapshot};

/// With this many users, a symbol counts as used without a look at each. So many are hardly all inside it.
const MAX_USERS_INSPECTED: u32 = 32;

#[derive(Debug, Serialize, Deserialize)]
pub struct Unused {
    /// Those with the weakest possible uses come first, and among them the longest.
    pub symbols: List<UnusedSymbol>,
    /// How many of them have nothing in `could_reach`.
    pub without_doubt: usize,
    /// How many more are left out because the language, a library or a framework runs them.
    pub run_from_outside: usize,
}

#[derive(Debug, Serialize, Deserialize)]
pub struct UnusedSymbol {
    pub symbol: Definition,
    pub could_reach: Vec<PossibleUse>,
}

/// Why a symbol may be in use all the same. The weakest reason comes first.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(tag = "reason", rename_all = "snake_case")]
pub enum PossibleUse {
    /// Another project can name it.
    Public,
    /// Its name is written somewhere else, perhaps in a string or a macro.
    Mentioned {
        file: RelPathBuf,
        line: u32,
        #[serde(default, skip_serializing_if = "CellNumber::is_none")]
        cell: CellNumber,
    },
    /// It overrides a method of the project, or is overridden.
    Overriding,
    /// It or its type extends a library's type, which may look for it.
    LibraryBase {
        /// Their qualified names. The type that every other extends is left out.
        bases: Vec<String>,
    },
    Decorated,
    Unresolved {
        sites: usize,
    },
    /// The project presents it to others.
    Api,
}

pub fn unused(project: &ProjectGraph, page: Page) -> Result<Unused> {
    let (unreferenced, run_from_outside) = unreferenced_symbols(project)?;
    let mut mentions = mentions(project, &unreferenced)?;
    let mut found = Vec::new();
    for at in unreferenced {
        let mut possible = possible_uses(project, &project.nodes[at].symbol)?;
        // An unresolved site is a mention too.
        let has_unresolved = possible.iter().any(|possible_use| matches!(possible_use, PossibleUse::Unresolved { .. }));
        possible.extend(mentions.remove(&at).filter(|_| !has_unresolved));
        possible.sort_by(|a, b| b.cmp(a));
        found.push((at, possible));
    }
    found.sort_by_cached_key(|(at, possible)| {
        let symbol = &project.nodes[*at].symbol;
        (
            possible.iter().map(PossibleUse::rank).collect::<Vec<_>>(),
            Reverse(symbol.end.line.saturating_sub(symbol.start.line)),
        )
    });
    Ok(Unused {
        without_doubt: found.iter().filter(|(_, possible)| possible.is_empty()).count(),
        symbols: page.of(&found, |(at, possible)| {
            Ok(UnusedSymbol { symbol: project.definition(*at)?, could_reach: possible.clone() })
        })?,
        run_from_outside,
    })
}

/// The symbols with no use, and the number of those that need none.
fn unreferenced_symbols(project: &ProjectGraph) -> Result<(Vec<usize>, usize)> {
    let snapshot = project.snapshot;
    let (mut unreferenced, mut run_from_outside) = (BTreeSet::new(), 0);
    for (at, node) in project.in_area() {
        let symbol = &node.symbol;
        let is_unreferenced = can_be_reported(node, at)
            && !is_used_outside(snapshot, symbol, symbol)?
            && !conventions::is_declaration(snapshot, symbol)?;
        let is_entry =
            is_unreferenced && project.entry_points.kind_of(symbol)?.is_some_and(|kind| kind != EntryKind::Public);
        // A type, which comes before its members, is needed if one of them is.
        if unreferenced.contains(&node.top)
            && (is_entry || is_used_outside(snapshot, symbol, &project.nodes[node.top].symbol)?)
        {
            unreferenced.remove(&node.top);
        }
        if is_entry || is_unreferenced && is_run_implicitly(snapshot, symbol)? {
            run_from_outside += 1;
        } else if is_unreferenced && !may_be_imported(snapshot, symbol)? {
            unreferenced.insert(at);
        }
    }
    // An unused type stands for its members.
    let is_outermost = |&at: &usize| project.nodes[at].top == at || !unreferenced.contains(&project.nodes[at].top);
    Ok((unreferenced.iter().copied().filter(is_outermost).collect(), run_from_outside))
}

/// Whether code uses the name from a module that was not found, which may be the symbol's module.
fn may_be_imported(snapshot: &Snapshot, symbol: &Symbol) -> Result<bool> {
    let is_use = |site: &Use| site.receiver == Some(SymbolId::UNRESOLVED_MODULE) && site.role != Role::Import;
    Ok(graph::possible_uses_of(snapshot, symbol.id, &[])?.iter().any(is_use))
}

impl PossibleUse {
    /// Drops the details, so that two of one kind compare as equal.
    fn rank(&self) -> Self {
        match self {
            Self::Mentioned { .. } => {
                Self::Mentioned { file: RelPathBuf::default(), line: 0, cell: CellNumber::default() }
            }
            Self::Unresolved { .. } => Self::Unresolved { sites: 0 },
            other => other.clone(),
        }
    }
}

/// Fields and variants are not reported, since serialisers and patterns read them without a trace. Nor are constructors,
/// for which their type stands, or local functions, whose names often have no use.
fn can_be_reported(node: &SymbolNode, at: usize) -> bool {
    let is_of_kind = match node.symbol.kind {
        SymbolKind::Function | SymbolKind::Variable | SymbolKind::Type => node.top == at,
        SymbolKind::Constructor => false,
        kind => kind.is_type() || is_callable(kind),
    };
    is_of_kind && !node.is_local && !node.symbol.name.starts_with('<')
}

/// Whether anything outside `bounds` uses `symbol`, tests included. To import or declare it is not to use it.
fn is_used_outside(snapshot: &Snapshot, symbol: &Symbol, bounds: &Symbol) -> Result<bool> {
    if snapshot.store.user_count(symbol.id, MAX_USERS_INSPECTED)? == MAX_USERS_INSPECTED {
        return Ok(true);
    }
    let uses = graph::uses_of(snapshot, symbol.id)?.into_iter();
    for Use { caller, .. } in uses.filter(|site| !matches!(site.role, Role::Import | Role::Declaration)) {
        if caller.file() != bounds.id.file() || caller.key() == 0 || !bounds.encloses(&*snapshot.symbol(caller)?) {
            return Ok(true);
        }
    }
    Ok(false)
}

fn is_run_implicitly(snapshot: &Snapshot, symbol: &Symbol) -> Result<bool> {
    Ok(conventions::follows(snapshot, symbol, |entries| &entries.runtime)?
        || conventions::follows(snapshot, symbol, |entries| &entries.implementation)?
            && !overrides_own(snapshot, symbol)?)
}

/// Whether it takes the place of a method of the project.
fn overrides_own(snapshot: &Snapshot, symbol: &Symbol) -> Result<bool> {
    Ok(snapshot.store.overridden_by(symbol.id)?.iter().any(|edge| edge.base.file().is_some()))
}

fn possible_uses(project: &ProjectGraph, symbol: &Symbol) -> Result<Vec<PossibleUse>> {
    let snapshot = project.snapshot;
    let sites = graph::possible_uses_of(snapshot, symbol.id, &[])?.len();
    let is_overriding = overrides_own(snapshot, symbol)? || !snapshot.store.overrides_of(symbol.id)?.is_empty();
    let exposure = match project.entry_points.is_api(symbol)? {
        true => Some(PossibleUse::Api),
        false => conventions::outermost_if_public(snapshot, symbol)?.map(|_| PossibleUse::Public),
    };
    let possible = [
        exposure,
        (sites > 0).then_some(PossibleUse::Unresolved { sites }),
        is_overriding.then_some(PossibleUse::Overriding),
        library_base(snapshot, symbol)?,
        (!conventions::annotations_of(snapshot, symbol)?.is_empty()).then_some(PossibleUse::Decorated),
    ];
    Ok(possible.into_iter().flatten().collect())
}

/// The members of a library's type are not known, so any method of a subtype may override one.
fn library_base(snapshot: &Snapshot, symbol: &Symbol) -> Result<Option<PossibleUse>> {
    let root = snapshot.adapter_of(symbol.id)?.and_then(|adapter| adapter.spec.library.root_type.as_ref());
    let overrides = snapshot.store.overridden_by(symbol.id)?;
    let owner = overrides.iter().find(|edge| edge.base.file().is_none()).map(|edge| edge.subtype);
    let Some(subtype) = symbol.kind.is_type().then_some(symbol.id).or(owner) else { return Ok(None) };
    let ancestors = inheritance::library_ancestors(snapshot, subtype)?;
    let mut bases: Vec<_> = ancestors.iter().map(|it| it.qualified.clone()).filter(|it| Some(it) != root).collect();
    bases.sort_unstable();
    Ok((!bases.is_empty() || !symbol.kind.is_type()).then_some(PossibleUse::LibraryBase { bases }))
}

/// For each symbol, the first other place in any source file where its name is written.
fn mentions(project: &ProjectGraph, unreferenced: &[usize]) -> Result<FxHashMap<usize, PossibleUse>> {
    let mut by_name: FxHashMap<&str, Vec<usize>> = FxHashMap::default();
    unreferenced.iter().for_each(|&at| by_name.entry(&project.nodes[at].symbol.name).or_default().push(at));
    let mut found = FxHashMap::default();
    for file in project.snapshot.parsed_files()? {
        if by_name.is_empty() {
            break;
        }
        let Some(text) = project.snapshot.workspace.text(&file.path, project.snapshot.adapters) else { continue };
        let cells = project.snapshot.notebook(file.id)?;
        let code: Vec<_> = cells.iter().flat_map(|cells| cells.all_lines()).map(Line::from).collect();
        let plain = (1..).zip(text.as_str().split('\n')).take_while(|_| cells.is_none());
        let plain = plain.map(|(number, text)| (number, CellNumber::default(), text));
        for (line, cell, words) in plain.chain(code.iter().map(|line| (line.number, line.cell, line.text.as_str()))) {
            for word in words.split(|letter: char| !letter.is_alphanumeric() && letter != '_') {
                let Some(same_named) = by_name.get(word) else { continue };
                let defines = |&at: &usize| {
                    let Symbol { id, start, end, .. } = project.nodes[at].symbol;
                    id.file() == Some(file.id) && (start.line..=end.line).contains(&line)
                };
                if !same_named.iter().any(defines) {
                    let mention = PossibleUse::Mentioned { file: file.path.clone(), line, cell };
                    found.extend(by_name.remove(word).into_iter().flatten().map(|at| (at, mention.clone())));
                }
            }
        }
    }
    Ok(found)
}
