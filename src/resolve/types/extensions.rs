//! A type's own members: those in its body, and those that extensions add from elsewhere.

use super::partial::other_parts;
use super::{declared_values, join_parts, primary_part};
use crate::ir::facts::{DefKind, Expr, Flags, Name};
use crate::language::spec::{Extensions, ModuleUnit};
use crate::resolve::calls::keep_if_any;
use crate::resolve::context::Context;
use crate::resolve::db::{Addition, DefRef, Defs, FileRef};
use crate::resolve::names;
use crate::resolve::value::{Candidates, LibraryKind, MAX_CANDIDATES, NameQuery, Value};

/// What a type, and the extensions of it, define under a name.
pub fn own_members<'p>(cx: &Context<'p>, holder: DefRef<'p>, name: Name) -> Defs<'p> {
    let bound = parts_of(cx, holder, Addition::Member(name.hash)).into_iter().flat_map(|it| it.bound_inside(name));
    let members = bound.filter(|def| !matches!(def.kind(), DefKind::TypeParameter | DefKind::Parameter));
    let mut defs: Defs = cx.take(members, MAX_CANDIDATES);
    join_parts(cx, &mut defs);
    if defs.len() > 1 && defs.iter().any(|def| def.kind().is_callable() && !def.is(Flags::GENERATED)) {
        defs.retain(|def| !def.kind().is_callable() || !def.is(Flags::GENERATED));
    }
    defs
}

pub fn all_members<'p>(cx: &Context<'p>, holder: DefRef<'p>) -> Vec<DefRef<'p>> {
    parts_of(cx, holder, Addition::Anything).into_iter().flat_map(DefRef::members).collect()
}

/// A type, and those of its parts and extensions that make an addition to it.
pub(super) fn parts_of<'p>(cx: &Context<'p>, holder: DefRef<'p>, addition: Addition) -> Defs<'p> {
    let (cx, holder) = (cx.declared(), primary_part(cx, holder));
    let search = || {
        let by_name = holder.is_named().then(|| extensions_near(cx, holder.file(), holder.name(), addition));
        let mut named = by_name.unwrap_or_default();
        named.extend(holder.extensions_beside(addition));
        named.sort_by_key(|extension| (extension.file().path(), extension.id()));
        let mut parts = other_parts(cx, holder, addition);
        parts.extend(named.into_iter().filter(|&extension| extended_by(cx, extension).contains(&holder)));
        parts
    };
    let added = (holder.is_named() || cx.spec.has_keys_as_members())
        .then(|| cx.types.extensions.get(cx, (holder, addition), Defs::new, search));
    Some(holder).filter(|holder| holder.kind().has_members()).into_iter().chain(added.unwrap_or_default()).collect()
}

/// The extensions of anything called `name`.
pub fn extensions_named<'p>(cx: &Context<'p>, name: Name, addition: Addition) -> Vec<DefRef<'p>> {
    extensions_near(cx, cx.home(), name, addition)
}

fn extensions_near<'p>(cx: &Context<'p>, near: FileRef<'p>, name: Name, addition: Addition) -> Vec<DefRef<'p>> {
    let key = near.extension_key(name.hash, addition);
    let in_file = |file: FileRef<'p>| file.extensions(name, name.hash, addition);
    // A folder's types have all their extensions in that folder, so there are only as many as the type needs.
    if cx.spec.modules.unit == ModuleUnit::Folder {
        return cx.db.publishers(key).flat_map(in_file).collect();
    }
    cx.take(cx.publishers_near(key, near).flat_map(in_file), MAX_CANDIDATES)
}

/// The definitions that an extension adds its members to. Empty if it extends a library's type.
pub fn extended_by<'p>(cx: &Context<'p>, extension: DefRef<'p>) -> Defs<'p> {
    if let Some(Expr::Def(maker)) = extension.declared().filter(|_| cx.spec.has_keys_as_members()) {
        return Defs::from_slice(&[extension.file().def(maker)]);
    }
    let head = extension.declared().and_then(|target| extension.file().head_of(target));
    let named: Defs =
        head.map(|site| names::candidates(cx, extension.file(), site).defs().collect()).unwrap_or_default();
    if cx.spec.has_keys_as_members() {
        if named.iter().any(|def| def.kind().holds_a_value()) {
            let held = extension.held_by_extended().or_else(|| constructor_named_by(cx, extension));
            return held.map_or(named, |held| Defs::from_slice(&[held]));
        }
        // What `require` gives is a value, and no definition.
        if let [Value::Function(function)] = &declared_values(cx, extension)[..] {
            return Defs::from_slice(&[function.def]);
        }
        let is_lost = named.is_empty() && declared_values(cx, extension).has_unknown();
        if let Some(constructor) = is_lost.then(|| constructor_named_by(cx, extension)).flatten() {
            return Defs::from_slice(&[constructor]);
        }
    }
    if named.is_empty() || named.iter().any(|def| def.kind() == DefKind::Type) {
        return declared_values(cx, extension).iter().filter_map(Value::class).collect();
    }
    named
}

/// The only constructor function that has the name by which a prototype is reached, in its file or else in the project.
/// Old code hands its constructors from file to file as parameters, or as members of one shared object.
fn constructor_named_by<'p>(cx: &Context<'p>, extension: DefRef<'p>) -> Option<DefRef<'p>> {
    let name = Some(extension.name()).filter(|_| extension.is(Flags::PART_OF_TYPE))?;
    let mut makers = extensions_near(cx, extension.file(), name, Addition::OwnFields);
    makers.retain(|maker| extension.file().is_test() || !maker.file().is_test());
    keep_if_any(&mut makers, |maker| maker.file() == extension.file());
    let [maker] = makers[..] else { return None };
    if let Expr::Def(function) = maker.declared()? { Some(maker.file().def(function)) } else { None }
}

/// A member of a library's type is the library's, unless the project has added it.
pub fn in_library_type<'p>(cx: &Context<'p>, type_name: Name<'p>, query: NameQuery<'p>) -> Candidates<'p> {
    let extensions = extensions_named(cx, type_name, Addition::Member(query.name.hash)).into_iter();
    let of_library = extensions.filter(|&extension| extended_by(cx, extension).is_empty());
    let added: Defs = of_library.flat_map(|extension| extension.bound_inside(query.name)).collect();
    let is_guess = cx.spec.types.extensions != Extensions::Global;
    let added = names::of_bindings(cx, &added, query.want).guessed_if(is_guess).non_empty();
    added.unwrap_or_else(|| Value::library(query.name, LibraryKind::MemberOf(type_name)).into())
}
