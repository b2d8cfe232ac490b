//! The edges at one symbol.
//!
//! The index stores a call with the method that it names and the type of its receiver. These functions expand dispatch:
//! they add an edge to each override that the call can reach.

use anyhow::Result;

use super::{inheritance, narrowing};
use crate::base::{
    Evidence, FileId, Import, LibrarySymbol, Likeness, Override, Receiver, Role, SymbolId, SymbolKind, Use, Via,
};
use crate::language::spec::entries::LazyRegex;
use crate::query::snapshot::Snapshot;
use crate::store::DamageError;

/// The calls that can run `symbol`. For a file, the calls into it from other files.
pub fn calls_to(snapshot: &Snapshot, symbol: SymbolId) -> Result<Vec<Use>> {
    let mut calls = Vec::new();
    let whole_file = symbol.file().filter(|_| symbol.key() == 0);
    match whole_file {
        None => calls = edges_to(snapshot, symbol)?,
        Some(file) => {
            // A template is called as a whole.
            for member in snapshot.store.all_symbols_in(file)? {
                calls
                    .extend(edges_to(snapshot, member.id)?.into_iter().filter(|call| call.caller.file() != Some(file)));
            }
        }
    }
    calls.retain(|call| call.role == Role::Call || call.role == Role::Construction && whole_file.is_none());
    Ok(strongest(calls))
}

/// The sites that name `symbol`, and the calls that dispatch to it.
pub fn uses_of(snapshot: &Snapshot, symbol: SymbolId) -> Result<Vec<Use>> {
    edges_to(snapshot, symbol).map(strongest)
}

/// As [`uses_of`], but one site may have several edges, as where a function is both named and passed as a callback.
pub fn edges_to(snapshot: &Snapshot, symbol: SymbolId) -> Result<Vec<Use>> {
    if snapshot.library_name(symbol)?.is_some() {
        return library_uses_of(snapshot, symbol);
    }
    let mut uses = snapshot.store.uses_of(symbol)?;
    let mut overridden = snapshot.store.overridden_by(symbol)?;
    overridden.sort_unstable();
    for of_base in overridden.chunk_by(|a, b| a.base == b.base) {
        for call in snapshot.store.uses_of(of_base[0].base)? {
            for overriding in of_base {
                uses.extend(dispatched(snapshot, &call, overriding)?);
            }
        }
    }
    Ok(uses)
}

/// The calls that `symbol` makes to the project's symbols. For a file, all that are written in it.
pub fn calls_by(snapshot: &Snapshot, symbol: SymbolId) -> Result<Vec<Use>> {
    let mut calls = Vec::new();
    for call in sites_of(snapshot, symbol)?.into_iter().filter(|site| site.role == Role::Call) {
        calls.extend(targets_of(snapshot, call)?);
    }
    Ok(strongest(calls))
}

/// The calls that `symbol` makes into libraries. For a file, all that are written in it. Each target is the id that
/// `find::library_symbols` gives, however the call spells it.
pub fn library_calls_by(snapshot: &Snapshot, symbol: SymbolId) -> Result<Vec<Use>> {
    let Some(file) = symbol.file() else { return Ok(Vec::new()) };
    let (all, mut calls) = (snapshot.library_uses_in(file)?, Vec::new());
    let own = all[all.partition_point(|site| site.caller < symbol)..].iter();
    for site in own.take_while(|site| site.caller == symbol || symbol.key() == 0) {
        if site.role == Role::Call {
            calls.push(as_use_of(snapshot, site, &*snapshot.main_spelling(site.target)?)?);
        }
    }
    Ok(strongest(calls))
}

/// The sites that name a library's symbol, under any of its spellings.
fn library_uses_of(snapshot: &Snapshot, symbol: SymbolId) -> Result<Vec<Use>> {
    let (main, mut uses) = (snapshot.main_spelling(symbol)?, Vec::new());
    let named = snapshot.library_spellings_named(main.name.last_step())?;
    for spelling in named.iter().filter(|it| it.family == main.family && main.name.shortens(&it.name)) {
        for file in snapshot.store.library_users(spelling.id)? {
            for site in snapshot.library_uses_in(file)?.iter().filter(|site| site.target == spelling.id) {
                uses.push(Use { target: symbol, ..as_use_of(snapshot, site, &main)? });
            }
        }
    }
    Ok(uses)
}

/// That a longer path leads to the same symbol is a guess: `numpy.ma.sum` is not `numpy.sum`.
fn as_use_of(snapshot: &Snapshot, site: &Use, main: &LibrarySymbol) -> Result<Use> {
    let is_same = site.target == main.id
        || snapshot.library_name(site.target)?.is_some_and(|written| written.steps() == main.name.steps());
    Ok(Use { target: main.id, evidence: if is_same { site.evidence } else { Evidence::Inferred }, ..*site })
}

/// What a site names in the project, and the overrides that it can reach.
pub fn targets_of(snapshot: &Snapshot, site: Use) -> Result<Vec<Use>> {
    let mut targets = Vec::from_iter(site.target.file().map(|_| site));
    if site.receiver.is_some() {
        for overriding in snapshot.store.overrides_of(site.target)? {
            targets.extend(dispatched(snapshot, &site, &overriding)?);
        }
    }
    Ok(targets)
}

