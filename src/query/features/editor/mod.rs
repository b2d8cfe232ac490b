//! The questions that an editor asks about a place in a file.
//!
//! These answers are spans and symbols, not paged lists. The `lsp` layer converts them to the protocol's types.

mod calls;
mod cursor;
mod navigate;
mod outline;
mod relations;
mod search;
mod span;
mod text;

pub use calls::{CallGroup, incoming_calls, outgoing_calls};
pub use cursor::{callables_at, symbols_at};
pub use navigate::{definitions_at, implementations_at, references_at};
pub use outline::{SymbolTree, symbol_tree};
pub use relations::{RelatedGroup, RelatedItem, Relation, related_to, span_of};
pub use search::{find_again, symbols_as_typed};
pub use span::{Cursor, Span, name_span, whole_span};
