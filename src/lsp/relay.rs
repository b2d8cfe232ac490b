//! Passes on an editor's messages in a form that tower-lsp-server handles.
//!
//! That library stops reading at the first malformed message, and leaves some requests without a reply.

use std::process::ExitCode;

use anyhow::Result;
use serde::Deserialize;
use serde_json::{Value, json};
use tokio::io::{AsyncRead, AsyncWrite, AsyncWriteExt, BufReader};
use tower_lsp_server::jsonrpc::{Id, Request, Response};

use crate::base::framing::{Frame, MAX_BODY_BYTES, frame, next_frame};
use crate::session::message::{self, RpcError};

/// Only the library writes to the editor. So a rejected message is replaced by this request, whose reply is the error.
pub const REJECT: &str = "callweave/refuse";

/// Relays up to `exit` or the end of the input, and returns the exit status that the protocol prescribes.
pub async fn relay_valid_messages(
    input: impl AsyncRead + Unpin,
    mut feed: impl AsyncWrite + Unpin,
) -> Result<ExitCode> {
    let mut input = BufReader::new(input);
    let mut is_shut_down = false;
    while let Some(received) = next_frame(&mut input).await? {
        let validated = match received {
            Frame::Body(body) => message::parse(&body).and_then(validate),
            Frame::Oversized(head) => Err(RpcError::oversized(&head, &[], MAX_BODY_BYTES)),
        };
        let Some(message) = validated.unwrap_or_else(|rejection| Some(request_to_send(&rejection))) else { continue };
        // Written anew, so that the library reads exactly what was checked.
        feed.write_all(&frame(message.to_string().as_bytes())).await?;
        match message["method"].as_str() {
            Some("shutdown") => is_shut_down = true,
            Some("exit") if is_shut_down => break,
            Some("exit") => return Ok(ExitCode::FAILURE),
            _ => {}
        }
    }
    Ok(ExitCode::SUCCESS)
}

/// `None` for a broken message that is owed no reply.
fn validate(mut message: Value) -> Result<Option<Value>, RpcError> {
    if message::is_response(&message) {
        return Ok(Response::deserialize(&message).is_ok().then_some(message));
    }
    let request = Request::deserialize(&message).map_err(|error| RpcError::invalid(&message, error))?;
    let Some(fields) = message.as_object_mut().filter(|fields| fields.contains_key("method")) else {
        return Err(RpcError::invalid(&message, "it names no method"));
    };
    match request.method() {
        method if method.starts_with("$/") && request.id().is_some() => return Err(RpcError::unknown_method(&message)),
        // These have no parameters, which editors write in several ways.
        "shutdown" | "exit" => drop(fields.remove("params")),
        "initialized" => drop(fields.insert("params".to_owned(), json!({}))),
        _ => {}
    }
    Ok(Some(message))
}

fn request_to_send(rejection: &RpcError) -> Value {
    tracing::debug!("refused a message: {}", rejection.message);
    let id = Id::deserialize(&rejection.id).unwrap_or(Id::Null);
    json!({ "jsonrpc": "2.0", "id": id, "method": REJECT, "params": rejection })
}
