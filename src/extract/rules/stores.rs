//! `@store`: values that are put into a variable, a field or a container, from which some other place may call them.

use super::positions::Positions;
use crate::extract::expressions::Lowerer;
use crate::extract::source::Match;
use crate::extract::writer::Writer;
use crate::ir::facts::{DefId, Expr, ExprNode, NameId};
use crate::ir::wiring::{Assignment, Destination};
use crate::language::vocabulary::{Part, QueryFlags};

pub fn store(lowerer: &mut Lowerer, positions: &Positions, rule: &Match) {
    let source = lowerer.out.source();
    let written_type = source.part(rule, Part::Type).map(|written| lowerer.lower(written));
    for (index, value) in (0..).zip(source.listed_parts(rule, Part::Value)) {
        let Some((name, target)) = destination(lowerer, positions, rule, written_type, index) else { return };
        let value = lowerer.lower(value);
        if lowerer.out.may_hold_code(value) {
            let scope = lowerer.out.scope_at(rule.node.start);
            lowerer.out.wiring_mut().assignments.push(Assignment { name, target, value, scope });
        }
    }
}

/// Where the rule's value at `index` goes, and the name by which other files look for that place.
fn destination(
    lowerer: &mut Lowerer,
    positions: &Positions,
    rule: &Match,
    written_type: Option<Expr>,
    index: u32,
) -> Option<(NameId, Destination)> {
    let source = lowerer.out.source();
    let object = source.part(rule, Part::Object).map(|object| lowerer.lower(object));
    let key = source.part(rule, Part::Key).and_then(|key| lowerer.constant(key, Expr::Unknown));
    let (out, is_inside) = (&mut lowerer.out, rule.has(QueryFlags::INTO_CONTAINER));
    Some(match (object, source.part(rule, Part::Name), written_type) {
        (Some(object), ..) => {
            let site = out.head_of(object)?;
            let is_variable = object == Expr::Site(site);
            let target = match (is_inside, is_variable) {
                (false, true) => Destination::Variable(object),
                (false, false) => Destination::Inside(object),
                (true, true) if key.is_none() => Destination::Inside(object),
                (true, _) => {
                    let element = ExprNode::Index { base: object, arguments: key.into_iter().collect() };
                    Destination::Inside(out.add_expr(element))
                }
            };
            (out[site].name, target)
        }
        (None, Some(field), _) => (out.name_at(field), Destination::Field(written_type.unwrap_or(Expr::Unknown))),
        (None, None, Some(written)) => (out[out.head_of(written)?].name, Destination::Position(written, index)),
        (None, None, None) => {
            let def = positions.first_in(out, rule.node)?;
            (out[def].name, if is_inside { Destination::Inside } else { Destination::Variable }(Expr::Def(def)))
        }
    })
}

/// Records that a definition may hold a value, which is evidence and no written type.
pub fn assign(out: &mut Writer, def: DefId, value: Expr) {
    let (name, scope) = (out[def].name, out[def].scope);
    out.wiring_mut().assignments.push(Assignment { name, target: Destination::Variable(Expr::Def(def)), value, scope });
}
