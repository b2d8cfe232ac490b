//! The accuracy check: holds the graph against language servers, a truth file, or the comments in fixtures.
//!
//! Every check builds an index of its own, so that it neither depends on the project's index nor changes it.

mod figures;
mod fixtures;
mod live;
mod scratch;
mod truth;

pub use figures::{Figures, Minimums};
pub use fixtures::against_fixtures;
pub use live::against_servers;
pub use truth::against_truth;

/// Which graph is checked.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Graph {
    Syntax,
    /// The syntax with the servers' answers laid over it.
    Merged,
}

/// The two ways in which a graph can be at fault.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Fault {
    Missed,
    Wrong,
}
