//! Keyword arguments and the keys of literals: names that set a field of something else.

use crate::base::SymbolId;
use crate::ir::facts::{DefKind, Expr, Flags, Label, WantedKind};
use crate::resolve::calls::{self, Call, written_parameters};
use crate::resolve::context::Context;
use crate::resolve::db::DefRef;
use crate::resolve::types;
use crate::resolve::value::{Candidate, NameQuery, Value, Values};

/// The fields that a label sets.
pub struct Labelled {
    pub fields: Vec<SymbolId>,
    /// It may set a field of its name that is not among them.
    pub may_set_others: bool,
}

pub fn labelled(cx: &Context, label: &Label) -> Labelled {
    let (labelled, is_cut_off) = cx.with_cutoff(|| fields_set_by(cx, label));
    if is_cut_off { Labelled { fields: Vec::new(), may_set_others: true } } else { labelled }
}

fn fields_set_by(cx: &Context, label: &Label) -> Labelled {
    let file = cx.home();
    let query = NameQuery { name: file.name(label.name), want: WantedKind::Anything, from: file };
    let call = if let Expr::Node(id) = label.of { Call::at(file, id) } else { None };
    let holders = match (call, label.of) {
        (Some(call), _) => types::eval(cx, file, call.callee),
        (None, Expr::Def(literal)) => calls::expected_type(cx, file.def(literal)).unwrap_or_else(Values::unknown),
        _ => Values::unknown(),
    };
    let has_parameter = |function: &Candidate| {
        written_parameters(function).iter().any(|given| given.name() == query.name && !given.is(Flags::VARIADIC))
    };
    let mut labelled = Labelled { fields: Vec::new(), may_set_others: holders.is_guess || holders.is_empty() };
    for holder in holders.iter() {
        let (made, is_parameter) = match (holder, call) {
            (Value::Function(function), Some(_)) if has_parameter(function) => continue,
            (Value::Type(made), Some(call)) => {
                (made, calls::constructors(cx, made, call).found.iter().any(has_parameter))
            }
            (Value::Instance(expected), None) => (expected, false),
            _ => {
                labelled.may_set_others = true;
                continue;
            }
        };
        let sets_methods = call.is_none() || made.def.kind() == DefKind::Interface;
        let members = types::member(cx, &Value::Instance(made.clone()), query);
        let settable = members.defs().filter(|member| sets_methods || member.kind() != DefKind::Function);
        let fields: Vec<_> = settable.filter_map(DefRef::symbol).collect();
        // A constructor's parameter is not the field that it fills, though they are often renamed together.
        labelled.may_set_others |= is_parameter != fields.is_empty();
        labelled.fields.extend(fields.into_iter().filter(|_| !is_parameter && !holders.is_guess));
    }
    labelled
}
