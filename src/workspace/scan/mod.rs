//! Lists the project's files by git's rules, whether or not there is a repository.
//!
//! The walk is our own because a folder's listing already tells whether it holds an ignore file, a nested checkout
//! or a tool's output. A general walker would ask the disk again for each, and every query waits for a scan.

mod rules;
pub mod stamp;
pub mod watch;

use std::fs::{self, DirEntry};
use std::path::Path;
use std::time::SystemTime;

use anyhow::Result;
use ignore::Match;
use ignore::gitignore::Gitignore;
use rayon::prelude::*;

use super::git::checkout::{Checkout, GIT};
use super::{Config, Format, Stamp, Workspace, home, root};
use rules::{IGNORE_FILE, Rules};
use stamp::Inputs;

/// The deepest real trees have some tens of levels. A runaway copy of a folder into itself has many more.
const MAX_FOLDER_DEPTH: usize = 200;

/// What the caller knows of the files that matter.
pub trait FileFilter: Sync {
    fn wants_file(&self, name: &str) -> bool;
    fn is_source(&self, name: &str) -> bool;
    fn settings_format(&self, name: &str) -> Option<Format>;
    /// Whether a file or folder holds other people's code or a build's output. `has_sibling` tests for a name beside it.
    fn is_foreign(&self, path: &str, is_folder: bool, has_sibling: &dyn Fn(&str) -> bool) -> bool;
    /// Whether a file of this name marks the folder that it is in as foreign.
    fn marks_foreign_folder(&self, name: &str) -> bool;
}

pub struct Entry {
    pub path: String,
    pub stamp: Stamp,
    pub size: u64,
}

#[derive(Default)]
pub struct Scan {
    /// In path order.
    pub files: Vec<Entry>,
    /// The folders that were entered, with the root as the empty path.
    pub folders: Vec<String>,
    /// What could not be listed, and why.
    pub problems: Vec<String>,
    /// The files outside `folders` that had a say: git's index and settings, and further ignore files.
    pub inputs: Inputs,
}

impl Scan {
    /// Whether one of the `inputs` may have changed.
    pub fn is_outdated(&self) -> bool {
        self.inputs.may_have_changed()
    }
}

impl Workspace {
    pub fn scan(&self, config: &Config, filter: &dyn FileFilter) -> Result<Scan> {
        self.walk(config, filter, None)
    }

    /// A file of any sort, unless the rules leave it out.
    pub fn entry_at(&self, path: &str, config: &Config, filter: &dyn FileFilter) -> Result<Option<Entry>> {
        Ok(self.walk(config, filter, Some(Path::new(path)))?.files.pop())
    }

    /// Goes one level at a time, so that the depth of the tree costs no stack.
    fn walk(&self, config: &Config, filter: &dyn FileFilter, goal: Option<&Path>) -> Result<Scan> {
        root::ensure_present(&self.root)?;
        let (included, excluded, inputs) = (config.included()?, config.excluded()?, Inputs::default());
        let now = SystemTime::now();
        let walk = Walk { workspace: self, config, filter, goal, included, excluded, inputs, now };
        let mut scan = Scan::default();
        let rules = Rules::of_root(&self.root, &walk.inputs, &mut scan.problems);
        let mut level = vec![Folder { path: String::new(), rules, is_left_out: false }];
        for _ in 0..=MAX_FOLDER_DEPTH {
            let listings: Vec<_> = level.par_drain(..).map(|folder| walk.list(folder)).collect();
            for Listing { entered, files, subfolders, problems } in listings {
                scan.folders.extend(entered);
                scan.files.extend(files);
                scan.problems.extend(problems);
                level.extend(subfolders);
            }
            if level.is_empty() {
                break;
            }
        }
        scan.problems.extend(level.iter().map(|Folder { path, .. }| {
            let start = path.split('/').take(4).collect::<Vec<_>>().join("/");
            format!("{start}/…: skipped: nested more than {MAX_FOLDER_DEPTH} folders deep; flatten or exclude it")
        }));
        scan.files.sort_unstable_by(|a, b| a.path.cmp(&b.path));
        scan.problems.sort_unstable();
        scan.problems.dedup();
        Ok(Scan { inputs: walk.inputs, ..scan })
    }
}

