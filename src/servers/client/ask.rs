//! Asks one batch of questions, with many in flight at once.

use std::collections::BTreeMap;
use std::path::Path;
use std::time::{Duration, Instant};

use async_lsp::ErrorCode;
use async_lsp::lsp_types::request::{
    GotoDefinition, GotoImplementation, GotoTypeDefinition, References, TypeHierarchyPrepare, TypeHierarchySupertypes,
};
use futures::future::LocalBoxFuture;
use futures::stream::FuturesUnordered;
use futures::{FutureExt, StreamExt};
use serde_json::{Value, json};
use tokio::time::{sleep, timeout};

use super::connection::{Connection, Response};
use super::documents::OpenDocuments;
use super::handshake::Capabilities;
use super::hierarchy::{Hierarchy, TypeIndex};
use super::locations::{Locator, items_of};
use crate::base::RelPath;
use crate::base::framing::uri_of;
use crate::servers::{Document, Problem, Question, QuestionKind, Reply, ServerSpec};

/// A server drops requests while it reloads. The pause doubles with each retry, so all together wait about a second.
const MAX_RETRIES: u32 = 6;
const FIRST_RETRY_PAUSE: Duration = Duration::from_millis(20);
/// `references` is slow and has a short deadline, so only this many may compete for the server.
const MAX_REFERENCES_IN_FLIGHT: usize = 4;
/// A working server may well miss the short deadline of `references`, so only a part of that wait counts as a stall.
const REFERENCES_STALL_DIVISOR: u32 = 2;

/// A started server and what we know of its state.
pub struct Client {
    pub connection: Connection,
    pub capabilities: Capabilities,
    pub open: OpenDocuments,
    pub locator: Locator,
    /// The time lost to unanswered requests since the last answer.
    pub stalled: Duration,
}

/// A question that has no reply yet.
#[derive(Clone, Copy)]
struct PendingQuestion<'a> {
    document: &'a Document,
    question: Question,
    /// Where its reply belongs among all those of the batch.
    slot: usize,
    /// For a later step of a question about supertypes, the type whose own are asked for.
    above: Option<TypeIndex>,
    retries: u32,
}

/// The requests of one call of [`Client::ask`].
struct RequestQueue<'a> {
    client: &'a mut Client,
    spec: &'a ServerSpec,
    root: &'a Path,
    /// The document whose questions are being sent, and its URI.
    current: Option<(&'a Document, String)>,
    /// By request id, so the oldest comes first.
    in_flight: BTreeMap<i32, PendingQuestion<'a>>,
    responses: FuturesUnordered<LocalBoxFuture<'static, (i32, Response)>>,
    /// Retries, and further steps up a hierarchy.
    next_round: Vec<PendingQuestion<'a>>,
    replies: Vec<Reply>,
    hierarchy: Hierarchy,
    /// The types from which each question about supertypes starts, by its slot.
    starts: BTreeMap<usize, Vec<TypeIndex>>,
}

impl Client {
    /// One reply for each question, in the order asked.
    pub async fn ask(
        &mut self,
        spec: &ServerSpec,
        root: &Path,
        documents: &[Document],
    ) -> Result<Vec<Vec<Reply>>, Problem> {
        let questions = documents.iter().flat_map(|it| it.questions.iter().map(move |&question| (it, question)));
        let mut queue: Vec<PendingQuestion> = questions
            .enumerate()
            .map(|(slot, (document, question))| PendingQuestion { document, question, slot, above: None, retries: 0 })
            .collect();
        let replies = vec![Reply::Failed; queue.len()];
        queue.retain(|pending| self.capabilities.can(pending.question.kind));

        let (current, in_flight, responses, next_round, hierarchy, starts) = Default::default();
        let mut requests = RequestQueue {
            client: self,
            spec,
            root,
            current,
            in_flight,
            responses,
            next_round,
            replies,
            hierarchy,
            starts,
        };
        while let Some(retries) = queue.iter().map(|pending| pending.retries).max() {
            if retries > 0 {
                sleep(FIRST_RETRY_PAUSE * 2u32.pow(retries - 1)).await;
                requests.client.connection.until_ready().await?;
            }
            requests.run(&queue).await?;
            queue = std::mem::take(&mut requests.next_round);
            queue.sort_unstable_by_key(|pending| pending.slot);
        }
        for (slot, types) in requests.starts {
            requests.replies[slot] = requests.hierarchy.reply(types);
        }
        let mut replies = requests.replies.into_iter();
        Ok(documents.iter().map(|document| replies.by_ref().take(document.questions.len()).collect()).collect())
    }
}

