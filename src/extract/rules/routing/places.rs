//! What is around a route or a mount in its own file: the mounts whose bodies hold it, and the variable that does.

use super::paths::{Paths, Piece};
use crate::base::Nesting;
use crate::extract::expressions::Lowerer;
use crate::extract::source::Match;
use crate::extract::writer::Writer;
use crate::extract::writer::naming::Namer;
use crate::ir::facts::{DefId, Expr};
use crate::ir::wiring::routing::{Path, PathPiece, Place, RouteFlags};
use crate::language::vocabulary::{Construct, Part, QueryFlags};

/// Bodies that are followed outwards from one route. Its path lacks the prefixes of further ones.
const MAX_BODIES: usize = 64;

const KEPT_FLAGS: [(QueryFlags, RouteFlags); 7] = [
    (QueryFlags::IN_ORDER, RouteFlags::IN_ORDER),
    (QueryFlags::CONSTRAINED, RouteFlags::CONSTRAINED),
    (QueryFlags::ABSOLUTE, RouteFlags::ABSOLUTE),
    (QueryFlags::REPLACES, RouteFlags::REPLACES),
    (QueryFlags::CLIENT, RouteFlags::CLIENT),
    (QueryFlags::RELATIVE, RouteFlags::RELATIVE),
    (QueryFlags::MENTION, RouteFlags::MENTION),
];

pub struct Surroundings<'a> {
    pub paths: Paths,
    bodies: Nesting<&'a Match<'a>>,
    variables: Nesting<DefId>,
}

/// A rule's path and alias, with what the bodies around it put before them.
pub struct Placed {
    pub prefix: Vec<Piece>,
    pub own: Vec<Piece>,
    pub namespace: String,
    pub place: Place,
}

impl<'a> Surroundings<'a> {
    pub fn new(lowerer: &Lowerer<'a>, rules: &[&'a Match<'a>]) -> Self {
        let out = &lowerer.out;
        let mounts = rules.iter().filter(|rule| rule.construct == Construct::Mount);
        let bodies = mounts.filter_map(|&mount| Some((out.source().part(mount, Part::Body)?.range(), mount)));
        let variables = (!rules.is_empty()).then(|| out.def_ids()).into_iter().flatten();
        let variables =
            variables.filter(|&def| out[def].kind.holds_a_value()).map(|def| (out[def].declaration.clone(), def));
        Self { paths: Paths::default(), bodies: Nesting::new(bodies), variables: Nesting::new(variables) }
    }

    /// The mounts whose bodies hold a rule, outermost first.
    pub fn mounts_around(&self, rule: &Match) -> Vec<&'a Match<'a>> {
        let around = self.bodies.around(rule.node.start).map(|entry| entry.item).filter(|it| it.node != rule.node);
        let mut mounts: Vec<_> = around.take(MAX_BODIES).collect();
        mounts.reverse();
        mounts
    }

    /// `None` if the rule makes nothing, since its path is not understood or a body around it is skipped.
    pub fn place(&self, lowerer: &mut Lowerer<'a>, rule: &Match) -> Option<Placed> {
        let (source, mut mounts) = (lowerer.out.source(), self.mounts_around(rule));
        if mounts.iter().any(|mount| mount.has(QueryFlags::SKIPPED)) {
            return None;
        }
        mounts.retain(|_| !rule.has(QueryFlags::ABSOLUTE));
        let (mut prefix, mut namespace) = (Vec::new(), String::new());
        for mount in &mounts {
            prefix.extend(self.paths.of_rule(lowerer, mount).unwrap_or_else(|| vec![Piece::Value(Expr::Unknown)]));
            prefix.push(Piece::Text("/".to_owned()));
            namespace.extend(alias_of(&lowerer.out, mount));
        }
        // Inside a body, the router is only the name by which the mount hands itself on.
        let adding =
            mounts.iter().find_map(|mount| source.part(mount, Part::Object)).or(source.part(rule, Part::Object));
        let router = adding.map_or(Expr::Unknown, |router| lowerer.lower(router));
        let own = self.paths.of_rule(lowerer, rule)?;
        let out = &mut lowerer.out;
        let named = router_name(out, rule).filter(|_| rule.construct == Construct::Route);
        let scope = out.scope_at(rule.node.start);
        let place = Place {
            named: named.map(|name| out.add_name(&name)),
            router,
            holder: self.variables.innermost(rule.node.start).map(|entry| entry.item),
            scope,
            has_prefix: mounts.iter().any(|mount| source.part(mount, Part::Key).is_some()),
            rank: rule.node.start,
        };
        Some(Placed { prefix, own, namespace, place })
    }
}

pub fn alias_of(out: &Writer, rule: &Match) -> Option<String> {
    let source = out.source();
    let words: Vec<_> = source.parts(rule, Part::Alias).map(|alias| picked(rule, source.word(alias))).collect();
    Namer { out, settings: rule.settings, node: rule.node }.joined(rule.settings.alias.as_deref(), &words)
}

pub fn router_name(out: &Writer, rule: &Match) -> Option<String> {
    let words: Vec<_> = out.source().parts(rule, Part::Router).map(|word| out.source().word(word)).collect();
    Namer { out, settings: rule.settings, node: rule.node }.joined(rule.settings.router.as_deref(), &words)
}

/// Empty if the rule gives none.
pub fn verb_of<'a>(out: &Writer<'a>, rule: &Match<'a>) -> &'a str {
    let written = out.source().part(rule, Part::Verb).map(|verb| picked(rule, out.source().word(verb)));
    rule.settings.verb.as_deref().or(written).unwrap_or_default()
}

/// The part of a text that a rule's `name_pattern` picks, or else all of it.
pub fn picked<'t>(rule: &Match, text: &'t str) -> &'t str {
    rule.picked_in(text).map_or(text, |range| &text[range])
}

pub fn flags_of(rule: &Match) -> RouteFlags {
    KEPT_FLAGS.into_iter().filter(|(written, _)| rule.has(*written)).map(|(_, flag)| flag).collect()
}

pub fn stored(out: &mut Writer, pieces: &[Piece]) -> Path {
    let piece = |piece: &Piece| match piece {
        Piece::Text(text) => PathPiece::Text(out.add_name(text)),
        Piece::Value(value) => PathPiece::Value(*value),
    };
    pieces.iter().map(piece).collect()
}
