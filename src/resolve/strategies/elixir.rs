//! Elixir's aliases: a module's name may start with an alias, or with the name of an inner module.

use crate::ir::facts::{DefKind, Expr, Name, Site};
use crate::resolve::context::Context;
use crate::resolve::db::{DefRef, FileRef};
use crate::resolve::names;

/// The full name of the module that a site names.
pub fn expand_alias(cx: &Context, file: FileRef, site: &Site) -> Option<u64> {
    let text = file.name(site.name).text;
    for (short, rest) in [(text, ""), text.split_once('.').unwrap_or((text, ""))] {
        if let Some(def) = latest_above(file, site, Name::new(short)) {
            return Some(file.namespace_inside(cx.deeper(|| full_name_of(cx, def))??, rest));
        }
    }
    Some(file.namespace_inside(file.root_namespace(), text))
}

/// The latest alias or inner module of this name above a site.
fn latest_above<'p>(file: FileRef<'p>, site: &Site, name: Name) -> Option<DefRef<'p>> {
    let is_above = |def: &DefRef| match def.kind() {
        DefKind::Alias => def.declaration().end <= site.at,
        _ => def.at() < site.at && def.module_name().is_some(),
    };
    file.scopes_from(site.scope).find_map(|scope| file.bound(scope, name).rfind(is_above))
}

fn full_name_of(cx: &Context, def: DefRef) -> Option<u64> {
    let file = def.file();
    match def.source() {
        Some(Expr::Site(site)) => names::full_name_at(cx, file, file.site(site)),
        Some(Expr::Module(scope, 0)) => Some(file.module_name_around(scope)),
        _ => def.module_name(),
    }
}
