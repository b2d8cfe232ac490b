//! Modules, and what they export.

use super::kinds::is_excepted;
use super::lexical::{Defs, Sought};
use super::unresolved::Unresolved;
use crate::base::combine;
use crate::ir::facts::{DefKind, Expr, Flags, Name, ScopeId, Site, WHOLE, Want};
use crate::language::modules::{Resolved, Resolver, Tree};
use crate::language::spec::{MemberScope, ModuleUnit, Rebinding};
use crate::resolve::db::barrels::globs_for;
use crate::resolve::db::file::{File, folder_namespace};
use crate::resolve::db::keys::Key;
use crate::resolve::db::stubs::stub_of;
use crate::resolve::linker::Linker;
use crate::resolve::value::{DefRef, Found, Library, LibrarySort, Meaning, Module, Value, Values};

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
                let whole = self.whole_export(file, Want::Value);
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
        let resolved = self.ask_resolver(|resolver, tree| resolver.resolve(tree, &file.path, specifier.text));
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
    pub fn ambient(&mut self, sought: Sought<'p>) -> Option<Meaning<'p>> {
        let file = sought.from;
        if file.shares_namespaces()
            && file.id.is_some()
            && let Some(global) = self.in_namespace(file.root_namespace(), sought).non_empty()
        {
            return Some(global);
        }
        let resolved = self.ask_resolver(|resolver, tree| resolver.ambient(tree, &file.path, sought.name.text));
        // What is called or built in is no module, whatever a manifest leaves open.
        if matches!(resolved, Resolved::Unresolved(_))
            && (matches!(sought.want, Want::Function | Want::Macro) || self.in_stub(sought).is_some())
        {
            return None;
        }
        self.module_of(resolved, sought.name).map(Meaning::from)
    }

    pub fn in_stub(&mut self, sought: Sought<'p>) -> Option<Meaning<'p>> {
        let stub = stub_of(self.file.adapter)?;
        let bound = self.bound(stub, ScopeId::FILE, sought.name);
        let bound: Defs = bound.filter(|def| self.suits(*def, sought.want)).collect();
        self.meaning_of_bindings(&bound, sought.want).non_empty()
    }

    pub fn in_library(&mut self, library: Library<'p>, sought: Sought<'p>) -> Meaning<'p> {
        match library.sort {
            LibrarySort::Standard => {
                let standard = self.in_stub(sought);
                let mut meaning = standard.unwrap_or_else(|| Value::library(sought.name, LibrarySort::Standard).into());
                // A project may have packages of its own below the standard library's.
                let inner = combine(combine(sought.from.root_namespace(), library.name.hash), sought.name.hash);
                if meaning.found.is_empty() && sought.from.shares_namespaces() && self.is_namespace(inner) {
                    meaning.others.add(Value::Module(Module::Namespace(inner)));
                }
                meaning
            }
            // A loader makes the namespace that no file declares, and a project may add to a library's.
            LibrarySort::Unbound
                if self.rules.modules.autoloaded && library.name.text.starts_with(char::is_uppercase) =>
            {
                let added = Some(self.in_library_type(library.name, sought)).filter(|it| !it.found.is_empty());
                added.unwrap_or_else(|| Value::library(sought.name, library.sort).into())
            }
            LibrarySort::Item | LibrarySort::Unbound => Value::library(sought.name, library.sort).into(),
            LibrarySort::Instance => self.in_library_type(library.name, sought),
            // A library's container may well hold the project's values.
            LibrarySort::MemberOf(_) => Meaning::unknown(),
        }
    }

    pub fn in_module(&mut self, module: &Module<'p>, sought: Sought<'p>) -> Meaning<'p> {
        match *module {
            Module::Folder(ref folder) => self.submodule(folder, sought.name).unwrap_or_default(),
            Module::Namespace(namespace) => self.in_namespace(namespace, sought).non_empty().unwrap_or_else(|| {
                let is_root = namespace == sought.from.root_namespace();
                if let Some(built_in) = is_root.then(|| self.in_stub(sought)).flatten() {
                    return built_in;
                }
                // Libraries may add to a namespace, but not to a folder.
                let is_open = sought.from.shares_namespaces();
                if is_open { Value::library(sought.name, LibrarySort::Unbound).into() } else { Meaning::default() }
            }),
            Module::Scope(file, scope) => {
                let exported = self.exported(file, scope, sought);
                let is_known = !exported.found.is_empty() || exported.others.iter().any(is_definite);
                if is_known || scope != ScopeId::FILE {
                    return exported;
                }
                if self.rules.modules.default_export.as_deref() == Some(sought.name.text) {
                    return self
                        .whole_export(file, sought.want)
                        .non_empty()
                        .unwrap_or(Value::Module(module.clone()).into());
                }
                self.submodule(&file.path, sought.name).unwrap_or(exported)
            }
        }
    }

    fn submodule(&mut self, parent: &str, name: Name<'p>) -> Option<Meaning<'p>> {
        let resolved = self.ask_resolver(|resolver, tree| resolver.child(tree, parent, name.text));
        self.module_of(resolved, name).map(Meaning::from)
    }

    pub fn whole_export(&mut self, file: &'p File, want: Want) -> Meaning<'p> {
        if !self.rules.modules.explicit_exports {
            return Meaning::default();
        }
        let whole: Defs = self.bound(file, ScopeId::FILE, Name::new(WHOLE)).collect();
        self.meaning_of_bindings(&whole, want)
    }

    fn exported(&mut self, file: &'p File, scope: ScopeId, sought: Sought<'p>) -> Meaning<'p> {
        if self.rules.scopes.rebinding == Rebinding::Sequence {
            return self.in_sequence(file, scope, None, sought);
        }
        if self.rules.modules.inclusion {
            return self.in_whole_module(file, scope, sought);
        }
        let required = if self.rules.modules.explicit_exports { Flags::EXPORTED } else { Flags::empty() };
        let bound = self.bound(file, scope, sought.name).filter(|def| def.flags.contains(required));
        let bound: Defs = bound.filter(|def| self.suits(*def, sought.want)).collect();
        let bound = self.reaching(bound, u32::MAX - 1, self.rules.modules.explicit_exports);
        let own = self.meaning_of_bindings(&bound, sought.want).non_empty();
        own.unwrap_or_else(|| self.through_globs(file, scope, sought, Flags::empty(), required))
    }

    /// Looks through those wildcard imports of a scope that hold at a site within it.
    pub fn through_globs_at(&mut self, scope: ScopeId, site: &Site, sought: Sought<'p>) -> Meaning<'p> {
        if !self.rules.modules.ordered_imports {
            return self.through_globs(sought.from, scope, sought, Flags::HIDDEN, Flags::empty());
        }
        let holds = |glob: &DefRef| glob.declaration.end <= site.at;
        // Each may depend on those before it. Taken in order, they make no long chain of reasoning.
        for source in self.bound(sought.from, scope, self.glob).filter(holds).filter_map(|glob| glob.value) {
            if let Expr::Site(source) = source {
                self.meaning(sought.from, source);
            }
        }
        self.through_some_globs(sought.from, scope, sought, &holds)
    }

    pub fn through_globs(
        &mut self,
        file: &'p File,
        scope: ScopeId,
        sought: Sought<'p>,
        forbidden: Flags,
        required: Flags,
    ) -> Meaning<'p> {
        self.through_some_globs(file, scope, sought, &|glob| glob.flags.contains(required) && !glob.is(forbidden))
    }

    /// Looks through a scope's wildcard imports, the last one first.
    fn through_some_globs(
        &mut self,
        file: &'p File,
        scope: ScopeId,
        sought: Sought<'p>,
        counts: &dyn Fn(&DefRef) -> bool,
    ) -> Meaning<'p> {
        let modules = &self.rules.modules;
        let is_private = modules.private_prefix.as_ref().is_some_and(|prefix| sought.name.text.starts_with(prefix));
        if modules.default_export.as_deref() == Some(sought.name.text) {
            return Meaning::default();
        }
        let mut possible = Meaning::default();
        let globs = globs_for(self, file, scope, sought.name).into_iter().filter(|glob| counts(glob));
        for glob in globs.rev().filter(|glob| !is_private || glob.is(Flags::WHOLE)) {
            let meaning = self.through_glob(glob, sought);
            if !meaning.found.is_empty() || meaning.others.iter().any(is_definite) {
                return meaning;
            }
            if let Some(unresolved) = Unresolved::among(&meaning.others) {
                possible = unresolved.speculative().into();
            } else if !meaning.is_empty() && possible.is_empty() {
                possible = Value::library(sought.name, LibrarySort::Unbound).into();
            }
        }
        possible
    }

    /// What a module's own code means by a name, which a file that is a part of the module shares.
    fn seen_within(&mut self, file: &'p File, scope: ScopeId, sought: Sought<'p>) -> Meaning<'p> {
        let bound = self.bound(file, scope, sought.name);
        let bound: Defs = bound.filter(|def| !def.is(Flags::HIDDEN) && self.suits(*def, sought.want)).collect();
        let own = self.meaning_of_bindings(&bound, sought.want).non_empty();
        own.unwrap_or_else(|| self.through_globs(file, scope, sought, Flags::HIDDEN, Flags::empty()))
    }

    pub fn through_glob(&mut self, glob: DefRef<'p>, sought: Sought<'p>) -> Meaning<'p> {
        if is_excepted(glob, sought.name.hash, sought.want) {
            return Meaning::default();
        }
        // Wildcards often form cycles and diamonds, so each is followed once in the course of one lookup.
        let is_outermost = !self.open_globs.contains_key(&sought.name.hash);
        if !self.open_globs.entry(sought.name.hash).or_default().globs.insert(glob) {
            return Meaning::default();
        }
        let sources = glob.value.map_or_else(Values::unknown, |value| self.eval(glob.file, value));
        let mut meaning = Meaning::default().guessed_if(sources.is_guess && self.rules.modules.declared);
        let has_singleton = sources.iter().any(|it| matches!(it, Value::Instance(of) if of.def.is(Flags::SINGLETON)));
        for source in sources.iter() {
            let found = match source {
                Value::Type(companion) if has_singleton && companion.def.kind != DefKind::Enum => continue,
                Value::Module(Module::Namespace(namespace)) if self.rules.modules.outer_visible => {
                    Some(self.in_namespace(*namespace, sought)).filter(|meaning| !meaning.found.is_empty())
                }
                Value::Library(Library { sort: LibrarySort::Standard, .. }) => self.in_stub(sought),
                Value::Library(_) => None,
                Value::Module(Module::Scope(file, scope)) if glob.is(Flags::WHOLE) && !glob.is(Flags::EXPORTED) => {
                    self.deeper(|linker| linker.seen_within(file, *scope, sought))
                }
                Value::Function(template) if glob.is(Flags::MEMBER) => {
                    self.read_body(template.def);
                    let DefRef { file, .. } = template.def;
                    template.def.inner.and_then(|scope| self.deeper(|linker| linker.seen_within(file, scope, sought)))
                }
                Value::Type(of) if glob.is(Flags::MEMBER) => {
                    let bound: Defs =
                        of.def.inner.into_iter().flat_map(|it| self.bound(of.def.file, it, sought.name)).collect();
                    let own = bound.into_iter().filter(|def| self.suits(*def, sought.want));
                    let found = own.map(|def| Found { receiver: Some(source.clone()), ..Found::plain(def) }).collect();
                    Some(Meaning { found, ..Meaning::default() })
                }
                Value::Module(Module::Scope(file, scope))
                    if !self
                        .open_globs
                        .entry(sought.name.hash)
                        .or_default()
                        .modules
                        .insert((file.path_hash, *scope)) =>
                {
                    continue;
                }
                _ => self.deeper(|linker| linker.member(source, sought)),
            };
            meaning.absorb(found.unwrap_or_else(Meaning::unknown));
        }
        if is_outermost {
            self.open_globs.remove(&sought.name.hash);
        }
        meaning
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
