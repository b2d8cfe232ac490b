//! Puts each name in its scope, and decides which definitions are symbols.

use rustc_hash::FxHashSet;

use crate::extract::builder::Builder;
use crate::extract::matches::Node;
use crate::ir::facts::{DefId, Facts, Lookup, NameId, ScopeId};
use crate::language::spec::Rebinding;
use crate::language::vocabulary::{Construct, DefKind, Flags, Part};

impl Builder<'_> {
    pub fn bind_names(&mut self) {
        let mut unbound = self.move_reassignments();
        unbound.extend(
            self.facts.def_ids().filter(|&def| is_discarded(&self.facts, def, self.spec.scopes.discard.as_deref())),
        );
        let facts = &mut self.facts;
        let is_bound = |def: &DefId| {
            facts[*def].name != NameId::NONE
                && facts[*def].kind != DefKind::Extension
                && !facts[*def].kind.is_titled()
                && !unbound.contains(def)
        };
        let mut bindings: Vec<DefId> = facts.def_ids().filter(is_bound).collect();
        bindings.sort_by_cached_key(|&def| (facts[def].scope, facts.name(facts[def].name).hash, facts[def].at));
        for (index, &def) in bindings.iter().enumerate() {
            let scope = facts[def].scope;
            let range = &mut facts[scope].bindings;
            *range = if range.start == range.end { index as u32 } else { range.start }..index as u32 + 1;
        }
        let same_binding = |facts: &Facts, a: DefId, b: DefId| {
            facts[a].scope == facts[b].scope && facts.name(facts[a].name) == facts.name(facts[b].name)
        };
        let groups: Vec<&[DefId]> = bindings.chunk_by(|&a, &b| same_binding(facts, a, b)).collect();
        for group in groups {
            self.choose_symbols(group);
        }
        for def in self.facts.def_ids() {
            if self.facts[def].kind == DefKind::Class && self.facts[def].name == NameId::NONE {
                self.facts[def].symbol = Some(def);
            }
        }
        self.facts.bindings = bindings;
        if self.spec.scopes.clauses {
            self.join_clauses();
        }
    }

    /// Moves each assignment to the scope that declares its variable. Returns those that have none.
    fn move_reassignments(&mut self) -> FxHashSet<DefId> {
        let mut outer = FxHashSet::default();
        for found in self.all(Construct::Outer) {
            for name in self.matches.parts(found, Part::Value) {
                outer.insert((self.scope_at(name.start), self.name_at(name)));
            }
        }
        let facts = &mut self.facts;
        for def in facts.defs.iter_mut().filter(|def| !outer.is_empty() && outer.contains(&(def.scope, def.name))) {
            def.flags |= Flags::REASSIGNS;
        }
        let (reassignments, declarations): (Vec<_>, Vec<_>) =
            facts.def_ids().partition(|&def| facts[def].is(Flags::REASSIGNS));
        let mut unbound = FxHashSet::default();
        if reassignments.is_empty() {
            return unbound;
        }
        let in_type = |def: DefId| facts.owner_of(def).is_some() && facts[def].kind != DefKind::TypeParameter;
        let visible = declarations.into_iter().filter(|&def| !in_type(def) && !facts[def].is(Flags::HIDDEN));
        let declared: FxHashSet<_> = visible.map(|def| (facts[def].scope, facts.name(facts[def].name).hash)).collect();
        for def in reassignments {
            let name = facts.name(facts[def].name).hash;
            let home = facts.scopes_from(facts[def].scope).find(|&scope| declared.contains(&(scope, name)));
            let may_be_global = self.spec.scopes.declared_first && facts[def].is(Flags::EXPORTED);
            match home {
                Some(home) if may_be_global => {
                    (facts[def].scope, facts[def].flags) = (home, facts[def].flags - Flags::EXPORTED);
                }
                None if may_be_global => {
                    (facts[def].scope, facts[def].flags) = (ScopeId::FILE, facts[def].flags - Flags::REASSIGNS);
                }
                Some(home) => facts[def].scope = home,
                None => drop(unbound.insert(def)),
            }
        }
        unbound
    }

    /// `group` holds all definitions of one name in one scope.
    fn choose_symbols(&mut self, group: &[DefId]) {
        let facts = &self.facts;
        let scope = facts[group[0]].scope;
        let holds_symbols = holds_symbols(facts, scope);
        let merges = self.spec.scopes.rebinding == Rebinding::Assigns;
        let is_assignment = |def: DefId| facts[def].is(Flags::REASSIGNS | Flags::MEMBER);
        let candidates = group.iter().filter(|&&def| facts[def].kind.is_callable() || facts[def].kind.holds_a_value());
        let first = candidates.copied().min_by_key(|&def| is_assignment(def));
        let is_body = |def: &DefId| facts[*def].kind.is_callable() && !facts[*def].is(Flags::SIGNATURE);
        let body = group.iter().copied().find(is_body);

        for &def in group {
            let symbol = match self.facts[def].kind {
                DefKind::Object if self.spec.types.tables && holds_symbols => Some(def),
                DefKind::Alias | DefKind::Glob | DefKind::Parameter | DefKind::TypeParameter | DefKind::Object => None,
                DefKind::Field | DefKind::Variable if !holds_symbols => None,
                DefKind::Field | DefKind::Variable if merges => first,
                DefKind::Function | DefKind::Constructor
                    if self.facts[def].is(Flags::SIGNATURE) && !self.spec.types.overloading =>
                {
                    body.or(first)
                }
                _ => Some(def),
            };
            self.facts[def].symbol = symbol;
            let is_rebinding = symbol.is_some_and(|symbol| symbol != def) && self.facts[def].kind.holds_a_value();
            if is_rebinding && !self.facts[def].is(Flags::REASSIGNS | Flags::MEMBER) {
                self.use_again(def);
            }
        }
    }

    /// Assigning to a symbol a second time is a use of it.
    fn use_again(&mut self, def: DefId) {
        let start = self.facts[def].at;
        let end = start + self.facts.name(self.facts[def].name).text.len() as u32;
        self.site(Node { id: 0, start, end }, Lookup::Lexical);
    }
}

fn holds_symbols(facts: &Facts, scope: ScopeId) -> bool {
    match facts.kind_of_scope(scope) {
        None => scope == ScopeId::FILE,
        Some(kind) => kind == DefKind::Module || kind.has_members() && kind != DefKind::Object,
    }
}

/// A local of that name stays, since some languages let a closure use it.
fn is_discarded(facts: &Facts, id: DefId, discard: Option<&str>) -> bool {
    let def = &facts[id];
    discard == Some(facts.name(def.name).text) && (!def.kind.holds_a_value() || holds_symbols(facts, def.scope))
}
