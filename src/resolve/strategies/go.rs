//! Go's method sets and comma-ok results. A type implements every interface whose methods it has, and embedding a type
//! lends its members without making a subtype.

use rustc_hash::{FxHashMap, FxHashSet};

use crate::ir::facts::{DefKind, Name};
use crate::language::spec::Strategy;
use crate::resolve::context::Context;
use crate::resolve::db::{DefRef, Key};
use crate::resolve::value::{Applied, Candidate, Value, Values};
use crate::resolve::{calls, types};

/// Levels of results and type arguments by which two types are told apart.
const MAX_LEVELS_COMPARED: u8 = 4;

/// An interface that a type implements.
pub struct Implementation<'p> {
    pub interface: DefRef<'p>,
    /// Each of the interface's methods, with the type's.
    pub methods: Vec<(DefRef<'p>, DefRef<'p>)>,
    /// The type or the interface embeds a library's type, whose methods would have to be known.
    pub is_guess: bool,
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
        let (required, is_open) = (method_set(cx, interface), embeds_unknown(cx, def));
        let methods: Vec<_> = required.iter().filter_map(|&base| Some((base, implementer(base)?))).collect();
        // A library's type knows nothing of the project's interfaces, and a method of the type's own hides its one.
        let may_be_promoted = |base: &DefRef| is_open && base.is_stub() && !own.contains_key(&base.name().hash);
        if methods.len() + required.iter().filter(|base| may_be_promoted(base)).count() == required.len() {
            let is_guess = methods.len() < required.len() || embeds_unknown(cx, interface);
            implemented.push(Implementation { interface, methods, is_guess });
            pending.extend(interfaces_with(cx, interface.name()));
        }
    }
    implemented
}

fn embeds_unknown<'p>(cx: &Context<'p>, def: DefRef<'p>) -> bool {
    types::ancestors(cx, def).iter().any(|embedded| embedded.class().is_none())
}

/// Whether two methods have the same parameters and results. Types that are not understood count as the same.
pub fn have_same_signature<'p>(cx: &Context<'p>, one: DefRef<'p>, other: DefRef<'p>) -> bool {
    may_have_same_signature(cx, one, other, MAX_LEVELS_COMPARED)
}

fn may_have_same_signature<'p>(cx: &Context<'p>, one: DefRef<'p>, other: DefRef<'p>, levels: u8) -> bool {
    let [ones, others] = [one, other].map(|def| calls::written_parameters(&Candidate::plain(def)));
    let have_same_type = |one: DefRef<'p>, other: DefRef<'p>| match [one, other]
        .map(|def| def.declared().map(|written| types::eval(cx, def.file(), written)))
    {
        [Some(one), Some(other)] => may_be_identical(cx, &one, &other, levels),
        [one, other] => one.is_none() && other.is_none(),
    };
    ones.len() == others.len()
        && have_same_type(one, other)
        && ones.into_iter().zip(others).all(|(a, b)| have_same_type(a, b))
}

/// Compares two written types, or the instances that type arguments are.
fn may_be_identical<'p>(cx: &Context<'p>, one: &Values<'p>, other: &Values<'p>, levels: u8) -> bool {
    let Some(levels) = levels.checked_sub(1) else { return true };
    let all = |ones: &[Values<'p>], others: &[Values<'p>]| {
        ones.iter().zip(others).all(|(one, other)| may_be_identical(cx, one, other, levels))
    };
    // An instance of `any` is unknown, so that is told from the written type.
    let concrete = |written: &Values<'p>| match &written[..] {
        [Value::Library(it)] if cx.spec.library.is_dynamic(it.name.text) => written.clone(),
        [Value::Type(_)] => types::instances(cx, written),
        _ => written.clone(),
    };
    let is_vague = |value: &Value| {
        value.is_unknown() || matches!(value, Value::Instance(of) if of.is_parameter() || !of.def.is_named())
    };
    match (&concrete(one)[..], &concrete(other)[..]) {
        ([one], [other]) if is_vague(one) || is_vague(other) => true,
        ([Value::Tuple(ones)], [Value::Tuple(others)]) => ones.len() == others.len() && all(ones, others),
        ([Value::Function(one)], [Value::Function(other)]) => may_have_same_signature(cx, one.def, other.def, levels),
        ([Value::Instance(one)], [Value::Instance(other)]) => {
            one.def == other.def && all(one.arguments(), other.arguments())
        }
        ([Value::Library(one)], [Value::Library(other)]) => one.name == other.name,
        ([_], [_]) => false,
        _ => true,
    }
}

/// The interfaces that are filed under a method, or an embedded interface, of this name.
fn interfaces_with<'p>(cx: &Context<'p>, part: Name) -> Vec<DefRef<'p>> {
    let files = cx.db.publishers(Key::interface_part(cx.home().adapter(), part.hash)).chain(cx.db.stub());
    files.flat_map(|file| file.interfaces_with(part)).collect()
}

/// A type's methods, its own before those of the types that it embeds.
pub fn method_set<'p>(cx: &Context<'p>, def: DefRef<'p>) -> Vec<DefRef<'p>> {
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
