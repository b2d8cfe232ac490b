//! Scala's extractor patterns, and methods that run without parentheses.

use crate::base::Role;
use crate::ir::facts::{DefKind, Expr, Flags, Name, Site};
use crate::language::spec::Strategy;
use crate::resolve::calls::{self, Call, written_parameters};
use crate::resolve::context::Context;
use crate::resolve::db::{DefRef, FileRef};
use crate::resolve::types;
use crate::resolve::value::{Applied, Candidate, NameQuery, Value, Values};

/// The method whose result holds what a pattern `Name(a, b)` binds.
const EXTRACTOR: &str = "unapply";

/// What the pattern `Name(a, b)` binds at one position, by the object's extractor or else by the class's parameters.
pub fn extracted<'p>(cx: &Context<'p>, named: &Values<'p>, matched: &Values<'p>, field: NameQuery<'p>) -> Values<'p> {
    let Ok(position) = field.name.text.parse::<usize>() else { return Values::unknown() };
    for object in named.iter().filter(|value| value.class().is_some()) {
        match &types::member(cx, object, NameQuery::function(Name::new(EXTRACTOR), field.from)).found[..] {
            [] => {}
            [extractor] => {
                let contents = types::returned(cx, extractor.def).flat_map(|option| types::element(cx, option));
                return contents.flat_map(|content| match content {
                    Value::Tuple(parts) => parts.get(position).cloned().unwrap_or_else(Values::unknown),
                    only => only.clone().into(),
                });
            }
            _ => return Values::unknown(),
        }
    }
    let class = named.iter().find_map(|value| if let Value::Type(class) = value { Some(class.def) } else { None });
    let field = class.and_then(|class| case_field(cx, class, matched, position));
    field.map_or_else(Values::unknown, |field| field.guessed_if(named.is_guess))
}

/// The type of a case class's parameter, with the type arguments that the matched value has.
fn case_field<'p>(cx: &Context<'p>, class: DefRef<'p>, matched: &Values<'p>, position: usize) -> Option<Values<'p>> {
    let constructor = *types::own_members(cx, class, class.name()).first()?;
    let mut parameter = Candidate::plain(constructor.parameters().nth(position)?);
    let arguments = types::type_parameters(cx, class).iter().map(|&it| Value::instance_of(it).into()).collect();
    let own = Value::Instance(Applied { arguments: Some(arguments), ..Applied::bare(class) });
    for view in std::iter::once(&own).chain(types::ancestors(cx, class).iter()) {
        types::learn(cx, &view.clone().into(), matched, &mut parameter.substitution);
    }
    Some(types::specialise(&calls::accepted_by(cx, parameter.def), &parameter))
}

/// Whether a site runs a function just by naming it. Any arguments are then for its result.
pub fn runs_by_name<'p>(cx: &Context<'p>, function: &Candidate<'p>, file: FileRef<'p>, site: &Site) -> bool {
    cx.uses(Strategy::ScalaOptionalParentheses)
        && function.def.kind() == DefKind::Function
        && written_parameters(function).is_empty()
        && match Call::of(file, site) {
            Some(call) => !call.arguments.is_empty() && !function.def.is(Flags::IMPLICIT_ARGUMENTS),
            None => site.role == Role::Reference && !site.is_set,
        }
}

/// Whether a call only writes out a function's last list of arguments, which the compiler would otherwise fill in.
pub fn fills_implicit_list<'p>(cx: &Context<'p>, call: Call<'p>) -> bool {
    let Expr::Node(inner) = call.callee else { return false };
    let inner = Call::at(call.file, inner).filter(|_| cx.uses(Strategy::ScalaOptionalParentheses));
    let has_list =
        |callee: &Value| matches!(callee, Value::Function(function) if function.def.is(Flags::IMPLICIT_ARGUMENTS));
    inner.is_some_and(|inner| types::eval(cx, call.file, inner.callee).iter().any(has_list))
}
