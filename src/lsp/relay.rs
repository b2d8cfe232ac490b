//! Passes on an editor's well-formed messages, since tower-lsp-server stops reading at the first malformed one.

use std::process::ExitCode;

use anyhow::Result;
use serde::Deserialize;
use serde_json::Value;
use tokio::io::{AsyncRead, AsyncWrite, AsyncWriteExt, BufReader};
use tower_lsp_server::jsonrpc::{Request, Response};

use crate::framing::{frame, next_body};

/// Relays up to `exit` or the end of the input, and returns the exit status that the protocol prescribes.
pub async fn pass_sound_messages(input: impl AsyncRead + Unpin, mut feed: impl AsyncWrite + Unpin) -> Result<ExitCode> {
    let mut input = BufReader::new(input);
    let mut is_shut_down = false;
    while let Some(body) = next_body(&mut input).await? {
        let message: Value = serde_json::from_slice(&body).unwrap_or_default();
        let request = Request::deserialize(&message);
        if request.is_err() && Response::deserialize(&message).is_err() {
            tracing::warn!("skipped {} bytes that are no JSON-RPC message", body.len());
            continue;
        }
        // Written anew, so that the library reads exactly what was checked.
        feed.write_all(&frame(message.to_string().as_bytes())).await?;
        match request.as_ref().map(Request::method) {
            Ok("shutdown") => is_shut_down = true,
            Ok("exit") if is_shut_down => break,
            Ok("exit") => return Ok(ExitCode::FAILURE),
            _ => {}
        }
    }
    Ok(ExitCode::SUCCESS)
}
