//! Lists the project's files by git's ignore rules, whether or not there is a repository.

mod rules;
pub mod scripts;
mod walk;
pub mod watch;

use anyhow::Result;

use super::stamp::Inputs;
use super::{Config, Format, Stamp, Workspace};
use crate::base::{RelPath, RelPathBuf};
use walk::{Goal, TreeWalk};

/// Tells a scan which files matter. The caller supplies it, because the workspace knows no languages.
pub trait FileFilter: Sync {
    fn wants_file(&self, path: &RelPath) -> bool;
    /// Whether a file without an extension counts if its `#!` line names this program.
    fn wants_script(&self, interpreter: &str) -> bool;
    fn is_source(&self, name: &str) -> bool;
    fn settings_format(&self, name: &str) -> Option<Format>;
    /// Whether a file or folder holds other people's code or a build's output. `has_sibling` tests for a name beside
    /// it.
    fn is_foreign(&self, path: &RelPath, is_folder: bool, has_sibling: &dyn Fn(&str) -> bool) -> bool;
    /// Whether a file of this name marks the folder that it is in as foreign.
    fn marks_foreign_folder(&self, name: &str) -> bool;
}

/// A file that a scan has found.
#[derive(Clone)]
pub struct ScannedFile {
    pub path: RelPathBuf,
    pub stamp: Stamp,
    pub size: u64,
    /// It is other people's code or a build's output, and is listed only because git tracks it.
    pub is_foreign: bool,
    /// It has git's attribute `linguist-generated`.
    pub is_marked_generated: bool,
    /// What its `#!` line names, if its name says nothing of its kind.
    pub interpreter: Option<String>,
}

#[derive(Default)]
pub struct Scan {
    /// In path order.
    pub files: Vec<ScannedFile>,
    /// The files that only a text search reads, in path order. Only [`Workspace::scan_all`] lists them.
    pub others: Vec<ScannedFile>,
    /// The folders that were entered, the root among them.
    pub folders: Vec<RelPathBuf>,
    /// What could not be listed, and why.
    pub problems: Vec<String>,
    /// The files outside `folders` that the result depends on: git's index and settings, and further ignore files.
    pub inputs: Inputs,
}

impl Scan {
    pub fn file_at(&self, path: &RelPath) -> Option<&ScannedFile> {
        self.files.binary_search_by(|file| file.path.as_rel_path().cmp(path)).ok().map(|at| &self.files[at])
    }

    pub fn all_files(&self) -> impl Iterator<Item = &ScannedFile> {
        self.files.iter().chain(&self.others)
    }

    /// Whether one of the `inputs` may have changed.
    pub fn is_outdated(&self) -> bool {
        self.inputs.may_have_changed()
    }
}

impl Workspace {
    pub fn scan(&self, config: &Config, filter: &dyn FileFilter) -> Result<Scan> {
        Ok(TreeWalk::new(self, config, filter, Goal::Wanted)?.run())
    }

    /// Also lists the files that `filter` does not want.
    pub fn scan_all(&self, config: &Config, filter: &dyn FileFilter) -> Result<Scan> {
        Ok(TreeWalk::new(self, config, filter, Goal::All)?.run())
    }

    /// The file at `path`, whether or not `filter` wants its kind. `None` if the ignore rules leave it out.
    pub fn scan_file(&self, path: &RelPath, config: &Config, filter: &dyn FileFilter) -> Result<Option<ScannedFile>> {
        Ok(TreeWalk::new(self, config, filter, Goal::One(path))?.run().files.pop())
    }

    /// Whether a scan would list a file at this path, if git tracked one there.
    pub fn would_list(&self, path: &RelPath, config: &Config, filter: &dyn FileFilter) -> Result<bool> {
        let folders = path.parents().filter(|folder| !folder.is_root()).map(|folder| (folder, true));
        let is_foreign = folders.chain([(path, false)]).any(|(place, is_folder)| {
            filter.is_foreign(place, is_folder, &|sibling| place.to_path(&self.root).with_file_name(sibling).exists())
        });
        let [included, excluded] = [config.included()?, config.excluded()?]
            .map(|it| it.matched_path_or_any_parents(path.as_str(), false).is_ignore());
        Ok(!excluded && (included || !is_foreign))
    }
}
