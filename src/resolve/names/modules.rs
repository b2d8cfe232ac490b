//! Modules, and what they export.

use super::kinds::is_excepted;
use super::lexical::{Defs, NameQuery};
use super::unresolved::Unresolved;
use crate::base::combine;
use crate::ir::facts::{DefKind, Expr, Flags, Name, ScopeId, Site, WHOLE, WantedKind};
use crate::language::modules::{Resolved, Resolver, Tree};
use crate::language::spec::{MemberScope, ModuleUnit, Rebinding};
use crate::resolve::db::barrels::globs_for;
use crate::resolve::db::file::{File, folder_namespace};
use crate::resolve::db::keys::Key;
use crate::resolve::linker::Linker;
use crate::resolve::value::{Candidate, Candidates, DefRef, Library, LibrarySort, Module, Value, Values};

impl Tree for Linker<'_> {
    fn has_file(&mut self, path: &str) -> bool {
        self.read(Key::path(path));
        self.program.id_of(path).is_some()
    }

    fn has_folder(&mut self, path: &str) -> bool {
        self.read(Key::path(path));
        self.program.has_folder(path)
    }

    fn files_named(&mut self, name: &str) -> Vec<String> {
        self.read(Key::file_name(name));
        self.program.paths_named(name)
    }

    fn folders_named(&mut self, name: &str) -> Vec<String> {
        self.read(Key::file_name(name));
        self.program.folders_named(name)
    }

    fn has_import(&mut self, path: &str, specifier: &str) -> bool {
        let Some(file) = self.program.file_at(path) else { return false };
        self.read_in(file, || Key::imports(file));
        file.module_sites().any(|site| file.facts.name(site.name).text == specifier)
    }
}

impl<'p> Linker<'p> {
    fn ask_resolver(&mut self, ask: impl FnOnce(&dyn Resolver, &mut dyn Tree) -> Resolved) -> Resolved {
        self.program.resolver(self.file.adapter).map_or(Resolved::Missing, |resolver| ask(resolver, self))
    }

