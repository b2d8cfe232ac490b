//! From an HTTP request to the route that serves it, in any language, and from a route to its handler.

use std::cell::OnceCell;
use std::collections::BTreeSet;
use std::sync::Arc;

use super::callees::{by_rule, run_by, running};
use crate::base::{Evidence, Role, Route, SymbolId, Via};
use crate::ir::facts::{DefKind, Expr, Name};
use crate::ir::wiring::Mount;
use crate::resolve::context::Context;
use crate::resolve::db::{Db, DefRef, Key, ServedRoute};
use crate::resolve::resolution::Target;
use crate::resolve::value::{Module, NameQuery, Value};
use crate::resolve::{names, types};

/// Mounts that are followed outwards from one route. Routers that share their mounts have very many paths.
const MAX_MOUNT_STEPS: usize = 256;
/// Routes that fit a request equally well, past which it is only listed as possible for each.
const MAX_ROUTES: usize = 3;

/// The routes that the home file can reach, fetched at its first request.
#[derive(Default)]
pub struct Routes(OnceCell<Arc<Vec<ServedRoute>>>);

impl Routes {
    pub fn serving(&self, db: &Db, request: &Route) -> Vec<Target> {
        let routes = self.0.get_or_init(|| db.routes(all_routes)).iter();
        let fitting: Vec<_> =
            routes.filter_map(|it| Some(((it.has_mount_prefix, it.route.fit(request)?), it.symbol))).collect();
        let best = fitting.iter().map(|(fit, _)| *fit).max();
        let mut ids: Vec<_> = fitting.into_iter().filter(|(fit, _)| Some(*fit) == best).map(|(_, id)| id).collect();
        ids.dedup();
        if ids.len() <= MAX_ROUTES {
            let target = |id| Target { via: Via::Callback, ..Target::direct(id, Role::Call, Evidence::Rule) };
            return ids.into_iter().map(target).collect();
        }
        let routes = ids.into_iter().filter_map(|id| db.definition(id));
        let names: BTreeSet<_> = routes.map(|route| SymbolId::unresolved(route.name().text)).collect();
        names.into_iter().map(|name| Target::direct(name, Role::Call, Evidence::Unresolved)).collect()
    }
}

/// A class serves each verb with the method so named, unless the route names one.
pub fn handlers_of<'p>(cx: &Context<'p>, route: DefRef<'p>) -> Vec<Target> {
    let Some(handler) = (route.kind() == DefKind::Route).then(|| route.value()).flatten() else { return Vec::new() };
    let (declared, file) = (cx.declared(), route.file());
    let written = types::eval(declared, file, handler);
    let handlers = if written.has_unknown() { types::eval(cx, file, handler) } else { written };
    let method_names: Vec<_> = match route.action() {
        Some(action) => vec![action],
        None => Route::new("", route.name().text).method_names().map(Name::new).collect(),
    };
    let mut targets = Vec::new();
    for handler in handlers.iter() {
        let Value::Type(class) = handler else {
            targets.extend(run_by(declared, &handler.clone().into(), Via::Callback));
            continue;
        };
        for &name in &method_names {
            let methods = types::member(declared, &Value::Instance(class.clone()), NameQuery::function(name, file));
            targets.extend(methods.found.iter().filter_map(|method| running(declared, method, Via::Callback)));
        }
    }
    targets.into_iter().map(|target| Target { wiring: None, ..by_rule(target) }).collect()
}

/// An outermost function or the top level: the hash of its file's path, and its region.
type RegionRef = (u64, u32);

/// Where a `@mount` puts a file's routes, or those of one function in it.
struct Mounted {
    /// The hash of its path.
    file: u64,
    region: Option<u32>,
    prefix: String,
    within: RegionRef,
}

/// Each route under its whole path and, since a client may hold the prefix in its base URL, also under its own.
fn all_routes(db: &Db) -> Vec<ServedRoute> {
    let files: Vec<_> = db.publishers(Key::routes()).chain(Some(db.home()).filter(|home| home.is_test())).collect();
    let mounted: Vec<_> = files.iter().flat_map(|&file| db.in_view_from(file, mounted_by_home)).collect();
    let mut routes = Vec::new();
    for def in files.iter().flat_map(|file| file.routes()) {
        let (route, Some(symbol)) = (Route::new("", def.name().text), def.symbol()) else { continue };
        let prefixes = prefixes(&mounted, (def.file().path_hash(), def.region()));
        routes.extend(prefixes.iter().map(|prefix| ServedRoute {
            route: route.under(prefix),
            has_mount_prefix: true,
            symbol,
        }));
        routes.push(ServedRoute { route, has_mount_prefix: false, symbol });
    }
    routes
}

fn mounted_by_home(db: &Db) -> Vec<Mounted> {
    let (cx, file) = (Context::new(db), db.home());
    let mounted = |mount: &Mount| {
        let head =
            if let Expr::Node(call) = mount.router { file.called_site(call) } else { file.head_of(mount.router) };
        let candidates = names::candidates(&cx, file, head?);
        let defined = candidates.defs().map(|def| (def.file(), def.kind().is_callable().then_some(def.region())));
        let modules = candidates.others.iter().filter_map(|value| match value {
            Value::Module(Module::Scope(module, _)) => Some((*module, None)),
            _ => None,
        });
        // A variable's prefix in its own file is already part of its routes' names.
        let (router, region) = defined.chain(modules).next().filter(|&(it, region)| region.is_some() || it != file)?;
        let (prefix, within) =
            (file.name(mount.prefix).text.to_owned(), (file.path_hash(), file.region_of(mount.scope)));
        Some(Mounted { file: router.path_hash(), region, prefix, within })
    };
    file.mounts().iter().filter_map(mounted).collect()
}

/// The paths that the routes in a place are mounted under. Past the limit, the outer part of some is missing.
fn prefixes(mounted: &[Mounted], place: RegionRef) -> Vec<String> {
    let (mut whole, mut room) = (Vec::new(), MAX_MOUNT_STEPS);
    // Each with the mounts that have led to it, since routers may be mounted in each other.
    let mut pending = vec![(place, String::new(), Vec::new())];
    while let Some(((file, region), prefix, path)) = pending.pop() {
        let applies = |(at, mount): &(usize, &Mounted)| {
            mount.file == file && mount.region.is_none_or(|only| only == region) && !path.contains(at)
        };
        let outer: Vec<_> = mounted.iter().enumerate().filter(applies).take(room).collect();
        room -= outer.len();
        for &(at, mount) in &outer {
            pending.push((mount.within, format!("{}{prefix}", mount.prefix), [&path[..], &[at]].concat()));
        }
        if outer.is_empty() {
            whole.push(prefix);
        }
    }
    whole
}
