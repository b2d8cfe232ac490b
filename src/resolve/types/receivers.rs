//! Functions that are called as members of a type which does not declare them, and receivers that go unwritten.

use super::{bounds, eval, extended_by, instances, learn, member, specialise};
use crate::ir::facts::{DefKind, Expr, Flags, ScopeId, Site, WantedKind};
use crate::language::spec::Extensions;
use crate::resolve::calls::{self, Call, Fit};
use crate::resolve::context::Context;
use crate::resolve::db::{DefRef, Key};
use crate::resolve::names;
use crate::resolve::value::{Candidate, Candidates, Library, LibraryKind, NameQuery, Value, Values};

/// The extension that a site means on `receiver`, which has no member of its own that suits.
pub fn extension_member<'p>(
    cx: &Context<'p>,
    site: &Site,
    receiver: &Value<'p>,
    query: NameQuery<'p>,
) -> Option<Candidates<'p>> {
    if cx.spec.types.extensions == Extensions::None || matches!(receiver, Value::Module(_)) {
        return None;
    }
    let (from, mut scored) = (query.from, Vec::new());
    let files = cx.publishers_near(Key::extension_member(from.adapter(), query.name.hash), from);
    for def in files.chain(cx.db.stub()).flat_map(|file| file.extension_members(query.name)) {
        if !names::suits(cx, def, query.want) || !is_visible(cx, def, site, query) {
            continue;
        }
        let (accepted, mut found) = (extended_type(cx, def), Candidate::on(receiver.clone(), def));
        let fit = fit_receiver(cx, receiver, &accepted);
        if fit != Fit::Unlikely && calls::is_applicable(cx, &found, from, site) {
            learn(cx, &accepted, &receiver.clone().into(), &mut found.substitution);
            // What the project declares hides what the library does.
            scored.push(((fit, def.is_stub()), found));
        }
    }
    let best = scored.iter().map(|(score, _)| *score).min()?;
    let candidates: Candidates = scored.into_iter().filter(|(score, _)| *score == best).map(|(_, it)| it).collect();
    let (is_guess, call) = (best.0 == Fit::Unknown, Call::of(from, site));
    if is_guess && may_be_own_member(cx, receiver, site, query) {
        return None;
    }
    let is_doubted = matches!(&candidates.found[..], [only] if calls::may_be_from_library(cx, only, call));
    Some(calls::choose_overload(cx, candidates, call).guessed_if(is_guess || is_doubted))
}

/// Whether a receiver of doubtful type is as likely to have the name as a member of its own.
fn may_be_own_member(cx: &Context, receiver: &Value, site: &Site, query: NameQuery) -> bool {
    cx.spec.types.extensions == Extensions::Global && site.call.is_none()
        || cx.db.stub().is_some_and(|stub| stub.members_named(query.name).len() > 0)
        || receiver.is_unknown() && cx.db.is_published(Key::member(cx.home().adapter(), query.name.hash))
}

/// The values that a definition, or the type that holds it, is declared to be a member of.
pub fn extended_type<'p>(cx: &Context<'p>, def: DefRef<'p>) -> Values<'p> {
    let holder = if def.receiver().is_some() { def } else { def.owner().unwrap_or(def) };
    let written = holder.receiver().or(holder.declared().filter(|_| holder.kind() == DefKind::Extension));
    written.map(|written| instances(cx, &eval(cx, holder.file(), written))).unwrap_or_default()
}

fn fit_receiver<'p>(cx: &Context<'p>, receiver: &Value<'p>, accepted: &Values<'p>) -> Fit {
    if let [parameter @ Value::Instance(open)] = &accepted[..]
        && open.is_parameter()
    {
        let bounds = bounds(cx, open.def);
        let is_unbounded = bounds.has_unknown() || bounds.iter().any(|bound| bound.resembles(parameter, 0));
        let fit = if is_unbounded { None } else { cx.deeper(|| fit_receiver(cx, receiver, &bounds)) };
        return fit.unwrap_or(Fit::ANY_RECEIVER);
    }
    let receiver = match receiver {
        Value::Type(applied) => Value::Instance(applied.clone()),
        Value::Library(Library { kind: LibraryKind::Instance, .. }) => receiver.clone(),
        Value::Library(Library { kind: LibraryKind::MemberOf(_), .. }) => Value::Unknown,
        Value::Library(item) if accepted.iter().any(|it| it.library_type() == Some(item.name)) => return Fit::EXACT,
        Value::Library(item) if item.name.text.starts_with(char::is_uppercase) => return Fit::Unlikely,
        Value::Library(_) => Value::Unknown,
        other => other.clone(),
    };
    calls::fit(cx, &receiver.into(), accepted)
}

