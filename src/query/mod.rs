//! Each feature once, as a plain function from a snapshot of the index to a typed answer.
//!
//! Knows nothing of LSP, MCP or the command line. An answer serialises to its JSON form and displays as its text form.

mod answer;
mod architecture;
mod argument;
mod calls;
mod cells;
mod dependencies;
mod entries;
mod excerpt;
mod explore;
mod family;
mod graph;
mod health;
mod impact;
mod languages;
mod lookup;
mod navigate;
mod nesting;
mod paths;
mod read;
mod references;
mod relations;
mod runners;
mod search;
mod settings;
mod snapshot;
mod symbols;

pub use answer::{Answer, List, Page, counted};
pub use architecture::{Section, architecture};
pub use argument::check_argument;
pub use calls::{Direction, call_graph};
pub use cells::Cell;
pub use dependencies::dependencies;
pub use explore::explore;
pub use health::{doctor, status};
pub use impact::{Change, Markdown, impact, reach_of, tests};
pub use languages::{languages, syntax_tree};
pub use navigate::{Cursor, Neighbour, Span};
pub use nesting::Nested;
pub use paths::path;
pub use read::{Window, read, read_file, read_symbol};
pub use references::references;
pub use relations::{Relation, Relative, Relatives, is_callable};
pub use snapshot::Snapshot;
pub use symbols::symbols;
