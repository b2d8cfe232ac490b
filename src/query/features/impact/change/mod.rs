//! A change as the user gives it, and as the old and the new version of each file that it edits.

pub mod diff;
pub mod edits;
pub mod versions;
mod work_tree;

pub enum Change {
    /// Symbols or files.
    Named(Vec<String>),
    /// What differs from `HEAD`, or from where that left a base.
    Uncommitted {
        base: Option<String>,
    },
    Diff(String),
}

impl Change {
    /// About a million changed lines. A diff is held in memory, so there must be a bound.
    pub const MAX_DIFF_BYTES: usize = 64 << 20;
}
