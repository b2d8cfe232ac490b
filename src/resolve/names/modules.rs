//! Modules, and what they export.

use std::rc::Rc;

use super::bindings::{of_bindings, reaching, suits};
use super::globs::through_globs;
use super::namespaces::{in_namespace, is_namespace};
use super::sequential::in_sequence;
use crate::base::{RelPath, SEPARATORS, combine};
use crate::ir::facts::{Flags, MODULE_VALUE, Name, ScopeId, Site, WantedKind};
use crate::language::modules::{Resolved, first_step};
use crate::language::spec::{MemberScope, ModuleUnit, Rebinding, Strategy};
use crate::resolve::context::Context;
use crate::resolve::db::{DefRef, Defs, FileRef, folder_namespace};
use crate::resolve::strategies::{julia, ruby};
use crate::resolve::types;
use crate::resolve::value::{Candidates, Library, LibraryKind, Module, NameQuery, Unresolved, Value, Values};

/// An offset after all of a file's code, which has run by the time that another file uses it.
const END_OF_FILE: u32 = u32::MAX - 1;
/// Steps at the end of a dotted path that are tried as members. Each costs a search for the module.
const MAX_DOTTED_MEMBERS: usize = 3;

/// The module that a site's specifier names.
pub fn module_at<'p>(cx: &Context<'p>, file: FileRef<'p>, site: &Site) -> Values<'p> {
    let module = module_of(cx, cx.db.resolve_specifier(file, site), file.name(site.name));
    module.unwrap_or_else(|| Unresolved::module(Vec::new()).into())
}

/// What a dotted path names, of which the longest start that is a file of the project counts as the module.
pub fn dotted<'p>(cx: &Context<'p>, file: FileRef<'p>, path: Name<'p>) -> Values<'p> {
    let starts = std::iter::successors(Some(path.text), |start| Some(start.rsplit_once('.')?.0));
    let module = starts.take(MAX_DOTTED_MEMBERS).find_map(|start| {
        let resolved = cx.db.ask_resolver(|resolver, tree| resolver.resolve(tree, file.path(), start));
        let module =
            matches!(resolved, Resolved::File(_) | Resolved::Folder(_)).then(|| module_of(cx, resolved, path))??;
        Some((module, path.text[start.len()..].split('.').skip(1)))
    });
    // It may be no path at all, so its members are not guessed.
    let Some((module, members)) = module else { return Unresolved::module(Vec::new()).into() };
    members.fold(module, |holders, name| {
        let query = NameQuery { name: file.name_for(name), want: WantedKind::Anything, from: file };
        holders.flat_map(|holder| types::values_of(cx, &types::member(cx, holder, query)))
    })
}

/// `None` where the module resolver knows of no such module.
fn module_of<'p>(cx: &Context<'p>, resolved: Resolved, name: Name<'p>) -> Option<Values<'p>> {
    let module = match resolved {
        Resolved::File(path) => {
            let file = cx.db.file_at(&path)?;
            let mut values = Values::from(Value::Module(Module::Scope(file, ScopeId::FILE)));
            values.absorb(types::values_of(cx, &module_value(cx, file, WantedKind::Value)));
            return Some(values);
        }
        Resolved::Variants(paths) => {
            return paths.into_iter().map(|path| module_of(cx, Resolved::File(path), name)).collect();
        }
        Resolved::Folder(path) if cx.spec.modules.unit == ModuleUnit::Folder => {
            Value::Module(Module::Namespace(folder_namespace(cx.home().adapter(), &path)))
        }
        Resolved::Folder(path) => Value::Module(Module::Folder(Rc::new(path))),
        Resolved::Library => library_module(cx, name, first_step(name.text)),
        Resolved::Unresolved(possible_files) => Unresolved::module(possible_files),
        Resolved::Missing => return None,
    };
    Some(module.into())
}

/// A module that is not the project's, whose outermost name is `top`.
pub(super) fn library_module<'p>(cx: &Context<'p>, name: Name<'p>, top: &str) -> Value<'p> {
    let kind = if cx.spec.library.is_standard(top) { LibraryKind::Standard } else { LibraryKind::Item };
    Value::Library(Library::module(name, cx.db.package_of(name.text), kind))
}

