//! Wildcard imports and exports, called globs.

use rustc_hash::FxHashSet;

use super::bindings::{of_bindings, suits};
use super::{candidates, in_namespace, in_stub};
use crate::ir::facts::{DefKind, Expr, Flags, GLOB, Lookup, MODULE_VALUE, Name, ScopeId, Site};
use crate::language::spec::Strategy;
use crate::resolve::context::Context;
use crate::resolve::db::{Barrel, Db, DefRef, Defs, FileRef};
use crate::resolve::types;
use crate::resolve::value::{
    Candidate, Candidates, Library, LibraryKind, Module, NameQuery, Unresolved, Value, Values,
};

/// A module that exports more wildcards than this is a barrel, and gets a table. With fewer, following each is cheap,
/// and fewer edits link its users again.
const MAX_GLOBS_FOLLOWED: usize = 32;

/// What one look-up has visited. Wildcards often form cycles and diamonds, so each is followed once.
#[derive(Default)]
pub(super) struct VisitedGlobs<'p> {
    globs: FxHashSet<DefRef<'p>>,
    /// Each by the hash of its file's path.
    modules: FxHashSet<(u64, ScopeId)>,
}

/// Which of a scope's wildcards a site sees.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum VisibleGlobs {
    All,
    Earlier,
    None,
}

/// Looks through those wildcards of a scope that hold at a site within it.
pub(super) fn through_globs_at<'p>(
    cx: &Context<'p>,
    scope: ScopeId,
    site: &Site,
    query: NameQuery<'p>,
    visible: VisibleGlobs,
) -> Candidates<'p> {
    let file = query.from;
    if visible != VisibleGlobs::Earlier {
        return through_globs(cx, (file, scope), query, &|glob| {
            visible == VisibleGlobs::All && !glob.is(Flags::HIDDEN)
        });
    }
    let holds = |glob: DefRef| glob.declaration().end <= site.at && !glob.is(Flags::HIDDEN);
    // Each may depend on those before it. Resolved in order, they make no long chain of reasoning.
    for source in file.bound(scope, cx.glob).filter(|&glob| holds(glob)).filter_map(DefRef::source) {
        if let Expr::Site(source) = source {
            candidates(cx, file, source);
        }
    }
    through_globs(cx, (file, scope), query, &holds)
}

/// Looks through the wildcards that a file exports.
pub fn exported_through_globs<'p>(cx: &Context<'p>, file: FileRef<'p>, query: NameQuery<'p>) -> Candidates<'p> {
    through_globs(cx, (file, ScopeId::FILE), query, &|glob| glob.is(Flags::EXPORTED))
}

/// Looks through those wildcards of a scope that count, the last one first.
pub(super) fn through_globs<'p>(
    cx: &Context<'p>,
    (file, scope): (FileRef<'p>, ScopeId),
    query: NameQuery<'p>,
    counts: &dyn Fn(DefRef) -> bool,
) -> Candidates<'p> {
    let modules = &cx.spec.modules;
    if modules.is_default_export(query.name.text) {
        return Candidates::default();
    }
    let is_private = modules.private_prefix.as_ref().is_some_and(|prefix| query.name.text.starts_with(prefix));
    let mut possible = Candidates::default();
    let globs = globs_for(cx, file, scope, query.name).into_iter().rev();
    for glob in globs.filter(|&glob| counts(glob) && (!is_private || glob.is(Flags::JOINS_MODULE))) {
        let candidates = through_glob(cx, glob, query);
        if candidates.is_definite() {
            return candidates;
        }
        if let Some(unresolved) = Unresolved::among(&candidates.others) {
            possible = unresolved.speculative().into();
        } else if !candidates.is_empty() && possible.is_empty() {
            possible = Value::library(query.name, LibraryKind::Unbound).into();
        }
    }
    possible
}

/// What one wildcard brings in under a name.
pub fn through_glob<'p>(cx: &Context<'p>, glob: DefRef<'p>, query: NameQuery<'p>) -> Candidates<'p> {
    let searches = &cx.declared().names.glob_searches;
    let is_outermost = !searches.borrow().contains_key(&query.name.hash);
    if is_excepted(glob, query) || !searches.borrow_mut().entry(query.name.hash).or_default().globs.insert(glob) {
        return Candidates::default();
    }
    let sources = glob.source().map_or_else(Values::unknown, |source| types::eval(cx, glob.file(), source));
    let mut candidates = Candidates::default().guessed_if(sources.is_guess && cx.spec.modules.declared);
    // Of a singleton and the type that shares its name, the import means the singleton.
    let has_singleton = sources.iter().filter_map(Value::class).any(|class| class.is(Flags::SINGLETON));
    let is_companion = |it: &Value| has_singleton && matches!(it, Value::Type(of) if of.def.kind() != DefKind::Enum);
    for source in sources.iter().filter(|source| !is_companion(source)) {
        candidates.absorb(in_source(cx, glob, source, query).unwrap_or_else(Candidates::unknown));
    }
    if is_outermost {
        searches.borrow_mut().remove(&query.name.hash);
    }
    candidates
}

