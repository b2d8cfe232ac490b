//! Runs a server until its client closes standard input.

use std::pin::pin;
use std::process::ExitCode;
use std::time::Duration;

use anyhow::Result;

/// How long the replies that are under way may take once the input has ended.
const MAX_SHUTDOWN_TIME: Duration = Duration::from_secs(1);

/// Runs `server` beside the `relay` that feeds it standard input, and returns the relay's exit code.
///
/// Left to themselves the protocol libraries wait for unfinished requests, and one may be behind a whole first index.
pub fn until_input_ends(
    relay: impl Future<Output = Result<ExitCode>>,
    server: impl Future<Output = Result<()>>,
) -> Result<ExitCode> {
    let runtime = tokio::runtime::Builder::new_current_thread().enable_time().build()?;
    let status = runtime.block_on(async {
        let mut server = pin!(server);
        tokio::select! {
            biased;
            status = relay => tokio::time::timeout(MAX_SHUTDOWN_TIME, server).await.unwrap_or(Ok(())).and(status),
            ended = &mut server => ended.map(|()| ExitCode::SUCCESS),
        }
    });
    // Dropping the runtime would wait for its threads. The index is transactional, so they can be abandoned.
    runtime.shutdown_background();
    status
}
