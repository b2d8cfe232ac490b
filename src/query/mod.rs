//! Each feature once, as a plain function from a snapshot of the index to a typed answer.
//!
//! An answer serialises to its JSON form and displays as its text form. This layer knows nothing of LSP, MCP or the
//! command line, and never writes to the graph. Each part imports only those above it:
//!
//! | Part | Its job |
//! |---|---|
//! | `snapshot` | One state of the index, with its files, symbols and texts by id. It alone holds the store |
//! | `lookup` | What is known of a given symbol: its edges, members, supertypes and source |
//! | `find` | From what a user has typed to the symbols, settings or files that it means |
//! | `occurrences` | Where the project's text has a name or a pattern, and what each occurrence is |
//! | `answer` | What answers share: the envelope, pages, definitions, sites and caveats |
//! | `runners` | The command lines of test runners |
//! | `features` | One function for each command, with its answer's types. Their text form is in a `text.rs` beside it |
//!
//! A new command is a folder in `features`, or a file in the folder that it belongs to, and one line below.
//! `features::uses::dependencies` is a short example.

mod answer;
mod argument;
mod features;
pub mod find;
pub mod lookup;
mod occurrences;
mod runners;
mod snapshot;

pub use answer::{Answer, List, Page, caveats, counted};
pub use argument::check_argument;
pub use features::architecture::{Section, architecture};
pub use features::editor;
pub use features::explore::explore;
pub use features::grep::grep;
pub use features::impact::{Change, Markdown, impact, reach_of, tests};
pub use features::path::path;
pub use features::project::{Status, doctor, languages, server_report, status, syntax_tree};
pub use features::read::{Target, Window, read};
pub use features::symbols::symbols;
pub use features::uses::{Direction, Selection, call_graph, dependencies, hierarchy, references};
pub use snapshot::{CellNumber, Filter, Snapshot, Tests};
