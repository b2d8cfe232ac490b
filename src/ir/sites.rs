//! The places at which a file uses a name.

use serde::{Deserialize, Serialize};

use super::exprs::Expr;
use super::ids::{ExprId, NameId, ScopeId};
use super::kinds::WantedKind;
use crate::base::Role;

/// A place that names something.
#[derive(Debug, Serialize, Deserialize)]
pub struct Site {
    pub name: NameId,
    pub at: u32,
    pub length: u32,
    pub scope: ScopeId,
    pub lookup: Lookup,
    pub want: WantedKind,
    pub role: Role,
    /// It is assigned to, which runs a property's setter.
    pub is_set: bool,
    /// It is the first name of the path that an import takes, as `a` is in `import a.b.*`.
    pub starts_import: bool,
    /// It is written in a macro's arguments, so it may be looked up somewhere else.
    pub is_in_macro: bool,
    /// It is one of several things that a written name may mean, and counts only if the project defines it.
    pub is_alternative: bool,
    /// The call whose callee this is.
    pub call: Option<ExprId>,
    /// The key of the symbol around it.
    pub caller: u32,
}

impl Site {
    /// Whether a module specifier names a file to take in, and not a module by its name.
    pub fn is_include(&self) -> bool {
        !self.want.is_for_modules()
    }
}

/// A keyword argument or the key of a literal, which may set a field of its name. Also a name in a macro's arguments
/// that is no site, and so may mean anything.
#[derive(Debug, Serialize, Deserialize)]
pub struct Label {
    pub name: NameId,
    pub at: u32,
    /// The call or the object.
    pub of: Expr,
    /// The key of the symbol around it.
    pub caller: u32,
}

/// Where a site's name is looked up.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub enum Lookup {
    /// In the scopes around the site.
    Lexical,
    Member(Expr),
    /// The name is a module specifier.
    Module,
    /// A keyword that stands for a value, as in `super(...)`.
    Keyword(Expr),
}
