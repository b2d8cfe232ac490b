//! Converts between an editor's URIs and positions and the index's files and spans.

use std::path::{Path, PathBuf};

use anyhow::{Result, anyhow};
use serde::{Deserialize, Serialize};
use tower_lsp_server::gen_lsp_types::{Location, Position, Range, Uri};

use crate::base::{self, ColumnUnit, FileId, Symbol};
use crate::query::Snapshot;
use crate::query::editor::{self, Cursor, Span};

/// What an editor keeps to name a symbol in a later request. It holds no id, since ids do not outlive a rebuild.
#[derive(Serialize, Deserialize)]
pub struct SymbolLocator {
    pub uri: Uri,
    pub position: Position,
    /// The qualified name.
    pub name: String,
}

/// The conversions for one request.
pub struct Converter<'a> {
    pub snapshot: &'a Snapshot<'a>,
    unit: ColumnUnit,
    /// The root as the editor spells it. It would open a file twice if we reached that by another path.
    root: PathBuf,
}

impl<'a> Converter<'a> {
    /// `spelled` is the editor's path of the root, or of anything in it.
    pub fn new(snapshot: &'a Snapshot<'a>, unit: ColumnUnit, spelled: Option<&Path>) -> Self {
        let real_root = snapshot.workspace.root.as_path();
        let is_root =
            |folder: &&Path| folder.is_absolute() && folder.canonicalize().is_ok_and(|real| real == real_root);
        let root = spelled.and_then(|path| path.ancestors().find(is_root)).unwrap_or(real_root).to_owned();
        Self { snapshot, unit, root }
    }

    /// `None` for what is no indexed source.
    pub fn source_at(&self, path: &Path) -> Result<Option<FileId>> {
        self.snapshot.workspace.relative(path).map_or(Ok(None), |path| self.snapshot.parsed_file(&path))
    }

    pub fn cursor(&self, file: FileId, at: Position) -> Result<Cursor> {
        let position = self.snapshot.text(file)?.position_from(self.unit, at.line.saturating_add(1), at.character);
        Ok(Cursor { file, position })
    }

    pub fn uri(&self, file: FileId) -> Result<Uri> {
        let path = self.snapshot.file(file)?.path.to_path(&self.root);
        uri_of(&path).ok_or_else(|| anyhow!("{} cannot be written as a URI", path.display()))
    }

    pub fn range(&self, span: Span) -> Result<Range> {
        let text = self.snapshot.text(span.file)?;
        let convert =
            |at: base::Position| Position { line: at.line.saturating_sub(1), character: text.column_in(self.unit, at) };
        Ok(Range { start: convert(span.start), end: convert(span.end) })
    }

    pub fn location(&self, span: Span) -> Result<Location> {
        Ok(Location { uri: self.uri(span.file)?, range: self.range(span)? })
    }

    pub fn locations(&self, spans: Vec<Span>) -> Result<Vec<Location>> {
        spans.into_iter().map(|span| self.location(span)).collect()
    }

    /// Where a symbol's name is written.
    pub fn name_of(&self, symbol: &Symbol) -> Result<Location> {
        self.location(editor::name_span(self.snapshot, symbol)?)
    }

    pub fn locator(&self, symbol: &Symbol) -> Result<SymbolLocator> {
        let Location { uri, range } = self.name_of(symbol)?;
        Ok(SymbolLocator { uri, position: range.start, name: symbol.qualified.clone() })
    }
}

/// `None` for a path that is not absolute.
pub fn uri_of(path: &Path) -> Option<Uri> {
    Uri::parse(&crate::base::framing::uri_of(path)).ok()
}

/// `None` for what is no file, such as a buffer that was never saved or an old revision.
pub fn path_of(uri: &Uri) -> Option<PathBuf> {
    uri.to_file_path().ok().filter(|_| uri.scheme() == "file")
}
