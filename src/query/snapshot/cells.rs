//! Which cell of a notebook a place is in, and the notebook's code as its author sees it.

use std::fmt::{self, Display, Formatter};
use std::ops::Range;
use std::rc::Rc;

use anyhow::Result;
use serde::{Deserialize, Serialize};

use super::excerpt::Line;
use crate::base::{FileId, Import, LineStarts, Position, Symbol, SymbolId, SymbolKind};
use crate::language::container::Notebook;
use crate::query::Snapshot;

/// Counts a notebook's cells of every kind, from 1. Outside a notebook it is nothing, in text and in JSON.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(transparent)]
pub struct Cell(pub Option<u32>);

impl Cell {
    pub fn is_none(&self) -> bool {
        self.0.is_none()
    }
}

/// Follows a line's number.
impl Display for Cell {
    fn fmt(&self, out: &mut Formatter) -> fmt::Result {
        self.0.map_or(Ok(()), |number| write!(out, " [cell {number}]"))
    }
}

/// A notebook, addressed by the positions of its file.
pub struct Cells {
    notebook: Notebook,
    lines: LineStarts,
}

impl Cells {
    pub fn at(&self, position: Position) -> Cell {
        Cell(self.lines.offset(position).and_then(|offset| self.notebook.cell_at(offset)))
    }

    pub fn is_encoded(&self) -> bool {
        self.notebook.is_encoded
    }

    /// The decoded line at a position, and the byte column in it.
    pub fn line_at(&self, position: Position) -> Option<(&str, usize)> {
        let (line, column) = self.notebook.line_at(self.lines.offset(position)?)?;
        Some((line.text, column))
    }

    /// The decoded lines that reach into a part of the file, each numbered as the file has it.
    pub fn lines_in(&self, part: Range<Position>) -> impl Iterator<Item = Line> {
        self.notebook.lines().filter_map(move |line| {
            let [start, end] = [line.place().start, line.place().end].map(|offset| self.lines.position(offset));
            (start < part.end && end >= part.start).then(|| Line::new(start.line, Cell(Some(line.cell())), line.text))
        })
    }

    pub fn all_lines(&self) -> impl Iterator<Item = Line> {
        self.lines_in(Position::default()..Position { line: u32::MAX, column: 0 })
    }
}

impl Snapshot<'_> {
    /// `None` unless the file is a notebook. Cells are counted anew from its text, so the index need not hold them.
    pub fn cells_of(&self, file: FileId) -> Result<Option<Rc<Cells>>> {
        let Some(container) = self.file(file)?.container.filter(|container| container.has_cells()) else {
            return Ok(None);
        };
        self.notebooks.get(file, || {
            let text = self.text(file)?;
            Ok(container
                .notebook(text.as_str())
                .map(|notebook| Rc::new(Cells { notebook, lines: text.lines().clone() })))
        })
    }

    /// The cell of a position in the file of `symbol`.
    pub fn cell_at(&self, symbol: SymbolId, position: Position) -> Result<Cell> {
        let cells = symbol.file().map(|file| self.cells_of(file)).transpose()?.flatten();
        Ok(cells.map(|cells| cells.at(position)).unwrap_or_default())
    }

    pub fn cell_of(&self, symbol: &Symbol) -> Result<Cell> {
        if symbol.kind == SymbolKind::File { Ok(Cell::default()) } else { self.cell_at(symbol.id, symbol.position) }
    }

    /// One line of the file may hold many cells, so the import's site decides.
    pub fn cell_of_import(&self, importer: FileId, import: &Import) -> Result<Cell> {
        let Some(cells) = self.cells_of(importer)? else { return Ok(Cell::default()) };
        let sites = self.store.uses_on_line(importer, import.line)?.into_iter();
        let first = sites.filter(|site| site.target.file() == import.target).map(|site| site.position).min();
        Ok(cells.at(first.unwrap_or(Position { line: import.line, column: 0 })))
    }
}
