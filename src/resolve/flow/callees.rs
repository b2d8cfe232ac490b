//! From values that are called, with arguments that we do not know, to the functions that run.

use crate::base::{Evidence, Role, Via};
use crate::ir::facts::{DefKind, Name};
use crate::resolve::context::Context;
use crate::resolve::resolution::Target;
use crate::resolve::value::{Candidate, Candidates, MAX_ENTRIES, NameQuery, Value, Values};
use crate::resolve::{calls, types};

/// What calling the values runs.
pub fn run_by<'p>(cx: &Context<'p>, values: &Values<'p>, via: Via) -> Vec<Target> {
    let (types, mut targets) = (&cx.spec.types, Vec::new());
    for value in values.iter() {
        match value {
            Value::Function(function) => targets.extend(running(cx, function, via)),
            Value::Type(made) if !made.is_parameter() => {
                let constructors = methods(cx, &Value::Instance(made.clone()), &types.constructors);
                let own: Vec<_> = constructors.found.iter().filter_map(|found| running(cx, found, via)).collect();
                let class = own.is_empty().then(|| running(cx, &Candidate::plain(made.def), via)).flatten();
                targets.extend(own.into_iter().chain(class));
            }
            // Only the arguments could choose among overloads.
            Value::Instance(_)
                if types.overloading && methods(cx, value, types.call_method.as_slice()).found.len() > 1 => {}
            Value::Instance(_) => {
                targets.extend(calls::call_method(cx, value).and_then(|method| running(cx, &method, Via::Implicit)));
            }
            _ => {}
        }
    }
    cx.cut_off_if(values.len() >= MAX_ENTRIES);
    targets
}

fn methods<'p>(cx: &Context<'p>, receiver: &Value<'p>, names: &'p [String]) -> Candidates<'p> {
    let mut all = Candidates::default();
    for name in names {
        all.absorb(types::member(cx, receiver, NameQuery::function(Name::new(name), cx.home())));
    }
    all
}

/// The edge to a function that runs. `None` if it is no symbol.
pub fn running<'p>(cx: &Context<'p>, function: &Candidate<'p>, via: Via) -> Option<Target> {
    let (def, wiring) = (function.def, function.wiring);
    let symbol = match def.kind() {
        DefKind::Alias => calls::prefix_id(cx, def),
        kind if kind.is_callable() => calls::body_of(cx, def).unwrap_or(def).symbol(),
        _ => def.symbol(),
    }?;
    let evidence = if wiring.is_some() { Evidence::Rule } else { Evidence::Inferred };
    Some(Target { symbol, role: Role::Call, via, evidence, receiver: calls::dispatch_below(cx, function), wiring })
}

/// The same edge, as one that a framework's rule vouches for.
pub fn by_rule(target: Target) -> Target {
    Target { evidence: Evidence::Rule, ..target }
}
