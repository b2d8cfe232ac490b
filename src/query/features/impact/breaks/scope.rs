//! Narrows the search for what a change breaks to the names and files that it can have broken.

use anyhow::Result;
use rustc_hash::{FxHashMap, FxHashSet};

use crate::base::{FileId, RelPath, SymbolId};
use crate::ir::facts::{DefId, DefKind, Facts, Flags, MODULE_VALUE, Name, NameId, ScopeId};
use crate::ir::wiring::routing::PathPiece;
use crate::language::spec::ModuleUnit;
use crate::query::features::impact::change::edits::Edits;
use crate::query::features::impact::change::versions::{Version, Versions};
use crate::query::snapshot::Snapshot;
use crate::resolve::Key;

#[derive(Default)]
pub struct SearchScope {
    /// The names whose sites are checked in every file.
    pub names: FxHashSet<String>,
    /// The files in which every site is checked, since they have changed or may lose names through a wildcard import.
    pub files: FxHashSet<FileId>,
    /// The files that request a route or link to one, if the change may have moved or renamed any.
    pub requesters: FxHashSet<FileId>,
    /// The adapters in whose files every import is checked, since one of their manifests has changed.
    pub adapters: FxHashSet<&'static str>,
}

/// All of a definition that its users depend on.
#[derive(PartialEq, Eq, Hash)]
struct DefinitionHeader<'f> {
    name: &'f str,
    key: u32,
    kind: u8,
    flags: u64,
    /// Of a variable, only whether it has a value counts.
    digest: u32,
}

impl SearchScope {
    pub fn of(edits: &Edits, sources: &[Versions], deleted: &[&RelPath]) -> Result<Self> {
        let (snapshot, adapters) = (edits.snapshot, edits.of_manifests().map(|(_, adapter)| adapter.name).collect());
        let mut scope = Self { adapters, ..Self::default() };
        for source in sources {
            scope.add_source(snapshot, source)?;
        }
        for path in deleted {
            // A module is named after its file or, if that has a name such as `index`, after its folder.
            let stem = path.file_name().split('.').find(|part| !part.is_empty()).unwrap_or_default();
            let is_source = snapshot.adapters.for_source(path).is_some();
            scope.names.extend(
                if is_source { [stem, path.parent().file_name()] } else { [path.file_name(), ""] }.map(str::to_owned),
            );
        }
        if !deleted.is_empty() {
            let imports = snapshot.store.unresolved_imports()?.into_iter();
            let nameless = imports.filter(|(_, import)| !import.specifier.contains(char::is_alphanumeric));
            scope.files.extend(nameless.map(|(file, _)| file));
        }
        scope.names.remove("");
        scope.files.extend(sources.iter().map(|source| source.id));
        Ok(scope)
    }

    fn add_source(&mut self, snapshot: &Snapshot, source: &Versions) -> Result<()> {
        let Some(before) = &source.before else { return Ok(()) };
        let unpack = |version: Option<&Version>| version.map(|it| it.facts.unpack::<Facts>()).transpose();
        let (old, new) = (before.facts.unpack::<Facts>()?, unpack(source.after.as_ref())?.unwrap_or_default());
        if self.requesters.is_empty() && !routing_words(&old).is_subset(&routing_words(&new)) {
            self.requesters.extend(snapshot.store.readers_of(&FxHashSet::from_iter([Key::routes().short()]))?);
        }
        let (old_headers, new_headers) = (headers(&old), headers(&new));
        let manifest = &source.adapter.spec;
        let builds_owner = |facts: &Facts, def: DefId| {
            let name = facts.name(facts[def].name).text;
            facts[def].kind == DefKind::Constructor || manifest.types.constructors.iter().any(|known| known == name)
        };
        let whole_names = manifest.modules.default_export.iter().map(String::as_str).chain([MODULE_VALUE]);
        let is_imported_whole = whole_names.map(Name::new).any(|name| !old.bound(ScopeId::FILE, name).is_empty());
        let mut hides_names = source.after.is_none();
        for (facts, own, other) in [(&old, &old_headers, &new_headers), (&new, &new_headers, &old_headers)] {
            let is_old = std::ptr::eq(facts, &old);
            for (header, &id) in own.iter().filter(|(header, _)| !other.contains_key(*header)) {
                let def = &facts[id];
                if let Some(owner) =
                    facts.owner_of(id).filter(|_| builds_owner(facts, id) || def.kind == DefKind::Field)
                {
                    self.add_type(
                        snapshot,
                        facts.name(facts[owner].name).text,
                        SymbolId::new(source.id, facts[owner].key),
                    )?;
                }
                if is_old {
                    hides_names |= is_imported_whole || def.kind == DefKind::Glob || !def.supertypes.is_empty();
                    self.files.insert(source.id);
                    self.names.extend((!builds_owner(facts, id)).then(|| header.name.to_owned()));
                }
            }
        }
        if let Some(package) =
            old.package.map(|it| old.name(it).text).filter(|&it| Some(it) != new.package.map(|it| new.name(it).text))
        {
            self.names.extend(old_headers.keys().map(|header| header.name).chain([package]).map(str::to_owned));
        }
        if hides_names { self.add_importers(snapshot, source.id) } else { Ok(()) }
    }

