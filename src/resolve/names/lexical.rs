//! What a site names: the lookup of a bare name through the scopes around it, and the choice among its bindings.

use std::rc::Rc;

use smallvec::SmallVec;

use crate::ir::facts::{DefKind, Expr, Flags, Lookup, Name, ScopeId, Site, SiteId, Want};
use crate::language::spec::{Extensions, MemberScope, Rebinding};
use crate::resolve::db::file::File;
use crate::resolve::linker::Linker;
use crate::resolve::strategies::julia_includes::is_module_scope;
use crate::resolve::value::{DefRef, Found, LibrarySort, Meaning, Value, Values};

pub type Defs<'p> = SmallVec<[DefRef<'p>; 2]>;

/// A name, and the sort of thing that it should lead to.
#[derive(Clone, Copy)]
pub struct Sought<'p> {
    pub name: Name<'p>,
    pub want: Want,
    /// The file that asks, which decides what is within reach.
    pub from: &'p File,
}

impl<'p> Linker<'p> {
    pub fn meaning(&mut self, file: &'p File, id: SiteId) -> Rc<Meaning<'p>> {
        if self.is_seeking() && matches!(file.facts[id].lookup, Lookup::Lexical | Lookup::Module) {
            return self.as_written(|linker| linker.meaning(file, id));
        }
        let unknown = || Rc::new(Meaning::unknown());
        self.once(
            |memory| &mut memory.evaluated().sites,
            (file.path_hash, id),
            unknown,
            |linker| Rc::new(linker.look_up(file, id)),
        )
    }

    fn look_up(&mut self, file: &'p File, id: SiteId) -> Meaning<'p> {
        let site = &file.facts[id];
        let sought = Sought { name: file.facts.name(site.name), want: site.want, from: file };
        if let Some(module) = self.declared_module(file, site) {
            return module;
        }
        let mut meaning = match site.lookup {
            Lookup::Module => self.module_at(file, site).into(),
            Lookup::Keyword(value) => self.eval(file, value).into(),
            Lookup::Lexical => {
                let mut meaning = self.lexical(site, sought);
                if self.rules.scopes.implicit_receivers || self.rules.types.extensions == Extensions::Global {
                    meaning = self.with_unwritten_receiver(meaning, site, sought);
                }
                let is_doubted = self.is_misfit(&meaning, file, site.call) && self.may_inherit_overloads(&meaning);
                self.choose_overload(meaning.guessed_if(is_doubted), file, site.call)
            }
            Lookup::Member(object) => {
                let receivers = self.eval(file, object);
                let mut meaning = self.member_at(site, &receivers, sought);
                if self.is_seeking() && meaning.found.is_empty() {
                    let guessed = self.guess_receivers(file, id, &receivers);
                    meaning.absorb(self.member_at(site, &guessed, sought));
                } else if self.is_seeking() && self.rules.types.mixins && receivers.has_unknown() {
                    let guessed = self.guess_ancestors(file, id, &receivers);
                    meaning.absorb(self.member_at(site, &guessed, sought));
                }
                meaning
            }
        };
        meaning = self.choose_companion(meaning, site, file);
        for found in meaning.found.iter_mut().filter(|found| found.def.kind == DefKind::Property) {
            found.def = self.accessor(found.def, site.is_set);
        }
        meaning.non_empty().unwrap_or_else(Meaning::unknown)
    }

    /// The half of a property that a site runs, where the other is flagged as a setter.
    fn accessor(&mut self, property: DefRef<'p>, is_set: bool) -> DefRef<'p> {
        if property.is(Flags::SETTER) == is_set {
            return property;
        }
        let mut halves = self.bound(property.file, property.scope, property.name());
        halves.find(|half| half.kind == DefKind::Property && half.is(Flags::SETTER) == is_set).unwrap_or(property)
    }

    fn member_at(&mut self, site: &Site, receivers: &Values<'p>, sought: Sought<'p>) -> Meaning<'p> {
        let mut meaning = Meaning::default().guessed_if(receivers.is_guess);
        for receiver in receivers.iter() {
            let mut member = self.member(receiver, sought);
            self.keep_applicable(&mut member, site, sought.from);
            let is_misfit = self.is_misfit(&member, sought.from, site.call);
            let add =
                || self.extension_member(site, receiver, sought).or_else(|| self.attached(site, receiver, sought));
            let added = (member.found.is_empty() || is_misfit).then(add);
            let added = added.flatten().filter(|added| !is_misfit || !self.is_misfit(added, sought.from, site.call));
            let is_doubted = is_misfit && self.may_inherit_overloads(&member);
            let member = member.guessed_if(is_doubted);
            meaning.absorb(added.unwrap_or_else(|| self.choose_overload(member, sought.from, site.call)));
        }
        meaning
    }

    pub fn lexical(&mut self, site: &Site, sought: Sought<'p>) -> Meaning<'p> {
        let (file, facts) = (sought.from, &sought.from.facts);
        // Code in a function runs later, when the scopes around it may have run to their end.
        let mut runs_later = false;
        let mut fallback = None;
        let mut lenders = Defs::new();
        for scope in facts.scopes_from(site.scope) {
            let owner = facts[scope].owner.map(|id| DefRef { file, id });
            // A lent receiver's members come after all locals.
            if !lenders.is_empty() && (scope == ScopeId::FILE || owner.is_some_and(|owner| owner.kind.has_members())) {
                let is_own =
                    owner.is_some_and(|it| it.receiver.is_some()) && !facts.bound(scope, sought.name).is_empty();
                let lenders = &std::mem::take(&mut lenders);
                if let Some(member) = (!is_own).then(|| self.in_lent_receivers(lenders, site, sought)).flatten() {
                    return member;
                }
            }
            let mut here = match owner.filter(|owner| owner.kind.has_members()) {
                Some(owner) => self.in_type_scope(owner, scope, site, sought, runs_later),
                None => self.in_scope(scope, site, sought, runs_later),
            };
            self.keep_applicable(&mut here, site, file);
            if !here.found.is_empty() || here.others.iter().any(|other| !is_only_possible(other)) {
                return here.guessed_if(fallback.as_ref().is_some_and(|doubt: &Meaning| doubt.others.is_guess));
            }
            fallback = fallback.or(here.non_empty());
            let Some(owner) = owner else { continue };
            if owner.kind == DefKind::Module
                && let Some(mut outer) = self.in_outer_namespaces(owner, sought)
            {
                self.keep_applicable(&mut outer, site, file);
                if !outer.is_empty() {
                    return outer;
                }
            }
            let may_lend = owner.receiver.is_some() || owner.context.is_some();
            if may_lend && self.rules.scopes.implicit_receivers && sought.want != Want::Type {
                lenders.push(owner);
            }
            if owner.kind.is_callable() {
                let names_itself = owner.is(Flags::HIDDEN) && !owner.is(Flags::EXPORTED) && owner.name() == sought.name;
                if names_itself && owner.owner().is_none() {
                    return Found::plain(owner).into();
                }
                runs_later = true;
            }
            if owner.kind == DefKind::Module && self.rules.scopes.closed_modules && sought.want != Want::Macro {
                break;
            }
        }
        let ambient =
            self.through_shared_imports(site, sought).or_else(|| self.ambient(sought)).and_then(|mut ambient| {
                self.keep_applicable(&mut ambient, site, file);
                ambient.non_empty()
            });
        let outside = ambient.or_else(|| {
            let mut standard = self.in_stub(sought)?;
            if self.rules.types.generic_arity {
                self.keep_applicable(&mut standard, site, file);
            }
            standard.non_empty()
        });
        let outside = outside.or(fallback);
        outside.unwrap_or_else(|| self.unbound(sought.name).into())
    }

    pub fn unbound(&self, name: Name<'p>) -> Value<'p> {
        let is_standard = self.rules.library.modules.iter().any(|module| module == name.text);
        Value::library(name, if is_standard { LibrarySort::Standard } else { LibrarySort::Unbound })
    }

    fn in_scope(&mut self, scope: ScopeId, site: &Site, sought: Sought<'p>, runs_later: bool) -> Meaning<'p> {
        let file = sought.from;
        if self.rules.scopes.rebinding == Rebinding::Sequence {
            return self.in_sequence(file, scope, Some(site.at), sought);
        }
        if self.rules.modules.inclusion && is_module_scope(file, scope) {
            return self.in_whole_module(file, scope, sought);
        }
        let bound = self.bound(file, scope, sought.name).filter(|def| !def.is(Flags::HIDDEN));
        let bound: Defs = bound.filter(|def| self.suits(*def, sought.want)).collect();
        let bound = if self.rules.scopes.declared_first { declared_before(bound, site.at) } else { bound };
        let is_local = self.rules.scopes.declared_first && bound.iter().any(|def| !def.is(Flags::EXPORTED));
        let mut own = self.reaching(bound, site.at, runs_later);
        own.retain(|def| !self.rules.modules.ordered_imports || def.kind != DefKind::Alias || def.at < site.at);
        // Later clauses only add bounds to a type parameter.
        own.dedup_by(|later, first| later.kind == DefKind::TypeParameter && first.kind == DefKind::TypeParameter);
        let here = match file.namespace(scope).filter(|_| !is_local) {
            Some(namespace) if own.iter().all(|def| def.kind != DefKind::Alias) => self.in_namespace(namespace, sought),
            _ => self.meaning_of_bindings(&own, sought.want),
        };
        here.non_empty().unwrap_or_else(|| self.through_globs_at(scope, site, sought))
    }

    fn in_type_scope(
        &mut self,
        owner: DefRef<'p>,
        scope: ScopeId,
        site: &Site,
        sought: Sought<'p>,
        runs_later: bool,
    ) -> Meaning<'p> {
        let mut bound = self.bound(owner.file, scope, sought.name);
        if let Some(parameter) = bound.clone().find(|def| def.kind == DefKind::TypeParameter) {
            return Found::plain(parameter).into();
        }
        // A type's own parameters are seen by its header and its initialisers.
        if let Some(parameter) = bound.clone().find(|def| def.kind == DefKind::Parameter && !def.is(Flags::MEMBER)) {
            let facts = &owner.file.facts;
            let mut inside =
                facts.scopes_from(site.scope).take_while(|&it| it != scope).filter_map(|it| facts[it].owner);
            if sought.want != Want::Type && inside.all(|def| !owner.beside(def).is_named()) {
                return Found::plain(parameter).into();
            }
        }
        let is_in_body = sees_members(owner, scope, site, runs_later);
        match self.rules.scopes.members {
            MemberScope::Always if is_in_body => {
                let receivers = match self.module_extended_by(owner) {
                    Some(module) => Value::Module(module).into(),
                    None => self.eval(owner.file, Expr::This(owner.id)),
                };
                let mut meaning = Meaning::default();
                receivers.iter().for_each(|receiver| meaning.absorb(self.member(receiver, sought)));
                // An alias may show a hidden member under another name.
                meaning.found.retain(|found| !found.def.is(Flags::HIDDEN) || found.def.name() != sought.name);
                if meaning.found.is_empty() && self.rules.modules.ordered_imports {
                    let imported = self.through_globs_at(scope, site, sought);
                    if !imported.found.is_empty() {
                        return imported;
                    }
                }
                // An ancestor that is not understood may define the name, but more likely does not.
                if meaning.found.is_empty() && meaning.others.has_unknown() {
                    return Meaning::from(Value::library(sought.name, LibrarySort::Unbound)).guessed_if(true);
                }
                meaning
            }
            MemberScope::Own => self.in_scope(scope, site, sought, runs_later),
            MemberScope::Nested => self.nested_member(scope, site, sought),
            MemberScope::Body if is_in_body && !runs_later => {
                let earlier = bound.rfind(|def| def.declaration.end <= site.at && !def.is(Flags::HIDDEN));
                self.meaning_of_bindings(earlier.as_slice(), sought.want)
            }
            _ => Meaning::default(),
        }
    }

    /// Whether a definition is the sort of thing that a site can mean.
    pub fn suits(&self, def: DefRef, want: Want) -> bool {
        let scopes = &self.rules.scopes;
        let is_value = def.kind.holds_a_value() || def.kind.is_callable();
        match want {
            Want::Arity(_) | Want::Kinds(_) => self.is_of_sort(def, want),
            _ if def.kind == DefKind::Alias => true,
            Want::Anything => true,
            Want::Macro => def.kind == DefKind::Macro,
            _ if def.is(Flags::MACRO) => false,
            Want::Type if def.is(Flags::SINGLETON) => false,
            Want::Function if self.rules.types.explicit_new && !is_value => false,
            Want::Type => !(is_value && scopes.separate_types || def.kind == DefKind::Parameter),
            Want::Function if def.kind.has_members() && scopes.uncallable_types => false,
            Want::Function if def.kind == DefKind::Field && scopes.separate_methods => false,
            Want::Function if def.kind.holds_a_value() => !scopes.separate_functions || scopes.callable_variables,
            // An interface with one method can be made from a closure.
            Want::Function if def.kind == DefKind::Interface && self.rules.types.trailing_closures => true,
            Want::Function => !scopes.separate_types || !matches!(def.kind, DefKind::Module | DefKind::Interface),
            Want::Value => def.kind == DefKind::Property || !(def.kind.is_callable() && scopes.separate_functions),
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
    pub fn meaning_of_bindings(&mut self, bindings: &[DefRef<'p>], want: Want) -> Meaning<'p> {
        let mut meaning = Meaning::default();
        for (index, &def) in bindings.iter().enumerate() {
            // One clause stands for all of its function's.
            let is_clause = self.rules.scopes.clauses && def.kind.is_callable();
            if is_clause && bindings[..index].last().is_some_and(|above| above.canonical() == def.canonical()) {
                continue;
            }
            let def = self.whole(def);
            meaning.absorb(if def.kind == DefKind::Alias { self.follow(def, want) } else { Found::plain(def).into() });
        }
        self.prefer(&mut meaning, want);
        meaning
    }

    fn follow(&mut self, alias: DefRef<'p>, want: Want) -> Meaning<'p> {
        let mut meaning = match alias.value {
            Some(Expr::Site(site)) => Meaning::clone(&self.meaning(alias.file, site)),
            Some(Expr::Def(def)) => Found::plain(alias.beside(def)).into(),
            Some(value) => {
                self.read_body(alias);
                self.eval(alias.file, value).into()
            }
            None => Meaning::unknown(),
        };
        meaning.found.retain(|found| self.suits(found.def, want));
        let is_plain_module = matches!(meaning.others[..], [Value::Module(_)]);
        if want == Want::Function && is_plain_module && self.rules.scopes.closed_modules {
            meaning.others = Default::default();
        }
        meaning
    }

    /// Where a value and a type share a name, keeps the one that the site is more likely to mean.
    pub fn prefer(&self, meaning: &mut Meaning<'p>, want: Want) {
        let is_preferred = |found: &Found| match want {
            Want::Type => found.def.kind.has_members() || found.def.kind == DefKind::Module,
            Want::Function | Want::Value => !matches!(found.def.kind, DefKind::Type | DefKind::Interface),
            Want::Anything | Want::Macro | Want::Arity(_) | Want::Kinds(_) => true,
        };
        if meaning.found.len() > 1 && meaning.found.iter().any(is_preferred) {
            meaning.found.retain(|found| is_preferred(found));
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
        head.is_some_and(|head| site.at == head || site.at > head && site.want == Want::Type)
    };
    site.at >= facts[scope].body && (has_body || !owner.is_named() || !owner.supertypes.iter().any(precedes))
        || runs_later && owner.file.adapter.manifest.types.exact_calls && !owner.supertypes.iter().any(follows)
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
