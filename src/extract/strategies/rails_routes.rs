//! Rails' routing language, in which a route leads to a controller's action by their names alone.
//!
//! A query selects this with `@action`. The adapter's `[routing]` says what a controller is called, and which routes a
//! resource has.

use rustc_hash::FxHashMap;

use crate::base::{Nesting, Route, camel_case, plural, singular};
use crate::extract::source::{Match, Node, Source};
use crate::extract::writer::Writer;
use crate::ir::facts::{DefKind, Expr, ExprNode, ScopeId, WantedKind};
use crate::ir::wiring::routing::{Endpoint, PathPiece, Place, RouteFlags};
use crate::language::spec::Resource;
use crate::language::vocabulary::{Part, QueryFlags, Settings};

/// All the `@action` patterns about one node.
struct Declaration<'a> {
    source: &'a Source<'a>,
    node: Node,
    rules: Vec<&'a Match<'a>>,
}

impl<'a> Declaration<'a> {
    fn settings(&self) -> impl Iterator<Item = &'a Settings> {
        self.rules.iter().map(|rule| rule.settings)
    }

    /// The parts of one sort, each with its text less the quotes or the colon.
    fn placed_words(&self, part: Part) -> impl Iterator<Item = (Node, &'a str)> {
        let bare = |text: &'a str| match text {
            "nil" => "",
            _ => text.strip_prefix(':').unwrap_or(text).trim_matches(['"', '\'']),
        };
        let nodes = self.rules.iter().flat_map(move |rule| self.source.parts(rule, part));
        nodes.map(move |node| (node, bare(self.source.text_of(node))))
    }

    fn words(&self, part: Part) -> Vec<&'a str> {
        self.placed_words(part).map(|(_, word)| word).collect()
    }

    fn word(&self, part: Part) -> Option<&'a str> {
        self.placed_words(part).next().map(|(_, word)| word)
    }
}

/// What a declaration passes on to those in its body.
#[derive(Clone, Default)]
struct RouteScope<'a> {
    path: String,
    /// The path without the resources in it.
    shallow_path: String,
    modules: Vec<&'a str>,
    /// The words that the aliases of the routes in it start with.
    alias: Vec<String>,
    controller: Option<String>,
    resource: Option<PlacedResource<'a>>,
    /// It is in a `member` or a `collection`, where a route's own name comes first in its alias.
    is_placed: bool,
    flags: QueryFlags,
}

#[derive(Clone)]
struct PlacedResource<'a> {
    kind: &'a Resource,
    name: &'a str,
    path: String,
    /// The path of the routes that name one item, which is shorter in a shallow resource.
    item_path: String,
    /// The words of the alias of the whole collection, and those of one item.
    alias: Vec<String>,
    item_alias: Vec<String>,
}

/// One route that a declaration makes.
struct Declared<'d> {
    place: Node,
    /// A resource's own routes come after those in its body.
    rank: u32,
    verb: &'d str,
    path: String,
    alias: Vec<String>,
    controller: &'d str,
    action: &'d str,
}

impl PlacedResource<'_> {
    /// A route below one item is named after that, as `edit_photo` is, and any other after the collection.
    fn alias_for(&self, below: &str) -> Vec<String> {
        let word = below.rsplit('/').next().filter(|word| !word.is_empty() && !word.starts_with(':'));
        let whole = if below.starts_with(':') || word.is_some() { &self.item_alias } else { &self.alias };
        word.map(str::to_owned).into_iter().chain(whole.iter().cloned()).collect()
    }

    fn path_to(&self, below: &str) -> String {
        let base = if below.starts_with(':') { &self.item_path } else { &self.path };
        format!("{base}/{}", below.replace("{}", &singular(self.name)))
    }
}

