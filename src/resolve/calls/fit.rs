//! How well an argument's type suits a parameter's.

use super::{Call, accepted_by, written_parameters};
use crate::ir::facts::{DefKind, Expr, Flags};
use crate::resolve::context::Context;
use crate::resolve::db::DefRef;
use crate::resolve::types;
use crate::resolve::value::{Candidate, LibraryKind, NameQuery, Value, Values};

/// Best first.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Fit {
    /// With a distance from the argument's type to the parameter's. Each step up to a supertype counts one.
    Sure(u32),
    Unknown,
    /// Only a conversion that we know nothing of could make it fit.
    Unlikely,
}

// Only the order of these distances matters, which is the one that compilers share. The gaps leave room for the steps
// up a hierarchy, and for their sum over a call's arguments.

/// A built-in conversion comes after any supertype. Its place in the adapter's list is added.
const CONVERSION: u32 = 10;
/// A type parameter comes after any concrete type.
const TYPE_PARAMETER: u32 = 49;
/// A parameter of the root type loses even to a generic one, which keeps the argument's type.
const ROOT_TYPE: u32 = 50;
/// Gathering arguments into a variadic parameter is the last resort.
const GATHERED: u32 = 100;
/// One argument that is not known to fit outweighs all that are.
const UNKNOWN: u32 = 1000;
/// One that seems not to fit is worse still.
const UNLIKELY: u32 = 2 * UNKNOWN;

impl Fit {
    pub const EXACT: Self = Self::Sure(0);
    /// An extension of every type comes after one of any type that the receiver has.
    pub const ANY_RECEIVER: Self = Self::Sure(2 * ROOT_TYPE);

    /// The cost of one argument. The overload with the lowest sum wins.
    pub(super) fn cost(self) -> u32 {
        match self {
            Self::Sure(distance) => distance,
            Self::Unknown => UNKNOWN,
            Self::Unlikely => UNLIKELY,
        }
    }
}

/// How each argument of a call suits its parameter.
pub(super) fn fits<'p>(cx: &Context<'p>, function: &Candidate<'p>, call: Call<'p>) -> Vec<Fit> {
    call.pairs(function).into_iter().map(|(argument, parameter)| fit_argument(cx, call, argument, parameter)).collect()
}

fn fit_argument<'p>(cx: &Context<'p>, call: Call<'p>, argument: Expr, parameter: DefRef<'p>) -> Fit {
    // A shorthand takes its type from the chosen overload, so it suits the type that has such a member.
    if let Some(shorthand) = call.shorthand(argument) {
        let has_it = |it: &Value<'p>| !types::member(cx, it, NameQuery::at(call.file, shorthand)).found.is_empty();
        return if accepted_by(cx, parameter).iter().any(has_it) { Fit::EXACT } else { Fit::Unknown };
    }
    if argument == Expr::Nothing && !cx.spec.types.never_null.is_empty() && !parameter.is(Flags::VARIADIC) {
        return fit_null(cx, parameter);
    }
    let actual = types::eval(cx, call.file, argument);
    let as_one = fit(cx, &actual, &accepted_by(cx, parameter));
    if !parameter.is(Flags::VARIADIC) {
        return as_one;
    }
    let gathered = if let Fit::Sure(distance) = as_one { Fit::Sure(distance + GATHERED) } else { as_one };
    fit(cx, &actual, &types::declared_values(cx, parameter)).min(gathered)
}

/// Null suits any other type better than the root type.
fn fit_null<'p>(cx: &Context<'p>, parameter: DefRef<'p>) -> Fit {
    match &accepted_by(cx, parameter)[..] {
        [only] if only.library_type().is_some_and(|name| cx.spec.types.is_never_null(name.text)) => Fit::Unlikely,
        [Value::Instance(of)] if of.def.is(Flags::VALUE_TYPE) && !parameter.is(Flags::NULLABLE) => Fit::Unlikely,
        [Value::Instance(of)] if !of.is_parameter() => {
            Fit::Sure(ROOT_TYPE - u32::from(!types::ancestors(cx, of.def).is_empty()))
        }
        _ => Fit::Unknown,
    }
}

/// The worst fit of any `actual` value, each with the `accepted` one that suits it best.
pub fn fit<'p>(cx: &Context<'p>, actual: &Values<'p>, accepted: &Values<'p>) -> Fit {
    let each = actual.iter().map(|value| accepted.iter().map(|wanted| fit_one(cx, value, wanted)).min());
    let worst = each.max().flatten().unwrap_or(Fit::Unknown);
    if actual.is_guess && worst == Fit::Unlikely { Fit::Unknown } else { worst }
}

