//! One file's facts, placed in the project.

use std::sync::OnceLock;

use rustc_hash::FxHashMap;
use smallvec::SmallVec;

use crate::base::path::folder_of;
use crate::base::{FileId, combine, hash};
use crate::ir::facts::{DefId, DefKind, Expr, ExprNode, Facts, Flags, Lookup, Name, ScopeId, Site, SiteId};
use crate::language::Adapter;
use crate::language::spec::{Extensions, ModuleUnit};
use crate::resolve::flow::FlowIndex;
use crate::resolve::types::extensions::Addition;

pub struct File {
    /// `None` for the stub of a standard library.
    pub id: Option<FileId>,
    pub path: String,
    pub adapter: &'static Adapter,
    pub facts: Facts,
    pub path_hash: u64,
    pub is_test: bool,
    /// The scopes that other files add to, each with the identity that they share.
    namespaces: FxHashMap<ScopeId, u64>,
    tables: OnceLock<Tables>,
    flows: OnceLock<FlowIndex>,
    /// The members of all its types, by the hash of their name.
    members: OnceLock<FxHashMap<u64, SmallVec<[DefId; 2]>>>,
}

/// Ways into a file's facts that only some lookups need.
#[derive(Default)]
struct Tables {
    symbols: FxHashMap<u32, DefId>,
    /// By what they add to which type.
    extensions: FxHashMap<u64, Vec<DefId>>,
    /// Those that stand beside their type are kept apart, so that other types of its name need not read them.
    extensions_beside: FxHashMap<(DefId, Addition), Vec<DefId>>,
    /// By their longest method name, which is likely the rarest; without methods, by each interface that they embed.
    interfaces: FxHashMap<u64, Vec<DefId>>,
    /// What is called as a member of another type, by the hash of its name.
    extenders: FxHashMap<u64, Vec<DefId>>,
    /// How many type arguments are written after the name at each offset.
    arities: FxHashMap<u32, usize>,
    module_sites: Vec<SiteId>,
    by_position: Vec<DefId>,
}

impl Tables {
    fn of(file: &File) -> Self {
        let (facts, mut tables) = (&file.facts, Self::default());
        for id in facts.def_ids() {
            let (def, name) = (&facts[id], facts.name(facts[id].name).hash);
            if def.symbol == Some(id) {
                tables.symbols.insert(def.key, id);
            }
            let holder = || facts.owner_of(id).map(|owner| &facts[owner]);
            let extends = match file.adapter.spec.types.extensions {
                Extensions::None => false,
                Extensions::Scoped => {
                    def.receiver.is_some() || !def.is(Flags::STATIC) && holder().is_some_and(|it| it.receiver.is_some())
                }
                Extensions::Global => holder().is_some_and(|holder| holder.kind == DefKind::Extension),
            };
            if extends && def.symbol == Some(id) && !def.kind.has_members() {
                tables.extenders.entry(name).or_default().push(id);
            }
            let members = || {
                def.inner
                    .into_iter()
                    .flat_map(|scope| facts.bound_in(scope))
                    .map(|&member| facts.name(facts[member].name))
            };
            if def.adds_members() {
                let name = if def.kind == DefKind::Extension { name } else { file.identity_of(id) };
                let beside = type_beside(facts, id);
                let supertypes = (!def.supertypes.is_empty()).then_some(Addition::Supertypes);
                for addition in
                    members().map(|member| Addition::Member(member.hash)).chain(supertypes).chain([Addition::Anything])
                {
                    let known = match beside {
                        Some(extended) => tables.extensions_beside.entry((extended, addition)).or_default(),
                        None => tables.extensions.entry(addition.to(name)).or_default(),
                    };
                    known.extend(Some(id).filter(|id| known.last() != Some(id)));
                }
            }
            if def.kind == DefKind::Interface {
                let methods = def
                    .inner
                    .into_iter()
                    .flat_map(|scope| facts.bound_in(scope))
                    .filter(|&&member| facts[member].kind == DefKind::Function);
                let longest =
                    methods.map(|&method| facts.name(facts[method].name)).max_by_key(|method| method.text.len());
                let embedded = def.supertypes.iter().filter_map(|&supertype| facts.head_of(supertype));
                let embedded = embedded.map(|site| facts.name(facts[site].name)).filter(|_| longest.is_none());
                longest
                    .into_iter()
                    .chain(embedded)
                    .for_each(|part| tables.interfaces.entry(part.hash).or_default().push(id));
            }
        }
        for expr_node in facts.expr_nodes.iter().filter(|_| file.adapter.spec.types.generic_arity) {
            if let ExprNode::Index { base: Expr::Site(site), arguments } = expr_node {
                tables.arities.insert(facts[*site].at, arguments.len().max(1));
            }
        }
        tables.module_sites = facts.site_ids().filter(|&id| matches!(facts[id].lookup, Lookup::Module)).collect();
        tables.by_position = facts.def_ids().collect();
        tables.by_position.sort_by_key(|&id| facts[id].at);
        tables
    }
}

