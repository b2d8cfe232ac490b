//! Speaks LSP with one running server.

pub mod ask;
pub mod connection;
pub mod deadlines;
pub mod documents;
mod framing;
pub mod handshake;
pub mod locations;
mod process;
mod status;
