//! A symbol's verbatim source with line numbers, and the outline that stands in for it. A setting's value is never
//! read.

use anyhow::Result;
use serde::Serialize;

use super::{cells, members};
use crate::base::{Position, SourceText, Symbol, SymbolKind};
use crate::query::snapshot::{CellNumber, CodeLine, Snapshot};
use crate::store::DamageError;

/// A longer line is cut, as agents' own read tools cut it.
const MAX_LINE_BYTES: usize = 2000;
/// What a printed line takes besides its text and the further digits of its number: one digit, a tab and a newline.
const LINE_OVERHEAD_BYTES: usize = 3;

#[derive(Debug, Serialize)]
pub struct Line {
    pub number: u32,
    #[serde(skip_serializing_if = "CellNumber::is_none")]
    pub cell: CellNumber,
    pub text: String,
}

#[derive(Debug, Default, Serialize)]
#[serde(transparent)]
pub struct Lines(pub Vec<Line>);

impl Line {
    pub fn of(text: &SourceText, number: u32) -> Self {
        Self::new(number, CellNumber::default(), text.line(number))
    }

    pub fn new(number: u32, cell: CellNumber, whole: &str) -> Self {
        let (kept, cut) = whole.split_at(whole.floor_char_boundary(MAX_LINE_BYTES));
        let text =
            if cut.is_empty() { kept.to_owned() } else { format!("{kept}… [{} more bytes on this line]", cut.len()) };
        Self { number, cell, text }
    }

    /// Whether only its start is given.
    pub fn is_cut(&self) -> bool {
        self.text.len() > MAX_LINE_BYTES
    }

    /// How much of an answer it takes.
    pub fn bytes(&self) -> usize {
        self.number.max(1).ilog10() as usize + self.text.len() + LINE_OVERHEAD_BYTES
    }
}

impl From<CodeLine<'_>> for Line {
    fn from(line: CodeLine) -> Self {
        Self::new(line.number, line.cell, line.text)
    }
}

impl Lines {
    pub fn of(text: &SourceText, numbers: impl IntoIterator<Item = u32>) -> Self {
        Self(numbers.into_iter().map(|number| Line::of(text, number)).collect())
    }

    pub fn has(&self, number: u32) -> bool {
        self.0.binary_search_by_key(&number, |line| line.number).is_ok()
    }

    pub fn bytes(&self) -> usize {
        self.0.iter().map(Line::bytes).sum()
    }
}

/// A symbol's whole definition. Of a setting, only names are given.
pub fn text_of(snapshot: &Snapshot, symbol: &Symbol) -> Result<Lines> {
    if symbol.kind == SymbolKind::Setting {
        return names_below(snapshot, symbol);
    }
    let file = symbol.id.file().ok_or(DamageError)?;
    let (text, cells) = (snapshot.text(file)?, snapshot.notebook(file)?);
    if let Some(cells) = cells.as_ref().filter(|cells| cells.is_encoded()) {
        return Ok(Lines(cells.lines_in(symbol.start..symbol.end).map(Line::from).collect()));
    }
    let mut lines = Lines::of(&text, symbol.start.line..=symbol.last_line().min(text.line_count()));
    if let Some(cells) = cells {
        lines.0.iter_mut().for_each(|line| line.cell = cells.at(Position { line: line.number, column: 0 }));
    }
    Ok(lines)
}

/// The lines from `first` up to a definition, which hold its comment.
pub fn lines_above(snapshot: &Snapshot, symbol: &Symbol, first: u32) -> Result<Lines> {
    let file = symbol.id.file().ok_or(DamageError)?;
    let above = Position { line: first, column: 0 }..Position { column: 0, ..symbol.start };
    Ok(match snapshot.notebook(file)?.filter(|cells| cells.is_encoded()) {
        Some(cells) => Lines(cells.lines_in(above).map(Line::from).collect()),
        None => Lines::of(&*snapshot.text(file)?, first..symbol.start.line),
    })
}

/// The signature of a symbol and of all that is in it, each indented by its depth and followed by its lines.
pub fn outline_of(snapshot: &Snapshot, symbol: &Symbol) -> Result<Lines> {
    let contents = members::contents_of(snapshot, symbol)?;
    let mut open: Vec<&Symbol> = Vec::new();
    let mut lines = Vec::new();
    for member in std::iter::once(symbol).filter(|symbol| symbol.kind != SymbolKind::File).chain(&contents) {
        open.retain(|outer| member.container().starts_with(&format!("{}.", outer.qualified)));
        let (first, last) = (member.start.line, member.end.line);
        let extent = if first == last { String::new() } else { format!("  (lines {first}-{last})") };
        let signature = if member.signature.is_empty() { &member.name } else { &member.signature };
        lines.push(Line {
            number: member.position.line,
            cell: cells::of_symbol(snapshot, member)?,
            text: format!("{}{signature}{extent}", "  ".repeat(open.len())),
        });
        open.push(member);
    }
    Ok(Lines(lines))
}

/// The dotted names of a key and of those below it.
fn names_below(snapshot: &Snapshot, key: &Symbol) -> Result<Lines> {
    let prefix = format!("{}.", key.qualified);
    let all = snapshot.store.settings_in(key.id.file().ok_or(DamageError)?)?.into_iter();
    let below = all.filter(|other| other.id == key.id || key.encloses(other) && other.qualified.starts_with(&prefix));
    Ok(Lines(
        below.map(|key| Line { number: key.position.line, cell: CellNumber::default(), text: key.qualified }).collect(),
    ))
}
