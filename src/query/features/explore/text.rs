//! The text form of an exploration.

use std::fmt::{self, Display, Formatter};

use super::Exploration;
use super::texts::Mentions;
use super::words::{FileMatch, Place};
use crate::query::answer::{Definition, List, clip, joined, write_excerpts};
use crate::query::snapshot::CellNumber;

impl Display for Exploration {
    fn fmt(&self, out: &mut Formatter) -> fmt::Result {
        if !self.files.is_empty() {
            writeln!(out, "The files that match best:")?;
            self.files.iter().try_for_each(|file| write!(out, "{file}"))?;
            writeln!(out)?;
        }
        // Among many names, a single call is plain from the source and the lists of callers.
        let is_told = |calls: usize| calls > 1 || self.paths.len() == 1 && self.definitions.len() <= 2;
        self.paths.iter().filter(|path| is_told(path.0.len())).try_for_each(|path| writeln!(out, "{path}"))?;
        self.mentions.iter().try_for_each(|mentions| writeln!(out, "{mentions}"))?;
        if !self.definitions.is_empty() {
            write_excerpts(&self.definitions, out)?;
            writeln!(out)?;
        }
        self.passages.iter().try_for_each(|passage| writeln!(out, "{passage}"))?;
        write_definitions("The documents name:", &self.documented, out)?;
        write_definitions("Left out, to be read by name or with a higher limit:", &self.left_out, out)?;
        write_definitions("Others of these names, which seem less related:", &self.namesakes, out)?;
        match &self.matches {
            Some(matches) if matches.lines.is_empty() => writeln!(out, "No line matches the pattern."),
            Some(matches) => write!(out, "The pattern: {matches}"),
            None => Ok(()),
        }
    }
}

impl Display for FileMatch {
    fn fmt(&self, out: &mut Formatter) -> fmt::Result {
        let places = self.places.iter().map(|Place { qualified, line }| match qualified {
            Some(qualified) => format!("{line} {}", clip(qualified, 0)),
            None => line.to_string(),
        });
        writeln!(out, "  {}: {}", self.file, joined(places))
    }
}

impl Display for Mentions {
    fn fmt(&self, out: &mut Formatter) -> fmt::Result {
        let verb = match (self.text.as_str(), self.matches.lines.total) {
            ("", _) => "could have made this message".to_owned(),
            (text, 1) => format!("has the text `{text}`"),
            (text, _) => format!("have the text `{text}`"),
        };
        self.matches.write_list(&verb, out)
    }
}

fn write_definitions(heading: &str, list: &List<Definition>, out: &mut Formatter) -> fmt::Result {
    if list.is_empty() {
        return Ok(());
    }
    writeln!(out, "{heading}")?;
    for symbol in &list.items {
        let without_cell = Definition { cell: CellNumber::default(), ..symbol.clone() };
        writeln!(out, "  {without_cell}-{}{}", symbol.end_line, symbol.cell)?;
    }
    match list.total - list.items.len() {
        0 => Ok(()),
        more => writeln!(out, "  and {more} more"),
    }
}
