//! Routes that lead to a controller's action by its name, in the way that `[routing]` describes.

use rustc_hash::FxHashMap;

use crate::base::{Route, camel_case};
use crate::extract::builder::Builder;
use crate::extract::matches::{Match, Node};
use crate::extract::nesting::Nesting;
use crate::ir::facts::{DefKind, Expr, ExprNode, Flags, ScopeId, WantedKind};
use crate::language::spec::Resource;
use crate::language::vocabulary::Part;

/// What a declaration passes on to those in its body.
#[derive(Clone, Default)]
struct Setting<'a> {
    path: String,
    /// The path without the resources in it.
    shallow_path: String,
    modules: Vec<&'a str>,
    controller: Option<String>,
    resource: Option<Mounted<'a>>,
    flags: Flags,
}

#[derive(Clone)]
struct Mounted<'a> {
    kind: &'a Resource,
    name: &'a str,
    path: String,
    /// Where the routes are that name one item.
    item_path: String,
}

impl Mounted<'_> {
    fn path_to(&self, rest: &str) -> String {
        let base = if rest.starts_with(':') { &self.item_path } else { &self.path };
        format!("{base}/{}", rest.replace("{}", &singular(self.name)))
    }
}

/// All the `@action` patterns about one node.
struct Declaration<'a> {
    node: Node,
    sources: Vec<&'a Match<'a>>,
}

impl<'a> Builder<'a> {
    pub fn add_actions(&mut self, matches: Vec<&'a Match<'a>>) {
        let mut by_node: FxHashMap<_, Declaration> = FxHashMap::default();
        for found in matches {
            let declaration = by_node.entry(found.node.id).or_insert(Declaration { node: found.node, sources: vec![] });
            declaration.sources.push(found);
        }
        let declarations = Nesting::new(by_node.into_values().map(|it| (it.node.range(), it)));
        let mut settings: Vec<Setting> = Vec::new();
        for entry in declarations.entries() {
            let outer = entry.parent.map(|parent| settings[parent as usize].clone()).unwrap_or_default();
            settings.push(self.declare(&entry.item, outer));
        }
    }

    /// The parts of one sort, each without its quotes or its sigil.
    fn words(&self, declaration: &Declaration<'a>, part: Part) -> Vec<(Node, &'a str)> {
        let nodes = declaration.sources.iter().flat_map(|source| self.matches.parts(source, part));
        let bare = |text: &'a str| text.strip_prefix(':').unwrap_or(text).trim_matches(['"', '\'']);
        nodes.map(|node| (node, bare(self.source(node)))).collect()
    }

    fn word(&self, declaration: &Declaration<'a>, part: Part) -> Option<&'a str> {
        self.words(declaration, part).first().map(|&(_, word)| word)
    }

    fn declare(&mut self, declaration: &Declaration<'a>, mut setting: Setting<'a>) -> Setting<'a> {
        let settings = || declaration.sources.iter().map(|source| source.settings);
        setting.flags |= settings().map(|it| it.flags).collect();
        let kind = settings().find_map(|it| self.spec.routing.resources.get(it.library_type.as_deref()?));
        let written = self.words(declaration, Part::Verb).into_iter().map(|(_, verb)| verb);
        let verbs: Vec<_> = written.chain(settings().filter_map(|it| it.verb.as_deref())).collect();
        let is_scope = self.word(declaration, Part::Body).is_some();
        if setting.flags.contains(Flags::HIDDEN) || kind.is_none() && verbs.is_empty() && !is_scope {
            return setting;
        }
        setting.modules.extend(self.word(declaration, Part::Path));
        if let (Some(resource), Some(place)) = (&setting.resource, self.word(declaration, Part::Object))
            && let Some(rest) = resource.kind.places.get(place)
        {
            setting.path = resource.path_to(rest);
        }
        let keys = self.words(declaration, Part::Key);
        if let Some(kind) = kind {
            let each = keys.into_iter().map(|key| self.add_resource(declaration, kind, key, setting.clone()));
            return each.fold(None, |_, inner| Some(inner)).unwrap_or(setting);
        }
        let (place, key) = keys.first().copied().unwrap_or((declaration.node, ""));
        let segment = self.word(declaration, Part::Value).unwrap_or(key);
        setting.path = format!("{}/{segment}", setting.path);
        if setting.resource.is_none() {
            setting.shallow_path.clone_from(&setting.path);
        }
        let target = self.word(declaration, Part::Owner).map(|it| it.split_once('#').unwrap_or((it, "")));
        let (folder, last) = key.trim_matches('/').rsplit_once('/').unwrap_or(("", key.trim_matches('/')));
        let controller = target.map(|(controller, _)| controller).filter(|it| !it.is_empty()).map(str::to_owned);
        setting.controller = controller.or(setting.controller);
        let action = target.map(|(_, action)| action).filter(|it| !it.is_empty());
        let action = action.or(self.word(declaration, Part::Name)).unwrap_or(last).replace('-', "_");
        let handler = self.handler(&setting.modules, setting.controller.as_deref().unwrap_or(folder), &action);
        // What is in parentheses is optional.
        let path = setting.path.split('(').next().unwrap_or_default();
        for verb in verbs {
            self.add_route(place, Route::new(verb, path.trim_end_matches('/')), handler);
        }
        setting
    }

