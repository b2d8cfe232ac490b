//! The text form of the lines that match a pattern.

use std::fmt::{self, Display, Formatter};

use super::TextMatches;
use crate::query::answer::{Occurrence, counted, write_excerpts};

impl Display for TextMatches {
    fn fmt(&self, out: &mut Formatter) -> fmt::Result {
        self.write_list(if self.lines.total == 1 { "matches" } else { "match" }, out)?;
        if !self.definitions.is_empty() {
            writeln!(out)?;
            write_excerpts(&self.definitions, out)?;
        }
        self.passages.iter().try_for_each(|passage| write!(out, "\n{passage}"))
    }
}

impl TextMatches {
    /// `verb` says what the lines do, after their number.
    pub fn write_list(&self, verb: &str, out: &mut Formatter) -> fmt::Result {
        let tests =
            if self.in_tests > 0 { format!(", {} of them in test files", self.in_tests) } else { String::new() };
        let shown = self.is_shown_elsewhere.iter().filter(|&&is_shown| is_shown).count();
        write!(out, "{} in {} {verb}{tests}", counted(self.lines.total, "line"), counted(self.files, "file"))?;
        match shown {
            0 => writeln!(out, ":")?,
            _ if shown == self.lines.total => writeln!(out, ".")?,
            _ => writeln!(out, ". Besides the {shown} shown with their code:")?,
        }
        self.write_lines(out)?;
        self.lines.write_rest(out)
    }

    fn write_lines(&self, out: &mut Formatter) -> fmt::Result {
        let is_listed = |&(at, _): &(usize, _)| self.is_shown_elsewhere.get(at) != Some(&true);
        let mut previous: Option<&Occurrence> = None;
        for (_, found @ Occurrence { file, line, cell, within, source, extent, .. }) in
            self.lines.items.iter().enumerate().filter(is_listed)
        {
            let before = previous.replace(found).filter(|before| before.file == *file);
            if before.is_none() {
                writeln!(out, "  {file}")?;
            }
            // A symbol is named at its first line, and its other lines are indented below that.
            match within.as_ref().zip(*extent) {
                Some(_) if before.is_some_and(|before| (&before.within, before.extent) == (within, *extent)) => {
                    writeln!(out, "      {line}{cell}: {source}")?;
                }
                Some((within, [first, last])) if first < last => {
                    writeln!(out, "    {line}{cell} {within} ({first}-{last}): {source}")?;
                }
                Some((within, _)) => writeln!(out, "    {line}{cell} {within}: {source}")?,
                None => writeln!(out, "    {line}{cell}: {source}")?,
            }
        }
        Ok(())
    }
}
