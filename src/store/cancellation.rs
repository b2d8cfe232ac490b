//! Stops the reads of a question whose answer is no longer wanted.

use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, Mutex, MutexGuard};

use anyhow::{Result, ensure};
use rusqlite::InterruptHandle;

use super::Store;
use crate::base::lock;

/// A signal that any thread can give. Its clones are the same signal.
#[derive(Clone, Default)]
pub struct Cancellation(Arc<CancellationState>);

#[derive(Default)]
struct CancellationState {
    is_cancelled: AtomicBool,
    /// The connection whose running statement is to be interrupted.
    connection: Mutex<Option<InterruptHandle>>,
}

impl Cancellation {
    pub fn cancel(&self) {
        self.0.is_cancelled.store(true, Ordering::Relaxed);
        self.connection().iter().for_each(InterruptHandle::interrupt);
    }

    /// Fails once `cancel` was called. Every read of the store checks this, and so must a long loop that reads nothing.
    pub fn check(&self) -> Result<()> {
        ensure!(!self.0.is_cancelled.load(Ordering::Relaxed), "the request was cancelled");
        Ok(())
    }

    fn connection(&self) -> MutexGuard<'_, Option<InterruptHandle>> {
        lock(&self.0.connection)
    }
}

impl Store {
    pub fn cancellation(&self) -> &Cancellation {
        &self.cancellation
    }

    /// Until `detach_cancellation`, the signal interrupts the read that is under way and fails all later ones.
    pub fn attach_cancellation(&mut self, cancellation: &Cancellation) {
        *cancellation.connection() = Some(self.connection.get_interrupt_handle());
        self.cancellation = cancellation.clone();
    }

    /// Frees the connection for another question. Fails if the signal was given, since a read may have been cut short.
    pub fn detach_cancellation(&mut self) -> Result<()> {
        let cancellation = std::mem::take(&mut self.cancellation);
        *cancellation.connection() = None;
        cancellation.check()
    }
}

#[cfg(test)]
mod tests {
    use std::path::Path;

    use super::*;

    const ENDLESS: &str = "WITH RECURSIVE n(i) AS (SELECT 1 UNION ALL SELECT i + 1 FROM n) SELECT i FROM n";

    #[test]
    fn the_signal_ends_a_running_statement_and_fails_the_next() {
        let (mut store, cancellation) = (Store::create(Path::new(":memory:"), 0).unwrap(), Cancellation::default());
        store.attach_cancellation(&cancellation);
        let rows = store.all(ENDLESS, [], |_| {
            cancellation.cancel();
            Ok(())
        });
        assert!(rows.is_err_and(|error| !crate::store::is_damage(&error)));
        assert!(store.generation().is_err());
        assert!(store.detach_cancellation().is_err());
    }

    #[test]
    fn a_late_signal_does_not_reach_the_next_question() {
        let (mut store, cancellation) = (Store::create(Path::new(":memory:"), 0).unwrap(), Cancellation::default());
        store.attach_cancellation(&cancellation);
        store.detach_cancellation().unwrap();
        let rows = store.all(&format!("{ENDLESS} LIMIT 100"), [], |_| {
            cancellation.cancel();
            Ok(())
        });
        assert_eq!(rows.unwrap().len(), 100);
    }
}
