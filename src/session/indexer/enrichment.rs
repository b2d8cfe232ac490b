//! Asks language servers in the background, and retries after failures.

use std::time::{Duration, Instant};

use anyhow::Result;

use super::backoff::Backoff;
use crate::base::FileId;
use crate::index::{Enricher, Index, NoProgress};
use crate::session::activity::Activity;
use crate::session::handle::IndexHandle;

/// An idle server holds much memory, but starting one is slow, so it outlasts an ordinary pause in editing.
const MAX_SERVER_IDLE_TIME: Duration = Duration::from_secs(300);
/// How often servers that failed or were missing are tried again, in case the user has fixed them.
const RETRY_INTERVAL: Duration = Duration::from_secs(300);

pub struct Enrichment {
    handle: IndexHandle,
    enricher: Option<Enricher>,
    last_retry: Instant,
    backoff: Backoff,
    last_error: String,
}

impl Enrichment {
    pub fn new(handle: IndexHandle) -> Self {
        Self {
            handle,
            enricher: None,
            last_retry: Instant::now(),
            backoff: Backoff::default(),
            last_error: String::new(),
        }
    }

    pub fn is_outdated(&self) -> bool {
        !self.handle.is_open()
    }

    /// Does what can be done now, the `urgent` files first.
    pub fn work(&mut self, urgent: &[FileId], activity: &Activity) {
        self.enricher.iter_mut().for_each(|enricher| enricher.stop_idle(idle_time()));
        if !self.backoff.is_due() {
            return;
        }
        let began = Instant::now();
        let result = self.advance(urgent, activity);
        self.backoff.record(began, &result);
        if let Some(error) = result.err().map(|error| format!("{error:#}")).filter(|error| *error != self.last_error) {
            tracing::warn!("{error}");
            self.last_error = error;
        }
    }

    fn advance(&mut self, urgent: &[FileId], activity: &Activity) -> Result<()> {
        let enricher = match &mut self.enricher {
            Some(enricher) => enricher,
            None => {
                let index = Index::open(self.handle.workspace.clone(), &NoProgress)?;
                self.enricher.insert(Enricher::new(index, self.handle.is_closed.clone()))
            }
        };
        if self.last_retry.elapsed() > RETRY_INTERVAL {
            enricher.retry_failed();
            self.last_retry = Instant::now();
        }
        enricher.prioritise(urgent)?;
        activity.during(|| enricher.advance(activity)).map(drop)
    }
}

fn idle_time() -> Duration {
    let seconds = std::env::var("CALLWEAVE_SERVER_IDLE").ok().and_then(|text| text.trim().parse().ok());
    seconds.and_then(|seconds| Duration::try_from_secs_f64(seconds).ok()).unwrap_or(MAX_SERVER_IDLE_TIME)
}
