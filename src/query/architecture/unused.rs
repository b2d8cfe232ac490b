//! The symbols with no known use, each with what could still reach it.

use std::cmp::Reverse;
use std::collections::BTreeSet;

use anyhow::Result;
use rustc_hash::FxHashMap;
use serde::{Deserialize, Serialize};

use super::survey::{Node, Survey};
use crate::base::{Role, Symbol, SymbolId, SymbolKind, Use};
use crate::query::answer::Definition;
use crate::query::snapshot::entries::EntryKind;
use crate::query::{Cell, List, Page, Snapshot, is_callable};
use crate::store::FileState;

/// With this many users, a symbol counts as used without a look at each.
const MANY_USERS: u32 = 32;

#[derive(Debug, Serialize, Deserialize)]
pub struct Unused {
    /// Those that least could reach come first, and among them the longest.
    pub symbols: List<Candidate>,
    /// How many of them have nothing in `could_reach`.
    pub without_doubt: usize,
    /// How many more are left out because the language, a library or a framework runs them.
    pub run_from_outside: usize,
}

#[derive(Debug, Serialize, Deserialize)]
pub struct Candidate {
    pub symbol: Definition,
    pub could_reach: Vec<Doubt>,
}

/// Why a symbol may be in use all the same. The weakest reason comes first.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(tag = "reason", rename_all = "snake_case")]
pub enum Doubt {
    /// Another project can name it.
    Public,
    /// Its name is written somewhere else, perhaps in a string or a macro.
    Mentioned {
        file: String,
        line: u32,
        #[serde(default, skip_serializing_if = "Cell::is_none")]
        cell: Cell,
    },
    /// It overrides a method of the project, or is overridden.
    Overriding,
    /// It or its type extends a library's type, which may look for it.
    LibraryBase,
    Decorated,
    Unresolved {
        sites: usize,
    },
    /// The project presents it to others.
    Api,
}

pub fn unused(survey: &Survey, page: Page) -> Result<Unused> {
    let snapshot = survey.snapshot;
    let (idle, run_from_outside) = idle(survey)?;
    let mut mentions = mentions(survey, &idle)?;
    let mut found = Vec::new();
    for at in idle {
        let mut doubts = doubts(snapshot, &survey.nodes[at].symbol)?;
        // An unresolved site is a mention too.
        let is_said = doubts.iter().any(|doubt| matches!(doubt, Doubt::Unresolved { .. }));
        doubts.extend(mentions.remove(&at).filter(|_| !is_said));
        doubts.sort_by(|a, b| b.cmp(a));
        found.push((at, doubts));
    }
    found.sort_by_cached_key(|(at, doubts)| {
        let symbol = &survey.nodes[*at].symbol;
        (doubts.iter().map(Doubt::rank).collect::<Vec<_>>(), Reverse(symbol.end.line.saturating_sub(symbol.start.line)))
    });
    Ok(Unused {
        without_doubt: found.iter().filter(|(_, doubts)| doubts.is_empty()).count(),
        symbols: page.of(&found, |(at, doubts)| {
            Ok(Candidate { symbol: survey.definition(*at)?, could_reach: doubts.clone() })
        })?,
        run_from_outside,
    })
}

/// The symbols with no use, and the number of those that need none.
fn idle(survey: &Survey) -> Result<(Vec<usize>, usize)> {
    let snapshot = survey.snapshot;
    let (mut idle, mut run_from_outside) = (BTreeSet::new(), 0);
    for (at, node) in survey.in_scope() {
        let symbol = &node.symbol;
        let is_idle =
            is_judged(node, at) && !is_used_outside(snapshot, symbol, symbol)? && !snapshot.is_declaration(symbol)?;
        let is_entry = is_idle && snapshot.entry_kind(symbol)?.is_some_and(|kind| kind != EntryKind::Public);
        // A type, which comes before its members, is needed if one of them is.
        if idle.contains(&node.top) && (is_entry || is_used_outside(snapshot, symbol, &survey.nodes[node.top].symbol)?)
        {
            idle.remove(&node.top);
        }
        if is_entry || is_idle && is_run_implicitly(snapshot, symbol)? {
            run_from_outside += 1;
        } else if is_idle && !may_be_imported(snapshot, symbol)? {
            idle.insert(at);
        }
    }
    // An unused type stands for its members.
    let is_outermost = |&at: &usize| survey.nodes[at].top == at || !idle.contains(&survey.nodes[at].top);
    Ok((idle.iter().copied().filter(is_outermost).collect(), run_from_outside))
}

/// Whether code uses its name from a module that was not found, and which may well be its own.
fn may_be_imported(snapshot: &Snapshot, symbol: &Symbol) -> Result<bool> {
    let is_use = |site: &Use| site.receiver == Some(SymbolId::UNRESOLVED_MODULE) && site.role != Role::Import;
    Ok(snapshot.possible_uses_of(symbol.id, &[])?.iter().any(is_use))
}

impl Doubt {
    /// Drops the details, so that doubts of one sort compare as equal.
    fn rank(&self) -> Self {
        match self {
            Self::Mentioned { .. } => Self::Mentioned { file: String::new(), line: 0, cell: Cell::default() },
            Self::Unresolved { .. } => Self::Unresolved { sites: 0 },
            other => other.clone(),
        }
    }
}

