//! Places in a file, in the units of the index: lines from 1, and columns in bytes.

use anyhow::Result;

use crate::base::{FileId, Position, Symbol, SymbolKind, Use};
use crate::query::snapshot::Snapshot;
use crate::store::DamageError;

#[derive(Clone, Copy, Debug)]
pub struct Cursor {
    pub file: FileId,
    pub position: Position,
}

/// A stretch of a file's text.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Span {
    pub file: FileId,
    pub start: Position,
    pub end: Position,
}

impl Span {
    pub(super) fn on_line(file: FileId, start: Position, bytes: u32) -> Self {
        Self { file, start, end: Position { column: start.column.saturating_add(bytes), ..start } }
    }

    pub fn of_site(site: &Use) -> Result<Self> {
        Ok(Self::on_line(site.caller.file().ok_or(DamageError)?, site.position, site.length))
    }

    /// A cursor just behind a name is still on it.
    pub(super) fn touches(self, cursor: Cursor) -> bool {
        (self.start..=self.end).contains(&cursor.position)
    }
}

/// Where a symbol's name is written.
pub fn name_span(snapshot: &Snapshot, symbol: &Symbol) -> Result<Span> {
    let file = symbol.id.file().ok_or(DamageError)?;
    let text = snapshot.text(file)?;
    let rest = text.line(symbol.position.line).get(symbol.position.column as usize..).unwrap_or_default();
    let bytes = match symbol.kind {
        SymbolKind::File => 0,
        _ if rest.starts_with(&symbol.name) => symbol.name.len(),
        // The name is not written, as with a default export, so the word in its place stands for it.
        _ => rest.find(|character: char| !character.is_alphanumeric()).unwrap_or(rest.len()),
    };
    Ok(Span::on_line(file, symbol.position, bytes as u32))
}

/// The whole definition, widened to include the name, as LSP requires.
pub fn whole_span(snapshot: &Snapshot, symbol: &Symbol) -> Result<Span> {
    let name = name_span(snapshot, symbol)?;
    Ok(Span { start: symbol.start.min(name.start), end: symbol.end.max(name.end), ..name })
}
