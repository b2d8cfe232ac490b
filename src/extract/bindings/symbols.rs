//! Decides which definitions are symbols, which belong to another's symbol, and which are local.

use crate::extract::source::Node;
use crate::extract::writer::Writer;
use crate::ir::facts::{DefId, DefKind, Facts, Flags, Lookup, NameId, ScopeId};
use crate::language::spec::{Rebinding, Strategy};

/// The definitions that give a name a value without being its declaration.
const NO_DECLARATION: Flags = Flags::REASSIGNS.union(Flags::ASSIGNMENT).union(Flags::PROMOTED);

/// `bindings` are ordered by scope, then by name, then by position.
pub fn choose(out: &mut Writer, bindings: &[DefId]) {
    let identity = |def: DefId| (out[def].scope, out.name(out[def].name).hash);
    let groups: Vec<_> = bindings.chunk_by(|&one, &next| identity(one) == identity(next)).collect();
    for group in groups {
        choose_among(out, group);
    }
    for def in out.def_ids() {
        if out[def].kind == DefKind::Class && out[def].name == NameId::NONE {
            out[def].symbol = Some(def);
        }
    }
}

/// Whether the variables of a scope are symbols, and not locals.
pub fn has_symbols(facts: &Facts, scope: ScopeId) -> bool {
    match facts.kind_of_scope(scope) {
        None => scope == ScopeId::FILE,
        Some(kind) => kind == DefKind::Module || kind.has_members() && kind != DefKind::Object,
    }
}

/// `group` holds all definitions of one name in one scope.
fn choose_among(out: &mut Writer, group: &[DefId]) {
    let (spec, defs) = (out.source().spec, group.iter().copied());
    let is_outer = has_symbols(out, out[group[0]].scope);
    let valued = defs.clone().filter(|&def| out[def].kind.is_callable() || out[def].kind.holds_a_value());
    let first = valued.min_by_key(|&def| out[def].is(NO_DECLARATION));
    let body = defs.clone().find(|&def| out[def].kind.is_callable() && !out[def].is(Flags::SIGNATURE));
    for def in defs {
        let symbol = match out[def].kind {
            DefKind::Object if spec.uses(Strategy::LuaTables) && is_outer => Some(def),
            DefKind::Alias | DefKind::Glob | DefKind::Parameter | DefKind::TypeParameter | DefKind::Object => None,
            DefKind::Field | DefKind::Variable if !is_outer => None,
            DefKind::Field | DefKind::Variable if spec.scopes.rebinding == Rebinding::Assigns => first,
            DefKind::Function | DefKind::Constructor if out[def].is(Flags::SIGNATURE) && !spec.types.overloading => {
                body.or(first)
            }
            _ => Some(def),
        };
        out[def].symbol = symbol;
        // Declaring a variable a second time is a use of its symbol.
        if symbol.is_some_and(|symbol| symbol != def) && out[def].kind.holds_a_value() && !out[def].is(NO_DECLARATION) {
            let (start, length) = (out[def].at, out.name(out[def].name).text.len() as u32);
            out.add_site(Node { id: 0, start, end: start + length }, Lookup::Lexical);
        }
    }
}
