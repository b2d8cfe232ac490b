//! Lua's locals: one is seen only after its declaration, and any other name is a global.

use crate::ir::facts::{DefKind, Flags};
use crate::resolve::db::{DefRef, Defs};

/// Of the bindings of one name in one scope, keeps the locals if one is declared by `at`, and otherwise the globals.
/// Returns whether a local is left.
pub fn keep_visible(bound: &mut Defs, at: u32) -> bool {
    let is_declared = |def: &DefRef| {
        !def.is(Flags::EXPORTED | Flags::REASSIGNS)
            && (def.declaration().end <= at || def.kind().is_callable() && def.at() <= at)
    };
    let has_local = bound.iter().any(is_declared);
    // `local f` with no value only makes room for the function or table that is assigned later.
    let is_defined = has_local && bound.iter().any(|def| def.is(Flags::REASSIGNS) && def.kind().opens_a_scope());
    bound.retain(|def| match def.kind() {
        DefKind::Variable if is_defined && def.value().is_none() => false,
        _ if has_local => is_declared(def) || def.is(Flags::REASSIGNS),
        _ => def.is(Flags::EXPORTED),
    });
    bound.iter().any(|def| !def.is(Flags::EXPORTED))
}
