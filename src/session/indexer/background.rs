//! The thread that follows edits while no question comes, and keeps the language servers at work.

use std::sync::Arc;
use std::sync::mpsc::{Receiver, RecvTimeoutError};
use std::time::{Duration, Instant};

use super::enrichment::Enrichment;
use super::updater::{UpdateState, Updater};
use crate::base::FileId;
use crate::session::activity::Activity;

/// How often the background looks for edits, and for work that other processes have left.
const POLL_INTERVAL: Duration = Duration::from_millis(500);

pub struct Background {
    pub updater: Arc<Updater>,
    pub server_activity: Arc<Activity>,
    pub uses_servers: bool,
    pub wakes: Receiver<Vec<FileId>>,
}

impl Background {
    /// Returns when the indexer is dropped.
    pub fn run(self) {
        let (mut servers, mut urgent, mut next_poll) = (None::<Enrichment>, Vec::new(), Instant::now());
        let mut has_words = false;
        loop {
            // A wake-up needs no update, since the question that sent it has just made one.
            if Instant::now() >= next_poll {
                self.updater.follow_edits();
                next_poll = Instant::now() + POLL_INTERVAL;
            }
            let update_state = self.updater.update_state();
            if matches!(update_state, UpdateState::Current(_)) && !std::mem::replace(&mut has_words, true) {
                // A search tries again, and reports the error.
                let _ = self.updater.prepare_search();
            }
            // A server must not outlast the settings or the trust that it was started under.
            servers.take_if(|servers| servers.is_outdated());
            // The indexer may have been dropped during a long update.
            let is_wanted = self.uses_servers && Arc::strong_count(&self.updater) > 1;
            if is_wanted && let UpdateState::Current(handle) = update_state {
                servers.get_or_insert_with(|| Enrichment::new(handle)).work(&urgent, &self.server_activity);
            }
            urgent = match self.wakes.recv_timeout(next_poll.saturating_duration_since(Instant::now())) {
                Err(RecvTimeoutError::Disconnected) => return,
                woken => woken.unwrap_or_default(),
            };
        }
    }
}
