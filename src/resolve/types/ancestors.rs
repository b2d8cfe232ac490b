//! A type's ancestors, in method resolution order.

use std::rc::Rc;

use rustc_hash::FxHashSet;

use super::definitions::{builtin_instance, root_instance};
use super::extensions::parts_of;
use super::generics::as_seen_from;
use super::{bounds, eval, instances, primary_part};
use crate::ir::facts::{DefKind, Expr, Name};
use crate::resolve::calls::Call;
use crate::resolve::context::Context;
use crate::resolve::db::{Addition, DefRef, Defs, FileRef};
use crate::resolve::names;
use crate::resolve::strategies::ruby;
use crate::resolve::value::{Value, Values};

/// Each type stores all its ancestors, so a chain of types takes room by the square of its length.
const MAX_ANCESTORS: usize = 256;

/// They are instances, written in terms of the type's own type parameters. One that is not understood is unknown.
pub fn ancestors<'p>(cx: &Context<'p>, def: DefRef<'p>) -> Rc<[Value<'p>]> {
    let (cx, def) = (cx.declared(), primary_part(cx, def));
    cx.types.ancestors.get(cx, def, Rc::default, || cx.take(linearise(cx, def, depth_first(cx, def)), MAX_ANCESTORS))
}

pub fn is_subtype<'p>(cx: &Context<'p>, subtype: DefRef<'p>, ancestor: DefRef<'p>) -> bool {
    subtype == ancestor || ancestors(cx, subtype).iter().any(|it| it.class() == Some(ancestor))
}

/// The ancestors that a library's type has by a convention of names, as every `...Exception` is an `Exception`.
pub fn ancestors_by_name<'p>(cx: &Context<'p>, value: &Value<'p>) -> Vec<Value<'p>> {
    let Value::Library(of) = value else { return Vec::new() };
    let base = cx.spec.library.bases_by_ending.iter().find(|(ending, _)| of.name.text.ends_with(*ending));
    let base = base.and_then(|(_, base)| builtin_instance(cx, Name::new(base)).first()?.class());
    base.map(|it| [&[Value::instance_of(it)], &ancestors(cx, it)[..]].concat()).unwrap_or_default()
}

/// Whether a class inherits members from a library, which we cannot list.
pub fn extends_a_library<'p>(cx: &Context<'p>, class: DefRef<'p>) -> bool {
    ancestors(cx, class).iter().filter_map(Value::library_type).any(|name| !cx.spec.library.is_dynamic(name.text))
}

/// Each parent followed by its own ancestors, and then the root type. A shared ancestor comes several times.
fn depth_first<'p>(cx: &Context<'p>, def: DefRef<'p>) -> Vec<Value<'p>> {
    let mut all = Vec::new();
    for parent in parents(cx, def) {
        all.push(parent.clone());
        all.extend(ancestors_by_name(cx, &parent));
        if let Value::Instance(parent) = &parent
            && !parent.is_parameter()
        {
            for ancestor in ancestors(cx, parent.def).iter() {
                all.extend(as_seen_from(cx, ancestor, parent).iter().cloned());
            }
        }
    }
    if def.kind().has_members() {
        all.extend(root_instance(cx).iter().cloned());
    }
    all
}

/// Keeps the last place of each ancestor, so that it comes after all the types that inherit from it.
fn linearise<'p>(cx: &Context, def: DefRef<'p>, all: Vec<Value<'p>>) -> impl Iterator<Item = Value<'p>> + use<'p> {
    let (mut reversed, mut seen) = (Vec::<Value>::new(), FxHashSet::from_iter([def]));
    for ancestor in all.into_iter().rev() {
        let is_repeated_by = |later: &Value<'p>| match (&ancestor, later) {
            (Value::Library(one), Value::Library(other)) => {
                one.name == other.name && one.full_name() == other.full_name()
            }
            _ => later.resembles(&ancestor, 1),
        };
        let is_new = match ancestor.class() {
            // A type may implement one interface with several lists of type arguments.
            Some(class) if !cx.spec.types.reified_generics || class == def => seen.insert(class),
            _ => !reversed.iter().any(is_repeated_by),
        };
        if is_new {
            reversed.push(ancestor);
        }
    }
    reversed.into_iter().rev()
}

/// In the order in which they are searched.
fn parents<'p>(cx: &Context<'p>, def: DefRef<'p>) -> Vec<Value<'p>> {
    let enumeration = (def.kind() == DefKind::Variant).then(|| def.owner()).flatten();
    let mut parents: Vec<_> = enumeration.map(Value::instance_of).into_iter().collect();
    let is_extension = def.kind() == DefKind::Extension;
    for part in if is_extension { Defs::from_slice(&[def]) } else { parts_of(cx, def, Addition::Supertypes) } {
        for &supertype in part.supertypes() {
            parents.extend(instances(cx, &extended_types(cx, part.file(), supertype)).iter().map(
                |parent| match parent {
                    Value::Function(constructor) => Value::instance_of(constructor.def),
                    Value::Instance(_) | Value::Library(_) => parent.clone(),
                    _ => Value::Unknown,
                },
            ));
        }
    }
    if cx.spec.types.last_parent_first {
        parents.reverse();
    }
    parents.extend(ruby::open_classes::reopened_by(cx, def).map(Value::instance_of));
    parents
}

/// The types that a written supertype stands for. It may be a mixin's call, or the class that a mixin is given.
fn extended_types<'p>(cx: &Context<'p>, file: FileRef<'p>, supertype: Expr) -> Values<'p> {
    let mut types = eval(cx, file, supertype).flat_map(|value| match value {
        Value::Instance(given) if given.is_parameter() => bounds(cx, given.def),
        _ => value.clone().into(),
    });
    if let Some(base) = base_given_to_mixin(cx, file, supertype, &types) {
        types.absorb(cx.deeper(|| extended_types(cx, file, base)).unwrap_or_else(Values::unknown));
    }
    types
}

/// The argument of a call, if the class that the call has `made` extends the parameter for it.
fn base_given_to_mixin<'p>(cx: &Context<'p>, file: FileRef<'p>, call: Expr, made: &Values<'p>) -> Option<Expr> {
    let (Expr::Node(call), [Value::Type(made)]) = (call, &made[..]) else { return None };
    let (call, &Expr::Site(base)) = (Call::at(file, call)?, made.def.supertypes().first()?) else { return None };
    let [Value::Function(mixin)] = &eval(cx, file, call.callee)[..] else { return None };
    let extended = names::candidates(cx, made.def.file(), base).defs().next()?;
    call.pairs(mixin).into_iter().find(|&(_, parameter)| parameter == extended).map(|(argument, _)| argument)
}
