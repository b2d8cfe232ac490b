//! Runs language servers over the files that wait for them.
//!
//! The queue of those files is in the database, so any process can go on where another stopped. A lock for each adapter
//! lets only one process run its server.

pub mod audit;
pub mod choices;
mod context;
mod definitions;
mod questions;
mod running;
mod selection;

use std::collections::BTreeMap;
use std::fs::File;
use std::path::PathBuf;
use std::sync::Arc;
use std::sync::atomic::AtomicBool;
use std::time::{Duration, Instant};

use anyhow::{Context, Result};

use super::storage::lock::{Lock, LockHolder, LockMode, MAX_SILENT_WAIT};
use super::{Index, Progress};
use crate::base::FileId;
use crate::language::Adapter;
use crate::servers::{LanguageServer, Problem};
use crate::workspace::Config;
use choices::{ServerReport, server_choices};
use context::{EnrichContext, EnrichError};
use questions::budget::Budget;
pub use questions::budget::ServerCost;
use questions::postponed::Postponed;
use running::{AdapterFiles, RunningServer};
use selection::select_server;

/// How often a process looks whether another has finished with a server. Each look reads the queue.
const POLL_INTERVAL: Duration = Duration::from_millis(100);

/// What became of an adapter's waiting files.
#[derive(PartialEq, Eq)]
enum RoundOutcome {
    Settled,
    /// Another process has the server.
    Elsewhere,
    Outdated,
}

pub struct Enricher {
    pub index: Index,
    /// The one used longest ago comes first.
    running: Vec<RunningServer>,
    /// For each adapter, the servers that have failed, and why.
    failures: BTreeMap<&'static str, Vec<(String, Problem)>>,
    /// The adapters that no server is left for.
    without_server: Vec<&'static str>,
    postponed: Postponed,
    stop: Arc<AtomicBool>,
}

impl Enricher {
    /// Setting `stop` ends the work after the current batch.
    pub fn new(index: Index, stop: Arc<AtomicBool>) -> Self {
        Self {
            index,
            running: Vec::new(),
            failures: BTreeMap::new(),
            without_server: Vec::new(),
            postponed: Postponed::default(),
            stop,
        }
    }

    /// Stops the servers.
    pub fn into_index(self) -> Index {
        self.index
    }

    /// Returns when every server that works has been asked everything, by this process or another.
    pub fn settle(&mut self, progress: &dyn Progress) -> Result<()> {
        let mut quiet_since = Some(Instant::now());
        while !self.advance(progress)? {
            if quiet_since.take_if(|since| since.elapsed() > MAX_SILENT_WAIT).is_some() {
                self.report_waits(progress)?;
            }
            std::thread::sleep(POLL_INTERVAL);
        }
        Ok(())
    }

    /// Names the processes whose servers have the work that is left.
    fn report_waits(&self, progress: &dyn Progress) -> Result<()> {
        let waiting = self.index.store().waiting_counts()?;
        for (name, _) in waiting.iter().filter(|(name, _)| self.running.iter().all(|it| it.adapter.name != name)) {
            if Lock::try_take(&self.lock_path(name), LockMode::Shared)?.is_none() {
                LockHolder::of(&self.lock_path(name)).report_wait(&format!("asking the {name} server"), progress);
            }
        }
        Ok(())
    }

    /// Does the work that this process can do now. Returns whether none is left.
    pub fn advance(&mut self, progress: &dyn Progress) -> Result<bool> {
        let mut is_settled = true;
        for name in self.index.read(progress, |_, store| store.waiting_adapters())? {
            self.restore_report(&name)?;
            let adapter =
                self.index.adapters.named(&name).filter(|adapter| !self.without_server.contains(&adapter.name));
            let round = adapter.map_or(Ok(RoundOutcome::Settled), |adapter| self.run_round(adapter, progress))?;
            if round == RoundOutcome::Outdated {
                self.index.refresh(progress)?;
            }
            is_settled &= round == RoundOutcome::Settled;
        }
        Ok(is_settled)
    }

    /// Has these files asked about before the others, if a server of ours is at work on any.
    pub fn prioritise(&self, files: &[FileId]) -> Result<()> {
        if self.running.is_empty() {
            Ok(())
        } else {
            files.iter().try_for_each(|&file| self.index.store().prioritise_questions(file))
        }
    }

    /// Stops the servers that have had no work for this long, and those whose lock was deleted and so guards nothing.
    pub fn stop_idle(&mut self, idle: Duration) {
        self.running.retain(|running| !running.should_stop(idle));
    }

