//! Why a name has no definition: whether it is surely missing, or something that we cannot see may provide it.

use super::NameStatus;
use crate::base::accessed_names;
use crate::ir::facts::Name;
use crate::resolve::context::Context;
use crate::resolve::db::DefRef;
use crate::resolve::types;
use crate::resolve::value::{Candidates, Library, LibraryKind, Module, NameQuery, Value, Values};

pub fn in_scopes(cx: &Context, name: Name, candidates: &Candidates) -> NameStatus {
    match candidates.others.first() {
        _ if cx.spec.changes.built_in.contains(name.text) => NameStatus::Library,
        Some(Value::Library(Library { kind: LibraryKind::Unbound, .. }) | Value::Unresolved(_)) => NameStatus::Missing,
        Some(Value::Library(Library { kind: LibraryKind::MemberOf(_), .. }) | Value::Unknown) => NameStatus::Inherited,
        _ => NameStatus::Library,
    }
}

pub fn in_receiver<'p>(cx: &Context<'p>, receiver: &Value<'p>, query: NameQuery<'p>) -> NameStatus {
    match receiver {
        Value::Library(_) => return NameStatus::Library,
        Value::Type(of) | Value::Instance(of) if of.def.is_stub() => return NameStatus::Library,
        Value::Type(of) | Value::Instance(of) if of.is_parameter() => return NameStatus::Unknown,
        Value::Module(_) | Value::Type(_) | Value::Instance(_) | Value::Super(_) => {}
        _ => return NameStatus::Unknown,
    }
    let defines = |name: &'p String| {
        types::member(cx, receiver, NameQuery::function(Name::new(name), query.from)).defs().any(|def| !def.is_stub())
    };
    if cx.spec.changes.catch_all.iter().any(defines) {
        return NameStatus::Dynamic;
    }
    match (receiver, types::member(cx, receiver, query).others.first()) {
        (_, None) | (Value::Module(Module::Namespace(_)), _) => NameStatus::Missing,
        (Value::Module(_), Some(Value::Library(Library { kind: LibraryKind::Unbound, .. }))) => NameStatus::Inherited,
        (Value::Module(_), Some(Value::Unresolved(it))) if it.is_speculative => NameStatus::Inherited,
        (Value::Module(_), Some(Value::Library(_))) => NameStatus::Library,
        (Value::Module(_), _) => NameStatus::Unknown,
        (Value::Super(own), _) => {
            let ancestors = types::ancestors(cx, *own);
            let is_own = |it: &Value| it.class().is_some_and(|class| !class.is_stub());
            let is_root = |it: &Value| it.library_type().is_some_and(|name| cx.spec.library.is_root(name.text));
            let is_known = ancestors.iter().any(is_own) && ancestors.iter().all(|it| is_own(it) || is_root(it));
            if is_known { NameStatus::Missing } else { NameStatus::Library }
        }
        _ => NameStatus::Inherited,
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
