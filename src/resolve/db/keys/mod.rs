//! A key names one thing that linking a file can learn from another.
//!
//! A reader records the keys that it reads. A file publishes the keys under which others search for it. An edit changes
//! some keys, and the files that have read one of those are linked again.

mod changed;
mod published;
mod surface;

use super::File;
use crate::base::{FileId, RelPath, combine, hash};
use crate::ir::facts::{DefId, DefKind, NameId, ScopeId};
use crate::language::Adapter;
pub use changed::changed_keys;
pub use published::published_keys;
pub use surface::SurfaceChange;
pub(super) use surface::surface_keys;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Key(pub u64);

/// One variant for each constructor below, so that their hashes differ.
#[derive(Clone, Copy)]
enum KeyKind {
    WholeFile = 1,
    Order,
    Binding,
    Region,
    RegionText,
    Members,
    Imports,
    CallsIn,
    AssignmentsIn,
    ListenersInFile,
    Path,
    FileName,
    Global,
    Namespace,
    Extension,
    ExtensionMember,
    SharedImports,
    InterfacePart,
    SameNamed,
    Flows,
    Member,
    Property,
    Listeners,
    ListenersBelow,
    TopLevel,
    DeclaredModule,
    Includers,
    Routes,
    Mounts,
    Models,
    ModelsInFile,
    Table,
    Template,
    Surface,
    SurfaceMentioned,
    PackageSurface,
    AnySurface,
    TypeNamed,
    Subtypes,
    SubtypesInFile,
}

impl Key {
    fn of(kind: KeyKind, place: u64, name: u64) -> Self {
        Self(combine(place.wrapping_add(kind as u64), name))
    }

    /// The form in which reads are stored. A collision only links a file once more than it had to.
    pub fn short(self) -> u32 {
        self.0 as u32
    }
}

/// What one file holds. Only the door makes these, as it reads.
impl Key {
    pub(super) fn whole_file(file: &File) -> Self {
        Self::of(KeyKind::WholeFile, file.path_hash, 0)
    }

    /// The order of the definitions outside functions. It decides which block each is in, and which of them a site
    /// comes after. Every reader of the file records it, since any offset that it compares may depend on it.
    pub(super) fn order(file: &File) -> Self {
        Self::of(KeyKind::Order, file.path_hash, 0)
    }

    /// The headers of all that a file defines under one name.
    pub(super) fn binding(file: &File, name: u64) -> Self {
        Self::of(KeyKind::Binding, file.path_hash, name)
    }

    /// The key that covers a definition's header.
    pub(super) fn header(file: &File, id: DefId) -> Self {
        let (facts, def) = (&file.facts, &file.facts[id]);
        if has_binding_key(file, id) {
            return Self::binding(file, facts.name(def.name).hash);
        }
        let is_parameter = matches!(def.kind, DefKind::Parameter | DefKind::TypeParameter);
        match facts[def.scope].owner.filter(|&owner| is_parameter && has_binding_key(file, owner)) {
            Some(function) => Self::binding(file, facts.name(facts[function].name).hash),
            None => Self::region(file, def.region),
        }
    }

    /// The key that changes when a symbol's declaration does. `None` if the file has no such symbol.
    pub fn declaration(file: &File, symbol: u32) -> Option<Self> {
        Some(Self::header(file, file.symbol(symbol)?))
    }

    /// The code that gives values in one outermost function, or in all the rest.
    pub(super) fn region(file: &File, region: u32) -> Self {
        Self::of(KeyKind::Region, file.path_hash, region.into())
    }

    /// All the text of a region.
    pub(super) fn region_text(file: &File, region: u32) -> Self {
        Self::of(KeyKind::RegionText, file.path_hash, region.into())
    }

    /// Which members a file's types of one name have.
    pub(super) fn members(file: &File, type_name: u64) -> Self {
        Self::of(KeyKind::Members, file.path_hash, type_name)
    }

    /// Which modules a file names.
    pub(super) fn imports(file: &File) -> Self {
        Self::of(KeyKind::Imports, file.path_hash, 0)
    }

    /// The code in which a file passes arguments to something of this name.
    pub(super) fn calls_in(file: &File, name: u64) -> Self {
        Self::of(KeyKind::CallsIn, file.path_hash, name)
    }

    /// The code in which a file assigns to something of this name.
    pub(super) fn assignments_in(file: &File, name: u64) -> Self {
        Self::of(KeyKind::AssignmentsIn, file.path_hash, name)
    }

    /// The types of a file that have a supertype of this name.
    pub(super) fn subtypes_in(file: &File, name: u64) -> Self {
        Self::of(KeyKind::SubtypesInFile, file.path_hash, name)
    }

    /// Which of a file's classes are models, and of which tables.
    pub(super) fn models_in_file(file: &File) -> Self {
        Self::of(KeyKind::ModelsInFile, file.path_hash, 0)
    }

    /// The code in which a file registers listeners under this key.
    pub(super) fn listeners_in_file(file: &File, key: u64) -> Self {
        Self::of(KeyKind::ListenersInFile, file.path_hash, key)
    }
}

/// Which files there are of some sort. A look-up asks the door for their publishers.
impl Key {
    /// Whether a file or folder exists.
    pub fn path(path: &RelPath) -> Self {
        Self::of(KeyKind::Path, 0, hash(path.as_str()))
    }

    /// The files and folders that have this last path segment.
    pub fn file_name(name: &str) -> Self {
        Self::of(KeyKind::FileName, 0, hash(name))
    }

    /// The files that define a name in a shared namespace.
    pub fn global(namespace: u64, name: u64) -> Self {
        Self::of(KeyKind::Global, namespace, name)
    }

    /// The files that contribute to a namespace.
    pub fn namespace(namespace: u64) -> Self {
        Self::of(KeyKind::Namespace, namespace, 0)
    }

