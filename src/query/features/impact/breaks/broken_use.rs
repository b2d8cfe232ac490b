//! A use that a change breaks, as the checks report it.

use crate::base::{RelPathBuf, Role, SymbolId};
use crate::resolve::NameStatus;

/// What a broken use named before the change.
#[derive(Clone, PartialEq, Eq, Hash)]
pub enum BrokenTarget {
    Symbol(SymbolId),
    /// A package or namespace, as the import spells it.
    Module(String),
    /// A file that is no source.
    File(RelPathBuf),
}

/// How a use is broken.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Breakage {
    /// Its name resolves to nothing.
    Dangling,
    /// The same, unless another site had this name with this binding before the change. A library then has the name.
    DanglingUnless(NameStatus),
    /// Its name resolves, but the call or the override does not fit the new signature.
    SignatureMismatch,
}

pub struct BrokenUse {
    pub target: BrokenTarget,
    pub breakage: Breakage,
    pub name: String,
    /// The offset of the name.
    pub at: u32,
    pub role: Role,
    /// The key of the symbol around it.
    pub caller: u32,
}
