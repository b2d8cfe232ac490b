//! Definitions, and the scopes that they are in.

use std::ops::Range;

use serde::{Deserialize, Serialize};

use super::exprs::Expr;
use super::flags::Flags;
use super::ids::{DefId, ExprId, NameId, ScopeId};
use super::kinds::DefKind;

#[derive(Debug, Serialize, Deserialize)]
pub struct Scope {
    pub parent: Option<ScopeId>,
    /// The definition whose scope this is. A block has none.
    pub owner: Option<DefId>,
    /// Where the body starts. A type's header does not see the type's members.
    pub body: u32,
    /// Its share of `Facts::bindings`.
    pub bindings: Range<u32>,
}

/// Anything that binds a name, and anything nameless that opens a scope.
#[derive(Debug, Serialize, Deserialize)]
pub struct Def {
    pub name: NameId,
    pub kind: DefKind,
    pub flags: Flags,
    /// Where the name is written.
    pub at: u32,
    /// The code that runs before the name has this value.
    pub declaration: Range<u32>,
    /// The end of the block in which the definition is sure to have run.
    pub block_end: u32,
    /// The scope in which its name is bound.
    pub scope: ScopeId,
    /// The scope that it opens.
    pub inner: Option<ScopeId>,
    /// The written type: of a value, a function's result, an alias, a type parameter's bound, or what is extended.
    pub declared: Option<Expr>,
    /// What is assigned, or what a function's body returns.
    pub value: Option<Expr>,
    /// The type that it, or each of its members, is called as a member of.
    pub receiver: Option<Expr>,
    pub supertypes: Box<[Expr]>,
    /// The names that a wildcard import leaves out.
    pub exceptions: Box<[Expr]>,
    /// The method that it selects in a class: for a route its name, and for a member named `PREFIXED` its start.
    pub method: Option<NameId>,
    pub parameters: Box<[DefId]>,
    /// Where a closure is used, which may tell the types of its parameters.
    pub expected_from: Option<ExpectedFrom>,
    /// The symbol that this is, or is another binding or signature of. A local is none.
    pub symbol: Option<DefId>,
    /// For a generated definition, the written one that it is made from.
    pub origin: Option<DefId>,
    /// A symbol's part of its `SymbolId`.
    pub key: u32,
    /// A hash of the text, without the body.
    pub digest: u32,
    /// The key of its entry in `Facts::regions`.
    pub region: u32,
}

impl Def {
    /// Whether it has any of the flags.
    pub fn is(&self, flag: Flags) -> bool {
        self.flags.intersects(flag)
    }

    /// Whether its members may belong to a type that is declared elsewhere.
    pub fn adds_members(&self) -> bool {
        self.kind == DefKind::Extension || self.is(Flags::PARTIAL) && self.kind.has_members()
    }
}

/// The place that says what type a closure is expected to have.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub enum ExpectedFrom {
    ArgumentOf(ExprId),
    Declared(Expr),
}
