//! Names for everything that linking one file can learn from another, and which of them an edit changes.

use rustc_hash::FxHashMap;

use super::barrels::top_level_names;
use super::file::{File, namespace_steps};
use crate::base::path::folders_around;
use crate::base::{FileId, combine, hash};
use crate::ir::facts::{Def, DefId, DefKind, Flags, Lookup, NameId, ScopeId};
use crate::language::Adapter;
use crate::language::spec::Extensions;
use crate::resolve::flow;
use crate::resolve::names::declared_modules::declared_modules;
use crate::resolve::strategies::julia_includes;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Key(pub u64);

impl Key {
    fn of(sort: u64, place: u64, name: u64) -> Self {
        Self(combine(place.wrapping_add(sort), name))
    }

    /// The headers of all that a file defines under one name.
    pub fn binding(file: &File, name: u64) -> Self {
        Self::of(1, file.path_hash, name)
    }

    /// The code that gives values in one outermost function, or in all the rest.
    pub fn region(file: &File, region: u32) -> Self {
        Self::of(2, file.path_hash, region.into())
    }

    /// All the text of a region.
    pub fn region_text(file: &File, region: u32) -> Self {
        Self::of(18, file.path_hash, region.into())
    }

    /// Which members a file's types of one name have.
    pub fn members(file: &File, type_name: u64) -> Self {
        Self::of(3, file.path_hash, type_name)
    }

    /// Which modules a file names.
    pub fn imports(file: &File) -> Self {
        Self::of(4, file.path_hash, 0)
    }

    /// Whether a file or folder exists.
    pub fn path(path: &str) -> Self {
        Self::of(5, 0, hash(path))
    }

    /// Which files and folders have this last path segment.
    pub fn file_name(name: &str) -> Self {
        Self::of(6, 0, hash(name))
    }

    /// Which files define a name in a shared namespace.
    pub fn global(namespace: u64, name: u64) -> Self {
        Self::of(7, namespace, name)
    }

    /// Which files contribute to a namespace.
    pub fn namespace(namespace: u64) -> Self {
        Self::of(8, namespace, 0)
    }

    /// Which files make one `Addition` to a type, among those that can extend the types of `home`.
    pub fn extension(home: &File, addition: u64) -> Self {
        let package = home.namespace(ScopeId::FILE).filter(|_| !home.shares_namespaces());
        Self::of(9, package.unwrap_or(home.root_namespace()), addition)
    }

    /// Which files, among those that `from` can see, add a member of this name to a type from outside it.
    pub fn extender(from: &File, name: u64) -> Self {
        Self::of(30, from.root_namespace(), name)
    }

    /// Which files import on behalf of others.
    pub fn shared_imports(from: &File) -> Self {
        Self::of(47, from.root_namespace(), 0)
    }

    /// Which files have an interface with a method, or an embedded interface, of this name.
    pub fn interface_part(adapter: &Adapter, name: u64) -> Self {
        Self::of(10, hash(adapter.name), name)
    }

    /// Which symbols have this name, anywhere.
    pub fn same_named(name: u64) -> Self {
        Self::of(11, 0, name)
    }

    /// Which files pass arguments to, or store values in, something of this name.
    pub fn flows(adapter: &Adapter, name: u64) -> Self {
        Self::of(12, hash(adapter.name), name)
    }

    /// The code in which one file passes arguments to something of this name, or registers listeners under it.
    pub fn flows_in(file: &File, name: u64) -> Self {
        Self::of(13, file.path_hash, name)
    }

    /// The code in which one file stores values in something of this name.
    pub fn stores_in(file: &File, name: u64) -> Self {
        Self::of(19, file.path_hash, name)
    }

    /// Which files have a type with a member of this name.
    pub fn member(adapter: &Adapter, name: u64) -> Self {
        Self::of(14, hash(adapter.name), name)
    }

    /// Which files have a property of this name.
    pub fn property(adapter: &Adapter, name: u64) -> Self {
        Self::of(15, hash(adapter.name), name)
    }

