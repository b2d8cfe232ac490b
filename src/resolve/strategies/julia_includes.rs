//! Modules whose code is spread over the files that they include.

use crate::base::path::name_of;
use crate::ir::facts::{DefKind, Flags, Name, NameId, ScopeId, Site, WantedKind};
use crate::resolve::db::file::File;
use crate::resolve::db::keys::Key;
use crate::resolve::linker::Linker;
use crate::resolve::names::lexical::{Defs, NameQuery};
use crate::resolve::value::{Candidates, DefRef, Library, LibrarySort, Module, Value};

/// A scope in any file.
pub type Place<'p> = (&'p File, ScopeId);

fn includes(file: &File) -> impl Iterator<Item = &Site> {
    file.module_sites().filter(|site| !site.want.is_for_modules())
}

/// The keys under which a file is found by those that it includes, and by the rest of the module that includes it.
pub fn published_keys(file: &File) -> impl Iterator<Item = Key> {
    let facts = &file.facts;
    let names = facts.bound_in(ScopeId::FILE).iter().map(|&id| facts[id].name).filter(|&name| name != NameId::NONE);
    let names = names.map(|name| Key::global(file.root_namespace(), facts.name(name).hash));
    names.chain(includes(file).map(|site| Key::includers(name_of(facts.name(site.name).text))))
}

pub fn is_module_scope(file: &File, scope: ScopeId) -> bool {
    scope == ScopeId::FILE || file.facts.kind_of_scope(scope) == Some(DefKind::Module)
}

impl<'p> Linker<'p> {
    /// Looks a name up in all parts of the module that a scope is part of.
    pub fn in_whole_module(&mut self, file: &'p File, scope: ScopeId, query: NameQuery<'p>) -> Candidates<'p> {
        let home = self.home_of((file, scope));
        let mut defs = self.bound_in_parts(home, query.name);
        defs.retain(|def| !def.is(Flags::HIDDEN) && self.suits(*def, query.want));
        let module = home.0.facts[home.1].owner.map(|id| DefRef { file: home.0, id });
        defs.extend(module.filter(|module| defs.is_empty() && module.name() == query.name));
        let mut candidates = self.candidates_of_bindings(&defs, query.want);

        // Functions that share a type's name construct it, so a mere mention means the type.
        let is_called = matches!(query.want, WantedKind::Function | WantedKind::Arity(_));
        if !is_called && candidates.found.iter().any(|found| found.def.kind.has_members()) {
            candidates.found.retain(|found| found.def.kind.has_members());
        }
        // Beside an import from a library, functions only add cases to the library's, and most calls reach none of them.
        let is_standard = |value: &Value| matches!(value, Value::Library(Library { sort: LibrarySort::Standard, .. }));
        if candidates.others.iter().any(is_standard) {
            candidates.found.clear();
        }
        let is_shared = !candidates.found.is_empty() && !candidates.others.is_empty();
        candidates.guessed_if(is_shared).non_empty().unwrap_or_else(|| self.through_shared_globs(home, query))
    }

    /// The module that lies `levels` above the one that holds a scope.
    pub fn including_module(&mut self, (file, scope): Place<'p>, levels: u8) -> Option<Place<'p>> {
        let (file, scope) = self.home_of((file, file.facts.scopes_from(scope).find(|&it| is_module_scope(file, it))?));
        match levels.checked_sub(1) {
            Some(levels) => self.including_module((file, file.facts[scope].parent?), levels),
            None => Some((file, scope)),
        }
    }

    /// A wildcard brings in only the names that its module lists.
    fn through_shared_globs(&mut self, home: Place<'p>, query: NameQuery<'p>) -> Candidates<'p> {
        for glob in self.bound_in_parts(home, self.glob) {
            let Some(value) = glob.value else { continue };
            for source in self.eval(glob.file, value).iter() {
                let &Value::Module(Module::Scope(file, scope)) = source else { continue };
                if self.bound_in_parts((file, scope), query.name).iter().any(|def| def.is(Flags::EXPORTED))
                    && let Some(candidates) = self.through_glob(glob, query).non_empty()
                {
                    return candidates;
                }
            }
        }
        Candidates::default()
    }

    fn bound_in_parts(&mut self, home: Place<'p>, name: Name) -> Defs<'p> {
        let mut defs: Defs = self.bound(home.0, home.1, name).collect();
        let key = Key::global(home.0.root_namespace(), name.hash);
        for part in self.publishers_near(key, home.0).filter(|part| !std::ptr::eq(*part, home.0)) {
            let (file, scope) = self.home_of((part, ScopeId::FILE));
            if std::ptr::eq(file, home.0) && scope == home.1 {
                defs.extend(self.bound(part, ScopeId::FILE, name));
            }
        }
        defs
    }

    /// The module, or the outermost file, whose code a scope is. Of several that include a file, the first counts.
    fn home_of(&mut self, (file, scope): Place<'p>) -> Place<'p> {
        if scope != ScopeId::FILE {
            return (file, scope);
        }
        let search = |linker: &mut Self| {
            let includer = linker.includer_of(file);
            includer.map_or((file, scope), |includer| linker.home_of(includer))
        };
        self.once_as_written(|memory| &mut memory.homes, file.path_hash, || (file, scope), search)
    }

    fn includer_of(&mut self, included: &'p File) -> Option<Place<'p>> {
        let (name, is_included) = (name_of(&included.path), |file: &File| std::ptr::eq(file, included));
        for file in self.publishers_near(Key::includers(name), included) {
            self.read_in(file, || Key::imports(file));
            self.read_in(file, || Key::region(file, 0));
            for site in includes(file).filter(|site| name_of(file.facts.name(site.name).text) == name) {
                if matches!(self.module_at(file, site)[..], [Value::Module(Module::Scope(it, _))] if is_included(it)) {
                    return Some((file, file.facts.scopes_from(site.scope).find(|&it| is_module_scope(file, it))?));
                }
            }
        }
        None
    }
}
