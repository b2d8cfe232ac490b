//! What is taken out of a value: by indexing it, iterating over it, or matching it against a pattern.

mod keyed;

use super::eval::result_of_method;
use super::generics::as_seen_from;
use super::{
    ancestors, eval, instances, member, own_members, specialise, substitution_for, type_parameters, value_of, values_of,
};
use crate::ir::facts::{DefKind, Expr, Name, WantedKind};
use crate::language::spec::Strategy;
use crate::resolve::context::Context;
use crate::resolve::db::FileRef;
use crate::resolve::strategies::go;
use crate::resolve::value::{
    Applied, Candidate, Candidates, ElementKey, Library, LibraryKind, NameQuery, Value, Values, contents_of,
};
pub use keyed::{by_key, constant_key};
pub(super) use keyed::{is_yielded, slice, taken_by};

/// `base[arguments]`: a generic type with its arguments, or an element of a container.
pub(super) fn index<'p>(cx: &Context<'p>, base: &Value<'p>, file: FileRef<'p>, arguments: &[Expr]) -> Values<'p> {
    if let &[key] = arguments
        && let Some(element) = constant_key(file, key).and_then(|key| by_key(cx, base, key))
    {
        return element;
    }
    match base {
        Value::Type(_) if cx.spec.types.index_is_value => Values::unknown(),
        Value::Type(generic) if generic.def.kind() != DefKind::Enum || cx.spec.scopes.separate_types => {
            let written: Vec<_> = arguments.iter().map(|&argument| eval(cx, file, argument)).collect();
            let arguments = written.iter().map(|argument| instances(cx, argument)).collect();
            Value::Type(Applied { arguments: Some(arguments), ..generic.clone() }).into()
        }
        Value::Library(Library {
            kind: LibraryKind::Item | LibraryKind::Standard | LibraryKind::Unbound,
            name,
            ..
        }) if !arguments.is_empty() && name.text.starts_with(char::is_alphabetic) => {
            // A library's generic type may be a mere wrapper, and its table may hold anything.
            Values::from(base.clone()).guessed_if(true)
        }
        Value::Function(_) => base.clone().into(),
        Value::Instance(container) => match library_views(cx, container).first() {
            Some(tuple) if is_tuple(cx, tuple) => any_of(tuple.arguments()),
            Some(view) => view.arguments().last().cloned().unwrap_or_else(Values::unknown),
            None => cx.inference().entry_of(cx, container.def).unwrap_or_else(|| {
                let method = cx.spec.types.index_method.as_deref();
                method.map_or_else(Values::unknown, |method| result_of_method(cx, base, Name::new(method)))
            }),
        },
        _ => element(cx, base),
    }
}

/// What iterating over a value gives.
pub fn element<'p>(cx: &Context<'p>, container: &Value<'p>) -> Values<'p> {
    match container {
        Value::Tuple(parts) => any_of(parts),
        Value::Container(_) => contents_of(&container.clone().into()),
        Value::Instance(of) => {
            let held = library_views(cx, of).last().and_then(|view| view.arguments().first().cloned());
            held.or_else(|| iterated(cx, container)).unwrap_or_else(Values::unknown)
        }
        // In Ruby a model's class stands for its relations too.
        Value::Type(_) if cx.uses(Strategy::RubyMixins) => result_of_method(cx, container, Name::new("first")),
        _ => Values::unknown(),
    }
}

/// What the iterator of one of the project's objects gives.
fn iterated<'p>(cx: &Context<'p>, object: &Value<'p>) -> Option<Values<'p>> {
    let is_own = |value: &Value| value.class().is_some_and(|class| !class.is_stub());
    let (start, next) = cx.spec.untyped.as_ref()?.iteration.as_ref().filter(|_| is_own(object))?;
    let of_iterator = |iterator: &Value<'p>| match is_own(iterator) {
        true => result_of_method(cx, iterator, Name::new(next)),
        false => element(cx, iterator),
    };
    cx.deeper(|| result_of_method(cx, object, Name::new(start)).flat_map(of_iterator))
}

/// What a tuple pattern binds at one position.
pub(super) fn part<'p>(cx: &Context<'p>, whole: &Value<'p>, position: usize) -> Values<'p> {
    let is_built_in = cx.spec.untyped.is_some() && whole.class().is_none_or(|class| class.is_stub());
    if let Some(element) = is_built_in.then(|| by_key(cx, whole, ElementKey::Number(position as i32))).flatten() {
        return element;
    }
    let of = |parts: &[Values<'p>]| parts.get(position).cloned().unwrap_or_else(Values::unknown);
    match whole {
        Value::Tuple(parts) => of(parts),
        Value::Instance(tuple) if tuple.def.is_stub() && is_tuple(cx, tuple) => of(tuple.arguments()),
        _ if cx.uses(Strategy::GoCommaOk) => go::comma_ok(whole, position),
        Value::Instance(record) if cx.spec.types.positional_fields => {
            let constructor = own_members(cx, record.def, record.def.name()).first().copied().unwrap_or(record.def);
            let Some(parameter) = constructor.parameters().nth(position) else { return element(cx, whole) };
            let field =
                member(cx, whole, NameQuery { name: parameter.name(), want: WantedKind::Value, from: cx.home() });
            values_of(cx, &field.non_empty().unwrap_or_else(Candidates::unknown))
        }
        _ => element(cx, whole),
    }
}

/// What a pattern such as `Some(x)` takes out of the `matched` value.
pub(super) fn payload<'p>(cx: &Context<'p>, constructor: &Value<'p>, matched: &Values<'p>, field: Name) -> Values<'p> {
    let Value::Type(constructor) = constructor else { return Values::unknown() };
    let Some(&def) = own_members(cx, constructor.def, field).first() else { return Values::unknown() };
    let general = value_of(cx, def);
    let substitution =
        if let [Value::Instance(holder)] = &matched[..] { substitution_for(cx, holder, def) } else { Vec::new() };
    specialise(&general, &Candidate { substitution, ..Candidate::plain(def) }).guessed_if(matched.is_guess)
}

fn any_of<'p>(parts: &[Values<'p>]) -> Values<'p> {
    parts.iter().cloned().collect::<Values>().guessed_if_mixed()
}

/// A tuple type takes any number of arguments, which is more than the stub can declare.
fn is_tuple<'p>(cx: &Context<'p>, applied: &Applied<'p>) -> bool {
    type_parameters(cx, applied.def).len() < applied.arguments().len()
}

/// A value as each of the stub's generic types that it is one of, nearest first.
fn library_views<'p>(cx: &Context<'p>, applied: &Applied<'p>) -> Vec<Applied<'p>> {
    let mut views = vec![applied.clone()];
    for ancestor in ancestors(cx, applied.def).iter() {
        if let [Value::Instance(view)] = &as_seen_from(cx, ancestor, applied)[..] {
            views.push(view.clone());
        }
    }
    views.retain(|view| view.def.is_stub() && !view.arguments().is_empty());
    views
}
