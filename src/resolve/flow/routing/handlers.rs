//! What runs when a route is requested: its handler, and the hooks of the handler's class.

use crate::base::{Evidence, Role, Route, Via};
use crate::ir::facts::{DefKind, Name, NameId};
use crate::resolve::context::Context;
use crate::resolve::db::DefRef;
use crate::resolve::flow::callees::{by_rule, run_by, running};
use crate::resolve::resolution::Target;
use crate::resolve::types::{self, Heard};
use crate::resolve::value::{Applied, Candidate, NameQuery, Value, Values};

/// The channel of the typed listeners that run for the routes which their class serves.
const HOOKS: &str = "route";

/// A class serves each verb with the method so named, unless the route names one.
pub fn handlers_of<'p>(cx: &Context<'p>, route: DefRef<'p>) -> Vec<Target> {
    let Some(handler) = (route.kind() == DefKind::Route).then(|| route.value()).flatten() else { return Vec::new() };
    let (declared, file) = (cx.declared(), route.file());
    let written = types::eval(declared, file, handler);
    let handlers = if written.has_unknown() { types::eval(cx, file, handler) } else { written };
    let mut targets = Vec::new();
    for handler in handlers.iter() {
        match handler {
            Value::Type(class) => targets.extend(of_class(declared, route, class)),
            // A method that is mapped where it is declared may be implemented further down.
            Value::Function(method) if let Some(owner) = method.def.owner().filter(|_| method.receiver.is_none()) => {
                let receiver = Value::instance_of(types::primary_part(declared, owner));
                targets.extend(running(declared, &Candidate::on(receiver.clone(), method.def), Via::Callback));
                targets.extend(hooks(declared, route, &receiver, method.def.name()));
            }
            _ => targets.extend(run_by(declared, &handler.clone().into(), Via::Callback)),
        }
    }
    targets.into_iter().map(|target| Target { wiring: None, ..by_rule(target) }).collect()
}

/// Whether the class has the route's method, or extends a library's type that is among the `providers` of it.
pub fn is_served<'p>(cx: &Context<'p>, route: DefRef<'p>, providers: &[NameId]) -> bool {
    let (file, Some((handler, action))) = (route.file(), route.value().zip(route.action())) else { return true };
    let provides = |ancestor: &Value| {
        let name = ancestor.library_type();
        ancestor.is_unknown() || providers.iter().any(|&provider| Some(file.name(provider)) == name)
    };
    let has_it = |handler: &Value<'p>| {
        let Value::Type(class) = handler else { return true };
        let own = types::member(cx, &Value::Instance(class.clone()), NameQuery::function(action, file));
        types::ancestors(cx, class.def).iter().any(provides) || own.defs().any(|def| def.kind().is_callable())
    };
    providers.is_empty() || types::eval(cx, file, handler).iter().any(has_it)
}

fn of_class<'p>(cx: &Context<'p>, route: DefRef<'p>, class: &Applied<'p>) -> Vec<Target> {
    let (instance, mut targets) = (Value::Instance(class.clone()), Vec::new());
    let names: Vec<_> = match route.action() {
        Some(action) => vec![action],
        None => Route::new("", route.name().text).method_names().map(Name::new).collect(),
    };
    let mut has_own_method = false;
    for &name in &names {
        let methods = types::member(cx, &instance, NameQuery::function(name, route.file()));
        has_own_method |=
            methods.defs().any(|method| method.owner().map(|it| types::primary_part(cx, it)) == Some(class.def));
        // The class is the route's own, so none of its subclasses runs.
        let run = methods.found.iter().filter_map(|method| running(cx, method, Via::Callback));
        targets.extend(run.map(|target| Target { receiver: None, ..target }));
    }
    targets.extend(names.first().into_iter().flat_map(|&action| hooks(cx, route, &instance, action)));
    // With only inherited methods, the class's body is what tells this route from the others.
    let class = class.def.symbol().filter(|_| !has_own_method);
    targets
        .extend(class.map(|class| Target { via: Via::Callback, ..Target::direct(class, Role::Call, Evidence::Rule) }));
    targets
}

fn hooks<'p>(cx: &Context<'p>, route: DefRef<'p>, instance: &Value<'p>, action: Name) -> Vec<Target> {
    let mut functions: Vec<Candidate> = Vec::new();
    for Heard { file, listener, .. } in types::hooks_of(cx, route.file(), HOOKS, instance) {
        let is_listed = |actions: &[NameId]| actions.iter().any(|&listed| file.name(listed) == action);
        if !listener.only.is_empty() && !is_listed(&listener.only) || is_listed(&listener.except) {
            continue;
        }
        // The class may override a hook that an ancestor names.
        let own = file.head_of(listener.value).map(|site| NameQuery::function(file.name(file.site(site).name), file));
        let own = own.and_then(|query| types::member(cx, instance, query).defined());
        let named: Values = own.map_or_else(|| types::eval(cx, file, listener.value), |own| types::values_of(cx, &own));
        for function in
            named.iter().filter_map(|it| if let Value::Function(function) = it { Some(function) } else { None })
        {
            functions.retain(|known| known.def != function.def);
            functions.extend((!listener.cancels).then(|| Candidate::plain(function.def)));
        }
    }
    functions.iter().filter_map(|function| running(cx, function, Via::Implicit)).collect()
}
