//! Notifies the editor of the status of each folder's index, and when its lenses and hints are out of date.

mod progress;

use std::sync::{Arc, Weak};
use std::time::Duration;

use anyhow::Result;
use serde::{Deserialize, Serialize};
use tokio::sync::Notify;
use tower_lsp_server::Client;
use tower_lsp_server::gen_lsp_types::{LspNotificationMethod, MessageDirection, MessageType, Notification, Uri};

use super::convert::uri_of;
use super::folders::Folder;
use super::handshake::Editor;
use crate::query::{self, Page, Snapshot};
use crate::session::{ChangePoller, IndexHandle, UpdateState};

/// The database is polled, since another process may be the one that asks the language servers.
const POLL_INTERVAL: Duration = Duration::from_millis(500);
/// A refresh waits for a pause in the typing.
const DEBOUNCE: Duration = Duration::from_millis(300);

#[derive(Clone)]
pub struct Monitor {
    client: Client,
    editor: Editor,
    outdated: Arc<Notify>,
}

impl Monitor {
    pub fn start(client: Client, editor: Editor) -> Self {
        let monitor = Self { client, editor, outdated: Arc::default() };
        tokio::spawn(monitor.clone().refresh_when_outdated());
        monitor
    }

    /// An edit in one file changes the counts in others, which the editor cannot know.
    pub fn note_change(&self) {
        self.outdated.notify_one();
    }

    /// Follows a folder until it is closed.
    pub fn follow(&self, folder: &Arc<Folder>) {
        if self.editor.shows_progress {
            tokio::spawn(progress::follow(self.client.clone(), Arc::downgrade(folder)));
        }
        tokio::spawn(self.clone().report_obstacles(Arc::downgrade(folder)));
        tokio::spawn(self.clone().follow_index(Arc::downgrade(folder)));
    }

    async fn refresh_when_outdated(self) {
        loop {
            self.outdated.notified().await;
            while tokio::time::timeout(DEBOUNCE, self.outdated.notified()).await.is_ok() {}
            // If the editor refuses, nothing else can refresh its counts.
            if self.editor.refreshes_lenses {
                let _ = self.client.code_lens_refresh().await;
            }
            if self.editor.refreshes_hints {
                let _ = self.client.inlay_hint_refresh().await;
            }
        }
    }

    async fn follow_index(self, folder: Weak<Folder>) {
        let uri = folder.upgrade().and_then(|folder| uri_of(folder.path.as_ref()?));
        let (mut poller, mut last_error) = (ChangePoller::default(), None);
        while let Some(update_state) = folder.upgrade().map(|folder| folder.project.update_state()) {
            match update_state {
                UpdateState::Current(handle) => {
                    last_error = None;
                    if let Some(status) = changed_status(&mut poller, handle).await {
                        self.note_change();
                        self.report(StatusNotification { folder: uri.clone(), ..status }).await;
                    }
                }
                UpdateState::Failed(error) if last_error.as_ref() != Some(&error) => {
                    self.show(MessageType::Error, &error).await;
                    self.report(StatusNotification {
                        folder: uri.clone(),
                        error: Some(error.clone()),
                        ..StatusNotification::default()
                    })
                    .await;
                    (poller, last_error) = (ChangePoller::default(), Some(error));
                }
                _ => {}
            }
            tokio::time::sleep(POLL_INTERVAL).await;
        }
    }

    /// Not every editor shows progress, and only the user can resume a process that is suspended.
    async fn report_obstacles(self, folder: Weak<Folder>) {
        let mut last_reported = None;
        while let Some(obstacle) = folder.upgrade().map(|folder| folder.project.obstacle()) {
            if let Some(obstacle) = obstacle.as_ref().filter(|_| obstacle != last_reported) {
                self.show(MessageType::Warning, obstacle).await;
            }
            last_reported = obstacle;
            tokio::time::sleep(POLL_INTERVAL).await;
        }
    }

    async fn show(&self, kind: MessageType, message: &str) {
        // The message may quote the project, and VS Code makes links to commands even of a plain one.
        let message = self.editor.message_markup.text(&message.replace("](", "] ("));
        self.client.show_message(kind, format!("callweave: {message}")).await;
    }

    async fn report(&self, status: StatusNotification) {
        if self.editor.options.shows_status {
            self.client.send_notification::<StatusNotification>(status).await;
        }
    }
}

async fn changed_status(poller: &mut ChangePoller, handle: IndexHandle) -> Option<StatusNotification> {
    let mut moved = std::mem::take(poller);
    let look = tokio::task::spawn_blocking(move || {
        let status = moved.read_if_changed(handle, StatusNotification::of);
        (moved, status)
    });
    let status;
    (*poller, status) = look.await.ok()?;
    // The index may have been deleted. The next question builds it again, or tells the user why not.
    status.inspect_err(|error| tracing::debug!("cannot look at the index: {error:#}")).ok()?
}

/// The notification `callweave/status`.
#[derive(Default, Serialize, Deserialize)]
struct StatusNotification {
    folder: Option<Uri>,
    /// Why there is no index.
    error: Option<String>,
    files: u32,
    symbols: u32,
    languages: Vec<ServerState>,
}

#[derive(Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
struct ServerState {
    language: String,
    /// The name and version of the server whose answers are used.
    server: Option<String>,
    waiting_files: u32,
    problems: Vec<String>,
}

impl Notification for StatusNotification {
    type Params = Self;
    const METHOD: LspNotificationMethod<'static> = LspNotificationMethod::Custom("callweave/status");
    const MESSAGE_DIRECTION: MessageDirection = MessageDirection::ServerToClient;
}

impl StatusNotification {
    fn of(snapshot: &Snapshot) -> Result<Self> {
        let status = query::status(snapshot, Page::new(None, None))?;
        let languages = status.servers.into_iter().map(|served| ServerState {
            language: served.language,
            server: served.report.server,
            waiting_files: served.waiting_files,
            problems: served.report.problems.iter().map(ToString::to_string).collect(),
        });
        let files = status.languages.iter().map(|language| language.files).sum();
        Ok(Self { files, symbols: status.symbols, languages: languages.collect(), ..Self::default() })
    }
}
