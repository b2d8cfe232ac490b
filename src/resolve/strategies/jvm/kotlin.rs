//! Kotlin uses a Java class's getters and setters as properties.

use crate::ir::facts::{DefKind, Flags, Name, Site, WantedKind};
use crate::language::spec::Strategy;
use crate::resolve::calls::Call;
use crate::resolve::context::Context;
use crate::resolve::db::{DefRef, FileRef};
use crate::resolve::types;
use crate::resolve::value::{Candidate, Candidates, NameQuery, Value};

/// The method that `receiver.name` runs. It comes before a field of that name, which is mostly private.
pub fn java_accessor<'p>(
    cx: &Context<'p>,
    file: FileRef<'p>,
    site: &Site,
    receiver: &Value<'p>,
) -> Option<Candidates<'p>> {
    if !cx.uses(Strategy::KotlinJavaAccessors) || site.call.is_some() || receiver.class()?.is_stub() {
        return None;
    }
    let written = file.name(site.name).text;
    let flag = written.strip_prefix("is").filter(|rest| rest.starts_with(char::is_uppercase));
    let mut letters = flag.unwrap_or(written).chars();
    let property: String = letters.next()?.to_uppercase().chain(letters).collect();
    let method = match (site.is_set, flag) {
        (true, _) => format!("set{property}"),
        (false, Some(_)) => written.to_owned(),
        (false, None) => format!("get{property}"),
    };
    let name = Name { text: written, hash: file.name_for(&method).hash };
    let mut methods = types::member(cx, receiver, NameQuery::function(name, file));
    methods.found.retain(|found| runs_as_property(cx, found, file, site) && !found.def.is(Flags::PRIVATE));
    methods.defined()
}

/// Whether a site that is no call has led to such a method.
pub fn runs_as_property(cx: &Context, method: &Candidate, file: FileRef, site: &Site) -> bool {
    cx.uses(Strategy::KotlinJavaAccessors)
        && site.call.is_none()
        && site.want != WantedKind::Function
        && method.def.kind() == DefKind::Function
        && method.def.file().adapter().name != file.adapter().name
        && method.def.parameters().len() == usize::from(site.is_set)
        && method.receiver.is_some()
}

/// Whether a function extends one type and is declared in another.
pub fn is_member_extension(function: DefRef) -> bool {
    function.receiver().is_some() && function.owner().is_some_and(|it| it.kind() != DefKind::Extension)
}

/// The class around a call, if an extension that it declares or inherits is called on its `this`.
pub fn dispatch_receiver<'p>(cx: &Context<'p>, extension: DefRef<'p>, call: Call<'p>) -> Option<DefRef<'p>> {
    let owner = extension.owner().filter(|_| is_member_extension(extension))?;
    let site = call.file.site(call.file.head_of(call.callee)?);
    call.file.owners_around(site.scope).find(|&it| it.kind().has_members() && types::is_subtype(cx, it, owner))
}
