//! Gives each function its parameters and what it returns, once all definitions exist.

use std::collections::BTreeMap;

use super::types;
use crate::extract::expressions::{Lowerer, receivers};
use crate::extract::writer::Writer;
use crate::ir::facts::{Def, DefId, DefKind, Expr, ExprNode, Flags, NameId, Shape};
use crate::language::vocabulary::{Construct, Part};

/// A type's nameless fields count as its parameters, and are named by their positions.
pub fn attach_parameters(out: &mut Writer) {
    let mut lists: BTreeMap<DefId, Vec<DefId>> = BTreeMap::new();
    for def in out.def_ids() {
        let Def { kind, name, scope, .. } = out[def];
        let is_listed = kind == DefKind::Parameter || kind == DefKind::Field && name == NameId::NONE;
        if let Some(owner) = out[scope].owner.filter(|_| is_listed) {
            lists.entry(owner).or_default().push(def);
        }
    }
    for (owner, parameters) in lists {
        for (index, &field) in parameters.iter().enumerate() {
            if out[field].kind == DefKind::Field {
                out[field].name = out.ordinal(index);
            }
        }
        if let Some((receiver, &first)) = receivers::in_first_parameter(out, owner).zip(parameters.first()) {
            let first = &mut out[first];
            first.flags |= Flags::RECEIVER;
            (first.declared, first.value) = (None, Some(receiver));
        }
        out[owner].parameters = parameters.into();
    }
}

pub fn attach_returns(lowerer: &mut Lowerer) {
    let source = lowerer.out.source();
    let mut returns: BTreeMap<DefId, Vec<Expr>> = BTreeMap::new();
    for found in source.all(Construct::Return) {
        let out = &lowerer.out;
        let function = out.owners_around(found.node.start).find(|&owner| out[owner].kind.is_callable());
        let Some(function) = function else { continue };
        let value = source.part(found, Part::Value).map_or(Expr::Unknown, |value| lowerer.lower(value));
        let value = found.settings.library_type.as_deref().map_or(value, |generator| {
            let (type_name, contents) = (lowerer.out.intern(generator), Box::from([value]));
            lowerer.out.add_expr(ExprNode::Literal { type_name, contents, shape: Shape::Yielded })
        });
        let declared = lowerer.out[function].declared;
        types::expect(&mut lowerer.out, Some(value), declared);
        returns.entry(function).or_default().push(value);
    }
    for (function, values) in returns {
        lowerer.out[function].value = Some(lowerer.out.either(values));
    }
}
