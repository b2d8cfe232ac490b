//! Works out the paths of a file's routes: each rule's own, and the prefixes that the file's `@mount`s put before it.

use rustc_hash::FxHashMap;

use crate::base::Nesting;
use crate::extract::source::{Match, Source};
use crate::language::vocabulary::{Construct, Part};

/// Mounts that are followed outwards from one route, which bounds the stack. Its name lacks the prefixes of further ones.
const MAX_MOUNTS_IN_FILE: usize = 64;

/// A mount applies to the router that it defines, to the router that it is given, or to the code in its body.
pub struct Mounts<'a> {
    source: &'a Source<'a>,
    /// By the text of the router that each defines, in source order.
    defining: FxHashMap<&'a str, Vec<&'a Match<'a>>>,
    /// By the text of the router that each is given.
    taking: FxHashMap<&'a str, &'a Match<'a>>,
    around: Nesting<&'a Match<'a>>,
}

impl<'a> Mounts<'a> {
    pub fn among(source: &'a Source<'a>, rules: &[&'a Match<'a>]) -> Self {
        let all = || rules.iter().copied().filter(|rule| rule.construct == Construct::Mount);
        let with = |part| all().filter_map(move |mount| Some((source.part(mount, part)?, mount)));
        let mut defining: FxHashMap<_, Vec<_>> = FxHashMap::default();
        with(Part::Pattern).for_each(|(name, mount)| defining.entry(source.text_of(name)).or_default().push(mount));
        Self {
            source,
            defining,
            taking: with(Part::Value).map(|(router, mount)| (source.text_of(router), mount)).collect(),
            around: Nesting::new(with(Part::Body).map(|(body, mount)| (body.range(), mount))),
        }
    }

    /// What this file puts before a rule's own path.
    pub fn prefix_of(&self, rule: &Match) -> String {
        self.prefix_without(rule, &mut Vec::new())
    }

    /// Routers may be mounted on each other, so those in `seen` are passed over.
    fn prefix_without(&self, rule: &Match, seen: &mut Vec<&'a Match<'a>>) -> String {
        let at = rule.node.start;
        let router = self.source.part(rule, Part::Object).map_or("", |router| self.source.text_of(router));
        let defining =
            self.defining.get(router).and_then(|all| all[..all.partition_point(|it| it.node.end <= at)].last());
        let around = self.around.innermost(at).map(|entry| &entry.item);
        let mut whole = String::new();
        for &mount in [around, self.taking.get(router), defining].into_iter().flatten() {
            if seen.len() < MAX_MOUNTS_IN_FILE && !seen.iter().any(|&other| std::ptr::eq(other, mount)) {
                seen.push(mount);
                whole += &format!("{}/{}/", self.prefix_without(mount, seen), own_path(self.source, mount));
            }
        }
        whole
    }

    /// Puts the `@name` of a route, and of each mount around it, where the path has that rule's `token`.
    pub fn fill_tokens(&self, route: &'a Match<'a>, path: String) -> String {
        let rules = self.around.around(route.node.start).map(|mount| mount.item).chain([route]);
        rules.fold(path, |path, rule| match rule.settings.token.as_deref().zip(self.source.part(rule, Part::Name)) {
            Some((token, name)) => path.replace(token, &picked(rule, self.source.text_of(name)).to_lowercase()),
            None => path,
        })
    }
}

/// The `@key`, or else the part of the file's own path that the setting `file` picks.
pub fn own_path(source: &Source, rule: &Match) -> String {
    if let Some(key) = source.part(rule, Part::Key) {
        return source.unquoted(key).to_owned();
    }
    let picked = rule.settings.file.as_ref().and_then(|file| file.captures(source.path.as_str())?.get(1));
    // By the convention of file routers, `index` and `(group)` are no part of a URL.
    let segments = picked.map_or("", |path| path.as_str()).split('/');
    segments.filter(|name| !name.starts_with('(') && *name != "index").collect::<Vec<_>>().join("/")
}

/// The part of a text that a rule's `name_pattern` picks, or else all of it.
pub fn picked<'t>(rule: &Match, text: &'t str) -> &'t str {
    rule.picked_in(text).map_or(text, |range| &text[range])
}
