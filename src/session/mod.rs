//! A live index in a process that stays: watching, background work, questions side by side, and their cancellation.
//!
//! The MCP server, the language server and `index --watch` share it.

mod activity;
mod backoff;
mod batch;
mod enrichment;
mod indexer;
mod lifetime;
mod live;
pub mod message;
mod overlays;
mod poller;
mod project;
mod reader;

pub use activity::Stage;
pub use batch::{BatchOptions, ask_once};
pub use indexer::{Indexer, UpdateState};
pub use lifetime::until_input_ends;
pub use overlays::Overlays;
pub use poller::{ChangePoller, IndexHandle};
pub use project::{Project, Turn};
