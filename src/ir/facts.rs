//! The tables that hold what one file says, and the look-ups that need no other file.

use std::ops::{Index, IndexMut, Range};
use std::sync::OnceLock;

use serde::{Deserialize, Serialize};

pub use super::defs::{Def, ExpectedFrom, Scope};
pub use super::exprs::{Expr, ExprNode, Shape};
pub use super::flags::Flags;
pub use super::ids::{DefId, ExprId, NameId, ScopeId, SiteId};
pub use super::kinds::{DefKind, WantedKind};
pub use super::names::{GLOB, MODULE_VALUE, Name, Names, PREFIXED};
pub use super::sites::{Label, Lookup, Site};
use super::wiring::{Cause, Wiring};
use crate::base::LineStarts;

macro_rules! arena {
    ($id:ident indexes $field:ident of $item:ty) => {
        impl Index<$id> for Facts {
            type Output = $item;

            fn index(&self, id: $id) -> &$item {
                &self.$field[id.0 as usize]
            }
        }

        impl IndexMut<$id> for Facts {
            fn index_mut(&mut self, id: $id) -> &mut $item {
                &mut self.$field[id.0 as usize]
            }
        }
    };
}

arena!(ScopeId indexes scopes of Scope);
arena!(DefId indexes defs of Def);
arena!(SiteId indexes sites of Site);
arena!(ExprId indexes expr_nodes of ExprNode);

/// Offsets count bytes of the decoded text.
#[derive(Debug, Default, Serialize, Deserialize)]
pub struct Facts {
    pub names: Names,
    pub lines: LineStarts,
    /// The package that the file declares itself part of.
    pub package: Option<NameId>,
    /// If the file is a template, the name by which it is rendered.
    pub template: Option<NameId>,
    pub scopes: Vec<Scope>,
    pub defs: Vec<Def>,
    pub sites: Vec<Site>,
    pub labels: Vec<Label>,
    pub wiring: Wiring,
    pub expr_nodes: Vec<ExprNode>,
    /// Named definitions, ordered by scope, then by the hash of the name, then by position.
    pub bindings: Vec<DefId>,
    /// The hash of each binding's name. They lie together so that the most frequent search stays in the cache.
    #[serde(skip)]
    pub binding_hashes: OnceLock<Box<[u64]>>,
    /// One for each outermost function, and one for all the rest of the file.
    pub regions: Vec<Region>,
}

