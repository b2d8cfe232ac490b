//! What the MCP server and the language server share: a project to ask, and a life that ends with their input.

mod lifetime;
mod project;

pub use lifetime::{pipe, until_input_ends};
pub use project::Project;
