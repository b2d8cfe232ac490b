//! The index in a long-running process: watching, background work, concurrent questions and their cancellation.
//!
//! The MCP server, the language server and `index --watch` share it.

mod activity;
mod batch;
mod handle;
mod indexer;
mod overlays;
mod poller;
mod project;
mod reader;
mod rpc;

pub use activity::Stage;
pub use batch::{BatchOptions, ask_once};
pub use handle::IndexHandle;
pub use indexer::{Indexer, UpdateState};
pub use overlays::Overlays;
pub use poller::ChangePoller;
pub use project::{Project, Turn};
pub use rpc::lifetime::until_input_ends;
pub use rpc::message;
