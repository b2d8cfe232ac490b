//! Supertypes and subtypes, and the members that override each other.

use std::rc::Rc;

use anyhow::Result;
use rustc_hash::FxHashSet;

use crate::base::{Evidence, LibraryName, Likeness, Symbol, SymbolId, SymbolKind};
use crate::language::spec::Overridable;
use crate::query::snapshot::Snapshot;

/// The members that can only be renamed together: `symbol` first, then all that it overrides or is overridden by,
/// however indirectly.
pub fn override_family(snapshot: &Snapshot, symbol: &Symbol) -> Result<Vec<SymbolId>> {
    let (mut family, mut seen) = (vec![symbol.id], FxHashSet::from_iter([symbol.id]));
    let mut visited = 0;
    while let Some(&member) = family.get(visited) {
        visited += 1;
        let bases = snapshot.store.overridden_by(member)?.into_iter().map(|edge| edge.base);
        let overrides = snapshot.store.overrides_of(member)?.into_iter().map(|edge| edge.method);
        let others = bases.chain(overrides).chain(redefinitions_of(snapshot, &*snapshot.symbol(member)?)?);
        // A library's method, such as `toString`, does not join its overrides into a family.
        family.extend(others.filter(|&related| related.file().is_some() && seen.insert(related)));
    }
    Ok(family)
}

/// The fields or properties of the same name in the owner's supertypes and subtypes, in languages where they are all
/// one member.
fn redefinitions_of(snapshot: &Snapshot, member: &Symbol) -> Result<Vec<SymbolId>> {
    let types = snapshot.adapter_of(member.id)?.map(|adapter| &adapter.spec.types);
    let is_shared = types.is_some_and(|types| types.overridable == Overridable::All && !types.hiding_fields);
    let container = member.container().strip_suffix('.').filter(|_| is_shared);
    let (Some(owner), Some(file), SymbolKind::Field | SymbolKind::Property) =
        (container, member.id.file(), member.kind)
    else {
        return Ok(Vec::new());
    };
    let (outer, name) = owner.split_at(owner.rfind('.').map_or(0, |dot| dot + 1));
    let mut same_named = Vec::new();
    for owner in snapshot.store.members(file, outer, name)? {
        let others =
            snapshot.ancestors(owner)?.iter().copied().chain(snapshot.store.subtypes_of(owner)?).collect::<Vec<_>>();
        for related in others.into_iter().chain([owner]) {
            let Some(file) = related.file() else { continue };
            let container = format!("{}.", snapshot.symbol(related)?.qualified);
            same_named.extend(snapshot.store.members(file, &container, &member.name)?);
        }
    }
    Ok(same_named)
}

/// How like `wanted` a type is, or the most like it of its supertypes. Only libraries' types can be partly alike.
pub fn likeness_to(snapshot: &Snapshot, subtype: SymbolId, wanted: SymbolId) -> Result<Likeness> {
    if subtype == wanted || snapshot.ancestors(subtype)?.contains(&wanted) {
        return Ok(Likeness::Same);
    }
    let Some(wanted) = snapshot.library_name(wanted)? else { return Ok(Likeness::Different) };
    let names = library_ancestors(snapshot, subtype)?.into_iter().chain(snapshot.library_name(subtype)?);
    Ok(names.map(|name| name.likeness(&wanted)).max().unwrap_or(Likeness::Different))
}

/// The supertypes that lie outside the project, direct or not.
pub fn library_ancestors(snapshot: &Snapshot, subtype: SymbolId) -> Result<Vec<Rc<LibraryName>>> {
    snapshot.ancestors(subtype)?.iter().filter_map(|&ancestor| snapshot.library_name(ancestor).transpose()).collect()
}

/// The project's types that a type extends or implements, and not through another of them.
pub fn direct_supertypes(snapshot: &Snapshot, subtype: &Symbol) -> Result<Vec<Rc<Symbol>>> {
    let mut direct = Vec::new();
    for &supertype in snapshot.ancestors(subtype.id)?.iter() {
        direct.extend(is_directly_below(snapshot, subtype.id, supertype)?.then_some(supertype));
    }
    types_among(snapshot, direct)
}

pub fn direct_subtypes(snapshot: &Snapshot, supertype: &Symbol) -> Result<Vec<Rc<Symbol>>> {
    let mut direct = Vec::new();
    for subtype in snapshot.store.subtypes_of(supertype.id)? {
        direct.extend(is_directly_below(snapshot, subtype, supertype.id)?.then_some(subtype));
    }
    types_among(snapshot, direct)
}

/// The index holds all of a type's ancestors. One is direct if no other lies between.
pub fn is_directly_below(snapshot: &Snapshot, subtype: SymbolId, supertype: SymbolId) -> Result<bool> {
    for &other in snapshot.ancestors(subtype)?.iter().filter(|&&other| other != subtype && other != supertype) {
        if other.file().is_some() && snapshot.ancestors(other)?.contains(&supertype) {
            return Ok(false);
        }
    }
    Ok(subtype != supertype)
}

/// The project's types among `ids`, in reading order.
fn types_among(snapshot: &Snapshot, ids: Vec<SymbolId>) -> Result<Vec<Rc<Symbol>>> {
    let own = ids.into_iter().filter(|id| id.file().is_some()).map(|id| snapshot.symbol(id));
    let types = own.collect::<Result<Vec<_>>>()?.into_iter().filter(|symbol| symbol.kind.is_type());
    let mut keyed = types.map(|symbol| Ok((snapshot.file_of(symbol.id)?, symbol))).collect::<Result<Vec<_>>>()?;
    keyed.sort_by(|(a, x), (b, y)| (a, x.position).cmp(&(b, y.position)));
    Ok(keyed.into_iter().map(|(_, symbol)| symbol).collect())
}

/// What a method overrides, each once and with its strongest evidence.
pub fn bases_of(snapshot: &Snapshot, method: SymbolId) -> Result<Vec<(SymbolId, Evidence)>> {
    let mut bases: Vec<_> =
        snapshot.store.overridden_by(method)?.iter().map(|edge| (edge.base, edge.evidence)).collect();
    bases.sort_unstable();
    bases.dedup_by_key(|(base, _)| *base);
    Ok(bases)
}
