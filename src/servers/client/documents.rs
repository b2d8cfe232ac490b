//! The documents that are open in a server.

use std::collections::{BTreeMap, VecDeque};
use std::path::PathBuf;

use async_lsp::lsp_types::notification::{DidCloseTextDocument, DidOpenTextDocument};
use serde_json::json;

use super::connection::Connection;
use crate::base::SourceText;
use crate::base::framing::uri_of;
use crate::servers::Document;

/// Documents stay open until their place is needed, since some servers unload a project with its last open file.
pub struct OpenDocuments {
    root: PathBuf,
    limit: usize,
    /// The least recently used comes first.
    recent: VecDeque<(String, SourceText)>,
    /// Open until they are closed by name; they do not count towards the limit.
    pinned: BTreeMap<String, SourceText>,
    /// Never repeats, so that no server takes a reopened document for the one it knew.
    version: i32,
}

impl OpenDocuments {
    pub fn new(root: PathBuf, limit: usize) -> Self {
        Self { root, limit, recent: VecDeque::new(), pinned: BTreeMap::new(), version: 0 }
    }

    pub fn text(&self, path: &str) -> Option<&SourceText> {
        self.pinned.get(path).or_else(|| self.recent.iter().find(|(open, _)| open == path).map(|(_, text)| text))
    }

    pub fn pinned_count(&self) -> usize {
        self.pinned.len()
    }

    /// Whether the server would see other lines or columns than ours if it read the document by itself.
    pub fn must_open(&self, document: &Document) -> bool {
        let is_same = |disk: String| disk.replace("\r\n", "\n") == document.text.as_str();
        self.text(&document.path).is_some()
            || !std::fs::read_to_string(self.root.join(&document.path)).is_ok_and(is_same)
    }

    /// Opens `document`, closing another if need be. Returns false if every place is taken by one that `is_busy`.
    pub fn open(&mut self, connection: &Connection, document: &Document, is_busy: impl Fn(&str) -> bool) -> bool {
        let Document { path, language_id, text, .. } = document;
        if self.pinned.contains_key(path) {
            self.pin(connection, path, language_id, text);
            return true;
        }
        if self.holds(path, text) {
            let at = self.recent.iter().position(|(open, _)| open == path);
            let entry = at.and_then(|at| self.recent.remove(at));
            self.recent.extend(entry);
            return true;
        }
        if is_busy(path) {
            return false;
        }
        self.close(connection, path);
        let mut evicted = None;
        if self.recent.len() >= self.limit {
            evicted = self.recent.iter().map(|(open, _)| open).find(|open| !is_busy(open)).cloned();
            if evicted.is_none() {
                return false;
            }
        }
        self.send_open(connection, path, language_id, text);
        self.recent.push_back((path.clone(), text.clone()));
        if let Some(evicted) = evicted {
            self.close(connection, &evicted);
        }
        true
    }

    /// Keeps `path` open with this text. It need not exist on disk, and may be absolute.
    pub fn pin(&mut self, connection: &Connection, path: &str, language_id: &str, text: &SourceText) {
        if !(self.pinned.contains_key(path) && self.holds(path, text)) {
            self.close(connection, path);
            self.send_open(connection, path, language_id, text);
            self.pinned.insert(path.to_owned(), text.clone());
        }
    }

    pub fn close(&mut self, connection: &Connection, path: &str) {
        if self.text(path).is_some() {
            self.pinned.remove(path);
            self.recent.retain(|(open, _)| open != path);
            connection.notify::<DidCloseTextDocument>(json!({"textDocument": {"uri": uri_of(&self.root.join(path))}}));
        }
    }

    pub fn close_unpinned(&mut self, connection: &Connection) {
        while let Some((path, _)) = self.recent.front() {
            self.close(connection, &path.clone());
        }
    }

    fn holds(&self, path: &str, text: &SourceText) -> bool {
        self.text(path).is_some_and(|open| open.as_str() == text.as_str())
    }

    fn send_open(&mut self, connection: &Connection, path: &str, language_id: &str, text: &SourceText) {
        self.version = self.version.wrapping_add(1);
        connection.notify::<DidOpenTextDocument>(json!({"textDocument": {
            "uri": uri_of(&self.root.join(path)),
            "languageId": language_id,
            "version": self.version,
            "text": text.as_str(),
        }}));
    }
}
