//! Asks one batch of questions, with many in flight at once.

use std::collections::BTreeMap;
use std::path::Path;
use std::time::{Duration, Instant};

use async_lsp::ErrorCode;
use async_lsp::lsp_types::request::{GotoDefinition, GotoImplementation, References};
use futures::future::LocalBoxFuture;
use futures::stream::FuturesUnordered;
use futures::{FutureExt, StreamExt};
use serde_json::json;
use tokio::time::{sleep, timeout};

use super::connection::{Answer, Connection};
use super::documents::OpenDocuments;
use super::handshake::Abilities;
use super::locations::{Locator, uri_of};
use crate::servers::{Document, Problem, Question, QuestionKind, Reply, ServerSpec};

const MAX_RETRIES: u32 = 6;
const FIRST_RETRY_PAUSE: Duration = Duration::from_millis(20);
/// `references` is slow and has a short deadline, so only this many may compete for the server.
const REFERENCES_WINDOW: usize = 4;

/// A started server and what we know of its state.
pub struct Client {
    pub connection: Connection,
    pub abilities: Abilities,
    pub open: OpenDocuments,
    pub locator: Locator,
    /// The time lost to unanswered requests since the last answer.
    pub stalled: Duration,
}

/// One question on its way.
#[derive(Clone, Copy)]
struct Errand<'a> {
    document: &'a Document,
    question: Question,
    /// Where its reply belongs among all those of the batch.
    slot: usize,
    retries: u32,
}

struct Batch<'a> {
    client: &'a mut Client,
    spec: &'a ServerSpec,
    root: &'a Path,
    /// The document whose questions are being sent, and its URI.
    current: Option<(&'a Document, String)>,
    /// By request id, so the oldest comes first.
    in_flight: BTreeMap<i32, Errand<'a>>,
    answers: FuturesUnordered<LocalBoxFuture<'static, (i32, Answer)>>,
    to_retry: Vec<Errand<'a>>,
    replies: Vec<Reply>,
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
        let mut errands: Vec<Errand> = questions
            .enumerate()
            .map(|(slot, (document, question))| Errand { document, question, slot, retries: 0 })
            .collect();
        let replies = vec![Reply::Failed; errands.len()];
        errands.retain(|errand| self.abilities.can(errand.question.kind));

        let (current, in_flight, answers, to_retry) = Default::default();
        let mut batch = Batch { client: self, spec, root, current, in_flight, answers, to_retry, replies };
        while let Some(first) = errands.first() {
            if first.retries > 0 {
                sleep(FIRST_RETRY_PAUSE * 2u32.pow(first.retries - 1)).await;
                batch.client.connection.until_ready().await?;
            }
            batch.run(&errands).await?;
            errands = std::mem::take(&mut batch.to_retry);
            errands.sort_unstable_by_key(|errand| errand.slot);
        }
        let mut replies = batch.replies.into_iter();
        Ok(documents.iter().map(|document| replies.by_ref().take(document.questions.len()).collect()).collect())
    }
}

impl<'a> Batch<'a> {
    async fn run(&mut self, errands: &[Errand<'a>]) -> Result<(), Problem> {
        for &errand in errands {
            while !self.try_send(errand) {
                self.settle_some().await?;
            }
        }
        while !self.in_flight.is_empty() {
            self.settle_some().await?;
        }
        Ok(())
    }

    /// Returns false if there is no room until some request in flight is settled.
    fn try_send(&mut self, errand: Errand<'a>) -> bool {
        let Errand { document, question, .. } = errand;
        let is_references = |errand: &&Errand| errand.question.kind == QuestionKind::References;
        if self.in_flight.len() >= self.spec.window.get()
            || (is_references(&&errand) && self.in_flight.values().filter(is_references).count() >= REFERENCES_WINDOW)
            || !self.turn_to(document)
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
        let (id, answer) = match question.kind {
            QuestionKind::Definition => tagged(connection.request::<GotoDefinition>(params)),
            QuestionKind::Implementation => tagged(connection.request::<GotoImplementation>(params)),
            QuestionKind::References => {
                params["context"] = json!({"includeDeclaration": false});
                tagged(connection.request::<References>(params))
            }
        };
        self.in_flight.insert(id, errand);
        self.answers.push(answer);
        true
    }

    /// Makes `document` the current one, opening it if need be.
    fn turn_to(&mut self, document: &'a Document) -> bool {
        if self.current.as_ref().is_some_and(|(current, _)| std::ptr::eq(*current, document)) {
            return true;
        }
        if self.spec.open_documents || self.client.open.must_open(document) {
            let is_busy = |path: &str| self.in_flight.values().any(|errand| errand.document.path == path);
            if !self.client.open.open(&self.client.connection, document, is_busy) {
                return false;
            }
        }
        self.current = Some((document, uri_of(&self.root.join(&document.path))));
        true
    }

    /// Waits for an answer and takes in all that have arrived, or else gives up on the oldest request.
    async fn settle_some(&mut self) -> Result<(), Problem> {
        let Some((&oldest, errand)) = self.in_flight.first_key_value() else { return Ok(()) };
        let is_references = errand.question.kind == QuestionKind::References;
        let connection = &mut self.client.connection;
        let started = Instant::now();
        let mut next = if is_references {
            timeout(connection.deadlines.references, self.answers.next()).await.ok().flatten()
        } else {
            connection.patiently(self.answers.next()).await.flatten()
        };
        if next.is_none() {
            if let Some(errand) = self.in_flight.remove(&oldest) {
                self.replies[errand.slot] = Reply::TimedOut;
            }
            connection.cancel(oldest);
            // A working server may well miss the short deadline of `references`, so that counts for less.
            self.client.stalled += if is_references { started.elapsed() / 2 } else { started.elapsed() };
            if self.client.stalled >= connection.deadlines.no_progress {
                return Err(connection.hung("questions").await);
            }
        }
        while let Some((id, answer)) = next {
            self.take_in(id, answer).await?;
            next = self.answers.next().now_or_never().flatten();
        }
        Ok(())
    }

    async fn take_in(&mut self, id: i32, answer: Answer) -> Result<(), Problem> {
        let answer = match answer {
            Ok(result) => Ok(result),
            Err(async_lsp::Error::Response(error)) => Err(error),
            Err(_) => return Err(self.client.connection.died().await),
        };
        let Some(errand) = self.in_flight.remove(&id) else { return Ok(()) };
        self.client.stalled = Duration::ZERO;
        match (answer, self.replies.get_mut(errand.slot)) {
            (Ok(result), Some(reply)) => *reply = self.client.locator.reply(&result, &self.client.open),
            (Err(error), _) if is_transient(error.code) && errand.retries < MAX_RETRIES => {
                self.to_retry.push(Errand { retries: errand.retries + 1, ..errand });
            }
            (Err(error), Some(reply)) if is_transient(error.code) => *reply = Reply::TimedOut,
            (answer, _) => tracing::debug!("{}: {:?} got {answer:?}", errand.document.path, errand.question),
        }
        Ok(())
    }
}

fn tagged<F>((id, answer): (i32, F)) -> (i32, LocalBoxFuture<'static, (i32, Answer)>)
where
    F: Future<Output = Answer> + 'static,
{
    (id, answer.map(move |answer| (id, answer)).boxed_local())
}

/// The server dropped the request because its own state changed.
fn is_transient(code: ErrorCode) -> bool {
    [ErrorCode::CONTENT_MODIFIED, ErrorCode::SERVER_CANCELLED, ErrorCode::REQUEST_CANCELLED].contains(&code)
}
