//! The identities of what several files share: namespaces, modules that declare their names, and partial types.
//!
//! An identity is a hash of the path from the root namespace, so every file computes it alike without asking another.

use rustc_hash::FxHashMap;

use super::File;
use crate::base::{RelPath, combine, hash};
use crate::ir::facts::{DefId, DefKind, Facts, Lookup, ScopeId};
use crate::language::Adapter;
use crate::language::spec::{ModuleUnit, Strategy};

pub(super) fn root(adapter: &Adapter) -> u64 {
    hash(adapter.family())
}

/// The namespace that the files of one folder share.
pub fn folder_namespace(adapter: &Adapter, folder: &RelPath) -> u64 {
    combine(hash(adapter.name), hash(folder.as_str()))
}

/// The namespaces on the way from `outer` along a dotted path.
pub fn namespace_steps(facts: &Facts, outer: u64, path: &str) -> impl Iterator<Item = u64> {
    let segments = path.split(['.', ':', '\\']).map(str::trim).filter(|segment| !segment.is_empty());
    segments.scan(outer, |namespace, segment| {
        *namespace = combine(*namespace, facts.names.hash_of(segment));
        Some(*namespace)
    })
}

fn inside(facts: &Facts, outer: u64, path: &str) -> u64 {
    namespace_steps(facts, outer, path).last().unwrap_or(outer)
}

/// The scopes of a file that other files add to, each with its namespace.
pub(super) fn of(path: &RelPath, adapter: &Adapter, facts: &Facts) -> FxHashMap<ScopeId, u64> {
    let top = match adapter.spec.modules.unit {
        ModuleUnit::File => return FxHashMap::default(),
        ModuleUnit::Folder => folder_namespace(adapter, path.parent()),
        ModuleUnit::Namespace => inside(facts, root(adapter), facts.package.map_or("", |it| facts.name(it).text)),
    };
    let mut namespaces = FxHashMap::from_iter([(ScopeId::FILE, top)]);
    for module in facts.defs.iter().filter(|def| def.kind == DefKind::Module) {
        if let (Some(&outer), Some(inner)) = (namespaces.get(&module.scope), module.inner) {
            namespaces.insert(inner, inside(facts, outer, facts.name(module.name).text));
        }
    }
    namespaces
}

/// What all parts of a partial type have in common: the qualified name, and the number of type parameters.
pub(super) fn identity_of(file: &File, part: DefId) -> u64 {
    let facts = &file.facts;
    let (mut reversed, mut outer) = (Vec::new(), file.root_namespace());
    for scope in facts[part].inner.into_iter().flat_map(|inner| facts.scopes_from(inner)) {
        if let Some(namespace) = file.namespace(scope) {
            outer = namespace;
            break;
        }
        let Some(owner) = facts[scope].owner.filter(|&owner| !facts[owner].kind.is_callable()) else { continue };
        reversed.push((facts[owner].name, facts.type_parameter_count(owner)));
        // In `class A::B::C`, the path `A::B` is part of the name.
        let mut path = facts[owner].declared.and_then(|path| facts.head_of(path));
        while let Some(Lookup::Member(qualifier)) = path.map(|site| facts[site].lookup) {
            path = facts.head_of(qualifier);
            reversed.extend(path.map(|site| (facts[site].name, 0)));
        }
    }
    let step = |outer, (name, arity)| inside(facts, outer, facts.name(name).text).wrapping_add(arity as u64);
    reversed.into_iter().rev().fold(outer, step)
}

/// The full names of the modules that a file declares, each with its definition unless it is the file itself.
pub fn declared_modules(file: &File) -> impl Iterator<Item = (u64, Option<DefId>)> {
    let facts = &file.facts;
    let own = facts.package.map(|name| (inside(facts, file.root_namespace(), facts.name(name).text), None));
    let inner = facts.def_ids().filter(|&id| is_module(facts, id)).map(|id| (module_name(file, id), Some(id)));
    own.into_iter().chain(inner)
}

/// Where no file declares a package, an interface is a module of its own, as a protocol is in Elixir.
pub fn is_module(facts: &Facts, id: DefId) -> bool {
    facts[id].kind == DefKind::Module || facts[id].kind == DefKind::Interface && facts.package.is_none()
}

/// The full name of a module.
pub fn module_name(file: &File, module: DefId) -> u64 {
    let (facts, def) = (&file.facts, &file.facts[module]);
    // What lies around an included file is not written in it, so there each module goes by its own name.
    let outer = if file.adapter.spec.uses(Strategy::JuliaIncludes) { ScopeId::FILE } else { def.scope };
    inside(facts, module_name_around(file, outer), facts.name(def.name).text)
}

/// The full name of the module that holds a scope.
pub fn module_name_around(file: &File, scope: ScopeId) -> u64 {
    let facts = &file.facts;
    let modules = facts.scopes_from(scope).filter_map(|scope| facts[scope].owner).filter(|&id| is_module(facts, id));
    let names: Vec<_> = modules.map(|id| facts.name(facts[id].name).text).collect();
    names.into_iter().rev().fold(file.root_namespace(), |outer, name| inside(facts, outer, name))
}
