//! Keeps the index current for a process that stays: questions find it fresh, and servers work in the background.

use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::mpsc::{self, Receiver, RecvTimeoutError, SyncSender};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::time::{Duration, Instant};

use anyhow::Result;

use super::activity::{Activity, Stage};
use super::pipeline::STACK_BYTES;
use super::{Enricher, Index, Quiet, build};
use crate::model::FileId;
use crate::store::Store;
use crate::workspace::{Watch, Workspace};

/// How often the background looks for edits, and for work that other processes have left.
const POLL: Duration = Duration::from_millis(500);
const IDLE_SERVER: Duration = Duration::from_secs(300);
const RETRY_FAILED_SERVERS: Duration = Duration::from_secs(300);

pub struct Keeper {
    fresh: Arc<Fresh>,
    /// Wakes the background, with the files that a question has just touched.
    wake: SyncSender<Vec<FileId>>,
    stop: Arc<AtomicBool>,
}

impl Keeper {
    /// Returns at once. Without `uses_servers` only the syntax graph is kept.
    pub fn start(workspace: Workspace, uses_servers: bool) -> Result<Self> {
        let (wake, wakes) = mpsc::sync_channel(16);
        let (open, activity, asking) = Default::default();
        let fresh = Arc::new(Fresh { workspace, open, activity, asking });
        let stop = Arc::new(AtomicBool::new(false));
        let background = Background { fresh: fresh.clone(), uses_servers, wakes, stop: stop.clone() };
        std::thread::Builder::new().name("keeper".into()).stack_size(STACK_BYTES).spawn(|| background.run())?;
        Ok(Self { fresh, wake, stop })
    }

    /// Runs `read` on an index that reflects the disk as it is now. It never waits for a language server.
    pub fn read<T>(&self, read: impl Fn(&Index, &Store) -> Result<T>) -> Result<T> {
        self.fresh.refreshed(&mut self.fresh.lock())?.read(&Quiet, read)
    }

    /// What the update that questions are waiting for is doing, if there is one.
    pub fn activity(&self) -> Option<String> {
        self.fresh.activity.describe()
    }

    /// The lengthy work that is under way. That on the syntax graph comes first, since questions wait for it.
    pub fn stage(&self) -> Option<Stage> {
        self.fresh.activity.stage().or_else(|| self.fresh.asking.stage())
    }

    /// Runs `read` on the last whole state of the index, or on an empty one. It waits for no update.
    pub fn read_as_it_is<T>(&self, read: impl FnOnce(&Index, &Store) -> Result<T>) -> Result<T> {
        let index = build::open_as_it_is(&self.fresh.workspace)?;
        let store = index.store();
        store.begin_reading()?;
        read(&index, &store)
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

/// The connection that questions are answered from.
struct Fresh {
    workspace: Workspace,
    /// Empty at first, so that a handshake never waits for the index.
    open: Mutex<Option<Open>>,
    activity: Activity,
    /// The background's work with language servers.
    asking: Activity,
}

struct Open {
    index: Index,
    /// Without one, each question is preceded by a scan.
    watch: Option<Watch>,
}

impl Fresh {
    fn lock(&self) -> MutexGuard<'_, Option<Open>> {
        self.open.lock().unwrap_or_else(PoisonError::into_inner)
    }

    fn refreshed<'a>(&self, slot: &'a mut Option<Open>) -> Result<&'a mut Index> {
        self.activity.during(|| self.refresh(slot))
    }

    fn refresh<'a>(&self, slot: &'a mut Option<Open>) -> Result<&'a mut Index> {
        let progress = &self.activity;
        let Open { index, watch } = match slot {
            Some(open) => open,
            None => {
                let index = Index::open(self.workspace.clone(), progress)?;
                let is_wanted = std::env::var_os("CALLWEAVE_WATCH").is_none_or(|setting| setting != "0");
                let watch = is_wanted.then(|| Watch::new(&self.workspace).inspect_err(cannot_watch).ok()).flatten();
                slot.insert(Open { index, watch })
            }
        };
        if index.follow_adapters(progress)? {
            watch.iter_mut().for_each(Watch::forget);
        }
        let refreshed = match watch.as_mut().map(|watch| watch.look(&self.workspace, index.adapters)) {
            Some(Ok(None)) if !index.is_replaced() => Ok(()),
            Some(Ok(scan)) => index.refresh_from(scan, progress),
            None => index.refresh_from(None, progress),
            Some(Err(error)) => {
                // If a plain scan fails too, the fault is not the watcher's.
                index.refresh(progress)?;
                cannot_watch(&error);
                *watch = None;
                Ok(())
            }
        };
        refreshed.inspect_err(|_| watch.iter_mut().for_each(Watch::forget))?;
        Ok(index)
    }

    /// Indexes the edits that the watcher has reported, so that servers need not wait for a question to learn of them.
    fn follow_edits(&self) -> Result<()> {
        let mut slot = self.lock();
        let has_news = |open: &mut Open| {
            open.watch.as_mut().is_some_and(|watch| watch.has_news(&self.workspace, open.index.adapters))
        };
        if slot.as_mut().is_none_or(has_news) {
            self.refreshed(&mut slot)?;
        }
        Ok(())
    }
}

fn idle_time() -> Duration {
    let seconds = std::env::var("CALLWEAVE_SERVER_IDLE").ok().and_then(|text| text.trim().parse().ok());
    seconds.and_then(|seconds| Duration::try_from_secs_f64(seconds).ok()).unwrap_or(IDLE_SERVER)
}

fn cannot_watch(error: &anyhow::Error) {
    tracing::warn!("cannot watch the project ({error:#}), so each answer waits for a scan");
}

struct Background {
    fresh: Arc<Fresh>,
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
        self.fresh.follow_edits()?;
        let enricher = match enricher {
            _ if !self.uses_servers => return Ok(()),
            Some(enricher) => enricher,
            None => {
                enricher.insert(Enricher::new(Index::open(self.fresh.workspace.clone(), &Quiet)?, self.stop.clone()))
            }
        };
        if forgiven.elapsed() > RETRY_FAILED_SERVERS {
            enricher.forgive();
            *forgiven = Instant::now();
        }
        enricher.stop_idle(idle_time());
        enricher.hasten(hastened)?;
        let asking = &self.fresh.asking;
        asking.during(|| enricher.advance(asking))?;
        Ok(())
    }
}
