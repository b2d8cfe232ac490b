//! Keeps the index current for a process that stays: questions find it fresh, and servers work in the background.

use std::path::{Path, PathBuf};
use std::sync::mpsc::{self, Receiver, RecvTimeoutError, SyncSender};
use std::sync::{Arc, Mutex, MutexGuard, OnceLock, PoisonError};
use std::time::{Duration, Instant};

use anyhow::{Result, bail, ensure};

use super::activity::{Activity, Stage};
use super::backoff::Backoff;
use super::enrichment::Enrichment;
use super::live::{LiveIndex, Occasion};
use super::poller::IndexHandle;
use super::reader::Reader;
use crate::base::FileId;
use crate::index::storage::build;
use crate::index::{Index, Progress, STACK_BYTES, with_remedy};
use crate::store::{self, Cancellation, Store};
use crate::workspace::Workspace;

/// How often the background looks for edits, and for work that other processes have left.
const POLL: Duration = Duration::from_millis(500);
/// Another process can change the index in the moment between our update and our read, but hardly so often in a row.
const MAX_READ_ATTEMPTS: usize = 20;

/// How the last attempt to bring the index up to date ended.
#[derive(Clone, Default)]
pub enum UpdateState {
    #[default]
    Pending,
    Current(IndexHandle),
    /// With the cause and the remedy.
    Failed(String),
    /// The index folder was deleted. Only a question makes it again, since the whole project may be on its way out.
    Deleted,
}

pub struct Indexer {
    shared: Arc<Shared>,
    /// Wakes the background, with the files that a question has just touched.
    wake: SyncSender<Vec<FileId>>,
}

impl Indexer {
    /// Returns at once. Without a `root` it keeps the project around the current folder, and without `uses_servers`
    /// only the syntax graph.
    pub fn start(root: Option<&Path>, uses_servers: bool) -> Result<Self> {
        let (wake, wakes) = mpsc::sync_channel(16);
        let root = root.map(std::path::absolute).transpose()?.map_or_else(OnceLock::new, OnceLock::from);
        let shared = Arc::new(Shared { root, ..Shared::default() });
        let background = Background { shared: shared.clone(), uses_servers, wakes };
        std::thread::Builder::new().name("keeper".into()).stack_size(STACK_BYTES).spawn(|| background.run())?;
        Ok(Self { shared, wake })
    }

    /// A state of the index that holds every edit made before `asked`. It never waits for a language server.
    pub fn reader(&self, asked: Instant) -> Result<Reader> {
        let (mut state, progress) = (self.shared.state(), &self.shared.activity);
        // Questions that have queued behind an update share it, or its failure.
        let mut is_fresh = state.last_question.is_some_and(|began| began > asked);
        if is_fresh && let UpdateState::Failed(error) = self.update_state() {
            bail!(error);
        }
        for _ in 0..MAX_READ_ATTEMPTS {
            if !std::mem::take(&mut is_fresh) {
                state.last_question = Some(Instant::now());
                self.shared.refresh(&mut state, Occasion::Question)?;
            }
            match progress.during(|| state.live.as_ref().map_or(Ok(None), |live| live.reader(progress))) {
                Ok(Some(reader)) => return Ok(reader),
                Ok(None) => {}
                // The writer may hold the damaged pages in its cache. Opening the index anew finds the damage.
                Err(error) if store::is_damage(&error) => state.live = None,
                Err(error) => return Err(with_remedy(error)),
            }
        }
        bail!("other processes keep changing the index; ask again")
    }

    /// The last whole state of the index, or an empty one. It waits for no update.
    pub fn reader_at_once(&self) -> Result<Reader> {
        Reader::of(build::open_as_it_is(&self.shared.workspace()?)?)
    }

    /// Runs `read`, and once more on a new index if that of `reader` turns out to be damaged.
    pub(super) fn read<T>(
        &self,
        mut reader: Reader,
        cancellation: &Cancellation,
        read: impl Fn(&Index, &Store) -> Result<T>,
    ) -> Result<T> {
        let mut answer = reader.read(cancellation, &read);
        if let Err(error) = &answer
            && (store::is_damage(error) || reader.index.store().is_cause_of(error))
        {
            let progress = &self.shared.activity;
            let state = self.shared.state();
            progress.note(&format!("the index is damaged ({error}), so it is built again"));
            progress.during(|| build::replace(&reader.index, progress)).map_err(with_remedy)?;
            drop(state);
            reader = self.reader(Instant::now())?;
            answer = reader.read(cancellation, &read);
        }
        reader.release();
        answer.map_err(with_remedy)
    }

    /// `None` while no project has been found around the current folder.
    pub fn root(&self) -> Option<&Path> {
        self.shared.root.get().map(PathBuf::as_path)
    }

    /// It waits for nothing.
    pub fn update_state(&self) -> UpdateState {
        self.shared.update_state().clone()
    }

    /// What the update that questions are waiting for is doing, if there is one.
    pub fn activity(&self) -> Option<String> {
        let activity = self.shared.activity.describe()?;
        Some(match self.update_state() {
            UpdateState::Failed(error) => format!("{activity}; the last attempt failed: {error}"),
            _ => activity,
        })
    }

    /// Which process holds up the update that questions are waiting for, if one does.
    pub fn obstacle(&self) -> Option<String> {
        self.shared.activity.obstacle()
    }

