//! Learns from the operating system what has changed, which spares a scan before each answer.

use std::collections::BTreeSet;
use std::io::ErrorKind;
use std::path::{Path, PathBuf};
use std::sync::mpsc::{self, Receiver};
use std::time::{Duration, Instant, SystemTime};

use anyhow::Result;
use notify::event::{EventKindMask, ModifyKind};
use notify::{Event, EventKind, PathOp, RecommendedWatcher, Watcher, WatcherKind};

use super::scripts::interpreter_on_disk;
use crate::base::{RelPath, RelPathBuf};
use crate::workspace::{Config, FileFilter, Scan, ScannedFile, Stamp, Workspace, config};

/// A watcher that takes longer than this to report our own file is assumed to have failed.
const MAX_BARRIER_WAIT: Duration = Duration::from_secs(2);
/// Some changes raise no event: those through a hard link or a memory map, or from another machine.
const MAX_SCAN_AGE: Duration = Duration::from_secs(60);
/// Without a watcher, an idle process pauses this many times as long as a scan took, and so uses 2% of a core.
const PAUSE_PER_SCAN_TIME: u32 = 50;
const BARRIER_FOLDER: &str = "barrier";

/// The project's files as of the last poll, and a watcher that reports what has changed since.
pub struct Watch {
    workspace: Workspace,
    /// `None` if watching is off or has failed, so that only a scan finds changes.
    events: Option<Events>,
    scan: Scan,
    /// When to scan again although nothing was reported. `None` if the scan is known to be outdated.
    expiry: Option<Instant>,
    /// The known files that have been written to since `scan` was brought up to date.
    touched: BTreeSet<RelPathBuf>,
}

impl Watch {
    pub fn new(workspace: Workspace) -> Self {
        let is_wanted = std::env::var_os("CALLWEAVE_WATCH").is_none_or(|setting| setting != "0");
        let events = is_wanted.then(|| Events::new(&workspace).inspect_err(cannot_watch).ok()).flatten();
        Self { workspace, events, scan: Scan::default(), expiry: None, touched: BTreeSet::new() }
    }

    /// The files as of the last poll.
    pub fn scan(&self) -> &Scan {
        &self.scan
    }

    /// Makes sure that the next poll sees every edit made so far. It creates a marker file and waits for that file's
    /// event. Events arrive in order, so those of all earlier edits have then arrived too.
    pub fn pass_barrier(&mut self, filter: &dyn FileFilter) {
        if self.expiry.is_none() {
            return;
        }
        let marker = self.events.as_ref().and_then(|events| tempfile::NamedTempFile::new_in(&events.barriers).ok());
        let Some(marker) = marker else { return self.invalidate() };
        let is_marker = |event: &Event| event.paths.iter().any(|path| path.file_name() == marker.path().file_name());
        let deadline = Instant::now() + MAX_BARRIER_WAIT;
        while self.expiry.is_some() {
            match self.next_event(deadline.saturating_duration_since(Instant::now())) {
                Some(event) if event.as_ref().is_ok_and(is_marker) => return,
                Some(event) => self.note(event, filter),
                None => self.invalidate(),
            }
        }
    }

    /// Takes in what has been reported, with at most one scan. Returns whether a file may have changed.
    pub fn poll(&mut self, filter: &dyn FileFilter) -> Result<bool> {
        while let Some(event) = self.next_event(Duration::ZERO) {
            self.note(event, filter);
        }
        if self.scan.is_outdated() {
            self.expiry = None;
        }
        let is_any_touched = !self.touched.is_empty();
        self.restamp();
        let has_changed = is_any_touched || self.expiry.is_none();
        if self.expiry.take_if(|expiry| *expiry <= Instant::now()).is_none() && self.expiry.is_some() {
            return Ok(has_changed);
        }
        let before = self.scan_again(filter)?;
        Ok(has_changed || !are_alike(&before, &self.scan))
    }

    /// Makes the next poll scan, and watch every folder afresh.
    pub fn invalidate(&mut self) {
        self.expiry = None;
        self.events.iter_mut().for_each(|events| events.watched.clear());
    }

    fn next_event(&self, wait: Duration) -> Option<notify::Result<Event>> {
        self.events.as_ref()?.reported.recv_timeout(wait).ok()
    }

    fn note(&mut self, event: notify::Result<Event>, filter: &dyn FileFilter) {
        let Some(event) = event.ok().filter(|event| !event.need_rescan()) else { return self.invalidate() };
        for path in &event.paths {
            if self.events.as_mut().is_some_and(|events| events.drop_folder(path)) {
                self.expiry = None;
            }
            if self.expiry.is_none() || path.starts_with(&self.workspace.home) {
                continue;
            }
            let inside = RelPathBuf::from_path(&self.workspace.root, path).unwrap_or_default();
            match listed(&mut self.scan, &inside) {
                _ if holds_rules(path, filter) => self.expiry = None,
                Some(_) => drop(self.touched.insert(inside)),
                None if could_be_listed(path, &inside, event.kind, filter) => self.expiry = None,
                None => {}
            }
        }
    }

    fn restamp(&mut self) {
        let now = SystemTime::now();
        for path in std::mem::take(&mut self.touched) {
            let Some(file) = listed(&mut self.scan, &path) else { continue };
            let root = &self.workspace.root;
            // Another `#!` line may move a file from one list to the other.
            let is_same_kind = || file.is_foreign || interpreter_on_disk(root, &path) == file.interpreter;
            match file.path.to_path(root).symlink_metadata() {
                Ok(metadata) if metadata.is_file() && is_same_kind() => {
                    (file.stamp, file.size) = (Stamp::of(&metadata, now), metadata.len())
                }
                _ => self.expiry = None,
            }
        }
    }

