//! Makes a symbol of each HTTP route, and notes the requests that may lead to one.

use rustc_hash::FxHashMap;

use super::{foremost, unquoted};
use crate::base::Route;
use crate::extract::builder::Builder;
use crate::extract::matches::{Match, Node};
use crate::extract::nesting::Nesting;
use crate::ir::facts::{DefKind, Expr, Flags};
use crate::ir::wiring::{Cause, Mount};
use crate::language::vocabulary::{Construct, Part};

/// Mounts that are followed outwards from one route, which bounds the stack. Its name lacks the prefixes of further ones.
const MAX_MOUNTS: usize = 64;

/// A file's `@mount`s.
struct Mounts<'a> {
    /// By the text of the router that each defines, in source order.
    defining: FxHashMap<&'a str, Vec<&'a Match<'a>>>,
    /// By the text of the router that each is given.
    taking: FxHashMap<&'a str, &'a Match<'a>>,
    around: Nesting<&'a Match<'a>>,
}

impl<'a> Builder<'a> {
    pub fn add_routing(&mut self, matches: Vec<&'a Match<'a>>) {
        let id_of = |found: &Match, part| self.matches.part(found, part).map(|node| node.id);
        let matches = foremost(matches, |found| (found.node.id, id_of(found, Part::Value)));
        let mounts = self.mounts_among(&matches);
        for found in matches {
            let (path, object) = (self.path_of(found), self.matches.part(found, Part::Object));
            let written_verb = self.matches.part(found, Part::Verb).map(|verb| unquoted(self.source(verb)));
            let written_verb = written_verb.map(|verb| picked(found, verb));
            let route = Route::new(found.settings.verb.as_deref().or(written_verb).unwrap_or_default(), &path);
            let place = self.matches.part(found, Part::Key).unwrap_or(found.node);
            let prefix = self.prefix_of(&mounts, object, found.node.start, &mut Vec::new());
            match (found.construct, self.matches.part(found, Part::Value)) {
                (Construct::Route, handler) => {
                    let handler = handler.map(|handler| self.lower(handler));
                    let prefix = if found.settings.flags.contains(Flags::GLOBAL) { "" } else { &prefix };
                    for (route, method) in self.routes_of(found, route) {
                        let around = mounts.around.around(found.node.start).map(|mount| mount.item);
                        let whole = around
                            .chain([found])
                            .fold(route.under(prefix).to_string(), |path, rule| self.fill_token(path, rule));
                        let name = self.facts.names.push(&whole);
                        let def = self.define_at(found.node, DefKind::Route, name, self.scope_at(found.node.start));
                        self.facts[def].declared = method.map(|method| Expr::Builtin(self.intern(method)));
                        (self.facts[def].at, self.facts[def].value, self.facts[def].symbol) =
                            (place.start, handler, Some(def));
                    }
                }
                (Construct::Mount, Some(router)) => {
                    let (prefix, router) = (self.facts.names.push(&route.under(&prefix).path), self.lower(router));
                    self.facts.wiring.mounts.push(Mount { prefix, router, scope: self.scope_at(found.node.start) });
                }
                (Construct::Request, _) => {
                    let is_relative = found.settings.flags.contains(Flags::BELOW) && !path.contains("://");
                    let path =
                        if is_relative && path.starts_with(char::is_alphabetic) { format!("/{path}") } else { path };
                    if let Some(request) = Route::requested(route.verb, &path) {
                        let name = self.facts.names.push(&request.to_string());
                        self.trigger(Cause::Request(name), place);
                    }
                }
                _ => {}
            }
        }
    }