pub fn add_all<'a>(out: &mut Writer<'a>, rules: Vec<&'a Match<'a>>) {
    let mut by_node = FxHashMap::default();
    for rule in rules {
        let new = || Declaration { source: out.source(), node: rule.node, rules: Vec::new() };
        by_node.entry(rule.node.id).or_insert_with(new).rules.push(rule);
    }
    let declarations = Nesting::new(by_node.into_values().map(|it| (it.node.range(), it)));
    let mut contexts: Vec<RouteScope> = Vec::new();
    for entry in declarations.entries() {
        let outer = entry.parent.map(|parent| contexts[parent as usize].clone()).unwrap_or_default();
        contexts.push(declare(out, &entry.item, outer));
    }
}

/// Adds a declaration's routes, and returns the context of its body.
fn declare<'a>(out: &mut Writer, declaration: &Declaration<'a>, mut context: RouteScope<'a>) -> RouteScope<'a> {
    context.flags |= declaration.settings().map(|settings| settings.flags).collect();
    let resource = declaration.settings().find_map(|settings| settings.resource.as_ref());
    let mut verbs = declaration.words(Part::Verb);
    verbs.extend(declaration.settings().filter_map(|settings| settings.verb.as_deref()));
    let declares_something = resource.is_some() || !verbs.is_empty() || declaration.word(Part::Body).is_some();
    if context.flags.contains(QueryFlags::SKIPPED) || !declares_something {
        return context;
    }
    context.modules.extend(declaration.word(Part::Namespace));
    if let Some((around, place)) = context.resource.as_ref().zip(declaration.word(Part::Place))
        && let Some(below) = around.kind.places.get(place)
    {
        (context.path, context.alias) = (around.path_to(below), around.alias_for(below));
        context.is_placed = true;
    }
    let Some(resource) = resource else { return declare_path(out, declaration, &verbs, context) };
    // Of several resources in one declaration, the last has the body.
    let mut inner = None;
    for key in declaration.placed_words(Part::Key) {
        inner = Some(declare_resource(out, declaration, resource, key, context.clone()));
    }
    inner.unwrap_or(context)
}

/// A route for each of the verbs. With none, the declaration only groups those inside it.
fn declare_path<'a>(
    out: &mut Writer,
    declaration: &Declaration<'a>,
    verbs: &[&str],
    mut context: RouteScope<'a>,
) -> RouteScope<'a> {
    let (place, key) = declaration.placed_words(Part::Key).next().unwrap_or((declaration.node, ""));
    // In a member or a collection, `delete :destroy` adds nothing to the path, as a resource's own action does not.
    let adds_no_segment = |[action, _, below]: &[String; 3]| action == key && !below.ends_with(key);
    let is_canonical = context.is_placed
        && declaration.source.text_of(place).starts_with(':')
        && context.resource.as_ref().is_some_and(|resource| resource.kind.actions.iter().any(adds_no_segment));
    let segment = declaration.word(Part::Segment).unwrap_or(if is_canonical { "" } else { key });
    context.path = format!("{}/{segment}", context.path);
    if context.resource.is_none() {
        context.shallow_path.clone_from(&context.path);
    }
    let target = declaration.word(Part::Controller).unwrap_or_default();
    let (controller, action) = target.split_once('#').unwrap_or((target, ""));
    if !controller.is_empty() {
        context.controller = Some(controller.to_owned());
    }
    // With no other names, `get "photos/search"` leads to `photos#search`.
    let key = key.split('(').next().unwrap_or_default().trim_matches('/');
    let (folder, last) = key.rsplit_once('/').unwrap_or(("", key));
    let action = if action.is_empty() { declaration.word(Part::Name).unwrap_or(last) } else { action };
    // A path without parameters names its route, and a scope's path names nothing.
    let is_named_by_key =
        !key.contains([':', '*']) && (!verbs.is_empty() || declaration.word(Part::Namespace) == Some(key));
    let by_key = is_named_by_key.then(|| if declaration.word(Part::Key).is_some() { key } else { "root" });
    let own = declaration.word(Part::Alias).or(by_key).filter(|word| !word.is_empty());
    let at = if context.is_placed { 0 } else { context.alias.len() };
    context.alias.splice(at..at, own.map(|word| word.replace(['/', '-'], "_")));
    for verb in verbs {
        let (path, alias) = (context.path.clone(), if own.is_some() { context.alias.clone() } else { Vec::new() });
        let (controller, action) = (context.controller.as_deref().unwrap_or(folder), &action.replace('-', "_"));
        add_route(out, &context, Declared { place, rank: place.start, verb, path, alias, controller, action });
    }
    context
}

