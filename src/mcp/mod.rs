//! The MCP server: checks a tool's arguments, calls a query, and renders its answer as text.

mod call;
mod parameters;
mod prompts;
mod replies;
mod roots;
mod server;
mod tools;
mod transport;

use std::path::Path;
use std::process::ExitCode;

use anyhow::Result;
use rmcp::ServiceExt;
use rmcp::service::ServerInitializeError;

use crate::session;
use replies::Replies;
use roots::Roots;
use server::Server;
use tools::TOOLS;

pub fn tool_names() -> impl Iterator<Item = &'static str> {
    TOOLS.iter().map(|tool| tool.name)
}

/// Serves the tools so named, or all if none is, on standard input and output until the input ends.
pub fn serve(root: Option<&Path>, uses_servers: bool, names: &[String]) -> Result<ExitCode> {
    let tools = TOOLS.iter().filter(|tool| names.is_empty() || names.iter().any(|name| name == tool.name)).collect();
    let server = Server::new(Roots::new(root, uses_servers), tools);
    let (replies, writing) = Replies::to(tokio::io::stdout());
    let (transport, relay) = transport::from(tokio::io::stdin(), replies.clone());
    let serving = async {
        let ended = match server.serve(transport).await {
            Ok(running) => running.waiting().await.map(drop).map_err(anyhow::Error::from),
            Err(ServerInitializeError::ConnectionClosed(_)) => Ok(()),
            Err(error) => Err(error.into()),
        };
        replies.close();
        Ok(ended)
    };
    session::until_input_ends(relay, async { tokio::try_join!(serving, writing)?.0 })
}