    /// Which files register listeners under this key.
    pub fn listeners(adapter: &Adapter, key: u64) -> Self {
        Self::of(16, hash(adapter.name), key)
    }

    /// Which files register listeners under this key for just their folder.
    pub fn listeners_in(adapter: &Adapter, folder: &str, key: u64) -> Self {
        Self::of(20, combine(hash(adapter.name), hash(folder)), key)
    }

    /// Which files bind a name at their top level.
    pub fn top_level(adapter: &Adapter, name: u64) -> Self {
        Self::of(21, hash(adapter.name), name)
    }

    /// Which files declare a module, by the hash of its full name.
    pub fn declared_module(name: u64) -> Self {
        Self::of(40, 0, name)
    }

    /// Which files include one that has this last path segment.
    pub fn includers(name: &str) -> Self {
        Self::of(41, 0, hash(name))
    }

    /// All routes and mounts, in every language.
    pub fn routes() -> Self {
        Self::of(17, 0, 0)
    }

    /// All of a file that can bear on a type elsewhere. This key and the next four only say whose server answers to doubt.
    pub fn surface(file: FileId) -> Self {
        Self::of(60, file.0.into(), 0)
    }

    /// The same, for a reader that passes nothing of it on.
    pub fn surface_mentioned(file: FileId) -> Self {
        Self::of(61, file.0.into(), 0)
    }

    /// The surface of any file in a package.
    pub fn package_surface(namespace: u64) -> Self {
        Self::of(62, namespace, 0)
    }

    /// The surface of any file that `from` could import.
    pub fn any_surface(from: &File) -> Self {
        Self::of(63, from.root_namespace(), 0)
    }

    /// The surface of any file that gives a supertype to a type of this name.
    pub fn type_named(from: &File, name: u64) -> Self {
        Self::of(64, from.root_namespace(), name)
    }

    /// The form in which reads are stored. A collision only links a file once more than it had to.
    pub fn short(self) -> u32 {
        self.0 as u32
    }
}

/// The keys under which other files find this one.
pub fn published_keys(file: &File) -> Vec<Key> {
    let mut keys = naming_keys(file);
    flow::published_keys(file, &mut keys);
    keys.sort_unstable();
    keys.dedup();
    keys
}

/// Those that imports look for.
pub fn path_keys(file: &File) -> impl Iterator<Item = Key> {
    folders_around(&file.path).chain([&*file.path]).map(Key::path).chain(file.path.split('/').map(Key::file_name))
}

/// Those that the lookup of a name or a member looks for.
pub fn naming_keys(file: &File) -> Vec<Key> {
    let facts = &file.facts;
    let mut keys = Vec::new();
    if let Some(package) = facts.package.filter(|_| file.shares_namespaces()) {
        keys.extend(namespace_steps(facts, file.root_namespace(), facts.name(package).text).map(Key::namespace));
    }
    for id in facts.def_ids().filter(|&id| facts[id].name != NameId::NONE) {
        let (def, name) = (&facts[id], facts.name(facts[id].name));
        match (def.kind, file.namespace(def.scope)) {
            (DefKind::Module, Some(outer)) => keys.extend(namespace_steps(facts, outer, name.text).map(Key::namespace)),
            (DefKind::Alias | DefKind::Glob | DefKind::Extension | DefKind::Route | DefKind::Test, _) => {}
            _ if file.adapter.spec.scopes.declared_first && !def.is(Flags::EXPORTED) => {}
            (_, Some(namespace)) => keys.push(Key::global(namespace, name.hash)),
            _ => {}
        }
    }
    if facts.defs.iter().any(Def::adds_members) {
        keys.extend(file.additions().map(|addition| Key::extension(file, addition)));
    }
    if file.adapter.spec.types.structural {
        keys.extend(file.interfaces_by_part().map(|(part, _)| Key::interface_part(file.adapter, part)));
    }
    if file.adapter.spec.types.extensions != Extensions::None {
        keys.extend(file.extender_names().map(|name| Key::extender(file, name)));
        let members = facts.def_ids().filter(|&id| facts[id].symbol == Some(id) && facts.owner_of(id).is_some());
        let own = members.filter(|&id| !file.extenders(facts.name(facts[id].name)).contains(&id));
        keys.extend(own.map(|id| Key::member(file.adapter, facts.name(facts[id].name).hash)));
    }
    if file.adapter.spec.modules.declared {
        keys.extend(declared_modules(file).map(|(name, _)| Key::declared_module(name)));
    }
    if file.adapter.spec.modules.inclusion {
        keys.extend(julia_includes::published_keys(file));
    }
    if file.adapter.spec.modules.shared_imports.is_some() && facts.defs.iter().any(|def| def.is(Flags::EXPORTED)) {
        keys.push(Key::shared_imports(file));
    }
    keys
}

