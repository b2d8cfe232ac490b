//! Moves each assignment to the scope that declares its variable.

use rustc_hash::FxHashSet;

use crate::extract::writer::Writer;
use crate::ir::facts::{DefId, DefKind, Flags, ScopeId};
use crate::language::spec::Strategy;
use crate::language::vocabulary::{Construct, Part};

/// Returns the assignments whose variables no scope of the file declares.
pub fn move_to_declarations(out: &mut Writer) -> FxHashSet<DefId> {
    flag_outer_names(out);
    let (reassignments, declarations): (Vec<_>, Vec<_>) = out.def_ids().partition(|&def| out[def].is(Flags::REASSIGNS));
    let mut undeclared = FxHashSet::default();
    if reassignments.is_empty() {
        return undeclared;
    }
    let is_member = |def: DefId| out.owner_of(def).is_some() && out[def].kind != DefKind::TypeParameter;
    let visible = declarations.into_iter().filter(|&def| !is_member(def) && !out[def].is(Flags::HIDDEN));
    let declared: FxHashSet<_> = visible.map(|def| (out[def].scope, out.name(out[def].name).hash)).collect();
    for id in reassignments {
        let name = out.name(out[id].name).hash;
        let declaring = out.scopes_from(out[id].scope).find(|&scope| declared.contains(&(scope, name)));
        // As in Lua, where an assignment to a name that nothing declares defines a global.
        let may_be_global = out.source().spec.uses(Strategy::LuaLocals) && out[id].is(Flags::EXPORTED);
        let def = &mut out[id];
        match declaring {
            Some(declaring) if may_be_global => (def.scope, def.flags) = (declaring, def.flags - Flags::EXPORTED),
            None if may_be_global => (def.scope, def.flags) = (ScopeId::FILE, def.flags - Flags::REASSIGNS),
            Some(declaring) => def.scope = declaring,
            None => _ = undeclared.insert(id),
        }
    }
    undeclared
}

/// In a scope with an `@outer`, such as Python's `nonlocal`, each definition of its names is a reassignment.
fn flag_outer_names(out: &mut Writer) {
    let source = out.source();
    let names = source.all(Construct::Outer).flat_map(|found| source.parts(found, Part::Value));
    let outer: FxHashSet<_> = names.map(|name| (out.scope_at(name.start), out.name_at(name))).collect();
    if outer.is_empty() {
        return;
    }
    for def in out.def_ids() {
        if outer.contains(&(out[def].scope, out[def].name)) {
            out[def].flags |= Flags::REASSIGNS;
        }
    }
}
