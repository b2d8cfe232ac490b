//! Type parameters, as far as they can be filled in by position. Anything subtler is a language server's job.

use std::rc::Rc;

use super::definitions::{root_instance, type_of};
use super::{ancestors, declared_values, element, eval, instances, returned};
use crate::ir::facts::{DefKind, Flags};
use crate::language::spec::Strategy;
use crate::resolve::context::Context;
use crate::resolve::db::DefRef;
use crate::resolve::value::{Applied, Candidate, Substitution, Value, Values};

/// Levels of type arguments that are filled in, since a recursive type has no last one. Deeper ones are unknown.
const MAX_TYPE_ARGUMENT_DEPTH: u8 = 4;

/// In the order in which they take arguments.
pub fn type_parameters<'p>(cx: &Context<'p>, def: DefRef<'p>) -> Rc<[DefRef<'p>]> {
    let cx = cx.declared();
    cx.types.type_parameters.get(cx, def, Rc::default, || {
        let mut own: Vec<_> = def.type_parameter_clauses().collect();
        own.dedup_by_key(|parameter| parameter.name().text);
        own.sort_by_key(|parameter| parameter.at());
        let are_in_supertypes = own.is_empty() && cx.uses(Strategy::PythonGenericBases);
        if are_in_supertypes { parameters_in_supertypes(cx, def) } else { own }.into()
    })
}

/// Where type parameters are declared outside the type, its supertypes list them, as `Generic[T]` does.
fn parameters_in_supertypes<'p>(cx: &Context<'p>, def: DefRef<'p>) -> Vec<DefRef<'p>> {
    let mut parameters = Vec::new();
    for &supertype in def.supertypes().iter().rev() {
        let [Value::Type(generic)] = &eval(cx, def.file(), supertype)[..] else { continue };
        for argument in generic.arguments() {
            if let [Value::Instance(argument)] = &argument[..]
                && argument.is_parameter()
                && !parameters.contains(&argument.def)
            {
                parameters.push(argument.def);
            }
        }
    }
    parameters
}

/// What every value of a type parameter is known to be.
pub fn bounds<'p>(cx: &Context<'p>, parameter: DefRef<'p>) -> Values<'p> {
    let clauses = parameter.file().bound(parameter.scope(), parameter.name());
    let bounded = clauses.filter(|clause| clause.kind() == DefKind::TypeParameter && clause.declared().is_some());
    let mut bounds: Values = bounded.map(|clause| declared_values(cx, clause)).collect();
    if bounds.is_empty() {
        bounds = root_instance(cx);
        bounds.add(Value::Unknown);
    }
    bounds
}

/// The instances of the type that an alias stands for.
pub(super) fn expand_alias<'p>(cx: &Context<'p>, alias: &Applied<'p>) -> Values<'p> {
    let general = cx.types.values.get(cx, alias.def, Values::unknown, || declared_values(cx, alias.def));
    let mut parameters = type_parameters(cx, alias.def);
    if let Some(class) = class_around(alias.def).filter(|_| parameters.is_empty() && alias.arguments.is_some()) {
        parameters = type_parameters(cx, class);
    }
    if parameters.is_empty() && alias.arguments.is_some() {
        return general.flat_map(|value| match value {
            Value::Instance(of) => Value::Instance(Applied { arguments: alias.arguments.clone(), ..of.clone() }).into(),
            other => other.clone().into(),
        });
    }
    // An alias for a union may be given fewer arguments than it has room for.
    let spare = if alias.arguments.is_some() { Values::default() } else { Values::unknown() };
    let arguments = alias.arguments().iter().cloned().chain(std::iter::repeat(spare));
    substitute(&general, &parameters.iter().copied().zip(arguments).collect(), None, MAX_TYPE_ARGUMENT_DEPTH)
}

