//! The routes that a request or a link of the home file leads to.

use std::collections::BTreeSet;

use rustc_hash::FxHashSet;

use super::prefixes::Prefixes;
use super::{Routing, paths};
use crate::base::{Choice, Evidence, Role, Route, ServedRoute, SymbolId, Via};
use crate::ir::facts::Expr;
use crate::ir::wiring::routing::{PathPiece, Request, Requested, RouteFlags};
use crate::resolve::context::Context;
use crate::resolve::names;
use crate::resolve::resolution::Target;

/// Routes that fit a request equally well, past which it is only listed as possible for each.
const MAX_ROUTES: usize = 3;

/// `index` is the request's position in its file.
pub fn requested(cx: &Context, routing: &Routing, index: usize) -> Vec<Target> {
    let (file, requests) = (cx.home(), &cx.home().facts().wiring.routing.requests);
    let Some(request) = requests.get(index) else { return Vec::new() };
    let has_client = request.client != Expr::Unknown;
    let base = has_client.then(|| Prefixes::new(cx, routing.mounts(cx.db)).base_of(file, request.client)).flatten();
    if base.is_none() && request.flags.contains(RouteFlags::CLIENT) {
        return Vec::new();
    }
    let verb = file.name(request.verb).text;
    let choice = match &link_in(cx, request, requests).unwrap_or(request).target {
        Requested::Alias(alias) if is_shadowed(cx, request, file.name(*alias).text) => return Vec::new(),
        Requested::Alias(alias) => routing.routes(cx.db).named(verb, file.name(*alias).text),
        Requested::Url(path) => {
            let url = paths::of_request(cx, file, path);
            let url = match base {
                _ if url.contains("://") => url,
                Some(base) => format!("{base}/{url}"),
                None if request.flags.contains(RouteFlags::RELATIVE) && url.starts_with(char::is_alphabetic) => {
                    format!("/{url}")
                }
                None => url,
            };
            let Some(asked) = Route::requested(verb, &url) else { return Vec::new() };
            let table = routing.routes(cx.db);
            let own = file.is_test().then(|| of_own_application(cx, routing, request, &asked)).flatten();
            own.unwrap_or_else(|| table.serving(&asked))
        }
    };
    let is_link = request.flags.contains(RouteFlags::MENTION);
    let (role, via) = if is_link { (Role::Reference, Via::Direct) } else { (Role::Call, Via::Callback) };
    let routes: BTreeSet<_> = choice.routes.iter().map(|it| it.symbol).collect();
    // A link names a path, with all the verbs that it is served for.
    let paths: BTreeSet<_> = choice.routes.iter().map(|it| &it.route.path).collect();
    if routes.len() <= MAX_ROUTES || is_link && paths.len() == 1 {
        let evidence = if choice.is_guess || choice.is_contested() { Evidence::Inferred } else { Evidence::Rule };
        return routes.into_iter().map(|route| Target { via, ..Target::direct(route, role, evidence) }).collect();
    }
    let names: BTreeSet<_> = choice.routes.iter().map(|it| SymbolId::unresolved(&it.route.to_string())).collect();
    names.into_iter().map(|name| Target::direct(name, role, Evidence::Unresolved)).collect()
}

/// A test may declare an application of its own, or import one of the project's several.
fn of_own_application<'r>(cx: &Context, routing: &'r Routing, request: &Request, asked: &Route) -> Option<Choice<'r>> {
    let (file, table) = (cx.home(), routing.routes(cx.db));
    let scopes: Vec<_> = file.scopes_from(request.scope).collect();
    let around = file.endpoints().filter(|(_, endpoint)| scopes.contains(&endpoint.place.scope));
    let around: FxHashSet<_> = around.filter_map(|(def, _)| def.symbol()).collect();
    let declared = table.serving_among(asked, |route| around.contains(&route.symbol));
    if !declared.is_guess {
        return Some(declared);
    }
    let is_imported = |route: &ServedRoute| {
        let root = route.precedence.as_ref().and_then(|precedence| precedence.steps.first());
        root.is_some_and(|(root, _)| routing.imported(cx).contains(root))
    };
    Some(table.serving_among(asked, is_imported)).filter(Choice::is_specific)
}

/// Whether what looks like a route's helper, such as `image_url`, is a variable or a function of the project.
fn is_shadowed(cx: &Context, link: &Request, alias: &str) -> bool {
    let file = cx.home();
    let site = match link.value {
        Expr::Node(id) => file.called_site(id),
        value => file.head_of(value),
    };
    site.filter(|&site| file.name(file.site(site).name).text.starts_with(alias)).is_some_and(|site| {
        let candidates = names::candidates(cx, file, site);
        !candidates.others.is_guess && candidates.defs().any(|def| !def.is_stub())
    })
}

/// The link that makes a request's URL, as in `get(reverse("cart"))`, there or through a variable.
fn link_in<'r>(cx: &Context, request: &Request, requests: &'r [Request]) -> Option<&'r Request> {
    let Requested::Url(path) = &request.target else { return None };
    let is_query = |piece: &PathPiece| matches!(*piece, PathPiece::Text(text) if cx.home().name(text).text.is_empty());
    let &[PathPiece::Value(url), ref rest @ ..] = &path[..] else { return None };
    let held = paths::variable(cx, cx.home(), url).filter(|def| def.file() == cx.home()).and_then(|def| def.value());
    let url = Some(held.unwrap_or(url)).filter(|&url| url != Expr::Unknown && rest.iter().all(is_query))?;
    requests.iter().find(|link| link.value == url && link.flags.contains(RouteFlags::MENTION))
}
