//! A code graph that can be believed: tree-sitter merged with real language servers.
//!
//! The product is the `callweave` command. `docs/architecture.md` describes the modules.

mod base;
mod check;
mod cli;
mod export;
mod extract;
mod index;
mod install;
mod ir;
mod language;
mod lsp;
mod mcp;
mod query;
mod resolve;
mod search;
mod servers;
mod session;
mod store;
mod view;
mod workspace;

pub use cli::run;
