//! Names in a scope that many files add to, such as a package.

use std::cmp::Reverse;
use std::rc::Rc;

use rustc_hash::FxHashMap;

use super::bindings::{of_bindings, suits};
use crate::base::combine;
use crate::ir::facts::{DefKind, Flags, WantedKind};
use crate::language::modules::Loading;
use crate::language::spec::Strategy;
use crate::resolve::context::Context;
use crate::resolve::db::{Addition, DefRef, Defs, FileRef, Key};
use crate::resolve::strategies::ruby;
use crate::resolve::value::{Candidates, MAX_CANDIDATES, Module, NameQuery, Value};
use crate::resolve::{calls, types};

/// Where more files than this define one name, such as `main`, the others are read only if these leave it open.
const MAX_FILES_READ_FIRST: usize = 16;

/// A file and all that it imports, however indirectly, by the hashes of their paths.
pub(super) type Included<'p> = FxHashMap<u64, FileRef<'p>>;

/// Looks a name up in all files that share a namespace.
pub fn in_namespace<'p>(cx: &Context<'p>, namespace: u64, query: NameQuery<'p>) -> Candidates<'p> {
    let (cx, key) = (cx.declared(), Key::global(namespace, query.name.hash));
    let question = (key.0 ^ query.from.path_hash(), query.want);
    cx.names.globals.get(cx, question, Candidates::default, || NamespaceLookup { cx, namespace, key, query }.run())
}

pub(super) fn is_namespace(cx: &Context, namespace: u64) -> bool {
    cx.db.is_published(Key::namespace(namespace))
}

/// The module that an extension adds to, as the body of `a::f` does to the namespace `a`.
pub fn module_extended_by<'p>(cx: &Context<'p>, extension: DefRef<'p>) -> Option<Module<'p>> {
    let target = extension.declared().filter(|_| extension.kind() == DefKind::Extension)?;
    if let [Value::Module(module)] = &types::eval(cx, extension.file(), target)[..] {
        Some(module.clone())
    } else {
        None
    }
}

struct NamespaceLookup<'a, 'p> {
    cx: &'a Context<'p>,
    namespace: u64,
    key: Key,
    query: NameQuery<'p>,
}

