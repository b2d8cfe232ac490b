//! Ways into a file's facts that only some look-ups need. They are built when first asked for.

use rustc_hash::FxHashMap;

use super::File;
use crate::base::combine;
use crate::ir::facts::{DefId, DefKind, Expr, ExprNode, Facts, Flags, Lookup, Name, Site, SiteId};
use crate::language::spec::{Extensions, Strategy};

/// What an extension adds to its type. A look-up names one, so that a type with many extensions need not read them all.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub enum Addition {
    Anything,
    Supertypes,
    /// The fields that a constructor function gives its objects.
    OwnFields,
    /// With the hash of its name.
    Member(u64),
}

impl Addition {
    /// Stands for the extensions that add this to the type with that name or identity.
    pub fn to(self, extended: u64) -> u64 {
        match self {
            Self::Anything => combine(extended, 0),
            Self::Supertypes => combine(extended, 1),
            Self::OwnFields => combine(extended, 2),
            Self::Member(name) => combine(extended, name),
        }
    }
}

#[derive(Default)]
pub struct Tables {
    symbols: FxHashMap<u32, DefId>,
    /// By `Addition::to`.
    extensions: FxHashMap<u64, Vec<DefId>>,
    /// Extensions in the same scope as their type, kept apart so that other types of that name need not read them.
    extensions_beside: FxHashMap<(DefId, Addition), Vec<DefId>>,
    /// What is called as a member of another type, by the hash of its name.
    extension_members: FxHashMap<u64, Vec<DefId>>,
    /// By their longest method name, which is likely the rarest. Without methods, by each interface that they embed.
    interfaces: FxHashMap<u64, Vec<DefId>>,
    /// How many type arguments are written after the name at each offset.
    type_arguments: FxHashMap<u32, usize>,
    module_sites: Vec<SiteId>,
    by_position: Vec<DefId>,
}

impl Tables {
    pub(super) fn of(file: &File) -> Self {
        let (facts, mut tables) = (&file.facts, Self::default());
        for id in facts.def_ids() {
            let def = &facts[id];
            if def.symbol == Some(id) {
                tables.symbols.insert(def.key, id);
            }
            if is_extension_member(file, id) {
                tables.extension_members.entry(facts.name(def.name).hash).or_default().push(id);
            }
            if def.adds_members() {
                tables.add_extension(file, id);
            }
            if def.kind == DefKind::Interface {
                tables.add_interface(facts, id);
            }
        }
        for node in facts.expr_nodes.iter().filter(|_| file.adapter.spec.uses(Strategy::CsharpGenericArity)) {
            if let ExprNode::Index { base: Expr::Site(site), arguments } = node {
                tables.type_arguments.insert(facts[*site].at, arguments.len().max(1));
            }
        }
        tables.module_sites = facts.site_ids().filter(|&id| matches!(facts[id].lookup, Lookup::Module)).collect();
        tables.by_position = facts.def_ids().collect();
        tables.by_position.sort_by_key(|&id| facts[id].at);
        tables
    }

    fn add_extension(&mut self, file: &File, id: DefId) {
        let (facts, def) = (&file.facts, &file.facts[id]);
        let extended = if def.kind == DefKind::Extension { facts.name(def.name).hash } else { file.identity_of(id) };
        let held = || file.adapter.spec.has_keys_as_members().then(|| facts.held_by_extended(id))?;
        let beside = type_beside(facts, id).or_else(held);
        let members = members(facts, id).map(|member| Addition::Member(facts.name(facts[member].name).hash));
        let supertypes = (!def.supertypes.is_empty()).then_some(Addition::Supertypes);
        let own_fields = matches!(def.declared, Some(Expr::Def(_))).then_some(Addition::OwnFields);
        for addition in members.chain(supertypes).chain(own_fields).chain([Addition::Anything]) {
            let known = match beside {
                Some(beside) => self.extensions_beside.entry((beside, addition)).or_default(),
                None => self.extensions.entry(addition.to(extended)).or_default(),
            };
            if known.last() != Some(&id) {
                known.push(id);
            }
        }
    }

