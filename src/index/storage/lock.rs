//! Locks that processes share. Whoever waits for one is told who holds it.

use std::fs::{self, File, TryLockError};
use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::time::{Duration, Instant};

use anyhow::{Context, Result};

use crate::index::Progress;

/// An ordinary update by another process is over sooner, and is not worth a message.
pub const MAX_SILENT_WAIT: Duration = Duration::from_secs(2);
/// A lock is polled, so that a long wait can be reported. Most are held for milliseconds.
const POLL_INTERVAL: Duration = Duration::from_millis(10);
/// The holder's command line is quoted in a one-line message.
const MAX_COMMAND_CHARS: usize = 120;

/// The record of which process took a lock last. It lies beside the lock, since a locked file cannot be read
/// everywhere.
pub struct LockHolder(PathBuf);

impl LockHolder {
    pub fn of(lock: &Path) -> Self {
        Self(lock.with_added_extension("holder"))
    }

    pub fn record_this_process(&self) {
        let words = std::env::args_os().skip(1).map(|word| word.to_string_lossy().into_owned());
        let command: String = words.collect::<Vec<_>>().join(" ").chars().take(MAX_COMMAND_CHARS).collect();
        let record = format!("process {} (callweave {command})", std::process::id());
        // Without the record a wait is still reported, with no name.
        let _unrecorded =
            open(&self.0).and_then(|mut file| file.set_len(0).and_then(|()| file.write_all(record.as_bytes())));
    }

    /// Says that this process waits for the holder, which is busy with `work`.
    pub fn report_wait(&self, work: &str, progress: &dyn Progress) {
        let holder = fs::read_to_string(&self.0).ok().filter(|holder| !holder.is_empty());
        let holder = holder.as_deref().unwrap_or("another process").replace(char::is_control, " ");
        progress.waiting(&format!("waiting for {holder}, which is {work}; if it is suspended, resume or end it"));
    }
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum LockMode {
    Shared,
    Exclusive,
}

/// Holds a lock until it is dropped.
pub struct Lock(pub File);

impl Lock {
    /// `None` if another process holds it.
    pub fn try_take(path: &Path, mode: LockMode) -> Result<Option<Self>> {
        let cannot_lock =
            || format!("cannot lock {}; set CALLWEAVE_DIR to a folder that can be written", path.display());
        let file = open(path).with_context(cannot_lock)?;
        match if mode == LockMode::Shared { file.try_lock_shared() } else { file.try_lock() } {
            Ok(()) if mode == LockMode::Exclusive => LockHolder::of(path).record_this_process(),
            Ok(()) => {}
            Err(TryLockError::WouldBlock) => return Ok(None),
            Err(TryLockError::Error(error)) => return Err(error).with_context(cannot_lock),
        }
        Ok(Some(Self(file)))
    }

    /// Waits for as long as the holder is busy with `work`.
    pub fn take(path: &Path, mode: LockMode, work: &str, progress: &dyn Progress) -> Result<Self> {
        let mut quiet_since = Some(Instant::now());
        loop {
            if let Some(lock) = Self::try_take(path, mode)? {
                return Ok(lock);
            }
            if quiet_since.take_if(|since| since.elapsed() > MAX_SILENT_WAIT).is_some() {
                LockHolder::of(path).report_wait(work, progress);
            }
            std::thread::sleep(POLL_INTERVAL);
        }
    }
}

/// Opens or creates a file of ours. A link in its place is an error.
pub fn open(path: &Path) -> io::Result<File> {
    let mut options = File::options();
    // Windows cannot lock a file that is open only for appending.
    options.read(true).write(true).create(true).truncate(false);
    #[cfg(unix)]
    std::os::unix::fs::OpenOptionsExt::custom_flags(&mut options, libc::O_NOFOLLOW);
    options.open(path)
}