/// A name that nothing in the project defines.
pub(super) fn unbound<'p>(cx: &Context<'p>, name: Name<'p>) -> Value<'p> {
    let is_standard = cx.spec.library.is_standard(name.text);
    Value::library(name, if is_standard { LibraryKind::Standard } else { LibraryKind::Unbound })
}

/// The module that lies `levels` above the one that holds `scope`.
pub fn module_above<'p>(cx: &Context<'p>, file: FileRef<'p>, scope: ScopeId, levels: u8) -> Values<'p> {
    if cx.uses(Strategy::JuliaIncludes) {
        let module = julia::module_above(cx, (file, scope), levels);
        return module.map_or(Value::Unknown, |(file, scope)| Value::Module(Module::Scope(file, scope))).into();
    }
    if let Some(scope) = file.scopes_from(scope).filter(|&scope| file.is_module_scope(scope)).nth(levels.into()) {
        return Value::Module(Module::Scope(file, scope)).into();
    }
    if cx.spec.scopes.members == MemberScope::Nested {
        return Value::Module(Module::Namespace(file.root_namespace())).into();
    }
    let parent = cx.db.ask_resolver(|resolver, tree| resolver.parent(tree, file.path()));
    module_of(cx, parent, Name::new("")).unwrap_or_else(Values::unknown)
}

/// What a name means without an import: something in the root namespace, or a package that the project depends on.
pub(super) fn ambient<'p>(cx: &Context<'p>, query: NameQuery<'p>) -> Option<Candidates<'p>> {
    let file = query.from;
    if file.shares_namespaces()
        && file.id().is_some()
        && let Some(global) = in_namespace(cx, file.root_namespace(), query).non_empty()
    {
        return Some(global);
    }
    let resolved = cx.db.ask_resolver(|resolver, tree| resolver.ambient(tree, file.path(), query.name.text));
    // What is called or built in is no module, whatever a manifest leaves open.
    let is_called = matches!(query.want, WantedKind::Function | WantedKind::Macro);
    if matches!(resolved, Resolved::Unresolved(_)) && (is_called || in_stub(cx, query).is_some()) {
        return None;
    }
    module_of(cx, resolved, query.name).map(Candidates::from)
}

/// What the adapter's stub of the standard library declares under a name.
pub fn in_stub<'p>(cx: &Context<'p>, query: NameQuery<'p>) -> Option<Candidates<'p>> {
    let is_in_reach = |_: &_| query.from.id().is_none() || cx.spec.library.package_of(query.name.text).is_none();
    anywhere_in_stub(cx, query).filter(is_in_reach)
}

/// The same, also for a name that only a package exports.
pub fn anywhere_in_stub<'p>(cx: &Context<'p>, query: NameQuery<'p>) -> Option<Candidates<'p>> {
    let bound = cx.db.stub()?.bound(ScopeId::FILE, query.name);
    let bound: Defs = bound.filter(|def| suits(cx, *def, query.want)).collect();
    of_bindings(cx, &bound, query.want).non_empty()
}

/// A member of something that a library provides.
pub fn in_library<'p>(cx: &Context<'p>, library: &Library<'p>, query: NameQuery<'p>) -> Candidates<'p> {
    let same_kind = || Candidates::from(Value::Library(library.member(query.name)));
    match library.kind {
        LibraryKind::Standard => {
            let mut candidates = in_stub(cx, query).unwrap_or_else(same_kind);
            // A project may have packages of its own below the standard library's.
            let inner = combine(combine(query.from.root_namespace(), library.name.hash), query.name.hash);
            if candidates.found.is_empty() && query.from.shares_namespaces() && is_namespace(cx, inner) {
                candidates.others.add(Value::Module(Module::Namespace(inner)));
            }
            candidates
        }
        LibraryKind::Unbound => in_package(cx, library, query)
            .or_else(|| ruby::autoload::in_undeclared_namespace(cx, library.name, query))
            .or_else(|| types::provided_in(cx, library.name, query).non_empty())
            .unwrap_or_else(same_kind),
        LibraryKind::Item => in_package(cx, library, query).unwrap_or_else(same_kind),
        LibraryKind::Instance => types::in_library_type(cx, library.name, query),
        // A library's container may well hold the project's values.
        LibraryKind::MemberOf(_) => Candidates::unknown(),
    }
}