/// Fields and variants are read by serialisers and patterns that leave no trace, a type stands for its constructors,
/// and a local function is often a value whose name nothing needs.
fn is_judged(node: &Node, at: usize) -> bool {
    let is_of_kind = match node.symbol.kind {
        SymbolKind::Function | SymbolKind::Variable | SymbolKind::Type => node.top == at,
        SymbolKind::Constructor => false,
        kind => kind.is_type() || is_callable(kind),
    };
    is_of_kind && !node.is_local && !node.symbol.name.starts_with('<')
}

/// Whether anything outside `bounds` uses `symbol`, tests included. To import or declare it is not to use it.
fn is_used_outside(snapshot: &Snapshot, symbol: &Symbol, bounds: &Symbol) -> Result<bool> {
    if snapshot.store.user_count(symbol.id, MANY_USERS)? == MANY_USERS {
        return Ok(true);
    }
    let uses = snapshot.uses_of(symbol.id)?.into_iter();
    for Use { caller, .. } in uses.filter(|site| !matches!(site.role, Role::Import | Role::Declaration)) {
        if caller.file() != bounds.id.file() || caller.key() == 0 || !bounds.encloses(&*snapshot.symbol(caller)?) {
            return Ok(true);
        }
    }
    Ok(false)
}

fn is_run_implicitly(snapshot: &Snapshot, symbol: &Symbol) -> Result<bool> {
    Ok(snapshot.follows(symbol, |entries| &entries.runtime)?
        || snapshot.follows(symbol, |entries| &entries.implementation)? && !overrides_own(snapshot, symbol)?)
}

/// Whether it takes the place of a method of the project.
fn overrides_own(snapshot: &Snapshot, symbol: &Symbol) -> Result<bool> {
    Ok(snapshot.store.overridden_by(symbol.id)?.iter().any(|way| way.base.file().is_some()))
}

fn doubts(snapshot: &Snapshot, symbol: &Symbol) -> Result<Vec<Doubt>> {
    let sites = snapshot.possible_uses_of(symbol.id, &[])?.len();
    let is_overriding = overrides_own(snapshot, symbol)? || !snapshot.store.overrides_of(symbol.id)?.is_empty();
    let exposure = match snapshot.is_api(symbol)? {
        true => Some(Doubt::Api),
        false => snapshot.outermost_if_public(symbol)?.map(|_| Doubt::Public),
    };
    let doubts = [
        exposure,
        (sites > 0).then_some(Doubt::Unresolved { sites }),
        is_overriding.then_some(Doubt::Overriding),
        has_library_base(snapshot, symbol)?.then_some(Doubt::LibraryBase),
        (!snapshot.annotations_of(symbol)?.is_empty()).then_some(Doubt::Decorated),
    ];
    Ok(doubts.into_iter().flatten().collect())
}

/// What a library's type declares is not known, so the index takes every method below one for a possible override.
fn has_library_base(snapshot: &Snapshot, symbol: &Symbol) -> Result<bool> {
    if !symbol.kind.is_type() {
        return Ok(snapshot.store.overridden_by(symbol.id)?.iter().any(|way| way.base.file().is_none()));
    }
    let adapter = snapshot.adapters.for_source(&snapshot.file_of(symbol.id)?.path);
    let root = adapter.and_then(|it| Some(SymbolId::library_type(it.name, it.spec.library.root_type.as_ref()?)));
    Ok(snapshot.ancestors(symbol.id)?.iter().any(|&base| base.file().is_none() && Some(base) != root))
}

/// For each symbol, the first other place in any source file where its name is written.
fn mentions(survey: &Survey, idle: &[usize]) -> Result<FxHashMap<usize, Doubt>> {
    let mut sought: FxHashMap<&str, Vec<usize>> = FxHashMap::default();
    idle.iter().for_each(|&at| sought.entry(&survey.nodes[at].symbol.name).or_default().push(at));
    let mut found = FxHashMap::default();
    for file in survey.snapshot.store.files()?.into_iter().filter(|file| file.state == FileState::Parsed) {
        if sought.is_empty() {
            break;
        }
        let Some(text) = survey.snapshot.workspace.text(&file.path, survey.snapshot.adapters) else { continue };
        let cells = survey.snapshot.cells_of(file.id)?;
        let code: Vec<_> = cells.iter().flat_map(|cells| cells.all_lines()).collect();
        let plain = (1..).zip(text.as_str().split('\n')).take_while(|_| cells.is_none());
        let plain = plain.map(|(number, text)| (number, Cell::default(), text));
        for (line, cell, words) in plain.chain(code.iter().map(|line| (line.number, line.cell, line.text.as_str()))) {
            for word in words.split(|letter: char| !letter.is_alphanumeric() && letter != '_') {
                let Some(same_named) = sought.get(word) else { continue };
                let defines = |&at: &usize| {
                    let Symbol { id, start, end, .. } = survey.nodes[at].symbol;
                    id.file() == Some(file.id) && (start.line..=end.line).contains(&line)
                };
                if !same_named.iter().any(defines) {
                    let mention = Doubt::Mentioned { file: file.path.clone(), line, cell };
                    found.extend(sought.remove(word).into_iter().flatten().map(|at| (at, mention.clone())));
                }
            }
        }
    }
    Ok(found)
}