    /// The lengthy work that is under way. That on the syntax graph comes first, since questions wait for it.
    pub fn stage(&self) -> Option<Stage> {
        self.shared.activity.stage().or_else(|| self.shared.asking.stage())
    }

    /// Has these files asked about before the others.
    pub fn prioritise(&self, files: Vec<FileId>) {
        // A full queue means that the background is awake and busy, and this is only a hint.
        let _ = self.wake.try_send(files);
    }
}

impl Drop for Indexer {
    fn drop(&mut self) {
        // The background may be deep in a server's work, which this ends.
        if let UpdateState::Current(handle) = self.update_state() {
            handle.close();
        }
    }
}

/// What questions and the background have in common.
#[derive(Default)]
struct Shared {
    /// Absolute, and fixed once it is known: the current folder would follow a root that is renamed.
    root: OnceLock<PathBuf>,
    /// Held for the length of an update.
    state: Mutex<State>,
    update_state: Mutex<UpdateState>,
    activity: Activity,
    /// The background's work with language servers.
    asking: Activity,
}

#[derive(Default)]
struct State {
    /// Empty at first, so that a handshake never waits for the index.
    live: Option<LiveIndex>,
    /// The index folder, once it has been made.
    home: Option<PathBuf>,
    /// When the last update for a question began.
    last_question: Option<Instant>,
    /// It holds up only the background. A question always tries, and so is answered as soon as the cause is gone.
    backoff: Backoff,
}

impl Shared {
    fn state(&self) -> MutexGuard<'_, State> {
        self.state.lock().unwrap_or_else(|poisoned| {
            // A panic has cut an update short, so nothing that is open can be relied on.
            self.state.clear_poison();
            let mut state = poisoned.into_inner();
            state.live = None;
            state
        })
    }

    fn update_state(&self) -> MutexGuard<'_, UpdateState> {
        self.update_state.lock().unwrap_or_else(PoisonError::into_inner)
    }

    fn workspace(&self) -> Result<Workspace> {
        if let Some(root) = self.root.get() {
            ensure!(
                root.try_exists().unwrap_or(true),
                "the project's folder {} does not exist; put it back, or name the project's folder with --root",
                root.display()
            );
        }
        let workspace = Workspace::open(self.root.get().map(PathBuf::as_path))?;
        self.root.get_or_init(|| workspace.root.clone());
        Ok(workspace)
    }

    fn refresh(&self, state: &mut State, occasion: Occasion) -> Result<()> {
        let began = Instant::now();
        let result = self.activity.during(|| self.try_refresh(state, occasion));
        state.backoff.record(began, &result);
        let update_state =
            result.as_ref().map_or_else(|error| UpdateState::Failed(format!("{error:#}")), UpdateState::clone);
        let before = std::mem::replace(&mut *self.update_state(), update_state.clone());
        if let UpdateState::Failed(error) = update_state
            && !matches!(before, UpdateState::Failed(known) if known == error)
        {
            tracing::warn!("{error}");
        }
        result.map(drop)
    }

    fn try_refresh(&self, state: &mut State, occasion: Occasion) -> Result<UpdateState> {
        let is_deleted = state.home.as_ref().is_some_and(|home| !home.exists());
        state.live.take_if(|live| is_deleted || !self.root.get().is_some_and(|root| live.is_valid_for(root)));
        let live = match &mut state.live {
            Some(live) => live,
            None => {
                let workspace = self.workspace()?;
                if is_deleted && occasion == Occasion::Idle {
                    return Ok(UpdateState::Deleted);
                }
                let home = workspace.home.clone();
                let live = LiveIndex::open(workspace, &self.activity)?;
                state.home = Some(home);
                state.live.insert(live)
            }
        };
        live.refresh(occasion, &self.activity)?;
        Ok(live.handle().map_or(UpdateState::Pending, UpdateState::Current))
    }

    /// Indexes the edits that the watcher has reported, so that servers need not wait for a question to learn of them.
    fn follow_edits(&self) {
        let mut state = self.state();
        if state.backoff.is_due() {
            // The state of the update has the error.
            let _ = self.refresh(&mut state, Occasion::Idle);
        }
    }
}

struct Background {
    shared: Arc<Shared>,
    uses_servers: bool,
    wakes: Receiver<Vec<FileId>>,
}

impl Background {
    fn run(self) {
        let (mut servers, mut urgent, mut next_poll) = (None::<Enrichment>, Vec::new(), Instant::now());
        loop {
            // A question has just made its own update. Another would only write while its asker may be tidying up.
            if Instant::now() >= next_poll {
                self.shared.follow_edits();
                next_poll = Instant::now() + POLL;
            }
            let update_state = self.shared.update_state().clone();
            // A server must not outlast the settings or the trust that it was started under.
            servers.take_if(|servers| servers.is_outdated());
            // The indexer may have been dropped during a long update.
            let is_wanted = self.uses_servers && Arc::strong_count(&self.shared) > 1;
            if is_wanted && let UpdateState::Current(handle) = update_state {
                servers.get_or_insert_with(|| Enrichment::new(handle)).attend(&urgent, &self.shared.asking);
            }
            urgent = match self.wakes.recv_timeout(next_poll.saturating_duration_since(Instant::now())) {
                Err(RecvTimeoutError::Disconnected) => return,
                woken => woken.unwrap_or_default(),
            };
        }
    }
}
