//! `callweave lsp`, as an editor sees it.
//!
//! A place is written `file:line:start-end`, counted from 0 as the protocol does.

mod buffers;
#[path = "../common/mod.rs"]
mod common;
mod editor;
mod folders;
mod lifetime;
mod navigation;
mod tallies;
