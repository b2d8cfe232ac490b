//! The keys under which other files find a file.

use super::Key;
use crate::base::RelPath;
use crate::ir::facts::{Def, DefKind, Flags, NameId};
use crate::ir::wiring::{Reach, SignalFlags};
use crate::language::spec::{Extensions, Strategy};
use crate::resolve::db::File;
use crate::resolve::db::file::{
    calls_with_code, declared_modules, is_local_assignment, namespace_steps, supertype_names,
};

/// In order, each once.
pub fn published_keys(file: &File) -> Vec<Key> {
    let mut keys = naming_keys(file);
    keys.extend(listener_keys(file));
    keys.extend(file.facts.template.map(|_| Key::template(file.path.as_str())));
    // What a test passes or defines is no evidence of how the program runs, so only the test itself sees that.
    if !file.is_test {
        add_flow_keys(file, &mut keys);
    }
    keys.sort_unstable();
    keys.dedup();
    keys
}

/// Those that imports look for.
pub(super) fn path_keys(file: &File) -> impl Iterator<Item = Key> {
    file.path.parents().chain([&*file.path]).map(Key::path).chain(file.path.components().map(Key::file_name))
}

/// Those that the look-up of a name or a member looks for.
pub(super) fn naming_keys(file: &File) -> Vec<Key> {
    let (facts, spec) = (&file.facts, &file.adapter.spec);
    let mut keys = Vec::new();
    add_namespace_keys(file, &mut keys);
    if facts.defs.iter().any(Def::adds_members) {
        keys.extend(file.tables().additions().map(|addition| Key::extension(file.extensible_namespace(), addition)));
    }
    if spec.uses(Strategy::GoMethodSets) {
        keys.extend(file.tables().interfaces_by_part().map(|(part, _)| Key::interface_part(file.adapter, part)));
    }
    if spec.types.extensions != Extensions::None {
        let tables = file.tables();
        keys.extend(tables.extension_member_names().map(|name| Key::extension_member(file.adapter, name)));
        let members = facts.def_ids().filter(|&id| facts[id].symbol == Some(id) && facts.owner_of(id).is_some());
        let own = members.filter(|&id| !tables.extension_members(facts.name(facts[id].name)).contains(&id));
        keys.extend(own.map(|id| Key::member(file.adapter, facts.name(facts[id].name).hash)));
    }
    if spec.modules.declared {
        keys.extend(declared_modules(file).map(|(name, _)| Key::declared_module(name)));
    }
    if spec.uses(Strategy::JuliaIncludes) {
        keys.extend(inclusion_keys(file));
    }
    if spec.uses(Strategy::CsharpNamespaces) && facts.defs.iter().any(|def| def.is(Flags::EXPORTED)) {
        keys.push(Key::shared_imports(file.adapter));
    }
    keys
}

fn add_namespace_keys(file: &File, keys: &mut Vec<Key>) {
    let facts = &file.facts;
    if let Some(package) = facts.package.filter(|_| file.shares_namespaces()) {
        keys.extend(namespace_steps(facts, file.root_namespace(), facts.name(package).text).map(Key::namespace));
    }
    let has_locals = file.adapter.spec.uses(Strategy::LuaLocals);
    for def in facts.defs.iter().filter(|def| def.name != NameId::NONE) {
        let (name, Some(namespace)) = (facts.name(def.name), file.namespace(def.scope)) else { continue };
        match def.kind {
            DefKind::Module => keys.extend(namespace_steps(facts, namespace, name.text).map(Key::namespace)),
            DefKind::Alias | DefKind::Glob | DefKind::Extension | DefKind::Route | DefKind::Test | DefKind::Table => {}
            _ if has_locals && !def.is(Flags::EXPORTED) => {}
            _ => keys.push(Key::global(namespace, name.hash)),
        }
    }
}

/// Those by which a file is found by the files that it includes, and by the rest of the module that includes it.
fn inclusion_keys(file: &File) -> impl Iterator<Item = Key> {
    let facts = &file.facts;
    let names = file.top_level_names().map(|name| Key::global(file.root_namespace(), name));
    let includes = file.module_sites().filter(|site| site.is_include());
    names.chain(includes.map(|site| Key::includers(RelPath::new(facts.name(site.name).text).file_name())))
}

fn listener_keys(file: &File) -> impl Iterator<Item = Key> {
    file.facts.wiring.listeners.iter().filter_map(|listener| {
        let key = file.facts.name(listener.signal.key).hash;
        match listener.reach {
            Reach::Folder => Some(Key::listeners_below(file.adapter, file.path.parent(), key)),
            Reach::Project if !file.is_test => {
                let is_own = !listener.signal.flags.contains(SignalFlags::ANY_LANGUAGE);
                Some(Key::listeners(is_own.then_some(file.adapter), key))
            }
            Reach::Project | Reach::Scope => None,
        }
    })
}

fn add_flow_keys(file: &File, keys: &mut Vec<Key>) {
    let (facts, adapter) = (&file.facts, file.adapter);
    keys.extend((!facts.wiring.routing.endpoints.is_empty()).then(Key::routes));
    keys.extend((!facts.wiring.routing.mounts.is_empty()).then(|| Key::mounts(adapter)));
    keys.extend((!facts.wiring.models.is_empty()).then(|| Key::models(adapter)));
    keys.extend(facts.tables().map(|table| Key::table(facts.name(facts[table].name).text)));
    let called = calls_with_code(facts).map(|(_, callee)| callee.name);
    let assigned = facts.wiring.assignments.iter().filter(|it| !is_local_assignment(it)).map(|it| it.name);
    keys.extend(called.chain(assigned).map(|name| Key::flows(adapter, facts.name(name).hash)));
    keys.extend(supertype_names(file).map(|(name, _)| Key::subtypes(adapter, name)));
    for id in facts.def_ids().filter(|&id| adapter.spec.untyped.is_some() && file.is_listed_member(id)) {
        let name = facts.name(facts[id].name).hash;
        keys.push(Key::member(adapter, name));
        keys.extend((facts[id].kind == DefKind::Property).then(|| Key::property(adapter, name)));
    }
}
