//! The documents that are open in a server.

use std::collections::{BTreeMap, VecDeque};
use std::path::{Path, PathBuf};

use async_lsp::lsp_types::notification::{DidCloseTextDocument, DidOpenTextDocument};
use serde_json::json;

use super::connection::Connection;
use crate::base::framing::uri_of;
use crate::base::{RelPath, RelPathBuf, SourceText};
use crate::servers::Document;

/// Documents stay open until others need the room, since some servers unload a project with its last open file.
pub struct OpenDocuments {
    root: PathBuf,
    limit: usize,
    /// The least recently used comes first.
    recent: VecDeque<(RelPathBuf, SourceText)>,
    /// These stay open until they are closed by name, and do not count towards the limit. The paths are absolute, since
    /// a generated file may lie outside the project.
    pinned: BTreeMap<PathBuf, SourceText>,
    /// Never repeats, so that no server mistakes a reopened document for the earlier one.
    version: i32,
}

impl OpenDocuments {
    pub fn new(root: PathBuf, limit: usize) -> Self {
        Self { root, limit, recent: VecDeque::new(), pinned: BTreeMap::new(), version: 0 }
    }

    pub fn text(&self, path: &RelPath) -> Option<&SourceText> {
        let recent = self.recent.iter().find(|(open, _)| open == path).map(|(_, text)| text);
        recent.or_else(|| self.pinned.get(&path.to_path(&self.root)))
    }

    pub fn pinned_count(&self) -> usize {
        self.pinned.len()
    }

    /// Whether the server would see other lines or columns than ours if it read the document by itself.
    pub fn must_open(&self, document: &Document) -> bool {
        let is_same = |disk: String| disk.replace("\r\n", "\n") == document.text.as_str();
        self.text(&document.path).is_some()
            || !std::fs::read_to_string(document.path.to_path(&self.root)).is_ok_and(is_same)
    }

    /// Opens `document`, closing another if need be. Returns false if every place is taken by one that `is_busy`.
    pub fn open(&mut self, connection: &Connection, document: &Document, is_busy: impl Fn(&RelPath) -> bool) -> bool {
        let Document { path, language_id, text, .. } = document;
        let file = path.to_path(&self.root);
        if self.pinned.contains_key(&file) {
            self.pin(connection, &file, language_id, text);
            return true;
        }
        if self.text(path).is_some_and(|open| open.as_str() == text.as_str()) {
            let at = self.recent.iter().position(|(open, _)| open == path);
            let entry = at.and_then(|at| self.recent.remove(at));
            self.recent.extend(entry);
            return true;
        }
        if is_busy(path) {
            return false;
        }
        self.close(connection, &file);
        let mut evicted = None;
        if self.recent.len() >= self.limit {
            evicted = self.recent.iter().map(|(open, _)| open).find(|open| !is_busy(open)).cloned();
            if evicted.is_none() {
                return false;
            }
        }
        self.send_open(connection, &file, language_id, text);
        self.recent.push_back((path.clone(), text.clone()));
        if let Some(evicted) = evicted {
            self.close(connection, &evicted.to_path(&self.root));
        }
        true
    }

    /// Keeps the file at an absolute path open with this text. It need not exist on disk.
    pub fn pin(&mut self, connection: &Connection, path: &Path, language_id: &str, text: &SourceText) {
        if self.pinned.get(path).is_none_or(|open| open.as_str() != text.as_str()) {
            self.close(connection, path);
            self.send_open(connection, path, language_id, text);
            self.pinned.insert(path.to_owned(), text.clone());
        }
    }

    /// Closes the file at an absolute path, if it is open.
    pub fn close(&mut self, connection: &Connection, path: &Path) {
        let recent = self.recent.iter().position(|(open, _)| open.to_path(&self.root) == path);
        if self.pinned.remove(path).is_some() || recent.and_then(|at| self.recent.remove(at)).is_some() {
            connection.notify::<DidCloseTextDocument>(json!({"textDocument": {"uri": uri_of(path)}}));
        }
    }

    pub fn close_unpinned(&mut self, connection: &Connection) {
        while let Some((path, _)) = self.recent.front() {
            self.close(connection, &path.to_path(&self.root));
        }
    }

    fn send_open(&mut self, connection: &Connection, path: &Path, language_id: &str, text: &SourceText) {
        self.version = self.version.wrapping_add(1);
        connection.notify::<DidOpenTextDocument>(json!({"textDocument": {
            "uri": uri_of(path),
            "languageId": language_id,
            "version": self.version,
            "text": text.as_str(),
        }}));
    }
}
