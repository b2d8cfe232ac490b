//! Symbols by name, by place, or by the request that a route serves.

pub mod lists;

use anyhow::Result;

use super::places::by_place;
use super::qualified::{by_inheritance, by_name, by_spelling};
use super::traces::by_frame;
use crate::base::{Route, Symbol};
use crate::query::lookup::order;
use crate::query::snapshot::Snapshot;

/// The symbols that a name, a place in a file, a route or one frame of a stack trace stands for.
pub fn symbols(snapshot: &Snapshot, query: &str) -> Result<Vec<Symbol>> {
    let whole = query.trim();
    let query = whole.trim_end_matches("()");
    let mut found = by_name(snapshot, query)?;
    if found.is_empty() {
        found = by_place(snapshot, query)?;
    }
    if found.is_empty() {
        found = by_route(snapshot, query)?;
    }
    if found.is_empty() {
        found = by_inheritance(snapshot, query)?;
    }
    if found.is_empty() {
        found = by_frame(snapshot, whole)?;
    }
    if found.is_empty() {
        found = by_spelling(snapshot, query)?;
    }
    order::by_likelihood(snapshot, found)
}

/// `POST /orders/7` or `/orders`. Another file may mount a route under a prefix, which its name then lacks.
fn by_route(snapshot: &Snapshot, query: &str) -> Result<Vec<Symbol>> {
    let (verb, path) = query.split_once(' ').unwrap_or(("", query));
    if !path.starts_with('/') || path.contains(' ') {
        return Ok(Vec::new());
    }
    let routes = snapshot.store.routes()?;
    // Only as many segments as some route has can fit one.
    let longest = routes.iter().map(|route| route.name.matches('/').count()).max().unwrap_or(0);
    let path = Route::new(verb, path).path;
    let first = path.rmatch_indices('/').nth(longest).map_or(0, |(slash, _)| slash);
    for request in std::iter::successors(Some(Route::new(verb, &path[first..])), Route::shortened) {
        let fit = |route: &Symbol| Route::new("", &route.name).fit(&request);
        if let Some(best) = routes.iter().filter_map(fit).max() {
            return Ok(routes.iter().filter(|route| fit(route) == Some(best)).cloned().collect());
        }
    }
    Ok(Vec::new())
}
