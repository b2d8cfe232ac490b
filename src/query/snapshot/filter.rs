//! Which places an answer lists, and a count of those that it hides.

use std::cell::{Cell, RefCell};
use std::path::Path;

use anyhow::{Result, anyhow, ensure};
use globset::{ErrorKind, GlobBuilder, GlobSet, GlobSetBuilder};
use rustc_hash::FxHashMap;
use serde::Serialize;

use crate::base::{Position, RelPath, hash};
use crate::workspace::Workspace;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Tests {
    #[default]
    Include,
    Exclude,
    Only,
}

impl Tests {
    const WORDS: [(&str, Self); 3] = [("include", Self::Include), ("exclude", Self::Exclude), ("only", Self::Only)];

    pub fn words() -> Vec<&'static str> {
        Self::WORDS.map(|(word, _)| word).into()
    }

    pub fn named(word: &str) -> Option<Self> {
        Self::WORDS.into_iter().find(|(known, _)| *known == word).map(|(_, tests)| tests)
    }
}

#[derive(Clone, Debug, Default)]
pub struct Filter {
    /// As the user gave them.
    pub globs: Vec<String>,
    pub tests: Tests,
    /// Guesses and possible uses are hidden.
    pub is_certain_only: bool,
    included: GlobSet,
    excluded: GlobSet,
    /// By the hash of the path, and the position. One place may be offered several times.
    hidden: RefCell<FxHashMap<(u64, Position), Cause>>,
    has_admitted: Cell<bool>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Cause {
    Path,
    Tests,
    Certainty,
}

/// How many places each part of a filter has hidden. A place counts for the first that hides it.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize)]
pub struct Hidden {
    pub path: usize,
    pub tests: usize,
    pub certain: usize,
}

impl Hidden {
    pub fn total(self) -> usize {
        self.path + self.tests + self.certain
    }
}

impl Filter {
    /// The error shows the place of a mistake in a glob.
    pub fn new(workspace: &Workspace, globs: &[String], tests: Tests, is_certain_only: bool) -> Result<Self> {
        let (mut included, mut excluded) = (GlobSetBuilder::new(), GlobSetBuilder::new());
        for given in globs {
            let (set, glob) = given.strip_prefix('!').map_or((&mut included, &**given), |rest| (&mut excluded, rest));
            ensure!(!glob.trim().is_empty(), "the path `{given}` is empty; give a folder, a file or a glob");
            let glob = from_root(workspace, glob.trim());
            // A folder stands for all that is in it.
            for glob in [format!("{glob}/**"), glob] {
                let built = GlobBuilder::new(&glob).literal_separator(true).build();
                set.add(built.map_err(|error| mistake_in(given, error.kind()))?);
            }
        }
        let (included, excluded) = (included.build()?, excluded.build()?);
        let (hidden, has_admitted) = Default::default();
        Ok(Self { globs: globs.to_vec(), tests, is_certain_only, included, excluded, hidden, has_admitted })
    }

    pub fn is_active(&self) -> bool {
        !self.globs.is_empty() || self.tests != Tests::Include || self.is_certain_only
    }

    /// Counts nothing.
    pub fn has_path(&self, path: &RelPath) -> bool {
        (self.included.is_empty() || self.included.is_match(path.as_str())) && !self.excluded.is_match(path.as_str())
    }

    /// The same, for the paths and the tests.
    pub fn has_place(&self, path: &RelPath, is_test: impl FnOnce() -> Result<bool>) -> Result<bool> {
        Ok(self.has_path(path) && self.has_side(is_test)?)
    }

    fn has_side(&self, is_test: impl FnOnce() -> Result<bool>) -> Result<bool> {
        Ok(self.tests == Tests::Include || is_test()? == (self.tests == Tests::Only))
    }

    /// Whether a place is listed. If not, it is counted.
    pub fn admits(
        &self,
        path: &RelPath,
        position: Position,
        is_certain: bool,
        is_test: impl FnOnce() -> Result<bool>,
    ) -> Result<bool> {
        let cause = if !self.has_path(path) {
            Cause::Path
        } else if !self.has_side(is_test)? {
            Cause::Tests
        } else if self.is_certain_only && !is_certain {
            Cause::Certainty
        } else {
            self.has_admitted.set(true);
            return Ok(true);
        };
        self.hidden.borrow_mut().insert((hash(path.as_str()), position), cause);
        Ok(false)
    }

    pub fn has_admitted_any(&self) -> bool {
        self.has_admitted.get()
    }

    /// `None` without a filter.
    pub fn hidden(&self) -> Option<Hidden> {
        let count = |cause| self.hidden.borrow().values().filter(|&&known| known == cause).count();
        let [path, tests, certain] = [Cause::Path, Cause::Tests, Cause::Certainty].map(count);
        self.is_active().then_some(Hidden { path, tests, certain })
    }
}

/// A glob that is matched against whole paths. As in `.gitignore`, one without a slash fits at any depth. So does one
/// that names nothing at the root, since people give the end of a path.
fn from_root(workspace: &Workspace, glob: &str) -> String {
    let on_disk = workspace.root.join(glob);
    let is_path = glob.contains('/') || glob == "." || Path::new(glob).is_absolute();
    // A real path is no glob, even if it has brackets.
    match workspace.relative(&on_disk).filter(|_| is_path && on_disk.exists()) {
        Some(path) if path.is_root() => return "**".to_owned(),
        Some(path) => return globset::escape(path.as_str()),
        None => {}
    }
    let inside = workspace.root.to_str().and_then(|root| glob.strip_prefix(root)).unwrap_or(glob);
    let relative = inside.trim_start_matches("./").trim_matches('/');
    let starts_at_root = relative.split_once('/').is_some_and(|(first, _)| workspace.root.join(first).exists());
    if starts_at_root || inside.starts_with(['/']) || inside.starts_with("./") || relative.starts_with("**/") {
        relative.to_owned()
    } else {
        format!("**/{relative}")
    }
}

fn mistake_in(glob: &str, kind: &ErrorKind) -> anyhow::Error {
    let place = match kind {
        ErrorKind::UnclosedClass => glob.rfind('['),
        ErrorKind::UnclosedAlternates => glob.rfind('{'),
        ErrorKind::UnopenedAlternates => glob.rfind('}'),
        ErrorKind::InvalidRange(from, to) => glob.find(&format!("{from}-{to}")),
        _ => glob.rfind('\\'),
    };
    let indent = " ".repeat(glob[..place.unwrap_or(0)].chars().count());
    anyhow!("the path is not a valid glob:\n    {glob}\n    {indent}^\n{kind}")
}
