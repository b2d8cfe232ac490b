//! The language server: converts an editor's places to ours, calls a query, and converts the answer back.

mod buffers;
mod connection;
mod convert;
mod features;
mod folders;
mod handshake;
mod markup;
mod monitor;
mod relay;
mod server;

use std::path::PathBuf;
use std::process::ExitCode;

use anyhow::Result;
use tower_lsp_server::LspService;

use crate::session::until_input_ends;
use server::Server;

/// Requests that wait for a first index must not keep edits, cancellations and `shutdown` from being handled.
const MAX_CONCURRENT_MESSAGES: usize = 1 << 16;
/// The buffer between the relay and the library. A longer message passes in several parts.
const PIPE_BYTES: usize = 64 << 10;

/// The options that the command line gives.
pub struct LaunchOptions {
    /// If given, the only folder that is served.
    pub root: Option<PathBuf>,
    pub uses_servers: bool,
    pub mode: Mode,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Mode {
    Standalone,
    /// Leaves out whatever an editor would merge with its main server's answer, and so show twice.
    Companion,
}

/// Serves on standard input and output until the editor says `exit` or the input ends.
pub fn serve(launch: LaunchOptions) -> Result<ExitCode> {
    let (feed, input) = tokio::io::duplex(PIPE_BYTES);
    let (service, socket) =
        LspService::build(|client| Server::new(client, launch)).custom_method(relay::REJECT, Server::reject).finish();
    until_input_ends(relay::relay_valid_messages(tokio::io::stdin(), feed), async {
        let transport = tower_lsp_server::Server::new(input, tokio::io::stdout(), socket);
        transport.concurrency_level(MAX_CONCURRENT_MESSAGES).serve(service).await;
        Ok(())
    })
}
