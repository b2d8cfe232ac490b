//! Runs the updates of the syntax graph, one at a time, and opens the project again when its setup changes.

use std::path::{Path, PathBuf};
use std::sync::{Mutex, MutexGuard, OnceLock};
use std::time::Instant;

use anyhow::{Error, Result, bail, ensure};

use super::backoff::Backoff;
use super::live::{LiveIndex, UpdateCause};
use crate::base::lock;
use crate::index::storage::build;
use crate::index::{Index, NoProgress, Progress, with_remedy};
use crate::session::activity::Activity;
use crate::session::handle::IndexHandle;
use crate::session::reader::IndexReader;
use crate::store;
use crate::workspace::Workspace;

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
    /// The index folder was deleted. Only a question makes it again, since the whole project may be being deleted.
    Deleted,
}

/// Questions and the background thread share it, and take turns to update.
#[derive(Default)]
pub struct Updater {
    /// Absolute, and fixed once it is known: the current folder would follow a root that is renamed.
    root: OnceLock<PathBuf>,
    /// Held for the length of an update.
    state: Mutex<OpenState>,
    update_state: Mutex<UpdateState>,
    activity: Activity,
}

#[derive(Default)]
struct OpenState {
    /// Empty at first, so that a handshake never waits for the index.
    live: Option<LiveIndex>,
    /// The index folder, once it has been made.
    home: Option<PathBuf>,
    /// When the last update for a question began.
    last_question: Option<Instant>,
    /// Only the background pauses after a failure. A question always retries.
    backoff: Backoff,
}

impl Updater {
    /// `root` is absolute. `None` stands for the project around the current folder.
    pub fn new(root: Option<PathBuf>) -> Self {
        Self { root: root.map_or_else(OnceLock::new, OnceLock::from), ..Self::default() }
    }

    pub fn root(&self) -> Option<&Path> {
        self.root.get().map(PathBuf::as_path)
    }

    pub fn activity(&self) -> &Activity {
        &self.activity
    }

    pub fn update_state(&self) -> UpdateState {
        self.lock_update_state().clone()
    }

    /// Updates the index, unless an update for a question began after `asked`, and returns a reader of the result.
    pub fn reader(&self, asked: Instant) -> Result<IndexReader> {
        let (mut state, progress) = (self.state(), &self.activity);
        // Questions that have queued behind an update share it, or its failure.
        let mut is_fresh = state.last_question.is_some_and(|began| began > asked);
        if is_fresh && let UpdateState::Failed(error) = self.update_state() {
            bail!(error);
        }
        for _ in 0..MAX_READ_ATTEMPTS {
            if !std::mem::take(&mut is_fresh) {
                state.last_question = Some(Instant::now());
                self.refresh(&mut state, UpdateCause::Question)?;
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

    /// Builds the index again after a read has found it damaged. No update runs meanwhile.
    pub fn replace_damaged(&self, damaged: &Index, error: &Error) -> Result<()> {
        let (_state, progress) = (self.state(), &self.activity);
        progress.note(&format!("the index is damaged ({error}), so it is built again"));
        progress.during(|| build::replace(damaged, progress)).map(drop).map_err(with_remedy)
    }

    fn state(&self) -> MutexGuard<'_, OpenState> {
        self.state.lock().unwrap_or_else(|poisoned| {
            // A panic has cut an update short, so nothing that is open can be relied on.
            self.state.clear_poison();
            let mut state = poisoned.into_inner();
            state.live = None;
            state
        })
    }

    fn lock_update_state(&self) -> MutexGuard<'_, UpdateState> {
        lock(&self.update_state)
    }

    pub fn workspace(&self) -> Result<Workspace> {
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

    fn refresh(&self, state: &mut OpenState, cause: UpdateCause) -> Result<()> {
        let began = Instant::now();
        let result = self.activity.during(|| self.try_refresh(state, cause));
        state.backoff.record(began, &result);
        let update_state =
            result.as_ref().map_or_else(|error| UpdateState::Failed(format!("{error:#}")), UpdateState::clone);
        let before = std::mem::replace(&mut *self.lock_update_state(), update_state.clone());
        if let UpdateState::Failed(error) = update_state
            && !matches!(before, UpdateState::Failed(known) if known == error)
        {
            tracing::warn!("{error}");
        }
        result.map(drop)
    }

    fn try_refresh(&self, state: &mut OpenState, cause: UpdateCause) -> Result<UpdateState> {
        let is_deleted = state.home.as_ref().is_some_and(|home| !home.exists());
        state.live.take_if(|live| is_deleted || !self.root.get().is_some_and(|root| live.is_valid_for(root)));
        let live = match &mut state.live {
            Some(live) => live,
            None => {
                let workspace = self.workspace()?;
                if is_deleted && cause == UpdateCause::Idle {
                    return Ok(UpdateState::Deleted);
                }
                let home = workspace.home.clone();
                let live = LiveIndex::open(workspace, &self.activity)?;
                state.home = Some(home);
                state.live.insert(live)
            }
        };
        live.refresh(cause, &self.activity)?;
        Ok(live.handle().map_or(UpdateState::Pending, UpdateState::Current))
    }

    /// Fills the word index, so that the first search need not. No update waits for it.
    pub fn prepare_search(&self) -> Result<()> {
        let reader = self.state().live.as_ref().map(|live| live.reader(&NoProgress)).transpose()?.flatten();
        reader.map_or(Ok(()), |reader| reader.ask(|snapshot| snapshot.prepare_search(&NoProgress)))
    }

    /// Indexes the edits that the watcher has reported, so that servers need not wait for a question to learn of them.
    pub fn follow_edits(&self) {
        let mut state = self.state();
        if state.backoff.is_due() {
            // `refresh` has logged the error, and kept it in `update_state`.
            let _ = self.refresh(&mut state, UpdateCause::Idle);
        }
    }
}
