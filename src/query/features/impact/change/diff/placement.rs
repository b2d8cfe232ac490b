//! Finds a diff's files in the project, and tells for each whether the disk has its old or its new version.

use std::path::Path;

use anyhow::Result;

use super::history::{FileHistory, histories};
use super::hunks::DiffSide;
use super::names::is_inside;
use super::relative::is_relative_to;
use super::{DiffBody, FileDiff, parse};
use crate::base::{RelPath, RelPathBuf, SourceText};
use crate::query::features::impact::change::edits::{Edit, Edits, FileContent};
use crate::workspace::Git;

/// Git abbreviates no object id further, so a shorter text is no id.
const MIN_ID_DIGITS: usize = 4;

/// Adds the edits that a diff describes. The error says why it cannot be read.
pub fn edits_in(diff: &str, edits: &mut Edits) -> Result<()> {
    let files = parse(diff)?;
    let mut mapper = PathMapper::new(edits, &files);
    for history in histories(&files) {
        mapper.add(&history)?;
    }
    Ok(())
}

/// Maps the paths of a diff to those of the project, and adds an edit for each file.
struct PathMapper<'a, 's> {
    edits: &'a mut Edits<'s>,
    root: &'s Path,
    /// What git's paths have before the project's own: empty, or a folder and a slash. `None` outside a repository.
    prefix: Option<String>,
}

impl<'a, 's> PathMapper<'a, 's> {
    fn new(edits: &'a mut Edits<'s>, files: &[FileDiff]) -> Self {
        let root = edits.snapshot.workspace.root.as_path();
        let prefix = Git::top_above(root).map(|top| {
            let below = root.strip_prefix(top).into_iter().flatten();
            let prefix: String = below.map(|segment| format!("{}/", segment.to_string_lossy())).collect();
            if !prefix.is_empty() && is_relative_to(root, top, &prefix, files) { String::new() } else { prefix }
        });
        Self { edits, root, prefix }
    }

    fn add(&mut self, history: &FileHistory) -> Result<()> {
        let [old, new] = self.paths_of(history);
        let Some(path) = new.clone().or(old.clone()) else {
            self.edits.outside += 1;
            return Ok(());
        };
        let ids = history.first().ids.as_ref().zip(history.last().ids.as_ref());
        let ids = ids.map(|([old, _], [_, new])| [old.as_str(), new.as_str()]);
        let ids = ids.filter(|ids| {
            ids.iter().all(|id| id.len() >= MIN_ID_DIGITS && id.bytes().all(|it| it.is_ascii_hexdigit()))
        });
        if matches!(history.last().body, DiffBody::Submodule) {
            self.edits.add_moved_submodule(&path, ids);
            return Ok(());
        }
        let mut versions = self.reconstruct(history, old.as_deref(), new.as_deref());
        if versions.is_none() && self.edits.is_read(&path)? {
            versions = ids.and_then(|ids| self.look_up(ids, old.as_deref(), new.as_deref()));
        }
        let Some(([mut before, after], is_applied)) = versions else {
            let is_hidden = history.0.iter().any(|file| matches!(file.body, DiffBody::Hidden));
            let reason = match self.edits.on_disk(&path) {
                FileContent::Unreadable(reason) => reason,
                _ if is_hidden => "the diff does not show how it changes".to_owned(),
                _ => format!("The diff does not fit {path} as it is on disk"),
            };
            let before = FileContent::Unreadable(reason);
            self.edits.add(Edit { after: self.edits.on_disk(&path), path, before, is_applied: true });
            return Ok(());
        };
        if old != new {
            let left = std::mem::replace(&mut before, FileContent::Absent);
            if let Some(path) = old.filter(|_| !history.first().is_copy) {
                self.edits.add(Edit { path, before: left, after: FileContent::Absent, is_applied });
            }
        }
        if let Some(path) = new {
            self.edits.add(Edit { path, before, after, is_applied });
        }
        Ok(())
    }

