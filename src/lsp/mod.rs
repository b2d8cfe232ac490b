//! The language server: converts an editor's places to ours, calls a query, and converts the answer back.

mod handshake;
mod hierarchy;
mod places;
mod relay;
mod server;

use std::path::Path;
use std::process::ExitCode;

use anyhow::Result;
use tower_lsp_server::LspService;

use crate::serving;
use server::Server;

/// Serves on standard input and output until the editor says `exit` or the input ends.
pub fn serve(root: Option<&Path>, uses_servers: bool) -> Result<ExitCode> {
    let (feed, input) = serving::pipe();
    let (service, socket) = LspService::new(|_client| Server::new(root.map(Path::to_owned), uses_servers));
    serving::until_input_ends(relay::pass_sound_messages(tokio::io::stdin(), feed), async {
        tower_lsp_server::Server::new(input, tokio::io::stdout(), socket).serve(service).await;
        Ok(())
    })
}
