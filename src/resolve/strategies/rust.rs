//! Rust's choice among the methods of traits, and its modules that only some builds have.

use crate::ir::facts::{DefKind, Flags, Lookup, Name, ScopeId, Site, SiteId, WantedKind};
use crate::language::spec::Strategy;
use crate::resolve::calls::keep_if_any;
use crate::resolve::context::Context;
use crate::resolve::db::{DefRef, FileRef};
use crate::resolve::value::{Candidate, Candidates, Module, NameQuery, Value};
use crate::resolve::{names, types};

/// What `derive` and the standard library's blanket implementations give a type.
const UNWRITTEN_METHODS: &[&str] =
    &["borrow", "cmp", "eq", "fmt", "hash", "into", "ne", "partial_cmp", "to_string", "try_into"];

/// Narrows the methods that a type has under one name down to those that a site can mean.
pub fn choose_by_trait<'p>(
    cx: &Context<'p>,
    mut methods: Candidates<'p>,
    file: FileRef<'p>,
    site: &Site,
) -> Candidates<'p> {
    if !cx.uses(Strategy::RustTraits) || site.call.is_none() {
        return methods;
    }
    if let Some(own) = methods.found.iter().find(|found| forwards_to_library(cx, found.def, file, site)) {
        let held = own.receiver.as_ref().and_then(|receiver| held_by(cx, receiver));
        let inner = held.and_then(|held| types::member(cx, held, NameQuery::at(file, site)).defined());
        return inner.unwrap_or_else(Candidates::unknown);
    }
    if methods.found.len() > 1 {
        let mut found = methods.found.into_vec();
        keep_if_any(&mut found, |found| is_in_path(found, file, site));
        keep_if_any(&mut found, |found| is_in_scope(cx, found.def, file, site));
        methods.found = found.into();
    }
    methods
}

/// Whether a type may have a method of this name that is written nowhere, which would come before one by `Deref`.
pub fn may_be_derived(cx: &Context, method: Name) -> bool {
    cx.uses(Strategy::RustTraits) && UNWRITTEN_METHODS.contains(&method.text)
}

/// Whether a trait's file implements it for any type, as `impl<T: Read> Source for T` does.
pub fn has_blanket_impl<'p>(cx: &Context<'p>, def: DefRef<'p>) -> bool {
    let is_blanket = |block: DefRef<'p>| {
        block.kind() == DefKind::Extension
            && types::extended_by(cx, block).iter().any(|it| it.kind() == DefKind::TypeParameter)
    };
    cx.uses(Strategy::RustTraits)
        && def.kind() == DefKind::Interface
        && def.file().subtypes_of(def.name()).any(is_blanket)
}

/// Whether a path names the method's trait after the type, as `<Buffer as Write>::flush` does.
fn is_in_path<'p>(method: &Candidate<'p>, file: FileRef<'p>, site: &Site) -> bool {
    let (Lookup::Member(object), Some(Value::Type(_))) = (site.lookup, &method.receiver) else { return false };
    let Some((written, name)) = file.head_of(object).zip(method.def.owner().and_then(trait_of)) else { return false };
    let written = file.site(written);
    let between = written.at + (file.name(written.name).text.len() + "::".len()) as u32..site.at;
    let names_it = |it: &Site| between.contains(&it.at) && file.name(it.name) == name.file.name(name.site.name);
    !between.is_empty() && file.facts().sites.iter().any(names_it)
}

/// A type's own method comes before a trait's. So where a trait's method for a library's type calls its own name, it
/// most likely passes the call on.
fn forwards_to_library<'p>(cx: &Context<'p>, method: DefRef<'p>, file: FileRef<'p>, site: &Site) -> bool {
    let is_for_library = |owner: DefRef<'p>| {
        owner.kind() == DefKind::Extension && types::extended_by(cx, owner).iter().all(|it| it.is_stub())
    };
    method.file() == file
        && file.owners_around(site.scope).any(|around| around == method)
        && method.owner().is_some_and(is_for_library)
}

/// What a smart pointer points to.
fn held_by<'v, 'p>(cx: &Context<'p>, pointer: &'v Value<'p>) -> Option<&'v Value<'p>> {
    let Value::Instance(of) = pointer else { return None };
    let derefs =
        types::ancestors(cx, of.def).iter().any(|it| matches!(it, Value::Instance(held) if held.is_parameter()));
    of.arguments().first().filter(|_| derefs)?.first()
}

/// Whether a site sees the trait that a method is implemented for. One that needs no import is seen everywhere.
fn is_in_scope<'p>(cx: &Context<'p>, method: DefRef<'p>, file: FileRef<'p>, site: &Site) -> bool {
    let Some(name) = method.owner().and_then(trait_of) else { return true };
    let query = NameQuery { name: name.file.name(name.site.name), want: WantedKind::Type, from: file };
    let is_implemented_here =
        file.owners_around(site.scope).filter_map(trait_of).any(|it| it.file.name(it.site.name) == query.name);
    let meant = names::candidates(cx, name.file, name.id);
    let is_imported = || {
        let seen = names::lexical(cx, &Site { call: None, ..*site }, query);
        seen.is_definite() && seen.defs().eq(meant.defs())
    };
    is_implemented_here || !meant.is_definite() || is_imported()
}

/// Where an `impl` names its trait.
struct TraitName<'p> {
    file: FileRef<'p>,
    id: SiteId,
    site: &'p Site,
}

fn trait_of(block: DefRef<'_>) -> Option<TraitName<'_>> {
    let (file, written) = (block.file(), block.supertypes().first().filter(|_| block.kind() == DefKind::Extension)?);
    file.head_of(*written).map(|id| TraitName { file, id, site: file.site(id) })
}

/// Whether a file's module, or one above it, is declared with a flag, as `#[cfg(test)] mod doubles;` has `test`.
pub fn is_module_declared<'p>(cx: &Context<'p>, file: FileRef<'p>, flag: Flags) -> bool {
    let above = cx.uses(Strategy::RustModules).then(|| names::module_above(cx, file, ScopeId::FILE, 1));
    let Some(&[Value::Module(Module::Scope(parent, scope))]) = above.as_deref() else { return false };
    let (path, stem) = (file.path(), file.path().file_name().split('.').next().unwrap_or_default());
    let name = Name::new(if stem == "mod" { path.parent().file_name() } else { stem });
    parent.bound(scope, name).any(|it| it.kind() == DefKind::Alias && it.is(flag))
        || parent != file && cx.deeper(|| is_module_declared(cx, parent, flag)).unwrap_or(false)
}
