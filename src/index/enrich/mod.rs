//! Runs language servers over the files that wait for them.

pub mod answers;
pub mod audit;
mod batch;
pub mod choices;
mod references;
mod replies;

use std::collections::{BTreeMap, BTreeSet};
use std::fs::File;
use std::path::PathBuf;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::{Duration, Instant};

use anyhow::{Context, Result};
use rustc_hash::FxHashSet;

use super::storage::lock::{Holder, Lock, Mode, QUIET_WAIT};
use super::{Index, Progress};
use crate::base::{FileId, SymbolId, combine, hash, platform};
use crate::language::Adapter;
use crate::servers::{self, Problem, Project, Session};
use crate::store::{FileRecord, FileState, Store};
use crate::workspace::Config;
use batch::{Batch, BatchError};
use choices::{ServerReport, server_choices};

/// Answers are stored after this many questions or files, so that an interrupted run loses little.
const BATCH_QUESTIONS: usize = 2000;
const BATCH_FILES: usize = 200;
/// The time for `references` in one round: this much, or a tenth of what the definitions took. The rest wait for the next.
const REFERENCES_TIME: Duration = Duration::from_secs(2);
/// A server understands a project if it answers this share of the calls that the syntax is sure of.
const UNDERSTOOD_PERCENT: usize = 70;
const MIN_PROBES: usize = 4;
const LOCK_POLL: Duration = Duration::from_millis(100);

/// A server, and the lock that makes it the only one for its language in this project.
struct Running {
    adapter: &'static Adapter,
    name: String,
    session: Session,
    report: ServerReport,
    /// The digest of each file as the server was last told of it.
    told: BTreeMap<String, i64>,
    /// Empty unless the server must be restarted when one of them goes.
    definitions: FxHashSet<u64>,
    understands_project: bool,
    last_used: Instant,
    lock: File,
}

/// The questions that ran out of time. They stay open, and wait for an edit, a retry or another process.
#[derive(Default)]
struct Postponed {
    /// That of the index when they were asked.
    generation: i64,
    files: BTreeSet<FileId>,
    searches: BTreeSet<SymbolId>,
}

impl Postponed {
    fn files_due(&self, store: &Store, adapter: &str) -> Result<Vec<FileId>> {
        Ok(store.waiting_files(adapter)?.into_iter().filter(|file| !self.files.contains(file)).collect())
    }

    fn searches_due(&self, store: &Store, adapter: &str) -> Result<Vec<SymbolId>> {
        Ok(store.waiting_searches(adapter)?.into_iter().filter(|symbol| !self.searches.contains(symbol)).collect())
    }

    /// Whether nothing else is left to ask an adapter's server.
    fn is_all(&mut self, store: &Store, adapter: &str) -> Result<bool> {
        let generation = store.generation()?;
        if generation != self.generation {
            *self = Self { generation, ..Self::default() };
        }
        Ok(self.files_due(store, adapter)?.is_empty() && self.searches_due(store, adapter)?.is_empty())
    }
}

/// What became of an adapter's waiting files.
#[derive(PartialEq, Eq)]
enum Round {
    Settled,
    /// Another process has the server.
    Elsewhere,
    Outdated,
}

