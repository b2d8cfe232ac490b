//! A notebook's cells, and its code as the author sees it, addressed by the positions of the notebook's file.

use std::ops::Range;

use serde::{Deserialize, Serialize};

use crate::base::{LineStarts, Position, SourceText};
use crate::language::container::{Container, Notebook};

/// The number of a notebook's cell, counting cells of every kind from 1. Outside a notebook it is left out of answers.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(transparent)]
pub struct CellNumber(pub Option<u32>);

impl CellNumber {
    pub fn is_none(&self) -> bool {
        self.0.is_none()
    }
}

/// A decoded line of a notebook's code.
pub struct CodeLine<'a> {
    /// The line of the notebook's file that holds it.
    pub number: u32,
    pub cell: CellNumber,
    pub text: &'a str,
}

pub struct NotebookCells {
    notebook: Notebook,
    lines: LineStarts,
}

impl NotebookCells {
    /// `None` if the text is no notebook.
    pub fn new(container: Container, text: &SourceText) -> Option<Self> {
        Some(Self { notebook: container.notebook(text.as_str())?, lines: text.lines().clone() })
    }

    pub fn at(&self, position: Position) -> CellNumber {
        CellNumber(self.lines.offset(position).and_then(|offset| self.notebook.cell_at(offset)))
    }

    /// Whether the file holds the code in strings, as Jupyter's JSON does.
    pub fn is_encoded(&self) -> bool {
        self.notebook.is_encoded
    }

    /// The decoded line at a position, and the byte column in it.
    pub fn line_at(&self, position: Position) -> Option<(&str, usize)> {
        let (line, column) = self.notebook.line_at(self.lines.offset(position)?)?;
        Some((line.text, column))
    }

    /// The decoded lines that reach into a part of the file, each numbered as the file has it.
    pub fn lines_in(&self, part: Range<Position>) -> impl Iterator<Item = CodeLine<'_>> {
        self.notebook.lines().filter_map(move |line| {
            let [start, end] = [line.place().start, line.place().end].map(|offset| self.lines.position(offset));
            (start < part.end && end >= part.start).then(|| CodeLine {
                number: start.line,
                cell: CellNumber(Some(line.cell())),
                text: line.text,
            })
        })
    }
}
