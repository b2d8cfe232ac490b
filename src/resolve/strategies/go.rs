//! Go's method sets and comma-ok results. A type implements every interface whose methods it has, and embedding a type
//! lends its members without making a subtype.

use rustc_hash::{FxHashMap, FxHashSet};

use crate::ir::facts::{DefKind, Name};
use crate::language::spec::Strategy;
use crate::resolve::context::Context;
use crate::resolve::db::{DefRef, Key};
use crate::resolve::value::{Applied, Value, Values};
use crate::resolve::{calls, types};

/// An interface that a type implements.
pub struct Implementation<'p> {
    pub interface: DefRef<'p>,
    /// Each of the interface's methods, with the type's.
    pub methods: Vec<(DefRef<'p>, DefRef<'p>)>,
}

pub fn implemented_by<'p>(cx: &Context<'p>, def: DefRef<'p>) -> Vec<Implementation<'p>> {
    let mut own: FxHashMap<u64, DefRef> = FxHashMap::default();
    for method in method_set(cx, def) {
        own.entry(method.name().hash).or_insert(method);
    }
    let implementer =
        |base: DefRef<'p>| own.get(&base.name().hash).copied().filter(|&it| calls::can_override(cx, it, base));
    let mut pending: Vec<_> = own.values().flat_map(|method| interfaces_with(cx, method.name())).collect();
    let (mut seen, mut implemented) = (FxHashSet::default(), Vec::new());
    while let Some(interface) = pending.pop() {
        if !seen.insert(interface) {
            continue;
        }
        let methods = method_set(cx, interface).into_iter().map(|base| Some((base, implementer(base)?)));
        if let Some(methods) = methods.collect() {
            implemented.push(Implementation { interface, methods });
            pending.extend(interfaces_with(cx, interface.name()));
        }
    }
    implemented
}

/// The interfaces that are filed under a method, or an embedded interface, of this name.
fn interfaces_with<'p>(cx: &Context<'p>, part: Name) -> Vec<DefRef<'p>> {
    let files = cx.db.publishers(Key::interface_part(cx.home().adapter(), part.hash)).chain(cx.db.stub());
    files.flat_map(|file| file.interfaces_with(part)).collect()
}

/// A type's methods, its own before those of the types that it embeds.
fn method_set<'p>(cx: &Context<'p>, def: DefRef<'p>) -> Vec<DefRef<'p>> {
    let embedded = types::ancestors(cx, def);
    let holders = std::iter::once(def).chain(embedded.iter().filter_map(Value::class));
    holders.flat_map(|holder| types::all_members(cx, holder)).filter(|it| it.kind() == DefKind::Function).collect()
}

/// A promoted method gets the embedded value as its receiver, so the outer type's methods do not replace it.
pub fn embedded_receiver<'p>(cx: &Context<'p>, receiver: &Value<'p>, holder: &Applied<'p>) -> Option<Value<'p>> {
    let is_interface = || receiver.class().is_some_and(|class| class.kind() == DefKind::Interface);
    (cx.uses(Strategy::GoMethodSets) && !is_interface()).then(|| Value::Instance(holder.clone()))
}

/// In `value, ok := m[key]`, a single value is taken apart as itself and whether it was found.
pub fn comma_ok<'p>(value: &Value<'p>, position: usize) -> Values<'p> {
    if position == 0 { value.clone().into() } else { Values::unknown() }
}
