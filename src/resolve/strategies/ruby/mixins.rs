//! Method look-up where a class is an object with methods of its own, and modules lend theirs.
//!
//! `include` makes a module a supertype. `extend` is a wildcard that lends its methods to the class itself, and
//! `prepend` one with the flag `prepends`, which puts them before the instances' own.

use crate::ir::facts::{DefKind, Flags, Name, WantedKind};
use crate::resolve::context::Context;
use crate::resolve::db::{DefRef, Defs};
use crate::resolve::value::Value;
use crate::resolve::{names, types};

#[derive(Clone, Copy, PartialEq)]
enum Mixing {
    Extend,
    Prepend,
}

/// The methods of one name that `holder`, a type in a receiver's method resolution order, gives the receiver.
pub fn methods_for<'p>(cx: &Context<'p>, holder: DefRef<'p>, receiver: &Value<'p>, name: Name) -> Defs<'p> {
    let is_class = matches!(receiver, Value::Type(_));
    let is_own = matches!(receiver, Value::Type(of) | Value::Instance(of) if of.def == holder);
    let mut all = types::own_members(cx, holder, name);
    all.retain(|def| def.kind() == DefKind::Alias || def.kind().is_callable());
    if !is_class && let Some(prepended) = mixed_in(cx, holder, Mixing::Prepend, name) {
        return prepended;
    }
    // A module does not lend its own singleton methods.
    let is_mixin = holder.is(Flags::MIXIN);
    let fits = |def: &DefRef| def.is(Flags::STATIC) == is_class && (is_own || !is_class || !is_mixin);
    let fitting: Defs = all.iter().copied().filter(fits).collect();
    if !fitting.is_empty() {
        return fitting;
    }
    let extended = is_class.then(|| mixed_in(cx, holder, Mixing::Extend, name)).flatten();
    // A module may have made any of its methods its own, and a class is an instance of the root type.
    let is_root = holder.is_stub() && cx.spec.library.is_root(holder.name().text);
    extended.unwrap_or(if is_own && is_mixin || is_class && is_root { all } else { Defs::new() })
}

/// The methods of a name in the last module that is mixed into `holder` in this way and has any.
fn mixed_in<'p>(cx: &Context<'p>, holder: DefRef<'p>, mixing: Mixing, name: Name) -> Option<Defs<'p>> {
    let globs = types::own_members(cx, holder, cx.glob).into_iter().rev().filter(|glob| !glob.is(Flags::DELEGATES));
    globs.filter(|glob| glob.is(Flags::PREPENDS) == (mixing == Mixing::Prepend)).find_map(|glob| {
        let [Value::Type(module)] = &types::eval(cx.declared(), glob.file(), glob.value()?)[..] else { return None };
        let included = types::ancestors(cx, module.def);
        std::iter::once(module.def).chain(included.iter().filter_map(Value::class)).find_map(|module| {
            let mut methods = types::own_members(cx, module, name);
            methods.retain(|it| names::suits(cx, *it, WantedKind::Function) && !it.is(Flags::STATIC) && !it.is_stub());
            (!methods.is_empty()).then_some(methods)
        })
    })
}
