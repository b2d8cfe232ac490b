//! Cuts a file into the pieces that a search ranks: its definitions or sections, and the lines between them.

mod cut;
pub mod markdown;
mod regions;
mod secrets;

use std::sync::Arc;

use anyhow::Result;

use super::catalogue;
use super::kinds::FileKind;
use crate::base::{RelPath, SourceText, combine, hash};
use crate::index::{DATA_NOTE, Index};
use crate::language::Adapters;
use crate::store::{FileRecord, FileState};
use crate::workspace::{Disclosure, FileFilter, ReadError, ScannedFile, Stamp};
pub use cut::Stretch;
use cut::cut;

/// A larger file that is neither code nor prose is data.
const MAX_OTHER_BYTES: u64 = 256 << 10;
/// The rest of a longer line is encoded data or minified code.
const MAX_LINE_BYTES: usize = 8000;

/// A file as the indexes take it.
pub struct Document {
    pub kind: FileKind,
    /// Unsettled if the file has to be read again, even though it looks unchanged.
    pub stamp: Stamp,
    pub text: Arc<SourceText>,
    /// None if the file is not searched by description.
    pub stretches: Vec<Stretch>,
}

impl Document {
    pub fn read(graph: &Index, file: &ScannedFile, max_bytes: u32) -> Result<Self> {
        let (adapters, path) = (graph.adapters, file.path.as_rel_path());
        let record = graph.store().file_at(path)?;
        let kind = FileKind::of(adapters, file, record.as_ref());
        // The symbols are of an older text if the file was saved after the graph's update.
        let is_graph_current = match &record {
            Some(record) => record.stamp == file.stamp.0 && record.is_marked_generated == file.is_marked_generated,
            None => file.is_foreign || adapters.for_scanned(file).is_none(),
        };
        let is_too_large = file.size > max_bytes.into();
        let stamp = if is_graph_current || is_too_large { stamp_of(file, max_bytes) } else { Stamp::UNSETTLED };
        let unread =
            |stamp| Self { kind, stamp, text: Arc::new(SourceText::new(String::new())), stretches: Vec::new() };
        if is_too_large || !is_searched(adapters, file, kind, record.as_ref()) {
            return Ok(unread(stamp));
        }
        let disclosure = match graph.workspace.disclose_listed(file, max_bytes, adapters) {
            Ok(disclosure) => disclosure,
            Err(ReadError::Unreadable(_)) => return Ok(unread(Stamp::UNSETTLED)),
            Err(_) => return Ok(unread(stamp)),
        };
        // Of settings only the keys are indexed, also where `read` shows the values.
        let text = match (disclosure, adapters.settings_format(path.file_name())) {
            (Disclosure::Text(text), Some(format)) if kind != FileKind::Catalogue => format.keys_in(&text).alone(),
            (disclosure, _) => disclosure.into_text(),
        };
        let source = record.as_ref().filter(|record| record.state == FileState::Parsed).map(|record| record.id);
        let symbols = source.map(|id| graph.store().symbols_in(id)).transpose()?.unwrap_or_default();
        let text = secrets::blanked(text, &symbols, || source.map(|id| graph.store().tokens(id)).transpose())?;
        let Some(text) = as_written(adapters, path, Arc::new(text)) else { return Ok(unread(stamp)) };
        let regions = match record {
            Some(FileRecord { id, state: FileState::Parsed, .. }) => {
                let mut regions = regions::of_symbols(&symbols, adapters.for_source(path), &text);
                regions.extend(regions::of_imports(&graph.store().imports_of(id)?, &regions));
                regions
            }
            Some(FileRecord { id, state: FileState::Settings, .. }) => {
                let keys = graph.store().settings_in(id)?;
                regions::of_symbols(&keys, None, &text)
            }
            _ if markdown::is_one(path) => markdown::sections(&text),
            _ => Vec::new(),
        };
        Ok(Self { kind, stamp, stretches: cut(&text, regions), text })
    }

    pub fn lines_of(&self, stretch: &Stretch) -> impl Iterator<Item = &str> {
        (stretch.first_line..=stretch.last_line).map(|number| searched_line(&self.text, number))
    }

    /// Covers all that a stretch's terms and its vector are made from.
    pub fn digest_of(&self, stretch: &Stretch) -> i64 {
        let names = [&stretch.container, &stretch.name].map(hash);
        names.into_iter().chain(self.lines_of(stretch).map(hash)).fold(0, combine) as i64
    }
}

/// Changes with the file, and with what the project's settings say of it.
pub fn stamp_of(file: &ScannedFile, max_bytes: u32) -> Stamp {
    let marks = [file.is_foreign, file.is_marked_generated, file.size > max_bytes.into()].map(u8::from);
    if file.stamp == Stamp::UNSETTLED { file.stamp } else { Stamp(combine(file.stamp.0 as u64, hash(marks)) as i64) }
}

pub fn searched_line(text: &SourceText, number: u32) -> &str {
    let line = text.line(number);
    &line[..line.floor_char_boundary(MAX_LINE_BYTES)]
}

/// The text as its author sees it. That of a Jupyter notebook is its code alone, on the lines of the file that hold it.
pub fn as_written(adapters: &'static Adapters, path: &RelPath, text: Arc<SourceText>) -> Option<Arc<SourceText>> {
    let language = adapters.for_source(path).and_then(|adapter| adapter.language_of(path, text.as_str()));
    let Some(container) = language.and_then(|it| it.spec().container).filter(|it| it.has_cells()) else {
        return Some(text);
    };
    let notebook = container.notebook(text.as_str())?;
    let mut lines = vec![String::new(); text.line_count() as usize];
    for line in notebook.lines() {
        lines.get_mut(text.lines().position(line.place().start).line as usize - 1)?.extend([line.text, " "]);
    }
    Some(Arc::new(SourceText::new(lines.join("\n"))))
}

fn is_searched(adapters: &Adapters, file: &ScannedFile, kind: FileKind, record: Option<&FileRecord>) -> bool {
    let is_unclaimed = || adapters.for_source(&file.path).is_some() && adapters.for_manifest(&file.path).is_empty();
    let is_data = record.is_some_and(|record| record.note.as_deref() == Some(DATA_NOTE));
    match kind {
        FileKind::Catalogue => catalogue::is_original(&file.path),
        _ if record.is_some_and(|record| record.state == FileState::Parsed) => true,
        // A manifest is settings whose keys cannot be told from their values.
        _ if record.is_some_and(|record| record.state == FileState::Manifest) && !is_unclaimed() => false,
        FileKind::Generated => false,
        FileKind::Doc => true,
        _ => file.size <= MAX_OTHER_BYTES && !is_data,
    }
}