/// The keys that read differently now that a file has come, gone or been edited.
pub fn changed_keys(before: Option<&File>, after: Option<&File>) -> Vec<Key> {
    let [before, after] = [before, after].map(|file| file.map(fingerprints).unwrap_or_default());
    let differs = |key: &&Key| before.get(key) != after.get(key);
    before.keys().chain(after.keys()).filter(differs).copied().collect()
}

fn fingerprints(file: &File) -> FxHashMap<Key, u64> {
    let facts = &file.facts;
    let mut prints: FxHashMap<Key, u64> = FxHashMap::default();
    let mut add = |key: Key, print: u64| {
        let all = prints.entry(key).or_default();
        *all = combine(*all, print);
    };
    path_keys(file).chain(published_keys(file)).for_each(|key| add(key, 0));
    flow::fingerprints(file, &mut add);
    if file.adapter.spec.modules.explicit_exports {
        top_level_names(file).for_each(|name| add(Key::top_level(file.adapter, name), 0));
    }
    for region in &facts.regions {
        add(Key::region(file, region.key), region.values.into());
        add(Key::region_text(file, region.key), region.text.into());
    }
    for site in facts.sites.iter().filter(|site| matches!(site.lookup, Lookup::Module)) {
        add(Key::imports(file), facts.name(site.name).hash);
    }
    if file.adapter.spec.types.structural {
        for (part, interfaces) in file.interfaces_by_part() {
            interfaces.iter().for_each(|&id| add(Key::interface_part(file.adapter, part), facts[id].digest.into()));
        }
    }
    let package = facts.package.map_or(0, |package| facts.name(package).hash);
    for id in facts.def_ids().filter(|&id| facts[id].name != NameId::NONE) {
        let (def, name) = (&facts[id], facts.name(facts[id].name));
        // What a function keeps to itself is covered by its region.
        if def.symbol.is_some() || facts.owner_of(id).is_some() || !is_in_function(file, id) {
            let place = combine(u64::from(def.key) << 32 | u64::from(def.digest), place_of(file, id));
            add(Key::binding(file, name.hash), combine(place, package ^ def.flags.bits()));
        }
        if def.symbol == Some(id) {
            add(Key::same_named(name.hash), def.key.into());
        }
        if let Some(owner) = facts.owner_of(id) {
            add(Key::members(file, facts.name(facts[owner].name).hash), name.hash);
        }
    }
    prints
}

fn is_in_function(file: &File, def: DefId) -> bool {
    let facts = &file.facts;
    facts.scopes_from(facts[def].scope).any(|scope| facts.kind_of_scope(scope).is_some_and(DefKind::is_callable))
}

/// Tells apart equal definitions that sit in different scopes or functions.
fn place_of(file: &File, def: DefId) -> u64 {
    let facts = &file.facts;
    let owners = facts.scopes_from(facts[def].scope).map(|scope| facts[scope].owner);
    let names = owners.map(|owner| owner.map_or(0, |owner| facts.name(facts[owner].name).hash));
    names.fold(facts[def].region.into(), combine)
}
