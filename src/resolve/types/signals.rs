//! Listeners that are registered under a key: event handlers, fixtures, injected services.

use super::elements::is_yielded;
use super::{ancestors, element, eval, is_subtype, primary_part, returned};
use crate::ir::facts::{DefKind, Expr, Name};
use crate::ir::wiring::{Listener, Reach, Signal, SignalFlags};
use crate::resolve::context::Context;
use crate::resolve::db::{DefRef, FileRef, Key};
use crate::resolve::names;
use crate::resolve::value::{Candidate, Candidates, LibraryKind, MAX_ENTRIES, NameQuery, Value, Values};

/// A listener that a signal reaches.
#[derive(Clone, Copy)]
pub struct Heard<'p> {
    pub file: FileRef<'p>,
    pub listener: &'p Listener,
    /// It hears a class that the emitter is only guessed to be of.
    has_guessed_emitter: bool,
}

impl Heard<'_> {
    pub fn is_guess(self, signal: Signal) -> bool {
        self.has_guessed_emitter || (signal.flags | self.listener.signal.flags).contains(SignalFlags::GUESS)
    }
}

/// How far a listener is from a signal. A nearer one hides those further away.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Distance {
    /// With the number of scopes between them.
    Scope(usize),
    /// With the length of the path below the listener's folder.
    Folder(usize),
    Project,
}

/// The listeners that a signal in `file` reaches.
pub fn listeners_to<'p>(cx: &Context<'p>, file: FileRef<'p>, signal: Signal) -> Vec<Heard<'p>> {
    let key = file.name(signal.key);
    if signal.flags.contains(SignalFlags::TYPED) {
        let emitters = eval(cx.declared(), file, signal.object);
        let emitters = if emitters.has_unknown() { eval(cx, file, signal.object) } else { emitters };
        let hooks = emitters.iter().flat_map(|emitter| hooks_of(cx, file, key.text, emitter));
        return hooks.map(|it| Heard { has_guessed_emitter: emitters.is_guess || emitters.len() > 1, ..it }).collect();
    }
    let below = file.path().parents().map(|folder| Key::listeners_below(file.adapter(), folder, key.hash));
    let mut heard = nearest(cx, file, signal, key, below.flat_map(|key| cx.db.publishers(key)).collect());
    if !signal.flags.contains(SignalFlags::ANY_LANGUAGE) {
        heard.retain(|it| may_be_same(cx, [(file, signal.object), (it.file, it.listener.signal.object)]));
    }
    heard
}

/// The typed listeners to `key` that hear a class or an instance, those of its furthest ancestor first.
pub fn hooks_of<'p>(cx: &Context<'p>, file: FileRef<'p>, key: &str, emitter: &Value<'p>) -> Vec<Heard<'p>> {
    let lineage: Vec<_> = match emitter {
        Value::Instance(of) | Value::Type(of) => {
            ancestors(cx, of.def).iter().rev().cloned().chain([Value::instance_of(of.def)]).collect()
        }
        Value::Library(_) => vec![emitter.clone()],
        _ => Vec::new(),
    };
    let hooks_of_class = |class: &Value<'p>| {
        let name = if let Value::Library(class) = class { class.name } else { class.class()?.name() };
        let key = format!("{key} {}", name.text);
        let key = file.name_for(&key);
        let is_for_class = |heard: &Heard<'p>| {
            eval(cx.declared(), heard.file, heard.listener.signal.object).iter().any(|own| match own {
                Value::Instance(own) | Value::Type(own) => class.class() == Some(primary_part(cx, own.def)),
                _ => class.class().is_none(),
            })
        };
        let others = cx.publishers_near(Key::listeners(Some(file.adapter()), key.hash), file).filter(|it| *it != file);
        Some(
            [file]
                .into_iter()
                .chain(others)
                .flat_map(|it| listening_in(it, key))
                .filter(is_for_class)
                .collect::<Vec<_>>(),
        )
    };
    cx.take(lineage.iter().filter_map(hooks_of_class).flatten(), MAX_ENTRIES)
}

