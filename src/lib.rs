//! A code graph that can be believed: tree-sitter merged with real language servers.
//!
//! The product is the `callweave` command. `docs/architecture.md` describes the modules.

mod adapter;
mod bridge;
mod check;
mod cli;
mod container;
mod export;
mod extract;
mod framing;
mod index;
mod install;
mod link;
mod lsp;
mod mcp;
mod model;
mod pattern;
mod platform;
mod query;
mod serving;
mod store;
mod view;
mod workspace;

pub use cli::run;
