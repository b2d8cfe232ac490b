//! Makes a symbol of each HTTP route, and notes the mounts, the requests and the constants that paths are made of.
//!
//! A mount with a body gives its prefix to what is written in there at once. All others need to know which router a
//! name means, and so are left to the resolver.

mod endpoints;
mod mounts;
mod paths;
mod places;
mod requests;

use rustc_hash::FxHashMap;

use super::positions::Positions;
use crate::extract::expressions::Lowerer;
use crate::extract::source::{Match, first_written};
use crate::extract::writer::Writer;
use crate::language::vocabulary::{Construct, DefinitionKind, Part, QueryFlags};
use places::{Surroundings, stored};

/// `rules` are the file's `@route`s, `@mount`s and `@request`s.
pub fn add_all<'a>(lowerer: &mut Lowerer<'a>, positions: &Positions, rules: Vec<&'a Match<'a>>) {
    let source = lowerer.out.source();
    let (added, rules): (Vec<_>, Vec<_>) = rules.into_iter().partition(|rule| rule.has(QueryFlags::ADDS));
    let identity = |rule: &Match| (rule.node.id, rule.construct.name(), source.part(rule, Part::Value).map(|it| it.id));
    let mut rules = first_written(rules, identity);
    let mut additions: FxHashMap<_, Vec<_>> = FxHashMap::default();
    for rule in added {
        if rule.construct == Construct::Route { additions.entry(rule.node.id).or_default() } else { &mut rules }
            .push(rule);
    }
    let around = Surroundings::new(lowerer, &rules);
    for rule in rules {
        match rule.construct {
            Construct::Route => {
                endpoints::add(lowerer, &around, rule, additions.get(&rule.node.id).map_or(&[], Vec::as_slice));
            }
            Construct::Mount => mounts::add(lowerer, &around, positions, rule),
            _ => requests::add(lowerer, &around.paths, rule),
        }
    }
    add_constants(lowerer, &around, positions);
    rank(&mut lowerer.out);
}

fn add_constants(lowerer: &mut Lowerer, around: &Surroundings, positions: &Positions) {
    let source = lowerer.out.source();
    let holds_a_value =
        |found: &&Match| matches!(found.construct, Construct::Define(DefinitionKind::Variable | DefinitionKind::Field));
    let mut constants = Vec::new();
    for found in source.matches().iter().filter(holds_a_value) {
        let name = source.part(found, Part::Name).or_else(|| source.part(found, Part::Pattern));
        let Some((name, value)) = name.zip(source.part(found, Part::Value)) else { continue };
        let Some(pieces) = around.paths.of_constant(lowerer, source.text_of(name), value) else { continue };
        if let Some(def) = positions.first_in(&lowerer.out, name).filter(|_| !found.has(QueryFlags::ITERATES)) {
            constants.push((def, stored(&mut lowerer.out, &pieces)));
        }
    }
    constants.sort_by_key(|(def, _)| *def);
    lowerer.out.wiring_mut().routing.constants = constants;
}

/// Each place has had its offset as its rank. A count stays the same when code between the routes is edited.
fn rank(out: &mut Writer) {
    let routing = &mut out.wiring_mut().routing;
    let places =
        routing.endpoints.iter_mut().map(|it| &mut it.place).chain(routing.mounts.iter_mut().map(|it| &mut it.place));
    let mut places: Vec<_> = places.collect();
    places.sort_by_key(|place| place.rank);
    for (rank, same) in (0..).zip(places.chunk_by_mut(|one, next| one.rank == next.rank)) {
        same.iter_mut().for_each(|place| place.rank = rank);
    }
}