impl<'p> NamespaceLookup<'_, 'p> {
    fn run(&self) -> Candidates<'p> {
        let &Self { cx, namespace, query, .. } = self;
        let mut defs = self.definitions();
        defs.extend(self.bodies_outside(&defs));
        if defs.iter().any(|def| def.is(Flags::PRIVATE) && def.file() != query.from) {
            let included = self.included();
            defs.retain(|def| !def.is(Flags::PRIVATE) || included.contains_key(&def.file().path_hash()));
        }
        let is_guess = self.keep_loaded(&mut defs) | self.keep_nearest(&mut defs) | self.keep_imported(&mut defs);
        let candidates = of_bindings(cx, &defs, query.want).guessed_if(is_guess);
        // A project may add to the standard library's namespace, which stays the library's.
        let is_standard = namespace == query.from.root_namespace() && cx.spec.library.is_standard(query.name.text);
        let inner = combine(namespace, query.name.hash);
        if candidates.is_empty() && !is_standard && query.want != WantedKind::Function && is_namespace(cx, inner) {
            return Value::Module(Module::Namespace(inner)).into();
        }
        candidates
    }

    /// The definitions of the name in all the files that can matter.
    fn definitions(&self) -> Defs<'p> {
        let &Self { cx, key, query, .. } = self;
        let count = cx.db.publisher_count(key);
        if count == 0 {
            return Defs::new();
        }
        let nearest = cx.db.publishers_near(key, query.from, MAX_FILES_READ_FIRST);
        if count <= MAX_FILES_READ_FIRST {
            return self.defined_in(nearest);
        }
        let included = self.included();
        let with_included = |mut files: Vec<FileRef<'p>>| {
            files.extend(included.values());
            files.sort_by_key(|file| file.path());
            files.dedup_by_key(|file| file.path_hash());
            files
        };
        let defs = self.defined_in(with_included(nearest.collect()));
        if self.hide_all_others(&defs) {
            return defs;
        }
        self.defined_in(with_included(cx.publishers_near(key, query.from).collect()))
    }

    fn defined_in(&self, files: impl IntoIterator<Item = FileRef<'p>>) -> Defs<'p> {
        let &Self { cx, namespace, query, .. } = self;
        let is_reached = |def: &DefRef| {
            // Another language of the family reaches only types by a bare name.
            let is_same_language = def.file().adapter().name == query.from.adapter().name;
            !matches!(def.kind(), DefKind::Alias | DefKind::Module)
                && suits(cx, *def, query.want)
                && (is_same_language || def.kind().has_members())
                && (def.is(Flags::EXPORTED) || !cx.uses(Strategy::LuaLocals))
        };
        let bound = files.into_iter().flat_map(|file| file.bound_in_namespace(namespace, query.name));
        let mut defs = bound.filter(is_reached).collect();
        types::join_parts(cx, &mut defs);
        cx.take(defs, MAX_CANDIDATES)
    }

    /// Whether no further definition of the name could be what the asking file means.
    fn hide_all_others(&self, defs: &[DefRef<'p>]) -> bool {
        if !defs.is_empty() && defs.iter().all(|def| def.is_part()) {
            return true;
        }
        let is_own_body = |def: &DefRef| def.file() == self.query.from && !def.is(Flags::SIGNATURE);
        let own: Defs = defs.iter().copied().filter(is_own_body).collect();
        // Functions that all take the same arguments belong to separate programs. Others are overloads.
        let is_hidden = |&def: &DefRef<'p>| {
            def.kind() != DefKind::Function
                || def.is(Flags::PRIVATE)
                || own.iter().any(|&own| calls::are_interchangeable(self.cx, def, own))
        };
        !own.is_empty() && defs.iter().all(is_hidden)
    }

    /// The bodies that are written outside the namespace, under a qualified name, for prototypes inside it.
    fn bodies_outside(&self, declared: &[DefRef<'p>]) -> Defs<'p> {
        let prototype = declared.iter().find(|def| def.is(Flags::SIGNATURE));
        let module = prototype.and_then(|def| def.file().owner_of(def.scope()));
        let (Some(prototype), Some(module)) = (prototype, module) else { return Defs::new() };
        let extensions = types::extensions_named(self.cx, module.name(), Addition::Member(prototype.name().hash));
        let extends_this = |&extension: &DefRef<'p>| matches!(module_extended_by(self.cx, extension), Some(Module::Namespace(it)) if it == self.namespace);
        extensions.into_iter().filter(extends_this).flat_map(|it| it.bound_inside(prototype.name())).collect()
    }

    /// Lets the project's class loader choose among the types of one full name, and drop copies of a library's.
    /// Returns whether what is left may be such a copy.
    fn keep_loaded(&self, defs: &mut Defs<'p>) -> bool {
        if defs.iter().any(|def| def.file() == self.query.from) {
            return false;
        }
        let loading = |def: &DefRef| self.cx.db.loading(self.query.from, *def);
        let is_decided = defs.len() > 1 && defs.iter().any(|def| loading(def) == Some(Loading::ThisFile));
        defs.retain(|def| match loading(def) {
            Some(Loading::ThisFile) => true,
            Some(Loading::Library) => false,
            Some(Loading::Doubtful) | None => !is_decided,
        });
        defs.iter().any(|def| loading(def) == Some(Loading::Doubtful))
    }

    /// Programs that share a repository reuse names. Returns whether only nearness decided among them.
    fn keep_nearest(&self, defs: &mut Defs<'p>) -> bool {
        let bodies = || defs.iter().copied().filter(|def| !def.is(Flags::SIGNATURE));
        if bodies().zip(bodies().skip(1)).all(|(one, next)| one.file() == next.file()) {
            return false;
        }
        let (from, included) = (self.query.from, self.included());
        let nearness = |file: FileRef| Nearness {
            is_own: file.path_hash() == from.path_hash(),
            is_included: included.contains_key(&file.path_hash()),
            shared_folders: file.path().shared_components(from.path()),
        };
        let mut ranked: Vec<_> = bodies().map(|def| (nearness(def.file()), def)).collect();
        ranked.sort_by_key(|&(nearness, _)| Reverse(nearness));
        let mut is_guess = false;
        for &(own, def) in &ranked {
            let mut nearer = ranked.iter().take_while(|(nearness, _)| *nearness > own);
            if let Some((rival, _)) = nearer.find(|&&(_, rival)| calls::are_interchangeable(self.cx, def, rival)) {
                is_guess |= !rival.is_included;
                defs.retain(|kept| *kept != def);
            }
        }
        is_guess
    }

    /// Where files share names only once something loads them, keeps what the asking file holds or imports. If there
    /// is none it keeps all, and returns true since they are a guess.
    fn keep_imported(&self, defs: &mut Defs<'p>) -> bool {
        let &Self { cx, query, .. } = self;
        let needs_import = cx.spec.modules.guess_unimported && !ruby::autoload::loads(cx, query);
        if !needs_import || defs.iter().all(|def| def.file() == query.from) {
            return false;
        }
        let included = self.included();
        let is_imported = |def: &DefRef| def.is(Flags::EXPORTED) || included.contains_key(&def.file().path_hash());
        let has_imported = defs.iter().any(is_imported);
        defs.retain(|def| !has_imported || is_imported(def));
        !has_imported
    }

    fn included(&self) -> Rc<Included<'p>> {
        let (cx, from) = (self.cx, self.query.from);
        cx.names.included.get(cx, from.path_hash(), Rc::default, || {
            let (mut included, mut pending) = (Included::from_iter([(from.path_hash(), from)]), vec![from]);
            while let Some(file) = pending.pop() {
                let imported = cx.db.imported_by(file).into_iter();
                pending.extend(imported.filter(|next| included.insert(next.path_hash(), *next).is_none()));
            }
            Rc::new(included)
        })
    }
}

/// How near a file is to the one that asks. The fields count in this order.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct Nearness {
    is_own: bool,
    is_included: bool,
    shared_folders: usize,
}
