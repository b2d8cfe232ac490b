//! Lists the project's files by git's ignore rules, whether or not there is a repository.
//!
//! The walk is our own because a folder's listing already tells whether it holds an ignore file, a nested checkout
//! or a tool's output. A general walker would ask the disk again for each, and every query waits for a scan.

use std::fs::{self, DirEntry};
use std::path::Path;
use std::time::SystemTime;

use anyhow::Result;
use ignore::Match;
use ignore::gitignore::{Gitignore, GitignoreBuilder};
use rayon::prelude::*;

use super::{Config, Format, Stamp, Workspace, home};

/// What the caller knows of the files that matter.
pub trait Selection: Sync {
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
}

impl Scan {
    fn join(mut self, other: Self) -> Self {
        self.files.extend(other.files);
        self.folders.extend(other.folders);
        self.problems.extend(other.problems);
        self
    }
}

impl Workspace {
    pub fn scan(&self, config: &Config, selection: &dyn Selection) -> Result<Scan> {
        self.walk(config, selection, None)
    }

    /// A file of any sort, unless the rules leave it out.
    pub(super) fn entry_at(&self, path: &str, config: &Config, selection: &dyn Selection) -> Result<Option<Entry>> {
        Ok(self.walk(config, selection, Some(Path::new(path)))?.files.pop())
    }

    fn walk(&self, config: &Config, selection: &dyn Selection, goal: Option<&Path>) -> Result<Scan> {
        let (included, excluded) = (config.included()?, config.excluded()?);
        let walk = Walk { workspace: self, config, selection, goal, included, excluded, now: SystemTime::now() };
        let outer = Rules { files: ignore_files_above(&self.root), outer: None };
        let mut scan = walk.folder("", &outer, false);
        scan.files.sort_unstable_by(|a, b| a.path.cmp(&b.path));
        scan.problems.sort_unstable();
        Ok(scan)
    }
}

/// The ignore files that govern a folder, strongest first.
struct Rules<'a> {
    files: Vec<Gitignore>,
    outer: Option<&'a Rules<'a>>,
}

impl Rules<'_> {
    fn ignore(&self, path: &Path, is_folder: bool) -> bool {
        let files = std::iter::successors(Some(self), |rules| rules.outer).flat_map(|rules| &rules.files);
        files
            .map(|file| file.matched(path, is_folder))
            .find(|verdict| !verdict.is_none())
            .is_some_and(|verdict| verdict.is_ignore())
    }
}

struct Walk<'a> {
    workspace: &'a Workspace,
    config: &'a Config,
    selection: &'a dyn Selection,
    /// The one file that is looked for, in place of all that `selection` wants.
    goal: Option<&'a Path>,
    included: Gitignore,
    excluded: Gitignore,
    now: SystemTime,
}

