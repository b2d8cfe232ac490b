//! Positions in the tables of one file's facts. An id means nothing in another file.

use serde::{Deserialize, Serialize};

macro_rules! ids {
    ($($id:ident),+) => {$(
        #[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
        pub struct $id(pub u32);
    )+};
}

ids!(ScopeId, DefId, SiteId, ExprId, NameId);

impl ScopeId {
    /// The top level of the file, which is around every other scope.
    pub const FILE: Self = Self(0);
}

impl NameId {
    /// The empty name, which a closure or another anonymous definition has.
    pub const NONE: Self = Self(0);
}
