//! Constants that are seen by all the types nested in their own, as `members = "nested"` has it.

use super::bindings::{of_bindings, suits};
use crate::base::Role;
use crate::ir::facts::{DefKind, Expr, Lookup, ScopeId, Site, SiteId, WantedKind};
use crate::resolve::context::Context;
use crate::resolve::db::{DefRef, FileRef};
use crate::resolve::types;
use crate::resolve::value::{Candidates, NameQuery, Value};

/// A member of a type around the site, or else one that the innermost inherits. The innermost's `scope` answers for
/// all.
pub(super) fn nested_member<'p>(cx: &Context<'p>, scope: ScopeId, site: &Site, query: NameQuery<'p>) -> Candidates<'p> {
    let file = query.from;
    let is_type = |owner: &DefRef| owner.kind().has_members() && owner.kind() != DefKind::Extension;
    let is_in_body = |owner: &DefRef| owner.inner().is_some_and(|inner| site.at >= file.body_start(inner));
    let (bodies, headers): (Vec<_>, Vec<_>) = file.owners_around(site.scope).filter(is_type).partition(is_in_body);
    let innermost = bodies.first().filter(|it| it.inner() == Some(scope) && query.want != WantedKind::Function);
    let Some(&innermost) = innermost else { return Candidates::default() };
    // A type does not extend itself, but a type of its name further out.
    let being_defined = headers.first().filter(|_| site.role == Role::Supertype).map(|&it| types::primary_part(cx, it));
    for owner in bodies {
        let mut defs = types::own_members(cx, owner, query.name);
        defs.retain(|def| suits(cx, *def, query.want) && Some(*def) != being_defined);
        if !defs.is_empty() {
            return of_bindings(cx, &defs, query.want);
        }
    }
    // The names of a type's own ancestors cannot depend on what it inherits.
    if innermost.supertypes().iter().any(|&path| start_of(file, path) == Some(site.at)) {
        return Candidates::default();
    }
    types::member(cx, &Value::Super(types::primary_part(cx, innermost)), query).defined().unwrap_or_default()
}

/// Where the first name of a path is written.
fn start_of(file: FileRef, path: Expr) -> Option<u32> {
    let qualifier =
        |&it: &SiteId| if let Lookup::Member(outer) = file.site(it).lookup { file.head_of(outer) } else { None };
    std::iter::successors(file.head_of(path), qualifier).last().map(|site| file.site(site).at)
}