fn fit_one<'p>(cx: &Context<'p>, value: &Value<'p>, wanted: &Value<'p>) -> Fit {
    match (value, wanted) {
        _ if value.is_unknown() || wanted.is_unknown() => Fit::Unknown,
        // A library's constant or member has some type, which may suit another overload better.
        (Value::Library(it), _) if cx.spec.types.strict_overloads && it.kind != LibraryKind::Instance => Fit::Unknown,
        _ if wanted.library_type().is_some_and(|name| cx.spec.library.is_root(name.text)) => Fit::Sure(ROOT_TYPE),
        (_, Value::Instance(open)) if open.is_parameter() => Fit::Sure(TYPE_PARAMETER),
        (Value::Instance(open), _) if open.is_parameter() => {
            let bounds = types::bounds(cx, open.def);
            cx.deeper(|| fit(cx, &bounds, &wanted.clone().into())).unwrap_or(Fit::Unknown)
        }
        (Value::Function(_), _) | (_, Value::Function(_)) if cx.spec.types.function_types => {
            fit_function(cx, value, wanted)
        }
        (Value::Function(_), Value::Instance(of)) if of.def.kind() != DefKind::Interface => Fit::Unlikely,
        (Value::Type(variant), _) if variant.def.kind() == DefKind::Variant => {
            fit_one(cx, &Value::Instance(variant.clone()), wanted)
        }
        (Value::Instance(_) | Value::Library(_), Value::Instance(_) | Value::Library(_)) => {
            fit_instance(cx, value, wanted)
        }
        _ => Fit::Unknown,
    }
}

/// One of the two is a function or a function type.
fn fit_function<'p>(cx: &Context<'p>, value: &Value<'p>, wanted: &Value<'p>) -> Fit {
    match (value, wanted) {
        (Value::Function(given), Value::Function(signature)) => {
            let is_alike = written_parameters(given).len() == signature.def.parameters().len();
            if is_alike { fit_result(cx, given.def, signature.def) } else { Fit::Unlikely }
        }
        (Value::Instance(_), _) | (_, Value::Instance(_)) => Fit::Unlikely,
        _ => match value.library_type().or(wanted.library_type()) {
            Some(name) if cx.spec.types.conversions.contains_key(name.text) => Fit::Unlikely,
            _ => Fit::Unknown,
        },
    }
}

/// Whether a closure gives a value where the function type has a result, and none where it has not.
fn fit_result<'p>(cx: &Context<'p>, closure: DefRef<'p>, signature: DefRef<'p>) -> Fit {
    if closure.is_named() || !cx.spec.types.strict_overloads || signature.declared().is_none() {
        return Fit::EXACT;
    }
    let wants_value = signature.declared() != Some(Expr::Nothing);
    // The types of a closure's parameters follow from the overload, so with any the result cannot be asked for yet.
    let result = (closure.parameters().len() == 0).then(|| types::returned(cx, closure));
    match (closure.value().and(result).filter(|it| !it.has_unknown()), wants_value) {
        (Some(result), _) if result.is_empty() != wants_value => Fit::EXACT,
        (Some(_), false) => Fit::Sure(1),
        (None, _) if closure.value().is_some() == wants_value => Fit::EXACT,
        // It may give null, throw, or be asynchronous.
        (_, _) => Fit::Unknown,
    }
}

fn fit_instance<'p>(cx: &Context<'p>, value: &Value<'p>, wanted: &Value<'p>) -> Fit {
    let ancestors =
        value.class().map_or_else(|| types::ancestors_by_name(cx, value).into(), |it| types::ancestors(cx, it));
    let mut mro = std::iter::once(value).chain(ancestors.iter());
    if let Some(steps) = mro.clone().position(|step| step.resembles(wanted, 0)) {
        return if have_unrelated_elements(cx, value, wanted) { Fit::Unlikely } else { Fit::Sure(steps as u32) };
    }
    let conversions = &cx.spec.types.conversions;
    let (from, to) = (value.library_type(), wanted.library_type());
    let wider = from.and_then(|from| conversions.get(from.text));
    if let Some(rank) = wider.zip(to).and_then(|(wider, to)| wider.iter().position(|name| name == to.text)) {
        return Fit::Sure(CONVERSION + rank as u32);
    }
    // A library's type that the adapter says nothing of may be related to any other of the library's.
    let is_unfamiliar = |value: &Value| match value {
        Value::Library(library) => !conversions.contains_key(library.name.text),
        _ => value.is_unknown(),
    };
    let wants_unfamiliar = to.is_some_and(|to| !conversions.contains_key(to.text));
    let is_open = mro.any(|step| is_unfamiliar(step) && (wants_unfamiliar || step.library_type().is_none()));
    if is_open || from.is_some() && is_unfamiliar(wanted) { Fit::Unknown } else { Fit::Unlikely }
}

/// Whether they are two arrays, or the like, of unrelated things.
fn have_unrelated_elements<'p>(cx: &Context<'p>, value: &Value<'p>, wanted: &Value<'p>) -> bool {
    let (Value::Instance(value), Value::Instance(wanted)) = (value, wanted) else { return false };
    let elements = value.arguments().first().zip(wanted.arguments().first()).filter(|_| value.def == wanted.def);
    elements.and_then(|(actual, accepted)| cx.deeper(|| fit(cx, actual, accepted))) == Some(Fit::Unlikely)
}
