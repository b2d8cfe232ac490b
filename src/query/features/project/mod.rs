//! The state of the index, its servers and its languages.

mod doctor;
mod languages;
mod status;
mod text;

pub use doctor::doctor;
pub use languages::{languages, syntax_tree};
pub use status::{Status, server_report, status};
