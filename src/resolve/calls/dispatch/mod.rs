//! The ids by which a call and an override find each other.
//!
//! A call stores the method that it names and the type of its receiver. An override stores the method that it replaces
//! and its own type. A query joins the two, so a new subtype links no caller again.

pub mod filters;

use super::Call;
use crate::base::{LibraryName, Receiver, SymbolId};
use crate::ir::facts::{DefKind, Expr, Flags, Lookup, Name};
use crate::language::spec::{LibraryDispatch, Strategy};
use crate::resolve::context::Context;
use crate::resolve::db::DefRef;
use crate::resolve::strategies::{kotlin, rust, swift};
use crate::resolve::types;
use crate::resolve::value::{Candidate, LibraryKind, Value, Values};

/// The id of a type, or of the type that an extension adds to.
pub fn type_id<'p>(cx: &Context<'p>, def: DefRef<'p>) -> Option<SymbolId> {
    let def = types::primary_part(cx, def);
    let is_extension = def.kind() == DefKind::Extension;
    let extended = if is_extension { types::extended_by(cx, def).first().copied() } else { Some(def) };
    let outside = || {
        let written = if is_extension { types::declared_values(cx, def) } else { Values::default() };
        match &written[..] {
            [Value::Library(of)] if of.name == def.name() => library_type_id(cx, &of.full_name()),
            _ => library_type_id(cx, &name_in_stub(cx, plain_twin_name(cx, def).as_deref().unwrap_or(def.name().text))),
        }
    };
    let symbol = extended.and_then(DefRef::symbol);
    symbol.or_else(|| (is_extension || def.is_stub()).then(outside)).or_else(|| local_interface_id(cx, def))
}

/// An interface that is written inside a function has no symbol. Where types fit it by their methods, those name it.
fn local_interface_id<'p>(cx: &Context<'p>, def: DefRef<'p>) -> Option<SymbolId> {
    let is_structural = cx.uses(Strategy::GoMethodSets) && def.kind() == DefKind::Interface;
    let file = SymbolId::of_file(def.file().id().filter(|_| is_structural)?);
    Some(def.members().into_iter().fold(file.slot(&def.region().to_string()), |id, it| id.slot(it.name().text)))
}

/// The id that a call of a method stores, and that the method's overrides name as their base.
pub fn method_id<'p>(cx: &Context<'p>, method: DefRef<'p>) -> Option<SymbolId> {
    method.symbol().or_else(|| Some(local_interface_id(cx, method.owner()?)?.slot(method.name().text)))
}

/// The id of the type that a value is an instance of.
pub fn class_id<'p>(cx: &Context<'p>, instance: &Value<'p>) -> Option<SymbolId> {
    match instance {
        Value::Instance(of) => type_id(cx, of.def),
        Value::Library(of) if of.kind == LibraryKind::Instance => Some(library_type_id(cx, &of.full_name())),
        _ => None,
    }
}

/// The name behind each id that was made for a library's type.
pub fn library_names(cx: &Context) -> Vec<(SymbolId, LibraryName)> {
    cx.declared().calls.library_names.borrow().iter().map(|(&id, name)| (id, name.clone())).collect()
}

/// A package's type is at the package's top, unless the adapter gives another path as its real name.
pub fn name_in_stub(cx: &Context, name: &str) -> LibraryName {
    let library = &cx.spec.library;
    let Some(package) = library.package_of(name) else { return LibraryName::bare(name) };
    let qualified = library.real_names.get(name).cloned().unwrap_or_else(|| format!("{package}.{name}"));
    LibraryName { package: package.to_owned(), qualified }
}

pub fn library_type_id(cx: &Context, name: &LibraryName) -> SymbolId {
    let id = name.id(cx.home().adapter().name);
    cx.declared().calls.library_names.borrow_mut().entry(id).or_insert_with(|| name.clone());
    id
}

