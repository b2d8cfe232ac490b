//! Modules that are found by the names which they declare, wherever their files lie.

use crate::base::path::shared_segments;
use crate::ir::facts::{DefId, DefKind, Expr, Lookup, Name, ScopeId, Site};
use crate::resolve::db::file::{File, namespace_steps};
use crate::resolve::db::keys::Key;
use crate::resolve::linker::Linker;
use crate::resolve::value::{Candidate, Candidates, DefRef, LibrarySort, Module, Value};

/// Of several files that declare one module the nearest is guessed, and it is among this many neighbours in path order.
const MAX_DECLARING_FILES: usize = 16;

/// The hashes of the full names of the modules in a file, each with its definition unless it is the file itself.
pub fn declared_modules(file: &File) -> impl Iterator<Item = (u64, Option<DefId>)> {
    let facts = &file.facts;
    let own = facts.package.map(|name| (inside(file, file.root_namespace(), facts.name(name).text), None));
    let inner = facts.def_ids().filter(|&id| is_module(file, id)).map(|id| (full_name(file, id), Some(id)));
    own.into_iter().chain(inner)
}

fn is_module(file: &File, id: DefId) -> bool {
    match file.facts[id].kind {
        DefKind::Module => true,
        DefKind::Interface => file.facts.package.is_none(),
        _ => false,
    }
}

fn inside(file: &File, outer: u64, path: &str) -> u64 {
    namespace_steps(&file.facts, outer, path).last().unwrap_or(outer)
}

fn full_name(file: &File, module: DefId) -> u64 {
    let def = &file.facts[module];
    // What lies around an included file is not written in it, so there each module goes by its own name.
    let outer = if file.adapter.spec.modules.inclusion { ScopeId::FILE } else { def.scope };
    inside(file, name_around(file, outer), file.facts.name(def.name).text)
}

/// The full name of the module that holds a scope.
fn name_around(file: &File, scope: ScopeId) -> u64 {
    let facts = &file.facts;
    let modules = facts.scopes_from(scope).filter_map(|scope| facts[scope].owner).filter(|&id| is_module(file, id));
    let names: Vec<_> = modules.map(|id| facts.name(facts[id].name).text).collect();
    names.into_iter().rev().fold(file.root_namespace(), |outer, name| inside(file, outer, name))
}

impl<'p> Linker<'p> {
    /// `None` unless the site names a module in this way.
    pub fn declared_module(&mut self, file: &'p File, site: &'p Site) -> Option<Candidates<'p>> {
        let wanted = self.name_meant(file, site)?;
        let key = Key::declared_module(wanted);
        self.read(key);
        let mut files: Vec<_> = self.program.publishers_near(key, file, MAX_DECLARING_FILES).collect();
        let nearness = |other: &File| shared_segments(&other.path, &file.path);
        let nearest = files.iter().map(|other| nearness(other)).max();
        let is_guess = files.len() > 1 && !files.iter().any(|other| std::ptr::eq(*other, file));
        files.retain(|other| Some(nearness(other)) == nearest);

        let mut candidates = Candidates::default().guessed_if(is_guess);
        for other in files {
            for (_, id) in declared_modules(other).filter(|(name, _)| *name == wanted) {
                let Some(id) = id else {
                    candidates.others.add(Value::Module(Module::Scope(other, ScopeId::FILE)));
                    continue;
                };
                self.read_header(DefRef { file: other, id });
                candidates.found.push(Candidate::plain(DefRef { file: other, id }));
            }
        }
        let name = file.facts.name(site.name);
        let is_standard = self.rules.library.modules.iter().any(|module| module == name.text);
        let sort = if is_standard { LibrarySort::Standard } else { LibrarySort::Item };
        let is_repeated = candidates.found.len() > 1;
        Some(candidates.guessed_if(is_repeated).non_empty().unwrap_or_else(|| Value::library(name, sort).into()))
    }

    /// The full name that a site stands for, once the file's own short names are written out.
    fn name_meant(&mut self, file: &'p File, site: &'p Site) -> Option<u64> {
        if !self.rules.modules.declared || !site.want.is_for_modules() {
            return None;
        }
        let (facts, text) = (&file.facts, file.facts.name(site.name).text);
        let outer = match site.lookup {
            Lookup::Member(Expr::Module(scope, 0)) => name_around(file, scope),
            Lookup::Member(Expr::Site(outer)) => self.deeper(|linker| linker.name_meant(file, &facts[outer]))??,
            Lookup::Module if self.rules.modules.short_names => {
                let (head, rest) = text.split_once('.').unwrap_or((text, ""));
                for (short, rest) in [(text, ""), (head, rest)] {
                    if let Some(def) = self.short_name(file, site, Name::new(short)) {
                        return Some(inside(file, self.deeper(|linker| linker.name_behind(def))??, rest));
                    }
                }
                file.root_namespace()
            }
            Lookup::Module => file.root_namespace(),
            _ => return None,
        };
        Some(inside(file, outer, text))
    }

    /// The latest alias or inner module of this name above a site.
    fn short_name(&mut self, file: &'p File, site: &Site, name: Name) -> Option<DefRef<'p>> {
        let is_above = |def: &DefRef| match def.kind {
            DefKind::Alias => def.declaration.end <= site.at,
            _ => is_module(file, def.id) && def.at < site.at,
        };
        file.facts.scopes_from(site.scope).find_map(|scope| self.bound(file, scope, name).rfind(is_above))
    }

    fn name_behind(&mut self, def: DefRef<'p>) -> Option<u64> {
        match def.value {
            Some(Expr::Site(site)) => self.name_meant(def.file, &def.file.facts[site]),
            Some(Expr::Module(scope, 0)) => Some(name_around(def.file, scope)),
            _ => is_module(def.file, def.id).then(|| full_name(def.file, def.id)),
        }
    }
}
