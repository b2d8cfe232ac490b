//! The captures, flags and settings that queries may use, and the check that each suits the construct that it is on.
//!
//! Each word is defined once, with its meaning. `docs/reference/queries.md` is generated from these definitions.
//! This module knows nothing of the facts that `extract` makes of a match.

mod compile;
mod constructs;
#[cfg(test)]
mod examples;
mod flags;
mod needs;
mod parts;
#[cfg(test)]
mod reference;
mod released;
mod settings;
mod term;
#[cfg(test)]
mod tests;

pub use compile::{Capture, CompiledQuery, captures_named};
pub use constructs::{Construct, DefinitionKind, TokenKind};
pub use flags::QueryFlags;
pub use needs::unmet_needs;
pub use parts::Part;
pub use settings::Settings;
