//! Why a name has no definition: whether it is surely missing, or something that we cannot see may provide it.

use super::Binding;
use crate::base::accessed_names;
use crate::ir::facts::Name;
use crate::resolve::context::Context;
use crate::resolve::db::DefRef;
use crate::resolve::types;
use crate::resolve::value::{Candidates, Library, LibrarySort, Module, NameQuery, Value, Values};

pub fn in_scopes(cx: &Context, name: Name, candidates: &Candidates) -> Binding {
    match candidates.others.first() {
        _ if cx.spec.changes.built_in.contains(name.text) => Binding::Library,
        Some(Value::Library(Library { sort: LibrarySort::Unbound, .. }) | Value::Unresolved(_)) => Binding::Missing,
        Some(Value::Library(Library { sort: LibrarySort::MemberOf(_), .. }) | Value::Unknown) => Binding::Inherited,
        _ => Binding::Library,
    }
}

pub fn in_receiver<'p>(cx: &Context<'p>, receiver: &Value<'p>, query: NameQuery<'p>) -> Binding {
    match receiver {
        Value::Library(_) => return Binding::Library,
        Value::Type(of) | Value::Instance(of) if of.def.is_stub() => return Binding::Library,
        Value::Type(of) | Value::Instance(of) if of.is_parameter() => return Binding::Unknown,
        Value::Module(_) | Value::Type(_) | Value::Instance(_) | Value::Super(_) => {}
        _ => return Binding::Unknown,
    }
    let defines = |name: &'p String| {
        types::member(cx, receiver, NameQuery::function(Name::new(name), query.from)).defs().any(|def| !def.is_stub())
    };
    if cx.spec.changes.catch_all.iter().any(defines) {
        return Binding::Dynamic;
    }
    match (receiver, types::member(cx, receiver, query).others.first()) {
        (_, None) | (Value::Module(Module::Namespace(_)), _) => Binding::Missing,
        (Value::Module(_), Some(Value::Library(Library { sort: LibrarySort::Unbound, .. }))) => Binding::Inherited,
        (Value::Module(_), Some(Value::Unresolved(it))) if it.is_speculative => Binding::Inherited,
        (Value::Module(_), Some(Value::Library(_))) => Binding::Library,
        (Value::Module(_), _) => Binding::Unknown,
        (Value::Super(own), _) => {
            let ancestors = types::ancestors(cx, *own);
            let is_own = |it: &Value| it.class().is_some_and(|class| !class.is_stub());
            let is_root = |it: &Value| it.library_type().is_some_and(|name| cx.spec.library.is_root(name.text));
            let is_known = ancestors.iter().any(is_own) && ancestors.iter().all(|it| is_own(it) || is_root(it));
            if is_known { Binding::Missing } else { Binding::Library }
        }
        _ => Binding::Inherited,
    }
}

/// The field that a missing member would be a generated accessor of, as `getName` is of `name`.
pub fn accessed_field<'p>(cx: &Context<'p>, receivers: &Values<'p>, accessor: Name) -> Option<DefRef<'p>> {
    let class = receivers
        .iter()
        .find_map(|it| if let Value::Instance(of) | Value::Type(of) = it { Some(of.def) } else { None })?;
    let (ancestors, names) = (types::ancestors(cx, class), accessed_names(accessor.text));
    let mut holders =
        std::iter::once(class).chain(ancestors.iter().filter_map(Value::class)).filter(|it| !it.is_stub());
    holders.find_map(|holder| {
        let field = names.iter().find_map(|name| types::own_members(cx, holder, Name::new(name)).first().copied());
        field.filter(|field| field.has_symbol())
    })
}