    fn add_resource(
        &mut self,
        declaration: &Declaration<'a>,
        kind: &'a Resource,
        (place, name): (Node, &'a str),
        mut setting: Setting<'a>,
    ) -> Setting<'a> {
        let segment = self.word(declaration, Part::Value).unwrap_or(name);
        let outer = if setting.flags.contains(Flags::HOIST) { &setting.shallow_path } else { &setting.path };
        let resource = Mounted {
            kind,
            name,
            path: format!("{}/{segment}", setting.path),
            item_path: format!("{outer}/{segment}"),
        };
        let usual = || if kind.is_singular { plural(name) } else { name.to_owned() };
        let controller = self.word(declaration, Part::Owner).map_or_else(usual, str::to_owned);
        let (only, except) = (self.words(declaration, Part::Argument), self.words(declaration, Part::Pattern));
        let has = |list: &[(Node, &str)], action: &str| list.iter().any(|&(_, word)| word == action);
        for [action, verb, rest] in &kind.actions {
            if (only.is_empty() || has(&only, action)) && !has(&except, action) {
                let handler = self.handler(&setting.modules, &controller, action);
                self.add_route(place, Route::new(verb, resource.path_to(rest).trim_end_matches('/')), handler);
            }
        }
        setting.path = resource.path_to(&kind.nested);
        Setting { controller: Some(controller), resource: Some(resource), ..setting }
    }

    fn handler(&mut self, modules: &[&str], controller: &str, action: &str) -> Expr {
        let outer = modules.iter().filter(|_| !controller.starts_with('/'));
        let segments = outer.chain([&controller]).flat_map(|path| path.split('/')).filter(|it| !it.is_empty());
        let mut names: Vec<_> = segments.map(camel_case).collect();
        let Some(class) = names.last_mut() else { return Expr::Unknown };
        *class = self.spec.routing.controller.replace("{}", class);
        let mut object = Expr::Module(ScopeId::FILE, 1);
        for name in names {
            let name = self.facts.names.push(&name);
            object = self.expr_node(ExprNode::Unwritten { object, name, want: WantedKind::Type });
        }
        let (object, name) = (self.expr_node(ExprNode::Instance(object)), self.facts.names.push(action));
        self.expr_node(ExprNode::Unwritten { object, name, want: WantedKind::Function })
    }

    fn add_route(&mut self, place: Node, route: Route, handler: Expr) {
        let name = self.facts.names.push(&route.to_string());
        let def = self.define_at(place, DefKind::Route, name, self.scope_at(place.start));
        (self.facts[def].value, self.facts[def].symbol) = (Some(handler), Some(def));
    }
}

fn singular(name: &str) -> String {
    let endings =
        [("ies", "y"), ("sses", "ss"), ("uses", "us"), ("xes", "x"), ("ches", "ch"), ("ews", "ews"), ("s", "")];
    with_ending(name, &endings)
}

fn plural(name: &str) -> String {
    let kept = [("ay", "ays"), ("ey", "eys"), ("ss", "sses"), ("us", "uses"), ("s", "s")];
    with_ending(name, &[&kept[..], &[("y", "ies"), ("x", "xes"), ("ch", "ches"), ("sh", "shes"), ("", "s")]].concat())
}

/// Replaces the first of the endings that fits.
fn with_ending(name: &str, endings: &[(&str, &str)]) -> String {
    let changed = endings.iter().find_map(|(old, new)| Some(format!("{}{new}", name.strip_suffix(old)?)));
    changed.unwrap_or_else(|| name.to_owned())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn regular_nouns_are_inflected() {
        assert_eq!(["photos", "queries", "statuses", "news"].map(singular), ["photo", "query", "status", "news"]);
        assert_eq!(["key", "query", "search", "settings"].map(plural), ["keys", "queries", "searches", "settings"]);
        assert_eq!(camel_case("time_entries_"), "TimeEntries");
    }
}
