//! Overload resolution: the choice among functions of one name.

use super::fit::fits;
use super::signatures::{are_alternatives, body_among};
use super::{Call, Fit, OverloadSet, has_arity, written_parameters};
use crate::ir::facts::{DefKind, Flags};
use crate::language::spec::{Extensions, Strategy};
use crate::resolve::context::Context;
use crate::resolve::db::DefRef;
use crate::resolve::value::{Candidate, Candidates};

/// The least cost there is, so that a fixed list of parameters wins only a tie with a variadic one.
const VARIADIC_COST: u32 = 1;

/// One function, which may be declared in one place and defined in another.
struct Overload<'p> {
    /// This has the default arguments.
    declaration: Candidate<'p>,
    body: DefRef<'p>,
}

/// Keeps the functions that suit a call best. If the arguments were not enough to tell, the result is a guess.
pub fn choose_overload<'p>(cx: &Context<'p>, mut candidates: Candidates<'p>, call: Option<Call<'p>>) -> Candidates<'p> {
    if candidates.found.len() < 2 || !candidates.defs().any(|def| def.kind().is_callable()) {
        return candidates;
    }
    if cx.spec.scopes.clauses && !cx.spec.types.overloading {
        return choose_among_clauses(cx, candidates, call);
    }
    let (functions, mut others): (Vec<_>, Vec<_>) =
        candidates.found.drain(..).partition(|it| it.def.kind().is_callable());
    let mut overloads = join_prototypes(cx, functions);
    let is_sure = call.is_none_or(|call| narrow(cx, &mut overloads, call));
    if call.is_none() && cx.uses(Strategy::ScalaOptionalParentheses) {
        keep_if_any(&mut overloads, |it| it.body.parameters().len() == 0);
    }
    let is_guess = !is_sure || overloads.len() > 1;
    candidates.is_tied = overloads.iter().skip(1).any(|it| !are_alternatives(cx, overloads[0].body, it.body));
    // What is assigned over a function, such as a wrapped version of it, is still that function's symbol.
    others.retain(|other| overloads.iter().all(|it| it.body != other.def.canonical()));
    candidates.found.extend(overloads.into_iter().map(|it| Candidate { def: it.body, ..it.declaration }).chain(others));
    candidates.guessed_if(is_guess)
}

/// Narrows the overloads down by a call's arguments. Returns whether those were enough to tell.
fn narrow<'p>(cx: &Context<'p>, overloads: &mut Vec<Overload<'p>>, call: Call<'p>) -> bool {
    let types = &cx.spec.types;
    keep_if_any(overloads, |it| call.suits(&it.declaration));
    if types.extensions != Extensions::Global {
        // A type's own method hides those that it has for an interface's sake.
        let is_for_interface = |owner: DefRef| owner.kind() == DefKind::Extension && !owner.supertypes().is_empty();
        keep_if_any(overloads, |it| !it.body.owner().is_some_and(is_for_interface));
    }
    let is_sure = overloads.len() < 2 || keep_best(cx, overloads, call);
    if types.strict_overloads || types.exact_calls {
        // Among equals, the one wins that leaves nothing to be filled in.
        keep_if_any(overloads, |it| written_parameters(&it.declaration).len() == call.arguments.len());
        if is_sure || types.strict_overloads {
            keep_if_any(overloads, |it| it.body.type_parameter_count() == 0);
        }
    }
    if overloads.len() < 2 {
        return is_sure;
    }
    // The receiver's constness is not followed. That of the calling method is the best hint.
    let is_constant = call.is_in_constant_method();
    keep_if_any(overloads, |it| it.body.is(Flags::CONST_RECEIVER) == is_constant);
    false
}

/// Drops the overloads that fit worse than another. Returns whether the arguments' types were enough to tell.
fn keep_best<'p>(cx: &Context<'p>, overloads: &mut Vec<Overload<'p>>, call: Call<'p>) -> bool {
    let mut scored: Vec<_> = overloads.drain(..).map(|it| (fits(cx, &it.declaration, call), it)).collect();
    let has_likely = scored.iter().any(|(fits, _)| !fits.contains(&Fit::Unlikely));
    keep_if_any(&mut scored, |(fits, _)| !fits.contains(&Fit::Unlikely));
    let is_known = scored.len() == 1 || scored.iter().all(|(fits, _)| !fits.contains(&Fit::Unknown));
    let has_exact = scored.iter().any(|(fits, _)| fits.iter().all(|fit| *fit == Fit::EXACT));
    let cost = |(fits, overload): &(Vec<Fit>, Overload)| {
        let is_variadic = written_parameters(&overload.declaration).iter().any(|it| it.is(Flags::VARIADIC));
        fits.iter().map(|fit| fit.cost()).sum::<u32>() + if is_variadic { VARIADIC_COST } else { 0 }
    };
    let best = scored.iter().map(cost).min();
    overloads.extend(scored.into_iter().filter(|entry| Some(cost(entry)) == best).map(|(_, overload)| overload));
    has_likely && is_known || has_exact && (cx.spec.types.strict_overloads || cx.spec.types.exact_calls)
}

fn join_prototypes<'p>(cx: &Context<'p>, functions: Vec<Candidate<'p>>) -> Vec<Overload<'p>> {
    let (prototypes, bodies): (Vec<_>, Vec<_>) = functions.into_iter().partition(|it| it.def.is(Flags::SIGNATURE));
    let mut joined: Vec<_> = bodies.into_iter().map(|it| Overload { body: it.def, declaration: it }).collect();
    if prototypes.is_empty() {
        return joined;
    }
    let mut known = OverloadSet::default();
    joined.iter().for_each(|overload| known.add(cx, overload.body));
    for declaration in prototypes {
        if let Some(body) = body_among(cx, declaration.def, &known.like(cx, declaration.def)) {
            joined.iter_mut().filter(|it| it.body == body).for_each(|it| it.declaration = declaration.clone());
        } else {
            let body = declaration.def.canonical();
            known.add(cx, body);
            joined.push(Overload { declaration, body });
        }
    }
    joined
}

/// Keeps one clause of each function. Where several functions remain, each is only possible.
fn choose_among_clauses<'p>(cx: &Context<'p>, mut candidates: Candidates<'p>, call: Option<Call>) -> Candidates<'p> {
    let mut functions: Vec<Candidate> = Vec::new();
    for found in candidates.found.drain(..) {
        if functions.iter().all(|known| known.def.canonical() != found.def.canonical()) {
            functions.push(found);
        }
    }
    // The look-up has already checked the arity of anything else.
    let is_unchecked = |found: &Candidate| found.def.is(Flags::MACRO) || found.def.kind() == DefKind::Constructor;
    if let Some(call) = call.filter(|_| cx.spec.types.arity && functions.iter().all(is_unchecked)) {
        keep_if_any(&mut functions, |found| has_arity(found.def, call.arguments.len()));
    }
    let is_guess = functions.len() > 1;
    candidates.found.extend(functions);
    candidates.guessed_if(is_guess)
}

/// Narrows a list, unless that would leave nothing.
pub fn keep_if_any<T>(items: &mut Vec<T>, test: impl Fn(&T) -> bool) {
    if items.iter().any(&test) {
        items.retain(test);
    }
}
