//! Settles which generated definitions exist, and ties each to the written one that it is made from.

use std::collections::BTreeMap;

use rustc_hash::FxHashSet;

use crate::extract::writer::Writer;
use crate::ir::facts::{DefId, Flags, NameId};

/// Returns those whose place another definition takes: a written one, or one that an earlier pattern generates.
pub fn settle(out: &mut Writer) -> FxHashSet<DefId> {
    let named = out.def_ids().filter(|&def| out[def].name != NameId::NONE && !out[def].kind.is_titled());
    let (generated, written): (Vec<_>, Vec<_>) = named.partition(|&def| out[def].is(Flags::GENERATED));
    if generated.is_empty() {
        return FxHashSet::default();
    }
    // A method may have the name of a field.
    let slot = |def: DefId, of_method: bool| (out[def].scope, out.name(out[def].name).hash, of_method);
    let own_slot = |def: DefId| slot(def, out[def].kind.is_callable());
    let mut taken: FxHashSet<_> = written.iter().flat_map(|&def| [own_slot(def), slot(def, false)]).collect();
    let replaced = generated.iter().copied().filter(|&def| !taken.insert(own_slot(def))).collect();

    // A generated name may be picked out of the written one.
    let by_place: BTreeMap<_, _> = written.iter().map(|&def| (out[def].at, def)).collect();
    for def in generated {
        let at = out[def].at;
        let holds_it = |&written: &DefId| out.layout(written).name.as_ref().is_some_and(|name| name.contains(&at));
        let before = by_place.range(..=at).next_back().map(|(_, &written)| written);
        out[def].origin = before.filter(|written| out[*written].at == at || holds_it(written));
    }
    replaced
}
