//! Method look-up where a class is an object with methods of its own, and modules lend theirs.
//!
//! `include` makes a module a supertype. `extend` is a wildcard that lends its methods to the class itself, and
//! `prepend` one with the flag `prepends`, which puts them before the instances' own.

use crate::ir::facts::{DefKind, Flags, Name, ScopeId, WantedKind};
use crate::language::spec::Strategy;
use crate::resolve::context::Context;
use crate::resolve::db::{DefRef, Defs};
use crate::resolve::value::{Applied, Candidates, LibrarySort, NameQuery, Value, Values};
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
    let globs = types::own_members(cx, holder, cx.glob).into_iter().rev();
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

/// What a name may still be that no type in a receiver's method resolution order has.
pub fn outside_mro<'p>(cx: &Context<'p>, receiver: &Value<'p>, query: NameQuery<'p>) -> Option<Candidates<'p>> {
    match (receiver, query.want) {
        _ if !cx.uses(Strategy::RubyMixins) => None,
        // A function at the top level is a method of everything, unless a library's ancestor has one of its name.
        (Value::Type(of) | Value::Instance(of), WantedKind::Function) if of.is_receiver => {
            let mut global = names::in_namespace(cx, query.from.root_namespace(), query);
            global.found.retain(|it| it.def.kind().is_callable() && (query.from.is_test() || !it.def.file().is_test()));
            Some(global.defined()?.guessed_if(types::extends_a_library(cx, of.def)))
        }
        // The project may only have reopened what a library defines.
        (Value::Type(_), WantedKind::Type | WantedKind::Value | WantedKind::Anything) => {
            let is_constant = query.name.text.starts_with(char::is_uppercase);
            is_constant.then(|| Value::library(query.name, LibrarySort::Unbound).into())
        }
        _ => None,
    }
}

/// The stub's type of the same qualified name, if the project has opened that again.
pub fn reopened_by<'p>(cx: &Context<'p>, def: DefRef<'p>) -> Option<DefRef<'p>> {
    let stub = cx.db.stub().filter(|_| cx.uses(Strategy::RubyMixins) && def.is_part())?;
    let scope = match def.owner() {
        Some(outer) => cx.deeper(|| reopened_by(cx, outer))??.inner()?,
        None => ScopeId::FILE,
    };
    stub.bound(scope, def.name()).next()
}

/// A class method that passes on what a library's ancestor makes, as through `super`, gives its own class's instances.
pub fn as_own_instances<'p>(cx: &Context<'p>, method: DefRef<'p>, returned: Values<'p>) -> Values<'p> {
    let is_class_method = cx.uses(Strategy::RubyMixins) && method.is(Flags::STATIC) && !method.is_stub();
    let class = is_class_method.then(|| method.owner()).flatten().filter(|owner| owner.kind() == DefKind::Class);
    let Some(class) = class else { return returned };
    let own = Value::Instance(Applied { is_receiver: true, ..Applied::bare(types::whole(cx, class)) });
    let mro = types::ancestors(cx, class);
    let is_library_ancestor = |made: DefRef<'p>| {
        mro.iter().any(|ancestor| ancestor.class() == Some(made)) && (made.is_stub() || reopened_by(cx, made).is_some())
    };
    returned.flat_map(|value| match value.class() {
        Some(made) if is_library_ancestor(made) => Values::from(own.clone()).guessed_if(true),
        _ => value.clone().into(),
    })
}
