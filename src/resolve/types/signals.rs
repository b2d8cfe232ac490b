//! Listeners that are registered under a key: event handlers, fixtures, injected services.

use super::{eval, is_subtype, returned};
use crate::base::SymbolId;
use crate::ir::facts::{DefKind, Expr};
use crate::ir::wiring::{Listener, Reach, Signal};
use crate::resolve::context::Context;
use crate::resolve::db::{DefRef, FileRef, Key};
use crate::resolve::names;
use crate::resolve::value::{LibraryKind, MAX_ENTRIES, Value, Values};

/// How far a listener is from a signal. A nearer one hides those further away.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Distance {
    /// With the number of scopes between them.
    Scope(usize),
    /// With the length of the path below the listener's folder.
    Folder(usize),
    Project,
}

/// The listeners that a signal in `file` reaches, each with the symbol that registers it.
pub fn listeners_to<'p>(cx: &Context<'p>, file: FileRef<'p>, signal: Signal) -> Vec<(Values<'p>, SymbolId)> {
    let key = file.name(signal.key);
    let mut others: Vec<_> = cx.publishers_near(Key::listeners(file.adapter(), key.hash), file).collect();
    for folder in file.path().parents() {
        others.extend(cx.db.publishers(Key::listeners_below(file.adapter(), folder, key.hash)));
    }
    others.retain(|&other| other != file);
    others.sort_by_key(|other| other.path());
    others.dedup();
    let all =
        [file].into_iter().chain(others).flat_map(|listening| listening.listeners(key).map(move |it| (listening, it)));
    let reached: Vec<_> =
        all.filter_map(|(listening, it)| Some((distance(file, signal, listening, it)?, listening, it))).collect();
    let nearest = reached.iter().map(|(distance, ..)| *distance).min();
    let reached: Vec<_> = cx.take(reached.into_iter().filter(|(distance, ..)| Some(*distance) == nearest), MAX_ENTRIES);
    let heard = reached.into_iter().filter_map(|(_, listening, listener)| {
        let wiring = listening.symbol_id(listener.caller)?;
        let is_same_emitter = may_be_same(cx, [(file, signal.object), (listening, listener.signal.object)]);
        is_same_emitter.then(|| (eval(cx, listening, listener.value), wiring))
    });
    heard.collect()
}

/// What is injected: the result of a function, or an instance of a class.
pub(super) fn provided<'p>(cx: &Context<'p>, file: FileRef<'p>, signal: Signal) -> Values<'p> {
    let providers: Values = listeners_to(cx, file, signal).into_iter().map(|(values, _)| values).collect();
    providers.flat_map(|provider| match provider {
        Value::Function(function) => returned(cx, function.def),
        Value::Type(class) => Value::Instance(class.clone()).into(),
        other => other.clone().into(),
    })
}

/// Whether two expressions can be one emitter. Two variables cannot, nor can unrelated types or library items.
fn may_be_same<'p>(cx: &Context<'p>, emitters: [(FileRef<'p>, Expr); 2]) -> bool {
    if let [Some(first), Some(second)] = emitters.map(|(file, expr)| constructed_variable(cx, file, expr)) {
        return first == second;
    }
    let values = emitters.map(|(file, expr)| eval(cx, file, expr));
    let is_named = |values: &Values| matches!(&values[..], [Value::Library(it)] if it.kind != LibraryKind::Instance);
    if values.iter().any(is_named) && !values.iter().any(Values::has_unknown) {
        return values[0].resembles(&values[1], 1);
    }
    let classes = |values: &Values<'p>| values.iter().filter_map(Value::class).filter(|it| !it.is_stub()).collect();
    let [first, second]: [Vec<_>; 2] = values.each_ref().map(classes);
    let are_related = |a, b| is_subtype(cx, a, b) || is_subtype(cx, b, a);
    match (first.is_empty(), second.is_empty()) {
        (false, false) => first.iter().any(|&a| second.iter().any(|&b| are_related(a, b))),
        (true, true) => true,
        _ => !values.iter().any(|values| values.iter().all(|value| matches!(value, Value::Library(_)))),
    }
}

/// The top-level variable that an expression names, unless that is just another name for something.
fn constructed_variable<'p>(cx: &Context<'p>, file: FileRef<'p>, expr: Expr) -> Option<DefRef<'p>> {
    let Expr::Site(site) = expr else { return None };
    let def = names::candidates(cx, file, site).defs().next()?;
    (def.kind() == DefKind::Variable && def.has_symbol() && matches!(def.value(), Some(Expr::Node(_)))).then_some(def)
}

/// `None` if the listener, which is in `listening`, is out of reach.
fn distance<'p>(file: FileRef<'p>, signal: Signal, listening: FileRef<'p>, listener: &Listener) -> Option<Distance> {
    match listener.reach {
        Reach::Scope if file == listening => {
            // A fixture that overrides another, and asks for it by its own name, does not get itself.
            let is_own = file.owner_of(signal.scope).is_some_and(|owner| listener.value == Expr::Def(owner.id()));
            let is_recursive = is_own && listener.signal.scope != signal.scope;
            let scopes = file.scopes_from(signal.scope).position(|scope| scope == listener.signal.scope);
            scopes.filter(|_| !is_recursive).map(Distance::Scope)
        }
        Reach::Scope => None,
        Reach::Folder => {
            let below = file.path().strip_prefix(listening.path().parent())?;
            (file != listening).then_some(Distance::Folder(below.as_str().len()))
        }
        Reach::Project => Some(Distance::Project),
    }
}