/// An extension can be used where its own name can be, or that of the type which holds it.
fn is_visible<'p>(cx: &Context<'p>, def: DefRef<'p>, site: &Site, query: NameQuery<'p>) -> bool {
    let is_around = |scope| def.file() == query.from && query.from.scopes_from(site.scope).any(|it| it == scope);
    if def.is_stub() || is_around(def.scope()) {
        return true;
    }
    if cx.spec.types.extensions == Extensions::Global {
        // What is added to a project's type is among that type's members.
        return def.owner().is_some_and(|extension| extended_by(cx, extension).iter().all(|to| to.is_stub()));
    }
    // A static holder has no instances, so its name stands for its members.
    let holder = def.owner().filter(|holder| holder.receiver().is_some() || holder.is(Flags::STATIC));
    if holder.is_some_and(|holder| is_around(holder.scope())) {
        return true;
    }
    let by_holder = holder.map(|holder| (holder, NameQuery { name: holder.name(), want: WantedKind::Type, ..query }));
    // A member or a local of the same name does not hide an extension, so the top level is asked too.
    [(def, query)].into_iter().chain(by_holder).any(|(wanted, query)| {
        let sees =
            |scope| names::lexical(cx, &Site { scope, call: None, ..*site }, query).defs().any(|it| it == wanted);
        sees(site.scope) || sees(ScopeId::FILE)
    })
}

/// What the code in a definition has as its receiver because of a `@receiver`, its own or its expected type's.
pub(super) fn lambda_receiver<'p>(cx: &Context<'p>, def: DefRef<'p>) -> Option<Values<'p>> {
    if def.receiver().is_some() {
        return Some(extended_type(cx, def));
    }
    let expected = calls::expected_type(cx, def)?;
    let signature = expected.iter().find_map(|value| match value {
        Value::Function(signature) if signature.def.receiver().is_some() => Some(signature),
        _ => None,
    })?;
    let is_open = |value: &Value| matches!(value, Value::Instance(of) if of.is_parameter() && of.def.is_stub());
    let actual = specialise(&extended_type(cx, signature.def), signature).guessed_if(expected.is_guess);
    Some(if actual.iter().any(is_open) { Values::unknown() } else { actual })
}

/// A bare name as a member of the first of these lambdas' receivers that has it.
pub fn in_lambda_receivers<'p>(
    cx: &Context<'p>,
    lambdas: &[DefRef<'p>],
    site: &Site,
    query: NameQuery<'p>,
) -> Option<Candidates<'p>> {
    lambdas.iter().find_map(|&lambda| {
        let receivers = lambda_receiver(cx, lambda)?;
        let mut candidates = Candidates::default().guessed_if(receivers.is_guess);
        receivers.iter().for_each(|receiver| candidates.absorb(member(cx, receiver, query)));
        calls::keep_applicable(cx, &mut candidates, query.from, site);
        candidates.defined()
    })
}

/// Where a bare name has led to nothing, or to extensions, picks the extension that suits a receiver around it.
pub fn with_unwritten_receiver<'p>(
    cx: &Context<'p>,
    mut candidates: Candidates<'p>,
    site: &Site,
    query: NameQuery<'p>,
) -> Candidates<'p> {
    let needs_receiver = |def: DefRef| def.receiver().is_some() && !def.kind().has_members();
    let has_extension = candidates.defs().any(needs_receiver);
    if query.want == WantedKind::Type || !candidates.found.is_empty() && !has_extension {
        return candidates;
    }
    let (mut guess, mut is_in_closure) = (None, false);
    for owner in query.from.owners_around(site.scope) {
        is_in_closure |= owner.has_expected_type();
        let own = || owner.kind().has_members().then(|| eval(cx, query.from, Expr::This(owner.id())));
        let receivers = lambda_receiver(cx, owner).or_else(own).unwrap_or_default();
        for receiver in receivers.iter() {
            match extension_member(cx, site, receiver, query) {
                Some(found) if found.others.is_guess => guess = guess.or(Some(found)),
                Some(found) => return found.guessed_if(receivers.is_guess),
                None => {}
            }
        }
    }
    candidates.found.retain(|found| !needs_receiver(found.def));
    if !candidates.found.is_empty() {
        return candidates;
    }
    // A library may give a closure any receiver.
    let on_anything =
        || (is_in_closure && has_extension).then(|| extension_member(cx, site, &Value::Unknown, query))?;
    guess.or_else(on_anything).unwrap_or(candidates)
}
