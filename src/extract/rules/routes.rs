//! Makes a symbol of each HTTP route, and notes the mounts and the requests that may lead to one.

use super::mounts::{Mounts, own_path, picked};
use crate::base::Route;
use crate::extract::expressions::Lowerer;
use crate::extract::source::{Match, Node, Source, first_written};
use crate::extract::writer::Writer;
use crate::ir::facts::DefKind;
use crate::ir::wiring::{Cause, Mount};
use crate::language::spec::Resource;
use crate::language::vocabulary::{Construct, Part, QueryFlags};

/// `rules` are the file's `@route`s, `@mount`s and `@request`s.
pub fn add_all<'a>(lowerer: &mut Lowerer<'a>, rules: Vec<&'a Match<'a>>) {
    let source = lowerer.out.source();
    let rules = first_written(rules, |rule| (rule.node.id, source.part(rule, Part::Value).map(|value| value.id)));
    let mounts = Mounts::among(source, &rules);
    for rule in rules {
        match rule.construct {
            Construct::Route => add_routes(lowerer, &mounts, rule),
            Construct::Mount => add_mount(lowerer, &mounts, rule),
            _ => add_request(&mut lowerer.out, rule),
        }
    }
}

/// Adds one route, or one for each action of a resource.
fn add_routes<'a>(lowerer: &mut Lowerer<'a>, mounts: &Mounts<'a>, rule: &'a Match<'a>) {
    let source = lowerer.out.source();
    let handler = source.part(rule, Part::Value).map(|handler| lowerer.lower(handler));
    let prefix = if rule.has(QueryFlags::ABSOLUTE) { String::new() } else { mounts.prefix_of(rule) };
    let own = Route::new(verb_of(source, rule), &own_path(source, rule));
    let routes = match &rule.settings.resource {
        Some(resource) => routes_of_resource(source, rule, resource, &own.path),
        None => vec![(own, rule.settings.method.as_deref())],
    };
    let out = &mut lowerer.out;
    for (route, method) in routes {
        let title = mounts.fill_tokens(rule, route.under(&prefix).to_string());
        let def = out.add_titled(rule.node, DefKind::Route, &title);
        (out[def].at, out[def].value) = (place_of(source, rule).start, handler);
        out[def].method = method.map(|method| out.intern(method));
    }
}

/// Each with the method that serves it.
fn routes_of_resource<'a>(
    source: &Source,
    rule: &Match,
    resource: &'a Resource,
    path: &str,
) -> Vec<(Route, Option<&'a str>)> {
    let words = |part| {
        let lists = source.parts(rule, part).map(|list| source.text_of(list));
        lists.flat_map(|list| list.split(|letter: char| !letter.is_alphanumeric() && letter != '_')).collect::<Vec<_>>()
    };
    let (only, except) = (words(Part::Only), words(Part::Exception));
    let base = match resource.separator {
        Some(separator) => path.replace(separator, &format!("/{}/", resource.nested)),
        None => path.to_owned(),
    };
    let actions = resource.actions_among(&only, &except);
    actions.map(|[method, verb, below]| (Route::new(verb, below).under(&base), Some(method.as_str()))).collect()
}

/// Only a mount that is given a router concerns other files.
fn add_mount(lowerer: &mut Lowerer, mounts: &Mounts, rule: &Match) {
    let source = lowerer.out.source();
    let Some(router) = source.part(rule, Part::Value).map(|router| lowerer.lower(router)) else { return };
    let path = Route::new("", &own_path(source, rule)).under(&mounts.prefix_of(rule)).path;
    let out = &mut lowerer.out;
    let mount = Mount { prefix: out.add_name(&path), router, scope: out.scope_at(rule.node.start) };
    out.wiring_mut().mounts.push(mount);
}

fn add_request(out: &mut Writer, rule: &Match) {
    let source = out.source();
    let mut url = own_path(source, rule);
    if rule.has(QueryFlags::OPEN_ENDED) {
        url.push_str("{}");
    }
    let verb = Route::new(verb_of(source, rule), &url).verb;
    if rule.has(QueryFlags::RELATIVE) && !url.contains("://") && url.starts_with(char::is_alphabetic) {
        url.insert(0, '/');
    }
    if let Some(request) = Route::requested(verb, &url) {
        let name = out.add_name(&request.to_string());
        out.add_trigger(Cause::Request(name), place_of(source, rule));
    }
}

/// Empty if the rule gives none.
fn verb_of<'a>(source: &Source<'a>, rule: &Match<'a>) -> &'a str {
    let written = source.part(rule, Part::Verb).map(|verb| picked(rule, source.unquoted(verb)));
    rule.settings.verb.as_deref().or(written).unwrap_or_default()
}

/// Where answers show the route or the request to be.
fn place_of(source: &Source, rule: &Match) -> Node {
    source.part(rule, Part::Key).unwrap_or(rule.node)
}
