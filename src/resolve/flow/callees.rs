//! From values that are called, with arguments that we do not know, to the functions that run.

use super::subclasses;
use crate::base::{Evidence, Role, Via};
use crate::ir::facts::{DefKind, Expr, Lookup, Name};
use crate::resolve::calls::Call;
use crate::resolve::context::Context;
use crate::resolve::db::DefRef;
use crate::resolve::resolution::Target;
use crate::resolve::value::{Applied, Candidate, Candidates, MAX_ENTRIES, NameQuery, Value, Values};
use crate::resolve::{calls, names, types};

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
                let mut below = constructors_below(cx, made, via);
                below.retain(|target| !own.contains(target));
                targets.extend(own.into_iter().chain(class).chain(below));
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

/// What a call runs of some values. It is direct where it names the function.
pub fn run_by_call<'p>(cx: &Context<'p>, call: Call<'p>, values: &Values<'p>) -> Vec<Target> {
    let is_named = |value: &Value<'p>| matches!(value, Value::Function(it) if names_its_function(cx, call, it.def));
    let mut targets = run_by(cx, &values.filter(|value| !is_named(value)), Via::Callback);
    let named = run_by(cx, &values.filter(is_named), Via::Direct).into_iter();
    targets.extend(named.map(|target| Target { evidence: Evidence::Inferred, wiring: None, ..target }));
    targets
}

/// Where a method is only an untyped member that holds a function, a call under the function's own name is direct. So is that of
/// a top-level variable which only repeats the member, as an import does.
pub fn names_its_function<'p>(cx: &Context<'p>, call: Call<'p>, function: DefRef<'p>) -> bool {
    let (file, Expr::Site(id), true) = (call.file, call.callee, cx.spec.has_keys_as_members()) else { return false };
    let is_member = matches!(file.site(id).lookup, Lookup::Member(_));
    let repeats =
        |def: DefRef| def.kind() == DefKind::Variable && def.has_symbol() && matches!(def.value(), Some(Expr::Site(_)));
    file.name(file.site(id).name) == function.name()
        && names::candidates(cx, file, id).defs().all(|def| def.declared().is_none() && (is_member || repeats(def)))
}

/// The constructors of the subclasses that a receiver's class may be.
pub fn constructors_below<'p>(cx: &Context<'p>, made: &Applied<'p>, via: Via) -> Vec<Target> {
    let is_open = made.is_receiver && cx.spec.untyped.is_some();
    let classes = if is_open { subclasses::of(cx, made.def) } else { Vec::new() };
    let own = |class| methods(cx, &Value::instance_of(class), &cx.spec.types.constructors).found;
    let mut targets: Vec<_> = classes.into_iter().flat_map(own).filter_map(|it| running(cx, &it, via)).collect();
    targets.sort_by_key(|target| target.symbol);
    targets.dedup();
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