    fn add_interface(&mut self, facts: &Facts, id: DefId) {
        let methods = members(facts, id).filter(|&member| facts[member].kind == DefKind::Function);
        let longest = methods.map(|method| facts.name(facts[method].name)).max_by_key(|method| method.text.len());
        let embedded = facts[id].supertypes.iter().filter_map(|&supertype| facts.head_of(supertype));
        let embedded = embedded.map(|site| facts.name(facts[site].name)).filter(|_| longest.is_none());
        for part in longest.into_iter().chain(embedded) {
            self.interfaces.entry(part.hash).or_default().push(id);
        }
    }

    pub fn symbol(&self, key: u32) -> Option<DefId> {
        self.symbols.get(&key).copied()
    }

    pub fn additions(&self) -> impl Iterator<Item = u64> {
        self.extensions.keys().copied()
    }

    pub fn extensions(&self, addition: u64) -> &[DefId] {
        self.extensions.get(&addition).map_or(&[], Vec::as_slice)
    }

    pub fn extensions_beside(&self, extended: DefId, addition: Addition) -> &[DefId] {
        self.extensions_beside.get(&(extended, addition)).map_or(&[], Vec::as_slice)
    }

    pub fn extension_member_names(&self) -> impl Iterator<Item = u64> {
        self.extension_members.keys().copied()
    }

    pub fn extension_members(&self, name: Name) -> &[DefId] {
        self.extension_members.get(&name.hash).map_or(&[], Vec::as_slice)
    }

    pub fn interfaces_by_part(&self) -> impl Iterator<Item = (u64, &[DefId])> {
        self.interfaces.iter().map(|(part, interfaces)| (*part, interfaces.as_slice()))
    }

    pub fn interfaces_with(&self, part: Name) -> &[DefId] {
        self.interfaces.get(&part.hash).map_or(&[], Vec::as_slice)
    }

    pub fn type_arguments_at(&self, site: &Site) -> usize {
        self.type_arguments.get(&site.at).copied().unwrap_or(0)
    }

    pub fn module_sites(&self) -> &[SiteId] {
        &self.module_sites
    }

    pub fn by_position(&self) -> &[DefId] {
        &self.by_position
    }
}

fn members(facts: &Facts, holder: DefId) -> impl Iterator<Item = DefId> {
    facts[holder].inner.into_iter().flat_map(|scope| facts.bound_in(scope)).copied()
}

fn is_extension_member(file: &File, id: DefId) -> bool {
    let (facts, def) = (&file.facts, &file.facts[id]);
    let holder = || facts.owner_of(id).map(|owner| &facts[owner]);
    let extends = match file.adapter.spec.types.extensions {
        Extensions::None => false,
        Extensions::Scoped => {
            def.receiver.is_some() || !def.is(Flags::STATIC) && holder().is_some_and(|it| it.receiver.is_some())
        }
        Extensions::Global => holder().is_some_and(|holder| holder.kind == DefKind::Extension),
    };
    extends && def.symbol == Some(id) && !def.kind.has_members()
}

/// The type that an extension names, if the extension's own scope defines it.
fn type_beside(facts: &Facts, extension: DefId) -> Option<DefId> {
    let def = Some(&facts[extension]).filter(|def| def.kind == DefKind::Extension)?;
    let site = Some(&facts[facts.head_of(def.declared?)?]).filter(|site| matches!(site.lookup, Lookup::Lexical))?;
    let &[only] = facts.bound(def.scope, facts.name(site.name)) else { return None };
    let is_whole = facts[only].kind.has_members() && !facts[only].is(Flags::PARTIAL | Flags::SIGNATURE | Flags::HIDDEN);
    (is_whole && facts[only].declaration.start < def.at).then_some(only)
}
