//! Positions in source text, and their conversion to the columns that editors and servers count.

pub mod accessors;
#[cfg(test)]
pub mod generated_page;
pub mod inflections;
pub mod naming;
pub mod nesting;
pub mod origins;
pub mod words;

use std::sync::OnceLock;

use serde::{Deserialize, Serialize};

use super::Origins;

/// A place in a file's decoded text. Lines start at 1; the column counts UTF-8 bytes from 0.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
pub struct Position {
    pub line: u32,
    pub column: u32,
}

/// What the other end of an LSP connection counts columns in.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum ColumnUnit {
    Utf8,
    #[default]
    Utf16,
}

/// Converts between offsets in a file's code and positions in the file.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct LineStarts {
    /// The byte offset at which each line of the file starts.
    starts: Vec<u32>,
    /// Present if the code was taken out of the file, and so has offsets of its own.
    origins: Option<Box<Origins>>,
}

impl LineStarts {
    pub fn of(text: &str) -> Self {
        let later = memchr::memchr_iter(b'\n', text.as_bytes()).map(|at| at as u32 + 1);
        Self { starts: std::iter::once(0).chain(later).collect(), origins: None }
    }

    /// The same lines, for the offsets of code that was taken out of the file.
    pub fn for_code(&self, origins: Origins) -> Self {
        Self { starts: self.starts.clone(), origins: Some(Box::new(origins)) }
    }

    /// How many bytes of the file stand for this many of the code.
    pub fn length(&self, offset: u32, length: u32) -> u32 {
        let Some(origins) = &self.origins else { return length };
        origins.end_in_file(offset + length).saturating_sub(origins.start_in_file(offset))
    }

    pub fn position(&self, offset: u32) -> Position {
        let offset = self.origins.as_ref().map_or(offset, |origins| origins.start_in_file(offset));
        let line = self.starts.partition_point(|&start| start <= offset).max(1);
        let start = self.starts.get(line - 1).copied().unwrap_or(0);
        Position { line: line as u32, column: offset - start }
    }

    pub fn offset(&self, position: Position) -> Option<u32> {
        let offset = self.starts.get(position.line.checked_sub(1)? as usize)?.checked_add(position.column)?;
        self.origins.as_ref().map_or(Some(offset), |origins| origins.in_code(offset))
    }
}

/// Decoded text whose lines all end in `\n`.
#[derive(Clone, Debug)]
pub struct SourceText {
    text: String,
    /// A text search reads many files of which it needs no line.
    lines: OnceLock<LineStarts>,
}

impl SourceText {
    /// CRLF and CR become LF, which moves no line and no column.
    pub fn new(mut text: String) -> Self {
        if memchr::memchr(b'\r', text.as_bytes()).is_some() {
            text = text.replace("\r\n", "\n").replace('\r', "\n");
        }
        Self { text, lines: OnceLock::new() }
    }

    pub fn as_str(&self) -> &str {
        &self.text
    }

    pub fn lines(&self) -> &LineStarts {
        self.lines.get_or_init(|| LineStarts::of(&self.text))
    }

    /// A final line end starts no further line.
    pub fn line_count(&self) -> u32 {
        self.lines().starts.len() as u32 - u32::from(self.text.is_empty() || self.text.ends_with('\n'))
    }

    /// A line without its ending; empty past the end of the text.
    pub fn line(&self, line: u32) -> &str {
        let start = |line| self.lines().offset(Position { line, column: 0 }).map(|start| start as usize);
        let end = start(line.saturating_add(1)).map_or(self.text.len(), |next| next.saturating_sub(1));
        start(line).map_or("", |start| &self.text[start..end])
    }

    /// The column of `position` as the other end counts it.
    pub fn column_in(&self, unit: ColumnUnit, position: Position) -> u32 {
        let line = self.line(position.line);
        let before = &line[..line.floor_char_boundary(position.column as usize)];
        match unit {
            ColumnUnit::Utf8 => before.len() as u32,
            ColumnUnit::Utf16 => before.encode_utf16().count() as u32,
        }
    }

    /// The position of a column that the other end counted. One past the line's end means its end.
    pub fn position_from(&self, unit: ColumnUnit, line: u32, column: u32) -> Position {
        let text = self.line(line);
        let bytes = match unit {
            ColumnUnit::Utf8 => text.floor_char_boundary(column as usize),
            ColumnUnit::Utf16 => {
                let mut counted = 0;
                let mut characters = text.char_indices();
                let found = characters.find(|(_, character)| {
                    counted += character.len_utf16() as u32;
                    counted > column
                });
                found.map_or(text.len(), |(at, _)| at)
            }
        };
        Position { line, column: bytes as u32 }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn columns_after_an_emoji_convert_both_ways() {
        let text = SourceText::new("first\r\n'😀'; run()\rlast".into());
        let run = Position { line: 2, column: 8 };
        assert_eq!(text.column_in(ColumnUnit::Utf16, run), 6);
        assert_eq!(text.column_in(ColumnUnit::Utf8, run), 8);
        assert_eq!(text.position_from(ColumnUnit::Utf16, 2, 6), run);
        assert_eq!(text.line(3), "last");
    }

    #[test]
    fn positions_outside_the_text_are_clamped() {
        let text = SourceText::new("é".into());
        assert_eq!(text.position_from(ColumnUnit::Utf8, 1, 1).column, 0);
        assert_eq!(text.position_from(ColumnUnit::Utf16, 1, 99).column, 2);
        assert_eq!(text.line(0), "");
        assert_eq!(text.line(7), "");
    }
}
