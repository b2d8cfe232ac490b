//! Verbatim source with line numbers, and the outline that stands in for it.

use std::fmt::{self, Display, Formatter};
use std::ops::RangeInclusive;

use anyhow::Result;
use serde::Serialize;

use super::Snapshot;
use crate::model::{SourceText, Symbol, SymbolKind};
use crate::store::Damaged;

/// Agents' own read tools cut a line here too.
const LINE_BYTES: usize = 2000;

#[derive(Debug, Serialize)]
pub struct Line {
    pub number: u32,
    pub text: String,
}

#[derive(Debug, Default, Serialize)]
#[serde(transparent)]
pub struct Lines(pub Vec<Line>);

impl Line {
    pub fn of(text: &SourceText, number: u32) -> Self {
        let whole = text.line(number);
        let (kept, cut) = whole.split_at(whole.floor_char_boundary(LINE_BYTES));
        let text =
            if cut.is_empty() { kept.to_owned() } else { format!("{kept}… [{} more bytes on this line]", cut.len()) };
        Self { number, text }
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
        self.0.iter().try_for_each(|Line { number, text }| writeln!(out, "{number}\t{text}"))
    }
}

impl Snapshot<'_> {
    /// A symbol's whole definition.
    pub(super) fn source_of(&self, symbol: &Symbol) -> Result<Lines> {
        let text = self.text(symbol.id.file().ok_or(Damaged)?)?;
        // A definition may end with its line's end, which is the start of the next.
        let last = if symbol.end.column == 0 { symbol.end.line.saturating_sub(1) } else { symbol.end.line };
        Ok(Lines::of(&text, symbol.start.line..=last.max(symbol.start.line).min(text.line_count())))
    }

    /// The signature of a symbol and of all that is in it, each indented by its depth and followed by its lines.
    pub(super) fn outline_of(&self, symbol: &Symbol) -> Result<Lines> {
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
                text: format!("{}{signature}{extent}", "  ".repeat(open.len())),
            });
            open.push(member);
        }
        Ok(Lines(lines))
    }

    /// What a file, module or type defines in its own file, in the order in which it is written.
    pub(super) fn contents_of(&self, symbol: &Symbol) -> Result<Vec<Symbol>> {
        let Some(file) = symbol.id.file().filter(|_| symbol.kind.is_container()) else { return Ok(Vec::new()) };
        let prefix = if symbol.kind == SymbolKind::File { String::new() } else { format!("{}.", symbol.qualified) };
        let mut contents = self.store.symbols_in(file)?;
        contents.retain(|member| member.kind != SymbolKind::File && member.qualified.starts_with(&prefix));
        contents.sort_by_key(|member| member.position);
        Ok(contents)
    }
}
