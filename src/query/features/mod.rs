//! One folder for each feature, or for a few that belong together.
//!
//! A feature is a plain function from a snapshot and its arguments to an answer. The answer's types lie beside that
//! function, and their `Display` in the folder's `text.rs`, which reads nothing but the answer.

pub mod architecture;
pub mod editor;
pub mod explore;
pub mod grep;
pub mod impact;
pub mod path;
pub mod project;
pub mod read;
pub mod symbols;
pub mod uses;