/// A library's overloads are told apart by their `shape` alone.
pub fn library_method_id(cx: &Context, owner: Name, name: Name, shape: usize) -> SymbolId {
    let method = SymbolId::method_slot(cx.home().adapter().name, owner.text, name.text);
    if cx.spec.types.overloading { method.slot(&shape.to_string()) } else { method }
}

/// The same for a method of one of the stub's types.
pub fn stub_method_id(cx: &Context, owner: DefRef, name: Name, shape: usize) -> SymbolId {
    library_method_id(cx, plain_twin_name(cx, owner).as_deref().map_or(owner.name(), Name::new), name, shape)
}

/// A name of its own for a type of the stub that shares its name with a generic one, as `IList` does with `IList<T>`.
fn plain_twin_name(cx: &Context, def: DefRef) -> Option<String> {
    let is_plain = cx.uses(Strategy::CsharpGenericArity) && def.is_stub() && def.type_parameter_count() == 0;
    let has_twin = is_plain && def.file().bound(def.scope(), def.name()).any(|it| it.type_parameter_count() > 0);
    has_twin.then(|| format!("non-generic {}", def.name().text))
}

/// The shape of a call or a function, given each argument's label: the labels if they count, or else their number.
pub fn shape_of<'a>(cx: &Context, labels: impl ExactSizeIterator<Item = &'a str>) -> usize {
    if cx.uses(Strategy::SwiftArgumentLabels) { swift::shape_of(labels) } else { labels.len() }
}

/// Stands for all methods with a prefix, as a library's method stands for its overrides.
pub fn prefix_id<'p>(cx: &Context<'p>, marker: DefRef<'p>) -> Option<SymbolId> {
    Some(type_id(cx, marker.owner()?)?.slot(marker.prefix()?))
}

/// Which overrides a call of `method` can dispatch to. `None` if the call runs just that method.
pub fn dispatch_below<'p>(cx: &Context<'p>, method: &Candidate<'p>) -> Option<Receiver> {
    let (types, def) = (&cx.spec.types, method.def);
    let is_constructor = def.kind() == DefKind::Constructor || types.is_constructor(def.name().text);
    if is_constructor || def.is(Flags::FINAL) || def.is(Flags::STATIC) && types.final_statics {
        return None;
    }
    let class = match method.receiver.as_ref()? {
        // An extension that a class declares is overridden in the subclasses of that class, and not of what it extends.
        _ if kotlin::is_member_extension(def) => def.owner()?,
        // No type names such a trait, so any below the method's own may be the receiver.
        Value::Instance(of) if rust::has_blanket_impl(cx, of.def) => def.owner()?,
        Value::Instance(of) => of.def,
        // A stub may write any type as an interface, and a call through the type's name then runs its own method.
        Value::Type(of) if of.is_receiver || of.def.kind() == DefKind::Interface && !of.def.is_stub() => of.def,
        _ => return None,
    };
    Some(Receiver { type_id: type_id(cx, class)?, filter: filters::of_receiver(cx, method) })
}

/// The type below which a call of a method of the library type `owner` can reach the project's overrides.
pub fn library_receiver<'p>(cx: &Context<'p>, call: Call<'p>, owner: Name) -> Option<SymbolId> {
    let (file, dispatch) = (call.file, cx.spec.library.dispatch);
    let site = file.site(file.head_of(call.callee).filter(|_| dispatch != LibraryDispatch::None)?);
    let object = match site.lookup {
        Lookup::Member(object) => object,
        _ => Expr::This(file.owners_around(site.scope).find(|owner| owner.kind().has_members())?.id()),
    };
    match &types::eval(cx, file, object)[..] {
        [Value::Super(_) | Value::Type(_)] => None,
        [Value::Instance(of)] if !of.is_parameter() => type_id(cx, of.def),
        _ if dispatch != LibraryDispatch::Any => None,
        [only @ Value::Library(of)] if only.library_type() == Some(owner) => Some(library_type_id(cx, &of.full_name())),
        _ => Some(library_type_id(cx, &LibraryName::bare(owner.text))),
    }
}
