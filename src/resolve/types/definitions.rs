//! The values of definitions: what a variable holds, what a function returns, and the instances of a type.

use super::eval::result_of_method;
use super::generics::expand_alias;
use super::{eval, member, specialise};
use crate::ir::facts::{DefKind, Flags, Name, WantedKind};
use crate::language::spec::{Rebinding, Strategy};
use crate::resolve::context::Context;
use crate::resolve::db::DefRef;
use crate::resolve::strategies::ruby;
use crate::resolve::value::{
    Applied, Candidate, Candidates, Library, LibraryKind, Making, Module, NameQuery, Value, Values,
};
use crate::resolve::{calls, names};

/// The values of what a name has led to.
pub fn values_of<'p>(cx: &Context<'p>, candidates: &Candidates<'p>) -> Values<'p> {
    let mut values = candidates.others.clone();
    for found in &candidates.found {
        values.absorb(match found.def.kind() {
            DefKind::Function | DefKind::Constructor | DefKind::Macro => Value::function(found.clone()).into(),
            _ => through_descriptors(cx, specialise(&value_of(cx, found.def), found), found),
        });
    }
    let is_binding = |def: &DefRef| def.kind().holds_a_value() || matches!(def.kind(), DefKind::Type | DefKind::Class);
    if candidates.defs().filter(is_binding).count() > 1 { values.guessed_if_mixed() } else { values }
}

/// What reading an attribute gives that holds these values.
fn through_descriptors<'p>(cx: &Context<'p>, held: Values<'p>, attribute: &Candidate<'p>) -> Values<'p> {
    let Some(getter) = descriptor_getter(cx, attribute) else { return held };
    let read = |value: &Value<'p>| cx.deeper(|| result_of_method(cx, value, getter)).unwrap_or_else(Values::unknown);
    held.flat_map(|value| if has_method(cx, value, getter) { read(value) } else { value.clone().into() })
}

/// The values of an attribute that decide themselves what reading it gives.
pub fn descriptors_in<'p>(cx: &Context<'p>, attribute: &Candidate<'p>) -> Values<'p> {
    let with = |getter| value_of(cx, attribute.def).filter(|value| has_method(cx, value, getter));
    descriptor_getter(cx, attribute).map(with).unwrap_or_default()
}

/// `None` unless the attribute is written in its class's body, and is reached through an instance.
fn descriptor_getter(cx: &Context, attribute: &Candidate) -> Option<Name<'static>> {
    let (def, (getter, _)) = (attribute.def, cx.spec.untyped.as_ref()?.descriptor.as_ref()?);
    let is_of_class = def.kind() == DefKind::Field && def.owner().is_some_and(|class| class.region() == def.region());
    (is_of_class && matches!(attribute.receiver, Some(Value::Instance(_)))).then(|| Name::new(getter))
}

fn has_method<'p>(cx: &Context<'p>, value: &Value<'p>, name: Name<'p>) -> bool {
    value.class().is_some_and(|class| !class.is_stub() && class.kind() == DefKind::Class)
        && !member(cx.declared(), value, NameQuery::function(name, cx.home())).found.is_empty()
}

/// Notes that the instances of built-in types among some values are of no subtype.
pub(super) fn made_exactly<'p>(values: &Values<'p>) -> Values<'p> {
    values.flat_map(|value| match value {
        Value::Instance(of) if of.def.is_stub() && of.making == Making::Unknown => {
            Value::Instance(Applied { making: Making::Exact, ..of.clone() }).into()
        }
        other => other.clone().into(),
    })
}

/// A definition's value, before anything is known of the way by which it was reached.
pub fn value_of<'p>(cx: &Context<'p>, def: DefRef<'p>) -> Values<'p> {
    use DefKind::*;
    match def.kind() {
        Class if def.is(Flags::SINGLETON) => Value::instance_of(def).into(),
        Object => Value::instance_of(def).into(),
        Function | Constructor | Macro => Value::function(Candidate::plain(def)).into(),
        Class | Interface | Enum | Variant | Type | TypeParameter => Value::Type(Applied::bare(def)).into(),
        Module => def.inner().map_or(Value::Unknown, |it| Value::Module(self::Module::Scope(def.file(), it))).into(),
        Property => returned(cx, def),
        Extension | Alias | Glob | Route | Test | Table => Values::unknown(),
        Field | Variable | Parameter => cx
            .types
            .values
            .get(cx, def, Values::unknown, || cx.inference().variable(cx, def, bound_to_owner(def, held_by(cx, def)))),
    }
}

/// Gives the values of a field flagged `of_owner` the class through which the field is reached as their type argument.
fn bound_to_owner<'p>(field: DefRef<'p>, values: Values<'p>) -> Values<'p> {
    let Some(owner) = field.is(Flags::OF_OWNER).then(|| field.owner()).flatten() else { return values };
    let receiver = Values::from(Value::Instance(Applied { is_receiver: true, ..Applied::bare(owner) }));
    values.flat_map(|value| match value {
        Value::Instance(of) => {
            Value::Instance(Applied { arguments: Some([receiver.clone()].into()), ..Applied::bare(of.def) }).into()
        }
        other => other.clone().into(),
    })
}