impl<'a> RequestQueue<'a> {
    async fn run(&mut self, queue: &[PendingQuestion<'a>]) -> Result<(), Problem> {
        for &pending in queue {
            while !self.try_send(pending) {
                self.await_responses().await?;
            }
        }
        while !self.in_flight.is_empty() {
            self.await_responses().await?;
        }
        Ok(())
    }

    /// Returns false if there is no room until some request in flight is settled.
    fn try_send(&mut self, pending: PendingQuestion<'a>) -> bool {
        let PendingQuestion { document, question, .. } = pending;
        let is_references = |pending: &&PendingQuestion| pending.question.kind == QuestionKind::References;
        if self.in_flight.len() >= self.spec.window.get()
            || (is_references(&&pending)
                && self.in_flight.values().filter(is_references).count() >= MAX_REFERENCES_IN_FLIGHT)
            || pending.above.is_none() && !self.select_document(document)
        {
            return false;
        }
        let mut params = json!({
            "textDocument": {"uri": self.current.as_ref().map(|(_, uri)| uri)},
            "position": {
                "line": question.position.line.saturating_sub(1),
                "character": document.text.column_in(self.client.locator.unit, question.position),
            },
        });
        let connection = &self.client.connection;
        let (id, response) = match question.kind {
            QuestionKind::Definition => tagged(connection.request::<GotoDefinition>(params)),
            QuestionKind::Implementation => tagged(connection.request::<GotoImplementation>(params)),
            QuestionKind::References => {
                params["context"] = json!({"includeDeclaration": false});
                tagged(connection.request::<References>(params))
            }
            QuestionKind::TypeDefinition => tagged(connection.request::<GotoTypeDefinition>(params)),
            QuestionKind::Supertypes => match pending.above.map(|index| self.hierarchy.item(index)) {
                Some(item) => tagged(connection.request::<TypeHierarchySupertypes>(json!({"item": item}))),
                None => tagged(connection.request::<TypeHierarchyPrepare>(params)),
            },
        };
        self.in_flight.insert(id, pending);
        self.responses.push(response);
        true
    }

    /// Makes `document` the current one, opening it if need be.
    fn select_document(&mut self, document: &'a Document) -> bool {
        if self.current.as_ref().is_some_and(|(current, _)| std::ptr::eq(*current, document)) {
            return true;
        }
        if self.spec.open_documents || self.client.open.must_open(document) {
            let is_busy = |path: &RelPath| self.in_flight.values().any(|pending| pending.document.path == path);
            if !self.client.open.open(&self.client.connection, document, is_busy) {
                return false;
            }
        }
        self.current = Some((document, uri_of(&document.path.to_path(self.root))));
        true
    }

    /// Waits for an answer and takes in all that have arrived, or else gives up on the oldest request.
    async fn await_responses(&mut self) -> Result<(), Problem> {
        let Some((&oldest, pending)) = self.in_flight.first_key_value() else { return Ok(()) };
        let is_references = pending.question.kind == QuestionKind::References;
        let connection = &mut self.client.connection;
        let started = Instant::now();
        let mut next = if is_references {
            timeout(connection.deadlines.references, self.responses.next()).await.ok().flatten()
        } else {
            connection.wait_while_busy(self.responses.next()).await.flatten()
        };
        if next.is_none() {
            connection.cancel(oldest);
            if let Some(pending) = self.in_flight.remove(&oldest) {
                self.time_out(pending);
            }
            let connection = &mut self.client.connection;
            self.client.stalled +=
                if is_references { started.elapsed() / REFERENCES_STALL_DIVISOR } else { started.elapsed() };
            if self.client.stalled >= connection.deadlines.no_progress {
                return Err(connection.timeout_error("questions").await);
            }
        }
        while let Some((id, response)) = next {
            self.handle_response(id, response).await?;
            next = self.responses.next().now_or_never().flatten();
        }
        Ok(())
    }

    async fn handle_response(&mut self, id: i32, response: Response) -> Result<(), Problem> {
        let response = match response {
            Ok(result) => Ok(result),
            Err(async_lsp::Error::Response(error)) => Err(error),
            Err(_) => return Err(self.client.connection.exit_error().await),
        };
        let Some(pending) = self.in_flight.remove(&id) else { return Ok(()) };
        self.client.stalled = Duration::ZERO;
        match response {
            Ok(result) => self.take_result(pending, &result),
            Err(error) if is_transient(error.code) && pending.retries < MAX_RETRIES => {
                self.next_round.push(PendingQuestion { retries: pending.retries + 1, ..pending });
            }
            Err(error) if is_transient(error.code) => self.time_out(pending),
            Err(error) => tracing::debug!("{}: {:?} got {error:?}", pending.document.path, pending.question),
        }
        Ok(())
    }

    fn take_result(&mut self, pending: PendingQuestion<'a>, result: &Value) {
        let Client { locator, open, .. } = &mut *self.client;
        let types = items_of(result).iter().filter_map(|item| Some((item, locator.named_type(item, open)?)));
        match pending.question.kind {
            QuestionKind::Supertypes => {
                let mut found = Vec::new();
                for (item, named) in types {
                    let (index, is_new) = self.hierarchy.add(item, named);
                    self.next_round.extend(is_new.then_some(PendingQuestion {
                        above: Some(index),
                        retries: 0,
                        ..pending
                    }));
                    found.push(index);
                }
                match pending.above {
                    Some(subtype) => self.hierarchy.set_supertypes(subtype, Ok(found)),
                    None => _ = self.starts.insert(pending.slot, found),
                }
            }
            QuestionKind::TypeDefinition => {
                self.replies[pending.slot] = Reply::Types(types.map(|(_, it)| it).collect())
            }
            _ => self.replies[pending.slot] = locator.reply(result, open),
        }
    }

    fn time_out(&mut self, pending: PendingQuestion) {
        match pending.above {
            Some(subtype) => self.hierarchy.set_supertypes(subtype, Err(Reply::TimedOut)),
            None => self.replies[pending.slot] = Reply::TimedOut,
        }
    }
}

fn tagged<F>((id, response): (i32, F)) -> (i32, LocalBoxFuture<'static, (i32, Response)>)
where
    F: Future<Output = Response> + 'static,
{
    (id, response.map(move |response| (id, response)).boxed_local())
}

/// The server dropped the request because its own state changed.
fn is_transient(code: ErrorCode) -> bool {
    [ErrorCode::CONTENT_MODIFIED, ErrorCode::SERVER_CANCELLED, ErrorCode::REQUEST_CANCELLED].contains(&code)
}
