//! The manifests and settings by which a runner is chosen. They are read from disk, and none of their text is shown.

use std::cell::OnceCell;
use std::rc::Rc;

use anyhow::Result;

use crate::base::{RelPath, RelPathBuf};
use crate::query::snapshot::{Cache, Snapshot};
use crate::store::FileRecord;

pub struct ProjectFiles<'s> {
    snapshot: &'s Snapshot<'s>,
    indexed: OnceCell<Vec<FileRecord>>,
    texts: Cache<RelPathBuf, Rc<str>>,
    listings: Cache<RelPathBuf, Rc<[String]>>,
}

impl<'s> ProjectFiles<'s> {
    pub fn new(snapshot: &'s Snapshot<'s>) -> Self {
        Self { snapshot, indexed: OnceCell::new(), texts: Cache::default(), listings: Cache::default() }
    }

    /// The files of the index that lie in a folder, at any depth.
    pub fn indexed_below(&self, folder: &RelPath) -> Result<&[FileRecord]> {
        let unread = if self.indexed.get().is_none() { self.snapshot.store.files()? } else { Vec::new() };
        let all = self.indexed.get_or_init(|| unread);
        let prefix = if folder.is_root() { String::new() } else { format!("{folder}/") };
        let rest = &all[all.partition_point(|file| file.path.as_str() < prefix.as_str())..];
        Ok(&rest[..rest.partition_point(|file| file.path.as_str().starts_with(&prefix))])
    }

    /// Empty if there is no such file.
    pub fn text(&self, folder: &RelPath, name: &str) -> Rc<str> {
        self.text_at(&folder.join(name))
    }

    /// Empty if there is no such file.
    pub fn text_at(&self, path: &RelPath) -> Rc<str> {
        let Snapshot { workspace, adapters, .. } = *self.snapshot;
        let read = || Ok(workspace.text(path, adapters).map(|text| text.as_str().into()).unwrap_or_default());
        self.texts.get_or_load(path.to_owned(), read).unwrap_or_default()
    }

    /// The names in a folder that fit a pattern, in which one `*` stands for any text.
    pub fn matching(&self, folder: &RelPath, pattern: &str) -> Vec<String> {
        self.listing(folder).iter().filter(|name| Self::fits(name, pattern)).cloned().collect()
    }

    /// In order, and empty if the folder cannot be read.
    fn listing(&self, folder: &RelPath) -> Rc<[String]> {
        let list = || {
            let entries = std::fs::read_dir(folder.to_path(&self.snapshot.workspace.root))?.flatten();
            let mut names: Vec<_> = entries.filter_map(|entry| entry.file_name().into_string().ok()).collect();
            names.sort_unstable();
            Ok(names.into())
        };
        self.listings.get_or_load(folder.to_owned(), list).unwrap_or_default()
    }

    pub fn fits(name: &str, pattern: &str) -> bool {
        match pattern.split_once('*') {
            Some((start, end)) => name.strip_prefix(start).is_some_and(|rest| rest.ends_with(end)),
            None => name == pattern,
        }
    }

    pub fn has(&self, folder: &RelPath, pattern: &str) -> bool {
        if pattern.contains('*') {
            self.listing(folder).iter().any(|name| Self::fits(name, pattern))
        } else {
            self.listing(folder).binary_search_by(|name| name.as_str().cmp(pattern)).is_ok()
        }
    }

    /// The innermost folder around `path` that has one of the files.
    pub fn nearest<'p>(&self, path: &'p RelPath, patterns: &[impl AsRef<str>]) -> Option<&'p RelPath> {
        path.parents().find(|folder| patterns.iter().any(|pattern| self.has(folder, pattern.as_ref())))
    }
}

/// How a command that runs in `folder` spells `path`.
pub fn relative(folder: &RelPath, path: &RelPath) -> String {
    let [from, to] = [folder, path].map(|path| path.components().collect::<Vec<_>>());
    let shared = from.iter().zip(&to).take_while(|(a, b)| a == b).count();
    let way: Vec<_> = from[shared..].iter().map(|_| "..").chain(to[shared..].iter().copied()).collect();
    if way.is_empty() { ".".to_owned() } else { way.join("/") }
}
