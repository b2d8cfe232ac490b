//! Whether a definition can be what a site means, in a language whose compiler checks every call.
//!
//! Under `exact_calls`, a look-up passes over what does not take the arguments. Under `strict_overloads`, a member
//! whose parameters have other types gives way to an extension.

use super::fit::fits;
use super::{Call, Fit, accepted_by, call_method, fit};
use crate::ir::facts::{DefKind, Expr, Flags, Lookup, Site};
use crate::language::spec::Strategy;
use crate::resolve::context::Context;
use crate::resolve::db::{DefRef, FileRef};
use crate::resolve::strategies::{csharp, swift};
use crate::resolve::types;
use crate::resolve::value::{Candidate, Candidates, LibraryKind, Value};

pub fn keep_applicable<'p>(cx: &Context<'p>, candidates: &mut Candidates<'p>, from: FileRef<'p>, site: &Site) {
    if !cx.spec.types.exact_calls {
        return;
    }
    candidates.found.retain(|found| is_applicable(cx, found, from, site));
    let suits_receiver = |it: &Candidate| it.def.is(Flags::STATIC) == matches!(it.receiver, Some(Value::Type(_)));
    if matches!(site.lookup, Lookup::Member(_)) && candidates.found.iter().any(suits_receiver) {
        candidates.found.retain(|found| suits_receiver(found));
    }
    if let [only] = &candidates.found[..] {
        candidates.others.is_guess |= may_be_from_library(cx, only, Call::of(from, site));
    }
}

pub fn is_applicable<'p>(cx: &Context<'p>, found: &Candidate<'p>, from: FileRef<'p>, site: &Site) -> bool {
    let def = found.def;
    if !cx.spec.types.exact_calls {
        return true;
    }
    let call = Call::of(from, site).filter(|call| matches!(call.callee, Expr::Site(_)));
    if def.is(Flags::PRIVATE) && def.file() != from
        || cx.uses(Strategy::CsharpGenericArity) && !csharp::has_generic_arity(def, from, site, call)
    {
        return false;
    }
    let Some(call) = call else { return true };
    match def.kind() {
        // The stub leaves out most overloads.
        DefKind::Function | DefKind::Constructor if def.is_stub() => true,
        DefKind::Function if !call.type_arguments.is_empty() => {
            call.type_arguments.len() == types::type_parameters(cx, def).len() && call.suits(found)
        }
        DefKind::Function | DefKind::Constructor => call.suits(found),
        DefKind::Field | DefKind::Variable | DefKind::Parameter | DefKind::Property => {
            let is_own_initialiser = def.file() == from && def.declaration().contains(&site.at);
            !is_own_initialiser && !swift::needs_a_function(cx, call) && may_hold_a_function(cx, def)
        }
        _ => true,
    }
}

fn may_hold_a_function<'p>(cx: &Context<'p>, def: DefRef<'p>) -> bool {
    let values = types::value_of(cx, def);
    let can_be_called = |value: &Value<'p>| match value {
        Value::Instance(of) if !of.is_parameter() => call_method(cx, value).is_some(),
        _ => value.library_type().is_none_or(|name| !cx.spec.types.conversions.contains_key(name.text)),
    };
    values.is_empty() || values.iter().any(can_be_called)
}

/// Whether a call's arguments suggest an overload that the receiver has from a library, in place of `found`.
pub fn may_be_from_library<'p>(cx: &Context<'p>, found: &Candidate<'p>, call: Option<Call<'p>>) -> bool {
    let is_method = cx.spec.types.exact_calls && found.def.kind() == DefKind::Function && !found.def.is_stub();
    let Some(call) = call.filter(|_| is_method) else { return false };
    let is_library = |value: &Value| matches!(value, Value::Library(_));
    let has_library_members = match &found.receiver {
        Some(Value::Instance(of)) => types::ancestors(cx, of.def).iter().any(is_library),
        receiver => receiver.as_ref().is_some_and(is_library),
    };
    let misfits = |(argument, parameter)| {
        let has_own_type = !call.is_closure(argument) && call.shorthand(argument).is_none();
        has_own_type && fit(cx, &types::eval(cx, call.file, argument), &accepted_by(cx, parameter)) == Fit::Unlikely
    };
    has_library_members && call.pairs(found).into_iter().any(misfits)
}

/// The candidates, unless none takes the arguments and a library's ancestor of the receiver must have another overload.
pub fn or_inherited_overload<'p>(
    cx: &Context<'p>,
    candidates: Candidates<'p>,
    call: Option<Call<'p>>,
) -> Candidates<'p> {
    let (Some(call), [first, ..]) = (call.filter(|_| cx.spec.types.overloading), &candidates.found[..]) else {
        return candidates;
    };
    let misfits = |it: &Candidate<'p>| it.def.kind() == DefKind::Function && !it.def.is_stub() && !call.suits(it);
    let class = first.receiver.as_ref().and_then(Value::class).filter(|_| candidates.found.iter().all(misfits));
    let ancestors = class.map(|class| types::ancestors(cx, class)).unwrap_or_default();
    match ancestors.iter().filter_map(Value::library_type).find(|name| !cx.spec.library.is_root(name.text)) {
        Some(library) => Value::library(first.def.name(), LibraryKind::MemberOf(library)).into(),
        None => candidates,
    }
}

/// Whether a call has led only to functions that its arguments do not seem to suit.
pub fn none_fits<'p>(cx: &Context<'p>, candidates: &Candidates<'p>, call: Option<Call<'p>>) -> bool {
    let Some(call) = call.filter(|_| cx.spec.types.strict_overloads) else { return false };
    let misfits = |found: &Candidate<'p>| {
        let is_checked = found.def.kind() == DefKind::Function && found.def.parameters().len() > 0;
        if found.def.is_stub() {
            return is_checked && cx.spec.library.exact_signatures && !call.suits(found);
        }
        is_checked && (!call.suits(found) || fits(cx, found, call).contains(&Fit::Unlikely))
    };
    !candidates.found.is_empty() && candidates.found.iter().all(misfits)
}

/// Whether a library's type may give the receiver more overloads. If not, a misfit is an implicit conversion.
pub fn may_inherit_overloads<'p>(cx: &Context<'p>, candidates: &Candidates<'p>) -> bool {
    let class = candidates.found.first().and_then(|found| found.receiver.as_ref()?.class());
    class.is_some_and(|class| types::ancestors(cx, class).iter().any(|ancestor| ancestor.class().is_none()))
}