    /// The files that make one `Addition` to a type, among those that can extend the types of a namespace.
    pub fn extension(namespace: u64, addition: u64) -> Self {
        Self::of(KeyKind::Extension, namespace, addition)
    }

    /// The files that add a member of this name to a type from outside it.
    pub fn extension_member(adapter: &Adapter, name: u64) -> Self {
        Self::of(KeyKind::ExtensionMember, hash(adapter.family()), name)
    }

    /// The files that import on behalf of others.
    pub fn shared_imports(adapter: &Adapter) -> Self {
        Self::of(KeyKind::SharedImports, hash(adapter.family()), 0)
    }

    /// The files that have an interface with a method, or an embedded interface, of this name. It covers their headers.
    pub fn interface_part(adapter: &Adapter, name: u64) -> Self {
        Self::of(KeyKind::InterfacePart, hash(adapter.name), name)
    }

    /// The symbols of this name, anywhere.
    pub fn same_named(name: u64) -> Self {
        Self::of(KeyKind::SameNamed, 0, name)
    }

    /// The files that pass arguments to, or assign to, something of this name.
    pub fn flows(adapter: &Adapter, name: u64) -> Self {
        Self::of(KeyKind::Flows, hash(adapter.name), name)
    }

    /// The files that have a type with a member of this name.
    pub fn member(adapter: &Adapter, name: u64) -> Self {
        Self::of(KeyKind::Member, hash(adapter.name), name)
    }

    /// The files that give a type a supertype of this name.
    pub fn subtypes(adapter: &Adapter, name: u64) -> Self {
        Self::of(KeyKind::Subtypes, hash(adapter.name), name)
    }

    /// The files that have a property of this name.
    pub fn property(adapter: &Adapter, name: u64) -> Self {
        Self::of(KeyKind::Property, hash(adapter.name), name)
    }

    /// The files that register listeners under this key for the whole project: in one language, or for all.
    pub fn listeners(adapter: Option<&Adapter>, key: u64) -> Self {
        Self::of(KeyKind::Listeners, adapter.map_or(0, |adapter| hash(adapter.name)), key)
    }

    /// The files of a folder that register listeners under this key for what is in and below it.
    pub fn listeners_below(adapter: &Adapter, folder: &RelPath, key: u64) -> Self {
        Self::of(KeyKind::ListenersBelow, combine(hash(adapter.name), hash(folder.as_str())), key)
    }

    /// The files that bind a name at their top level.
    pub(super) fn top_level(adapter: &Adapter, name: u64) -> Self {
        Self::of(KeyKind::TopLevel, hash(adapter.name), name)
    }

    /// The files that declare a module of this full name.
    pub fn declared_module(name: u64) -> Self {
        Self::of(KeyKind::DeclaredModule, 0, name)
    }

    /// The files that include one which has this last path segment.
    pub fn includers(name: &str) -> Self {
        Self::of(KeyKind::Includers, 0, hash(name))
    }

    /// The files that have routes, in every language. It covers those too.
    pub fn routes() -> Self {
        Self::of(KeyKind::Routes, 0, 0)
    }

    /// The files of a language that have mounts. It covers those too.
    pub fn mounts(adapter: &Adapter) -> Self {
        Self::of(KeyKind::Mounts, hash(adapter.name), 0)
    }

    /// The files of a language that have models.
    pub fn models(adapter: &Adapter) -> Self {
        Self::of(KeyKind::Models, hash(adapter.name), 0)
    }

    /// The files that define a table of this name, in every language. It covers those tables too.
    pub fn table(name: &str) -> Self {
        Self::of(KeyKind::Table, 0, hash(table_name(name)))
    }

    /// The templates whose file has the same name as this path's, up to the first dot and but for a leading underscore.
    pub fn template(path: &str) -> Self {
        let name = RelPath::new(path).file_name().trim_start_matches('_');
        Self::of(KeyKind::Template, 0, hash(name.split('.').next().unwrap_or_default()))
    }
}

/// These only say whose server answers an edit puts in doubt. See `surface`.
impl Key {
    /// All of a file that can bear on a type elsewhere.
    pub fn surface(file: FileId) -> Self {
        Self::of(KeyKind::Surface, file.0.into(), 0)
    }

    /// The same, for a reader that passes nothing of it on.
    pub fn surface_mentioned(file: FileId) -> Self {
        Self::of(KeyKind::SurfaceMentioned, file.0.into(), 0)
    }

    /// The surface of any file in a package.
    fn package_surface(namespace: u64) -> Self {
        Self::of(KeyKind::PackageSurface, namespace, 0)
    }

    /// The surface of any file that `from` could import.
    fn any_surface(from: &File) -> Self {
        Self::of(KeyKind::AnySurface, from.root_namespace(), 0)
    }

    /// The surface of any file that gives a supertype to a type of this name.
    fn type_named(from: &File, name: u64) -> Self {
        Self::of(KeyKind::TypeNamed, from.root_namespace(), name)
    }
}

/// A table goes by its name without the schema, in any case.
pub fn table_name(written: &str) -> String {
    written.rsplit('.').next().unwrap_or_default().trim_matches(['"', '`', '[', ']', '\\']).to_lowercase()
}

/// Whether `Key::binding` covers a definition. What a function keeps to itself is covered by its region.
fn has_binding_key(file: &File, id: DefId) -> bool {
    let (facts, def) = (&file.facts, &file.facts[id]);
    let is_function = |scope: ScopeId| facts.kind_of_scope(scope).is_some_and(DefKind::is_callable);
    def.name != NameId::NONE
        && (def.symbol.is_some() || facts.owner_of(id).is_some() || !facts.scopes_from(def.scope).any(is_function))
}