fn held_by<'p>(cx: &Context<'p>, def: DefRef<'p>) -> Values<'p> {
    let declared = def.declared().map(|_| declared_values(cx, def));
    // `auto` leaves the type to the value, and so, less surely, does a type that is not understood.
    let is_vague = declared.as_ref().is_some_and(|declared| matches!(declared[..], [Value::Unknown]));
    if let Some(declared) = declared.filter(|it| !is_vague && !it.is_empty() || def.default_value().is_none()) {
        // The language itself gathers the remaining arguments.
        return if def.is(Flags::VARIADIC) && cx.spec.untyped.is_some() { made_exactly(&declared) } else { declared };
    }
    let assigned = def.value().map(|value| eval(cx, def.file(), value));
    let is_bare_name = def.declaration().end.checked_sub(def.at()) == Some(def.name().text.len() as u32);
    match (def.kind(), assigned) {
        (DefKind::Parameter, default) if !def.is(Flags::RECEIVER) => {
            let mut passed = calls::expected_parameter(cx, def).unwrap_or_else(Values::unknown);
            passed.absorb(default.unwrap_or_default());
            passed
        }
        // A default only gives the type to a field that is also a parameter. The argument may be of a subtype.
        (DefKind::Field, Some(default)) if def.is(Flags::PROMOTED) && !def.is(Flags::ASSIGNMENT) => {
            default.flat_map(|value| match value {
                Value::Instance(of) => Value::Instance(Applied { making: Making::Unknown, ..of.clone() }).into(),
                other => other.clone().into(),
            })
        }
        (_, Some(assigned)) => assigned.guessed_if(is_vague),
        // `let x` is null until another binding assigns to it.
        (DefKind::Variable, None) if is_bare_name && cx.spec.scopes.rebinding == Rebinding::Assigns => {
            Values::default()
        }
        (_, None) => Values::unknown(),
    }
}

/// Instances of a definition's written type.
pub fn declared_values<'p>(cx: &Context<'p>, def: DefRef<'p>) -> Values<'p> {
    instances(cx, &def.declared().map_or_else(Values::unknown, |declared| eval(cx, def.file(), declared)))
}

/// What a function returns, in terms of its own type parameters.
pub fn returned<'p>(cx: &Context<'p>, function: DefRef<'p>) -> Values<'p> {
    let work = || cx.inference().result(cx, function, written_result(cx, function));
    cx.types.results.get(cx, function, Values::unknown, work)
}

fn written_result<'p>(cx: &Context<'p>, function: DefRef<'p>) -> Values<'p> {
    if function.declared().is_some() {
        return declared_values(cx, function);
    }
    if function.is_named() && !cx.spec.types.inferred_returns {
        return Values::unknown();
    }
    let returned = function.value().map_or_else(Values::unknown, |value| eval(cx, function.file(), value));
    let returned = ruby::open_classes::as_own_instances(cx, function, returned);
    let may_be_overridden = !cx.spec.types.overrides_keep_results
        && function.owner().is_some()
        && !returned.iter().all(|value| matches!(value, Value::Instance(of) if of.is_receiver));
    returned.guessed_if_mixed().guessed_if(may_be_overridden)
}

/// A type of the language itself.
pub(super) fn builtin<'p>(cx: &Context<'p>, name: Name<'p>) -> Values<'p> {
    match names::anywhere_in_stub(cx, NameQuery { name, want: WantedKind::Type, from: cx.home() }) {
        Some(declared) => values_of(cx, &declared),
        None => Value::library(name, LibraryKind::Item).into(),
    }
}

pub(super) fn builtin_instance<'p>(cx: &Context<'p>, name: Name<'p>) -> Values<'p> {
    instances(cx, &builtin(cx, name))
}

/// An instance of the type that every other extends. Empty if the language has none.
pub(super) fn root_instance<'p>(cx: &Context<'p>) -> Values<'p> {
    cx.spec.library.root_type.as_deref().map(|root| builtin_instance(cx, Name::new(root))).unwrap_or_default()
}

/// The values that have the given types.
pub fn instances<'p>(cx: &Context<'p>, types: &Values<'p>) -> Values<'p> {
    let library = &cx.spec.library;
    types.flat_map(|written| match written {
        Value::Type(alias) if alias.def.kind() == DefKind::Type => expand_alias(cx, alias),
        Value::Type(class) if class.def.is_stub() && library.class_type.as_deref() == Some(class.def.name().text) => {
            class.arguments().first().cloned().unwrap_or_else(Values::unknown).flat_map(type_of)
        }
        Value::Type(applied) => Value::Instance(applied.clone()).into(),
        Value::Library(Library { kind: LibraryKind::MemberOf(_), .. }) => Values::unknown(),
        Value::Library(Library { name, .. }) if library.is_dynamic(name.text) => Values::unknown(),
        Value::Library(named) => Value::Library(named.instance()).into(),
        Value::Tuple(parts) => {
            let each = || Value::Tuple(parts.iter().map(|part| instances(cx, part)).collect());
            cx.deeper(each).unwrap_or(Value::Unknown).into()
        }
        Value::Function(_) => written.clone().into(),
        Value::Instance(applied) if applied.is_receiver || cx.uses(Strategy::LuaTables) => written.clone().into(),
        Value::Module(_) if cx.uses(Strategy::ZigFileStructs) => written.clone().into(),
        // Beside a module stands what it exports as a whole.
        Value::Module(_) if types.len() > 1 => Values::default(),
        _ => Values::unknown(),
    })
}

pub(super) fn type_of<'p>(value: &Value<'p>) -> Values<'p> {
    if let Value::Instance(of) = value { Value::Type(of.clone()) } else { Value::Unknown }.into()
}
