//! What an update is doing right now, for those who cannot wait for it.

use std::sync::{Mutex, MutexGuard};
use std::time::{Duration, Instant};

use crate::base::{RelPath, lock};
use crate::index::Progress;

/// The names are a part of a one-line note.
const MAX_FILES_NAMED: usize = 5;
/// Shorter work has no stage to show, which keeps an editor from flickering at each save.
const MIN_SHOWN_TIME: Duration = Duration::from_millis(250);

#[derive(PartialEq, Eq)]
pub struct Stage {
    pub name: String,
    pub done: usize,
    /// 0 if there is no telling.
    pub steps: usize,
}

#[derive(Default)]
pub struct Activity(Mutex<ActivityState>);

#[derive(Default)]
struct ActivityState {
    /// `None` while no work is under way.
    began: Option<Instant>,
    stage: String,
    done: usize,
    steps: usize,
    pending: String,
    /// A message that names the process whose lock the work waits for.
    obstacle: Option<String>,
}

impl Activity {
    /// As a part of a sentence, such as "parsing, 120 of 9000 files done". `None` unless lengthy work is under way.
    pub fn describe(&self) -> Option<String> {
        let ActivityState { began, stage, done, steps, pending, obstacle } = &*self.state();
        began.filter(|began| began.elapsed() > MIN_SHOWN_TIME).map(|_| match obstacle {
            Some(obstacle) => obstacle.clone(),
            None if stage.is_empty() => "looking for changes, or waiting for another process".to_owned(),
            None => format!("{stage}, {done} of {steps} files done; pending: {pending}"),
        })
    }

    pub fn obstacle(&self) -> Option<String> {
        self.state().obstacle.clone()
    }

    /// `None` unless lengthy work is under way.
    pub fn stage(&self) -> Option<Stage> {
        let ActivityState { began, stage, done, steps, obstacle, .. } = &*self.state();
        let name = obstacle.as_deref().unwrap_or(if stage.is_empty() { "updating the index" } else { stage });
        began.filter(|began| began.elapsed() > MIN_SHOWN_TIME).map(|_| Stage {
            name: name.to_owned(),
            done: *done,
            steps: *steps,
        })
    }

    pub fn during<T>(&self, update: impl FnOnce() -> T) -> T {
        self.state().began = Some(Instant::now());
        let result = update();
        *self.state() = ActivityState::default();
        result
    }

    fn state(&self) -> MutexGuard<'_, ActivityState> {
        lock(&self.0)
    }
}

impl Progress for Activity {
    fn changed(&self, paths: &[&RelPath]) {
        let (named, others) = paths.split_at(paths.len().min(MAX_FILES_NAMED));
        let others = if others.is_empty() { String::new() } else { format!(" and {} more", others.len()) };
        self.state().pending = named.iter().map(|path| path.as_str()).collect::<Vec<_>>().join(", ") + &others;
    }

    fn begin(&self, stage: &str, steps: usize) {
        let mut state = self.state();
        (state.stage, state.done, state.steps, state.obstacle) = (stage.to_owned(), 0, steps, None);
    }

    fn waiting(&self, message: &str) {
        self.note(message);
        self.state().obstacle = Some(message.to_owned());
    }

    fn advance(&self, steps: usize) {
        let mut state = self.state();
        (state.done, state.obstacle) = (state.done + steps, None);
    }
}
