//! `@request`: a place that asks for a route, by its URL or by its alias.

use super::paths::{Paths, Piece};
use super::places::{alias_of, flags_of, stored, verb_of};
use crate::extract::expressions::Lowerer;
use crate::extract::source::Match;
use crate::ir::facts::Expr;
use crate::ir::wiring::Cause;
use crate::ir::wiring::routing::{Request, Requested};
use crate::language::vocabulary::{Part, QueryFlags};

pub fn add<'a>(lowerer: &mut Lowerer<'a>, paths: &Paths, rule: &Match<'a>) {
    let source = lowerer.out.source();
    let target = if let Some(alias) = alias_of(&lowerer.out, rule) {
        Requested::Alias(lowerer.out.add_name(&alias))
    } else {
        let Some(mut pieces) = paths.of_rule(lowerer, rule) else { return };
        pieces.extend(rule.has(QueryFlags::OPEN_ENDED).then_some(Piece::Value(Expr::Unknown)));
        // What follows the path may be a secret.
        let ends_path = |piece: &Piece| matches!(piece, Piece::Text(text) if text.contains('?'));
        pieces.truncate(pieces.iter().position(ends_path).map_or(pieces.len(), |last| last + 1));
        if let Some(Piece::Text(text)) = pieces.last_mut() {
            text.truncate(text.find('?').unwrap_or(text.len()));
        }
        Requested::Url(stored(&mut lowerer.out, &pieces))
    };
    let (client, value) = (lowerer.lower_part(rule, Part::Object), lowerer.lowered(rule.node).unwrap_or(Expr::Unknown));
    let out = &mut lowerer.out;
    let (verb, scope) = (out.intern(verb_of(out, rule)), out.scope_at(rule.node.start));
    let requests = &mut out.wiring_mut().routing.requests;
    let cause = Cause::Request(requests.len() as u32);
    requests.push(Request { verb, target, client, value, scope, flags: flags_of(rule) });
    out.add_trigger(cause, source.part(rule, Part::Key).or(source.part(rule, Part::Alias)).unwrap_or(rule.node));
}
