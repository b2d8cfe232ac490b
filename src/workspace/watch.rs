//! Learns from the operating system what has changed, which spares a scan before each answer.

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};
use std::sync::mpsc::{self, Receiver};
use std::time::{Duration, Instant, SystemTime};

use anyhow::Result;
use notify::event::EventKindMask;
use notify::{Event, PathOp, RecommendedWatcher, Watcher, WatcherKind};
use rustc_hash::FxHashSet;

use super::{Config, Scan, Selection, Stamp, Workspace, config};

/// A watcher that takes longer than this to report our own file is taken for dead.
const BARRIER_WAIT: Duration = Duration::from_secs(2);
/// Some changes raise no event: those through a hard link or a memory map, or from another machine.
const TRUSTED_FOR: Duration = Duration::from_secs(60);
const BARRIER_FOLDER: &str = "barrier";

/// The project's files as of the last look, and the means to tell what has happened since.
pub struct Watch {
    watcher: RecommendedWatcher,
    events: Receiver<notify::Result<Event>>,
    watched: FxHashSet<PathBuf>,
    /// `None` when only a new scan can tell.
    scan: Option<(Scan, Instant)>,
    /// The known files that have been written to since `scan` was brought up to date.
    touched: BTreeSet<usize>,
    barriers: PathBuf,
}

impl Watch {
    pub fn new(workspace: &Workspace) -> Result<Self> {
        let (sender, events) = mpsc::channel();
        let settings = notify::Config::default().with_event_kinds(EventKindMask::CORE).with_follow_symlinks(false);
        let (watched, touched, barriers) = (FxHashSet::default(), BTreeSet::new(), workspace.home.join(BARRIER_FOLDER));
        Ok(Self { watcher: RecommendedWatcher::new(sender, settings)?, events, watched, scan: None, touched, barriers })
    }

    /// Whether anything is known to have changed. It waits for nothing, so a change may still be on its way.
    pub fn has_news(&mut self, workspace: &Workspace, selection: &dyn Selection) -> bool {
        while let Ok(event) = self.events.try_recv() {
            self.note(event, workspace, selection);
        }
        self.scan.take_if(|(scan, scanned)| scanned.elapsed() > TRUSTED_FOR || scan.is_outdated());
        self.scan.is_none() || !self.touched.is_empty()
    }

    /// The files as they are now, or `None` if they are as they were at the last look.
    pub fn look(&mut self, workspace: &Workspace, selection: &dyn Selection) -> Result<Option<&Scan>> {
        if self.scan.is_some() && !self.pass_barrier(workspace, selection) {
            self.forget();
        }
        if !self.has_news(workspace, selection) {
            return Ok(None);
        }
        self.restamp(&workspace.root);
        // A scan vouches only for the folders that were watched before it began.
        while self.scan.is_none() {
            let scan = workspace.scan(&Config::load(&workspace.root)?, selection)?;
            if !self.watch_more(workspace, &scan)? {
                self.scan = Some((scan, Instant::now()));
            }
        }
        Ok(self.scan.as_ref().map(|(scan, _)| scan))
    }

    /// Makes the next look scan, and watch every folder afresh.
    pub fn forget(&mut self) {
        self.scan = None;
        self.watched.clear();
    }

    /// Events arrive in order, so once that of a file of ours has come, so have those of all earlier edits.
    fn pass_barrier(&mut self, workspace: &Workspace, selection: &dyn Selection) -> bool {
        let Ok(marker) = tempfile::NamedTempFile::new_in(&self.barriers) else { return false };
        let deadline = Instant::now() + BARRIER_WAIT;
        while let Ok(event) = self.events.recv_timeout(deadline.saturating_duration_since(Instant::now())) {
            if event
                .as_ref()
                .is_ok_and(|event| event.paths.iter().any(|path| path.file_name() == marker.path().file_name()))
            {
                return true;
            }
            self.note(event, workspace, selection);
            if self.scan.is_none() {
                return true;
            }
        }
        false
    }

