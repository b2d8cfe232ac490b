//! The words that every other module shares. Depends on none of them.

mod text;

pub use text::{ColumnUnit, LineStarts, Position, SourceText};
