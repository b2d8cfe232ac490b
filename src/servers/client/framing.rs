//! Picks the well-formed messages out of a server's output.

use std::io;

use async_lsp::{RequestId, ResponseError};
use serde::Deserialize;
use serde_json::Value;
use tokio::io::AsyncBufRead;

use crate::base::framing::{frame, next_body};

/// A JSON-RPC message that async-lsp will accept.
pub struct Message {
    pub json: Value,
    body: Vec<u8>,
}

impl Message {
    /// The method, if this is a notification.
    pub fn notification(&self) -> Option<&str> {
        self.json.get("method").filter(|_| self.json["id"].is_null())?.as_str()
    }

    pub fn into_frame(self) -> Vec<u8> {
        frame(&self.body)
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
pub async fn next_message(output: &mut (impl AsyncBufRead + Unpin)) -> io::Result<Option<Message>> {
    while let Some(body) = next_body(output).await? {
        let length = body.len();
        match Message::parse(body) {
            Some(message) => return Ok(Some(message)),
            None => tracing::debug!("skipped {length} bytes from a server that are no JSON-RPC message"),
        }
    }
    Ok(None)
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