/// The type that an extension names, if the extension's own scope defines it.
fn type_beside(facts: &Facts, extension: DefId) -> Option<DefId> {
    let def = Some(&facts[extension]).filter(|def| def.kind == DefKind::Extension)?;
    let site = Some(&facts[facts.head_of(def.declared?)?]).filter(|site| matches!(site.lookup, Lookup::Lexical))?;
    let &[only] = facts.bound(def.scope, facts.name(site.name)) else { return None };
    let is_whole = facts[only].kind.has_members() && !facts[only].is(Flags::PARTIAL | Flags::SIGNATURE | Flags::HIDDEN);
    (is_whole && facts[only].declaration.start < def.at).then_some(only)
}

impl File {
    pub fn new(id: Option<FileId>, path: String, adapter: &'static Adapter, facts: Facts) -> Self {
        let (namespaces, tables, flows, members) = Default::default();
        let (path_hash, is_test) = (hash(&path), adapter.is_test(&path));
        let mut file = Self { id, path_hash, is_test, path, adapter, facts, namespaces, tables, flows, members };
        if id.is_some() {
            file.name_namespaces();
        }
        file
    }

    fn name_namespaces(&mut self) {
        let (facts, root) = (&self.facts, self.root_namespace());
        let inside = |outer: u64, path: &str| namespace_steps(facts, outer, path).last().unwrap_or(outer);
        let top = match self.adapter.spec.modules.unit {
            ModuleUnit::File => return,
            ModuleUnit::Folder => folder_namespace(self.adapter, folder_of(&self.path)),
            ModuleUnit::Namespace => facts.package.map_or(root, |package| inside(root, facts.name(package).text)),
        };
        self.namespaces.insert(ScopeId::FILE, top);
        for module in facts.defs.iter().filter(|def| def.kind == DefKind::Module) {
            if let (Some(&outer), Some(inner)) = (self.namespaces.get(&module.scope), module.inner) {
                self.namespaces.insert(inner, inside(outer, facts.name(module.name).text));
            }
        }
    }

    pub fn namespace(&self, scope: ScopeId) -> Option<u64> {
        self.namespaces.get(&scope).copied()
    }

    /// What all parts of a partial type have in common: the qualified name, and how many type parameters there are.
    pub fn identity_of(&self, part: DefId) -> u64 {
        let facts = &self.facts;
        let (mut reversed, mut outer) = (Vec::new(), self.root_namespace());
        for scope in facts[part].inner.into_iter().flat_map(|inner| facts.scopes_from(inner)) {
            if let Some(namespace) = self.namespace(scope) {
                outer = namespace;
                break;
            }
            let Some(owner) = facts[scope].owner.filter(|&owner| !facts[owner].kind.is_callable()) else { continue };
            reversed.push((facts[owner].name, facts.type_parameter_count(owner)));
            // The owner in `class A::B::C` is a path.
            let mut path = facts[owner].declared.and_then(|path| facts.head_of(path));
            while let Some(Lookup::Member(qualifier)) = path.map(|site| facts[site].lookup) {
                path = facts.head_of(qualifier);
                reversed.extend(path.map(|site| (facts[site].name, 0)));
            }
        }
        reversed.into_iter().rev().fold(outer, |outer, (name, arity)| {
            namespace_steps(facts, outer, facts.name(name).text).last().unwrap_or(outer).wrapping_add(arity as u64)
        })
    }

