//! Swift's argument labels, which are part of a function's name and must be written in order.

use crate::base::{combine, hash};
use crate::ir::facts::{Expr, Flags};
use crate::language::spec::Strategy;
use crate::resolve::calls::{Call, written_parameters};
use crate::resolve::context::Context;
use crate::resolve::db::DefRef;
use crate::resolve::value::Candidate;

/// The label of a parameter whose argument has none.
const UNLABELLED: &str = "_";

/// An argument's label and its value.
pub fn labelled(call: Call<'_>, argument: Expr) -> (&str, Expr) {
    call.keyword(argument).map_or((UNLABELLED, argument), |(label, value)| (label.text, value))
}

/// Each argument with its parameter. `None` if the labels are not the function's.
pub fn pairs<'p>(call: Call<'p>, function: &Candidate<'p>) -> Option<Vec<(Expr, DefRef<'p>)>> {
    let parameters = written_parameters(function);
    let (mut rest, mut pairs) = (&parameters[..], Vec::<(Expr, DefRef)>::new());
    let may_be_left_out = |parameter: &DefRef| parameter.is(Flags::OPTIONAL | Flags::VARIADIC);
    for (index, &argument) in call.arguments.iter().enumerate() {
        let (label, value) = labelled(call, argument);
        let next = rest.iter().position(|parameter| parameter.name().text == label || !may_be_left_out(parameter));
        let next = next.filter(|&at| rest[at].name().text == label);
        let repeated = pairs.last().filter(|(_, last)| last.is(Flags::VARIADIC) && label == UNLABELLED);
        let at = match (next, repeated) {
            // A trailing closure goes without its label.
            (None, _) if call.is_closure(argument) => {
                let required = rest.iter().position(|parameter| !may_be_left_out(parameter));
                required.or(rest.len().checked_sub(call.arguments.len() - index))?
            }
            (_, Some(&(_, variadic))) => {
                pairs.push((value, variadic));
                continue;
            }
            (next, None) => next?,
        };
        pairs.push((value, rest[at]));
        rest = &rest[at + 1..];
    }
    rest.iter().all(may_be_left_out).then_some(pairs)
}

/// A closure's arguments have no labels, so a call with any cannot mean a variable.
pub fn needs_a_function(cx: &Context, call: Call) -> bool {
    cx.uses(Strategy::SwiftArgumentLabels) && call.arguments.iter().any(|&it| labelled(call, it).0 != UNLABELLED)
}

pub fn shape_of<'a>(labels: impl Iterator<Item = &'a str>) -> usize {
    labels.map(hash).fold(0, combine) as usize
}
