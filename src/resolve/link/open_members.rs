//! The members that seem to be a library's, and may still be the project's.
//!
//! A library's variable can hold the project's objects, as `window` and `flask.g` do. Only its source would tell.

use crate::base::Role;
use crate::ir::facts::{Expr, Lookup, Name, Site, SiteId, WantedKind};
use crate::resolve::context::Context;
use crate::resolve::value::{Library, LibraryKind, Value};
use crate::resolve::{names, types};

/// An import's path is shorter than this, while a chain of members can be of any length.
const MAX_IMPORT_STEPS: usize = 16;

/// Whether a site takes a member from something that only a library's code could give a type.
pub fn is_open_member(cx: &Context, id: SiteId) -> bool {
    let (file, site) = (cx.home(), cx.home().site(id));
    let (Lookup::Member(object), Role::Call | Role::Reference) = (site.lookup, site.role) else { return false };
    let is_path = file.head_of(object).is_some_and(|head| file.site(head).want == WantedKind::Type);
    let candidates = names::candidates(cx, file, id);
    if is_path || site.want == WantedKind::Type || !candidates.others.iter().any(|it| matches!(it, Value::Library(_))) {
        return false;
    }
    let is_open = |receiver: &Value| match receiver {
        Value::Library(library) => may_hold_own_object(cx, library, file.name(site.name)),
        // A subclass or a mixin may set the field. A call of its method is found by dispatch.
        Value::Instance(of) | Value::Type(of) => cx.spec.untyped.is_some() && !of.def.is_stub() && site.call.is_none(),
        _ => false,
    };
    types::eval(cx, file, object).iter().any(is_open) && !is_in_import_path(cx, site)
}

/// As `b` is in `import a.b.C`.
fn is_in_import_path<'p>(cx: &Context<'p>, site: &'p Site) -> bool {
    let outer = |site: &&Site| match site.lookup {
        Lookup::Member(Expr::Site(object)) => Some(cx.home().site(object)),
        _ => None,
    };
    std::iter::successors(Some(site), outer).take(MAX_IMPORT_STEPS).any(|step| step.starts_import)
}

/// Modules and types have only the library's own members.
fn may_hold_own_object(cx: &Context, holder: &Library, member: Name) -> bool {
    let (name, is_untyped) = (holder.name.text, cx.spec.untyped.is_some());
    match holder.kind {
        LibraryKind::Unbound if is_untyped => {
            !holder.full_name().qualified.starts_with(char::is_uppercase) || name.contains('_')
        }
        // Generated code or a macro may define it.
        LibraryKind::Unbound => !holder.is_named_like_a_type(),
        // In a typed language, a library cannot give its variable a type of the project.
        LibraryKind::Item => {
            let is_module = holder.is_module() || cx.spec.modules.is_default_export(name);
            is_untyped
                && !is_module
                && !holder.is_named_like_a_type()
                && !holder.member(member).is_named_like_a_type()
                && !cx.db.is_standard_package(&holder.full_name().package)
        }
        LibraryKind::Standard | LibraryKind::Instance | LibraryKind::MemberOf(_) => false,
    }
}
