//! Picks the well-formed messages out of a server's output.
//!
//! async-lsp ends the connection at the first stray line and allocates whatever length a header claims, so it only
//! ever sees what has passed through here.

use std::io;

use async_lsp::{RequestId, ResponseError};
use serde::Deserialize;
use serde_json::Value;
use tokio::io::{AsyncBufRead, AsyncBufReadExt, AsyncReadExt};

const LENGTH_HEADER: &[u8] = b"content-length:";
const MAX_LINE_BYTES: u64 = 64 << 10;
/// A greater length is taken for garbage.
const MAX_BODY_BYTES: u64 = 256 << 20;

/// A JSON-RPC message that async-lsp will accept.
pub(super) struct Message {
    pub json: Value,
    body: Vec<u8>,
}

impl Message {
    /// The method, if this is a notification.
    pub fn notification(&self) -> Option<&str> {
        self.json.get("method").filter(|_| self.json["id"].is_null())?.as_str()
    }

    pub fn into_frame(self) -> Vec<u8> {
        [format!("Content-Length: {}\r\n\r\n", self.body.len()).into_bytes(), self.body].concat()
    }

    fn parse(body: Vec<u8>) -> Option<Self> {
        let json: Value = serde_json::from_slice(&body).ok()?;
        let is_response = || {
            RequestId::deserialize(&json["id"]).is_ok() && Option::<ResponseError>::deserialize(&json["error"]).is_ok()
        };
        (json["jsonrpc"] == "2.0" && (json["method"].is_string() || is_response())).then_some(Self { json, body })
    }
}

/// The next message, or `None` at the end of the output.
pub(super) async fn next_message(output: &mut (impl AsyncBufRead + Unpin)) -> io::Result<Option<Message>> {
    let mut line = Vec::new();
    let mut length = None;
    loop {
        line.clear();
        if output.take(MAX_LINE_BYTES).read_until(b'\n', &mut line).await? == 0 {
            return Ok(None);
        }
        if !line.trim_ascii().is_empty() {
            length = claimed_length(&line).or(length);
        } else if let Some(length) = length.take().filter(|&length| length <= MAX_BODY_BYTES) {
            let mut body = Vec::with_capacity(length.min(MAX_LINE_BYTES) as usize);
            output.take(length).read_to_end(&mut body).await?;
            match Message::parse(body) {
                Some(message) => return Ok(Some(message)),
                None => tracing::debug!("skipped {length} bytes from a server that are no JSON-RPC message"),
            }
        }
    }
}

/// The header may follow stray output that did not end its line.
fn claimed_length(line: &[u8]) -> Option<u64> {
    let at = line.windows(LENGTH_HEADER.len()).rposition(|window| window.eq_ignore_ascii_case(LENGTH_HEADER))?;
    str::from_utf8(line.get(at + LENGTH_HEADER.len()..)?).ok()?.trim().parse().ok()
}

#[cfg(test)]
mod tests {
    use super::*;

    fn frame(body: &str) -> String {
        format!("Content-Length: {}\r\nContent-Type: x\r\n\r\n{body}", body.len())
    }

    #[tokio::test]
    async fn only_sound_messages_pass() {
        let output = [
            "Welcome!\n\nno line end".to_owned(),
            frame(r#"{"jsonrpc":"2.0","id":1,"result":null}"#),
            "Content-Length: 99999999999999\r\n\r\n".to_owned(),
            frame("{not json"),
            frame("[1]"),
            frame(r#"{"jsonrpc":"2.0","id":null,"error":{"code":1,"message":""}}"#),
            frame(r#"{"jsonrpc":"2.0","id":7,"error":"no object"}"#),
            frame(r#"{"jsonrpc":"2.0","id":2,"method":"m"}"#),
            "Content-Length: 50\r\n\r\n{\"cut".to_owned(),
        ]
        .concat();
        let mut output = output.as_bytes();
        let mut ids = Vec::new();
        while let Some(message) = next_message(&mut output).await.unwrap() {
            ids.push(message.json["id"].clone());
        }
        assert_eq!(ids, [1, 2]);
    }
}
