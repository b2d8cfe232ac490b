//! What one site names.

use std::rc::Rc;

use super::declared_modules::declared_module;
use super::written_paths::name_library_member;
use super::{lexical, module_at};
use crate::ir::facts::{DefKind, Expr, Flags, Lookup, Site, SiteId};
use crate::language::spec::Extensions;
use crate::resolve::context::Context;
use crate::resolve::db::{DefRef, FileRef};
use crate::resolve::strategies::{kotlin, rust, solidity};
use crate::resolve::value::{Candidates, NameQuery, Value, Values};
use crate::resolve::{calls, types};

/// Never empty: a name that leads nowhere is unknown.
pub fn candidates<'p>(cx: &Context<'p>, file: FileRef<'p>, id: SiteId) -> Rc<Candidates<'p>> {
    // Inference adds to values, and so only to what is looked up in a value.
    let cx = if matches!(file.site(id).lookup, Lookup::Lexical | Lookup::Module) { cx.declared() } else { cx };
    let unknown = || Rc::new(Candidates::unknown());
    cx.names.sites.get(cx, (file.path_hash(), id), unknown, || Rc::new(look_up(cx, file, id)))
}

fn look_up<'p>(cx: &Context<'p>, file: FileRef<'p>, id: SiteId) -> Candidates<'p> {
    let site = file.site(id);
    if let Some(module) = declared_module(cx, file, site) {
        return module;
    }
    let candidates = match site.lookup {
        Lookup::Module => module_at(cx, file, site).into(),
        Lookup::Keyword(value) => types::eval(cx, file, value).into(),
        Lookup::Lexical => bare_name(cx, file, site),
        Lookup::Member(object) => member(cx, file, id, object),
    };
    let mut candidates = calls::choose_companion(cx, candidates, file, site);
    for found in candidates.found.iter_mut().filter(|found| found.def.kind() == DefKind::Property) {
        found.def = accessor(found.def, site.is_set);
    }
    candidates.non_empty().unwrap_or_else(Candidates::unknown)
}

fn bare_name<'p>(cx: &Context<'p>, file: FileRef<'p>, site: &Site) -> Candidates<'p> {
    let query = NameQuery::at(file, site);
    let call = calls::Call::of(file, site);
    let mut candidates = calls::or_inherited_overload(cx, lexical(cx, site, query), call);
    if cx.spec.scopes.implicit_receivers || cx.spec.types.extensions == Extensions::Global {
        candidates = types::with_unwritten_receiver(cx, candidates, site, query);
    }
    let is_doubted = calls::none_fits(cx, &candidates, call) && calls::may_inherit_overloads(cx, &candidates);
    calls::choose_overload(cx, candidates.guessed_if(is_doubted), call)
}

fn member<'p>(cx: &Context<'p>, file: FileRef<'p>, id: SiteId, object: Expr) -> Candidates<'p> {
    let (site, receivers) = (file.site(id), types::eval(cx, file, object));
    let mut candidates = members_at_site(cx, file, site, &receivers);
    if let [receiver] = &receivers[..] {
        name_library_member(file, object, receiver, &mut candidates);
    }
    let guessed = cx.inference().receivers(cx, (file, id), &receivers, !candidates.found.is_empty());
    candidates.absorb(members_at_site(cx, file, site, &guessed));
    candidates
}

fn members_at_site<'p>(cx: &Context<'p>, file: FileRef<'p>, site: &Site, receivers: &Values<'p>) -> Candidates<'p> {
    let mut candidates = Candidates::default().guessed_if(receivers.is_guess);
    receivers.iter().for_each(|receiver| candidates.absorb(member_of(cx, file, site, receiver)));
    candidates
}

/// The receiver's own member if one suits the site, and otherwise one that is added to it from outside.
fn member_of<'p>(cx: &Context<'p>, file: FileRef<'p>, site: &Site, receiver: &Value<'p>) -> Candidates<'p> {
    let (query, call) = (NameQuery::at(file, site), calls::Call::of(file, site));
    if let Some(accessor) = kotlin::java_accessor(cx, file, site, receiver) {
        return accessor;
    }
    let mut own = types::member(cx, receiver, query);
    calls::keep_applicable(cx, &mut own, file, site);
    let own = calls::or_inherited_overload(cx, rust::choose_by_trait(cx, own, file, site), call);
    let none_fits = calls::none_fits(cx, &own, call);
    let added = (own.found.is_empty() || none_fits).then(|| {
        types::extension_member(cx, site, receiver, query).or_else(|| solidity::attached(cx, site, receiver, query))
    });
    // A library's type may have a member of its own that the arguments do suit.
    let has_rival = none_fits || own.others.iter().any(|it| matches!(it, Value::Library(_)));
    let is_convertible = match added.flatten() {
        Some(added) if !has_rival || !calls::none_fits(cx, &added, call) => return added,
        Some(added) => own.found.is_empty() && call.is_some_and(|call| added.found.iter().any(|it| call.suits(it))),
        None => false,
    };
    let is_doubted = none_fits && calls::may_inherit_overloads(cx, &own);
    let mut chosen = calls::choose_overload(cx, own.guessed_if(is_doubted), call);
    // An implicit conversion could still make the extension fit, so the call stays possible.
    if is_convertible {
        chosen.absorb(Candidates::unknown());
    }
    chosen
}

/// The getter or the setter of a property, whichever the site runs.
fn accessor(property: DefRef<'_>, is_set: bool) -> DefRef<'_> {
    if property.is(Flags::SETTER) == is_set {
        return property;
    }
    let mut halves = property.file().bound(property.scope(), property.name());
    halves.find(|half| half.kind() == DefKind::Property && half.is(Flags::SETTER) == is_set).unwrap_or(property)
}
