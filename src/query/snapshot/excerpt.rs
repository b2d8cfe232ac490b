//! Verbatim source with line numbers, and the outline that stands in for it.

use std::fmt::{self, Display, Formatter};
use std::ops::RangeInclusive;

use anyhow::Result;
use serde::Serialize;

use crate::base::{Position, SourceText, Symbol, SymbolKind};
use crate::query::{Cell, Snapshot};
use crate::store::DamageError;

/// Agents' own read tools cut a line here too.
const LINE_BYTES: usize = 2000;

#[derive(Debug, Serialize)]
pub struct Line {
    pub number: u32,
    #[serde(skip_serializing_if = "Cell::is_none")]
    pub cell: Cell,
    pub text: String,
}

#[derive(Debug, Default, Serialize)]
#[serde(transparent)]
pub struct Lines(pub Vec<Line>);

impl Line {
    pub fn of(text: &SourceText, number: u32) -> Self {
        Self::new(number, Cell::default(), text.line(number))
    }

    pub fn new(number: u32, cell: Cell, whole: &str) -> Self {
        let (kept, cut) = whole.split_at(whole.floor_char_boundary(LINE_BYTES));
        let text =
            if cut.is_empty() { kept.to_owned() } else { format!("{kept}… [{} more bytes on this line]", cut.len()) };
        Self { number, cell, text }
    }

    /// How much of an answer it takes.
    pub fn bytes(&self) -> usize {
        self.number.max(1).ilog10() as usize + self.text.len() + 3
    }
}

impl Lines {
    pub fn of(text: &SourceText, numbers: RangeInclusive<u32>) -> Self {
        Self(numbers.map(|number| Line::of(text, number)).collect())
    }

    pub fn bytes(&self) -> usize {
        self.0.iter().map(Line::bytes).sum()
    }
}

impl Display for Lines {
    fn fmt(&self, out: &mut Formatter) -> fmt::Result {
        let mut current = Cell::default();
        for Line { number, cell, text } in &self.0 {
            if std::mem::replace(&mut current, *cell) != *cell {
                writeln!(out, "{}", cell.to_string().trim_start())?;
            }
            writeln!(out, "{number}\t{text}")?;
        }
        Ok(())
    }
}

impl Snapshot<'_> {
    /// A symbol's whole definition. Of a setting, only names are given.
    pub fn source_of(&self, symbol: &Symbol) -> Result<Lines> {
        if symbol.kind == SymbolKind::Setting {
            return self.names_below(symbol);
        }
        let file = symbol.id.file().ok_or(DamageError)?;
        let (text, cells) = (self.text(file)?, self.cells_of(file)?);
        if let Some(cells) = cells.as_ref().filter(|cells| cells.is_encoded()) {
            return Ok(Lines(cells.lines_in(symbol.start..symbol.end).collect()));
        }
        // A definition may end with its line's end, which is the start of the next.
        let last = if symbol.end.column == 0 { symbol.end.line.saturating_sub(1) } else { symbol.end.line };
        let mut lines = Lines::of(&text, symbol.start.line..=last.max(symbol.start.line).min(text.line_count()));
        if let Some(cells) = cells {
            lines.0.iter_mut().for_each(|line| line.cell = cells.at(Position { line: line.number, column: 0 }));
        }
        Ok(lines)
    }

    /// The signature of a symbol and of all that is in it, each indented by its depth and followed by its lines.
    pub fn outline_of(&self, symbol: &Symbol) -> Result<Lines> {
        let contents = self.contents_of(symbol)?;
        let mut open: Vec<&Symbol> = Vec::new();
        let mut lines = Vec::new();
        for member in std::iter::once(symbol).filter(|symbol| symbol.kind != SymbolKind::File).chain(&contents) {
            open.retain(|outer| member.container().starts_with(&format!("{}.", outer.qualified)));
            let (first, last) = (member.start.line, member.end.line);
            let extent = if first == last { String::new() } else { format!("  (lines {first}-{last})") };
            let signature = if member.signature.is_empty() { &member.name } else { &member.signature };
            lines.push(Line {
                number: member.position.line,
                cell: self.cell_of(member)?,
                text: format!("{}{signature}{extent}", "  ".repeat(open.len())),
            });
            open.push(member);
        }
        Ok(Lines(lines))
    }

    /// What a file, module or type defines in its own file, in the order in which it is written.
    pub fn contents_of(&self, symbol: &Symbol) -> Result<Vec<Symbol>> {
        let Some(file) = symbol.id.file().filter(|_| symbol.kind.is_container()) else { return Ok(Vec::new()) };
        let prefix = if symbol.kind == SymbolKind::File { String::new() } else { format!("{}.", symbol.qualified) };
        let mut contents = self.store.symbols_in(file)?;
        contents.retain(|member| member.kind != SymbolKind::File && member.qualified.starts_with(&prefix));
        contents.sort_by_key(|member| member.position);
        Ok(contents)
    }
}
