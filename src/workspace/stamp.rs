//! Tells from a file's metadata that it has not changed, which spares reading it.

use std::collections::BTreeMap;
use std::fs::Metadata;
use std::path::{Path, PathBuf};
use std::sync::Mutex;
use std::time::{Duration, SystemTime, UNIX_EPOCH};

use crate::base::{combine, lock, platform};

/// File systems take their times from a coarse clock, and some keep only even seconds.
const FINE_TICK: Duration = Duration::from_millis(25);
const COARSE_TICK: Duration = Duration::from_millis(2500);

/// A hash of a file's size, times and inode. Equal stamps prove equal contents, unless they are `UNSETTLED`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Stamp(pub i64);

impl Stamp {
    /// For a file so new that another edit could leave the same metadata. It proves nothing.
    pub const UNSETTLED: Self = Self(0);

    /// `now` must have been taken before the metadata.
    pub fn of(metadata: &Metadata, now: SystemTime) -> Self {
        let since_epoch = |time: SystemTime| time.duration_since(UNIX_EPOCH).unwrap_or_default();
        let modified = metadata.modified().map(since_epoch).unwrap_or_default();
        let (changed, identity) = platform::change_time_and_identity(metadata).unwrap_or((modified, 0));
        let tick = if changed.subsec_nanos() == 0 { COARSE_TICK } else { FINE_TICK };
        if changed.abs_diff(since_epoch(now)) < tick {
            return Self::UNSETTLED;
        }
        let parts = [modified.as_nanos() as u64, changed.as_nanos() as u64, identity];
        Self(parts.into_iter().fold(metadata.len(), combine) as i64 | 1)
    }

    pub fn proves_unchanged(self, current: Self) -> bool {
        self == current && self != Self::UNSETTLED
    }
}

/// The files that a result depends on, each with its stamp, or with `None` if it was absent.
#[derive(Default)]
pub struct Inputs(Mutex<BTreeMap<PathBuf, Option<Stamp>>>);

impl Inputs {
    /// Call it before reading the file, so that an edit during the read is noticed.
    pub fn add(&self, path: &Path) {
        let mut stamps = lock(&self.0);
        stamps.entry(path.to_owned()).or_insert_with(|| stamp_at(path));
    }

    pub fn may_have_changed(&self) -> bool {
        let stamps = lock(&self.0);
        stamps.iter().any(|(path, &before)| before == Some(Stamp::UNSETTLED) || before != stamp_at(path))
    }
}

fn stamp_at(path: &Path) -> Option<Stamp> {
    let now = SystemTime::now();
    path.metadata().ok().map(|metadata| Stamp::of(&metadata, now))
}
