//! The questions that an editor asks about a place in a file.

pub mod navigate;
pub mod nesting;
pub mod relations;
