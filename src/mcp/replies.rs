//! Writes to the host, and tracks the requests that await a reply. The replies to a batch are sent together.

use std::collections::hash_map::Entry;
use std::io;
use std::sync::{Arc, Mutex};

use rustc_hash::FxHashMap;
use serde_json::{Value, json};
use tokio::io::{AsyncWrite, AsyncWriteExt};
use tokio::sync::mpsc::{self, UnboundedSender};

use crate::base::lock;
use crate::session::message::{RpcError, is_response};

#[derive(Clone)]
pub struct Replies {
    /// `None` ends the output.
    output: UnboundedSender<Option<Value>>,
    /// By the request's id.
    pending: Arc<Mutex<FxHashMap<Value, Destination>>>,
}

/// Where the reply to a request goes.
#[derive(Clone)]
pub enum Destination {
    Alone,
    Batch(Arc<Batch>),
}

/// The replies to a batch of requests. They are sent on drop, when the last request is answered or cancelled.
pub struct Batch {
    replies: Mutex<Vec<Value>>,
    output: UnboundedSender<Option<Value>>,
}

impl Replies {
    /// Also returns the work of writing, which lasts until `close`.
    pub fn to(mut host: impl AsyncWrite + Unpin) -> (Self, impl Future<Output = io::Result<()>>) {
        let (output, mut messages) = mpsc::unbounded_channel::<Option<Value>>();
        let writing = async move {
            while let Some(message) = messages.recv().await.flatten() {
                host.write_all(format!("{message}\n").as_bytes()).await?;
                host.flush().await?;
            }
            Ok(())
        };
        (Self { output, pending: Arc::default() }, writing)
    }

    pub fn begin_batch(&self) -> Destination {
        Destination::Batch(Arc::new(Batch { replies: Mutex::default(), output: self.output.clone() }))
    }

    /// Returns false if another request with this id is still under way.
    pub fn expect(&self, id: Value, destination: &Destination) -> bool {
        match lock(&self.pending).entry(id) {
            Entry::Occupied(_) => false,
            Entry::Vacant(slot) => {
                slot.insert(destination.clone());
                true
            }
        }
    }

    /// A request that was cancelled gets no reply.
    pub fn forget(&self, id: &Value) {
        lock(&self.pending).remove(id);
    }

    /// Sends a reply, or a request or notification of our own.
    pub fn send(&self, message: Value) {
        let pending = is_response(&message).then(|| lock(&self.pending).remove(&message["id"])).flatten();
        self.deliver(message, &pending.unwrap_or(Destination::Alone));
    }

    pub fn reject(&self, rejection: RpcError, destination: &Destination) {
        self.deliver(json!({ "jsonrpc": "2.0", "id": rejection.id, "error": rejection }), destination);
    }

    pub fn close(&self) {
        // If the writer has ended, the host has gone.
        let _ = self.output.send(None);
    }

    fn deliver(&self, message: Value, destination: &Destination) {
        match destination {
            Destination::Alone => drop(self.output.send(Some(message))),
            Destination::Batch(batch) => lock(&batch.replies).push(message),
        }
    }
}

impl Drop for Batch {
    fn drop(&mut self) {
        let replies = std::mem::take(&mut *lock(&self.replies));
        if !replies.is_empty() {
            let _ = self.output.send(Some(replies.into()));
        }
    }
}