    /// Returns the previous scan.
    fn scan_again(&mut self, filter: &dyn FileFilter) -> Result<Scan> {
        let started = Instant::now();
        let scan = self.workspace.scan_all(&Config::load(&self.workspace.root)?, filter)?;
        self.expiry = match self.events.as_mut().map(|events| events.watch_more(&self.workspace, &scan)) {
            // An edit in a folder between its scan and the start of its watch raises no event, so scan once more.
            Some(Ok(is_any_new)) => (!is_any_new).then(|| Instant::now() + MAX_SCAN_AGE),
            Some(Err(error)) => {
                cannot_watch(&error);
                self.events = None;
                None
            }
            None => Some(Instant::now() + started.elapsed() * PAUSE_PER_SCAN_TIME),
        };
        Ok(std::mem::replace(&mut self.scan, scan))
    }
}

/// What the operating system reports of some folders.
struct Events {
    watcher: RecommendedWatcher,
    reported: Receiver<notify::Result<Event>>,
    /// In this order, the folders below one come right after it.
    watched: BTreeSet<PathBuf>,
    barriers: PathBuf,
}

impl Events {
    fn new(workspace: &Workspace) -> Result<Self> {
        let (sender, reported) = mpsc::channel();
        let settings = notify::Config::default().with_event_kinds(EventKindMask::CORE).with_follow_symlinks(false);
        let watcher = RecommendedWatcher::new(sender, settings)?;
        Ok(Self { watcher, reported, watched: BTreeSet::new(), barriers: workspace.home.join(BARRIER_FOLDER) })
    }

    /// A folder that is removed or replaced takes its watch, and those below it, along. Returns whether it was watched.
    fn drop_folder(&mut self, path: &Path) -> bool {
        let Some(folder) = self.watched.take(path) else { return false };
        let below = self.watched.range(folder..).take_while(|watched| watched.starts_with(path));
        for watched in below.cloned().collect::<Vec<_>>() {
            self.watched.remove(&watched);
        }
        true
    }

    /// Returns whether any folder was not watched yet.
    fn watch_more(&mut self, workspace: &Workspace, scan: &Scan) -> Result<bool> {
        match std::fs::create_dir(&self.barriers) {
            // The index folder has just been deleted, perhaps along with the project, and is not ours to make again.
            Err(error) if error.kind() == ErrorKind::NotFound => return Ok(true),
            Err(error) if !self.barriers.is_dir() => return Err(error.into()),
            _ => {}
        }
        // Only inotify needs a watch for each folder. Other systems watch a whole tree at once.
        let is_per_folder = RecommendedWatcher::kind() == WatcherKind::Inotify;
        let folders = scan.folders.iter().filter(|folder| is_per_folder || folder.is_root());
        let folders = folders.map(|folder| folder.to_path(&workspace.root).components().collect::<PathBuf>());
        let new = folders.chain([self.barriers.clone()]).filter(|folder| self.watched.insert(folder.clone()));
        let watch = if is_per_folder { PathOp::watch_non_recursive } else { PathOp::watch_recursive };
        let mut pending: Vec<_> = new.map(watch).collect();
        let is_any_new = !pending.is_empty();
        while let Err(failure) = self.watcher.update_paths(pending) {
            // A folder that has just gone will not be in the next scan either.
            if !matches!(failure.source.kind, notify::ErrorKind::PathNotFound) {
                return Err(failure.source.into());
            }
            for folder in &failure.source.paths {
                self.watched.remove(folder);
            }
            pending = failure.remaining;
        }
        Ok(is_any_new)
    }
}

fn cannot_watch(error: &anyhow::Error) {
    tracing::warn!("cannot watch the project ({error:#}), so each answer waits for a scan");
}

fn listed<'s>(scan: &'s mut Scan, path: &RelPathBuf) -> Option<&'s mut ScannedFile> {
    [&mut scan.files, &mut scan.others].into_iter().find_map(|files| {
        let at = files.binary_search_by(|file| file.path.cmp(path)).ok()?;
        files.get_mut(at)
    })
}

fn are_alike(before: &Scan, now: &Scan) -> bool {
    let mut pairs = before.all_files().zip(now.all_files());
    (before.files.len(), before.others.len()) == (now.files.len(), now.others.len())
        && before.problems == now.problems
        && pairs.all(|(before, now)| before.path == now.path && before.stamp.proves_unchanged(now.stamp))
}

/// Whether a file affects which other files are listed, or how.
fn holds_rules(path: &Path, filter: &dyn FileFilter) -> bool {
    let Some(name) = path.file_name().and_then(|name| name.to_str()) else { return true };
    [config::FILE, ".gitignore", ".gitattributes", ".git"].contains(&name) || filter.marks_foreign_folder(name)
}

/// Whether an unlisted path is worth a scan. A temporary file that is gone is not, nor an ignored log that grows.
fn could_be_listed(path: &Path, inside: &RelPath, kind: EventKind, filter: &dyn FileFilter) -> bool {
    let is_only_written = matches!(kind, EventKind::Modify(ModifyKind::Data(_) | ModifyKind::Metadata(_)));
    inside == RelPath::ROOT
        || filter.wants_file(inside)
        || path.symlink_metadata().is_ok_and(|metadata| metadata.is_dir() || !is_only_written)
}
