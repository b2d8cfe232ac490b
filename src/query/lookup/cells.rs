//! Which cell of a notebook a place is in. Outside notebooks there is none.

use anyhow::Result;

use crate::base::{FileId, Import, Position, Symbol, SymbolId, SymbolKind};
use crate::query::snapshot::{CellNumber, Snapshot};

/// The cell of a position in the file of `symbol`.
pub fn at(snapshot: &Snapshot, symbol: SymbolId, position: Position) -> Result<CellNumber> {
    let cells = symbol.file().map(|file| snapshot.notebook(file)).transpose()?.flatten();
    Ok(cells.map(|cells| cells.at(position)).unwrap_or_default())
}

/// The cell that defines a symbol.
pub fn of_symbol(snapshot: &Snapshot, symbol: &Symbol) -> Result<CellNumber> {
    if symbol.kind == SymbolKind::File { Ok(CellNumber::default()) } else { at(snapshot, symbol.id, symbol.position) }
}

/// One line of the file may hold many cells, so the import's site decides.
pub fn of_import(snapshot: &Snapshot, importer: FileId, import: &Import) -> Result<CellNumber> {
    let Some(cells) = snapshot.notebook(importer)? else { return Ok(CellNumber::default()) };
    let sites = snapshot.store.uses_on_line(importer, import.line)?.into_iter();
    let first = sites.filter(|site| site.target.file() == import.target).map(|site| site.position).min();
    Ok(cells.at(first.unwrap_or(Position { line: import.line, column: 0 })))
}
