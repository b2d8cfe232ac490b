//! The types that a call and an override must agree on, in the short form that the index stores with each.

use crate::base::TypeFilter;
use crate::ir::facts::Flags;
use crate::resolve::calls::{Call, accepted_by, written_parameters};
use crate::resolve::context::Context;
use crate::resolve::db::DefRef;
use crate::resolve::types;
use crate::resolve::value::{Candidate, LibraryKind, Value, Values};

// The sorts of value that no language converts into each other, as bits.

/// Numbers, truth values and the like, which the adapter lists conversions for.
const CONVERTIBLE: u8 = 1;
const OBJECT: u8 = 2;
/// The built-in types that nothing converts to, such as strings and arrays, take turns at the bits above those.
const FIRST_CLOSED_BIT: usize = 2;

/// The type arguments with which a call sees the type that declares `method`.
pub fn of_receiver<'p>(cx: &Context<'p>, method: &Candidate<'p>) -> TypeFilter {
    let Some(owner) = method.def.owner().filter(|_| cx.spec.types.reified_generics) else { return TypeFilter::ANY };
    TypeFilter::of_type_arguments(types::type_parameters(cx, owner).iter().map(|parameter| {
        let known = method.substitution.iter().find(|(def, _)| def == parameter);
        known.map_or(0, |(_, argument)| hash_of(argument))
    }))
}

/// Each list of type arguments with which a subtype can be seen as this ancestor.
pub fn of_ancestor<'p>(cx: &Context<'p>, ancestor: &Value<'p>) -> Vec<TypeFilter> {
    let mut lists = vec![Vec::new()];
    if let (Value::Instance(of), true) = (ancestor, cx.spec.types.reified_generics) {
        let parameters = types::type_parameters(cx, of.def);
        for (&parameter, argument) in parameters.iter().zip(of.arguments()).take(TypeFilter::TYPE_ARGUMENTS) {
            let hashes = accepted_as(cx, parameter, argument);
            lists = lists.iter().flat_map(|list| hashes.iter().map(|&it| [&list[..], &[it]].concat())).collect();
        }
    }
    lists.into_iter().map(TypeFilter::of_type_arguments).collect()
}

/// The hashes of the type arguments that `argument` can stand in for.
fn accepted_as<'p>(cx: &Context<'p>, parameter: DefRef<'p>, argument: &Values<'p>) -> Vec<u16> {
    let own = hash_of(argument);
    let is_plain = |value: &Value| value.library_type().is_some_and(|it| cx.spec.types.is_never_null(it.text));
    if own == 0 || !parameter.is(Flags::COVARIANT | Flags::CONTRAVARIANT) || is_plain(&argument[0]) {
        return vec![own];
    }
    let ancestors = argument[0].class().filter(|_| parameter.is(Flags::COVARIANT)).map(|it| types::ancestors(cx, it));
    match ancestors.filter(|all| all.iter().all(|it| it.class().is_some())) {
        Some(all) => all.iter().map(|it| hash_of(&it.clone().into())).chain([own]).collect(),
        None => vec![0],
    }
}

/// Zero unless it is surely one type.
fn hash_of(argument: &Values) -> u16 {
    let name = match &argument[..] {
        [Value::Instance(of)] if !of.is_parameter() && !argument.is_guess => of.def.name(),
        [Value::Library(of)] if !argument.is_guess => of.name,
        // Function types are not told apart, but none is a class.
        [Value::Function(_)] => return u16::MAX,
        _ => return 0,
    };
    (name.hash as u16).max(1)
}

/// The sorts of parameter that a call's arguments can be passed for. They tell a library's overloads apart.
pub fn of_arguments<'p>(cx: &Context<'p>, call: Call<'p>) -> TypeFilter {
    let has_sorts = cx.spec.types.overloading && !cx.spec.types.conversions.is_empty();
    let in_place =
        call.arguments.iter().take_while(|&&it| has_sorts && call.keyword(it).is_none() && !call.is_spread(it));
    TypeFilter::of_parameters(in_place.map(|&argument| match sort_of(cx, &types::eval(cx, call.file, argument)) {
        sort @ (0 | CONVERTIBLE) => sort,
        sort => sort | OBJECT,
    }))
}

pub fn of_parameters<'p>(cx: &Context<'p>, method: DefRef<'p>) -> TypeFilter {
    let parameters = written_parameters(&Candidate::plain(method)).into_iter();
    let fixed = parameters.take_while(|it| cx.spec.types.overloading && !it.is(Flags::VARIADIC));
    TypeFilter::of_parameters(fixed.map(|parameter| {
        let accepted = accepted_by(cx, parameter);
        // A library's own type may be an enum, or declare a conversion from anything.
        let may_convert = cx.spec.types.strict_overloads && accepted.iter().all(|it| it.class().is_none());
        Some(sort_of(cx, &accepted)).filter(|&sort| sort != OBJECT || !may_convert).unwrap_or(0)
    }))
}

/// Zero if the values may be of any sort.
fn sort_of(cx: &Context, values: &Values) -> u8 {
    let conversions = &cx.spec.types.conversions;
    let name = match &values[..] {
        _ if values.is_guess => return 0,
        [Value::Instance(of)] if of.is_parameter() => return 0,
        [Value::Instance(of)] if !of.def.is_stub() => return OBJECT,
        [Value::Instance(of)] => of.def.name().text,
        [Value::Library(of)] if of.kind == LibraryKind::Instance => of.name.text,
        _ => return 0,
    };
    let is_converted_to = conversions.values().flatten().any(|wider| wider == name);
    match conversions.iter().filter(|(_, wider)| wider.is_empty()).position(|(closed, _)| closed == name) {
        _ if cx.spec.library.is_root(name) => 0,
        Some(rank) if !is_converted_to => 1 << (FIRST_CLOSED_BIT + rank % (u8::BITS as usize - FIRST_CLOSED_BIT)),
        _ if conversions.contains_key(name) => CONVERTIBLE,
        // Such as `Number`, which takes an `int` as well as a `BigDecimal`.
        _ if is_converted_to => CONVERTIBLE | OBJECT,
        // A name that the stub lacks may be a library's alias for any type.
        _ if values[0].class().is_none() && !cx.spec.library.file_per_type => 0,
        _ => OBJECT,
    }
}
