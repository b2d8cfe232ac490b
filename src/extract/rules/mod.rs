//! The sixth step: applies the rules that link code which no written call links, such as callbacks and routes.
//!
//! Rules add wiring, routes and tests, and the types that doc comments give. They change no scope.

mod annotations;
mod callbacks;
mod messages;
mod positions;
mod routing;
mod sql;
mod stores;
mod tables;

use std::cell::LazyCell;

use super::source::{Match, Source};
use super::strategies::rails_routes;
use super::uses::Lowered;
use super::writer::Writer;
use crate::base::SEPARATORS;
use crate::ir::facts::DefKind;
use crate::language::vocabulary::{Construct, DefinitionKind, Part};
use annotations::Annotations;
use positions::Positions;

/// A test's title is its name in every list, so one that is a whole paragraph is cut.
const MAX_TITLE_BYTES: usize = 200;

/// A file whose definitions and expressions are all there. No name is bound to its scope yet.
pub struct Wired<'a>(pub Writer<'a>);

pub fn apply(Lowered(mut lowerer): Lowered) -> Wired {
    let source = lowerer.out.source();
    let imports = LazyCell::new(|| imports_of(source));
    let applies = |rule: &&Match| {
        let required = &rule.settings.requires;
        required.is_empty() || required.iter().any(|module| imports.iter().any(|import| is_within(import, module)))
    };
    let (positions, mut annotations) = (Positions::default(), Annotations::default());
    // Rules of these sorts depend on each other, so they are applied together.
    let [mut implicit, mut routes, mut actions, mut messaging, mut storage] = [const { Vec::new() }; 5];
    for rule in source.matches().iter().filter(|found| found.construct.is_rule()).filter(applies) {
        match rule.construct {
            Construct::Store => stores::store(&mut lowerer, &positions, rule),
            Construct::Invoke => callbacks::invoke(&mut lowerer, rule),
            Construct::Emit => callbacks::emit(&mut lowerer, &positions, rule),
            Construct::Listen => callbacks::listen(&mut lowerer, rule),
            Construct::Annotate => annotations.apply(&mut lowerer.out, &positions, rule),
            Construct::Test => add_test(&mut lowerer.out, rule),
            Construct::Render => callbacks::render(&mut lowerer, rule),
            Construct::Ambient => callbacks::ambient(&mut lowerer, rule),
            Construct::Table | Construct::Model | Construct::Access => storage.push(rule),
            Construct::Implicit => implicit.push(rule),
            Construct::Action => actions.push(rule),
            Construct::Message | Construct::Send | Construct::Arm => messaging.push(rule),
            _ => routes.push(rule),
        }
    }
    callbacks::implicit_calls(&mut lowerer, implicit);
    rails_routes::add_all(&mut lowerer.out, actions);
    routing::add_all(&mut lowerer, &positions, routes);
    tables::add_all(&mut lowerer, &positions, storage);
    messages::add_all(&mut lowerer, messaging);
    Wired(lowerer.out)
}

/// The text of each module or path that the file imports.
fn imports_of<'a>(source: &Source<'a>) -> Vec<&'a str> {
    let import_in = |found: &Match| match found.construct {
        Construct::ModuleSpecifier => Some(found.node),
        Construct::Prefix => source.part(found, Part::Path),
        Construct::Define(DefinitionKind::Alias | DefinitionKind::Glob) => source.part(found, Part::Value),
        _ => None,
    };
    source.matches().iter().filter_map(import_in).map(|node| source.unquoted(node)).collect()
}

/// Whether an import names `module`, or something inside it.
fn is_within(import: &str, module: &str) -> bool {
    import.strip_prefix(module).is_some_and(|rest| rest.is_empty() || rest.starts_with(SEPARATORS))
}

/// Its title is its `@key`s, joined by dots.
fn add_test(out: &mut Writer, rule: &Match) {
    let source = out.source();
    let keys: Vec<_> = source.parts(rule, Part::Key).map(|key| source.unquoted(key)).collect();
    let title = keys.join(".").split_whitespace().collect::<Vec<_>>().join(" ");
    out.add_titled(rule.node, DefKind::Test, &title[..title.floor_char_boundary(MAX_TITLE_BYTES)]);
}
