//! Symbols by name, by place, or by the request that a route serves.

pub mod lists;

use std::collections::BTreeSet;

use anyhow::Result;

use super::places::by_place;
use super::qualified::{by_inheritance, by_name, by_spelling};
use super::traces::by_frame;
use crate::base::{Route, RouteTable, ServedRoute, Symbol};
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

/// A route by its own name, or else the one that would serve a request such as `POST /orders/7` or `/orders`.
fn by_route(snapshot: &Snapshot, query: &str) -> Result<Vec<Symbol>> {
    let (verb, path) = query.split_once(' ').unwrap_or(("", query));
    if !path.starts_with('/') || path.contains(' ') {
        return Ok(Vec::new());
    }
    let (table, request) = (RouteTable::new(snapshot.store.routes()?), Route::new(verb, path));
    let is_named = |served: &&ServedRoute| {
        served.route.path == request.path && (request.is_for_any_verb() || served.route.verb == request.verb)
    };
    let mut routes: Vec<_> = table.routes().filter(is_named).collect();
    if routes.is_empty() {
        let path =
            request.path.split_once('?').filter(|(_, query)| query.contains('=')).map_or(&*request.path, |it| it.0);
        routes = table.serving(&Route::new(verb, path)).routes;
    }
    if routes.is_empty() {
        // A route may also be named as its own file writes it.
        let has_tail = |it: &&ServedRoute| it.route.takes_verb_of(&request) && it.tails.contains(&request.path);
        routes = table.routes().filter(has_tail).collect();
    }
    let ids: BTreeSet<_> = routes.iter().map(|route| route.symbol).collect();
    ids.into_iter().map(|id| snapshot.store.symbol(id)).collect()
}
