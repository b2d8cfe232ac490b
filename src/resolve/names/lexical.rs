//! The look-up of a bare name, outwards through the scopes around it.

use super::bindings::{of_bindings, reaching, suits};
use super::globs::{VisibleGlobs, through_globs_at};
use super::modules::{ambient, in_stub, unbound};
use super::namespaces::{in_namespace, module_extended_by};
use super::nested::nested_member;
use super::sequential::in_sequence;
use crate::ir::facts::{DefKind, Expr, Flags, Lookup, ScopeId, Site, WantedKind};
use crate::language::spec::{Extensions, MemberScope, Rebinding, Strategy};
use crate::resolve::context::Context;
use crate::resolve::db::{DefRef, Defs};
use crate::resolve::strategies::{csharp, julia, lua};
use crate::resolve::value::{Candidate, Candidates, LibraryKind, NameQuery, Value};
use crate::resolve::{calls, types};

/// What a bare name means at a site. Every overload is still among the result.
pub fn lexical<'p>(cx: &Context<'p>, site: &Site, query: NameQuery<'p>) -> Candidates<'p> {
    let with = |globs| {
        let mut walk = ScopeWalk { cx, site, query, globs, runs_later: false, possible: None, lambdas: Defs::new() };
        walk.in_scopes().or_else(|| walk.outside_scopes()).unwrap_or_else(|| unbound(cx, query.name).into())
    };
    // A wildcard's own path may need the name that an import starts with. Asked meanwhile, it would be cached as
    // unknown.
    if cx.spec.modules.ordered_imports || site.starts_import && query.from.shares_namespaces() {
        return with(VisibleGlobs::Earlier);
    }
    // Where imports have no order, a name that is known without any wildcard needs none.
    let is_known = |it: &Candidates| it.is_definite() && !it.defs().any(DefRef::is_stub);
    let plain = site.starts_import.then(|| with(VisibleGlobs::None)).filter(is_known);
    plain.unwrap_or_else(|| with(VisibleGlobs::All))
}

struct ScopeWalk<'a, 'p> {
    cx: &'a Context<'p>,
    site: &'a Site,
    query: NameQuery<'p>,
    globs: VisibleGlobs,
    /// The site is in a function inside the current scope, and so may run when that scope has run to its end.
    runs_later: bool,
    /// The first thing on the way that may provide the name, such as a library's base class.
    possible: Option<Candidates<'p>>,
    /// The lambdas on the way that may have a receiver, whose members come after all locals.
    lambdas: Defs<'p>,
}