    /// The route, or one for each of its `actions`, each with the method that serves it if the rule names one.
    fn routes_of(&self, found: &'a Match<'a>, route: Route) -> Vec<(Route, Option<&'a str>)> {
        let Some(actions) = found.settings.actions.as_deref() else {
            return vec![(route, found.settings.name.as_deref())];
        };
        let listed = self.matches.part(found, Part::Argument).map(|list| self.source(list));
        let is_wanted = |method: &str| {
            let has_it = |list: &str| list.split(|it: char| !it.is_alphanumeric()).any(|word| word == method);
            listed.is_none_or(|list| has_it(list) != found.settings.flags.contains(Flags::HIDDEN))
        };
        // In `photos.comments`, each resource lies below one of the one before.
        let base = route.path.replace('.', "/{id}/");
        let actions = actions.split(',').filter_map(|action| action.trim().rsplit_once(' '));
        let wanted = actions.filter(|(_, method)| is_wanted(method));
        wanted.map(|(below, method)| (Route::new("", below).under(&base), Some(method))).collect()
    }

    /// The `@key`, or the part of the file's own path that the rule picks.
    fn path_of(&self, found: &Match) -> String {
        let written = self.matches.part(found, Part::Key).map(|key| unquoted(self.source(key)).to_owned());
        let of_file = || {
            let path = found.settings.file.as_ref()?.captures(self.path)?.get(1)?.as_str();
            // By the convention of file routers, these only group files.
            Some(
                path.split('/').filter(|name| !name.starts_with('(') && *name != "index").collect::<Vec<_>>().join("/"),
            )
        };
        let more = if found.settings.flags.contains(Flags::VARIADIC) { "{}" } else { "" };
        written.or_else(of_file).unwrap_or_default() + more
    }

    /// Puts a rule's `@name`, in lower case, where a path has the rule's token.
    fn fill_token(&self, path: String, rule: &Match) -> String {
        match (rule.settings.token.as_deref(), self.matches.part(rule, Part::Name)) {
            (Some(token), Some(name)) => path.replace(token, &picked(rule, self.source(name)).to_lowercase()),
            _ => path,
        }
    }

    fn mounts_among(&self, matches: &[&'a Match<'a>]) -> Mounts<'a> {
        let all = || matches.iter().copied().filter(|found| found.construct == Construct::Mount);
        let with = |part| all().filter_map(move |mount| Some((self.matches.part(mount, part)?, mount)));
        let mut defining: FxHashMap<_, Vec<_>> = FxHashMap::default();
        with(Part::Pattern).for_each(|(name, mount)| defining.entry(self.source(name)).or_default().push(mount));
        Mounts {
            defining,
            taking: with(Part::Value).map(|(router, mount)| (self.source(router), mount)).collect(),
            around: Nesting::new(with(Part::Body).map(|(body, mount)| (body.range(), mount))),
        }
    }

    /// What this file puts before the paths that are added to `router` at an offset.
    fn prefix_of(&self, mounts: &Mounts<'a>, router: Option<Node>, at: u32, seen: &mut Vec<&'a Match<'a>>) -> String {
        let name = router.map_or("", |router| self.source(router));
        let defining =
            mounts.defining.get(name).and_then(|all| all[..all.partition_point(|it| it.node.end <= at)].last());
        let around = mounts.around.innermost(at).map(|entry| &entry.item);
        let applying = [around, mounts.taking.get(name), defining].into_iter().flatten();
        let mut whole = String::new();
        for &mount in applying {
            if seen.len() < MAX_MOUNTS && !seen.iter().any(|&other| std::ptr::eq(other, mount)) {
                seen.push(mount);
                let outer = self.prefix_of(mounts, self.matches.part(mount, Part::Object), mount.node.start, seen);
                whole += &format!("{outer}/{}/", self.path_of(mount));
            }
        }
        whole
    }
}

/// The part of a text that a rule's `name_pattern` picks, or else all of it.
fn picked<'t>(rule: &Match, text: &'t str) -> &'t str {
    let group = rule.settings.name_pattern.as_ref().and_then(|pattern| pattern.captures(text)?.get(1));
    group.map_or(text, |group| group.as_str())
}
