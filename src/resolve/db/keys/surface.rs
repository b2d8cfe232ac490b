//! Which answers of a language server an edit may have outdated.
//!
//! A file's surface is all of it that can bear on a type elsewhere, as a compiler sees it. A compiler knows more than
//! we do, so the surface is wider than what the other keys cover.

use rustc_hash::{FxHashMap, FxHashSet};

use super::Key;
use super::published::{naming_keys, path_keys};
use crate::base::{FileId, combine};
use crate::ir::facts::{Def, DefId, DefKind, Expr, Flags, NameId, OUTER_REGION, ScopeId};
use crate::language::spec::{ModuleUnit, Rebinding};
use crate::resolve::db::File;

/// How a file's coming, going or editing reaches others.
pub struct SurfaceChange {
    /// Read by the files that see the change without having looked into the file.
    pub keys: Vec<Key>,
    /// The file declares what no import has to name, so that all of its language sees it.
    pub is_ambient: bool,
}

impl SurfaceChange {
    /// `None` if no other file can see a difference.
    pub fn between(before: Option<&File>, after: Option<&File>) -> Option<Self> {
        let file = after.or(before).filter(|_| before.map(digest) != after.map(digest))?;
        let names = |file: &File| path_keys(file).chain(naming_keys(file)).collect::<FxHashSet<_>>();
        let [old, new] = [before, after].map(|file| file.map(names).unwrap_or_default());
        let mut keys: Vec<_> = old.symmetric_difference(&new).copied().collect();
        keys.push(Key::any_surface(file));
        for file in before.into_iter().chain(after) {
            keys.extend(package_key(file));
            keys.extend(conforming_types(file).map(|name| Key::type_named(file, name)));
        }
        let modules = &file.adapter.spec.modules;
        let is_ambient = modules.stubs.keys().any(|ending| file.path.as_str().ends_with(ending));
        Some(Self { keys, is_ambient })
    }
}

/// The keys by which a file sees the surfaces of its package, of the `seen` files, and of what extends its types.
pub fn surface_keys(file: &File, seen: impl Iterator<Item = FileId>, sees_any_file: bool) -> impl Iterator<Item = Key> {
    let is_type = |def: &&Def| def.kind.has_members() && def.kind != DefKind::Extension && def.name != NameId::NONE;
    let types = file.facts.defs.iter().filter(is_type).map(|def| Key::type_named(file, file.facts.name(def.name).hash));
    seen.map(Key::surface).chain(package_key(file)).chain(sees_any_file.then(|| Key::any_surface(file))).chain(types)
}

/// Files of one package see each other without saying so. Where each must be included, a package says nothing.
fn package_key(file: &File) -> Option<Key> {
    let modules = &file.adapter.spec.modules;
    let is_shared = modules.unit != ModuleUnit::File && !modules.textual_includes;
    file.namespace(ScopeId::FILE).filter(|_| is_shared).map(Key::package_surface)
}

/// The names of the types that a file gives a supertype from outside, which changes them for those who never name it.
fn conforming_types(file: &File) -> impl Iterator<Item = u64> {
    let facts = &file.facts;
    let extensions = facts.defs.iter().filter(|def| def.adds_members() && !def.supertypes.is_empty());
    extensions.map(|def| facts.name(def.name).hash)
}

/// The text outside functions, and that of each function whose body shows outside it.
fn digest(file: &File) -> u64 {
    let facts = &file.facts;
    let regions: FxHashMap<_, _> = facts.regions.iter().map(|region| (region.key, region)).collect();
    let shown = facts.def_ids().filter_map(|id| {
        let (def, region) = (&facts[id], regions.get(&facts[id].region)?);
        let is_outermost = facts.region_of(def.scope) == OUTER_REGION;
        if def.kind == DefKind::Macro || is_outermost && def.kind.is_callable() && has_inferred_result(file, id) {
            return Some(region.text);
        }
        let is_declared_outside = def.symbol.is_some() && !def.kind.is_callable() && !def.kind.is_titled();
        (is_declared_outside || def.is(Flags::PROMOTED | Flags::ASSIGNMENT | Flags::OWN_MEMBERS | Flags::GLOBAL))
            .then_some(region.values)
    });
    shown
        .chain(regions.get(&OUTER_REGION).map(|outside| outside.text))
        .fold(0, |digest, part| combine(digest, part.into()))
}

fn has_inferred_result(file: &File, function: DefId) -> bool {
    let (facts, spec) = (&file.facts, &file.adapter.spec);
    let Def { declared, value, .. } = facts[function];
    match declared {
        // Such as `auto`.
        Some(Expr::Nothing) => value.is_some(),
        Some(_) => false,
        // Where a function is made of equations, its type is always inferred.
        None if spec.scopes.clauses || spec.scopes.rebinding == Rebinding::Sequence => true,
        None => value.is_some() && (spec.types.inferred_returns || facts[function].symbol.is_none()),
    }
}
