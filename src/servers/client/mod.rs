//! Speaks LSP with one running server. Every wait has a deadline, and no output of the server can cause a panic.

pub mod ask;
pub mod connection;
pub mod deadlines;
pub mod documents;
mod framing;
pub mod handshake;
mod hierarchy;
pub mod locations;
mod process;
mod status;