fn class_around(alias: DefRef<'_>) -> Option<DefRef<'_>> {
    (alias.kind() == DefKind::Type).then(|| alias.owner())?.filter(|owner| owner.kind() == DefKind::Class)
}

fn arguments_of<'p>(cx: &Context<'p>, applied: &Applied<'p>) -> Substitution<'p> {
    type_parameters(cx, applied.def).iter().copied().zip(applied.arguments().iter().cloned()).collect()
}

/// An ancestor, which is written in terms of its subtype's type parameters, for one application of the subtype.
pub(super) fn as_seen_from<'p>(cx: &Context<'p>, ancestor: &Value<'p>, subtype: &Applied<'p>) -> Values<'p> {
    match ancestor {
        _ if subtype.arguments.is_none() => ancestor.clone().into(),
        // A class that extends a library's generic type as it is hands on what it is given, as a query set does.
        Value::Instance(base) if base.def.is_stub() && base.arguments.is_none() && is_plain_class(cx, subtype.def) => {
            Value::Instance(Applied { arguments: subtype.arguments.clone(), ..base.clone() }).into()
        }
        // A further ancestor is written in terms of that type's parameters.
        Value::Instance(base) if base.def.is_stub() && is_plain_class(cx, subtype.def) => {
            let is_open = |it: &&Value| matches!(it, Value::Instance(it) if it.def.is_stub() && it.arguments.is_none());
            let ancestors = super::ancestors(cx, subtype.def);
            let direct = ancestors.iter().filter(is_open).filter_map(Value::class);
            let arguments = direct.flat_map(|def| arguments_of(cx, &Applied { def, ..subtype.clone() })).collect();
            substitute(&ancestor.clone().into(), &arguments, None, MAX_TYPE_ARGUMENT_DEPTH)
        }
        _ => substitute(&ancestor.clone().into(), &arguments_of(cx, subtype), None, MAX_TYPE_ARGUMENT_DEPTH),
    }
}

fn is_plain_class<'p>(cx: &Context<'p>, def: DefRef<'p>) -> bool {
    !def.is_stub() && type_parameters(cx, def).is_empty()
}

/// What the type parameters around `member` stand for in a value of type `holder`.
pub fn substitution_for<'p>(cx: &Context<'p>, holder: &Applied<'p>, member: DefRef<'p>) -> Substitution<'p> {
    if holder.arguments.is_none() {
        return Vec::new();
    }
    let (mut substitution, owner) = (arguments_of(cx, holder), member.owner());
    if let Some(part) = owner.filter(|&owner| owner.is_part() && owner != holder.def) {
        substitution.extend(arguments_of(cx, &Applied { def: part, ..holder.clone() }));
    }
    if let Some(extension) = owner.filter(|owner| owner.kind() == DefKind::Extension) {
        learn(cx, &declared_values(cx, extension), &Value::Instance(holder.clone()).into(), &mut substitution);
    }
    substitution
}

/// A member's declared value, for the receiver through which the member was found.
pub fn specialise<'p>(values: &Values<'p>, found: &Candidate<'p>) -> Values<'p> {
    // An alias in a generic class, such as `vector<T>::iterator`, carries the class's arguments until it is expanded.
    if !found.substitution.is_empty() && class_around(found.def).is_some() && found.def.type_parameter_count() == 0 {
        let arguments = found.substitution.iter().map(|(_, argument)| argument.clone()).collect();
        return Value::Type(Applied { arguments: Some(arguments), ..Applied::bare(found.def) }).into();
    }
    let receiver = match &found.receiver {
        _ if found.def.kind() == DefKind::Field && found.def.is(Flags::STATIC) => None,
        Some(Value::Instance(applied) | Value::Type(applied)) => Some(applied.clone()),
        Some(Value::Super(def)) => Some(Applied { is_receiver: true, ..Applied::bare(*def) }),
        _ => None,
    };
    substitute(values, &found.substitution, receiver.as_ref(), MAX_TYPE_ARGUMENT_DEPTH)
}

/// Learns type parameters from an `actual` argument for a parameter of type `pattern`.
pub fn learn<'p>(cx: &Context<'p>, pattern: &Values<'p>, actual: &Values<'p>, known: &mut Substitution<'p>) {
    unify(cx, pattern, actual, known, MAX_TYPE_ARGUMENT_DEPTH);
}

