//! Walks the project's folders in parallel.
//!
//! The walk is our own because a folder's listing already tells whether it holds an ignore file, a nested checkout
//! or a tool's output. A general walker would ask the disk again for each, and every query waits for a scan.

use std::fs::{self, DirEntry};
use std::path::Path;
use std::time::SystemTime;

use anyhow::Result;
use ignore::Match;
use ignore::gitignore::Gitignore;
use rayon::prelude::*;

use super::rules::{ATTRIBUTES_FILE, IGNORE_FILE, IgnoreRules};
use super::scripts::{interpreter_on_disk, may_be_script};
use super::{FileFilter, Scan, ScannedFile};
use crate::base::{RelPath, RelPathBuf};
use crate::workspace::git::checkout::{Checkout, GIT};
use crate::workspace::stamp::Inputs;
use crate::workspace::{Config, Stamp, Workspace, home, root};

/// The deepest real trees have some tens of levels. A runaway copy of a folder into itself has many more.
const MAX_FOLDER_DEPTH: usize = 200;
/// A message names a tree that is too deep by its first folders, which are enough to find it.
const MAX_FOLDERS_SHOWN: usize = 4;

/// Which files a walk lists.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Goal<'a> {
    /// Those that the filter wants.
    Wanted,
    /// Those, and apart from them all the others.
    All,
    /// This one, whether or not the filter wants it.
    One(&'a RelPath),
}

pub struct TreeWalk<'a> {
    workspace: &'a Workspace,
    config: &'a Config,
    filter: &'a dyn FileFilter,
    goal: Goal<'a>,
    included: Gitignore,
    excluded: Gitignore,
    inputs: Inputs,
    now: SystemTime,
}

/// A folder that has yet to be listed.
struct PendingFolder {
    path: RelPathBuf,
    rules: IgnoreRules,
    /// It is ignored or foreign, and is entered only for the files that `include` names or that git tracks.
    is_left_out: bool,
}

#[derive(Default)]
struct FolderListing {
    entered: Option<RelPathBuf>,
    files: Vec<ScannedFile>,
    others: Vec<ScannedFile>,
    subfolders: Vec<PendingFolder>,
    problems: Vec<String>,
}

impl<'a> TreeWalk<'a> {
    pub fn new(
        workspace: &'a Workspace,
        config: &'a Config,
        filter: &'a dyn FileFilter,
        goal: Goal<'a>,
    ) -> Result<Self> {
        root::ensure_present(&workspace.root)?;
        let (included, excluded, inputs) = (config.included()?, config.excluded()?, Inputs::default());
        Ok(Self { workspace, config, filter, goal, included, excluded, inputs, now: SystemTime::now() })
    }

    /// Lists one level of folders at a time, so that a deep tree cannot overflow the stack.
    pub fn run(self) -> Scan {
        let mut scan = Scan::default();
        let rules = IgnoreRules::of_root(&self.workspace.root, &self.inputs, &mut scan.problems);
        let mut level = vec![PendingFolder { path: RelPathBuf::default(), rules, is_left_out: false }];
        for _ in 0..=MAX_FOLDER_DEPTH {
            let listings: Vec<_> = level.par_drain(..).map(|folder| self.list(folder)).collect();
            for FolderListing { entered, files, others, subfolders, problems } in listings {
                scan.folders.extend(entered);
                scan.files.extend(files);
                scan.others.extend(others);
                scan.problems.extend(problems);
                level.extend(subfolders);
            }
            if level.is_empty() {
                break;
            }
        }
        scan.problems.extend(level.iter().map(|PendingFolder { path, .. }| {
            let start = path.components().take(MAX_FOLDERS_SHOWN).collect::<Vec<_>>().join("/");
            format!("{start}/…: skipped: nested more than {MAX_FOLDER_DEPTH} folders deep; flatten or exclude it")
        }));
        for files in [&mut scan.files, &mut scan.others] {
            files.sort_unstable_by(|a, b| a.path.cmp(&b.path));
        }
        scan.problems.sort_unstable();
        scan.problems.dedup();
        Scan { inputs: self.inputs, ..scan }
    }

