//! Types that flow the other way: from the place where a closure or a literal is used, into it.

use super::results::{LearnFrom, instantiate};
use super::{Call, call_method, constructors, written_parameters};
use crate::ir::facts::{self, Expr, ExprId, Flags};
use crate::resolve::context::Context;
use crate::resolve::db::{DefRef, Defs, FileRef};
use crate::resolve::types;
use crate::resolve::value::{Candidate, Value, Values};

/// The declared type of one argument for `parameter`.
pub fn accepted_by<'p>(cx: &Context<'p>, parameter: DefRef<'p>) -> Values<'p> {
    let declared = types::declared_values(cx, parameter);
    if parameter.is(Flags::VARIADIC) { declared.flat_map(|all| types::element(cx, all)) } else { declared }
}

/// The declared type of the place where a closure or an object literal is used.
pub fn expected_type<'p>(cx: &Context<'p>, literal: DefRef<'p>) -> Option<Values<'p>> {
    let file = literal.file();
    Some(match literal.expected_from()? {
        facts::ExpectedFrom::Declared(written) => types::instances(cx, &types::eval(cx, file, written)),
        facts::ExpectedFrom::ArgumentOf(call) => expected_in(cx, Call::at(file, call)?, Expr::Def(literal.id())),
    })
}

/// The type of a closure's parameter, from the place where the closure is used.
pub fn expected_parameter<'p>(cx: &Context<'p>, parameter: DefRef<'p>) -> Option<Values<'p>> {
    let closure = parameter.file().owner_of(parameter.scope())?;
    let position = written_parameters(&Candidate::plain(closure)).iter().position(|&written| written == parameter)?;
    let expected = expected_type(cx, closure)?;
    let signature = expected.iter().find_map(|expected| signature_of(cx, expected))?;
    let declared = accepted_by(cx, *written_parameters(&signature).get(position)?);
    Some(types::specialise(&declared, &signature).guessed_if(expected.is_guess))
}

/// The declared type of the parameter that an argument is passed for.
pub fn expected_argument<'p>(cx: &Context<'p>, file: FileRef<'p>, call: ExprId, argument: Expr) -> Values<'p> {
    let expected = Call::at(file, call).map(|call| expected_in(cx, call, argument));
    expected.filter(|expected| !expected.is_empty()).unwrap_or_else(Values::unknown)
}

fn expected_in<'p>(cx: &Context<'p>, call: Call<'p>, argument: Expr) -> Values<'p> {
    let expected_by = |callee: &Value<'p>| {
        let function = match callee {
            Value::Function(function) => Candidate::clone(function),
            Value::Type(made) => {
                let primary = || (made.def.parameters().len() > 0).then(|| Candidate::plain(made.def));
                constructors(cx, made, call).found.into_iter().next().or_else(primary)?
            }
            _ => return None,
        };
        let (_, parameter) = call.pairs(&function).into_iter().find(|(given, _)| *given == argument)?;
        let function = instantiate(cx, function.clone(), function.def, call, LearnFrom::AllButClosures);
        Some(types::specialise(&accepted_by(cx, parameter), &function))
    };
    types::eval(cx, call.file, call.callee).flat_map(|callee| expected_by(callee).unwrap_or_default())
}

/// The function that a closure must be like, if it is to be a value of `expected`.
fn signature_of<'p>(cx: &Context<'p>, expected: &Value<'p>) -> Option<Candidate<'p>> {
    match expected {
        Value::Function(signature) => Some(Candidate::clone(signature)),
        Value::Instance(open) if open.is_parameter() => {
            types::bounds(cx, open.def).iter().find_map(|bound| cx.deeper(|| signature_of(cx, bound))?)
        }
        Value::Instance(interface) => call_method(cx, expected).or_else(|| {
            let members = types::all_members(cx, interface.def).into_iter();
            let [only] = members.filter(|member| member.is(Flags::SIGNATURE)).collect::<Defs>()[..] else {
                return None;
            };
            Some(Candidate { substitution: types::substitution_for(cx, interface, only), ..Candidate::plain(only) })
        }),
        _ => None,
    }
}
