//! The words that every other module shares. Depends on none of them.

mod accessors;
mod budget;
mod graph;
mod hash;
mod ids;
mod origins;
mod route;
mod text;
mod words;

pub use accessors::{accessed_names, accessor_names};
pub use budget::Budget;
pub use graph::{Evidence, Import, Override, Role, Supertype, Symbol, SymbolKind, Use, Via};
pub use hash::{combine, hash};
pub use ids::{FileId, SymbolId};
pub use origins::Origins;
pub use route::Route;
pub use text::{ColumnUnit, LineStarts, Position, SourceText};
pub use words::{camel_case, words};
