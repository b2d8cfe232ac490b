//! The edges from places that name no function: operators, calls of calls, emitted events and requests.

use super::callees::{self, by_rule, running};
use super::routes::Routes;
use crate::base::{Evidence, Route, Via};
use crate::ir::facts::{Expr, Name};
use crate::ir::wiring::Cause;
use crate::resolve::calls::Call;
use crate::resolve::context::Context;
use crate::resolve::resolution::Target;
use crate::resolve::strategies::scala;
use crate::resolve::types;
use crate::resolve::value::{Candidate, NameQuery, Value};

pub fn run_by(cx: &Context, routes: &Routes, cause: Cause) -> Vec<Target> {
    let (declared, file) = (cx.declared(), cx.home());
    match cause {
        Cause::Implicit { object, method, is_binary } => implied(declared, object, file.name(method), is_binary),
        Cause::Call(id) => {
            let call = Call::at(file, id).filter(|&call| !scala::fills_implicit_list(declared, call));
            call.map(|it| callees::run_by(cx, &types::eval(cx, file, it.callee), Via::Callback)).unwrap_or_default()
        }
        Cause::Invoke(value) => {
            let functions = types::eval(declared, file, value).filter(|value| matches!(value, Value::Function(_)));
            callees::run_by(declared, &functions, Via::Callback).into_iter().map(by_rule).collect()
        }
        Cause::Emit(signal) => {
            let mut targets = Vec::new();
            for (listener, wiring) in types::listeners_to(cx, file, signal) {
                let run = callees::run_by(cx, &listener, Via::Callback).into_iter();
                targets.extend(run.map(|target| Target { wiring: Some(wiring), ..by_rule(target) }));
            }
            targets
        }
        Cause::Request(name) => routes.serving(cx.db, &Route::new("", file.name(name).text)),
    }
}

/// The methods that an operator or a statement runs on `object`.
fn implied<'p>(cx: &Context<'p>, object: Expr, name: Name<'p>, is_binary: bool) -> Vec<Target> {
    let (objects, mut targets) = (types::eval(cx, cx.home(), object), Vec::new());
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
