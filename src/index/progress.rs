//! How long work tells its caller how far it has got.

use crate::base::RelPath;

/// Receives the progress of long work.
pub trait Progress: Sync {
    /// The files that an update is about to read.
    fn changed(&self, _paths: &[&RelPath]) {}
    fn begin(&self, _stage: &str, _steps: usize) {}
    fn advance(&self, _steps: usize) {}
    /// Something that the user should know of.
    fn note(&self, message: &str) {
        tracing::warn!("{message}");
    }
    /// The work stands still until another process lets go of a lock. The message names that process.
    fn waiting(&self, message: &str) {
        self.note(message);
    }
}

/// Shows no progress, and logs the notes.
pub struct NoProgress;

impl Progress for NoProgress {}
