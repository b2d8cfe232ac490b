//! The MCP server: checks a tool's arguments, calls a query, and renders its answer as text.

mod parameters;
mod server;
mod tools;

use std::path::{Path, PathBuf};
use std::process::ExitCode;

use anyhow::Result;
use rmcp::ServiceExt;
use rmcp::service::ServerInitializeError;

use crate::serving::{self, Project};
use server::Server;

/// Serves on standard input and output until the input ends.
pub fn serve(root: Option<&Path>, uses_servers: bool) -> Result<ExitCode> {
    let root = root.map(Path::to_owned).or_else(root_from_host);
    let (mut feed, input) = serving::pipe();
    let relay = async move {
        tokio::io::copy(&mut tokio::io::stdin(), &mut feed).await?;
        Ok(ExitCode::SUCCESS)
    };
    serving::until_input_ends(relay, async {
        match Server::new(Project::open(root, uses_servers)).serve((input, tokio::io::stdout())).await {
            Ok(running) => Ok(running.waiting().await.map(drop)?),
            Err(ServerInitializeError::ConnectionClosed(_)) => Ok(()),
            Err(error) => Err(error.into()),
        }
    })
}

/// A host may start its servers in any folder, and name the project in their environment.
fn root_from_host() -> Option<PathBuf> {
    std::env::var_os("CLAUDE_PROJECT_DIR").filter(|folder| !folder.is_empty()).map(PathBuf::from)
}
