//! Random edits to a project in any language, made on its text alone.

#![allow(dead_code, unused_imports, reason = "each test binary uses a part of this module")]

mod edits;
mod text;
pub mod tree;

pub use edits::Mutator;
pub use text::names_in;
