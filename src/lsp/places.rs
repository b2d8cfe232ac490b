//! Converts between an editor's URIs and positions and the index's files and spans.

use std::path::{Path, PathBuf};

use anyhow::{Result, anyhow};
use tower_lsp_server::gen_lsp_types::{Location, Position, Range, Uri};

use crate::model::{self, ColumnUnit, FileId};
use crate::query::{Cursor, Snapshot, Span};
use crate::store::FileState;

/// The conversions for one request.
pub struct Places<'a> {
    pub snapshot: &'a Snapshot<'a>,
    unit: ColumnUnit,
    /// The root as the request spells it. An editor would take another way to a file for another file.
    root: PathBuf,
}

impl<'a> Places<'a> {
    /// Finds the place that a request is about. `None` if it is not in an indexed source.
    pub fn enter(
        snapshot: &'a Snapshot<'a>,
        unit: ColumnUnit,
        uri: &Uri,
        at: Position,
    ) -> Result<Option<(Self, Cursor)>> {
        let Some(path) = path_of(uri) else { return Ok(None) };
        let Some(file) = source_at(snapshot, &path)? else { return Ok(None) };
        let position = snapshot.text(file)?.position_from(unit, at.line.saturating_add(1), at.character);
        let real_root = snapshot.workspace.root.as_path();
        let is_root = |folder: &&Path| folder.canonicalize().is_ok_and(|real| real == real_root);
        let root = path.ancestors().find(is_root).unwrap_or(real_root).to_owned();
        Ok(Some((Self { snapshot, unit, root }, Cursor { file, position })))
    }

    pub fn uri(&self, file: FileId) -> Result<Uri> {
        let path = self.root.join(&self.snapshot.file(file)?.path);
        Uri::from_file_path(&path).map_err(|()| anyhow!("{} cannot be written as a URI", path.display()))
    }

    pub fn range(&self, span: Span) -> Result<Range> {
        let text = self.snapshot.text(span.file)?;
        let convert = |at: model::Position| Position {
            line: at.line.saturating_sub(1),
            character: text.column_in(self.unit, at),
        };
        Ok(Range { start: convert(span.start), end: convert(span.end) })
    }

    pub fn locations(&self, spans: Vec<Span>) -> Result<Vec<Location>> {
        spans.into_iter().map(|span| Ok(Location { uri: self.uri(span.file)?, range: self.range(span)? })).collect()
    }
}

/// `None` for what is no file, such as a buffer that was never saved or an old revision.
pub fn path_of(uri: &Uri) -> Option<PathBuf> {
    uri.to_file_path().ok().filter(|_| uri.scheme() == "file")
}

fn source_at(snapshot: &Snapshot, path: &Path) -> Result<Option<FileId>> {
    let Some(relative) = snapshot.workspace.relative(path) else { return Ok(None) };
    Ok(snapshot.store.file_at(&relative)?.filter(|file| file.state == FileState::Parsed).map(|file| file.id))
}
