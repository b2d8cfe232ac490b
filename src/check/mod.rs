//! The accuracy check: compares the graph with language servers, a truth file, or the comments in fixtures.
//!
//! Every check builds an index of its own, so that it neither depends on the project's index nor changes it.

mod figures;
mod fixtures;
mod scratch;
mod servers;
mod truth;

pub use figures::{Figures, Minimums};
pub use fixtures::against_fixtures;
pub use servers::against_servers;
pub use truth::against_truth;

/// Which graph is checked.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum GraphKind {
    Syntax,
    /// The syntax with the servers' answers laid over it.
    Merged,
}

/// The two ways in which a graph can differ from the truth.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum MismatchKind {
    Missed,
    Wrong,
}
