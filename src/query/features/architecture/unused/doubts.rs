//! Why a symbol with no known use may be in use all the same.

use std::fmt::{self, Display, Formatter};

use anyhow::Result;
use serde::{Deserialize, Serialize};

use crate::base::{RelPathBuf, Symbol, SymbolId, words};
use crate::query::answer::counted;
use crate::query::features::architecture::project_graph::ProjectGraph;
use crate::query::lookup::{conventions, graph, inheritance, members};
use crate::query::snapshot::{CellNumber, Snapshot};
use crate::search::{is_in_word, word_of};

/// What libraries put before a field's name to find a method for that field.
const FIELD_HOOKS: [&str; 9] = ["clean", "filter", "get", "on", "prepare", "render", "resolve", "set", "validate"];

/// The weakest reason comes first.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(tag = "reason", rename_all = "snake_case")]
pub enum PossibleUse {
    /// Another project can name it.
    Public,
    /// It overrides a method of the project, or is overridden.
    Overriding,
    /// The project presents it to others.
    Api,
    /// Its name, or a part from which code may compute it, is in a string, a template, a setting or a macro.
    Mentioned {
        file: RelPathBuf,
        line: u32,
        #[serde(default, skip_serializing_if = "CellNumber::is_none")]
        cell: CellNumber,
    },
    /// It or its type extends a library's type, which may look for it.
    LibraryBase {
        /// Their qualified names. The type that every other extends is left out.
        bases: Vec<String>,
    },
    Decorated,
    Unresolved {
        sites: usize,
    },
}

impl PossibleUse {
    /// Whether such a symbol is in use more often than not.
    pub fn is_likely(&self) -> bool {
        *self > Self::Api
    }

    /// Drops the details, so that two of one kind compare as equal.
    pub fn rank(&self) -> Self {
        match self {
            Self::Mentioned { .. } => {
                Self::Mentioned { file: RelPathBuf::default(), line: 0, cell: CellNumber::default() }
            }
            Self::Unresolved { .. } => Self::Unresolved { sites: 0 },
            other => other.clone(),
        }
    }
}

impl Display for PossibleUse {
    fn fmt(&self, out: &mut Formatter) -> fmt::Result {
        match self {
            Self::Public => write!(out, "other projects can name it"),
            Self::Mentioned { file, line, cell } => write!(out, "its name is written at {file}:{line}{cell}"),
            Self::Overriding => write!(out, "it overrides or is overridden"),
            Self::LibraryBase { bases } if bases.is_empty() => write!(out, "a library's base type may use it"),
            Self::LibraryBase { bases } => write!(out, "a library's base type may use it ({})", bases.join(", ")),
            Self::Decorated => write!(out, "a decorator or attribute may register it"),
            Self::Unresolved { sites } => write!(out, "{} may mean it", counted(*sites, "unresolved site")),
            Self::Api => write!(out, "it is public API"),
        }
    }
}

/// All but a mention, which takes a search of the text.
pub fn possible_uses(project: &ProjectGraph, symbol: &Symbol) -> Result<Vec<PossibleUse>> {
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
        may_be_registered(snapshot, symbol)?.then_some(PossibleUse::Decorated),
    ];
    Ok(possible.into_iter().flatten().collect())
}

/// Whether it takes the place of a method of the project.
pub fn overrides_own(snapshot: &Snapshot, symbol: &Symbol) -> Result<bool> {
    Ok(snapshot.store.overridden_by(symbol.id)?.iter().any(|edge| edge.base.file().is_some()))
}

fn may_be_registered(snapshot: &Snapshot, symbol: &Symbol) -> Result<bool> {
    let inert = snapshot.adapter_of(symbol.id)?.and_then(|adapter| adapter.spec.entries.inert.as_ref());
    Ok(conventions::annotations_of(snapshot, symbol)?.lines().any(|line| !inert.is_some_and(|it| it.is_match(line))))
}

fn library_base(snapshot: &Snapshot, symbol: &Symbol) -> Result<Option<PossibleUse>> {
    let root = snapshot.adapter_of(symbol.id)?.and_then(|adapter| adapter.spec.library.root_type.as_ref());
    let overrides = snapshot.store.overridden_by(symbol.id)?;
    let owner = overrides.iter().find(|edge| edge.base.file().is_none()).map(|edge| edge.subtype);
    let is_hook = conventions::follows(snapshot, symbol, |entries| &entries.hooks)?;
    let Some(subtype) = symbol.kind.is_type().then_some(symbol.id).or(owner) else {
        return Ok(is_hook.then_some(PossibleUse::LibraryBase { bases: Vec::new() }));
    };
    let ancestors = inheritance::library_ancestors(snapshot, subtype)?;
    let mut bases: Vec<_> = ancestors.iter().map(|it| it.qualified.clone()).filter(|it| Some(it) != root).collect();
    bases.sort_unstable();
    let may_be_sought = match symbol.kind.is_type() {
        true => !bases.is_empty(),
        false => is_hook || looks_like_a_hook(snapshot, symbol)? || exists_to_override(snapshot, subtype)?,
    };
    Ok(may_be_sought.then_some(PossibleUse::LibraryBase { bases }))
}

/// The members of a library's type are not known, so any method of a subtype may override one. A library's names are
/// short or protected, recur in other classes, are passed on to the base, or are made from a field's name, as
/// `validate_email` is.
fn looks_like_a_hook(snapshot: &Snapshot, method: &Symbol) -> Result<bool> {
    let (name, Some(file)) = (word_of(&method.name), method.id.file()) else { return Ok(false) };
    let text = snapshot.unshown_text(file)?;
    let body = (method.position.line + 1..=method.end.line).map(|line| text.line(line));
    let is_field = |field: &str| snapshot.store.members(file, method.container(), field).map(|found| !found.is_empty());
    Ok(words(name).count() == 1
        || method.signature.split(' ').any(|modifier| modifier == "protected")
        || snapshot.store.symbols_named(&method.name)?.iter().any(|other| other.container() != method.container())
        || body.flat_map(|line| line.split(|letter| !is_in_word(letter))).any(|word| word == name || word == "super")
        || name
            .split_once('_')
            .filter(|(verb, _)| FIELD_HOOKS.contains(verb))
            .map_or(Ok(false), |(_, field)| is_field(field))?)
}

/// Whether a class directly extends a library's type that the adapter knows nothing of, and most of its methods have no
/// user.
fn exists_to_override(snapshot: &Snapshot, class: SymbolId) -> Result<bool> {
    let (Some(adapter), class) = (snapshot.adapter_of(class)?, snapshot.symbol(class)?) else { return Ok(false) };
    let library = &adapter.spec.library;
    let mut has_unknown_base = false;
    for &base in snapshot.ancestors(class.id)?.iter() {
        let Some(name) = snapshot.library_name(base)? else { continue };
        let is_known = library.is_root(name.last_step()) || library.package_of(name.last_step()).is_some();
        has_unknown_base |= !is_known && inheritance::is_directly_below(snapshot, class.id, base)?;
    }
    if !has_unknown_base {
        return Ok(false);
    }
    let methods = members::contents_of(snapshot, &class)?.into_iter().filter(|it| members::is_callable(it.kind));
    let users = methods.map(|method| snapshot.store.user_count(method.id, 1)).collect::<Result<Vec<_>>>()?;
    Ok(users.iter().filter(|&&count| count == 0).count() * 2 >= users.len())
}
