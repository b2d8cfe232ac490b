//! What a site names: the lookup of a bare name through the scopes around it, and the choice among its bindings.

use std::rc::Rc;

use smallvec::SmallVec;

use crate::ir::facts::{DefKind, Expr, Flags, Lookup, Name, ScopeId, Site, SiteId, WantedKind};
use crate::language::spec::{Extensions, MemberScope, Rebinding};
use crate::resolve::db::file::File;
use crate::resolve::linker::Linker;
use crate::resolve::strategies::julia_includes::is_module_scope;
use crate::resolve::value::{Candidate, Candidates, DefRef, LibrarySort, Value, Values};

pub type Defs<'p> = SmallVec<[DefRef<'p>; 2]>;

/// A name, and the sort of thing that it should lead to.
#[derive(Clone, Copy)]
pub struct NameQuery<'p> {
    pub name: Name<'p>,
    pub want: WantedKind,
    /// The file that asks, which decides what is within reach.
    pub from: &'p File,
}

impl<'p> Linker<'p> {
    pub fn candidates(&mut self, file: &'p File, id: SiteId) -> Rc<Candidates<'p>> {
        if self.is_following_flows() && matches!(file.facts[id].lookup, Lookup::Lexical | Lookup::Module) {
            return self.as_written(|linker| linker.candidates(file, id));
        }
        let unknown = || Rc::new(Candidates::unknown());
        self.once(
            |memory| &mut memory.evaluated().sites,
            (file.path_hash, id),
            unknown,
            |linker| Rc::new(linker.look_up(file, id)),
        )
    }

    fn look_up(&mut self, file: &'p File, id: SiteId) -> Candidates<'p> {
        let site = &file.facts[id];
        let query = NameQuery { name: file.facts.name(site.name), want: site.want, from: file };
        if let Some(module) = self.declared_module(file, site) {
            return module;
        }
        let mut candidates = match site.lookup {
            Lookup::Module => self.module_at(file, site).into(),
            Lookup::Keyword(value) => self.eval(file, value).into(),
            Lookup::Lexical => {
                let mut candidates = self.lexical(site, query);
                if self.rules.scopes.implicit_receivers || self.rules.types.extensions == Extensions::Global {
                    candidates = self.with_unwritten_receiver(candidates, site, query);
                }
                let is_doubted =
                    self.is_inapplicable(&candidates, file, site.call) && self.may_inherit_overloads(&candidates);
                self.choose_overload(candidates.guessed_if(is_doubted), file, site.call)
            }
            Lookup::Member(object) => {
                let receivers = self.eval(file, object);
                let mut candidates = self.member_at(site, &receivers, query);
                if self.is_following_flows() && candidates.found.is_empty() {
                    let guessed = self.guess_receivers(file, id, &receivers);
                    candidates.absorb(self.member_at(site, &guessed, query));
                } else if self.is_following_flows() && self.rules.types.mixins && receivers.has_unknown() {
                    let guessed = self.guess_ancestors(file, id, &receivers);
                    candidates.absorb(self.member_at(site, &guessed, query));
                }
                candidates
            }
        };
        candidates = self.choose_companion(candidates, site, file);
        for found in candidates.found.iter_mut().filter(|found| found.def.kind == DefKind::Property) {
            found.def = self.accessor(found.def, site.is_set);
        }
        candidates.non_empty().unwrap_or_else(Candidates::unknown)
    }

    /// The half of a property that a site runs, where the other is flagged as a setter.
    fn accessor(&mut self, property: DefRef<'p>, is_set: bool) -> DefRef<'p> {
        if property.is(Flags::SETTER) == is_set {
            return property;
        }
        let mut halves = self.bound(property.file, property.scope, property.name());
        halves.find(|half| half.kind == DefKind::Property && half.is(Flags::SETTER) == is_set).unwrap_or(property)
    }

    fn member_at(&mut self, site: &Site, receivers: &Values<'p>, query: NameQuery<'p>) -> Candidates<'p> {
        let mut candidates = Candidates::default().guessed_if(receivers.is_guess);
        for receiver in receivers.iter() {
            let mut member = self.member(receiver, query);
            self.keep_applicable(&mut member, site, query.from);
            let is_inapplicable = self.is_inapplicable(&member, query.from, site.call);
            let add = || self.extension_member(site, receiver, query).or_else(|| self.attached(site, receiver, query));
            let added = (member.found.is_empty() || is_inapplicable).then(add);
            let added =
                added.flatten().filter(|added| !is_inapplicable || !self.is_inapplicable(added, query.from, site.call));
            let is_doubted = is_inapplicable && self.may_inherit_overloads(&member);
            let member = member.guessed_if(is_doubted);
            candidates.absorb(added.unwrap_or_else(|| self.choose_overload(member, query.from, site.call)));
        }
        candidates
    }

    pub fn lexical(&mut self, site: &Site, query: NameQuery<'p>) -> Candidates<'p> {
        let (file, facts) = (query.from, &query.from.facts);
        // Code in a function runs later, when the scopes around it may have run to their end.
        let mut runs_later = false;
        let mut fallback = None;
        let mut lambdas = Defs::new();
        for scope in facts.scopes_from(site.scope) {
            let owner = facts[scope].owner.map(|id| DefRef { file, id });
            // The members of a lambda's receiver come after all locals.
            if !lambdas.is_empty() && (scope == ScopeId::FILE || owner.is_some_and(|owner| owner.kind.has_members())) {
                let is_own =
                    owner.is_some_and(|it| it.receiver.is_some()) && !facts.bound(scope, query.name).is_empty();
                let lambdas = &std::mem::take(&mut lambdas);
                if let Some(member) = (!is_own).then(|| self.in_lambda_receivers(lambdas, site, query)).flatten() {
                    return member;
                }
            }
            let mut here = match owner.filter(|owner| owner.kind.has_members()) {
                Some(owner) => self.in_type_scope(owner, scope, site, query, runs_later),
                None => self.in_scope(scope, site, query, runs_later),
            };
            self.keep_applicable(&mut here, site, file);
            if !here.found.is_empty() || here.others.iter().any(|other| !is_only_possible(other)) {
                return here.guessed_if(fallback.as_ref().is_some_and(|doubt: &Candidates| doubt.others.is_guess));
            }
            fallback = fallback.or(here.non_empty());
            let Some(owner) = owner else { continue };
            if owner.kind == DefKind::Module
                && let Some(mut outer) = self.in_outer_namespaces(owner, query)
            {
                self.keep_applicable(&mut outer, site, file);
                if !outer.is_empty() {
                    return outer;
                }
            }
            let may_have_receiver = owner.receiver.is_some() || owner.context.is_some();
            if may_have_receiver && self.rules.scopes.implicit_receivers && query.want != WantedKind::Type {
                lambdas.push(owner);
            }
            if owner.kind.is_callable() {
                let names_itself = owner.is(Flags::HIDDEN) && !owner.is(Flags::EXPORTED) && owner.name() == query.name;
                if names_itself && owner.owner().is_none() {
                    return Candidate::plain(owner).into();
                }
                runs_later = true;
            }
            if owner.kind == DefKind::Module && self.rules.scopes.closed_modules && query.want != WantedKind::Macro {
                break;
            }
        }
        let ambient =
            self.through_shared_imports(site, query).or_else(|| self.ambient(query)).and_then(|mut ambient| {
                self.keep_applicable(&mut ambient, site, file);
                ambient.non_empty()
            });
        let outside = ambient.or_else(|| {
            let mut standard = self.in_stub(query)?;
            if self.rules.types.generic_arity {
                self.keep_applicable(&mut standard, site, file);
            }
            standard.non_empty()
        });
        let outside = outside.or(fallback);
        outside.unwrap_or_else(|| self.unbound(query.name).into())
    }

    pub fn unbound(&self, name: Name<'p>) -> Value<'p> {
        let is_standard = self.rules.library.modules.iter().any(|module| module == name.text);
        Value::library(name, if is_standard { LibrarySort::Standard } else { LibrarySort::Unbound })
    }

    fn in_scope(&mut self, scope: ScopeId, site: &Site, query: NameQuery<'p>, runs_later: bool) -> Candidates<'p> {
        let file = query.from;
        if self.rules.scopes.rebinding == Rebinding::Sequence {
            return self.in_sequence(file, scope, Some(site.at), query);
        }
        if self.rules.modules.inclusion && is_module_scope(file, scope) {
            return self.in_whole_module(file, scope, query);
        }
        let bound = self.bound(file, scope, query.name).filter(|def| !def.is(Flags::HIDDEN));
        let bound: Defs = bound.filter(|def| self.suits(*def, query.want)).collect();
        let bound = if self.rules.scopes.declared_first { declared_before(bound, site.at) } else { bound };
        let is_local = self.rules.scopes.declared_first && bound.iter().any(|def| !def.is(Flags::EXPORTED));
        let mut own = self.reaching(bound, site.at, runs_later);
        own.retain(|def| !self.rules.modules.ordered_imports || def.kind != DefKind::Alias || def.at < site.at);
        // Later clauses only add bounds to a type parameter.
        own.dedup_by(|later, first| later.kind == DefKind::TypeParameter && first.kind == DefKind::TypeParameter);
        let here = match file.namespace(scope).filter(|_| !is_local) {
            Some(namespace) if own.iter().all(|def| def.kind != DefKind::Alias) => self.in_namespace(namespace, query),
            _ => self.candidates_of_bindings(&own, query.want),
        };
        here.non_empty().unwrap_or_else(|| self.through_globs_at(scope, site, query))
    }

    fn in_type_scope(
        &mut self,
        owner: DefRef<'p>,
        scope: ScopeId,
        site: &Site,
        query: NameQuery<'p>,
        runs_later: bool,
    ) -> Candidates<'p> {
        let mut bound = self.bound(owner.file, scope, query.name);
        if let Some(parameter) = bound.clone().find(|def| def.kind == DefKind::TypeParameter) {
            return Candidate::plain(parameter).into();
        }
        // A type's own parameters are seen by its header and its initialisers.
        if let Some(parameter) = bound.clone().find(|def| def.kind == DefKind::Parameter && !def.is(Flags::MEMBER)) {
            let facts = &owner.file.facts;
            let mut inside =
                facts.scopes_from(site.scope).take_while(|&it| it != scope).filter_map(|it| facts[it].owner);
            if query.want != WantedKind::Type && inside.all(|def| !owner.beside(def).is_named()) {
                return Candidate::plain(parameter).into();
            }
        }
        let is_in_body = sees_members(owner, scope, site, runs_later);
        match self.rules.scopes.members {
            MemberScope::Always if is_in_body => {
                let receivers = match self.module_extended_by(owner) {
                    Some(module) => Value::Module(module).into(),
                    None => self.eval(owner.file, Expr::This(owner.id)),
                };
                let mut candidates = Candidates::default();
                receivers.iter().for_each(|receiver| candidates.absorb(self.member(receiver, query)));
                // An alias may show a hidden member under another name.
                candidates.found.retain(|found| !found.def.is(Flags::HIDDEN) || found.def.name() != query.name);
                if candidates.found.is_empty() && self.rules.modules.ordered_imports {
                    let imported = self.through_globs_at(scope, site, query);
                    if !imported.found.is_empty() {
                        return imported;
                    }
                }
                // An ancestor that is not understood may define the name, but more likely does not.
                if candidates.found.is_empty() && candidates.others.has_unknown() {
                    return Candidates::from(Value::library(query.name, LibrarySort::Unbound)).guessed_if(true);
                }
                candidates
            }
            MemberScope::Own => self.in_scope(scope, site, query, runs_later),
            MemberScope::Nested => self.nested_member(scope, site, query),
            MemberScope::Body if is_in_body && !runs_later => {
                let earlier = bound.rfind(|def| def.declaration.end <= site.at && !def.is(Flags::HIDDEN));
                self.candidates_of_bindings(earlier.as_slice(), query.want)
            }
            _ => Candidates::default(),
        }
    }

    /// Whether a definition is the sort of thing that a site can mean.
    pub fn suits(&self, def: DefRef, want: WantedKind) -> bool {
        let scopes = &self.rules.scopes;
        let is_value = def.kind.holds_a_value() || def.kind.is_callable();
        match want {
            WantedKind::Arity(_) | WantedKind::Kinds(_) => self.is_of_sort(def, want),
            _ if def.kind == DefKind::Alias => true,
            WantedKind::Anything => true,
            WantedKind::Macro => def.kind == DefKind::Macro,
            _ if def.is(Flags::MACRO) => false,
            WantedKind::Type if def.is(Flags::SINGLETON) => false,
            WantedKind::Function if self.rules.types.explicit_new && !is_value => false,
            WantedKind::Type => !(is_value && scopes.separate_types || def.kind == DefKind::Parameter),
            WantedKind::Function if def.kind.has_members() && scopes.uncallable_types => false,
            WantedKind::Function if def.kind == DefKind::Field && scopes.separate_methods => false,
            WantedKind::Function if def.kind.holds_a_value() => {
                !scopes.separate_functions || scopes.callable_variables || def.has_implicit_accessor()
            }
            // An interface with one method can be made from a closure.
            WantedKind::Function if def.kind == DefKind::Interface && self.rules.types.trailing_closures => true,
            WantedKind::Function => !scopes.separate_types || !matches!(def.kind, DefKind::Module | DefKind::Interface),
            WantedKind::Value => {
                def.kind == DefKind::Property || !(def.kind.is_callable() && scopes.separate_functions)
            }
        }
    }

    /// Of the bindings of one name in one scope, those whose value can arrive at `at`.
    pub fn reaching(&mut self, mut bound: Defs<'p>, at: u32, runs_later: bool) -> Defs<'p> {
        let is_local = |def: &DefRef| def.kind.holds_a_value() && def.symbol.is_none();
        if self.rules.scopes.rebinding == Rebinding::Shadows {
            bound.retain(|def| def.kind != DefKind::Alias || !def.declaration.contains(&at));
            let latest = bound.iter().rfind(|def| is_local(def) && def.declaration.end <= at).copied();
            bound.retain(|def| latest.map_or(!is_local(def), |latest| latest == *def));
            return bound;
        }
        let is_pending =
            |def: &DefRef| def.kind.holds_a_value() || def.kind == DefKind::Alias || def.kind.has_members();
        if !runs_later && bound.len() > 1 {
            bound.retain(|def| !(is_pending(def) && def.declaration.contains(&at) && def.at != at));
        }
        if bound.len() < 2 {
            return bound;
        }
        bound.iter().for_each(|&def| self.read_body(def));
        let mut typed = bound.iter().filter(|def| def.kind.holds_a_value() && def.declared.is_some());
        let declared = typed.next().copied().filter(|_| typed.next().is_none() && !self.rules.scopes.retyping);
        if let Some(declared) = declared.filter(|&def| matches!(&self.value_of(def)[..], [only] if !only.is_unknown()))
        {
            return Defs::from_slice(&[declared]);
        }
        if runs_later || bound.iter().any(|def| !def.kind.holds_a_value() && self.rules.scopes.separate_types) {
            return bound;
        }
        let earlier = bound.partition_point(|def| def.at <= at);
        let sure = bound[..earlier].iter().rposition(|def| at < def.block_end).unwrap_or(0);
        let recent = &bound[sure..earlier];
        // In a loop, a variable that starts as null gets its value further down.
        let is_null = |def: &DefRef| def.kind == DefKind::Variable && matches!(def.value, None | Some(Expr::Nothing));
        if recent.iter().all(is_null) { bound } else { Defs::from_slice(recent) }
    }

    /// Follows imports and exports to what they stand for.
    pub fn candidates_of_bindings(&mut self, bindings: &[DefRef<'p>], want: WantedKind) -> Candidates<'p> {
        let mut candidates = Candidates::default();
        for (index, &def) in bindings.iter().enumerate() {
            // One clause stands for all of its function's.
            let is_clause = self.rules.scopes.clauses && def.kind.is_callable();
            if is_clause && bindings[..index].last().is_some_and(|above| above.canonical() == def.canonical()) {
                continue;
            }
            let def = self.whole(def);
            candidates.absorb(if def.kind == DefKind::Alias {
                self.follow(def, want)
            } else {
                Candidate::plain(def).into()
            });
        }
        self.prefer(&mut candidates, want);
        candidates
    }

    fn follow(&mut self, alias: DefRef<'p>, want: WantedKind) -> Candidates<'p> {
        let mut candidates = match alias.value {
            Some(Expr::Site(site)) => Candidates::clone(&self.candidates(alias.file, site)),
            Some(Expr::Def(def)) => Candidate::plain(alias.beside(def)).into(),
            Some(value) => {
                self.read_body(alias);
                self.eval(alias.file, value).into()
            }
            None => Candidates::unknown(),
        };
        candidates.found.retain(|found| self.suits(found.def, want));
        let is_plain_module = matches!(candidates.others[..], [Value::Module(_)]);
        if want == WantedKind::Function && is_plain_module && self.rules.scopes.closed_modules {
            candidates.others = Default::default();
        }
        candidates
    }

    /// Where a value and a type share a name, keeps the one that the site is more likely to mean.
    pub fn prefer(&self, candidates: &mut Candidates<'p>, want: WantedKind) {
        let is_preferred = |found: &Candidate| match want {
            WantedKind::Type => found.def.kind.has_members() || found.def.kind == DefKind::Module,
            WantedKind::Function | WantedKind::Value => !matches!(found.def.kind, DefKind::Type | DefKind::Interface),
            WantedKind::Anything | WantedKind::Macro | WantedKind::Arity(_) | WantedKind::Kinds(_) => true,
        };
        if candidates.found.len() > 1 && candidates.found.iter().any(is_preferred) {
            candidates.found.retain(|found| is_preferred(found));
        }
    }
}

/// A type's header does not see the type's members, but for the parameters of its primary constructor.
fn sees_members(owner: DefRef, scope: ScopeId, site: &Site, runs_later: bool) -> bool {
    let facts = &owner.file.facts;
    let has_body = facts[scope].body > owner.at;
    let precedes = |&supertype: &Expr| facts.head_of(supertype).is_some_and(|head| site.at <= facts[head].at);
    // A primary constructor may reach over the supertypes, whose lookup must not depend on inherited members.
    let follows = |&supertype: &Expr| {
        let head = facts.head_of(supertype).map(|head| facts[head].at);
        head.is_some_and(|head| site.at == head || site.at > head && site.want == WantedKind::Type)
    };
    site.at >= facts[scope].body && (has_body || !owner.is_named() || !owner.supertypes.iter().any(precedes))
        || runs_later && owner.file.adapter.spec.types.exact_calls && !owner.supertypes.iter().any(follows)
        || owner
            .parameters
            .iter()
            .any(|&it| facts[it].kind == DefKind::Parameter && facts[it].declaration.contains(&site.at))
}

/// Of the bindings of one name in one scope, the locals if one is declared by `at`, and otherwise the globals.
fn declared_before(mut bound: Defs, at: u32) -> Defs {
    let is_declared = |def: &DefRef| {
        !def.is(Flags::EXPORTED | Flags::REASSIGNS)
            && (def.declaration.end <= at || def.kind.is_callable() && def.at <= at)
    };
    let has_local = bound.iter().any(is_declared);
    // A declaration with no value only makes room for what is assigned later.
    let is_defined = has_local && bound.iter().any(|def| def.is(Flags::REASSIGNS) && def.kind.opens_a_scope());
    bound.retain(|def| match def.kind {
        DefKind::Variable if is_defined && def.value.is_none() => false,
        _ if has_local => is_declared(def) || def.is(Flags::REASSIGNS),
        _ => def.is(Flags::EXPORTED),
    });
    bound
}

/// What a library's base class or wildcard import might provide does not hide a name that is known further out.
fn is_only_possible(value: &Value) -> bool {
    matches!(value, Value::Library(library) if matches!(library.sort, LibrarySort::MemberOf(_) | LibrarySort::Unbound))
        || matches!(value, Value::Unresolved(unresolved) if unresolved.is_speculative)
}
