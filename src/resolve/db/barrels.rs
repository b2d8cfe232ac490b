//! A barrel is a module that exports all that many others do. Its table spares each user a look into every one of them.

use rustc_hash::FxHashMap;

use super::file::File;
use super::keys::Key;
use crate::ir::facts::{DefId, GLOB, Name, ScopeId, WHOLE};
use crate::resolve::linker::Linker;
use crate::resolve::names::lexical::Defs;
use crate::resolve::value::{DefRef, Module, Value};

/// With no more wildcards than this, following each is cheap, and fewer edits link the user again.
const FEW_GLOBS: usize = 32;

/// Which of a file's wildcards can bring in which name.
#[derive(Default)]
pub struct Barrel {
    by_name: FxHashMap<u64, Vec<DefId>>,
    /// Those that may bring in any: their module is not known, has wildcards itself, or is a value.
    open: Vec<DefId>,
}

impl Barrel {
    fn of<'p>(mut linker: Linker<'p>, file: &'p File) -> Self {
        let mut barrel = Self::default();
        for &glob in file.facts.bound(ScopeId::FILE, Name::new(GLOB)) {
            let sources = file.facts[glob].value.map(|value| linker.eval(file, value)).unwrap_or_default();
            match sources[..] {
                [Value::Module(Module::Scope(source, ScopeId::FILE))] if is_closed(source) => {
                    top_level_names(source).for_each(|name| barrel.by_name.entry(name).or_default().push(glob));
                }
                _ => barrel.open.push(glob),
            }
        }
        barrel
    }
}

fn is_closed(module: &File) -> bool {
    [GLOB, WHOLE].into_iter().all(|name| module.facts.bound(ScopeId::FILE, Name::new(name)).is_empty())
}

/// The hashes of the names that a file binds outside any function or type.
pub fn top_level_names(file: &File) -> impl Iterator<Item = u64> {
    let facts = &file.facts;
    facts.bound_in(ScopeId::FILE).iter().map(|&def| facts.name(facts[def].name).hash)
}

/// The wildcards of a scope that may bring in `name`, in source order.
pub fn globs_for<'p>(linker: &mut Linker<'p>, file: &'p File, scope: ScopeId, name: Name) -> Defs<'p> {
    let all = linker.bound(file, scope, linker.glob);
    let is_barrel =
        file.adapter.spec.modules.explicit_exports && scope == ScopeId::FILE && all.size_hint().0 > FEW_GLOBS;
    // A detached linker may be the one that is making the table.
    if !is_barrel || linker.is_detached {
        return all.collect();
    }
    // These few keys stand for all that the table has read. The root folder's changes when any file comes or goes.
    linker.read(Key::path(""));
    for name in [name, Name::new(GLOB), Name::new(WHOLE)] {
        linker.read(Key::top_level(file.adapter, name.hash));
    }
    let program = linker.program;
    let barrel = program.barrel(file, || Barrel::of(Linker::detached(program, file), file));
    let mut globs: Vec<_> = barrel.by_name.get(&name.hash).into_iter().flatten().chain(&barrel.open).copied().collect();
    globs.sort_by_key(|&glob| (file.facts[glob].at, glob));
    globs.dedup();
    globs.into_iter().map(|id| DefRef { file, id }).collect()
}
