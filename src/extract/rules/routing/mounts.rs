//! `@mount`: a prefix for the routes of a router, which the resolver has to find.

use super::places::{Placed, Surroundings, alias_of, flags_of, router_name, stored};
use crate::extract::expressions::Lowerer;
use crate::extract::rules::positions::Positions;
use crate::extract::source::Match;
use crate::ir::facts::Expr;
use crate::ir::wiring::routing::{Mount, Mounted, RouteFlags};
use crate::language::vocabulary::{Part, QueryFlags};

pub fn add<'a>(lowerer: &mut Lowerer<'a>, around: &Surroundings<'a>, positions: &Positions, rule: &Match) {
    let Some((router, sort)) = mounted(lowerer, positions, rule) else { return };
    let Some(Placed { prefix, own, mut namespace, place }) = around.place(lowerer, rule) else { return };
    let out = &mut lowerer.out;
    namespace.extend(alias_of(out, rule));
    let namespace = (!namespace.is_empty()).then(|| out.add_name(&namespace));
    let mount =
        Mount { path: stored(out, &[prefix, own].concat()), namespace, router, place, flags: flags_of(rule) | sort };
    out.wiring_mut().routing.mounts.push(mount);
}

/// What gets the prefix, and whether that is its own. `None` for a body that is no type's, which needs no resolver.
fn mounted(lowerer: &mut Lowerer, positions: &Positions, rule: &Match) -> Option<(Mounted, RouteFlags)> {
    let source = lowerer.out.source();
    if let Some(name) = router_name(&lowerer.out, rule) {
        return Some((Mounted::Named(lowerer.out.add_name(&name)), RouteFlags::empty()));
    }
    if let Some(router) = source.part(rule, Part::Value) {
        return Some((Mounted::Value(lowerer.lower(router)), RouteFlags::empty()));
    }
    let out = &lowerer.out;
    let own = match (source.part(rule, Part::Pattern), source.part(rule, Part::Body)) {
        (Some(router), _) => {
            let defined = || positions.at(out, router.start).next().map(Expr::Def);
            Mounted::Value(lowerer.lowered(router).or_else(defined)?)
        }
        (None, Some(body)) => {
            let has_prefix = source.part(rule, Part::Key).is_some() && !rule.has(QueryFlags::SKIPPED);
            let is_its_body = |&class: &_| out.layout(class).body == Some(body.range());
            let class = out.type_around(body.start).filter(is_its_body).filter(|_| has_prefix)?;
            return Some((Mounted::Value(Expr::Def(class)), RouteFlags::INHERITED));
        }
        (None, None) => lowerer.lowered(rule.node).map_or(Mounted::File, Mounted::Value),
    };
    Some((own, RouteFlags::OWN))
}
