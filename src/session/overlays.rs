//! Lets a question see an editor's unsaved buffers in the place of their files.

use std::sync::{Mutex, MutexGuard};

use anyhow::Result;

use crate::base::lock;
use crate::index::{Buffer, Overlay};
use crate::query::Snapshot;

/// The overlays that no question is using. The one used last, which is the likeliest to fit the buffers, comes last.
#[derive(Default)]
pub struct Overlays(Mutex<Vec<Overlay>>);

impl Overlays {
    pub fn ask<T>(&self, saved: &Snapshot, buffers: &[Buffer], question: impl Fn(&Snapshot) -> Result<T>) -> Result<T> {
        let unsaved = saved.unsaved_among(buffers)?;
        if unsaved.is_empty() {
            return question(saved);
        }
        let mut overlay = self.idle().pop().unwrap_or_default();
        let answer = saved.with_unsaved(&unsaved, &mut overlay, question);
        self.idle().push(overlay);
        answer
    }

    fn idle(&self) -> MutexGuard<'_, Vec<Overlay>> {
        lock(&self.0)
    }
}
