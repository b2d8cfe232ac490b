//! What an update is doing right now, for those who cannot wait for it.

use std::sync::{Mutex, MutexGuard, PoisonError};

use super::Progress;

const FILES_NAMED: usize = 5;

#[derive(Default)]
pub struct Activity(Mutex<State>);

#[derive(Default)]
struct State {
    is_under_way: bool,
    stage: String,
    done: usize,
    steps: usize,
    pending: String,
}

impl Activity {
    /// As a part of a sentence, such as "parsing, 120 of 9000 files done".
    pub fn describe(&self) -> Option<String> {
        let State { is_under_way, stage, done, steps, pending } = &*self.state();
        is_under_way.then(|| match stage.as_str() {
            "" => "looking for changes, or waiting for another process".to_owned(),
            _ => format!("{stage}, {done} of {steps} files done; pending: {pending}"),
        })
    }

    pub fn during<T>(&self, update: impl FnOnce() -> T) -> T {
        self.state().is_under_way = true;
        let result = update();
        *self.state() = State::default();
        result
    }

    fn state(&self) -> MutexGuard<'_, State> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

impl Progress for Activity {
    fn changed(&self, paths: &[&str]) {
        let (named, others) = paths.split_at(paths.len().min(FILES_NAMED));
        let others = if others.is_empty() { String::new() } else { format!(" and {} more", others.len()) };
        self.state().pending = named.join(", ") + &others;
    }

    fn begin(&self, stage: &str, steps: usize) {
        let mut state = self.state();
        (state.stage, state.done, state.steps) = (stage.to_owned(), 0, steps);
    }

    fn advance(&self, steps: usize) {
        self.state().done += steps;
    }
}
