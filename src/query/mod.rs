//! Each feature once, as a plain function from a snapshot of the index to a typed answer.
//!
//! Knows nothing of LSP, MCP or the command line. An answer serialises to its JSON form and displays as its text form.

mod answer;
mod architecture;
mod argument;
mod editor;
mod explore;
mod impact;
mod project;
mod read;
mod runners;
mod snapshot;
mod symbols;
mod uses;

pub use answer::{Answer, List, Page, counted};
pub use architecture::{Section, architecture};
pub use argument::check_argument;
pub use editor::navigate::{Cursor, Neighbour, Span};
pub use editor::nesting::Nested;
pub use editor::relations::{Relation, Relative, Relatives, is_callable};
pub use explore::explore;
pub use impact::{Change, Markdown, impact, reach_of, tests};
pub use project::health::{Status, doctor, status};
pub use project::languages::{languages, syntax_tree};
pub use read::{Window, read, read_file, read_symbol};
pub use snapshot::Snapshot;
pub use snapshot::cells::Cell;
pub use symbols::symbols;
pub use uses::calls::{Direction, call_graph};
pub use uses::dependencies::dependencies;
pub use uses::paths::path;
pub use uses::references::references;
