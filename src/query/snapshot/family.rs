//! The members that override each other, and so can only be renamed together.

use anyhow::Result;
use rustc_hash::FxHashSet;

use crate::base::{Symbol, SymbolId, SymbolKind};
use crate::language::spec::Overridable;
use crate::query::Snapshot;

impl Snapshot<'_> {
    /// `symbol` first, then all that it overrides or is overridden by, however indirectly.
    pub fn family_of(&self, symbol: &Symbol) -> Result<Vec<SymbolId>> {
        let (mut family, mut seen) = (vec![symbol.id], FxHashSet::from_iter([symbol.id]));
        let mut visited = 0;
        while let Some(&member) = family.get(visited) {
            visited += 1;
            let bases = self.store.overridden_by(member)?.into_iter().map(|way| way.base);
            let overrides = self.store.overrides_of(member)?.into_iter().map(|way| way.method);
            let relatives = bases.chain(overrides).chain(self.redefinitions_of(&*self.symbol(member)?)?);
            // All that override `toString` are no family.
            family.extend(relatives.filter(|&relative| relative.file().is_some() && seen.insert(relative)));
        }
        Ok(family)
    }

    /// The fields or properties of one name in a type's supertypes and subtypes, where they are one and the same.
    fn redefinitions_of(&self, member: &Symbol) -> Result<Vec<SymbolId>> {
        let types = self.adapters.for_source(&self.file_of(member.id)?.path).map(|adapter| &adapter.spec.types);
        let is_shared = types.is_some_and(|types| types.overridable == Overridable::All && !types.overloading);
        let container = member.container().strip_suffix('.').filter(|_| is_shared);
        let (Some(owner), Some(file), SymbolKind::Field | SymbolKind::Property) =
            (container, member.id.file(), member.kind)
        else {
            return Ok(Vec::new());
        };
        let (outer, name) = owner.split_at(owner.rfind('.').map_or(0, |dot| dot + 1));
        let mut same_named = Vec::new();
        for owner in self.store.members(file, outer, name)? {
            let relatives =
                self.ancestors(owner)?.iter().copied().chain(self.store.subtypes_of(owner)?).collect::<Vec<_>>();
            for relative in relatives.into_iter().chain([owner]) {
                let Some(file) = relative.file() else { continue };
                let container = format!("{}.", self.symbol(relative)?.qualified);
                same_named.extend(self.store.members(file, &container, &member.name)?);
            }
        }
        Ok(same_named)
    }
}
