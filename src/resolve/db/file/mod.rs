//! One file's facts, placed in the project, with the tables that look-ups need.

mod flows;
mod namespaces;
mod tables;

use std::sync::OnceLock;

use rustc_hash::FxHashMap;
use smallvec::SmallVec;

use crate::base::{FileId, RelPathBuf, hash};
use crate::ir::facts::{DefId, DefKind, Facts, Name, ScopeId, Site, SiteId};
use crate::language::Adapter;
use crate::language::spec::{ModuleUnit, Strategy};
use flows::FlowIndex;
pub(super) use flows::{calls_with_code, is_local_assignment, supertype_names};
pub use namespaces::folder_namespace;
pub(super) use namespaces::{declared_modules, is_module, module_name, module_name_around, namespace_steps};
pub use tables::Addition;
use tables::Tables;

pub struct File {
    /// `None` for the stub of a standard library.
    pub id: Option<FileId>,
    pub path: RelPathBuf,
    pub adapter: &'static Adapter,
    pub facts: Facts,
    pub is_test: bool,
    /// Tells files apart in keys and caches.
    pub(super) path_hash: u64,
    is_other_version: bool,
    /// The scopes that other files add to, each with the identity that they share.
    namespaces: FxHashMap<ScopeId, u64>,
    tables: OnceLock<Tables>,
    flows: OnceLock<FlowIndex>,
    /// The members of all its types, by the hash of their name.
    members: OnceLock<FxHashMap<u64, SmallVec<[DefId; 2]>>>,
}

impl File {
    pub fn new(id: Option<FileId>, path: RelPathBuf, adapter: &'static Adapter, facts: Facts) -> Self {
        let namespaces = id.map(|_| namespaces::of(&path, adapter, &facts)).unwrap_or_default();
        let (path_hash, is_test) = (hash(path.as_str()), adapter.is_test(&path));
        let (tables, flows, members) = Default::default();
        Self {
            id,
            path,
            adapter,
            facts,
            is_test,
            path_hash,
            is_other_version: false,
            namespaces,
            tables,
            flows,
            members,
        }
    }

    /// Lets the file be probed in a program that has another version of it, or none.
    pub fn into_other_version(self) -> Self {
        Self { path_hash: !self.path_hash, is_other_version: true, ..self }
    }

    /// The definition of the symbol that has this key.
    pub fn symbol(&self, key: u32) -> Option<DefId> {
        self.tables().symbol(key)
    }

    /// The definitions whose names are at or after `offset`, in order.
    pub fn definitions_from(&self, offset: u32) -> &[DefId] {
        let all = self.tables().by_position();
        &all[all.partition_point(|&id| self.facts[id].at < offset)..]
    }

    pub(super) fn is_other_version(&self) -> bool {
        self.is_other_version
    }

    /// An estimate, from the arenas that make up most of it.
    pub(super) fn size_in_memory(&self) -> usize {
        let Facts { defs, sites, expr_nodes, scopes, .. } = &self.facts;
        let arenas = [size_of_val(&**defs), size_of_val(&**sites), size_of_val(&**expr_nodes), size_of_val(&**scopes)];
        size_of::<Self>() + arenas.iter().sum::<usize>()
    }

    pub(super) fn root_namespace(&self) -> u64 {
        namespaces::root(self.adapter)
    }

    pub(super) fn shares_namespaces(&self) -> bool {
        self.adapter.spec.modules.unit == ModuleUnit::Namespace
    }

    pub(super) fn namespace(&self, scope: ScopeId) -> Option<u64> {
        self.namespaces.get(&scope).copied()
    }

    /// The namespace whose files can extend this file's types: its folder's, or else the root.
    pub(super) fn extensible_namespace(&self) -> u64 {
        self.namespace(ScopeId::FILE).filter(|_| !self.shares_namespaces()).unwrap_or(self.root_namespace())
    }

    pub(super) fn scopes_of_namespace(&self, wanted: u64) -> Vec<ScopeId> {
        let matching = self.namespaces.iter().filter(|(_, namespace)| **namespace == wanted);
        let mut scopes: Vec<_> = matching.map(|(scope, _)| *scope).collect();
        scopes.sort_unstable();
        scopes
    }

    pub(super) fn identity_of(&self, part: DefId) -> u64 {
        namespaces::identity_of(self, part)
    }

    pub(super) fn module_sites(&self) -> impl Iterator<Item = &Site> {
        self.tables().module_sites().iter().map(|&id| &self.facts[id])
    }

    pub(super) fn top_level_names(&self) -> impl Iterator<Item = u64> {
        self.facts.bound_in(ScopeId::FILE).iter().map(|&def| self.facts.name(self.facts[def].name).hash)
    }

    /// Whether it is a test with routes or mounts, which no other file sees.
    pub(super) fn has_own_routing(&self) -> bool {
        let routing = &self.facts.wiring.routing;
        self.is_test && !(routing.endpoints.is_empty() && routing.mounts.is_empty())
    }

    /// The site that names the variable which a member is taken from.
    pub(super) fn object_of(&self, member: SiteId) -> Option<SiteId> {
        self.facts.object_of(member, self.adapter.spec.uses(Strategy::RubyReceiverGuesses))
    }

    /// Whether a definition is a member that is a symbol or, in an untyped language's class, another name for one.
    pub(super) fn is_listed_member(&self, id: DefId) -> bool {
        let (facts, def) = (&self.facts, &self.facts[id]);
        let Some(owner) = facts.owner_of(id) else { return false };
        let is_other_name = def.kind == DefKind::Alias && def.value.is_some() && facts[owner].kind != DefKind::Object;
        def.symbol == Some(id) || is_other_name && self.adapter.spec.untyped.is_some()
    }

    pub(super) fn members_named(&self, name: Name) -> &[DefId] {
        let members = self.members.get_or_init(|| {
            let (facts, mut members) = (&self.facts, FxHashMap::<_, SmallVec<_>>::default());
            for id in facts.def_ids().filter(|&id| self.is_listed_member(id)) {
                members.entry(facts.name(facts[id].name).hash).or_default().push(id);
            }
            members
        });
        members.get(&name.hash).map_or(&[], SmallVec::as_slice)
    }

    pub(super) fn flows(&self) -> &FlowIndex {
        self.flows.get_or_init(|| FlowIndex::of(self))
    }

    pub(super) fn tables(&self) -> &Tables {
        self.tables.get_or_init(|| Tables::of(self))
    }
}
