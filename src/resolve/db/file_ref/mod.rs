//! A file as the resolver sees it: each method records what it reads.

mod def_ref;

use super::file::{declared_modules, module_name_around, namespace_steps};
use super::reads::OpenFile;
use super::{Addition, File, Key};
use crate::base::{FileId, RelPath, SymbolId};
use crate::ir::facts::{
    DefId, DefKind, Expr, ExprId, ExprNode, Facts, Name, NameId, OUTER_REGION, ScopeId, Site, SiteId,
};
use crate::ir::wiring::routing::{Endpoint, Mount};
use crate::ir::wiring::{Assignment, Listener, Signal};
use crate::language::Adapter;
use crate::language::spec::AdapterSpec;
pub use def_ref::{DefRef, Defs};

#[derive(Clone, Copy)]
pub struct FileRef<'p>(pub(super) &'p OpenFile);

impl PartialEq for FileRef<'_> {
    fn eq(&self, other: &Self) -> bool {
        std::ptr::eq(self.0, other.0)
    }
}

/// What follows from the file's path, and so needs no key.
impl<'p> FileRef<'p> {
    /// `None` for the stub of a standard library.
    pub fn id(self) -> Option<FileId> {
        self.0.file.id
    }

    pub fn path(self) -> &'p RelPath {
        &self.0.file.path
    }

    pub fn path_hash(self) -> u64 {
        self.0.file.path_hash
    }

    pub fn adapter(self) -> &'static Adapter {
        self.0.file.adapter
    }

    pub fn spec(self) -> &'static AdapterSpec {
        &self.adapter().spec
    }

    pub fn is_test(self) -> bool {
        self.0.file.is_test
    }

    pub fn root_namespace(self) -> u64 {
        self.0.file.root_namespace()
    }

    pub fn shares_namespaces(self) -> bool {
        self.0.file.shares_namespaces()
    }

    /// The key of the files that make an addition to one of this file's types, by its name or identity.
    pub fn extension_key(self, extended: u64, addition: Addition) -> Key {
        Key::extension(self.0.file.extensible_namespace(), addition.to(extended))
    }

    /// Any text as a name, which compares as this file's language compares names.
    pub fn name_for(self, text: &str) -> Name<'_> {
        Name { text, hash: self.unrecorded().names.hash_of(text) }
    }

    /// The namespaces on the way from `outer` along a dotted path.
    pub fn namespace_steps(self, outer: u64, path: &str) -> impl Iterator<Item = u64> {
        namespace_steps(self.unrecorded(), outer, path)
    }

    /// The namespace at the end of that way.
    pub fn namespace_inside(self, outer: u64, path: &str) -> u64 {
        self.namespace_steps(outer, path).last().unwrap_or(outer)
    }

    pub(super) fn unrecorded(self) -> &'p Facts {
        &self.0.file.facts
    }
}

/// What an id leads to. The key that gave the id covers it.
impl<'p> FileRef<'p> {
    pub fn name(self, id: NameId) -> Name<'p> {
        self.unrecorded().name(id)
    }

    pub fn site(self, id: SiteId) -> &'p Site {
        &self.unrecorded()[id]
    }

    pub fn node(self, id: ExprId) -> &'p ExprNode {
        &self.unrecorded()[id]
    }

    /// The site that says what an expression is, such as `b` in `a.b[c]`.
    pub fn head_of(self, expr: Expr) -> Option<SiteId> {
        self.unrecorded().head_of(expr)
    }

    /// The site that names what a call calls, or else the function whose result it calls.
    pub fn called_site(self, call: ExprId) -> Option<SiteId> {
        self.unrecorded().called_site(call)
    }

    /// The name of the variable that a site takes a member from.
    pub fn object_name(self, member: SiteId) -> Option<Name<'p>> {
        self.0.file.object_of(member).map(|object| self.name(self.site(object).name))
    }

    /// How many type arguments are written after a site's name.
    pub fn type_arguments_at(self, site: &Site) -> usize {
        self.0.file.tables().type_arguments_at(site)
    }

    /// `scope` and those around it, innermost first.
    pub fn scopes_from(self, scope: ScopeId) -> impl Iterator<Item = ScopeId> + use<'p> {
        self.unrecorded().scopes_from(scope)
    }

    /// Where a scope's body starts. What comes before is the header of its owner.
    pub fn body_start(self, scope: ScopeId) -> u32 {
        self.unrecorded()[scope].body
    }

    /// The key of the outermost function around a scope, or else `OUTER_REGION`.
    pub fn region_of(self, scope: ScopeId) -> u32 {
        self.unrecorded().region_of(scope)
    }

    /// The identity that a scope shares with those of other files, if they can add to it.
    pub fn namespace(self, scope: ScopeId) -> Option<u64> {
        self.0.file.namespace(scope)
    }

    /// The full name of the declared module that holds a scope.
    pub fn module_name_around(self, scope: ScopeId) -> u64 {
        module_name_around(&self.0.file, scope)
    }

    /// The file's declared package. It records nothing, since the header of each of the file's definitions covers it.
    pub fn package(self) -> Option<Name<'p>> {
        self.unrecorded().package.map(|name| self.name(name))
    }

    /// Whether a site is written inside an import.
    pub fn is_in_import(self, site: &Site) -> bool {
        let facts = self.unrecorded();
        let mut around = facts.bound_in(site.scope).iter().map(|&def| &facts[def]);
        around.any(|def| matches!(def.kind, DefKind::Alias | DefKind::Glob) && def.declaration.contains(&site.at))
    }

    /// The symbol that has this key.
    pub fn symbol_id(self, key: u32) -> Option<SymbolId> {
        Some(SymbolId::new(self.id()?, key))
    }
}