    /// A constructor is called by the name of its type, or of a subtype that inherits it.
    fn add_type(&mut self, snapshot: &Snapshot, name: &str, id: SymbolId) -> Result<()> {
        self.names.insert(name.to_owned());
        for subtype in snapshot.store.subtypes_of(id)?.into_iter().filter(|subtype| subtype.file().is_some()) {
            self.names.insert(snapshot.store.symbol(subtype)?.name);
        }
        Ok(())
    }

    /// Goes on through the importers that pass on names with a wildcard.
    fn add_importers(&mut self, snapshot: &Snapshot, file: FileId) -> Result<()> {
        let (mut pending, mut seen) = (vec![file], FxHashSet::default());
        while let Some(file) = pending.pop() {
            for (importer, _) in snapshot.store.importers_of(file)? {
                self.files.insert(importer);
                if seen.insert(importer) {
                    let facts: Facts = snapshot.store.contents(importer)?.unpack()?;
                    let modules =
                        &snapshot.adapters.for_source(&snapshot.store.file(importer)?.path).map(|it| &it.spec.modules);
                    let is_passed_on = |flags: Flags| {
                        flags.contains(Flags::EXPORTED)
                            || modules.is_some_and(|it| !it.explicit_exports && it.unit == ModuleUnit::File)
                    };
                    pending.extend(
                        facts
                            .defs
                            .iter()
                            .any(|def| def.kind == DefKind::Glob && is_passed_on(def.flags))
                            .then_some(importer),
                    );
                }
            }
        }
        Ok(())
    }
}

/// The headers of a file's symbols and imports.
fn headers(facts: &Facts) -> FxHashMap<DefinitionHeader<'_>, DefId> {
    let header = |id: DefId| {
        let def = &facts[id];
        let counts =
            def.symbol.is_some() && !def.kind.is_titled() || matches!(def.kind, DefKind::Alias | DefKind::Glob);
        let digest = if def.kind.holds_a_value() { def.value.is_some().into() } else { def.digest };
        let (name, key) = (facts.name(def.name).text, def.symbol.map_or(0, |symbol| facts[symbol].key));
        let is_named = def.name != NameId::NONE || def.scope == ScopeId::FILE;
        (counts && is_named)
            .then_some((DefinitionHeader { name, key, kind: def.kind as u8, flags: def.flags.bits(), digest }, id))
    };
    facts.def_ids().filter_map(header).collect()
}

/// The names, aliases and prefixes by which other files reach a file's routes.
fn routing_words(facts: &Facts) -> FxHashSet<&str> {
    let routing = &facts.wiring.routing;
    let of_routes = routing.endpoints.iter().flat_map(|it| [Some(facts[it.def].name), it.alias]);
    let paths = routing.mounts.iter().map(|it| &it.path).chain(routing.constants.iter().map(|(_, path)| path));
    let texts = paths.flatten().map(|piece| if let PathPiece::Text(text) = piece { Some(*text) } else { None });
    let namespaces = routing.mounts.iter().map(|it| it.namespace);
    of_routes.chain(texts).chain(namespaces).flatten().map(|name| facts.name(name).text).collect()
}
