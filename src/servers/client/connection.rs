//! The JSON-RPC connection to a running server: sends, answers the server's own requests, and waits while it works.

use std::future::ready;
use std::ops::ControlFlow;
use std::pin::pin;
use std::process::Command;
use std::sync::Arc;
use std::sync::atomic::{AtomicI32, Ordering};
use std::time::{Duration, Instant};

use async_lsp::lsp_types::notification::{Cancel, Exit, Notification};
use async_lsp::lsp_types::request::{Request, Shutdown};
use async_lsp::router::Router;
use async_lsp::{AnyRequest, MainLoop, ServerSocket};
use futures::channel::mpsc::{UnboundedSender, unbounded};
use futures::future::select;
use futures::{FutureExt, TryStreamExt};
use serde_json::{Value, json};
use tokio::io::{BufReader, BufWriter};
use tokio::process::ChildStdout;
use tokio::sync::watch;
use tokio::time::{sleep, timeout};
use tokio_util::compat::TokioAsyncWriteCompatExt;

use super::framing::next_message;
use super::process::Process;
use super::status::ReportedStatus;
use crate::servers::launch::run::quote;
use crate::servers::{Deadlines, Problem, ServerSpec};

/// A server counts as busy if its processor time during a wait is at least the wait divided by this.
const BUSY_CPU_DIVISOR: u32 = 20;
/// Most answers come within this fraction of the deadline, so the server is measured only after it.
const FIRST_WAIT_DIVISOR: u32 = 10;
/// The capacity of a pipe, so that one read empties it.
const READ_BUFFER_BYTES: usize = 64 << 10;

/// A method with plain JSON on both sides, so that an answer which bends the protocol still arrives.
struct JsonMethod<M>(M);

impl<M: Request> Request for JsonMethod<M> {
    type Params = Value;
    type Result = Value;
    const METHOD: &'static str = M::METHOD;
}

impl<M: Notification> Notification for JsonMethod<M> {
    type Params = Value;
    const METHOD: &'static str = M::METHOD;
}

pub type Response = async_lsp::Result<Value>;

/// What we tell a server that asks.
pub struct ClientInfo {
    pub configuration: Value,
    pub workspace_folders: Value,
}

pub struct Connection {
    name: String,
    socket: ServerSocket,
    process: Process,
    status: watch::Receiver<ReportedStatus>,
    /// async-lsp numbers requests from 0 and keeps the numbers to itself, but cancelling needs them.
    next_id: AtomicI32,
    pub deadlines: Deadlines,
}

impl Connection {
    /// Must be called inside a runtime.
    pub fn open(
        spec: &Arc<ServerSpec>,
        command: Command,
        info: ClientInfo,
        deadlines: Deadlines,
    ) -> std::io::Result<Self> {
        let (process, stdin, stdout) = Process::spawn(command)?;
        let (main_loop, socket) = MainLoop::new_client(|socket| {
            // The loop panics once every socket is dropped, so it holds one itself.
            let mut router = Router::new((info, socket));
            router.unhandled_request(|(info, _), request| ready(Ok(info.answer(&request))));
            router.unhandled_notification(|_, _| ControlFlow::Continue(()));
            router
        });
        let (frames, incoming) = unbounded();
        let (report, status) = watch::channel(ReportedStatus::new(spec));
        tokio::spawn(read_output(Arc::clone(spec), stdout, frames, report));
        tokio::spawn(main_loop.run(incoming.into_async_read(), BufWriter::new(stdin).compat_write()));
        Ok(Self { name: spec.name.clone(), socket, process, status, next_id: AtomicI32::new(0), deadlines })
    }

    /// Sends a request now, in order with notifications. Returns its id and its coming answer.
    pub fn request<R: Request>(&self, params: Value) -> (i32, impl Future<Output = Response> + use<R>) {
        let socket = self.socket.clone();
        let mut response = Box::pin(async move { socket.request::<JsonMethod<R>>(params).await });
        // The request leaves at the first poll.
        let early = response.as_mut().now_or_never();
        let id = self.next_id.fetch_add(1, Ordering::Relaxed);
        (id, async move {
            match early {
                Some(early) => early,
                None => response.await,
            }
        })
    }

    /// A server that is gone shows at the next request.
    pub fn notify<N: Notification>(&self, params: Value) {
        let _ = self.socket.notify::<JsonMethod<N>>(params);
    }

    pub fn cancel(&self, id: i32) {
        self.notify::<Cancel>(json!({"id": id}));
    }

