//! Tells the editor, unasked, that what it shows is out of date and how each folder's index stands.

use std::sync::{Arc, Weak};
use std::time::Duration;

use anyhow::{Context, Result};
use serde::{Deserialize, Serialize};
use tokio::sync::Notify;
use tower_lsp_server::Client;
use tower_lsp_server::gen_lsp_types::{LspNotificationMethod, MessageDirection, MessageType, Notification, Uri};

use super::folders::Folder;
use super::handshake::Editor;
use super::progress;
use crate::index::Observer;
use crate::query::{self, Page, Snapshot};

/// Another process may have the language servers, so only the database tells of their answers.
const POLL: Duration = Duration::from_millis(500);
const RETRY: Duration = Duration::from_secs(3);
/// A refresh waits for a pause in the typing.
const PAUSE: Duration = Duration::from_millis(300);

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
        tokio::spawn(self.clone().follow_index(Arc::downgrade(folder)));
    }

    async fn refresh_when_outdated(self) {
        loop {
            self.outdated.notified().await;
            while tokio::time::timeout(PAUSE, self.outdated.notified()).await.is_ok() {}
            // An editor that refuses has only itself to blame for old counts.
            if self.editor.refreshes_lenses {
                let _ = self.client.code_lens_refresh().await;
            }
            if self.editor.refreshes_hints {
                let _ = self.client.inlay_hint_refresh().await;
            }
        }
    }

    async fn follow_index(self, folder: Weak<Folder>) {
        let uri = folder.upgrade().and_then(|folder| Uri::from_file_path(folder.path.as_ref()?).ok());
        let mut last_error = None;
        while let Err(error) = self.observe(&folder, &uri).await {
            let error = format!("{error:#}");
            if last_error.as_ref() != Some(&error) {
                // The error may quote the project, and VS Code makes links to commands even of a plain message.
                let cause = self.editor.message_markup.text(&error.replace("](", "] ("));
                self.client.show_message(MessageType::Error, format!("callweave: {cause}")).await;
            }
            self.report(Status { folder: uri.clone(), error: Some(error.clone()), ..Status::default() }).await;
            last_error = Some(error);
            tokio::time::sleep(RETRY).await;
        }
    }

    /// Returns when the folder is closed, or its index cannot be read.
    async fn observe(&self, folder: &Weak<Folder>, uri: &Option<Uri>) -> Result<()> {
        let Some(project) = folder.upgrade().map(|folder| folder.project.clone()) else { return Ok(()) };
        // This waits for the first index, and gives the reason if there can be none.
        let mut observer = Observer::new(project.ask(|snapshot| Ok(snapshot.workspace.clone())).await?);
        drop(project);
        while folder.strong_count() > 0 {
            let look = tokio::task::spawn_blocking(move || {
                let status = observer.read_if_changed(|index, store| Status::of(&Snapshot::new(index, store)));
                (observer, status)
            });
            let status;
            (observer, status) = look.await.context("callweave failed to look at its index, which is a bug")?;
            match status {
                Ok(None) => {}
                Ok(Some(status)) => {
                    self.note_change();
                    self.report(Status { folder: uri.clone(), ..status }).await;
                }
                // The index may have been deleted. The next question builds it again, or tells the user why not.
                Err(error) => tracing::debug!("cannot look at the index: {error:#}"),
            }
            tokio::time::sleep(POLL).await;
        }
        Ok(())
    }

    async fn report(&self, status: Status) {
        if self.editor.options.shows_status {
            self.client.send_notification::<Status>(status).await;
        }
    }
}

/// The notification `callweave/status`.
#[derive(Default, Serialize, Deserialize)]
struct Status {
    folder: Option<Uri>,
    /// Why there is no index.
    error: Option<String>,
    files: u32,
    symbols: u32,
    languages: Vec<LanguageStatus>,
}

#[derive(Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
struct LanguageStatus {
    language: String,
    /// The name and version of the server whose answers are used.
    server: Option<String>,
    waiting_files: u32,
    problems: Vec<String>,
}

impl Notification for Status {
    type Params = Self;
    const METHOD: LspNotificationMethod<'static> = LspNotificationMethod::Custom("callweave/status");
    const MESSAGE_DIRECTION: MessageDirection = MessageDirection::ServerToClient;
}

impl Status {
    fn of(snapshot: &Snapshot) -> Result<Self> {
        let status = query::status(snapshot, Page::new(None, None))?;
        let languages = status.servers.into_iter().map(|served| LanguageStatus {
            language: served.language,
            server: served.report.server,
            waiting_files: served.waiting_files,
            problems: served.report.problems.iter().map(ToString::to_string).collect(),
        });
        let files = status.languages.iter().map(|language| language.files).sum();
        Ok(Self { files, symbols: status.symbols, languages: languages.collect(), ..Self::default() })
    }
}
