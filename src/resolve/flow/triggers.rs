//! The edges from places that name no function: operators, emitted events, requests, and routes.

use crate::base::{Evidence, Role, Route, SymbolId, Via};
use crate::ir::facts::{DefId, DefKind, Expr, Name, WantedKind};
use crate::ir::wiring::Cause;
use crate::resolve::calls::Call;
use crate::resolve::linker::Linker;
use crate::resolve::names::lexical::NameQuery;
use crate::resolve::targets::Target;
use crate::resolve::value::{Value, Values};

impl<'p> Linker<'p> {
    /// What one of this file's triggers runs.
    pub fn triggered_by(&mut self, cause: Cause) -> Vec<Target> {
        let (mut targets, is_cut_off) = self.with_cutoff(|linker| linker.run_because_of(cause));
        if let (Cause::Implicit { method, .. }, true) = (cause, is_cut_off) {
            targets.iter_mut().for_each(|target| target.evidence = Evidence::Inferred);
            targets.push(Target::direct(
                SymbolId::unresolved(self.file.facts.name(method).text),
                Role::Call,
                Evidence::Unresolved,
            ));
        }
        targets
    }

    fn run_because_of(&mut self, cause: Cause) -> Vec<Target> {
        let file = self.file;
        match cause {
            Cause::Implicit { object, method, has_operator } => {
                self.implied(object, file.facts.name(method), has_operator)
            }
            Cause::Call(call) if Call::at(file, call).is_some_and(|call| self.fills_optional_list(call)) => Vec::new(),
            Cause::Call(call) => self.following_flows(|linker| {
                let callees = linker.eval(file, Call::at(file, call).map_or(Expr::Unknown, |call| call.callee));
                linker.run_by(&callees, Via::Callback)
            }),
            Cause::Invoke(value) => {
                let values = self.eval(file, value);
                let functions = values.flat_map(|it| {
                    if matches!(it, Value::Function(_)) { it.clone().into() } else { Values::default() }
                });
                self.run_by(&functions, Via::Callback).into_iter().map(by_rule).collect()
            }
            Cause::Emit(signal) => self.following_flows(|linker| {
                let mut targets = Vec::new();
                for (listener, wiring) in linker.listeners_to(file, signal) {
                    let run = linker.run_by(&listener, Via::Callback).into_iter();
                    targets.extend(run.map(|target| Target { wiring: Some(wiring), ..by_rule(target) }));
                }
                targets
            }),
            Cause::Request(name) => self.routes_serving(&Route::new("", file.facts.name(name).text)),
        }
    }

    /// The handlers of one of this file's routes. A class serves each verb with the method so named, unless the route names one.
    pub fn handlers_of(&mut self, route: DefId) -> Vec<Target> {
        let (file, def) = (self.file, &self.file.facts[route]);
        let Some(handler) = def.value.filter(|_| def.kind == DefKind::Route) else { return Vec::new() };
        let (route, mut targets) = (Route::new("", file.facts.name(def.name).text), Vec::new());
        let written = self.eval(file, handler);
        let handlers =
            if written.has_unknown() { self.following_flows(|linker| linker.eval(file, handler)) } else { written };
        let action = if let Some(Expr::Builtin(name)) = def.declared { Some(file.facts.name(name)) } else { None };
        for value in handlers.iter() {
            match value {
                Value::Type(class) if let Some(name) = action => {
                    let query = NameQuery { name, want: WantedKind::Function, from: file };
                    let methods = self.member(&Value::Instance(class.clone()), query).found;
                    targets.extend(methods.iter().filter_map(|method| self.running(method, Via::Callback)));
                }
                Value::Type(class) => {
                    let methods = route.method_names().flat_map(|name| {
                        let query = NameQuery { name: Name::new(name), want: WantedKind::Function, from: file };
                        self.member(&Value::Instance(class.clone()), query).found
                    });
                    let methods: Vec<_> = methods.collect();
                    targets.extend(methods.iter().filter_map(|method| self.running(method, Via::Callback)));
                }
                other => targets.extend(self.run_by(&other.clone().into(), Via::Callback)),
            }
        }
        targets.into_iter().map(|target| Target { wiring: None, ..by_rule(target) }).collect()
    }

    fn implied(&mut self, object: Expr, name: Name<'p>, has_operator: bool) -> Vec<Target> {
        let (objects, mut targets) = (self.eval(self.file, object), Vec::new());
        for object in objects.iter().filter(|it| matches!(it, Value::Instance(of) if !of.def.is_stub())) {
            let mut methods = self.member(object, NameQuery { name, want: WantedKind::Function, from: self.file });
            if self.rules.types.overloading
                && !has_operator
                && methods.found.iter().any(|method| method.def.parameters.is_empty())
            {
                methods.found.retain(|method| method.def.parameters.is_empty());
            }
            let is_guess = objects.is_guess || objects.len() > 1 || methods.others.is_guess || methods.found.len() > 1;
            let evidence = if is_guess { Evidence::Inferred } else { Evidence::Scope };
            let run = methods.found.iter().filter_map(|method| self.running(method, Via::Implicit));
            targets.extend(run.map(|target| Target { evidence, ..target }));
        }
        targets
    }
}

fn by_rule(target: Target) -> Target {
    Target { evidence: Evidence::Rule, ..target }
}