pub struct Enricher {
    pub index: Index,
    /// The one used longest ago comes first.
    running: Vec<Running>,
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
            if quiet_since.take_if(|since| since.elapsed() > QUIET_WAIT).is_some() {
                self.report_waits(progress)?;
            }
            std::thread::sleep(LOCK_POLL);
        }
        Ok(())
    }

    /// Names the processes whose servers have the work that is left.
    fn report_waits(&self, progress: &dyn Progress) -> Result<()> {
        let waiting = self.index.store().waiting_counts()?;
        for (name, _) in waiting.iter().filter(|(name, _)| self.running.iter().all(|it| it.adapter.name != name)) {
            if Lock::try_take(&self.lock_path(name), Mode::Shared)?.is_none() {
                Holder::of(&self.lock_path(name)).report_wait(&format!("asking the {name} server"), progress);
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
            let round = adapter.map_or(Ok(Round::Settled), |adapter| self.serve(adapter, progress))?;
            if round == Round::Outdated {
                self.index.refresh(progress)?;
            }
            is_settled &= round == Round::Settled;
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
        self.running.retain(|running| running.last_used.elapsed() < idle && !platform::is_deleted(&running.lock));
    }

    /// Gives the servers that failed, or were missing, another chance.
    pub fn retry_failed(&mut self) {
        self.failures.clear();
        self.without_server.clear();
        self.postponed = Postponed::default();
    }

    /// Runs `work` with a server of its own, and with the next if that fails. `None` if no server works.
    pub fn consult<T>(
        &mut self,
        adapter: &'static Adapter,
        progress: &dyn Progress,
        work: impl Fn(&mut Batch, &mut Session) -> Result<T, BatchError>,
    ) -> Result<Option<T>, BatchError> {
        loop {
            let lock = self.lock(adapter)?.with_context(|| format!("the {} server is in use", adapter.name))?;
            let Some(mut running) = self.start(adapter, lock, progress)? else { return Ok(None) };
            match self.index.batch(|batch| work(batch, &mut running.session)) {
                Err(BatchError::Server(problem)) => {
                    self.failures.entry(adapter.name).or_default().push((running.name, problem))
                }
                result => {
                    running.report_late_warnings(&self.index, 0)?;
                    return result.map(Some);
                }
            }
        }
    }

    /// A rebuilt index says neither which server is running nor why none is.
    fn restore_report(&mut self, adapter: &str) -> Result<()> {
        let store = self.index.store();
        if store.report::<ServerReport>(adapter)?.is_some() {
            return Ok(());
        }
        self.without_server.retain(|name| *name != adapter);
        let running = self.running.iter().find(|running| running.adapter.name == adapter);
        running.map_or(Ok(()), |running| store.put_report(adapter, &running.report))
    }

    fn serve(&mut self, adapter: &'static Adapter, progress: &dyn Progress) -> Result<Round> {
        if self.postponed.is_all(&self.index.store(), adapter.name)? {
            return Ok(Round::Settled);
        }
        let mut running = match self.running.iter().position(|running| running.adapter.name == adapter.name) {
            Some(at) => self.running.remove(at),
            None => {
                let Some(lock) = self.lock(adapter)? else { return Ok(Round::Elsewhere) };
                match self.start(adapter, lock, progress) {
                    Ok(Some(running)) => running,
                    Ok(None) => return Ok(Round::Settled),
                    Err(BatchError::Failed(error)) => return Err(error),
                    Err(_) => return Ok(Round::Outdated),
                }
            }
        };
        let (stop, postponed) = (&self.stop, &mut self.postponed);
        let result = self.index.recovering(progress, |index| {
            match running
                .catch_up(index)
                .and_then(|()| index.batch(|batch| running.ask_all(index, batch, postponed, stop, progress)))
            {
                Err(BatchError::Failed(error)) => Err(error),
                result => Ok(result),
            }
        })?;
        if let Err(BatchError::Server(problem)) = &result {
            self.failures.entry(adapter.name).or_default().push((running.name.clone(), problem.clone()));
        } else if !running.session.needs_restart() {
            running.last_used = Instant::now();
            self.running.push(running);
        }
        Ok(if result.is_ok() { Round::Settled } else { Round::Outdated })
    }

    fn lock(&self, adapter: &Adapter) -> Result<Option<File>> {
        Ok(Lock::try_take(&self.lock_path(adapter.name), Mode::Exclusive)?.map(|Lock(file)| file))
    }

    fn lock_path(&self, adapter: &str) -> PathBuf {
        self.index.paths.path(&format!("server-{adapter}.lock"))
    }

    /// Starts the first server that understands the project, or failing that the one that comes nearest.
    fn start(
        &mut self,
        adapter: &'static Adapter,
        lock: File,
        progress: &dyn Progress,
    ) -> Result<Option<Running>, BatchError> {
        let workspace = &self.index.workspace;
        let (config, trusted) = (Config::load(&workspace.root)?, workspace.is_trusted());
        let choices = server_choices(self.index.adapters, adapter, &config)?;
        self.running.drain(..(self.running.len() + 1).saturating_sub(config.limits.servers.get()));
        let (told, files) = files_of(&self.index, adapter)?;
        let scratch = self.index.paths.path("servers");
        let failures = self.failures.entry(adapter.name).or_default();
        let mut problems: Vec<_> = failures.iter().map(|(_, problem)| problem.clone()).collect();
        let (mut missing, mut best) = (None, None::<(usize, String, String, Session)>);

        for choice in choices.iter().filter(|choice| failures.iter().all(|(name, _)| *name != choice.spec.name)) {
            let (name, overrides) = (&choice.spec.name, choice.overrides.as_ref().filter(|_| trusted));
            let found = match servers::find(&choice.spec, &workspace.root, trusted, overrides) {
                Ok(found) => found,
                Err(problem) => {
                    missing.get_or_insert(problem);
                    continue;
                }
            };
            if choice.overrides.is_some() && !trusted {
                problems.push(Problem::new(
                    format!("[server.{name}] in callweave.toml is not obeyed"),
                    "run `callweave trust` if you trust this project",
                ));
            }
            progress.begin(&format!("starting {name}"), 0);
            let project = Project { root: &workspace.root, scratch: &scratch, files: &files, trusted, overrides };
            let probed = Session::start(&choice.spec, &found, &project)
                .map_err(BatchError::Server)
                .and_then(|mut session| Ok((self.index.batch(|batch| batch.probe(adapter, &mut session))?, session)));
            let ((answered, asked), session) = match probed {
                Err(BatchError::Server(problem)) => {
                    problems.push(problem);
                    continue;
                }
                other => other?,
            };
            let percent = if asked < MIN_PROBES { 100 } else { answered * 100 / asked };
            if best.as_ref().is_none_or(|(best, ..)| percent > *best) {
                best = Some((percent, name.clone(), found.label(name), session));
            }
            if percent >= UNDERSTOOD_PERCENT {
                break;
            }
            problems.push(Problem::new(
                format!("{name} resolved only {answered} of {asked} calls that the syntax is sure of, so it does not understand the project"),
                "check that the project's build files and dependencies are in place",
            ));
        }

        problems.extend(best.as_ref().map_or_else(|| Vec::from_iter(missing), |(.., session)| session.warnings()));
        let report = ServerReport { server: best.as_ref().map(|(_, _, label, _)| label.clone()), problems };
        self.index.store().put_report(adapter.name, &report)?;
        let Some((percent, name, _, session)) = best else {
            self.without_server.push(adapter.name);
            return Ok(None);
        };
        let definitions = definitions_known_to(&session, &self.index, adapter)?;
        let understands_project = percent >= UNDERSTOOD_PERCENT;
        Ok(Some(Running {
            adapter,
            name,
            session,
            report,
            told,
            definitions,
            understands_project,
            last_used: Instant::now(),
            lock,
        }))
    }
}

impl Running {
    /// Tells the server of the edits that any process has indexed since it was last used.
    fn catch_up(&mut self, index: &Index) -> Result<(), BatchError> {
        let (now, _) = files_of(index, self.adapter)?;
        let paths = |files: &BTreeMap<String, i64>, keep: &dyn Fn(&String, i64) -> bool| -> Vec<String> {
            files.iter().filter(|(path, digest)| keep(path, **digest)).map(|(path, _)| path.clone()).collect()
        };
        let created = paths(&now, &|path, _| !self.told.contains_key(path));
        let changed = paths(&now, &|path, digest| self.told.get(path).is_some_and(|&told| told != digest));
        let deleted = paths(&self.told, &|path, _| !now.contains_key(path));
        if now != self.told {
            let before =
                std::mem::replace(&mut self.definitions, definitions_known_to(&self.session, index, self.adapter)?);
            if !before.is_subset(&self.definitions) {
                self.session.require_restart();
                return Err(BatchError::Outdated);
            }
            self.session.files_changed(&created, &changed, &deleted).map_err(BatchError::Server)?;
            self.told = now;
        }
        if self.session.needs_restart() { Err(BatchError::Outdated) } else { Ok(()) }
    }

    fn ask_all(
        &mut self,
        index: &Index,
        batch: &mut Batch,
        postponed: &mut Postponed,
        stop: &AtomicBool,
        progress: &dyn Progress,
    ) -> Result<(), BatchError> {
        let started = Instant::now();
        let adapter = self.adapter.name;
        batch.is_unreliable = !self.understands_project;
        progress.begin(&format!("asking {}", self.name), postponed.files_due(&index.store(), adapter)?.len());
        loop {
            let (mut plans, mut questions) = (Vec::new(), 0);
            let due = postponed.files_due(&index.store(), adapter)?;
            for file in due.into_iter().take(BATCH_FILES) {
                let plan = batch.plan(file)?;
                questions += plan.requests.len();
                plans.push(plan);
                if questions >= BATCH_QUESTIONS {
                    break;
                }
            }
            if stop.load(Ordering::Relaxed) {
                return Ok(());
            } else if plans.is_empty() {
                break;
            }
            let findings = batch.ask(&plans, &mut self.session)?;
            progress.advance(plans.len());
            postponed.files.extend(batch.record(plans, findings)?);
        }
        let deadline = Instant::now() + REFERENCES_TIME.max(started.elapsed() / 10);
        let searches = postponed.searches_due(&index.store(), adapter)?;
        postponed.searches.extend(batch.search_references(&searches, &mut self.session, deadline)?);
        self.report_late_warnings(index, batch.failed.get())?;
        Ok(self.report_open_questions(index, postponed)?)
    }

    /// Adds to the stored report what time was too short for. The next round's report starts without it.
    fn report_open_questions(&self, index: &Index, postponed: &Postponed) -> Result<()> {
        let (store, mut report, name) = (index.store(), self.report.clone(), &self.name);
        if store.waiting_files(self.adapter.name)?.iter().any(|file| postponed.files.contains(file)) {
            report.problems.push(Problem::new(
                format!("{name} stopped answering some of its questions, which stay open"),
                "run `callweave index` again, with a higher CALLWEAVE_SERVER_TIMEOUT if the server is only slow",
            ));
        }
        if !store.waiting_searches(self.adapter.name)?.is_empty() {
            report.problems.push(Problem::new(
                format!("{name} has not yet searched for all references that might settle unresolved sites"),
                "run `callweave index` again to go on",
            ));
        }
        store.put_report(self.adapter.name, &report)
    }

    fn report_late_warnings(&mut self, index: &Index, failed: usize) -> Result<()> {
        let mut late = self.session.warnings();
        late.retain(|warning| !self.report.problems.contains(warning));
        if failed > 0 {
            late.push(Problem::new(
                format!("{} failed on {failed} of its questions, whose edges come from syntax", self.name), "check that the project's build files and dependencies are in place, and run `callweave index --rebuild`",
            ));
        }
        if !late.is_empty() {
            self.report.problems.extend(late);
            index.store().put_report(self.adapter.name, &self.report)?;
        }
        Ok(())
    }
}

/// The digests of an adapter's sources and manifests, and the paths of its sources.
fn files_of(index: &Index, adapter: &Adapter) -> Result<(BTreeMap<String, i64>, Vec<String>)> {
    let mut records = index.store().files()?;
    let reads = |path: &str| index.adapters.for_manifest(path).iter().any(|reader| reader.name == adapter.name);
    let is_readable = |record: &FileRecord| record.adapter == adapter.name && adapter.can_serve(&record.path);
    records.retain(|record| is_readable(record) || reads(&record.path));
    let own = records.iter().filter(|record| record.state == FileState::Parsed && is_readable(record));
    let sources = own.map(|record| record.path.clone()).collect();
    Ok((records.into_iter().map(|record| (record.path, record.digest)).collect(), sources))
}

/// A digest of each definition in an adapter's files, for a server that would remember one that is removed.
fn definitions_known_to(session: &Session, index: &Index, adapter: &Adapter) -> Result<FxHashSet<u64>> {
    let (store, mut digests) = (index.store(), FxHashSet::default());
    if session.remembers_removed() {
        for file in store.files()?.into_iter().filter(|file| file.adapter == adapter.name) {
            let symbols = store.symbols_in(file.id)?.into_iter();
            digests.extend(symbols.map(|symbol| combine(symbol.id.0 as u64, hash(symbol.signature))));
        }
    }
    Ok(digests)
}