/// The sites in `symbol`, or for a file in all of it.
pub fn sites_of(snapshot: &Snapshot, symbol: SymbolId) -> Result<Vec<Use>> {
    match symbol.file() {
        Some(file) if symbol.key() == 0 => snapshot.store.uses_in(file),
        _ => snapshot.store.uses_by(symbol),
    }
}

/// The sites of a symbol's name whose target is not known, and which are not among its `known` uses.
pub fn possible_uses_of(snapshot: &Snapshot, symbol: SymbolId, known: &[Use]) -> Result<Vec<Use>> {
    let symbol = snapshot.symbol(symbol)?;
    let family_of = |id: SymbolId| snapshot.language_family(id.file().ok_or(DamageError)?);
    let mut sites = snapshot.store.uses_of(SymbolId::unresolved(&symbol.name))?;
    sites.extend(calls_on_namesakes(snapshot, symbol.id)?);
    let library = symbol.id.file().is_none().then(|| snapshot.main_spelling(symbol.id)).transpose()?;
    // What a library's module holds is reached by an import, which may be a wildcard, and not through an untyped value.
    let is_imported = library.is_some() && !matches!(symbol.kind, SymbolKind::Method | SymbolKind::Field);
    sites.retain(|site| !is_imported || site.receiver == Some(Receiver::UNRESOLVED_MODULE));
    if symbol.name == symbol.qualified || is_imported {
        sites.extend(snapshot.store.uses_of(SymbolId::unbound(&symbol.name))?);
    }
    let known: rustc_hash::FxHashSet<_> = known.iter().map(|site| (site.caller, site.position)).collect();
    let own = library.as_ref().map_or_else(|| family_of(symbol.id), |it| Ok(Some(it.family.as_str())))?;
    let mut possible = Vec::new();
    let scopes = own.and_then(|family| snapshot.adapters.named(family)).map(|adapter| &adapter.spec.scopes);
    let access = scopes.and_then(|it| it.member_access.as_ref()).filter(|_| symbol.kind == SymbolKind::Function);
    for site in sites.into_iter().filter(|site| !known.contains(&(site.caller, site.position))) {
        // A request in any language can reach a route.
        let is_in_reach = symbol.kind == SymbolKind::Route || family_of(site.caller)? == own;
        if is_in_reach && !access.map_or(Ok(false), |access| comes_after(snapshot, access, &site))? {
            possible.push(site);
        }
    }
    Ok(strongest(possible))
}

/// The sites on one line, with the targets that they name.
pub fn sites_on_line(snapshot: &Snapshot, file: FileId, line: u32) -> Result<Vec<Use>> {
    snapshot.store.uses_on_line(file, line)
}

pub fn imports_of(snapshot: &Snapshot, file: FileId) -> Result<Vec<Import>> {
    snapshot.store.imports_of(file)
}

/// Whether the text before a site on its line matches the expression.
fn comes_after(snapshot: &Snapshot, expression: &LazyRegex, site: &Use) -> Result<bool> {
    let text = snapshot.text(site.caller.file().ok_or(DamageError)?)?;
    let before = text.line(site.position.line).get(..site.position.column as usize);
    Ok(before.is_some_and(|before| expression.is_match(before)))
}

/// The edge from a call of a base method to one of its overrides, if the receiver can be of the override's type.
fn dispatched(snapshot: &Snapshot, call: &Use, overriding: &Override) -> Result<Option<Use>> {
    let Some(receiver) = call.receiver.filter(|it| it.filter.agrees_with(overriding.filter)) else { return Ok(None) };
    let evidence = match inheritance::likeness_to(snapshot, overriding.subtype, receiver.type_id)? {
        Likeness::Same if overriding.evidence.is_certain() => call.evidence,
        Likeness::Same | Likeness::Related => Evidence::Inferred,
        Likeness::Namesake | Likeness::Different => return Ok(None),
    };
    // A test's double is never there when production code runs.
    if narrowing::is_in_test(snapshot, overriding.method)? && !narrowing::is_in_test(snapshot, call.caller)? {
        return Ok(None);
    }
    let via = if call.via == Via::Direct { Via::Dispatch } else { call.via };
    Ok(Some(Use { target: overriding.method, via, evidence, ..*call }))
}

/// The calls on a library's type that only shares its last name with a base of the method's type. One library may still
/// re-export or extend the other's type, as FastAPI does Starlette's `Request`.
fn calls_on_namesakes(snapshot: &Snapshot, method: SymbolId) -> Result<Vec<Use>> {
    let mut calls = Vec::new();
    for overriding in snapshot.store.overridden_by(method)?.iter().filter(|edge| edge.base.file().is_none()) {
        for call in snapshot.store.uses_of(overriding.base)? {
            let may_reach = |it: &Receiver| it.type_id.file().is_none() && it.filter.agrees_with(overriding.filter);
            let Some(receiver) = call.receiver.filter(may_reach) else { continue };
            if inheritance::likeness_to(snapshot, overriding.subtype, receiver.type_id)? == Likeness::Namesake {
                calls.push(Use { evidence: Evidence::Unresolved, ..call });
            }
        }
    }
    Ok(strongest(calls))
}

/// Keeps one edge for each site and target: the most direct, with the strongest evidence. A write stays beside a read.
fn strongest(mut uses: Vec<Use>) -> Vec<Use> {
    uses.sort_unstable_by_key(|edge| (edge.caller, edge.position, edge.target, edge.via, edge.evidence, edge.role));
    uses.dedup_by_key(|edge| (edge.caller, edge.position, edge.target, edge.via == Via::Write));
    uses
}