fn unify<'p>(cx: &Context<'p>, pattern: &Values<'p>, actual: &Values<'p>, known: &mut Substitution<'p>, depth: u8) {
    let Some(depth) = depth.checked_sub(1) else { return };
    for expected in pattern.iter() {
        match expected {
            Value::Instance(parameter) | Value::Type(parameter) if parameter.is_parameter() => {
                let value = if matches!(expected, Value::Type(_)) { instances(cx, actual) } else { actual.clone() };
                if !value.has_unknown() && known.iter().all(|(def, _)| *def != parameter.def) {
                    // Beside other alternatives, the parameter may stand for only a part of the value.
                    known.push((parameter.def, value.guessed_if(pattern.len() > 1)));
                }
            }
            Value::Instance(generic) if mentions_parameter(expected, MAX_TYPE_ARGUMENT_DEPTH) => {
                let [only] = &actual[..] else { continue };
                for (pattern, argument) in generic.arguments().iter().zip(arguments_as(cx, only, generic.def)) {
                    unify(cx, pattern, &argument.guessed_if(actual.is_guess), known, depth);
                }
            }
            Value::Function(signature) => {
                let [Value::Function(function)] = &actual[..] else { continue };
                let mut result = returned(cx, signature.def);
                // A named function type, such as a delegate, has type parameters of its own.
                if cx.spec.types.function_types {
                    result = specialise(&result, signature);
                }
                if is_generic(&result) {
                    unify(cx, &result, &returned(cx, function.def), known, depth);
                }
            }
            _ => {}
        }
    }
}

/// The type arguments that a value has when it is seen as the generic type `wanted`.
fn arguments_as<'p>(cx: &Context<'p>, value: &Value<'p>, wanted: DefRef<'p>) -> Vec<Values<'p>> {
    match value {
        Value::Instance(applied) if applied.def == wanted => applied.arguments().to_vec(),
        Value::Instance(applied) => {
            let ancestors = ancestors(cx, applied.def);
            let ancestor = ancestors.iter().find(|ancestor| ancestor.class() == Some(wanted));
            match ancestor.map(|ancestor| as_seen_from(cx, ancestor, applied)).as_deref() {
                Some([Value::Instance(view)]) => view.arguments().to_vec(),
                _ => Vec::new(),
            }
        }
        Value::Tuple(_) if wanted.is_stub() => vec![element(cx, value)],
        _ => Vec::new(),
    }
}

/// Whether a type depends on a type parameter.
pub fn is_generic(values: &Values) -> bool {
    values.iter().any(|value| mentions_parameter(value, MAX_TYPE_ARGUMENT_DEPTH))
}

fn mentions_parameter(value: &Value, depth: u8) -> bool {
    let inside = match value {
        Value::Type(applied) | Value::Instance(applied) if applied.is_parameter() => return true,
        Value::Function(function) => return !function.def.is_named(),
        Value::Type(applied) | Value::Instance(applied) => applied.arguments(),
        Value::Tuple(parts) => parts,
        _ => return false,
    };
    depth > 0 && inside.iter().any(|values| values.iter().any(|value| mentions_parameter(value, depth - 1)))
}

fn substitute<'p>(
    values: &Values<'p>,
    known: &Substitution<'p>,
    receiver: Option<&Applied<'p>>,
    depth: u8,
) -> Values<'p> {
    if known.is_empty() && receiver.is_none() {
        return values.clone();
    }
    let Some(depth) = depth.checked_sub(1) else { return Values::unknown() };
    let each = |all: &[Values<'p>]| all.iter().map(|values| substitute(values, known, receiver, depth)).collect();
    values.flat_map(|value| match value {
        Value::Type(applied) | Value::Instance(applied) => {
            let make = if matches!(value, Value::Type(_)) { Value::Type } else { Value::Instance };
            match (known.iter().find(|(parameter, _)| *parameter == applied.def), receiver) {
                (Some((_, argument)), _) if matches!(value, Value::Instance(_)) => argument.clone(),
                (Some((_, argument)), _) => argument.flat_map(type_of),
                (None, Some(receiver)) if applied.is_receiver => make(receiver.clone()).into(),
                _ => make(Applied { arguments: applied.arguments.as_deref().map(each), ..applied.clone() }).into(),
            }
        }
        Value::Tuple(parts) => Value::Tuple(each(parts)).into(),
        Value::Function(function) if !known.is_empty() => {
            let earlier =
                function.substitution.iter().map(|(def, values)| (*def, substitute(values, known, receiver, depth)));
            let substitution = earlier.chain(known.iter().cloned()).collect();
            Value::function(Candidate { substitution, ..Candidate::clone(function) }).into()
        }
        other => other.clone().into(),
    })
}
