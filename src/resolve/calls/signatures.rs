//! Compares the signatures of functions of one name: for overrides, for prototypes and their bodies, and for
//! duplicates.

use std::hash::BuildHasher;

use rustc_hash::{FxBuildHasher, FxHashMap};

use super::{keep_if_any, written_parameters};
use crate::base::combine;
use crate::ir::facts::{DefKind, Flags, ScopeId};
use crate::language::spec::{Extensions, Strategy};
use crate::resolve::context::Context;
use crate::resolve::db::{DefRef, Defs};
use crate::resolve::strategies::go;
use crate::resolve::value::{Applied, Candidate, NameQuery, Value, Values};
use crate::resolve::{names, types};

/// Up to this many functions are quicker to compare one by one than to sort by their parameters.
const MAX_COMPARED: usize = 8;

/// What a type parameter in the second of two signatures is the same as.
#[derive(Clone, Copy, PartialEq)]
enum Generics {
    /// An override may fill it in with any type.
    MatchAnyType,
    MatchEachOther,
}

/// Whether `method`, in a subtype, takes the place of `base`, which has the same name.
pub fn can_override<'p>(cx: &Context<'p>, method: DefRef<'p>, base: DefRef<'p>) -> bool {
    if cx.uses(Strategy::GoMethodSets) {
        return go::have_same_signature(cx, method, base);
    }
    !cx.spec.types.overloading || have_same_parameters(cx, method, base, Generics::MatchAnyType)
}

/// Whether `method` has the type arguments of `ancestor` where `base`, a method of that, has its type parameters.
pub fn fills_in<'p>(cx: &Context<'p>, method: DefRef<'p>, base: DefRef<'p>, ancestor: &Applied<'p>) -> bool {
    let substitution = types::substitution_for(cx, ancestor, base);
    let [own, inherited] = [method, base].map(|def| written_parameters(&Candidate::plain(def)));
    own.into_iter().zip(inherited).all(|(own, inherited)| {
        let [Value::Instance(open)] = &types::declared_values(cx, inherited)[..] else { return true };
        let Some((_, argument)) = substitution.iter().find(|(def, _)| *def == open.def) else { return true };
        let own = types::declared_values(cx, own);
        // Where type arguments are erased, an override may write a type parameter's bound.
        let is_erased = !cx.spec.types.reified_generics && types::is_generic(argument);
        let are_parameters =
            [&own, argument].iter().all(|it| matches!(&it[..], [Value::Instance(of)] if of.is_parameter()));
        is_erased || are_parameters || own.has_unknown() || argument.has_unknown() || own.resembles(argument, 0)
    })
}

/// Whether two definitions of one name could not both be part of one program.
pub fn are_interchangeable<'p>(cx: &Context<'p>, one: DefRef<'p>, other: DefRef<'p>) -> bool {
    let can_be_overloads = cx.spec.types.overloading && one.kind() == DefKind::Function;
    let is_private = one.is(Flags::PRIVATE) || other.is(Flags::PRIVATE);
    let is_extension_property = one.receiver().is_some() && one.kind() == DefKind::Property;
    one.kind() == other.kind()
        && have_same_generic_arity(cx, one, other)
        && !is_extension_property
        && (!can_be_overloads
            || is_private && one.parameters().len() == other.parameters().len()
            || have_same_parameters(cx, one, other, Generics::MatchEachOther))
}

/// Whether two functions are one, written for different platforms or settings, so that each can be the target.
pub(super) fn are_alternatives<'p>(cx: &Context<'p>, one: DefRef<'p>, other: DefRef<'p>) -> bool {
    if !cx.spec.types.overloading {
        return one.owner().is_none() || one.owner() == other.owner();
    }
    // Where no member can be added from outside, these are bodies of one declaration.
    let is_out_of_line = |def: DefRef| def.owner().is_some_and(|owner| owner.kind() == DefKind::Extension);
    let are_bodies = cx.spec.types.extensions == Extensions::None
        && is_out_of_line(one)
        && is_out_of_line(other)
        && one.is(Flags::CONST_RECEIVER) == other.is(Flags::CONST_RECEIVER);
    let can_be_repeated =
        are_bodies || one.owner().is_none() || cx.spec.types.strict_overloads && one.owner() == other.owner();
    one.kind() == DefKind::Macro
        || other.kind() == DefKind::Macro
        || can_be_repeated && have_same_parameters(cx, one, other, Generics::MatchEachOther)
}

/// The definition that holds a function's code. An abstract method has none.
pub fn body_of<'p>(cx: &Context<'p>, function: DefRef<'p>) -> Option<DefRef<'p>> {
    if !function.is(Flags::SIGNATURE) || !cx.spec.types.overloading {
        return Some(function.canonical()).filter(|body| !body.is(Flags::SIGNATURE));
    }
    let (file, name) = (function.file(), function.name());
    let mut bodies = match function.owner() {
        Some(owner) => types::own_members(cx, owner, name),
        None => {
            let namespace = file.namespace(function.scope()).or(file.namespace(ScopeId::FILE))?;
            names::in_namespace(cx, namespace, NameQuery::function(name, file)).defs().collect()
        }
    };
    bodies.retain(|body| body.kind().is_callable() && !body.is(Flags::SIGNATURE));
    body_among(cx, function, &bodies)
}

