//! One running server: tells it of edits, asks it the waiting questions, and reports what it left open.

use std::collections::BTreeMap;
use std::fs::File;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::{Duration, Instant};

use anyhow::Result;

use super::choices::ServerReport;
use super::context::{EnrichContext, EnrichError};
use super::definitions::Definitions;
use super::questions::batch::settle;
use super::questions::budget::Budget;
use super::questions::plan::FilePlan;
use super::questions::postponed::Postponed;
use super::questions::references::search_references;
use super::selection::SelectedServer;
use crate::base::{RelPath, RelPathBuf, platform};
use crate::index::{Index, Progress};
use crate::language::Adapter;
use crate::servers::{LanguageServer, Problem};
use crate::store::{FileRecord, FileState};

/// Answers are stored after this many questions or files, so that an interrupted run loses little.
const MAX_BATCH_QUESTIONS: usize = 1000;
const MAX_BATCH_FILES: usize = 200;
/// `references` is slow and adds few edges, so a round gives it only a fraction of the time that the definitions took,
/// and at least this much. The remaining searches wait for the next round.
const MIN_REFERENCES_TIME: Duration = Duration::from_secs(2);
/// That fraction is one part in this many.
const REFERENCES_TIME_DIVISOR: u32 = 10;

/// A server, and the lock that makes it the only one for its language in this project.
pub struct RunningServer {
    pub adapter: &'static Adapter,
    pub name: String,
    pub server: LanguageServer,
    pub report: ServerReport,
    /// The digest of each file as the server was last told of it.
    known_digests: BTreeMap<RelPathBuf, i64>,
    /// Empty unless the server must be restarted when one is removed.
    definitions: Definitions,
    understands_project: bool,
    pub last_used: Instant,
    lock: File,
}

impl RunningServer {
    /// `files` are those that the server was started with.
    pub fn new(
        index: &Index,
        adapter: &'static Adapter,
        selected: SelectedServer,
        report: ServerReport,
        files: AdapterFiles,
        lock: File,
    ) -> Result<Self> {
        let mut running = Self {
            adapter,
            definitions: Definitions::default(),
            understands_project: selected.understands_project(),
            name: selected.name,
            server: selected.server,
            report,
            known_digests: files.digests,
            last_used: Instant::now(),
            lock,
        };
        running.sync_definitions(index)?;
        Ok(running)
    }

    /// Whether the server has had no work for this long, or its lock file was deleted and so guards nothing.
    pub fn should_stop(&self, max_idle: Duration) -> bool {
        self.last_used.elapsed() >= max_idle || platform::is_deleted(&self.lock)
    }

    /// Tells the server of the edits that any process has indexed since it was last used.
    pub fn sync_files(&mut self, index: &Index) -> Result<(), EnrichError> {
        let now = AdapterFiles::of(index, self.adapter)?.digests;
        let paths = |files: &BTreeMap<RelPathBuf, i64>, keep: &dyn Fn(&RelPath, i64) -> bool| -> Vec<RelPathBuf> {
            files.iter().filter(|(path, digest)| keep(path, **digest)).map(|(path, _)| path.clone()).collect()
        };
        let created = paths(&now, &|path, _| !self.known_digests.contains_key(path));
        let changed = paths(&now, &|path, digest| self.known_digests.get(path).is_some_and(|&known| known != digest));
        let deleted = paths(&self.known_digests, &|path, _| !now.contains_key(path));
        if now != self.known_digests {
            self.sync_definitions(index)?;
            if self.server.needs_restart() {
                return Err(EnrichError::Outdated);
            }
            self.server.files_changed(&created, &changed, &deleted).map_err(EnrichError::Server)?;
            self.known_digests = now;
        }
        if self.server.needs_restart() { Err(EnrichError::Outdated) } else { Ok(()) }
    }

    /// Notes the definitions that the server now sees, or has it restarted if it would remember one that is gone.
    fn sync_definitions(&mut self, index: &Index) -> Result<()> {
        if !self.server.remembers_removed() {
            return Ok(());
        }
        let store = index.store();
        let current = Definitions::current(&store, self.adapter)?;
        if !self.definitions.names_removed_in(&current).is_empty() {
            self.server.require_restart();
        } else if current != self.definitions {
            current.save(&store, self.adapter)?;
            self.definitions = current;
        }
        Ok(())
    }

    /// Asks about all waiting files in batches, and then for references until their time is up.
    pub fn ask_all(
        &mut self,
        context: &mut EnrichContext,
        postponed: &mut Postponed,
        budget: &mut Budget,
        stop: &AtomicBool,
        progress: &dyn Progress,
    ) -> Result<(), EnrichError> {
        let (started, index) = (Instant::now(), context.index);
        let adapter = self.adapter.name;
        context.is_unreliable = !self.understands_project || self.server.guesses();
        progress.begin(&format!("asking {}", self.name), postponed.files_due(&index.store(), adapter)?.len());
        loop {
            let (mut plans, mut questions) = (Vec::new(), 0);
            let due = postponed.files_due(&index.store(), adapter)?;
            for file in due.into_iter().take(MAX_BATCH_FILES) {
                let plan = FilePlan::unanswered(context, file)?;
                questions += plan.requests.len();
                plans.push(plan);
                if questions >= MAX_BATCH_QUESTIONS {
                    break;
                }
            }
            if stop.load(Ordering::Relaxed) {
                return Ok(());
            } else if plans.is_empty() {
                break;
            }
            let files = plans.len();
            postponed.files.extend(settle(context, plans, &mut self.server, budget)?);
            progress.advance(files);
        }
        let deadline = Instant::now() + MIN_REFERENCES_TIME.max(started.elapsed() / REFERENCES_TIME_DIVISOR);
        let searches = postponed.searches_due(&index.store(), adapter)?;
        postponed.searches.extend(search_references(context, &searches, &mut self.server, deadline)?);
        self.report_late_warnings(index, context.failed.get())?;
        Ok(self.report_open_questions(index, postponed)?)
    }

    /// Adds the questions that stay open to the stored report. The next round's report starts without them.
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

    pub fn report_late_warnings(&mut self, index: &Index, failed: usize) -> Result<()> {
        let mut late = self.server.warnings();
        late.retain(|warning| !self.report.problems.contains(warning));
        if failed > 0 {
            late.push(Problem::new(
                format!("{} failed on {failed} of its questions, whose edges come from syntax", self.name),
                "`CALLWEAVE_LOG=debug callweave index --rebuild` asks again, and shows its errors",
            ));
        }
        if !late.is_empty() {
            self.report.problems.extend(late);
            index.store().put_report(self.adapter.name, &self.report)?;
        }
        Ok(())
    }
}

/// The files of the index that an adapter's server reads.
pub struct AdapterFiles {
    /// The digest of each source and manifest.
    digests: BTreeMap<RelPathBuf, i64>,
    pub sources: Vec<RelPathBuf>,
}

impl AdapterFiles {
    pub fn of(index: &Index, adapter: &Adapter) -> Result<Self> {
        let mut records = index.store().files()?;
        let reads = |path: &RelPath| index.adapters.for_manifest(path).iter().any(|reader| reader.name == adapter.name);
        let is_readable = |record: &FileRecord| record.adapter == adapter.name && adapter.can_serve(&record.path);
        records.retain(|record| is_readable(record) || reads(&record.path));
        let own = records.iter().filter(|record| record.state == FileState::Parsed && is_readable(record));
        let sources = own.map(|record| record.path.clone()).collect();
        Ok(Self { digests: records.into_iter().map(|record| (record.path, record.digest)).collect(), sources })
    }
}
