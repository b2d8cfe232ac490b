//! What the MCP and LSP servers share as JSON-RPC programs on standard input and output.

pub mod lifetime;
pub mod message;
