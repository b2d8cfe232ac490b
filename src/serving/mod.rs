//! What the MCP server and the language server share: a project to ask, a forgiving reader of messages, and a life that
//! ends with their input.

mod lifetime;
pub mod message;
mod project;

pub use lifetime::until_input_ends;
pub use project::{Project, Turn};
