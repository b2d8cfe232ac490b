//! Carries messages between the host and the protocol library, and itself answers those that the library would drop.

use std::io;
use std::process::ExitCode;

use anyhow::Result;
use rmcp::RoleServer;
use rmcp::model::{ClientJsonRpcMessage, JsonRpcMessage, ServerJsonRpcMessage};
use serde::Deserialize;
use serde_json::Value;
use tokio::io::{AsyncBufRead, AsyncBufReadExt, AsyncRead, AsyncReadExt, BufReader};
use tokio::sync::mpsc::{self, UnboundedReceiver, UnboundedSender};

use super::replies::{Destination, Replies};
use crate::session::message::{self, RpcError};

/// Far above any call whose arguments are within their own limit. It bounds the memory that one line can take.
const MAX_MESSAGE_BYTES: u64 = 16 << 20;
/// How much of each end of a longer line is kept, to look for the request's id in.
const MAX_KEPT_BYTES: usize = 4 << 10;

/// The transport that the protocol library reads from and writes to.
pub struct Transport {
    messages: UnboundedReceiver<ClientJsonRpcMessage>,
    replies: Replies,
}

/// Also returns the work of reading, which lasts until the input ends.
pub fn from(input: impl AsyncRead + Unpin, replies: Replies) -> (Transport, impl Future<Output = Result<ExitCode>>) {
    let (library, messages) = mpsc::unbounded_channel();
    let relay = Relay { library, replies: replies.clone() };
    let reading = async move {
        let mut input = BufReader::new(input);
        while let Some(line) = next_line(&mut input).await? {
            match line {
                Ok(line) if line.trim_ascii().is_empty() => {}
                line => relay.pass(line.and_then(|line| message::parse(&line))),
            }
        }
        Ok(ExitCode::SUCCESS)
    };
    (Transport { messages, replies }, reading)
}

impl rmcp::transport::Transport<RoleServer> for Transport {
    type Error = serde_json::Error;

    fn send(&mut self, message: ServerJsonRpcMessage) -> impl Future<Output = serde_json::Result<()>> + Send + 'static {
        std::future::ready(serde_json::to_value(message).map(|message| self.replies.send(message)))
    }

    async fn receive(&mut self) -> Option<ClientJsonRpcMessage> {
        self.messages.recv().await
    }

    async fn close(&mut self) -> serde_json::Result<()> {
        Ok(())
    }
}

struct Relay {
    library: UnboundedSender<ClientJsonRpcMessage>,
    replies: Replies,
}

impl Relay {
    fn pass(&self, line: Result<Value, RpcError>) {
        let (messages, destination) = match line {
            Err(rejection) => return self.replies.reject(rejection, &Destination::Alone),
            Ok(Value::Array(batch)) if !batch.is_empty() => (batch, self.replies.begin_batch()),
            Ok(message) => (vec![message], Destination::Alone),
        };
        for message in messages {
            match self.validate(message, &destination) {
                // This fails only if the library has ended, and then the process is about to end too.
                Ok(Some(message)) => drop(self.library.send(message)),
                Ok(None) => {}
                Err(rejection) => self.replies.reject(rejection, &destination),
            }
        }
    }

    /// `None` for a broken message that is owed no reply.
    fn validate(
        &self,
        mut message: Value,
        destination: &Destination,
    ) -> Result<Option<ClientJsonRpcMessage>, RpcError> {
        // Some hosts write null for whatever they leave out.
        if let Some(params) = message.get_mut("params").and_then(Value::as_object_mut) {
            params.retain(|_, value| !value.is_null());
        }
        let parsed = ClientJsonRpcMessage::deserialize(&message);
        if message::is_response(&message) {
            return Ok(parsed.ok());
        }
        if message.get("id").is_none() && message["method"].is_string() {
            if parsed.is_ok() && message["method"] == "notifications/cancelled" {
                self.replies.forget(&message["params"]["requestId"]);
            }
            return Ok(parsed.ok());
        }
        let Ok(request @ JsonRpcMessage::Request(_)) = parsed else {
            let form =
                r#"it needs "jsonrpc": "2.0", a whole number or string as id, a method, and an object as params"#;
            return Err(RpcError::invalid(&message, form));
        };
        if !self.replies.expect(message["id"].clone(), destination) {
            return Err(RpcError::invalid(&message, "another request with its id is still under way"));
        }
        Ok(Some(request))
    }
}

/// `None` at the end of the input.
async fn next_line(input: &mut (impl AsyncBufRead + Unpin)) -> io::Result<Option<Result<Vec<u8>, RpcError>>> {
    let mut line = Vec::new();
    let length = input.take(MAX_MESSAGE_BYTES).read_until(b'\n', &mut line).await? as u64;
    if length < MAX_MESSAGE_BYTES || line.ends_with(b"\n") {
        return Ok((length > 0).then_some(Ok(line)));
    }
    let mut tail = line[line.len() - MAX_KEPT_BYTES..].to_vec();
    while !tail.ends_with(b"\n") && input.take(MAX_MESSAGE_BYTES).read_until(b'\n', &mut tail).await? > 0 {
        tail.drain(..tail.len() - MAX_KEPT_BYTES);
    }
    Ok(Some(Err(RpcError::oversized(&line[..MAX_KEPT_BYTES], &tail, MAX_MESSAGE_BYTES))))
}