    fn note(&mut self, event: notify::Result<Event>, workspace: &Workspace, selection: &dyn Selection) {
        let Some(event) = event.ok().filter(|event| !event.need_rescan()) else { return self.forget() };
        for path in &event.paths {
            // A folder that is removed or replaced takes its watch, and those below it, along.
            if self.watched.contains(path) {
                self.watched.retain(|watched| !watched.starts_with(path));
                self.scan = None;
            }
            let Some((scan, _)) = self.scan.as_ref().filter(|_| !path.starts_with(&workspace.home)) else { continue };
            let inside = path.strip_prefix(&workspace.root).ok().and_then(Path::to_str).unwrap_or_default();
            let inside = inside.replace(std::path::MAIN_SEPARATOR, "/");
            match scan.files.binary_search_by(|entry| entry.path.cmp(&inside)) {
                Ok(index) => drop(self.touched.insert(index)),
                Err(_) if can_change_scan(path, selection) => self.scan = None,
                Err(_) => {}
            }
        }
    }

    fn restamp(&mut self, root: &Path) {
        let now = SystemTime::now();
        for index in std::mem::take(&mut self.touched) {
            let Some(entry) = self.scan.as_mut().and_then(|(scan, _)| scan.files.get_mut(index)) else { return };
            match root.join(&entry.path).symlink_metadata() {
                Ok(metadata) if metadata.is_file() => {
                    (entry.stamp, entry.size) = (Stamp::of(&metadata, now), metadata.len())
                }
                _ => self.scan = None,
            }
        }
    }

    /// Returns whether any folder was not watched yet.
    fn watch_more(&mut self, workspace: &Workspace, scan: &Scan) -> Result<bool> {
        workspace.prepare_home()?;
        std::fs::create_dir_all(&self.barriers)?;
        // Elsewhere the system watches a whole tree at the price of one folder.
        let is_per_folder = RecommendedWatcher::kind() == WatcherKind::Inotify;
        let folders = scan.folders.iter().filter(|folder| is_per_folder || folder.is_empty());
        let folders = folders.map(|folder| workspace.root.join(folder).components().collect::<PathBuf>());
        let checkout =
            workspace.root.ancestors().find(|folder| folder.join(".git").exists()).unwrap_or(&workspace.root);
        let above =
            workspace.root.ancestors().skip(1).take_while(|folder| is_per_folder && folder.starts_with(checkout));
        let git_rules =
            above.map(Path::to_owned).chain(Some(checkout.join(".git/info")).filter(|folder| folder.is_dir()));
        let new = folders
            .chain(git_rules)
            .chain([self.barriers.clone()])
            .filter(|folder| self.watched.insert(folder.clone()));
        let watch = if is_per_folder { PathOp::watch_non_recursive } else { PathOp::watch_recursive };
        let mut pending: Vec<_> = new.map(watch).collect();
        let is_any_new = !pending.is_empty();
        while let Err(failure) = self.watcher.update_paths(pending) {
            // A folder that has just gone will not be in the next scan either.
            if !matches!(failure.source.kind, notify::ErrorKind::PathNotFound) {
                return Err(failure.source.into());
            }
            self.watched.retain(|folder| !failure.source.paths.contains(folder));
            pending = failure.remaining;
        }
        Ok(is_any_new)
    }
}

/// Whether something that a scan did not list can alter what a scan lists. An editor's temporary file cannot.
fn can_change_scan(path: &Path, selection: &dyn Selection) -> bool {
    let Some(name) = path.file_name().and_then(|name| name.to_str()) else { return true };
    let steers =
        [config::FILE, ".gitignore", ".git", "exclude"].contains(&name) || selection.marks_foreign_folder(name);
    steers || selection.wants_file(name) || path.symlink_metadata().is_ok_and(|metadata| metadata.is_dir())
}
