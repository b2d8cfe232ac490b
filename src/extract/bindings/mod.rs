//! The seventh step: puts each name in its scope, and decides which definitions are symbols.
//!
//! A symbol is what answers can name. Several definitions may be one symbol, as a function and its prototype are.

mod clauses;
mod generated;
mod reassignments;
mod symbols;

use super::rules::Wired;
use super::source::Source;
use super::writer::Layouts;
use crate::ir::facts::{DefId, DefKind, Facts, NameId};

/// A file whose facts lack only the keys of its symbols and the digests of its text.
pub struct Bound<'a> {
    pub source: &'a Source<'a>,
    pub facts: Facts,
    pub layouts: Layouts,
}

pub fn bind(Wired(mut out): Wired) -> Bound {
    let source = out.source();
    let mut unbound = reassignments::move_to_declarations(&mut out);
    unbound.extend(generated::settle(&mut out));
    let discard = source.spec.scopes.discard.as_deref();
    let is_bound = |def: &DefId| binds_a_name(&out, *def, discard) && !unbound.contains(def);
    let mut bindings: Vec<DefId> = out.def_ids().filter(is_bound).collect();
    bindings.sort_by_cached_key(|&def| (out[def].scope, out.name(out[def].name).hash, out[def].at));
    symbols::choose(&mut out, &bindings);

    let (mut facts, mut layouts) = out.finish();
    for (index, &def) in (0..).zip(&bindings) {
        let scope = facts[def].scope;
        let range = &mut facts[scope].bindings;
        *range = if range.start == range.end { index } else { range.start }..index + 1;
    }
    facts.bindings = bindings;
    if source.spec.scopes.clauses {
        clauses::join(&mut facts, &mut layouts, source.spec.types.arity);
    }
    Bound { source, facts, layouts }
}

fn binds_a_name(facts: &Facts, id: DefId, discard: Option<&str>) -> bool {
    let def = &facts[id];
    // A local with the name that discards is bound, since some languages let a closure use it.
    let is_local = || def.kind.holds_a_value() && !symbols::has_symbols(facts, def.scope);
    let is_discarded = discard.is_some_and(|discard| discard == facts.name(def.name).text) && !is_local();
    def.name != NameId::NONE && def.kind != DefKind::Extension && !def.kind.is_titled() && !is_discarded
}
