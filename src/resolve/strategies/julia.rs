//! Julia's `include`: a module's code is spread over the files that it includes, and each part sees all the others.

use crate::base::RelPath;
use crate::ir::facts::{Flags, Name, ScopeId, Site, WantedKind};
use crate::resolve::context::Context;
use crate::resolve::db::{Defs, FileRef, Key};
use crate::resolve::value::{Candidates, Library, LibraryKind, Module, NameQuery, Value};
use crate::resolve::{names, types};

/// A scope in any file.
pub type ScopeRef<'p> = (FileRef<'p>, ScopeId);

/// Looks a name up in all parts of the module that a scope is part of.
pub fn in_whole_module<'p>(cx: &Context<'p>, part: ScopeRef<'p>, query: NameQuery<'p>) -> Candidates<'p> {
    let module @ (file, scope) = including_module(cx, part);
    let mut defs = bound_in_parts(cx, module, query.name);
    defs.retain(|def| !def.is(Flags::HIDDEN) && names::suits(cx, *def, query.want));
    // A module sees its own name.
    defs.extend(file.owner_of(scope).filter(|module| defs.is_empty() && module.name() == query.name));
    let mut candidates = names::of_bindings(cx, &defs, query.want);

    // Functions that share a type's name construct it, so a mere mention means the type.
    let is_called = matches!(query.want, WantedKind::Function | WantedKind::Arity(_));
    if !is_called && candidates.defs().any(|def| def.kind().has_members()) {
        candidates.found.retain(|found| found.def.kind().has_members());
    }
    // Beside an import from a library, functions only add cases to the library's, and most calls reach none of them.
    if candidates.others.iter().any(|it| matches!(it, Value::Library(Library { kind: LibraryKind::Standard, .. }))) {
        candidates.found.clear();
    }
    let is_shared = !candidates.found.is_empty() && !candidates.others.is_empty();
    candidates.guessed_if(is_shared).non_empty().unwrap_or_else(|| through_usings(cx, module, query))
}

/// The module that lies `levels` above the one that holds a scope.
pub fn module_above<'p>(cx: &Context<'p>, place: ScopeRef<'p>, levels: u8) -> Option<ScopeRef<'p>> {
    let (file, scope) = including_module(cx, module_around(place)?);
    match levels.checked_sub(1) {
        Some(levels) => module_above(cx, (file, file.scopes_from(scope).nth(1)?), levels),
        None => Some((file, scope)),
    }
}

fn module_around((file, scope): ScopeRef) -> Option<ScopeRef> {
    Some((file, file.scopes_from(scope).find(|&scope| file.is_module_scope(scope))?))
}

/// A `using` brings in only the names that its module exports.
fn through_usings<'p>(cx: &Context<'p>, module: ScopeRef<'p>, query: NameQuery<'p>) -> Candidates<'p> {
    for glob in bound_in_parts(cx, module, cx.glob) {
        let Some(source) = glob.source() else { continue };
        for source in types::eval(cx, glob.file(), source).iter() {
            let &Value::Module(Module::Scope(file, scope)) = source else { continue };
            if bound_in_parts(cx, (file, scope), query.name).iter().any(|def| def.is(Flags::EXPORTED))
                && let Some(candidates) = names::through_glob(cx, glob, query).non_empty()
            {
                return candidates;
            }
        }
    }
    Candidates::default()
}

fn bound_in_parts<'p>(cx: &Context<'p>, module @ (file, scope): ScopeRef<'p>, name: Name) -> Defs<'p> {
    let others = cx.publishers_near(Key::global(file.root_namespace(), name.hash), file);
    let parts = others.filter(|&part| part != file && including_module(cx, (part, ScopeId::FILE)) == module);
    file.bound(scope, name).chain(parts.flat_map(|part| part.bound(ScopeId::FILE, name))).collect()
}

/// The module, or the outermost file, whose code a scope is.
fn including_module<'p>(cx: &Context<'p>, place @ (file, scope): ScopeRef<'p>) -> ScopeRef<'p> {
    if scope != ScopeId::FILE {
        return place;
    }
    let cx = cx.declared();
    cx.names.including_modules.get(
        cx,
        file.path_hash(),
        || place,
        || includer_of(cx, file).map_or(place, |it| including_module(cx, it)),
    )
}

/// Of several modules that include a file, the first counts.
fn includer_of<'p>(cx: &Context<'p>, included: FileRef<'p>) -> Option<ScopeRef<'p>> {
    let name = included.path().file_name();
    cx.publishers_near(Key::includers(name), included).find_map(|file| {
        let includes_it = |site: &&Site| {
            site.is_include()
                && RelPath::new(file.name(site.name).text).file_name() == name
                && matches!(names::module_at(cx, file, site)[..], [Value::Module(Module::Scope(it, _))] if it == included)
        };
        module_around((file, file.placed_module_sites().find(includes_it)?.scope))
    })
}
