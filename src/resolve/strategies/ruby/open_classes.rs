//! Any class can be opened again, a library's too. The top level of a file opens the root class.

use crate::ir::facts::{DefKind, Flags, ScopeId, WantedKind};
use crate::language::spec::Strategy;
use crate::resolve::context::Context;
use crate::resolve::db::DefRef;
use crate::resolve::value::{Applied, Candidates, LibraryKind, NameQuery, Value, Values};
use crate::resolve::{names, types};

/// What a name may still be that no type in a receiver's method resolution order has.
pub fn outside_mro<'p>(cx: &Context<'p>, receiver: &Value<'p>, query: NameQuery<'p>) -> Option<Candidates<'p>> {
    match (receiver, query.want) {
        _ if !cx.uses(Strategy::RubyOpenClasses) => None,
        // A function at the top level is a method of everything, unless a library's ancestor has one of its name.
        (Value::Type(of) | Value::Instance(of), WantedKind::Function) if of.is_receiver => {
            let mut global = names::in_namespace(cx, query.from.root_namespace(), query);
            global.found.retain(|it| it.def.kind().is_callable() && (query.from.is_test() || !it.def.file().is_test()));
            Some(global.defined()?.guessed_if(types::extends_a_library(cx, of.def)))
        }
        // The project may only have reopened what a library defines.
        (Value::Type(_), WantedKind::Type | WantedKind::Value | WantedKind::Anything) => {
            let is_constant = query.name.text.starts_with(char::is_uppercase);
            is_constant.then(|| Value::library(query.name, LibraryKind::Unbound).into())
        }
        _ => None,
    }
}

/// The stub's type of the same qualified name, if the project has opened that again.
pub fn reopened_by<'p>(cx: &Context<'p>, def: DefRef<'p>) -> Option<DefRef<'p>> {
    let stub = cx.db.stub().filter(|_| cx.uses(Strategy::RubyOpenClasses) && def.is_part())?;
    let scope = match def.owner() {
        Some(outer) => cx.deeper(|| reopened_by(cx, outer))??.inner()?,
        None => ScopeId::FILE,
    };
    stub.bound(scope, def.name()).next()
}

/// A class method that passes on what a library's ancestor makes, as through `super`, gives its own class's instances.
pub fn as_own_instances<'p>(cx: &Context<'p>, method: DefRef<'p>, returned: Values<'p>) -> Values<'p> {
    let is_class_method = cx.uses(Strategy::RubyOpenClasses) && method.is(Flags::STATIC) && !method.is_stub();
    let class = is_class_method.then(|| method.owner()).flatten().filter(|owner| owner.kind() == DefKind::Class);
    let Some(class) = class else { return returned };
    let own = Value::Instance(Applied { is_receiver: true, ..Applied::bare(types::primary_part(cx, class)) });
    let mro = types::ancestors(cx, class);
    let is_library_ancestor = |made: DefRef<'p>| {
        mro.iter().any(|ancestor| ancestor.class() == Some(made)) && (made.is_stub() || reopened_by(cx, made).is_some())
    };
    returned.flat_map(|value| match value.class() {
        Some(made) if is_library_ancestor(made) => Values::from(own.clone()).guessed_if(true),
        _ => value.clone().into(),
    })
}