    pub fn root_namespace(&self) -> u64 {
        hash(self.adapter.family())
    }

    pub fn shares_namespaces(&self) -> bool {
        self.adapter.spec.modules.unit == ModuleUnit::Namespace
    }

    /// The definition of the symbol that has this key.
    pub fn symbol(&self, key: u32) -> Option<DefId> {
        self.tables().symbols.get(&key).copied()
    }

    /// The definitions whose names are at or after `offset`, in order.
    pub fn definitions_from(&self, offset: u32) -> &[DefId] {
        let all = &self.tables().by_position;
        &all[all.partition_point(|&id| self.facts[id].at < offset)..]
    }

    pub fn scopes_of_namespace(&self, wanted: u64) -> Vec<ScopeId> {
        let mut scopes: Vec<_> =
            self.namespaces.iter().filter(|(_, namespace)| **namespace == wanted).map(|(scope, _)| *scope).collect();
        scopes.sort_unstable();
        scopes
    }

    pub fn additions(&self) -> impl Iterator<Item = u64> {
        self.tables().extensions.keys().copied()
    }

    pub fn extensions(&self, addition: u64) -> &[DefId] {
        self.tables().extensions.get(&addition).map_or(&[], Vec::as_slice)
    }

    pub fn extensions_beside(&self, extended: DefId, addition: Addition) -> &[DefId] {
        self.tables().extensions_beside.get(&(extended, addition)).map_or(&[], Vec::as_slice)
    }

    pub fn extender_names(&self) -> impl Iterator<Item = u64> {
        self.tables().extenders.keys().copied()
    }

    pub fn extenders(&self, name: Name) -> &[DefId] {
        self.tables().extenders.get(&name.hash).map_or(&[], Vec::as_slice)
    }

    pub fn interfaces_by_part(&self) -> impl Iterator<Item = (u64, &[DefId])> {
        self.tables().interfaces.iter().map(|(part, interfaces)| (*part, interfaces.as_slice()))
    }

    pub fn interfaces_with(&self, part: Name) -> &[DefId] {
        self.tables().interfaces.get(&part.hash).map_or(&[], Vec::as_slice)
    }

    pub fn type_arguments_at(&self, site: &Site) -> usize {
        self.tables().arities.get(&site.at).copied().unwrap_or(0)
    }

    pub fn module_sites(&self) -> impl Iterator<Item = &Site> {
        self.tables().module_sites.iter().map(|&id| &self.facts[id])
    }

    pub fn flows(&self) -> &FlowIndex {
        self.flows.get_or_init(|| FlowIndex::of(self))
    }

    pub fn members_named(&self, name: Name) -> &[DefId] {
        let members = self.members.get_or_init(|| {
            let (facts, mut members) = (&self.facts, FxHashMap::<_, SmallVec<_>>::default());
            for id in facts.def_ids().filter(|&id| facts[id].symbol == Some(id) && facts.owner_of(id).is_some()) {
                members.entry(facts.name(facts[id].name).hash).or_default().push(id);
            }
            members
        });
        members.get(&name.hash).map_or(&[], SmallVec::as_slice)
    }

    fn tables(&self) -> &Tables {
        self.tables.get_or_init(|| Tables::of(self))
    }
}

pub fn folder_namespace(adapter: &Adapter, folder: &str) -> u64 {
    combine(hash(adapter.name), hash(folder))
}

/// The namespaces on the way from `outer` along a dotted path.
pub fn namespace_steps(facts: &Facts, outer: u64, path: &str) -> impl Iterator<Item = u64> {
    let segments = path.split(['.', ':', '\\']).map(str::trim).filter(|segment| !segment.is_empty());
    segments.scan(outer, |namespace, segment| {
        *namespace = combine(*namespace, facts.names.hash_of(segment));
        Some(*namespace)
    })
}
