//! From an HTTP request to the route that serves it, in any language, and from a route to its handler.

mod handlers;
mod mounts;
mod paths;
mod prefixes;
mod requests;

use std::cell::OnceCell;
use std::sync::Arc;

use crate::base::{Precedence, Route, RouteTable, ServedRoute, SymbolId};
use crate::ir::facts::Lookup;
use crate::ir::wiring::routing::RouteFlags;
use crate::language::modules::Resolved;
use crate::resolve::context::Context;
use crate::resolve::db::{Db, Key, MountTable};
pub use handlers::handlers_of;
use prefixes::Prefixes;
pub use requests::requested;

/// The tables that all files share, each fetched when the home file first needs it.
#[derive(Default)]
pub struct Routing {
    routes: OnceCell<Arc<RouteTable>>,
    mounts: OnceCell<Arc<MountTable>>,
    imported: OnceCell<Vec<u64>>,
}

/// The routes that one file declares.
#[derive(Default)]
pub struct Declared {
    /// Each under all its whole paths, if a handler serves it.
    pub served: Vec<ServedRoute>,
    /// Each symbol with the first of those.
    pub names: Vec<(SymbolId, String)>,
}

impl Routing {
    fn routes(&self, db: &Db) -> &RouteTable {
        self.routes.get_or_init(|| db.routes(all_routes))
    }

    fn mounts(&self, db: &Db) -> &MountTable {
        self.mounts.get_or_init(|| db.mounts(mounts::all))
    }

    /// The hashes of the paths of the files that the home file imports.
    fn imported(&self, cx: &Context) -> &[u64] {
        let file = cx.home();
        let hash_of = |site| match cx.db.resolve_specifier(file, site) {
            Resolved::File(path) => cx.db.file_at(&path).map(|imported| imported.path_hash()),
            _ => None,
        };
        let specifiers = file.facts().sites.iter().filter(|site| matches!(site.lookup, Lookup::Module));
        self.imported.get_or_init(|| specifiers.filter_map(hash_of).collect())
    }

    /// Those of the home file.
    pub fn declared(&self, cx: &Context) -> Declared {
        let (file, mut declared) = (cx.home(), Declared::default());
        let mut prefixes = None;
        for (def, endpoint) in file.endpoints() {
            let Some(symbol) = def.symbol() else { continue };
            let prefixes = prefixes.get_or_insert_with(|| Prefixes::new(cx, self.mounts(cx.db)));
            let is_absolute = endpoint.flags.contains(RouteFlags::ABSOLUTE);
            let all = if is_absolute { vec![Vec::new()] } else { prefixes.at(file, endpoint.place) };
            let filled = |path: &str| {
                let tokens = endpoint.tokens.iter().map(|&(token, name)| (file.name(token).text, file.name(name).text));
                tokens.fold(path.to_owned(), |path, (token, name)| path.replace(token, name))
            };
            let own = Route::new(file.name(endpoint.verb).text, &filled(&paths::of_route(cx, file, &endpoint.path)));
            let is_served = handlers::is_served(cx, def, &endpoint.providers);
            for (index, steps) in all.iter().enumerate() {
                let inwards = steps.iter().rev().filter(|step| !step.path.is_empty());
                let mut paths = vec![own.clone()];
                inwards.for_each(|step| paths.push(paths[paths.len() - 1].under(&filled(&step.path))));
                let route = paths.pop().unwrap_or_else(|| own.clone());
                declared.names.extend((index == 0).then(|| (symbol, route.to_string())));
                let namespace: String = steps.iter().map(|step| step.namespace).collect();
                let ranks = steps.iter().filter_map(|step| step.rank).chain([(file.path_hash(), endpoint.place.rank)]);
                declared.served.extend(is_served.then(|| ServedRoute {
                    symbol,
                    route,
                    tails: paths.into_iter().rev().map(|tail| tail.path).collect(),
                    alias: endpoint.alias.map(|alias| namespace + file.name(alias).text),
                    precedence:
                        endpoint.flags.contains(RouteFlags::IN_ORDER).then(|| Precedence { steps: ranks.collect() }),
                    is_constrained: endpoint.flags.contains(RouteFlags::CONSTRAINED),
                    takes_formats: endpoint.flags.contains(RouteFlags::FORMATS),
                }));
            }
        }
        declared
    }
}

fn all_routes(db: &Db) -> RouteTable {
    let files = db.publishers(Key::routes()).chain(Some(db.home()).filter(|home| home.is_test()));
    let served = |db: &Db| Routing::default().declared(&Context::new(db)).served;
    RouteTable::new(files.flat_map(|file| db.in_view_from(file, served)))
}