/// Which of some functions of its name a prototype declares.
pub(super) fn body_among<'p>(cx: &Context<'p>, prototype: DefRef<'p>, overloads: &[DefRef<'p>]) -> Option<DefRef<'p>> {
    if !cx.spec.types.overloading {
        return overloads.iter().copied().find(|&candidate| candidate == prototype.canonical());
    }
    let is_in_part = prototype.owner().is_some_and(DefRef::is_part);
    let can_hold_body = |owner: DefRef| owner.kind() == DefKind::Extension || owner.is_part() && is_in_part;
    let can_be_body = |def: &DefRef| {
        def.kind() != DefKind::Macro
            && def.owner().is_none_or(can_hold_body)
            && def.parameters().len() == prototype.parameters().len()
    };
    let mut bodies: Vec<_> = overloads.iter().copied().filter(can_be_body).collect();
    // Without a class around it, a function is seldom overloaded, and its types are often spelled two ways.
    let only = bodies.first().copied().filter(|_| overloads.len() == 1 && prototype.owner().is_none());
    bodies.retain(|&body| have_same_parameters(cx, prototype, body, Generics::MatchEachOther));
    keep_if_any(&mut bodies, |body| body.is(Flags::CONST_RECEIVER) == prototype.is(Flags::CONST_RECEIVER));
    bodies.first().copied().or(only)
}

fn have_same_generic_arity(cx: &Context, one: DefRef, other: DefRef) -> bool {
    !cx.uses(Strategy::CsharpGenericArity) || one.type_parameter_count() == other.type_parameter_count()
}

fn have_same_parameters<'p>(cx: &Context<'p>, one: DefRef<'p>, other: DefRef<'p>, generics: Generics) -> bool {
    let [ones, others] = [one, other].map(|def| written_parameters(&Candidate::plain(def)));
    let labels = |parameters: &Defs<'p>| parameters.clone().into_iter().map(DefRef::name);
    if cx.uses(Strategy::SwiftArgumentLabels) && !labels(&ones).eq(labels(&others)) {
        return false;
    }
    let is_same_receiver = match (one.receiver(), other.receiver()) {
        (Some(_), Some(_)) if generics == Generics::MatchAnyType => true,
        (Some(_), Some(_)) => types::extended_type(cx, one).resembles(&types::extended_type(cx, other), 1),
        (one, other) => one.is_none() && other.is_none(),
    };
    is_same_receiver
        && have_same_generic_arity(cx, one, other)
        && ones.len() == others.len()
        && ones.into_iter().zip(others).all(|(one, other)| {
            one.is(Flags::BY_REFERENCE) == other.is(Flags::BY_REFERENCE) && have_same_type(cx, one, other, generics)
        })
}

/// Types that are not understood count as the same.
fn have_same_type<'p>(cx: &Context<'p>, one: DefRef<'p>, other: DefRef<'p>, generics: Generics) -> bool {
    let (one, other) = (types::declared_values(cx, one), types::declared_values(cx, other));
    let is_parameter = |values: &Values| matches!(&values[..], [Value::Instance(of)] if of.is_parameter());
    let is_function = |values: &Values| matches!(&values[..], [Value::Function(_)]);
    let is_vague = one.has_unknown() || other.has_unknown() || is_function(&one) && is_function(&other);
    let has_concrete_arguments = |values: &Values| match &values[..] {
        [Value::Instance(of)] => {
            of.arguments.is_some() && !of.arguments().iter().any(|it| it.has_unknown() || types::is_generic(it))
        }
        _ => false,
    };
    let compares_arguments =
        cx.spec.types.strict_overloads && has_concrete_arguments(&one) && has_concrete_arguments(&other);
    is_vague
        || is_parameter(&other) && (generics == Generics::MatchAnyType || is_parameter(&one))
        || one.resembles(&other, compares_arguments.into())
}

/// Functions of one name. It finds those that may have some function's parameters without comparing that to each.
#[derive(Default)]
pub struct OverloadSet<'p> {
    all: Defs<'p>,
    /// Positions in `all`, by the digest of the parameters' types.
    by_types: FxHashMap<u64, Vec<usize>>,
    /// The positions of those that have no digest, or came first.
    others: Vec<usize>,
}

impl<'p> OverloadSet<'p> {
    pub fn is_empty(&self) -> bool {
        self.all.is_empty()
    }

    pub fn add(&mut self, cx: &Context<'p>, function: DefRef<'p>) {
        if self.all.len() == MAX_COMPARED {
            self.others.extend(0..MAX_COMPARED);
        }
        if self.all.len() >= MAX_COMPARED {
            let positions = match digest(cx, function) {
                Some(digest) => self.by_types.entry(digest).or_default(),
                None => &mut self.others,
            };
            positions.push(self.all.len());
        }
        self.all.push(function);
    }

    /// All that are not known to take other types than `function`, in the order in which they were added.
    pub fn like(&self, cx: &Context<'p>, function: DefRef<'p>) -> Defs<'p> {
        let digest = (self.all.len() > MAX_COMPARED).then(|| digest(cx, function)).flatten();
        let Some(digest) = digest else { return self.all.clone() };
        let mut positions: Vec<_> = self.by_types.get(&digest).into_iter().flatten().chain(&self.others).collect();
        positions.sort_unstable();
        positions.into_iter().map(|&position| self.all[position]).collect()
    }
}

/// `None` unless the language has overloads and each parameter has one known type.
fn digest<'p>(cx: &Context<'p>, function: DefRef<'p>) -> Option<u64> {
    let parameters = cx.spec.types.overloading.then(|| written_parameters(&Candidate::plain(function)))?;
    parameters.into_iter().try_fold(0, |digest, parameter| match &types::declared_values(cx, parameter)[..] {
        [Value::Instance(of)] if !of.is_parameter() => Some(combine(digest, FxBuildHasher.hash_one(of.def))),
        [Value::Library(library)] => Some(combine(digest, library.name.hash)),
        _ => None,
    })
}