/// What the stub declares for a name of a package that `library` is, or is part of.
fn in_package<'p>(cx: &Context<'p>, library: &Library<'p>, query: NameQuery<'p>) -> Option<Candidates<'p>> {
    let is_its = |package: &str| {
        let below = library.full_name().qualified.strip_prefix(package).map(|rest| rest.chars().next());
        below.is_some_and(|next| next.is_none_or(|next| SEPARATORS.contains(&next)))
    };
    let is_alias = cx.spec.library.often_aliased.iter().any(|name| name == query.name.text);
    (is_alias || cx.spec.library.packages_of(query.name.text).any(is_its)).then(|| anywhere_in_stub(cx, query))?
}

/// What a module gives those who use it. Empty if it is known to have no such name.
pub fn in_module<'p>(cx: &Context<'p>, module: &Module<'p>, query: NameQuery<'p>) -> Candidates<'p> {
    match *module {
        Module::Folder(ref folder) => submodule(cx, folder, query.name).unwrap_or_default(),
        Module::Namespace(namespace) => in_namespace(cx, namespace, query).non_empty().unwrap_or_else(|| {
            let built_in = (namespace == query.from.root_namespace()).then(|| in_stub(cx, query)).flatten();
            // Libraries may add to a namespace, but not to a folder.
            let added = query.from.shares_namespaces().then(|| Value::library(query.name, LibraryKind::Unbound).into());
            built_in.or(added).unwrap_or_default()
        }),
        Module::Scope(file, scope) => {
            let exported = exported(cx, file, scope, query);
            if exported.is_definite() || scope != ScopeId::FILE {
                exported
            } else if cx.spec.modules.is_default_export(query.name.text) {
                module_value(cx, file, query.want).non_empty().unwrap_or(Value::Module(module.clone()).into())
            } else {
                submodule(cx, file.path(), query.name).unwrap_or(exported)
            }
        }
    }
}

fn submodule<'p>(cx: &Context<'p>, parent: &RelPath, name: Name<'p>) -> Option<Candidates<'p>> {
    let child = cx.db.ask_resolver(|resolver, tree| resolver.child(tree, parent, name.text));
    module_of(cx, child, name).map(Candidates::from)
}

/// The value that a module is as a whole, as with `module.exports = value`.
pub fn module_value<'p>(cx: &Context<'p>, file: FileRef<'p>, want: WantedKind) -> Candidates<'p> {
    if !cx.spec.modules.explicit_exports {
        return Candidates::default();
    }
    of_bindings(cx, &file.bound(ScopeId::FILE, Name::new(MODULE_VALUE)).collect::<Defs>(), want)
}

fn exported<'p>(cx: &Context<'p>, file: FileRef<'p>, scope: ScopeId, query: NameQuery<'p>) -> Candidates<'p> {
    if cx.spec.scopes.rebinding == Rebinding::Sequence {
        return in_sequence(cx, file, scope, None, query);
    }
    if cx.uses(Strategy::JuliaIncludes) {
        return julia::in_whole_module(cx, (file, scope), query);
    }
    let is_explicit = cx.spec.modules.explicit_exports;
    let is_exported = |def: DefRef| !is_explicit || def.is(Flags::EXPORTED);
    let bound = file.bound(scope, query.name).filter(|&def| is_exported(def) && suits(cx, def, query.want)).collect();
    let own = of_bindings(cx, &reaching(cx, bound, END_OF_FILE, is_explicit), query.want);
    own.non_empty().unwrap_or_else(|| through_globs(cx, (file, scope), query, &is_exported))
}