/// `None` if it is not known what the source has.
fn in_source<'p>(
    cx: &Context<'p>,
    glob: DefRef<'p>,
    source: &Value<'p>,
    query: NameQuery<'p>,
) -> Option<Candidates<'p>> {
    let visit = |file: FileRef, scope| {
        let mut searches = cx.declared().names.glob_searches.borrow_mut();
        searches.entry(query.name.hash).or_default().modules.insert((file.path_hash(), scope))
    };
    match *source {
        // A using directive brings in no namespaces.
        Value::Module(Module::Namespace(namespace)) if cx.uses(Strategy::CsharpNamespaces) => {
            in_namespace(cx, namespace, query).defined()
        }
        Value::Library(Library { kind: LibraryKind::Standard, .. }) => in_stub(cx, query),
        Value::Library(_) => None,
        Value::Module(Module::Scope(file, scope)) if glob.is(Flags::JOINS_MODULE) && !glob.is(Flags::EXPORTED) => {
            cx.deeper(|| seen_within(cx, file, scope, query))
        }
        Value::Function(ref template) if glob.is(Flags::OWN_MEMBERS) => {
            let scope = template.def.body_scope()?;
            cx.deeper(|| seen_within(cx, template.def.file(), scope, query))
        }
        Value::Type(ref of) if glob.is(Flags::OWN_MEMBERS) => {
            let own = of.def.bound_inside(query.name).filter(|def| suits(cx, *def, query.want));
            Some(own.map(|def| Candidate::on(source.clone(), def)).collect())
        }
        Value::Module(Module::Scope(file, scope)) if !visit(file, scope) => Some(Candidates::default()),
        _ => cx.deeper(|| types::member(cx, source, query)),
    }
}

/// What a scope's own code means by a name, which a file that is a part of its module shares.
fn seen_within<'p>(cx: &Context<'p>, file: FileRef<'p>, scope: ScopeId, query: NameQuery<'p>) -> Candidates<'p> {
    let is_visible = |def: DefRef| !def.is(Flags::HIDDEN);
    let bound: Defs =
        file.bound(scope, query.name).filter(|&def| is_visible(def) && suits(cx, def, query.want)).collect();
    let own = of_bindings(cx, &bound, query.want).non_empty();
    own.unwrap_or_else(|| through_globs(cx, (file, scope), query, &is_visible))
}

/// Whether a wildcard leaves the name out.
fn is_excepted(glob: DefRef, query: NameQuery) -> bool {
    let file = glob.file();
    let mut exceptions = glob.exceptions().iter().filter_map(|&it| file.head_of(it)).map(|it| file.site(it));
    exceptions.any(|exception| file.name(exception.name) == query.name && exception.want.overlaps(query.want))
}

/// The wildcards of a scope that may bring in `name`, in source order.
fn globs_for<'p>(cx: &Context<'p>, file: FileRef<'p>, scope: ScopeId, name: Name) -> Defs<'p> {
    let all = file.bound(scope, cx.glob);
    let is_barrel = file.spec().modules.explicit_exports && scope == ScopeId::FILE && all.len() > MAX_GLOBS_FOLLOWED;
    // Shared work may be what is making the table.
    if !is_barrel || cx.db.is_shared_work() {
        return all.collect();
    }
    let barrel = cx.db.barrel(file, name, barrel_table);
    let ids = barrel.by_name.get(&name.hash).into_iter().flatten().chain(&barrel.unlisted);
    let mut globs: Defs = ids.map(|&id| file.def(id)).collect();
    globs.sort_by_key(|glob| (glob.at(), glob.id()));
    globs.dedup();
    globs
}

fn barrel_table(db: &Db) -> Barrel {
    let (cx, mut barrel) = (Context::new(db), Barrel::default());
    let is_closed =
        |module: FileRef| [GLOB, MODULE_VALUE].iter().all(|it| module.bound(ScopeId::FILE, Name::new(it)).len() == 0);
    for glob in db.home().bound(ScopeId::FILE, cx.glob) {
        // The keys that stand for this table cover a specifier, and no variable that holds a module.
        let is_specifier =
            |it: &Expr| matches!(*it, Expr::Site(it) if matches!(db.home().site(it).lookup, Lookup::Module));
        match glob.source().filter(is_specifier).map(|source| types::eval(&cx, db.home(), source)).unwrap_or_default()[..]
        {
            [Value::Module(Module::Scope(source, ScopeId::FILE))] if is_closed(source) => {
                source.top_level_names().for_each(|name| barrel.by_name.entry(name).or_default().push(glob.id()));
            }
            _ => barrel.unlisted.push(glob.id()),
        }
    }
    barrel
}