    pub fn status(&self) -> watch::Ref<'_, ReportedStatus> {
        self.status.borrow()
    }

    /// Waits for `work` for as long as the server shows signs of working.
    pub async fn wait_while_busy<T>(&self, work: impl Future<Output = T>) -> Option<T> {
        let mut work = pin!(work);
        // Measuring the server is too costly to do for each of many quick answers.
        let first_wait = self.deadlines.request / FIRST_WAIT_DIVISOR;
        if let Ok(done) = timeout(first_wait, &mut work).await {
            return Some(done);
        }
        let period = self.deadlines.request - first_wait;
        let mut last_progress = Instant::now();
        loop {
            let (progress, cpu_time) = (self.status().progress, self.process.cpu_time());
            if let Ok(done) = timeout(period, &mut work).await {
                return Some(done);
            }
            let is_idle = self.was_idle(cpu_time, period);
            if self.status().progress != progress {
                last_progress = Instant::now();
            } else if is_idle || last_progress.elapsed() >= self.deadlines.busy {
                return None;
            }
        }
    }

    /// Waits for the answer to `initialize`. Some servers log what that request throws, and then never answer it.
    pub async fn wait_for_start<T>(&self, answer: impl Future<Output = T>) -> Option<T> {
        let idle_after_error = async {
            if self.status.clone().wait_for(|status| status.last_error.is_some()).await.is_err() {
                return std::future::pending().await;
            }
            let period = self.deadlines.request / FIRST_WAIT_DIVISOR;
            loop {
                let cpu_time = self.process.cpu_time();
                sleep(period).await;
                if self.was_idle(cpu_time, period) {
                    return None;
                }
            }
        };
        select(pin!(self.wait_while_busy(answer)), pin!(idle_after_error)).await.factor_first().0
    }

    /// Whether the server has rested in the last `period`, at whose start it had used `cpu_time`.
    fn was_idle(&self, cpu_time: Option<Duration>, period: Duration) -> bool {
        let used = self.process.cpu_time().zip(cpu_time).map(|(after, before)| after.abs_diff(before));
        used.is_some_and(|used| used < period / BUSY_CPU_DIVISOR)
    }

    /// Waits until the server says that it has loaded the project.
    pub async fn until_ready(&mut self) -> Result<(), Problem> {
        let mut status = self.status.clone();
        let settled = async { status.wait_for(|it| it.is_ready || it.is_gone).await.is_ok_and(|it| !it.is_gone) };
        match self.wait_while_busy(settled).await {
            Some(true) => Ok(()),
            Some(false) => Err(self.exit_error().await),
            None => Err(self.timeout_error("while loading the project").await),
        }
    }

    /// Describes a server whose connection broke, and ends what is left of it.
    pub async fn exit_error(&mut self) -> Problem {
        let status = self.process.end(self.deadlines.shutdown).await;
        let how = status.map_or("closed its connection".to_owned(), |status| format!("ended ({status})"));
        let last_words = self.last_words().await;
        let remedy = "run `callweave index` again; if this repeats, update the server or choose another";
        Problem::new(format!("{} {how}{last_words}", self.name), remedy)
    }

    /// Describes a server that no longer answers, and ends it.
    pub async fn timeout_error(&mut self, when: &str) -> Problem {
        // The pipes of a dead server stay open if a child of it holds them.
        if self.process.end(Duration::ZERO).await.is_some() {
            return self.exit_error().await;
        }
        let last_words = self.last_words().await;
        let seconds = self.deadlines.request.as_secs_f64();
        let remedy = format!("if it is only slow, set CALLWEAVE_SERVER_TIMEOUT to more than {seconds} seconds");
        Problem::new(format!("{} stopped answering {when}{last_words}", self.name), remedy)
    }

    /// Describes a server that has not started, and ends it. `refusal` is the error that it answered with.
    pub async fn start_error(&mut self, refusal: Option<&str>) -> Problem {
        if refusal.is_none() && self.status().last_error.is_none() {
            return self.timeout_error("while starting").await;
        }
        self.process.end(Duration::ZERO).await;
        let how = refusal.map_or("failed to start".to_owned(), |refusal| format!("refused to start{}", quote(refusal)));
        let cause = format!("{} {how}{}", self.name.clone(), self.last_words().await);
        Problem::new(cause, "update the server, or choose another")
    }

    /// The last error that an ended server logged and the end of its error output, ready to append to a message.
    async fn last_words(&mut self) -> String {
        let stderr_excerpt = self.process.stderr_excerpt(self.deadlines.shutdown).await;
        quote(self.status().last_error.as_deref().unwrap_or_default()) + &stderr_excerpt
    }

    /// Asks the server to end, and kills it if it does not.
    pub async fn close(&mut self) {
        let started = Instant::now();
        let _ = timeout(self.deadlines.shutdown, self.request::<Shutdown>(Value::Null).1).await;
        self.notify::<Exit>(Value::Null);
        self.process.end(self.deadlines.shutdown.saturating_sub(started.elapsed())).await;
    }
}

/// Reads in a task of its own. The main loop does not read while it writes, so two full pipes would be a deadlock.
async fn read_output(
    spec: Arc<ServerSpec>,
    stdout: ChildStdout,
    frames: UnboundedSender<std::io::Result<Vec<u8>>>,
    status: watch::Sender<ReportedStatus>,
) {
    let mut output = BufReader::with_capacity(READ_BUFFER_BYTES, stdout);
    while let Ok(Some(message)) = next_message(&mut output).await {
        if let Some(method) = message.notification() {
            tracing::trace!("{}: {}", spec.name, message.json);
            status.send_if_modified(|status| status.observe(&spec, method, &message.json["params"]));
        } else if frames.unbounded_send(Ok(message.into_frame())).is_err() {
            break;
        }
    }
    status.send_modify(|status| status.is_gone = true);
}

impl ClientInfo {
    /// Every request gets a result: several servers stall without one, and some end on an error.
    fn answer(&self, request: &AnyRequest) -> Value {
        match request.method.as_str() {
            "workspace/configuration" => {
                let items = request.params["items"].as_array().into_iter().flatten();
                items.map(|item| self.section(item["section"].as_str().unwrap_or_default()).clone()).collect()
            }
            "workspace/workspaceFolders" => self.workspace_folders.clone(),
            "workspace/applyEdit" => json!({"applied": false}),
            "window/showDocument" => json!({"success": false}),
            _ => Value::Null,
        }
    }

    fn section(&self, name: &str) -> &Value {
        let nested = || name.split_terminator('.').fold(&self.configuration, |section, key| &section[key]);
        self.configuration.get(name).unwrap_or_else(nested)
    }
}
