//! Passes on an editor's well-formed messages, since tower-lsp-server stops reading at the first malformed one.

use std::process::ExitCode;

use anyhow::Result;
use serde::Deserialize;
use serde_json::Value;
use tokio::io::{AsyncBufRead, AsyncBufReadExt, AsyncRead, AsyncReadExt, AsyncWrite, AsyncWriteExt, BufReader};
use tower_lsp_server::jsonrpc::{Request, Response};

const LENGTH_HEADER: &str = "content-length:";
const MAX_HEADER_BYTES: u64 = 64 << 10;
/// A greater length is taken for garbage.
const MAX_BODY_BYTES: u64 = 256 << 20;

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
        let body = message.to_string();
        feed.write_all(format!("Content-Length: {}\r\n\r\n{body}", body.len()).as_bytes()).await?;
        match request.as_ref().map(Request::method) {
            Ok("shutdown") => is_shut_down = true,
            Ok("exit") if is_shut_down => break,
            Ok("exit") => return Ok(ExitCode::FAILURE),
            _ => {}
        }
    }
    Ok(ExitCode::SUCCESS)
}

/// `None` at the end of the input.
async fn next_body(input: &mut (impl AsyncBufRead + Unpin)) -> Result<Option<Vec<u8>>> {
    let mut length = None;
    loop {
        let mut line = Vec::new();
        if input.take(MAX_HEADER_BYTES).read_until(b'\n', &mut line).await? == 0 {
            return Ok(None);
        }
        if !line.trim_ascii().is_empty() {
            length = claimed_length(&line).or(length);
        } else if let Some(length) = length {
            let mut body = Vec::new();
            input.take(length).read_to_end(&mut body).await?;
            return Ok(Some(body));
        }
    }
}

/// The header may follow stray bytes on the same line.
fn claimed_length(line: &[u8]) -> Option<u64> {
    let line = String::from_utf8_lossy(line).to_ascii_lowercase();
    line.rsplit_once(LENGTH_HEADER)?.1.trim().parse().ok().filter(|&length| length <= MAX_BODY_BYTES)
}
