//! The methods that a call runs without naming them: a type's constructors, and an object's method for calls.

use super::{Call, choose_overload};
use crate::ir::facts::{DefKind, Name};
use crate::resolve::context::Context;
use crate::resolve::types;
use crate::resolve::value::{Applied, Candidate, Candidates, NameQuery, Value};

/// The constructors that run when `call` makes an instance. Empty if the type has only an implicit one.
pub fn constructors<'p>(cx: &Context<'p>, made: &Applied<'p>, call: Call<'p>) -> Candidates<'p> {
    let instance = Value::Instance(made.clone());
    let named_as_type = types::own_members(cx, made.def, made.def.name()).into_iter();
    let own =
        named_as_type.filter(|def| def.kind() == DefKind::Constructor).map(|it| Candidate::on(instance.clone(), it));
    let own = own.filter(|found| !cx.spec.types.exact_calls || call.suits(found)).collect();
    let mut all = choose_overload(cx, own, Some(call));
    all.absorb(inherited_constructors(cx, &instance, call));
    all
}

/// The constructors that are methods with a fixed name, such as `__init__`, and so can be inherited.
pub fn inherited_constructors<'p>(cx: &Context<'p>, receiver: &Value<'p>, call: Call<'p>) -> Candidates<'p> {
    let mut all = Candidates::default();
    for name in &cx.spec.types.constructors {
        let mut named = types::member(cx, receiver, NameQuery::function(Name::new(name), call.file));
        named.found.retain(|found| found.def.kind().is_callable());
        if cx.spec.types.exact_calls {
            named.found.retain(|found| call.suits(found));
            named = choose_overload(cx, named, Some(call));
            all.is_tied |= named.is_tied;
        }
        all.others.is_guess |= named.others.is_guess;
        all.found.extend(named.found);
    }
    all
}

/// The method that runs when an object is called, whatever the arguments.
pub fn call_method<'p>(cx: &Context<'p>, object: &Value<'p>) -> Option<Candidate<'p>> {
    all_call_methods(cx, object).found.into_iter().next()
}

/// Those of an object's methods for calls that suit the arguments.
pub fn call_methods<'p>(cx: &Context<'p>, object: &Value<'p>, call: Call<'p>) -> Candidates<'p> {
    if !cx.spec.types.overloading {
        return call_method(cx, object).map(Candidates::from).unwrap_or_default();
    }
    Some(choose_overload(cx, all_call_methods(cx, object), Some(call))).filter(|it| !it.is_tied).unwrap_or_default()
}

fn all_call_methods<'p>(cx: &Context<'p>, object: &Value<'p>) -> Candidates<'p> {
    let name = cx.spec.types.call_method.as_deref().map(Name::new);
    name.map(|name| types::member(cx, object, NameQuery::function(name, cx.home()))).unwrap_or_default()
}