    /// Gives the servers that failed, or were missing, another chance.
    pub fn retry_failed(&mut self) {
        self.failures.clear();
        self.without_server.clear();
        self.postponed = Postponed::default();
    }

    /// Runs `work` with a server of its own, and with the next if that fails. `None` if no server works.
    pub fn with_dedicated_server<T>(
        &mut self,
        adapter: &'static Adapter,
        progress: &dyn Progress,
        work: impl Fn(&mut EnrichContext, &mut LanguageServer) -> Result<T, EnrichError>,
    ) -> Result<Option<T>, EnrichError> {
        loop {
            let lock = self.lock(adapter)?.with_context(|| format!("the {} server is in use", adapter.name))?;
            let Some(mut running) = self.start(adapter, lock, progress)? else { return Ok(None) };
            match EnrichContext::with(&self.index, |context| work(context, &mut running.server)) {
                Err(EnrichError::Server(problem)) => {
                    self.failures.entry(adapter.name).or_default().push((running.name, problem))
                }
                result => {
                    running.report_late_warnings(&self.index, 0)?;
                    return result.map(Some);
                }
            }
        }
    }

    /// Stores a server's report again if a rebuild of the index has lost it.
    fn restore_report(&mut self, adapter: &str) -> Result<()> {
        let store = self.index.store();
        if store.report::<ServerReport>(adapter)?.is_some() {
            return Ok(());
        }
        self.without_server.retain(|name| *name != adapter);
        let running = self.running.iter().find(|running| running.adapter.name == adapter);
        running.map_or(Ok(()), |running| store.put_report(adapter, &running.report))
    }

    fn run_round(&mut self, adapter: &'static Adapter, progress: &dyn Progress) -> Result<RoundOutcome> {
        if self.postponed.is_nothing_due(&self.index.store(), adapter.name)? {
            return Ok(RoundOutcome::Settled);
        }
        let (started, mut budget) = (Instant::now(), Budget::default());
        let mut running = match self.running.iter().position(|running| running.adapter.name == adapter.name) {
            Some(at) => self.running.remove(at),
            None => {
                let Some(lock) = self.lock(adapter)? else { return Ok(RoundOutcome::Elsewhere) };
                match self.start(adapter, lock, progress) {
                    Ok(Some(running)) => running,
                    Ok(None) => return Ok(RoundOutcome::Settled),
                    Err(EnrichError::Failed(error)) => return Err(error),
                    Err(_) => return Ok(RoundOutcome::Outdated),
                }
            }
        };
        let (stop, postponed) = (&self.stop, &mut self.postponed);
        let result = self.index.recovering(progress, |index| {
            match running.sync_files(index).and_then(|()| {
                EnrichContext::with(index, |context| running.ask_all(context, postponed, &mut budget, stop, progress))
            }) {
                Err(EnrichError::Failed(error)) => Err(error),
                result => Ok(result),
            }
        })?;
        budget.charge(&self.index.store(), adapter.name, started.elapsed())?;
        if let Err(EnrichError::Server(problem)) = &result {
            self.failures.entry(adapter.name).or_default().push((running.name.clone(), problem.clone()));
        } else if !running.server.needs_restart() {
            running.last_used = Instant::now();
            self.running.push(running);
        }
        Ok(if result.is_ok() { RoundOutcome::Settled } else { RoundOutcome::Outdated })
    }

    fn lock(&self, adapter: &Adapter) -> Result<Option<File>> {
        Ok(Lock::try_take(&self.lock_path(adapter.name), LockMode::Exclusive)?.map(|Lock(file)| file))
    }

    fn lock_path(&self, adapter: &str) -> PathBuf {
        self.index.paths.path(&format!("server-{adapter}.lock"))
    }

    /// Starts the best server for an adapter, after stopping others to stay within the limit. `None` if none works.
    fn start(
        &mut self,
        adapter: &'static Adapter,
        lock: File,
        progress: &dyn Progress,
    ) -> Result<Option<RunningServer>, EnrichError> {
        let config = Config::load(&self.index.workspace.root)?;
        let choices = server_choices(self.index.adapters, adapter, &config)?;
        self.running.drain(..(self.running.len() + 1).saturating_sub(config.limits.servers.get()));
        let files = AdapterFiles::of(&self.index, adapter)?;
        let failures = self.failures.entry(adapter.name).or_default();
        let (selected, report) = select_server(&self.index, adapter, &choices, failures, &files.sources, progress)?;
        self.index.store().put_report(adapter.name, &report)?;
        let Some(selected) = selected else {
            self.without_server.push(adapter.name);
            return Ok(None);
        };
        Ok(Some(RunningServer::new(&self.index, adapter, selected, report, files, lock)?))
    }
}