    /// Both versions, made of the one on disk and the hunks; and whether the disk has the new one.
    fn reconstruct(
        &self,
        history: &FileHistory,
        old: Option<&RelPath>,
        new: Option<&RelPath>,
    ) -> Option<([FileContent; 2], bool)> {
        let from = |side, own: Option<&RelPath>, other: Option<&RelPath>| {
            let (text, exists) = match own.map(|path| self.edits.on_disk(path)) {
                Some(FileContent::Text(text)) => (text, true),
                // A file that the diff makes or deletes must be missing on that side.
                None if other.is_some_and(|path| !path.to_path(self.root).is_file()) => {
                    (SourceText::new(String::new()), false)
                }
                _ => return None,
            };
            let (result, exact) = history.apply(side, &text)?;
            let own = if exists { FileContent::Text(text) } else { FileContent::Absent };
            Some((exact, own, if other.is_some() { self.edits.within_limit(result) } else { FileContent::Absent }))
        };
        // A file that was moved in from outside the project is new to it, whatever its hunks are.
        if old.is_none() && history.first().old_path.is_some() {
            return Some(([FileContent::Absent, self.edits.on_disk(new?)], true));
        }
        // Lines that are added or deleted at a file's end leave both versions fitting. The one that shows more is
        // meant.
        match (from(DiffSide::New, new, old), from(DiffSide::Old, old, new)) {
            (Some((fit, after, before)), other) if other.as_ref().is_none_or(|(other_fit, ..)| fit >= *other_fit) => {
                Some(([before, after], true))
            }
            (_, other) => other.map(|(_, before, after)| ([before, after], false)),
        }
    }

    /// As `reconstruct`, but the version that is not on disk is the one that git has stored under its id.
    fn look_up(
        &self,
        [old_id, new_id]: [&str; 2],
        old: Option<&RelPath>,
        new: Option<&RelPath>,
    ) -> Option<([FileContent; 2], bool)> {
        let git = Git::at(self.root).ok()?;
        let is_on_disk = |own: Option<&RelPath>, id, other: Option<&RelPath>| match own {
            Some(path) => git.blob_ids(&[path]).is_ok_and(|ids| ids.iter().any(|found| found.starts_with(id))),
            None => other.is_some_and(|path| !path.to_path(self.root).exists()),
        };
        let on_disk = |path: Option<&RelPath>| path.map_or(FileContent::Absent, |path| self.edits.on_disk(path));
        let stored = |path: Option<&RelPath>, id| match path {
            Some(_) => Some(self.edits.stored(&mut git.blobs().ok()?, id)),
            None => Some(FileContent::Absent),
        };
        if is_on_disk(new, new_id, old) {
            Some(([stored(old, old_id)?, on_disk(new)], true))
        } else {
            is_on_disk(old, old_id, new).then(|| Some(([on_disk(old), stored(new, new_id)?], false)))?
        }
    }

    /// The old and the new path in the project. Either is `None` if there is no such file, or it lies outside.
    fn paths_of(&self, history: &FileHistory) -> [Option<RelPathBuf>; 2] {
        let written = [history.first().old_path.as_deref(), history.last().new_path.as_deref()];
        if history.first().is_from_git
            && let Some(prefix) = &self.prefix
        {
            return written.map(|path| Some(path?.strip_prefix(prefix).filter(|path| is_inside(path))?.into()));
        }
        let found = written.map(|path| self.existing_tail(path?));
        if history.first().is_from_git && written[0] != written[1] {
            return written.map(|path| path.filter(|path| is_inside(path)).map(RelPathBuf::from));
        }
        // Tools other than git know no renames: their two paths are the same file in two folders.
        let [old, new] = found;
        let path = new.or(old).or_else(|| self.missing_tail(written[1].or(written[0])?));
        written.map(|written| written.and(path.clone()))
    }

    /// The path, and what is left as each leading folder is dropped. It stops at a folder that the project has.
    fn tails<'p>(&self, path: &'p str) -> impl Iterator<Item = &'p str> {
        let shorter = |path: &&'p str| {
            let (first, rest) = path.split_once('/')?;
            let is_own = first.len() > 1 && is_inside(first) && self.root.join(first).is_dir();
            (!is_own).then_some(rest)
        };
        std::iter::successors(Some(path), shorter).filter(|tail| is_inside(tail))
    }

    fn existing_tail(&self, path: &str) -> Option<RelPathBuf> {
        if Path::new(path).is_absolute()
            && let Some(own) = self.edits.snapshot.workspace.relative(Path::new(path))
        {
            return Some(own);
        }
        self.tails(path).find(|tail| self.root.join(tail).is_file()).map(RelPathBuf::from)
    }

    /// For a file that is not on disk, the longest tail whose first folder is.
    fn missing_tail(&self, path: &str) -> Option<RelPathBuf> {
        let unprefixed = path.strip_prefix(['a', 'b']).and_then(|rest| rest.strip_prefix('/'));
        unprefixed.filter(|path| is_inside(path)).or_else(|| self.tails(path).last()).map(RelPathBuf::from)
    }
}
