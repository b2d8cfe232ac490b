//! Which keys an edit changes. Each key has a fingerprint of what it covers, and those of two versions are compared.

use rustc_hash::FxHashMap;

use super::published::{path_keys, published_keys};
use super::{Key, has_binding_key};
use crate::base::combine;
use crate::ir::facts::{DefId, NameId, OUTER_REGION, ScopeId};
use crate::ir::wiring::Table;
use crate::language::spec::Strategy;
use crate::resolve::db::File;
use crate::resolve::db::file::{calls_with_code, supertype_names};

/// The keys that read differently now that a file has come, gone or been edited.
pub fn changed_keys(before: Option<&File>, after: Option<&File>) -> Vec<Key> {
    let reordered = before.zip(after).filter(|&(before, after)| is_reordered(before, after));
    let order = reordered.map(|(file, _)| Key::order(file));
    let [before, after] = [before, after].map(|file| file.map(Fingerprints::of).unwrap_or_default().0);
    let differs = |key: &&Key| before.get(key) != after.get(key);
    before.keys().chain(after.keys()).filter(differs).copied().chain(order).collect()
}

/// Whether the definitions that both versions have are in another order. One that has come, gone or changed is left
/// out, since the key of its name has changed already. So adding a function does not link all readers of its file.
fn is_reordered(before: &File, after: &File) -> bool {
    let [before, after] = [before, after].map(|file| {
        let outer = |&&id: &&DefId| file.facts.region_of(file.facts[id].scope) == OUTER_REGION;
        let print = |&id: &DefId| combine(file.facts[id].digest.into(), file.facts.name(file.facts[id].name).hash);
        file.definitions_from(0).iter().filter(outer).map(print).collect::<Vec<_>>()
    });
    let mut surplus: FxHashMap<u64, isize> = FxHashMap::default();
    before.iter().for_each(|&print| *surplus.entry(print).or_default() += 1);
    after.iter().for_each(|&print| *surplus.entry(print).or_default() -= 1);
    let is_kept = |print: &&u64| surplus[*print] == 0;
    !before.iter().filter(is_kept).eq(after.iter().filter(is_kept))
}

#[derive(Default)]
struct Fingerprints(FxHashMap<Key, u64>);

impl Fingerprints {
    fn of(file: &File) -> Self {
        let (facts, mut prints) = (&file.facts, Self::default());
        // Of these it only matters that the file has them.
        path_keys(file).chain(published_keys(file)).for_each(|key| prints.add(key, 0));
        if file.adapter.spec.modules.explicit_exports {
            file.top_level_names().for_each(|name| prints.add(Key::top_level(file.adapter, name), 0));
        }
        for region in &facts.regions {
            prints.add(Key::region(file, region.key), region.values.into());
            prints.add(Key::region_text(file, region.key), region.text.into());
            prints.add(Key::whole_file(file), region.text.into());
        }
        for site in file.module_sites() {
            prints.add(Key::imports(file), facts.name(site.name).hash);
        }
        for signal in &facts.wiring.ambient {
            prints.add(Key::imports(file), facts.name(signal.key).hash);
        }
        prints.add_definitions(file);
        prints.add_wiring(file);
        prints
    }

    fn add(&mut self, key: Key, print: u64) {
        let all = self.0.entry(key).or_default();
        *all = combine(*all, print);
    }

    fn add_definitions(&mut self, file: &File) {
        let facts = &file.facts;
        if file.adapter.spec.uses(Strategy::GoMethodSets) {
            for (part, interfaces) in file.tables().interfaces_by_part() {
                let key = Key::interface_part(file.adapter, part);
                interfaces.iter().for_each(|&id| self.add(key, facts[id].digest.into()));
            }
        }
        for (supertype, id) in supertype_names(file) {
            self.add(Key::subtypes_in(file, supertype), combine(facts[id].digest.into(), place_of(file, id)));
        }
        let package = facts.package.map_or(0, |package| facts.name(package).hash);
        for id in facts.def_ids().filter(|&id| facts[id].name != NameId::NONE) {
            let (def, name) = (&facts[id], facts.name(facts[id].name));
            if has_binding_key(file, id) {
                let header = combine(u64::from(def.key) << 32 | u64::from(def.digest), place_of(file, id));
                self.add(Key::binding(file, name.hash), combine(header, package ^ def.flags.bits()));
            }
            if def.symbol == Some(id) {
                self.add(Key::same_named(name.hash), def.key.into());
            }
            if let Some(owner) = facts.owner_of(id) {
                self.add(Key::members(file, facts.name(facts[owner].name).hash), name.hash);
            }
        }
    }

    /// Each of these keys covers all the code around the places that it is about.
    fn add_wiring(&mut self, file: &File) {
        let (facts, wiring) = (&file.facts, &file.facts.wiring);
        let texts: FxHashMap<_, _> = facts.regions.iter().map(|region| (region.key, region.text)).collect();
        let around = |scope: ScopeId| {
            let region = facts.region_of(scope);
            combine(region.into(), texts.get(&region).copied().unwrap_or_default().into())
        };
        for (_, callee) in calls_with_code(facts) {
            self.add(Key::calls_in(file, facts.name(callee.name).hash), around(callee.scope));
        }
        for assignment in &wiring.assignments {
            self.add(Key::assignments_in(file, facts.name(assignment.name).hash), around(assignment.scope));
        }
        for listener in &wiring.listeners {
            let key = Key::listeners_in_file(file, facts.name(listener.signal.key).hash);
            self.add(key, combine(listener.caller.into(), around(listener.signal.scope)));
        }
        for mount in &wiring.routing.mounts {
            self.add(Key::mounts(file.adapter), combine(mount.place.rank.into(), around(mount.place.scope)));
        }
        for endpoint in &wiring.routing.endpoints {
            let route = combine(facts[endpoint.def].key.into(), endpoint.place.rank.into());
            self.add(Key::routes(), combine(route, around(endpoint.place.scope)));
        }
        for model in &wiring.models {
            let table =
                if let Table::Named(name) = model.table { facts.name(name).hash } else { around(ScopeId::FILE) };
            self.add(Key::models_in_file(file), combine(facts[model.class].key.into(), table));
        }
        for table in facts.tables() {
            self.add(Key::table(facts.name(facts[table].name).text), facts[table].key.into());
        }
    }
}

/// Tells apart equal definitions that sit in different scopes or functions.
fn place_of(file: &File, def: DefId) -> u64 {
    let facts = &file.facts;
    let owners = facts.scopes_from(facts[def].scope).map(|scope| facts[scope].owner);
    let names = owners.map(|owner| owner.map_or(0, |owner| facts.name(facts[owner].name).hash));
    names.fold(facts[def].region.into(), combine)
}
