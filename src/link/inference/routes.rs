//! From an HTTP request to the route that serves it, in any language.

use std::rc::Rc;

use crate::extract::facts::{DefKind, Expr};
use crate::link::file::File;
use crate::link::keys::Key;
use crate::link::linker::Linker;
use crate::link::value::{DefRef, Module, Value};
use crate::model::{Route, SymbolId};

/// How many files deep routers may be mounted in each other.
const NESTING: usize = 4;
/// Routes that fit a request equally well, past which it stays unresolved.
const MOST_ROUTES: usize = 3;

/// Where another file's `@mount` puts a file's routes, or those of one function in it.
struct Mounted<'p> {
    file: &'p File,
    region: Option<u32>,
    prefix: &'p str,
    within: (&'p File, u32),
}

impl<'p> Linker<'p> {
    pub(super) fn routes_serving(&mut self, request: &Route) -> Vec<SymbolId> {
        let routes = self.memory.routes.clone().unwrap_or_else(|| self.all_routes());
        self.memory.routes = Some(routes.clone());
        let fitting: Vec<_> =
            routes.iter().filter_map(|(route, is_whole, id)| Some(((*is_whole, route.fit(request)?), *id))).collect();
        let best = fitting.iter().map(|(fit, _)| *fit).max();
        let mut ids: Vec<_> = fitting.into_iter().filter(|(fit, _)| Some(*fit) == best).map(|(_, id)| id).collect();
        ids.dedup();
        if ids.len() > MOST_ROUTES { Vec::new() } else { ids }
    }

    /// Each route under its whole path and, since a client may hold the prefix in its base URL, also under its own.
    fn all_routes(&mut self) -> Rc<[(Route, bool, SymbolId)]> {
        let files: Vec<_> = self.publishers(Key::routes()).chain(Some(self.file).filter(|own| own.is_test)).collect();
        let mounted: Vec<_> = files.iter().flat_map(|file| self.mounted_by(file)).collect();
        let mut routes = Vec::new();
        for file in files {
            for def in file.facts.def_ids().map(|id| DefRef { file, id }).filter(|def| def.kind == DefKind::Route) {
                let (own, Some(id)) = (Route::new("", def.name().text), def.symbol()) else { continue };
                routes.extend(
                    prefixes(&mounted, (file, def.region), NESTING).iter().map(|prefix| (own.under(prefix), true, id)),
                );
                routes.push((own, false, id));
            }
        }
        routes.into()
    }

    fn mounted_by(&mut self, file: &'p File) -> Vec<Mounted<'p>> {
        let (mut linker, mut all) = (Linker::detached(self.program, file), Vec::new());
        for mount in &file.facts.wiring.mounts {
            let head = match mount.router {
                Expr::Compound(call) => file.facts.called_site(call),
                other => file.facts.head_of(other),
            };
            let Some(meaning) = head.map(|site| linker.meaning(file, site)) else { continue };
            let defined = meaning
                .found
                .iter()
                .map(|found| (found.def.file, found.def.kind.is_callable().then_some(found.def.region)));
            let module = |value: &Value<'p>| {
                if let Value::Module(Module::Scope(file, _)) = value { Some((*file, None)) } else { None }
            };
            let router = defined.chain(meaning.others.iter().filter_map(module)).next();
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

fn prefixes(mounted: &[Mounted], (file, region): (&File, u32), depth: usize) -> Vec<String> {
    let applies = |mount: &&Mounted| {
        depth > 0 && std::ptr::eq(mount.file, file) && mount.region.is_none_or(|only| only == region)
    };
    let through = |mount: &Mounted| {
        prefixes(mounted, mount.within, depth - 1).into_iter().map(|outer| outer + mount.prefix).collect::<Vec<_>>()
    };
    let all: Vec<_> = mounted.iter().filter(applies).take(MOST_ROUTES).flat_map(through).collect();
    if all.is_empty() { vec![String::new()] } else { all }
}
