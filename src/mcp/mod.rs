//! The MCP server: checks a tool's arguments, calls a query, and renders its answer as text.

mod parameters;
mod prompts;
mod root;
mod server;
mod tools;

use std::path::Path;
use std::process::ExitCode;

use anyhow::Result;
use rmcp::ServiceExt;
use rmcp::service::ServerInitializeError;

use crate::serving;
use server::Server;
use tools::TOOLS;

pub fn tool_names() -> impl Iterator<Item = &'static str> {
    TOOLS.iter().map(|tool| tool.name)
}

/// Serves the tools so named, or all if none is, on standard input and output until the input ends.
pub fn serve(root: Option<&Path>, uses_servers: bool, names: &[String]) -> Result<ExitCode> {
    let root = root.map(Path::to_owned).or_else(root::from_environment);
    let tools = TOOLS.iter().filter(|tool| names.is_empty() || names.iter().any(|name| name == tool.name)).collect();
    let (mut feed, input) = serving::pipe();
    let relay = async move {
        tokio::io::copy(&mut tokio::io::stdin(), &mut feed).await?;
        Ok(ExitCode::SUCCESS)
    };
    serving::until_input_ends(relay, async {
        match Server::new(root, uses_servers, tools).serve((input, tokio::io::stdout())).await {
            Ok(running) => Ok(running.waiting().await.map(drop)?),
            Err(ServerInitializeError::ConnectionClosed(_)) => Ok(()),
            Err(error) => Err(error.into()),
        }
    })
}