/// What is injected: the result of a function, or an instance of a class.
pub(super) fn provided<'p>(cx: &Context<'p>, file: FileRef<'p>, signal: Signal) -> Values<'p> {
    let values = |it: Heard<'p>| eval(cx, it.file, it.listener.value).guessed_if(it.is_guess(signal));
    let providers: Values = listeners_to(cx, file, signal).into_iter().map(values).collect();
    let provided = providers.flat_map(|provider| match provider {
        Value::Function(function) => provided_by(cx, function.def),
        Value::Type(class) => Value::Instance(class.clone()).into(),
        other => other.clone().into(),
    });
    if providers.is_empty() { Values::unknown() } else { provided.guessed_if_mixed() }
}

/// A generator provides what it yields, and cleans up afterwards.
fn provided_by<'p>(cx: &Context<'p>, function: DefRef<'p>) -> Values<'p> {
    let result = returned(cx, function);
    let generators = result.filter(is_yielded);
    if generators.is_empty() { result } else { generators.flat_map(|generator| element(cx, generator)) }
}

/// What a framework gives a file under a name that the file neither defines nor imports. The first source counts.
pub fn provided_as<'p>(cx: &Context<'p>, query: NameQuery<'p>) -> Candidates<'p> {
    provided_under(cx, query.from, format_args!("{}", query.name.text))
}

/// The same for a member of a global object, such as `window.probe`.
pub fn provided_in<'p>(cx: &Context<'p>, object: Name, query: NameQuery<'p>) -> Candidates<'p> {
    provided_under(cx, query.from, format_args!("{}.{}", object.text, query.name.text))
}

fn provided_under<'p>(cx: &Context<'p>, file: FileRef<'p>, name: std::fmt::Arguments) -> Candidates<'p> {
    let mut all = Candidates::default();
    for &signal in file.ambient() {
        let key = format!("{} {name}", file.name(signal.key).text);
        let heard = nearest(cx, file, signal, file.name_for(&key), Vec::new());
        for it in &heard {
            let named = match it.listener.value {
                Expr::Def(def) => Candidate::plain(it.file.def(def)).into(),
                Expr::Site(site) => Candidates::clone(&names::candidates(cx, it.file, site)),
                value => eval(cx, it.file, value).into(),
            };
            all.absorb(named.guessed_if(it.is_guess(signal) || heard.len() > 1));
        }
        if !heard.is_empty() {
            break;
        }
    }
    all
}

/// The listeners to `key` that no nearer one hides: in the file, in the whole project, or in the files `above`.
fn nearest<'p>(
    cx: &Context<'p>,
    file: FileRef<'p>,
    signal: Signal,
    key: Name,
    above: Vec<FileRef<'p>>,
) -> Vec<Heard<'p>> {
    let language = (!signal.flags.contains(SignalFlags::ANY_LANGUAGE)).then(|| file.adapter());
    let mut others: Vec<_> = cx.publishers_near(Key::listeners(language, key.hash), file).chain(above).collect();
    others.retain(|&other| other != file);
    others.sort_by_key(|other| other.path());
    others.dedup();
    let all = [file].into_iter().chain(others).flat_map(|listening| listening_in(listening, key));
    let reached: Vec<_> = all.filter_map(|it| Some((distance(file, signal, it.file, it.listener)?, it))).collect();
    let nearest = reached.iter().map(|(distance, _)| *distance).min();
    cx.take(reached.into_iter().filter(|(distance, _)| Some(*distance) == nearest).map(|(_, it)| it), MAX_ENTRIES)
}

fn listening_in<'p>(file: FileRef<'p>, key: Name) -> impl Iterator<Item = Heard<'p>> + use<'p> {
    file.listeners(key).map(move |listener| Heard { file, listener, has_guessed_emitter: false })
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