impl Facts {
    pub fn name(&self, id: NameId) -> Name<'_> {
        self.names.get(id)
    }

    pub fn def_ids(&self) -> impl Iterator<Item = DefId> + use<> {
        (0..self.defs.len() as u32).map(DefId)
    }

    pub fn site_ids(&self) -> impl Iterator<Item = SiteId> + use<> {
        (0..self.sites.len() as u32).map(SiteId)
    }

    pub fn bound_in(&self, scope: ScopeId) -> &[DefId] {
        let Range { start, end } = self[scope].bindings;
        &self.bindings[start as usize..end as usize]
    }

    /// The definitions of `name` in exactly this scope, in source order.
    pub fn bound(&self, scope: ScopeId, name: Name) -> &[DefId] {
        let hash_of = |def: &DefId| self.names.hash(self[*def].name);
        let Range { start, end } = self[scope].bindings;
        let hashes = &self.binding_hashes.get_or_init(|| self.bindings.iter().map(hash_of).collect())
            [start as usize..end as usize];
        let first = hashes.partition_point(|&hash| hash < name.hash);
        &self.bound_in(scope)[first..first + hashes[first..].partition_point(|&hash| hash == name.hash)]
    }

    /// `scope` and those around it, innermost first.
    pub fn scopes_from(&self, scope: ScopeId) -> impl Iterator<Item = ScopeId> {
        std::iter::successors(Some(scope), |&scope| self[scope].parent)
    }

    pub fn kind_of_scope(&self, scope: ScopeId) -> Option<DefKind> {
        self[scope].owner.map(|owner| self[owner].kind)
    }

    /// The key of the entry in `regions` that covers the code in a scope.
    pub fn region_of(&self, scope: ScopeId) -> u32 {
        self.scopes_from(scope).find_map(|scope| self[scope].owner).map_or(OUTER_REGION, |owner| self[owner].region)
    }

    /// Whether a value could be a function or an object of the project, or hold one.
    pub fn may_hold_code(&self, value: Expr) -> bool {
        match value {
            Expr::Node(id) => match &self[id] {
                ExprNode::Literal { contents, .. } => !contents.is_empty(),
                ExprNode::Keyword { value, .. } | ExprNode::Constant { value, .. } => self.may_hold_code(*value),
                _ => true,
            },
            other => !matches!(other, Expr::Unknown | Expr::Nothing | Expr::Builtin(_)),
        }
    }

    /// The site that names what a call calls, or else the function whose result it calls.
    pub fn called_site(&self, mut call: ExprId) -> Option<SiteId> {
        loop {
            match self[call] {
                ExprNode::Call { callee: Expr::Node(inner), .. } if matches!(self[inner], ExprNode::Call { .. }) => {
                    call = inner
                }
                ExprNode::Call { callee, .. } => return self.head_of(callee),
                _ => return None,
            }
        }
    }

    /// The calls of a parameter, a local variable or an unnamed value: the key of each one's caller, and its offset.
    pub fn value_calls(&self) -> impl Iterator<Item = (u32, u32)> {
        let names_a_value = |site: &&Site| {
            let mut bound = self.scopes_from(site.scope).flat_map(|scope| self.bound(scope, self.name(site.name)));
            bound.next().map(|&def| &self[def]).is_some_and(|def| {
                let is_closure = matches!(def.value, Some(Expr::Def(_)));
                matches!(def.kind, DefKind::Variable | DefKind::Parameter) && def.symbol.is_none() && !is_closure
            })
        };
        let bare = self.sites.iter().filter(|site| {
            site.call.is_some() && matches!(site.lookup, Lookup::Lexical) && site.want != WantedKind::Macro
        });
        let unnamed = self.wiring.triggers.iter().filter(|trigger| matches!(trigger.cause, Cause::Call(_)));
        bare.filter(names_a_value).map(|site| (site.caller, site.at)).chain(unnamed.map(|it| (it.caller, it.at)))
    }

    /// The site that names the object of a member, which in some languages is a call without arguments.
    pub fn object_of(&self, member: SiteId, may_be_call: bool) -> Option<SiteId> {
        match self[member].lookup {
            Lookup::Member(Expr::Site(object)) => Some(object),
            Lookup::Member(Expr::Node(id)) if may_be_call => match &self[id] {
                ExprNode::Call { callee, arguments, .. } if arguments.is_empty() => self.head_of(*callee),
                _ => None,
            },
            _ => None,
        }
    }

    /// What the import that binds a site's name calls it in its own module.
    pub fn imported_name(&self, site: &Site) -> Option<Name<'_>> {
        let mut bound = self.scopes_from(site.scope).flat_map(|scope| self.bound(scope, self.name(site.name)));
        let def = &self[*bound.next().filter(|_| matches!(site.lookup, Lookup::Lexical))?];
        let imported = &self[self.head_of(def.value.filter(|_| def.kind == DefKind::Alias)?)?];
        matches!(imported.lookup, Lookup::Member(_)).then(|| self.name(imported.name))
    }

    /// The tables that the file defines.
    pub fn tables(&self) -> impl Iterator<Item = DefId> {
        self.def_ids().filter(|&def| self[def].kind == DefKind::Table || self[def].is(Flags::TABLE))
    }

    /// The type, extension or object that `def` is a member of.
    pub fn owner_of(&self, def: DefId) -> Option<DefId> {
        self[self[def].scope].owner.filter(|&owner| self[owner].kind.has_members())
    }

    /// The object, function or class that is written as the only value of the variable which an extension names.
    pub fn held_by_extended(&self, extension: DefId) -> Option<DefId> {
        let Expr::Site(site) = self[extension].declared? else { return None };
        let site = Some(&self[site]).filter(|site| matches!(site.lookup, Lookup::Lexical))?;
        let outside = self
            .scopes_from(self[extension].scope)
            .filter(|&it| !self.kind_of_scope(it).is_some_and(DefKind::has_members));
        let bound = outside
            .map(|scope| self.bound(scope, self.name(site.name)))
            .map(|all| all.iter().map(|&def| &self[def]).filter(|def| !def.is(Flags::HIDDEN)));
        let mut values = bound
            .into_iter()
            .find(|all| all.clone().next().is_some())?
            .filter(|def| def.value.is_some() || def.kind != DefKind::Variable);
        match (values.next()?, values.next()) {
            (&Def { kind: DefKind::Variable, value: Some(Expr::Def(held)), .. }, None) => Some(held),
            _ => None,
        }
    }

    /// A clause that only bounds a type parameter does not count.
    pub fn type_parameter_count(&self, def: DefId) -> usize {
        let bound = self[def].inner.map_or(&[][..], |scope| self.bound_in(scope));
        let by_name = bound.chunk_by(|&a, &b| self[a].name == self[b].name);
        by_name.filter(|same_named| same_named.iter().any(|&def| self[def].kind == DefKind::TypeParameter)).count()
    }

    /// The site that says what an expression is, such as `b` in `a.b[c]`.
    pub fn head_of(&self, mut expr: Expr) -> Option<SiteId> {
        loop {
            match expr {
                Expr::Site(site) => return Some(site),
                Expr::Node(id) => match &self[id] {
                    ExprNode::Index { base, .. } => expr = *base,
                    _ => return None,
                },
                _ => return None,
            }
        }
    }
}

/// The key of the region that holds all that is in no function's body.
pub const OUTER_REGION: u32 = 0;

/// A stretch of the file with digests of its text, by which an edit is told to concern it or not.
#[derive(Debug, Serialize, Deserialize)]
pub struct Region {
    pub key: u32,
    /// A digest of its text.
    pub text: u32,
    /// The same without the statements that are there only for their effect.
    pub values: u32,
}
