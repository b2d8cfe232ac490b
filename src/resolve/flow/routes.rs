//! From an HTTP request to the route that serves it, in any language.

use std::collections::BTreeSet;
use std::rc::Rc;

use crate::base::{Evidence, Role, Route, SymbolId, Via};
use crate::ir::facts::{DefKind, Expr};
use crate::resolve::db::file::File;
use crate::resolve::db::keys::Key;
use crate::resolve::linker::Linker;
use crate::resolve::targets::Target;
use crate::resolve::value::{DefRef, Module, Value};

/// Mounts that are followed outwards from one route. Routers that share their mounts have very many paths.
const MAX_MOUNTS: usize = 256;
/// Routes that fit a request equally well, past which it is only listed as possible for each.
const MAX_ROUTES: usize = 3;

/// Where another file's `@mount` puts a file's routes, or those of one function in it.
struct Mounted<'p> {
    file: &'p File,
    region: Option<u32>,
    prefix: &'p str,
    within: (&'p File, u32),
}

impl<'p> Linker<'p> {
    pub fn routes_serving(&mut self, request: &Route) -> Vec<Target> {
        let routes = self.memory.routes.clone().unwrap_or_else(|| self.all_routes());
        self.memory.routes = Some(routes.clone());
        let fitting: Vec<_> =
            routes.iter().filter_map(|(route, is_whole, id)| Some(((*is_whole, route.fit(request)?), *id))).collect();
        let best = fitting.iter().map(|(fit, _)| *fit).max();
        let mut ids: Vec<_> = fitting.into_iter().filter(|(fit, _)| Some(*fit) == best).map(|(_, id)| id).collect();
        ids.dedup();
        if ids.len() <= MAX_ROUTES {
            return ids
                .into_iter()
                .map(|id| Target { via: Via::Callback, ..Target::direct(id, Role::Call, Evidence::Rule) })
                .collect();
        }
        let routes = ids.into_iter().filter_map(|id| self.definition(id));
        let names: BTreeSet<_> = routes.map(|route| SymbolId::unresolved(route.name().text)).collect();
        names.into_iter().map(|name| Target::direct(name, Role::Call, Evidence::Unresolved)).collect()
    }

    /// Each route under its whole path and, since a client may hold the prefix in its base URL, also under its own.
    fn all_routes(&mut self) -> Rc<[(Route, bool, SymbolId)]> {
        let files: Vec<_> = self.publishers(Key::routes()).chain(Some(self.file).filter(|own| own.is_test)).collect();
        let mounted: Vec<_> = files.iter().flat_map(|file| self.mounted_by(file)).collect();
        let mut routes = Vec::new();
        for file in files {
            for def in file.facts.def_ids().map(|id| DefRef { file, id }).filter(|def| def.kind == DefKind::Route) {
                let (own, Some(id)) = (Route::new("", def.name().text), def.symbol()) else { continue };
                routes
                    .extend(prefixes(&mounted, (file, def.region)).iter().map(|prefix| (own.under(prefix), true, id)));
                routes.push((own, false, id));
            }
        }
        routes.into()
    }

    fn mounted_by(&mut self, file: &'p File) -> Vec<Mounted<'p>> {
        let (mut linker, mut all) = (Linker::detached(self.program, file), Vec::new());
        for mount in &file.facts.wiring.mounts {
            let head = match mount.router {
                Expr::Node(call) => file.facts.called_site(call),
                other => file.facts.head_of(other),
            };
            let Some(candidates) = head.map(|site| linker.candidates(file, site)) else { continue };
            let defined = candidates
                .found
                .iter()
                .map(|found| (found.def.file, found.def.kind.is_callable().then_some(found.def.region)));
            let module = |value: &Value<'p>| {
                if let Value::Module(Module::Scope(file, _)) = value { Some((*file, None)) } else { None }
            };
            let router = defined.chain(candidates.others.iter().filter_map(module)).next();
            // A variable's prefix in its own file is already part of its routes' names.
            if let Some((home, region)) = router.filter(|(home, region)| region.is_some() || !std::ptr::eq(*home, file))
            {
                let within = (file, file.facts.region_of(mount.scope));
                all.push(Mounted { file: home, region, prefix: file.facts.name(mount.prefix).text, within });
            }
        }
        self.read_all(linker.into_reads());
        all
    }
}

/// The paths that a function's routes are mounted under. Past the bound, the outer part of some is missing.
fn prefixes(mounted: &[Mounted], place: (&File, u32)) -> Vec<String> {
    let (mut whole, mut room) = (Vec::new(), MAX_MOUNTS);
    // Each with the mounts that have led to it, since routers may be mounted in each other.
    let mut pending = vec![(place, String::new(), Vec::new())];
    while let Some(((file, region), prefix, path)) = pending.pop() {
        let applies = |(at, mount): &(usize, &Mounted)| {
            std::ptr::eq(mount.file, file) && mount.region.is_none_or(|only| only == region) && !path.contains(at)
        };
        let outer: Vec<_> = mounted.iter().enumerate().filter(applies).take(room).collect();
        room -= outer.len();
        pending.extend(
            outer
                .iter()
                .map(|&(at, mount)| (mount.within, format!("{}{prefix}", mount.prefix), [&path[..], &[at]].concat())),
        );
        if outer.is_empty() {
            whole.push(prefix);
        }
    }
    whole
}
