//! Modules that are found by the names which they declare, wherever their files lie.

use super::modules::library_module;
use crate::ir::facts::{Expr, Lookup, ScopeId, Site};
use crate::language::spec::Strategy;
use crate::resolve::context::Context;
use crate::resolve::db::{FileRef, Key};
use crate::resolve::strategies::elixir;
use crate::resolve::value::{Candidate, Candidates, Module, Value};

/// Of several files that declare one module the nearest is guessed, and it is among this many neighbours in path order.
const MAX_DECLARING_FILES: usize = 16;

/// `None` unless the site names a module in this way.
pub(super) fn declared_module<'p>(cx: &Context<'p>, file: FileRef<'p>, site: &Site) -> Option<Candidates<'p>> {
    let wanted = full_name_at(cx, file, site)?;
    let mut files: Vec<_> = cx.db.publishers_near(Key::declared_module(wanted), file, MAX_DECLARING_FILES).collect();
    let mut candidates = Candidates::default().guessed_if(files.len() > 1 && !files.contains(&file));
    let nearness = |other: &FileRef| other.path().shared_components(file.path());
    let nearest = files.iter().map(nearness).max();
    files.retain(|other| Some(nearness(other)) == nearest);
    for other in files {
        for module in other.modules_named(wanted) {
            match module {
                Some(def) => candidates.found.push(Candidate::plain(def)),
                None => candidates.others.add(Value::Module(Module::Scope(other, ScopeId::FILE))),
            }
        }
    }
    let (name, is_repeated) = (file.name(site.name), candidates.found.len() > 1);
    Some(candidates.guessed_if(is_repeated).non_empty().unwrap_or_else(|| library_module(cx, name, name.text).into()))
}

/// The full name of the declared module that a site stands for.
pub fn full_name_at(cx: &Context, file: FileRef, site: &Site) -> Option<u64> {
    if !cx.spec.modules.declared || !site.want.is_for_modules() {
        return None;
    }
    let outer = match site.lookup {
        Lookup::Member(Expr::Module(scope, 0)) => file.module_name_around(scope),
        Lookup::Member(Expr::Site(outer)) => cx.deeper(|| full_name_at(cx, file, file.site(outer)))??,
        Lookup::Module if cx.uses(Strategy::ElixirAliases) => return elixir::expand_alias(cx, file, site),
        Lookup::Module => file.root_namespace(),
        _ => return None,
    };
    Some(file.namespace_inside(outer, file.name(site.name).text))
}