    fn list(&self, PendingFolder { path, mut rules, mut is_left_out }: PendingFolder) -> FolderListing {
        let mut listing = FolderListing::default();
        let absolute = path.to_path(&self.workspace.root);
        let mut problems = Vec::new();
        let entries = self.entries(&absolute, &path, &mut problems);
        // The index records the problems, so they must be the same for every goal.
        listing.problems.extend(problems.into_iter().filter(|_| !is_left_out || self.includes_any_of(&path)));
        let has = |wanted: &str| entries.iter().any(|(name, _)| name == wanted);
        if !path.is_root() {
            if let Some((mark, _)) = entries.iter().find(|(name, _)| self.filter.marks_foreign_folder(name)) {
                // A folder that is not entered is not watched either, so the marker's removal must be polled for.
                self.inputs.add(&absolute.join(mark));
                is_left_out = true;
            }
            let is_another_copy =
                absolute == self.workspace.home || has(GIT) && Checkout::is_linked_worktree(&absolute);
            if is_another_copy || is_left_out && !self.enters_left_out(&path, &rules) {
                return listing;
            }
            if has(GIT) && Checkout::is_at(&absolute) && !rules.tracks_files() {
                rules = IgnoreRules::of_checkout(&absolute, &self.inputs, &mut listing.problems);
            }
        }
        if has(IGNORE_FILE) {
            rules.add_ignore_file_of(&absolute);
        }
        if has(ATTRIBUTES_FILE) {
            rules.add_attributes_file_of(&absolute);
        }
        for (name, entry) in &entries {
            // Links are neither files nor folders here, so none is followed.
            let Ok(kind) = entry.file_type() else { continue };
            let is_folder = kind.is_dir() && name != home::FOLDER;
            let path = path.join(name);
            let is_wanted = kind.is_file() && (matches!(self.goal, Goal::One(_)) || self.filter.wants_file(&path));
            let may_be_listed = is_wanted || kind.is_file() && (self.goal == Goal::All || may_be_script(&path));
            if !(is_folder || may_be_listed) || name == GIT {
                continue;
            }
            if matches!(self.goal, Goal::One(goal) if !goal.starts_with(&path))
                || self.excluded.matched(path.as_str(), is_folder).is_ignore()
            {
                continue;
            }
            let is_left_out = is_left_out || self.filter.is_foreign(&path, is_folder, &has);
            if is_folder {
                let rules = rules.inside(name);
                let is_left_out = is_left_out || !rules.counts_folder();
                if !is_left_out || self.enters_left_out(&path, &rules) {
                    listing.subfolders.push(PendingFolder { path, rules, is_left_out });
                }
                continue;
            }
            let is_own = !is_left_out && rules.counts_file(name) || self.includes(&path, false);
            if (is_own || self.goal == Goal::All && rules.tracks_file(name))
                && let Ok(metadata) = entry.metadata()
            {
                let interpreter = is_own.then(|| interpreter_on_disk(&self.workspace.root, &path)).flatten();
                let is_wanted = is_wanted || interpreter.as_ref().is_some_and(|it| self.filter.wants_script(it));
                let list = match self.goal {
                    _ if is_own && is_wanted => &mut listing.files,
                    Goal::All => &mut listing.others,
                    Goal::Wanted | Goal::One(_) => continue,
                };
                let (stamp, is_marked_generated) = (Stamp::of(&metadata, self.now), rules.marks_generated(name));
                let (size, is_foreign) = (metadata.len(), !is_own);
                list.push(ScannedFile { path, stamp, size, is_foreign, is_marked_generated, interpreter });
            }
        }
        FolderListing { entered: Some(path), ..listing }
    }

    fn entries(&self, absolute: &Path, path: &RelPath, problems: &mut Vec<String>) -> Vec<(String, DirEntry)> {
        let entries = match fs::read_dir(absolute) {
            Ok(entries) => entries.flatten(),
            // It was removed while its parent was being listed.
            Err(error) if error.kind() == std::io::ErrorKind::NotFound => return Vec::new(),
            Err(error) => {
                problems.push(format!("{path}/: cannot be listed: {error}"));
                return Vec::new();
            }
        };
        let named = entries.filter_map(|entry| match entry.file_name().into_string() {
            Ok(name) => Some((name, entry)),
            Err(name) => {
                let name = name.to_string_lossy();
                if self.filter.wants_file(&path.join(&name)) || entry.file_type().is_ok_and(|kind| kind.is_dir()) {
                    problems.push(format!("{}: its name is not UTF-8", path.join(&name)));
                }
                None
            }
        });
        named.collect()
    }

    fn enters_left_out(&self, folder: &RelPath, rules: &IgnoreRules) -> bool {
        self.includes_any_of(folder) || self.goal == Goal::All && rules.tracks_files()
    }

    fn includes_any_of(&self, folder: &RelPath) -> bool {
        self.includes(folder, true) || self.config.includes_below(folder)
    }

    fn includes(&self, path: &RelPath, is_folder: bool) -> bool {
        !self.included.is_empty()
            && matches!(self.included.matched_path_or_any_parents(path.as_str(), is_folder), Match::Ignore(_))
    }
}
