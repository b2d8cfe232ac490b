//! Completes the definitions that own a scope: functions, types, extensions and modules.

use super::types;
use crate::extract::drafts::Draft;
use crate::extract::expressions::Lowerer;
use crate::ir::facts::{DefId, DefKind, Flags, NameId};
use crate::language::vocabulary::{Part, QueryFlags};

pub fn complete<'a>(lowerer: &mut Lowerer<'a>, draft: &Draft<'a>, def: DefId) {
    if draft.kind == DefKind::Extension {
        types::set_extended(lowerer, def, draft.owner);
        let supertypes = types::supertypes(lowerer, draft.parts(Part::Supertype));
        supertypes.iter().for_each(|&supertype| types::let_be_a_value(&mut lowerer.out, supertype));
        lowerer.out[def].supertypes = supertypes.into();
        return;
    }
    types::extend_owner(lowerer, draft, lowerer.out[def].scope);
    lowerer.out[def].receiver = draft.part(Part::Receiver).map(|receiver| lowerer.lower_type(receiver));
    if draft.kind == DefKind::Constructor && lowerer.out[def].name == NameId::NONE {
        let out = &mut lowerer.out;
        out[def].name = out.owner_of(def).map_or(NameId::NONE, |owner| out[owner].name);
    }
    let declared = types::declared(lowerer, draft);
    let value = draft.part(Part::Value).map(|value| lowerer.lower(value));
    (lowerer.out[def].declared, lowerer.out[def].value) = (declared, value);
    attach_supertypes(lowerer, draft, def);
    types::expect(&mut lowerer.out, value, declared);
    if draft.has(QueryFlags::GENERATED) {
        add_parameters(lowerer, draft, def);
    }
}

/// A generated function has one for each `@argument`, and with the flag `variadic` one for all further arguments.
fn add_parameters(lowerer: &mut Lowerer, draft: &Draft, function: DefId) {
    let Some(scope) = lowerer.out[function].inner else { return };
    let types = draft.parts(Part::Argument).into_iter().map(Some);
    for written in types.chain(draft.has(QueryFlags::VARIADIC).then_some(None)) {
        let parameter = lowerer.out.add_def(draft.node, DefKind::Parameter, NameId::NONE, scope);
        lowerer.out[parameter].declared = written.map(|written| lowerer.lower_type(written));
        lowerer.out[parameter].flags.set(Flags::VARIADIC, written.is_none());
    }
}

/// They are listed in the order of search: the mixins, the last written first, and then the others.
fn attach_supertypes(lowerer: &mut Lowerer, draft: &Draft, def: DefId) {
    let parents = types::supertypes(lowerer, draft.parts(Part::Supertype));
    if let Some(&parent) = parents.first() {
        lowerer.receivers.add_parent(def, parent);
    }
    let mixins = types::supertypes(lowerer, draft.parts(Part::Mixin));
    lowerer.out[def].supertypes = mixins.into_iter().rev().chain(parents).collect();
}