impl<'p> ScopeWalk<'_, 'p> {
    fn in_scopes(&mut self) -> Option<Candidates<'p>> {
        let (file, scopes) = (self.query.from, &self.cx.spec.scopes);
        for scope in file.scopes_from(self.site.scope) {
            let owner = file.owner_of(scope);
            if let Some(member) = self.in_lambda_receivers(scope, owner) {
                return Some(member);
            }
            let here = self.applicable(match owner.filter(|owner| owner.kind().has_members()) {
                Some(owner) => self.in_type_scope(owner, scope),
                None => self.in_scope(scope),
            });
            if !here.found.is_empty() || here.others.iter().any(|other| !is_only_possible(other)) {
                return Some(here.guessed_if(self.possible.as_ref().is_some_and(|possible| possible.others.is_guess)));
            }
            self.possible = self.possible.take().or(here.non_empty());
            let Some(owner) = owner else { continue };
            if let Some(found) = self.in_qualifiers(owner, scope).or_else(|| self.leave(owner)) {
                return Some(found);
            }
            if owner.kind() == DefKind::Module && scopes.closed_modules && self.query.want != WantedKind::Macro {
                break;
            }
        }
        None
    }

    /// Where a member cannot be added from outside, `a::B::f` defines one that `B` declares, and sees the names of `a`.
    fn in_qualifiers(&self, owner: DefRef<'p>, scope: ScopeId) -> Option<Candidates<'p>> {
        let &Self { cx, site, query, .. } = self;
        let is_out_of_line = owner.kind() == DefKind::Extension
            && cx.spec.scopes.members == MemberScope::Always
            && cx.spec.types.extensions == Extensions::None;
        let file = query.from;
        let target = is_out_of_line.then(|| owner.declared())?.filter(|_| site.at >= file.body_start(scope))?;
        let outer = |&inner: &Expr| match file.site(file.head_of(inner)?).lookup {
            Lookup::Member(outer) => Some(outer),
            _ => None,
        };
        std::iter::successors(outer(&target), outer).find_map(|qualifier| match &types::eval(cx, file, qualifier)[..] {
            [holder] => types::member(cx, holder, query).defined(),
            _ => None,
        })
    }

    /// Steps out of a definition's scope. Returns what the definition itself gives the name.
    fn leave(&mut self, owner: DefRef<'p>) -> Option<Candidates<'p>> {
        let outer = csharp::in_outer_namespaces(self.cx, owner, self.query);
        if let Some(outer) = outer.and_then(|outer| self.applicable(outer).non_empty()) {
            return Some(outer);
        }
        let may_have_receiver = owner.receiver().is_some() || owner.has_expected_type();
        if may_have_receiver && self.cx.spec.scopes.implicit_receivers && self.query.want != WantedKind::Type {
            self.lambdas.push(owner);
        }
        if !owner.kind().is_callable() {
            return None;
        }
        self.runs_later = true;
        // A function expression sees its own name, though the code around it does not.
        let names_itself = owner.is(Flags::HIDDEN) && !owner.is(Flags::EXPORTED) && owner.name() == self.query.name;
        (names_itself && owner.owner().is_none()).then(|| Candidate::plain(owner).into())
    }

    /// Once the locals are done with, looks in the receivers of the lambdas that were passed.
    fn in_lambda_receivers(&mut self, scope: ScopeId, owner: Option<DefRef<'p>>) -> Option<Candidates<'p>> {
        let ends_locals = scope == ScopeId::FILE || owner.is_some_and(|owner| owner.kind().has_members());
        if self.lambdas.is_empty() || !ends_locals {
            return None;
        }
        let lambdas = std::mem::take(&mut self.lambdas);
        let is_extension = owner.is_some_and(|owner| owner.receiver().is_some());
        let is_own = is_extension && self.query.from.bound(scope, self.query.name).len() > 0;
        (!is_own).then(|| types::in_lambda_receivers(self.cx, &lambdas, self.site, self.query))?
    }

    /// What the project or the standard library provides without an import.
    fn outside_scopes(self) -> Option<Candidates<'p>> {
        let (cx, query) = (self.cx, self.query);
        let ambient = csharp::through_global_usings(cx, self.site, query).or_else(|| ambient(cx, query));
        let provided = || self.applicable(types::provided_as(cx, query)).non_empty();
        let standard = || {
            let standard = in_stub(cx, query)?;
            if cx.uses(Strategy::CsharpGenericArity) { self.applicable(standard).non_empty() } else { Some(standard) }
        };
        // That a library might also have a `std` is no reason to doubt the standard one.
        let hides_standard = |possible: &Candidates| {
            !cx.spec.library.is_standard(query.name.text) || !matches!(possible.others[..], [Value::Library(_)])
        };
        ambient
            .and_then(|ambient| self.applicable(ambient).non_empty())
            .or_else(standard)
            .or_else(provided)
            .or_else(|| self.possible.clone().filter(hides_standard))
    }

    fn applicable(&self, mut candidates: Candidates<'p>) -> Candidates<'p> {
        calls::keep_applicable(self.cx, &mut candidates, self.query.from, self.site);
        candidates
    }

    fn in_scope(&self, scope: ScopeId) -> Candidates<'p> {
        let &Self { cx, site, query, .. } = self;
        let file = query.from;
        if cx.spec.scopes.rebinding == Rebinding::Sequence {
            return in_sequence(cx, file, scope, Some(site.at), query);
        }
        if cx.uses(Strategy::JuliaIncludes) && file.is_module_scope(scope) {
            return julia::in_whole_module(cx, (file, scope), query);
        }
        let is_visible = |def: &DefRef| !def.is(Flags::HIDDEN) && suits(cx, *def, query.want);
        let mut bound: Defs = file.bound(scope, query.name).filter(is_visible).collect();
        let is_local = cx.uses(Strategy::LuaLocals) && lua::keep_visible(&mut bound, site.at);
        let mut own = reaching(cx, bound, site.at, self.runs_later);
        own.retain(|def| !cx.spec.modules.ordered_imports || def.kind() != DefKind::Alias || def.at() < site.at);
        // Later clauses only add bounds to a type parameter.
        own.dedup_by(|later, first| later.kind() == DefKind::TypeParameter && first.kind() == DefKind::TypeParameter);
        let here = match file.namespace(scope).filter(|_| !is_local) {
            Some(namespace) if own.iter().all(|def| def.kind() != DefKind::Alias) => in_namespace(cx, namespace, query),
            _ => of_bindings(cx, &own, query.want),
        };
        here.non_empty().unwrap_or_else(|| through_globs_at(cx, scope, site, query, self.globs))
    }

    fn in_type_scope(&self, owner: DefRef<'p>, scope: ScopeId) -> Candidates<'p> {
        let &Self { cx, site, query, runs_later, .. } = self;
        if let Some(parameter) = self.parameter_of_type(scope) {
            return Candidate::plain(parameter).into();
        }
        match cx.spec.scopes.members {
            MemberScope::Always if self.sees_members(owner, scope) => self.in_receiver(owner, scope),
            MemberScope::Own => self.in_scope(scope),
            MemberScope::Nested => nested_member(cx, scope, site, query),
            MemberScope::Body if !runs_later && self.sees_members(owner, scope) => {
                let is_earlier = |def: &DefRef| def.declaration().end <= site.at && !def.is(Flags::HIDDEN);
                of_bindings(cx, query.from.bound(scope, query.name).rfind(is_earlier).as_slice(), query.want)
            }
            _ => Candidates::default(),
        }
    }

    /// A type parameter of the type that opens `scope`, or a parameter, which its header and initialisers see.
    fn parameter_of_type(&self, scope: ScopeId) -> Option<DefRef<'p>> {
        let (file, mut bound) = (self.query.from, self.query.from.bound(scope, self.query.name));
        bound.clone().find(|def| def.kind() == DefKind::TypeParameter).or_else(|| {
            let parameter = bound.find(|def| def.kind() == DefKind::Parameter && !def.is(Flags::PROMOTED))?;
            let inner = file.scopes_from(self.site.scope).take_while(|&inner| inner != scope);
            let is_in_member = inner.filter_map(|inner| file.owner_of(inner)).any(DefRef::is_named);
            (self.query.want != WantedKind::Type && !is_in_member).then_some(parameter)
        })
    }

    /// The name as a member of the receiver, where that need not be written.
    fn in_receiver(&self, owner: DefRef<'p>, scope: ScopeId) -> Candidates<'p> {
        let &Self { cx, site, query, .. } = self;
        let receivers = match module_extended_by(cx, owner) {
            Some(module) => Value::Module(module).into(),
            None => types::eval(cx, owner.file(), Expr::This(owner.id())),
        };
        let mut candidates = Candidates::default();
        receivers.iter().for_each(|receiver| candidates.absorb(types::member(cx, receiver, query)));
        // An alias may show a hidden member under another name.
        candidates.found.retain(|found| !found.def.is(Flags::HIDDEN) || found.def.name() != query.name);
        if !candidates.found.is_empty() {
            return candidates;
        }
        let imported = cx.spec.modules.ordered_imports.then(|| through_globs_at(cx, scope, site, query, self.globs));
        match imported.and_then(Candidates::defined) {
            Some(imported) => imported,
            // An ancestor that is not understood may define the name, but more likely does not.
            None if candidates.others.has_unknown() => {
                Candidates::from(Value::library(query.name, LibraryKind::Unbound)).guessed_if(true)
            }
            None => candidates,
        }
    }

    /// A type's body sees its members. Its header does not, but for the parameters of its primary constructor.
    fn sees_members(&self, owner: DefRef, scope: ScopeId) -> bool {
        let (file, site) = (owner.file(), self.site);
        let mut supertypes = owner.supertypes().iter().filter_map(|&it| file.head_of(it)).map(|it| file.site(it).at);
        let body = file.body_start(scope);
        let has_body = body > owner.at();
        let is_in_body =
            site.at >= body && (has_body || !owner.is_named() || !supertypes.clone().any(|head| site.at <= head));
        // The look-up of a supertype must not depend on the members that it would bring.
        let is_of_supertype = |head: u32| site.at == head || site.at > head && site.want == WantedKind::Type;
        let is_in_closure = self.runs_later && file.spec().scopes.header_closures_see_members;
        is_in_body
            || is_in_closure && !supertypes.any(is_of_supertype)
            || owner.parameters().any(|it| it.kind() == DefKind::Parameter && it.declaration().contains(&site.at))
    }
}

/// What a library's base class or wildcard import might provide does not hide a name that is known further out.
fn is_only_possible(value: &Value) -> bool {
    match value {
        Value::Library(_) => !value.is_definite(),
        Value::Unresolved(unresolved) => unresolved.is_speculative,
        _ => false,
    }
}
