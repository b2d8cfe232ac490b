//! The routes that the project serves, each with its handler.

use anyhow::Result;
use serde::{Deserialize, Serialize};

use super::area::Area;
use crate::base::{Route, RouteTable, ServedRoute, Via};
use crate::query::answer::{Definition, List, Page};
use crate::query::lookup::graph;
use crate::query::snapshot::Snapshot;

#[derive(Debug, Serialize, Deserialize)]
pub struct ListedRoute {
    pub verb: String,
    /// With all its prefixes.
    pub path: String,
    /// The name by which code refers to it.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub alias: Option<String>,
    pub symbol: Definition,
    /// Without the hooks that run around them.
    pub handlers: Vec<Definition>,
}

/// Those that the area declares outside tests, by path. A `url` keeps those that start with it, and those that serve
/// it.
pub fn routes(snapshot: &Snapshot, area: &Area, url: Option<&str>, page: Page) -> Result<List<ListedRoute>> {
    let mut served = Vec::new();
    for route in snapshot.store.routes()? {
        let file = snapshot.file_of(route.symbol)?;
        served.extend((!file.is_test && area.holds(&file.path)).then_some(route));
    }
    if let Some(url) = url {
        let table = RouteTable::new(served.iter().cloned());
        let serving = table.serving(&Route::new("", url));
        let serves = |route: &ServedRoute| !serving.is_guess && serving.routes.contains(&route);
        served.retain(|it| it.route.path.starts_with(url.trim_end_matches('/')) || serves(it));
    }
    served.sort_by(|a, b| (&a.route.path, &a.route.verb).cmp(&(&b.route.path, &b.route.verb)));
    page.of(&served, |ServedRoute { symbol, route, alias, .. }| {
        let mut calls = graph::calls_by(snapshot, *symbol)?;
        calls.retain(|call| call.via == Via::Callback);
        calls.sort_by_key(|call| call.target);
        calls.dedup_by_key(|call| call.target);
        Ok(ListedRoute {
            verb: route.verb.clone(),
            path: route.path.clone(),
            alias: alias.clone(),
            symbol: Definition::of(snapshot, *symbol)?,
            handlers: calls.iter().map(|call| Definition::of(snapshot, call.target)).collect::<Result<_>>()?,
        })
    })
}
