//! The types and helpers that every other module shares: ids, symbols, text, paths and the platform. Depends on no
//! other module.

mod budget;
pub mod framing;
mod graph;
mod hash;
mod ids;
mod library;
pub mod platform;
mod rel_path;
mod route;
mod sync;
mod text;

pub use budget::Budget;
pub use graph::{Evidence, Import, Override, Receiver, Role, Supertype, Symbol, SymbolKind, TypeFilter, Use, Via};
pub use hash::{combine, hash};
pub use ids::{FileId, SymbolId};
pub use library::{LibraryName, LibrarySymbol, Likeness, SEPARATORS};
pub use rel_path::{RelPath, RelPathBuf};
pub use route::{Choice, Precedence, Route, RouteTable, ServedRoute};
pub use sync::lock;
pub use text::accessors::{accessed_names, accessor_names};
#[cfg(test)]
pub use text::generated_page::assert_page_is;
pub use text::inflections::{plural, singular};
pub use text::naming::{TemplatePart, template_parts};
pub use text::nesting::Nesting;
pub use text::origins::Origins;
pub use text::words::{camel_case, words};
pub use text::{ColumnUnit, LineStarts, Position, SourceText};
