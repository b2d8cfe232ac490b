//! Names in a scope that many files add to, such as a package.

use std::rc::Rc;

use rustc_hash::FxHashMap;

use super::lexical::{Defs, NameQuery};
use crate::base::combine;
use crate::base::path::shared_segments;
use crate::ir::facts::{DefKind, Flags, WantedKind};
use crate::resolve::db::file::File;
use crate::resolve::db::keys::Key;
use crate::resolve::limits::MAX_CANDIDATES;
use crate::resolve::linker::Linker;
use crate::resolve::types::extensions::Addition;
use crate::resolve::types::partial_types::is_part;
use crate::resolve::value::{Candidates, DefRef, Module, Value};

/// Where more files than this define one name, such as `main`, the others are read only if these leave it open.
const FEW_FILES: usize = 16;

impl<'p> Linker<'p> {
    /// Looks a name up in all files that share a namespace.
    pub fn in_namespace(&mut self, namespace: u64, query: NameQuery<'p>) -> Candidates<'p> {
        let key = Key::global(namespace, query.name.hash);
        let question = (key.0 ^ query.from.path_hash, query.want);
        self.once_as_written(
            |memory| &mut memory.globals,
            question,
            Candidates::default,
            |linker| linker.search_namespace(namespace, key, query),
        )
    }

    /// The definitions of a name in all the files that can matter.
    fn definitions_in_namespace(&mut self, namespace: u64, key: Key, query: NameQuery<'p>) -> Defs<'p> {
        if !self.is_published(key) {
            return Defs::new();
        }
        let nearest = self.program.publishers_near(key, query.from, FEW_FILES);
        if self.program.publisher_count(key) <= FEW_FILES {
            return self.defined_in(nearest, namespace, query);
        }
        let included = self.included_by(query.from);
        let with_included = |files: Vec<&'p File>| {
            let mut files: Vec<_> = files.into_iter().chain(included.values().copied()).collect();
            files.sort_by_key(|file| &file.path);
            files.dedup_by_key(|file| file.path_hash);
            files
        };
        let defs = self.defined_in(with_included(nearest.collect()), namespace, query);
        if self.hide_all_others(&defs, query.from) {
            return defs;
        }
        let files = self.publishers_near(key, query.from).collect();
        self.defined_in(with_included(files), namespace, query)
    }

    /// Whether no further definition of their name could be what `from` means.
    fn hide_all_others(&mut self, defs: &[DefRef<'p>], from: &File) -> bool {
        if !defs.is_empty() && defs.iter().all(|&def| is_part(def)) {
            return true;
        }
        let own: Defs =
            defs.iter().copied().filter(|def| std::ptr::eq(def.file, from) && !def.is(Flags::SIGNATURE)).collect();
        // Namesakes that all take the same arguments belong to separate programs. Others are overloads.
        !own.is_empty()
            && defs.iter().all(|&def| {
                def.kind != DefKind::Function
                    || def.is(Flags::PRIVATE)
                    || own.iter().any(|&own| self.are_interchangeable(def, own))
            })
    }

    fn defined_in(
        &mut self,
        files: impl IntoIterator<Item = &'p File>,
        namespace: u64,
        query: NameQuery<'p>,
    ) -> Defs<'p> {
        let mut defs = Defs::new();
        for file in files {
            for scope in file.scopes_of_namespace(namespace) {
                let bound = self.bound(file, scope, query.name);
                defs.extend(bound.filter(|def| def.kind != DefKind::Alias && self.suits(*def, query.want)));
            }
        }
        // Another language of the family reaches only types by a bare name.
        let is_reached = |def: &DefRef| def.kind.has_members() || def.file.adapter.name == query.from.adapter.name;
        defs.retain(|def| def.kind != DefKind::Module && is_reached(def));
        if self.rules.scopes.declared_first {
            defs.retain(|def| def.is(Flags::EXPORTED));
        }
        self.join_parts(&mut defs);
        self.cutoffs.take(defs, MAX_CANDIDATES)
    }

    fn search_namespace(&mut self, namespace: u64, key: Key, query: NameQuery<'p>) -> Candidates<'p> {
        let mut defs = self.definitions_in_namespace(namespace, key, query);
        let qualified = self.defined_from_outside(namespace, &defs);
        defs.extend(qualified);
        if defs.iter().any(|def| def.is(Flags::PRIVATE) && !std::ptr::eq(def.file, query.from)) {
            let included = self.included_by(query.from);
            defs.retain(|def| !def.is(Flags::PRIVATE) || included.contains_key(&def.file.path_hash));
        }
        let may_be_copy = self.keep_loaded(&mut defs, query.from);
        let is_elsewhere = |def: &DefRef| !std::ptr::eq(def.file, query.from);
        let mut is_guess = self.keep_nearest(&mut defs, query.from);
        let is_autoloaded = self.rules.modules.autoloaded && query.want != WantedKind::Function;
        if self.rules.modules.presumed && !is_autoloaded && defs.iter().any(is_elsewhere) {
            is_guess |= !self.keep_imported(&mut defs, query.from);
        }
        let candidates = self.candidates_of_bindings(&defs, query.want).guessed_if(is_guess || may_be_copy);
        let inner = combine(namespace, query.name.hash);
        // A project may add to the standard library's namespace, which stays the library's.
        let is_standard = self.rules.library.modules.iter().any(|module| module == query.name.text);
        if candidates.is_empty()
            && !(is_standard && namespace == query.from.root_namespace())
            && query.want != WantedKind::Function
            && self.is_namespace(inner)
        {
            return Value::Module(Module::Namespace(inner)).into();
        }
        candidates
    }

    pub fn is_namespace(&mut self, namespace: u64) -> bool {
        self.read(Key::namespace(namespace));
        self.program.publisher_count(Key::namespace(namespace)) > 0
    }

    /// The bodies that are written outside a namespace, under a qualified name, for prototypes inside it.
    fn defined_from_outside(&mut self, namespace: u64, declared: &[DefRef<'p>]) -> Defs<'p> {
        let prototype = declared.iter().find(|def| def.is(Flags::SIGNATURE));
        let module = prototype.and_then(|def| Some(def.beside(def.file.facts[def.scope].owner?)));
        let (Some(prototype), Some(module)) = (prototype, module) else { return Defs::new() };
        let mut bodies = Defs::new();
        for extension in self.extensions_named(None, module.name(), Addition::Member(prototype.name().hash)) {
            if matches!(self.module_extended_by(extension), Some(Module::Namespace(extended)) if extended == namespace)
            {
                bodies.extend(
                    extension.inner.into_iter().flat_map(|scope| self.bound(extension.file, scope, prototype.name())),
                );
            }
        }
        bodies
    }

    pub fn module_extended_by(&mut self, extension: DefRef<'p>) -> Option<Module<'p>> {
        let target = extension.declared.filter(|_| extension.kind == DefKind::Extension)?;
        if let [Value::Module(module)] = &self.eval(extension.file, target)[..] { Some(module.clone()) } else { None }
    }

    /// Programs that share a repository reuse names. Returns whether only nearness decided among them.
    fn keep_nearest(&mut self, defs: &mut Defs<'p>, from: &'p File) -> bool {
        let bodies = || defs.iter().copied().filter(|def| !def.is(Flags::SIGNATURE));
        if bodies().zip(bodies().skip(1)).all(|(one, next)| std::ptr::eq(one.file, next.file)) {
            return false;
        }
        let included = self.included_by(from);
        let nearness = |def: DefRef| {
            let shared = shared_segments(&def.file.path, &from.path);
            (std::ptr::eq(def.file, from), included.contains_key(&def.file.path_hash), shared)
        };
        let mut ranked: Vec<_> = bodies().map(|def| (nearness(def), def)).collect();
        ranked.sort_by_key(|&(nearness, _)| std::cmp::Reverse(nearness));
        let mut is_guess = false;
        for &(own, def) in &ranked {
            let mut nearer = ranked.iter().take_while(|(nearness, _)| *nearness > own);
            if let Some(((_, is_included, _), _)) = nearer.find(|&&(_, rival)| self.are_interchangeable(def, rival)) {
                is_guess |= !is_included;
                defs.retain(|kept| *kept != def);
            }
        }
        is_guess
    }

    /// Keeps the definitions that `from` holds or imports. Returns false, and keeps all, if there is none.
    fn keep_imported(&mut self, defs: &mut Defs<'p>, from: &'p File) -> bool {
        let included = self.included_by(from);
        let is_imported = |def: &DefRef| def.is(Flags::EXPORTED) || included.contains_key(&def.file.path_hash);
        let has_imported = defs.iter().any(is_imported);
        defs.retain(|def| !has_imported || is_imported(def));
        has_imported
    }

    /// A file and all that it imports, however indirectly, by the hashes of their paths.
    fn included_by(&mut self, from: &'p File) -> Rc<FxHashMap<u64, &'p File>> {
        self.once_as_written(
            |memory| &mut memory.included,
            from.path_hash,
            Rc::default,
            |linker| {
                let mut included = FxHashMap::from_iter([(from.path_hash, from)]);
                let mut pending = vec![from];
                while let Some(file) = pending.pop() {
                    linker.read_in(file, || Key::imports(file));
                    for site in file.module_sites() {
                        if let Some(Value::Module(Module::Scope(next, _))) = linker.module_at(file, site).first()
                            && included.insert(next.path_hash, *next).is_none()
                        {
                            pending.push(next);
                        }
                    }
                }
                Rc::new(included)
            },
        )
    }
}