    /// `None` where the resolver knows of no such module.
    fn module_of(&mut self, resolved: Resolved, name: Name<'p>) -> Option<Values<'p>> {
        let module = match resolved {
            Resolved::File(path) => {
                let file = self.program.file_at(&path)?;
                let mut values = Values::from(Value::Module(Module::Scope(file, ScopeId::FILE)));
                let whole = self.whole_export(file, WantedKind::Value);
                values.absorb(self.values_of(&whole));
                return Some(values);
            }
            Resolved::Folder(path) if self.rules.modules.unit == ModuleUnit::Folder => {
                Module::Namespace(folder_namespace(self.file.adapter, &path))
            }
            Resolved::Folder(path) => Module::Folder(path.into()),
            Resolved::Library => {
                let top = name.text.split(['.', '/', ':']).next().unwrap_or_default();
                let is_standard = self.rules.library.modules.iter().any(|module| module == top);
                return Some(
                    Value::library(name, if is_standard { LibrarySort::Standard } else { LibrarySort::Item }).into(),
                );
            }
            Resolved::Unresolved(candidates) => return Some(Unresolved::module(candidates).into()),
            Resolved::Missing => return None,
        };
        Some(Value::Module(module).into())
    }

    /// The module that a site's specifier names.
    pub fn module_at(&mut self, file: &'p File, site: &Site) -> Values<'p> {
        let specifier = file.facts.name(site.name);
        let owners = file.facts.scopes_from(site.scope).filter_map(|scope| Some(&file.facts[file.facts[scope].owner?]));
        let mut modules: Vec<_> =
            owners.filter(|it| it.kind == DefKind::Module).map(|it| file.facts.name(it.name).text).collect();
        modules.reverse();
        let resolved =
            self.ask_resolver(|resolver, tree| resolver.resolve_within(tree, &file.path, &modules, specifier.text));
        self.module_of(resolved, specifier).unwrap_or_else(|| Unresolved::module(Vec::new()).into())
    }

    /// The module that lies `levels` above the one that holds `scope`.
    pub fn module_above(&mut self, file: &'p File, scope: ScopeId, levels: u8) -> Values<'p> {
        if self.rules.modules.inclusion {
            let module = self.including_module((file, scope), levels);
            return module.map_or(Value::Unknown, |(file, scope)| Value::Module(Module::Scope(file, scope))).into();
        }
        let is_module =
            |&scope: &ScopeId| scope == ScopeId::FILE || file.facts.kind_of_scope(scope) == Some(DefKind::Module);
        if let Some(scope) = file.facts.scopes_from(scope).filter(is_module).nth(levels.into()) {
            return Value::Module(Module::Scope(file, scope)).into();
        }
        if self.rules.scopes.members == MemberScope::Nested {
            return Value::Module(Module::Namespace(file.root_namespace())).into();
        }
        let resolved = self.ask_resolver(|resolver, tree| resolver.parent(tree, &file.path));
        self.module_of(resolved, Name::new("")).unwrap_or_else(Values::unknown)
    }

    /// What a name means without an import: a package that the project depends on, or the root of a namespace.
    pub fn ambient(&mut self, query: NameQuery<'p>) -> Option<Candidates<'p>> {
        let file = query.from;
        if file.shares_namespaces()
            && file.id.is_some()
            && let Some(global) = self.in_namespace(file.root_namespace(), query).non_empty()
        {
            return Some(global);
        }
        let resolved = self.ask_resolver(|resolver, tree| resolver.ambient(tree, &file.path, query.name.text));
        // What is called or built in is no module, whatever a manifest leaves open.
        if matches!(resolved, Resolved::Unresolved(_))
            && (matches!(query.want, WantedKind::Function | WantedKind::Macro) || self.in_stub(query).is_some())
        {
            return None;
        }
        self.module_of(resolved, query.name).map(Candidates::from)
    }

    pub fn in_stub(&mut self, query: NameQuery<'p>) -> Option<Candidates<'p>> {
        let stub = self.stub?;
        let bound = self.bound(stub, ScopeId::FILE, query.name);
        let bound: Defs = bound.filter(|def| self.suits(*def, query.want)).collect();
        self.candidates_of_bindings(&bound, query.want).non_empty()
    }

    pub fn in_library(&mut self, library: Library<'p>, query: NameQuery<'p>) -> Candidates<'p> {
        match library.sort {
            LibrarySort::Standard => {
                let standard = self.in_stub(query);
                let mut candidates =
                    standard.unwrap_or_else(|| Value::library(query.name, LibrarySort::Standard).into());
                // A project may have packages of its own below the standard library's.
                let inner = combine(combine(query.from.root_namespace(), library.name.hash), query.name.hash);
                if candidates.found.is_empty() && query.from.shares_namespaces() && self.is_namespace(inner) {
                    candidates.others.add(Value::Module(Module::Namespace(inner)));
                }
                candidates
            }
            // A loader makes the namespace that no file declares, and a project may add to a library's.
            LibrarySort::Unbound
                if self.rules.modules.autoloaded && library.name.text.starts_with(char::is_uppercase) =>
            {
                let added = Some(self.in_library_type(library.name, query)).filter(|it| !it.found.is_empty());
                added.unwrap_or_else(|| Value::library(query.name, library.sort).into())
            }
            LibrarySort::Item | LibrarySort::Unbound => Value::library(query.name, library.sort).into(),
            LibrarySort::Instance => self.in_library_type(library.name, query),
            // A library's container may well hold the project's values.
            LibrarySort::MemberOf(_) => Candidates::unknown(),
        }
    }

    pub fn in_module(&mut self, module: &Module<'p>, query: NameQuery<'p>) -> Candidates<'p> {
        match *module {
            Module::Folder(ref folder) => self.submodule(folder, query.name).unwrap_or_default(),
            Module::Namespace(namespace) => self.in_namespace(namespace, query).non_empty().unwrap_or_else(|| {
                let is_root = namespace == query.from.root_namespace();
                if let Some(built_in) = is_root.then(|| self.in_stub(query)).flatten() {
                    return built_in;
                }
                // Libraries may add to a namespace, but not to a folder.
                let is_open = query.from.shares_namespaces();
                if is_open { Value::library(query.name, LibrarySort::Unbound).into() } else { Candidates::default() }
            }),
            Module::Scope(file, scope) => {
                let exported = self.exported(file, scope, query);
                let is_known = !exported.found.is_empty() || exported.others.iter().any(is_definite);
                if is_known || scope != ScopeId::FILE {
                    return exported;
                }
                if self.rules.modules.default_export.as_deref() == Some(query.name.text) {
                    return self
                        .whole_export(file, query.want)
                        .non_empty()
                        .unwrap_or(Value::Module(module.clone()).into());
                }
                self.submodule(&file.path, query.name).unwrap_or(exported)
            }
        }
    }

    fn submodule(&mut self, parent: &str, name: Name<'p>) -> Option<Candidates<'p>> {
        let resolved = self.ask_resolver(|resolver, tree| resolver.child(tree, parent, name.text));
        self.module_of(resolved, name).map(Candidates::from)
    }

    pub fn whole_export(&mut self, file: &'p File, want: WantedKind) -> Candidates<'p> {
        if !self.rules.modules.explicit_exports {
            return Candidates::default();
        }
        let whole: Defs = self.bound(file, ScopeId::FILE, Name::new(WHOLE)).collect();
        self.candidates_of_bindings(&whole, want)
    }

    fn exported(&mut self, file: &'p File, scope: ScopeId, query: NameQuery<'p>) -> Candidates<'p> {
        if self.rules.scopes.rebinding == Rebinding::Sequence {
            return self.in_sequence(file, scope, None, query);
        }
        if self.rules.modules.inclusion {
            return self.in_whole_module(file, scope, query);
        }
        let required = if self.rules.modules.explicit_exports { Flags::EXPORTED } else { Flags::empty() };
        let bound = self.bound(file, scope, query.name).filter(|def| def.flags.contains(required));
        let bound: Defs = bound.filter(|def| self.suits(*def, query.want)).collect();
        let bound = self.reaching(bound, u32::MAX - 1, self.rules.modules.explicit_exports);
        let own = self.candidates_of_bindings(&bound, query.want).non_empty();
        own.unwrap_or_else(|| self.through_globs(file, scope, query, Flags::empty(), required))
    }

    /// Looks through those wildcard imports of a scope that hold at a site within it.
    pub fn through_globs_at(&mut self, scope: ScopeId, site: &Site, query: NameQuery<'p>) -> Candidates<'p> {
        if !self.rules.modules.ordered_imports {
            return self.through_globs(query.from, scope, query, Flags::HIDDEN, Flags::empty());
        }
        let holds = |glob: &DefRef| glob.declaration.end <= site.at;
        // Each may depend on those before it. Taken in order, they make no long chain of reasoning.
        for source in self.bound(query.from, scope, self.glob).filter(holds).filter_map(|glob| glob.value) {
            if let Expr::Site(source) = source {
                self.candidates(query.from, source);
            }
        }
        self.through_some_globs(query.from, scope, query, &holds)
    }

    pub fn through_globs(
        &mut self,
        file: &'p File,
        scope: ScopeId,
        query: NameQuery<'p>,
        forbidden: Flags,
        required: Flags,
    ) -> Candidates<'p> {
        self.through_some_globs(file, scope, query, &|glob| glob.flags.contains(required) && !glob.is(forbidden))
    }

    /// Looks through a scope's wildcard imports, the last one first.
    fn through_some_globs(
        &mut self,
        file: &'p File,
        scope: ScopeId,
        query: NameQuery<'p>,
        counts: &dyn Fn(&DefRef) -> bool,
    ) -> Candidates<'p> {
        let modules = &self.rules.modules;
        let is_private = modules.private_prefix.as_ref().is_some_and(|prefix| query.name.text.starts_with(prefix));
        if modules.default_export.as_deref() == Some(query.name.text) {
            return Candidates::default();
        }
        let mut possible = Candidates::default();
        let globs = globs_for(self, file, scope, query.name).into_iter().filter(|glob| counts(glob));
        for glob in globs.rev().filter(|glob| !is_private || glob.is(Flags::WHOLE)) {
            let candidates = self.through_glob(glob, query);
            if !candidates.found.is_empty() || candidates.others.iter().any(is_definite) {
                return candidates;
            }
            if let Some(unresolved) = Unresolved::among(&candidates.others) {
                possible = unresolved.speculative().into();
            } else if !candidates.is_empty() && possible.is_empty() {
                possible = Value::library(query.name, LibrarySort::Unbound).into();
            }
        }
        possible
    }

    /// What a module's own code means by a name, which a file that is a part of the module shares.
    fn seen_within(&mut self, file: &'p File, scope: ScopeId, query: NameQuery<'p>) -> Candidates<'p> {
        let bound = self.bound(file, scope, query.name);
        let bound: Defs = bound.filter(|def| !def.is(Flags::HIDDEN) && self.suits(*def, query.want)).collect();
        let own = self.candidates_of_bindings(&bound, query.want).non_empty();
        own.unwrap_or_else(|| self.through_globs(file, scope, query, Flags::HIDDEN, Flags::empty()))
    }

    pub fn through_glob(&mut self, glob: DefRef<'p>, query: NameQuery<'p>) -> Candidates<'p> {
        if is_excepted(glob, query.name.hash, query.want) {
            return Candidates::default();
        }
        // Wildcards often form cycles and diamonds, so each is followed once in the course of one lookup.
        let is_outermost = !self.open_globs.contains_key(&query.name.hash);
        if !self.open_globs.entry(query.name.hash).or_default().globs.insert(glob) {
            return Candidates::default();
        }
        let sources = glob.value.map_or_else(Values::unknown, |value| self.eval(glob.file, value));
        let mut candidates = Candidates::default().guessed_if(sources.is_guess && self.rules.modules.declared);
        let has_singleton = sources.iter().any(|it| matches!(it, Value::Instance(of) if of.def.is(Flags::SINGLETON)));
        for source in sources.iter() {
            let found = match source {
                Value::Type(companion) if has_singleton && companion.def.kind != DefKind::Enum => continue,
                Value::Module(Module::Namespace(namespace)) if self.rules.modules.outer_visible => {
                    Some(self.in_namespace(*namespace, query)).filter(|candidates| !candidates.found.is_empty())
                }
                Value::Library(Library { sort: LibrarySort::Standard, .. }) => self.in_stub(query),
                Value::Library(_) => None,
                Value::Module(Module::Scope(file, scope)) if glob.is(Flags::WHOLE) && !glob.is(Flags::EXPORTED) => {
                    self.deeper(|linker| linker.seen_within(file, *scope, query))
                }
                Value::Function(template) if glob.is(Flags::MEMBER) => {
                    self.read_body(template.def);
                    let DefRef { file, .. } = template.def;
                    template.def.inner.and_then(|scope| self.deeper(|linker| linker.seen_within(file, scope, query)))
                }
                Value::Type(of) if glob.is(Flags::MEMBER) => {
                    let bound: Defs =
                        of.def.inner.into_iter().flat_map(|it| self.bound(of.def.file, it, query.name)).collect();
                    let own = bound.into_iter().filter(|def| self.suits(*def, query.want));
                    let found =
                        own.map(|def| Candidate { receiver: Some(source.clone()), ..Candidate::plain(def) }).collect();
                    Some(Candidates { found, ..Candidates::default() })
                }
                Value::Module(Module::Scope(file, scope))
                    if !self
                        .open_globs
                        .entry(query.name.hash)
                        .or_default()
                        .modules
                        .insert((file.path_hash, *scope)) =>
                {
                    continue;
                }
                _ => self.deeper(|linker| linker.member(source, query)),
            };
            candidates.absorb(found.unwrap_or_else(Candidates::unknown));
        }
        if is_outermost {
            self.open_globs.remove(&query.name.hash);
        }
        candidates
    }
}

/// Whether a lookup has really found something, as opposed to something that may exist.
pub fn is_definite(value: &Value) -> bool {
    !matches!(
        value,
        Value::Unknown
            | Value::Unresolved(_)
            | Value::Library(Library { sort: LibrarySort::Unbound | LibrarySort::MemberOf(_), .. })
    )
}