struct Walk<'a> {
    workspace: &'a Workspace,
    config: &'a Config,
    filter: &'a dyn FileFilter,
    /// The one file that is looked for, in place of all that `filter` wants.
    goal: Option<&'a Path>,
    included: Gitignore,
    excluded: Gitignore,
    inputs: Inputs,
    now: SystemTime,
}

/// A folder that has yet to be listed.
struct Folder {
    path: String,
    rules: Rules,
    /// Only what `include` names is taken from it.
    is_left_out: bool,
}

#[derive(Default)]
struct Listing {
    entered: Option<String>,
    files: Vec<Entry>,
    subfolders: Vec<Folder>,
    problems: Vec<String>,
}

impl Walk<'_> {
    fn list(&self, Folder { path, mut rules, mut is_left_out }: Folder) -> Listing {
        let mut listing = Listing::default();
        let absolute = self.workspace.root.join(&path);
        let entries = self.entries(&absolute, &path, &mut listing.problems);
        let has = |wanted: &str| entries.iter().any(|(name, _)| name == wanted);
        if !path.is_empty() {
            if let Some((mark, _)) = entries.iter().find(|(name, _)| self.filter.marks_foreign_folder(name)) {
                // No one watches a folder that is not entered.
                self.inputs.add(&absolute.join(mark));
                is_left_out = true;
            }
            let is_another_copy =
                absolute == self.workspace.home || has(GIT) && Checkout::is_linked_worktree(&absolute);
            if is_another_copy || is_left_out && !self.includes_any_of(&path) {
                return listing;
            }
            if has(GIT) && Checkout::is_at(&absolute) && !rules.tracks_files() {
                rules = Rules::of_checkout(&absolute, &self.inputs, &mut listing.problems);
            }
        }
        if has(IGNORE_FILE) {
            rules.add_ignore_file_of(&absolute);
        }
        for (name, entry) in &entries {
            // Links are neither files nor folders here, so none is followed.
            let Ok(kind) = entry.file_type() else { continue };
            let is_folder = kind.is_dir() && name != home::FOLDER;
            let is_wanted = is_folder || kind.is_file() && (self.goal.is_some() || self.filter.wants_file(name));
            if !is_wanted || name == GIT {
                continue;
            }
            let path = if path.is_empty() { name.clone() } else { format!("{path}/{name}") };
            if self.goal.is_some_and(|goal| !goal.starts_with(&path))
                || self.excluded.matched(&path, is_folder).is_ignore()
            {
                continue;
            }
            let is_left_out = is_left_out || self.filter.is_foreign(&path, is_folder, &has);
            if is_folder {
                let rules = rules.inside(name);
                let is_left_out = is_left_out || !rules.counts_folder();
                if !is_left_out || self.includes_any_of(&path) {
                    listing.subfolders.push(Folder { path, rules, is_left_out });
                }
            } else if (!is_left_out && rules.counts_file(name) || self.includes(&path, false))
                && let Ok(metadata) = entry.metadata()
            {
                listing.files.push(Entry { path, stamp: Stamp::of(&metadata, self.now), size: metadata.len() });
            }
        }
        Listing { entered: Some(path), ..listing }
    }

    fn entries(&self, absolute: &Path, path: &str, problems: &mut Vec<String>) -> Vec<(String, DirEntry)> {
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
                if self.filter.wants_file(&name) || entry.file_type().is_ok_and(|kind| kind.is_dir()) {
                    problems.push(format!("{}: its name is not UTF-8", Path::new(path).join(&*name).display()));
                }
                None
            }
        });
        named.collect()
    }

    fn includes_any_of(&self, folder: &str) -> bool {
        self.includes(folder, true) || self.config.includes_below(folder)
    }

    fn includes(&self, path: &str, is_folder: bool) -> bool {
        !self.included.is_empty()
            && matches!(self.included.matched_path_or_any_parents(path, is_folder), Match::Ignore(_))
    }
}
