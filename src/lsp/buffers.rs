//! The texts that the editor has open.

use std::path::PathBuf;
use std::sync::Arc;

use dashmap::DashMap;
use tower_lsp_server::gen_lsp_types::{Position, TextDocumentContentChangeEvent as Change, Uri};

use super::convert::path_of;
use crate::base::{ColumnUnit, SourceText};
use crate::index::Buffer;

/// Keyed by path, since editors spell one URI in several ways.
#[derive(Default)]
pub struct Buffers(DashMap<PathBuf, Arc<SourceText>>);

impl Buffers {
    pub fn open(&self, uri: &Uri, text: String) {
        if let Some(path) = path_of(uri) {
            self.0.insert(path, Arc::new(SourceText::new(text)));
        }
    }

    pub fn change(&self, uri: &Uri, unit: ColumnUnit, changes: Vec<Change>) {
        let Some(mut text) = path_of(uri).and_then(|path| self.0.get_mut(&path)) else { return };
        for change in changes {
            *text = Arc::new(SourceText::new(changed(&text, unit, change)));
        }
    }

    pub fn close(&self, uri: &Uri) {
        if let Some(path) = path_of(uri) {
            self.0.remove(&path);
        }
    }

    /// The texts as they are now. Later changes do not reach them.
    pub fn copies(&self) -> Vec<Buffer> {
        self.0.iter().map(|entry| Buffer { path: entry.key().clone(), text: entry.value().clone() }).collect()
    }
}

fn changed(text: &SourceText, unit: ColumnUnit, change: Change) -> String {
    match change {
        Change::TextDocumentContentChangeWholeDocument(whole) => whole.text,
        Change::TextDocumentContentChangePartial(part) => {
            let (start, end) = (offset(text, unit, part.range.start), offset(text, unit, part.range.end));
            [&text.as_str()[..start.min(end)], &part.text, &text.as_str()[start.max(end)..]].concat()
        }
    }
}

/// Always on a character's boundary. A place past the end means the end.
fn offset(text: &SourceText, unit: ColumnUnit, at: Position) -> usize {
    let position = text.position_from(unit, at.line.saturating_add(1), at.character);
    text.lines().offset(position).map_or(text.as_str().len(), |offset| offset as usize)
}