fn declare_resource<'a>(
    out: &mut Writer,
    declaration: &Declaration<'a>,
    kind: &'a Resource,
    (place, name): (Node, &'a str),
    context: RouteScope<'a>,
) -> RouteScope<'a> {
    let segment = declaration.word(Part::Segment).unwrap_or(name);
    let outer = if context.flags.contains(QueryFlags::SHALLOW) { &context.shallow_path } else { &context.path };
    let (path, item_path) = (format!("{}/{segment}", context.path), format!("{outer}/{segment}"));
    let word = declaration.word(Part::Alias).unwrap_or(name);
    let alias_with = |word: String| context.alias.iter().cloned().chain([word]).collect();
    let one = if kind.is_singular { word.to_owned() } else { singular(word) };
    let many = if one == word && !kind.is_singular { format!("{word}_index") } else { word.to_owned() };
    let resource = PlacedResource { kind, name, path, item_path, alias: alias_with(many), item_alias: alias_with(one) };
    let controller = match declaration.word(Part::Controller) {
        None if kind.is_singular => plural(name),
        written => written.unwrap_or(name).to_owned(),
    };
    let (only, except) = (declaration.words(Part::Only), declaration.words(Part::Exception));
    for [action, verb, below] in kind.actions_among(&only, &except) {
        let (path, alias, rank) = (resource.path_to(below), resource.alias_for(below), declaration.node.end);
        add_route(out, &context, Declared { place, rank, verb, path, alias, controller: &controller, action });
    }
    RouteScope {
        path: resource.path_to(&kind.nested),
        alias: resource.item_alias.clone(),
        is_placed: false,
        controller: Some(controller),
        resource: Some(resource),
        ..context
    }
}

/// The controller's class, such as `Admin::PhotosController`. A controller that starts with `/` is in no module.
fn class_of(out: &mut Writer, modules: &[&str], controller: &str) -> Expr {
    let outer = modules.iter().filter(|_| !controller.starts_with('/'));
    let segments = outer.chain([&controller]).flat_map(|path| path.split('/')).filter(|it| !it.is_empty());
    let mut names: Vec<_> = segments.map(camel_case).collect();
    let Some(class) = names.last_mut() else { return Expr::Unknown };
    *class = out.source().spec.routing.controller.replace("{}", class);
    let mut object = Expr::Module(ScopeId::FILE, 1);
    for name in names {
        let name = out.add_name(&name);
        object = out.add_expr(ExprNode::Unwritten { object, name, want: WantedKind::Type });
    }
    object
}

fn add_route(out: &mut Writer, context: &RouteScope, declared: Declared) {
    let Declared { place, rank, verb, path, alias, controller, action } = declared;
    let route = Route::new(verb, path.trim_end_matches('/'));
    let def = out.add_titled(place, DefKind::Route, &route.to_string());
    (out[def].value, out[def].method) = (Some(class_of(out, &context.modules, controller)), Some(out.add_name(action)));
    let mut flags = RouteFlags::IN_ORDER | RouteFlags::FORMATS;
    flags.set(RouteFlags::CONSTRAINED, context.flags.contains(QueryFlags::CONSTRAINED));
    let endpoint = Endpoint {
        def,
        verb: out.add_name(verb),
        path: [PathPiece::Text(out.add_name(&route.path))].into(),
        place: Place {
            named: None,
            router: Expr::Unknown,
            holder: None,
            scope: ScopeId::FILE,
            has_prefix: false,
            rank,
        },
        alias: (!alias.is_empty()).then(|| out.add_name(&alias.join("_"))),
        tokens: Box::default(),
        providers: Box::default(),
        flags,
    };
    out.wiring_mut().routing.endpoints.push(endpoint);
}
