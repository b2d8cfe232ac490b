//! Keeps the index current for a process that stays: questions find it fresh, and servers work in the background.

use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::mpsc::{self, Receiver, RecvTimeoutError, SyncSender};
use std::sync::{Arc, Mutex, PoisonError};
use std::time::{Duration, Instant};

use anyhow::Result;

use super::update::STACK_BYTES;
use super::{Enricher, Index, Quiet};
use crate::model::FileId;
use crate::store::Store;
use crate::workspace::Workspace;

/// How often the background looks for work that other processes have left.
const POLL: Duration = Duration::from_secs(1);
const IDLE_SERVER: Duration = Duration::from_secs(300);
const RETRY_FAILED_SERVERS: Duration = Duration::from_secs(300);

pub struct Keeper {
    workspace: Workspace,
    /// Opened by the first question, so that a handshake never waits for it.
    index: Mutex<Option<Index>>,
    /// Wakes the background, with the files that a question has just touched.
    wake: SyncSender<Vec<FileId>>,
    stop: Arc<AtomicBool>,
}

impl Keeper {
    /// Returns at once. Without `uses_servers` only the syntax graph is kept.
    pub fn start(workspace: Workspace, uses_servers: bool) -> Result<Self> {
        let (wake, wakes) = mpsc::sync_channel(16);
        let stop = Arc::new(AtomicBool::new(false));
        let background = Background { workspace: workspace.clone(), uses_servers, wakes, stop: stop.clone() };
        std::thread::Builder::new().name("keeper".into()).stack_size(STACK_BYTES).spawn(|| background.run())?;
        Ok(Self { workspace, index: Mutex::default(), wake, stop })
    }

    /// Runs `read` on an index that reflects the disk as it is now. It never waits for a language server.
    pub fn read<T>(&self, read: impl Fn(&Index, &Store) -> Result<T>) -> Result<T> {
        let mut slot = self.index.lock().unwrap_or_else(PoisonError::into_inner);
        let index = match &mut *slot {
            Some(index) => index,
            empty => empty.insert(Index::open(self.workspace.clone(), &Quiet)?),
        };
        index.refresh(&Quiet)?;
        index.read(&Quiet, read)
    }

    /// Has these files asked about before the others.
    pub fn hasten(&self, files: Vec<FileId>) {
        // A full queue means that the background is awake and busy, and this is only a hint.
        let _ = self.wake.try_send(files);
    }
}

impl Drop for Keeper {
    fn drop(&mut self) {
        self.stop.store(true, Ordering::Relaxed);
    }
}

struct Background {
    workspace: Workspace,
    uses_servers: bool,
    wakes: Receiver<Vec<FileId>>,
    stop: Arc<AtomicBool>,
}

impl Background {
    fn run(self) {
        let (mut enricher, mut forgiven, mut last_error) = (None, Instant::now(), String::new());
        let mut hastened = Vec::new();
        loop {
            if let Err(error) = self.work(&mut enricher, &hastened, &mut forgiven) {
                let error = format!("{error:#}");
                if error != last_error {
                    tracing::warn!("{error}");
                }
                last_error = error;
            }
            hastened = match self.wakes.recv_timeout(POLL) {
                Err(RecvTimeoutError::Disconnected) => return,
                woken => woken.unwrap_or_default(),
            };
        }
    }

    fn work(&self, enricher: &mut Option<Enricher>, hastened: &[FileId], forgiven: &mut Instant) -> Result<()> {
        let enricher = match enricher {
            Some(enricher) => enricher,
            None => {
                let index = Index::open_current(self.workspace.clone(), &Quiet)?;
                enricher.insert(Enricher::new(index, self.stop.clone()))
            }
        };
        if !self.uses_servers {
            return Ok(());
        }
        if forgiven.elapsed() > RETRY_FAILED_SERVERS {
            enricher.forgive();
            *forgiven = Instant::now();
        }
        hastened.iter().try_for_each(|&file| enricher.index.store().hasten_questions(file))?;
        enricher.advance(&Quiet)?;
        enricher.stop_idle(IDLE_SERVER);
        Ok(())
    }
}