/// Look-ups, each under its key.
impl<'p> FileRef<'p> {
    /// Everything. Any edit to the file changes its key, so linking reads another file by the methods below.
    pub fn read_all(self) -> &'p File {
        self.0.record(Key::whole_file);
        &self.0.file
    }

    pub fn facts(self) -> &'p Facts {
        &self.read_all().facts
    }

    pub fn def(self, id: DefId) -> DefRef<'p> {
        self.0.record(|file| Key::header(file, id));
        DefRef::covered(self, id)
    }

    /// The function, type or module that opens a scope.
    pub fn owner_of(self, scope: ScopeId) -> Option<DefRef<'p>> {
        self.unrecorded()[scope].owner.map(|owner| self.def(owner))
    }

    /// The functions, types and modules around a scope, innermost first.
    pub fn owners_around(self, scope: ScopeId) -> impl Iterator<Item = DefRef<'p>> + use<'p> {
        self.scopes_from(scope).filter_map(move |scope| self.owner_of(scope))
    }

    /// Whether a scope is the file's top level or a module's body.
    pub fn is_module_scope(self, scope: ScopeId) -> bool {
        scope == ScopeId::FILE || self.owner_of(scope).is_some_and(|owner| owner.kind() == DefKind::Module)
    }

    /// The definitions of `name` in exactly one scope, in source order.
    pub fn bound(self, scope: ScopeId, name: Name) -> impl DefIter<'p> + use<'p> {
        self.named(name.hash, self.unrecorded().bound(scope, name))
    }

    /// The definitions of `name` in the scopes that add to a namespace.
    pub fn bound_in_namespace(self, namespace: u64, name: Name) -> impl Iterator<Item = DefRef<'p>> {
        self.0.file.scopes_of_namespace(namespace).into_iter().flat_map(move |scope| self.bound(scope, name))
    }

    /// The members of this name, in all the file's types.
    pub fn members_named(self, name: Name) -> impl DefIter<'p> + use<'p> {
        self.named(name.hash, self.0.file.members_named(name))
    }

    /// The extensions and parts, all called `name`, that make an addition to the type with this identity.
    pub fn extensions(self, name: Name, identity: u64, addition: Addition) -> impl DefIter<'p> + use<'p> {
        self.named(name.hash, self.0.file.tables().extensions(addition.to(identity)))
    }

    /// The definitions of a name that are called as members of a type which does not declare them.
    pub fn extension_members(self, name: Name) -> impl DefIter<'p> + use<'p> {
        self.named(name.hash, self.0.file.tables().extension_members(name))
    }

    pub(super) fn named(self, name: u64, ids: &'p [DefId]) -> impl DefIter<'p> + use<'p> {
        self.0.record(|file| Key::binding(file, name));
        ids.iter().map(move |&id| DefRef::covered(self, id))
    }

    /// The interfaces that are filed under a method, or an embedded interface, of this name.
    pub fn interfaces_with(self, part: Name) -> impl Iterator<Item = DefRef<'p>> + use<'p> {
        self.0.record(|file| Key::interface_part(file.adapter, part.hash));
        self.0.file.tables().interfaces_with(part).iter().map(move |&id| DefRef::covered(self, id))
    }

    /// The file's modules that have this full name. `None` is the file itself.
    pub fn modules_named(self, full_name: u64) -> impl Iterator<Item = Option<DefRef<'p>>> {
        let named = declared_modules(&self.0.file).filter(move |(name, _)| *name == full_name);
        named.map(move |(_, id)| id.map(|id| self.def(id)))
    }

    /// The hashes of the names that the file binds outside any function or type.
    pub fn top_level_names(self) -> impl Iterator<Item = u64> {
        self.read_all().top_level_names()
    }

    /// The sites that hold a module specifier.
    pub fn module_sites(self) -> impl Iterator<Item = &'p Site> {
        self.0.record(Key::imports);
        self.0.file.module_sites()
    }

    /// The same, for a reader to whom it matters which module each is written in.
    pub fn placed_module_sites(self) -> impl Iterator<Item = &'p Site> {
        self.0.record(|file| Key::region(file, OUTER_REGION));
        self.module_sites()
    }

    /// The calls of something called `name` whose arguments may hold the project's code.
    pub fn calls_of(self, name: Name) -> &'p [ExprId] {
        self.0.record(|file| Key::calls_in(file, name.hash));
        self.0.file.flows().calls_of(name)
    }

    /// The assignments to something called `name`.
    pub fn assignments_to(self, name: Name) -> impl Iterator<Item = &'p Assignment> + use<'p> {
        self.0.record(|file| Key::assignments_in(file, name.hash));
        self.0.file.flows().assignments_to(name).iter().map(move |&at| &self.unrecorded().wiring.assignments[at])
    }

    /// The types and extensions that have a supertype called `name`. Only an untyped language lists them.
    pub fn subtypes_of(self, name: Name) -> impl Iterator<Item = DefRef<'p>> + use<'p> {
        self.0.record(|file| Key::subtypes_in(file, name.hash));
        self.0.file.flows().subtypes_of(name).iter().map(move |&id| self.def(id))
    }

    pub fn listeners(self, key: Name) -> impl Iterator<Item = &'p Listener> + use<'p> {
        self.0.record(|file| Key::listeners_in_file(file, key.hash));
        self.0.file.flows().listeners(key).iter().map(move |&at| &self.unrecorded().wiring.listeners[at])
    }

    /// The sites that take a member from the same variable as this one does, in the same function.
    pub fn members_beside(self, member: SiteId) -> impl Iterator<Item = &'p Site> {
        self.0.record(|file| Key::region_text(file, self.region_of(self.site(member).scope)));
        self.0.file.flows().members_beside(&self.0.file, member).iter().map(move |&id| self.site(id))
    }

    /// The signals whose listeners give the file names that it does not import.
    pub fn ambient(self) -> &'p [Signal] {
        self.0.record(Key::imports);
        &self.unrecorded().wiring.ambient
    }

    pub fn endpoints(self) -> impl Iterator<Item = (DefRef<'p>, &'p Endpoint)> {
        self.0.record(|_| Key::routes());
        self.unrecorded().wiring.routing.endpoints.iter().map(move |it| (DefRef::covered(self, it.def), it))
    }

    pub fn mounts(self) -> &'p [Mount] {
        self.0.record(|file| Key::mounts(file.adapter));
        &self.unrecorded().wiring.routing.mounts
    }

    /// The symbols of the tables that have this name.
    pub fn tables(self, name: &str) -> impl Iterator<Item = SymbolId> {
        let (facts, key) = (self.unrecorded(), Key::table(name));
        self.0.record(|_| key);
        let named = facts.tables().filter(move |&table| Key::table(facts.name(facts[table].name).text) == key);
        named.filter_map(move |table| self.symbol_id(facts[table].key))
    }

    /// The name by which the file is rendered, if it is a template. It follows from the path, and so needs no key.
    pub fn template_name(self) -> Option<&'p str> {
        self.unrecorded().template.map(|name| self.name(name).text)
    }
}

/// Some definitions of one file.
pub trait DefIter<'p>: DoubleEndedIterator<Item = DefRef<'p>> + ExactSizeIterator + Clone {}

impl<'p, I: DoubleEndedIterator<Item = DefRef<'p>> + ExactSizeIterator + Clone> DefIter<'p> for I {}
