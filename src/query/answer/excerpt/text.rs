//! The text form of an excerpt and of a passage.

use std::fmt::{self, Display, Formatter};

use super::neighbours::{Neighbour, Neighbours};
use super::{Excerpt, MatchReason, Passage, Told};
use crate::base::SymbolKind;
use crate::query::answer::page::List;
use crate::query::answer::places::Definition;
use crate::query::answer::text::{marks, write_lines};
use crate::query::answer::wording::{counted, joined};

/// With a blank line between them. A file's folders are named only at the first of its excerpts in a row.
pub fn write_excerpts(excerpts: &[Excerpt], out: &mut Formatter) -> fmt::Result {
    let mut previous = None;
    for excerpt in excerpts {
        previous.map_or(Ok(()), |_| writeln!(out))?;
        let file = &excerpt.symbol.file;
        let shown = if previous.replace(file) == Some(file) { file.file_name().into() } else { file.clone() };
        excerpt.write(&Definition { file: shown, ..excerpt.symbol.clone() }, out)?;
    }
    Ok(())
}

impl Display for Excerpt {
    fn fmt(&self, out: &mut Formatter) -> fmt::Result {
        self.write(&self.symbol, out)
    }
}

impl Excerpt {
    fn write(&self, heading: &Definition, out: &mut Formatter) -> fmt::Result {
        let form = match self.symbol.kind {
            SymbolKind::Setting => ", without values",
            _ if self.is_outline && !self.is_shown_elsewhere => ", in outline",
            _ => "",
        };
        let lines = format!("line{} {}", if self.at.len() == 1 { "" } else { "s" }, joined(&self.at));
        let reason = match self.reason {
            MatchReason::Words => " [by words]".to_owned(),
            MatchReason::Meaning => " [by meaning]".to_owned(),
            MatchReason::Frame if self.at.is_empty() => " [frame]".to_owned(),
            MatchReason::Frame => format!(" [frame at {lines}]"),
            MatchReason::Text => format!(" [match: {}]", joined(&self.at)),
            _ => String::new(),
        };
        writeln!(out, "{heading}{form}{reason}")?;
        if !self.is_shown_elsewhere {
            let has_doc = self.lines.0.iter().any(|line| line.text.contains(self.symbol.doc.trim_end_matches('…')));
            if !has_doc && self.reason != MatchReason::Text {
                writeln!(out, "  {}", self.symbol.doc)?;
            }
            write_lines(&self.lines, &self.omitted, out)?;
        }
        self.neighbours
            .iter()
            .filter(|_| self.told != Told::Nothing)
            .try_for_each(|neighbours| self.write_neighbours(neighbours, out))
    }

    fn write_neighbours(&self, neighbours: &Neighbours, out: &mut Formatter) -> fmt::Result {
        let Neighbours { callers, further_tests, hidden_calls, possible_callers, possible, callees } = neighbours;
        let is_named_only = self.symbol.kind.is_data() || self.symbol.kind.is_type();
        match callers.items.first() {
            None if matches!(self.symbol.kind, SymbolKind::Module | SymbolKind::Setting) => {}
            None if *hidden_calls > 0 => {
                writeln!(out, "Used in {}, which the filters hide.", counted(*hidden_calls, "place"))?
            }
            None => writeln!(out, "No known {}.", if is_named_only { "uses" } else { "callers" })?,
            Some(first) if first.is_passing => {
                self.write_list("No known callers. Passed by", callers, *further_tests, out)?
            }
            Some(_) => {
                self.write_list(if is_named_only { "Used by" } else { "Called by" }, callers, *further_tests, out)?
            }
        }
        if *possible_callers > 0 {
            write!(out, "Possibly also {} of this name", counted(*possible_callers, "unresolved call"))?;
            match (possible.len(), possible_callers - possible.len()) {
                (0, _) => writeln!(out, "."),
                (_, 0) => writeln!(out, ", in {}", self.places(possible)),
                (_, more) => writeln!(out, ", in {} and {more} more", self.places(possible)),
            }?;
        }
        if callees.total > 0 && self.told == Told::All { self.write_list("Calls", callees, 0, out) } else { Ok(()) }
    }

    fn places(&self, neighbours: &[Neighbour]) -> String {
        let mut previous = &self.symbol.file;
        let each =
            neighbours.iter().map(|Neighbour { qualified, file, line, cell, via, evidence, is_shown, .. }| {
                let name = if qualified == file.as_str() { "top level" } else { qualified };
                let place = match is_shown {
                    true => String::new(),
                    false if *file == self.symbol.file => format!(" (line {line}{cell})"),
                    false if std::mem::replace(&mut previous, file) == file => {
                        format!(" ({}:{line}{cell})", file.file_name())
                    }
                    false => format!(" ({file}:{line}{cell})"),
                };
                format!("{name}{place}{}", marks(None, *via, *evidence))
            });
        joined(each)
    }

    fn write_list(&self, heading: &str, list: &List<Neighbour>, tests: usize, out: &mut Formatter) -> fmt::Result {
        write!(out, "{heading} {}", self.places(&list.items))?;
        match (list.total - list.items.len(), tests) {
            (0, _) => writeln!(out),
            (more, 0) => writeln!(out, " and {more} more"),
            (more, _) if more == tests => writeln!(out, " and {more} more in tests"),
            (more, _) => writeln!(out, " and {more} more, {tests} of them in tests"),
        }
    }
}

impl Display for Passage {
    fn fmt(&self, out: &mut Formatter) -> fmt::Result {
        writeln!(out, "{}{}", self.file, if self.is_whole_file { ", whole" } else { "" })?;
        let pairs = self.lines.0.windows(2).filter(|pair| pair[0].number + 1 < pair[1].number);
        let gaps: Vec<_> = pairs.map(|pair| [pair[0].number + 1, pair[1].number - 1]).collect();
        write_lines(&self.lines, if self.is_whole_file { &[] } else { &gaps }, out)
    }
}