impl Walk<'_> {
    /// In a folder that `is_ignored`, only what `include` names is taken.
    fn folder(&self, path: &str, outer: &Rules, mut is_ignored: bool) -> Scan {
        let mut scan = Scan::default();
        let absolute = self.workspace.root.join(path);
        let entries = self.list(&absolute, path, &mut scan.problems);
        let has = |wanted: &str| entries.iter().any(|(name, _)| name == wanted);
        let is_checkout = has(".git");
        if !path.is_empty() && (is_checkout && is_linked_worktree(&absolute) || absolute == self.workspace.home) {
            return scan;
        }
        is_ignored |= !path.is_empty() && entries.iter().any(|(name, _)| self.selection.marks_foreign_folder(name));
        if is_ignored && !self.is_included(path, true) && !self.config.includes_below(path) {
            return scan;
        }
        let mut rules = Rules { files: Vec::new(), outer: Some(outer).filter(|_| !is_checkout) };
        rules.files.extend(has(".gitignore").then(|| ignore_file(&absolute, ".gitignore")));
        rules.files.extend(is_checkout.then(|| ignore_files_of_checkout(&absolute)).into_iter().flatten());
        scan.folders.push(path.to_owned());

        let mut folders = Vec::new();
        for (name, entry) in &entries {
            // Links are neither files nor folders here, so none is followed.
            let Ok(kind) = entry.file_type() else { continue };
            let is_folder = kind.is_dir() && name != ".git" && name != home::FOLDER;
            if !(is_folder || kind.is_file() && (self.goal.is_some() || self.selection.wants_file(name))) {
                continue;
            }
            let inner = if path.is_empty() { name.clone() } else { format!("{path}/{name}") };
            if self.goal.is_some_and(|goal| !goal.starts_with(&inner))
                || self.excluded.matched(&inner, is_folder).is_ignore()
            {
                continue;
            }
            let is_ignored = is_ignored
                || rules.ignore(&entry.path(), is_folder)
                || self.selection.is_foreign(&inner, is_folder, &has);
            let is_taken = !is_ignored || self.is_included(&inner, is_folder);
            if is_folder && (is_taken || self.config.includes_below(&inner)) {
                folders.push((inner, is_ignored));
            } else if let Some(metadata) = entry.metadata().ok().filter(|_| is_taken) {
                scan.files.push(Entry { path: inner, stamp: Stamp::of(&metadata, self.now), size: metadata.len() });
            }
        }
        drop(entries);
        let below = folders.par_iter().map(|(inner, is_ignored)| self.folder(inner, &rules, *is_ignored));
        scan.join(below.reduce(Scan::default, Scan::join))
    }

    fn list(&self, absolute: &Path, path: &str, problems: &mut Vec<String>) -> Vec<(String, DirEntry)> {
        let entries = match fs::read_dir(absolute) {
            Ok(entries) => entries.flatten(),
            Err(error) => {
                problems.push(format!("{path}/: cannot be listed: {error}"));
                return Vec::new();
            }
        };
        let named = entries.filter_map(|entry| match entry.file_name().into_string() {
            Ok(name) => Some((name, entry)),
            Err(name) => {
                let name = name.to_string_lossy();
                if self.selection.wants_file(&name) || entry.file_type().is_ok_and(|kind| kind.is_dir()) {
                    problems.push(format!("{}: its name is not UTF-8", Path::new(path).join(&*name).display()));
                }
                None
            }
        });
        named.collect()
    }

    fn is_included(&self, path: &str, is_folder: bool) -> bool {
        !self.included.is_empty()
            && matches!(self.included.matched_path_or_any_parents(path, is_folder), Match::Ignore(_))
    }
}

/// Another checkout of the same repository, as opposed to a submodule or a clone.
fn is_linked_worktree(folder: &Path) -> bool {
    let pointer = fs::read_to_string(folder.join(".git")).unwrap_or_default();
    Path::new(pointer.trim()).parent().is_some_and(|parent| parent.ends_with("worktrees"))
}

fn ignore_file(folder: &Path, name: &str) -> Gitignore {
    let mut builder = GitignoreBuilder::new(folder);
    // Like git, pass over a line that is not a pattern.
    let _partly_read = builder.add(folder.join(name));
    builder.build().unwrap_or_else(|_| Gitignore::empty())
}

fn ignore_files_of_checkout(folder: &Path) -> [Gitignore; 2] {
    [ignore_file(folder, ".git/info/exclude"), GitignoreBuilder::new(folder).build_global().0]
}

/// The rules that a root inherits from the repository that it is a part of.
fn ignore_files_above(root: &Path) -> Vec<Gitignore> {
    let Some(checkout) = root.ancestors().find(|folder| folder.join(".git").exists()) else { return Vec::new() };
    let above = root.ancestors().skip(1).take_while(|folder| folder.starts_with(checkout));
    let files: Vec<_> = above.map(|folder| ignore_file(folder, ".gitignore")).collect();
    // A root that the repository ignores is no part of it.
    let is_ignored = files.iter().any(|file| file.matched_path_or_any_parents(root, true).is_ignore());
    if is_ignored || files.is_empty() {
        Vec::new()
    } else {
        files.into_iter().chain(ignore_files_of_checkout(checkout)).collect()
    }
}
