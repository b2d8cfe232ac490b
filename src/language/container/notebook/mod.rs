//! A notebook's cells, with their code decoded and its places in the file.

mod databricks;
mod ipython;
mod json;
mod jupyter;

use std::ops::Range;

use super::Code;
use crate::base::Origins;

pub struct Notebook {
    cells: Vec<NotebookCell>,
    /// The file holds its code as JSON strings, which must be decoded before they are shown.
    pub is_encoded: bool,
    /// As in Databricks, where `%sql` is what IPython calls `%%sql`.
    has_language_magics: bool,
}

struct NotebookCell {
    /// Counts cells of every kind, from 1.
    number: u32,
    /// Where in the file it starts.
    start: usize,
    /// Empty unless it is a code cell.
    source: String,
    origins: Origins,
}

/// A line of a cell's code.
pub struct SourceLine<'n> {
    cell: &'n NotebookCell,
    /// Where it starts in the cell's code.
    start: usize,
    pub text: &'n str,
}

impl Notebook {
    /// The number of the cell at an offset of the file.
    pub fn cell_at(&self, offset: u32) -> Option<u32> {
        self.cell_around(offset).map(|cell| cell.number)
    }

    pub fn lines(&self) -> impl Iterator<Item = SourceLine<'_>> {
        self.cells.iter().flat_map(NotebookCell::lines)
    }

    /// The line of code at an offset of the file, and the byte column in it. `None` outside all code.
    pub fn line_at(&self, offset: u32) -> Option<(SourceLine<'_>, usize)> {
        let cell = self.cell_around(offset).filter(|cell| !cell.source.is_empty())?;
        let at = cell.source.floor_char_boundary(cell.origins.in_code(offset)? as usize);
        let start = cell.source[..at].rfind('\n').map_or(0, |end| end + 1);
        Some((SourceLine { cell, start, text: cell.source[start..].split('\n').next()? }, at - start))
    }

    /// All cells as one program, since they share a scope.
    pub fn into_python(self, file: &str) -> Code<'_> {
        let mut code = Code::new(file);
        self.cells.iter().for_each(|cell| ipython::add_cell(&mut code, cell, self.has_language_magics));
        code
    }

    fn cell_around(&self, offset: u32) -> Option<&NotebookCell> {
        self.cells[..self.cells.partition_point(|cell| cell.start <= offset as usize)].last()
    }
}

impl NotebookCell {
    fn new(number: usize, start: usize, source: Code) -> Self {
        Self { number: number as u32, start, source: source.text, origins: source.origins }
    }

    fn lines(&self) -> impl Iterator<Item = SourceLine<'_>> {
        self.source.split_terminator('\n').scan(0, |next, text| {
            let start = std::mem::replace(next, *next + text.len() + 1);
            Some(SourceLine { cell: self, start, text })
        })
    }
}

impl SourceLine<'_> {
    pub fn cell(&self) -> u32 {
        self.cell.number
    }

    /// Where it is in the file.
    pub fn place(&self) -> Range<u32> {
        let start = self.cell.origins.start_in_file(self.start as u32);
        start..self.cell.origins.end_in_file((self.start + self.text.len()) as u32).max(start)
    }

    /// Adds the text between two byte columns.
    fn copy(&self, columns: Range<usize>, code: &mut Code) {
        for (piece, place) in self.cell.origins.pieces_in(self.start + columns.start..self.start + columns.end) {
            code.replace(place, self.cell.source.get(piece).unwrap_or_default());
        }
    }
}
