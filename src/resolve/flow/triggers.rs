//! The edges from places that name no function: operators, calls of calls, events, requests, templates and SQL.

use super::callees::{self, by_rule, running};
use super::routing::{self, Routing};
use super::{tables, templates};
use crate::base::{Evidence, Via};
use crate::ir::facts::{Expr, Name};
use crate::ir::wiring::{Cause, Signal};
use crate::resolve::calls::Call;
use crate::resolve::context::Context;
use crate::resolve::db::Key;
use crate::resolve::resolution::Target;
use crate::resolve::strategies::scala;
use crate::resolve::types::{self, Heard};
use crate::resolve::value::{Candidate, NameQuery, Value, Values, contents_of};

pub fn run_by(cx: &Context, routing: &Routing, cause: Cause) -> Vec<Target> {
    let (declared, file) = (cx.declared(), cx.home());
    match cause {
        Cause::Implicit { object, method, is_binary } => implied(cx, object, file.name(method), is_binary),
        Cause::Call(id) => {
            let call = Call::at(file, id).filter(|&call| !scala::fills_implicit_list(declared, call));
            let mut values = call.map(|it| types::eval(cx, file, it.callee)).unwrap_or_default();
            // No container can be called, so a library's function such as `next` has taken something out of it.
            values.absorb(contents_of(&values).filter(|it| matches!(it, Value::Function(_))));
            callees::run_by(cx, &values, Via::Callback)
        }
        Cause::Invoke(value) => {
            let is_open = cx.spec.untyped.is_some() && types::eval(declared, file, value).has_unknown();
            let cx = if is_open { cx } else { declared };
            let functions = types::eval(cx, file, value).filter(|value| matches!(value, Value::Function(_)));
            callees::run_by(cx, &functions, Via::Callback).into_iter().map(by_rule).collect()
        }
        Cause::Emit(signal) => {
            types::listeners_to(cx, file, signal).into_iter().flat_map(|it| listening(cx, signal, it)).collect()
        }
        Cause::Request(index) => routing::requested(declared, routing, index as usize),
        Cause::Render { name, is_underscored } => templates::rendered(declared, file.name(name).text, is_underscored),
        Cause::Access { table, writes } => tables::accessed(cx, table, writes),
    }
}

/// What a listener runs. One in another language is worked out by that language's rules.
fn listening<'p>(cx: &Context<'p>, signal: Signal, heard: Heard<'p>) -> Vec<Target> {
    let Heard { file, listener, .. } = heard;
    let run = if file.adapter().name == cx.home().adapter().name {
        callees::run_by(cx, &types::eval(cx, file, listener.value), Via::Callback)
    } else {
        cx.db.in_view_from(file, |db| {
            let cx = Context::new(db);
            callees::run_by(&cx, &types::eval(&cx, db.home(), listener.value), Via::Callback)
        })
    };
    let evidence = if heard.is_guess(signal) { Evidence::Inferred } else { Evidence::Rule };
    run.into_iter().map(|target| Target { wiring: file.symbol_id(listener.caller), evidence, ..target }).collect()
}

/// The methods that an operator or a statement runs on `object`.
fn implied<'p>(cx: &Context<'p>, object: Expr, name: Name<'p>, is_binary: bool) -> Vec<Target> {
    let iteration =
        cx.spec.untyped.as_ref().and_then(|it| it.iteration.as_ref()).filter(|(start, _)| start == name.text);
    let mut objects = types::eval(cx.declared(), cx.home(), object);
    // Operators are too many to follow each operand.
    let is_defined =
        || cx.home().members_named(name).len() > 0 || cx.db.is_published(Key::member(cx.home().adapter(), name.hash));
    if cx.spec.untyped.is_some() && (iteration.is_some() || !is_binary) && objects.has_unknown() && is_defined() {
        objects = types::eval(cx, cx.home(), object).guessed_if(true);
    }
    let cx = cx.declared();
    let mut targets = run_on(cx, &objects, name, is_binary);
    if let Some((_, next)) = iteration {
        let iterators = objects.flat_map(|object| types::result_of_method(cx, object, name));
        targets.extend(run_on(cx, &iterators, Name::new(next), is_binary));
    }
    targets
}

fn run_on<'p>(cx: &Context<'p>, objects: &Values<'p>, name: Name<'p>, is_binary: bool) -> Vec<Target> {
    let mut targets = Vec::new();
    for object in objects.iter().filter(|it| it.class().is_some_and(|class| !class.is_stub())) {
        let mut methods = types::member(cx, object, NameQuery::function(name, cx.home()));
        let is_unary = |method: &Candidate| method.def.parameters().len() == 0;
        if cx.spec.types.overloading && !is_binary && methods.found.iter().any(is_unary) {
            methods.found.retain(|method| is_unary(method));
        }
        let is_guess = objects.is_guess || objects.len() > 1 || methods.others.is_guess || methods.found.len() > 1;
        let evidence = if is_guess { Evidence::Inferred } else { Evidence::Scope };
        let run = methods.found.iter().filter_map(|method| running(cx, method, Via::Implicit));
        targets.extend(run.map(|target| Target { evidence, ..target }));
    }
    targets
}
