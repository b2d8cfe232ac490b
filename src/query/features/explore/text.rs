//! The text form of an exploration.

use std::fmt::{self, Display, Formatter};

use super::question::MatchReason;
use super::{Excerpt, Exploration, Neighbour};
use crate::base::SymbolKind;
use crate::query::answer::{Definition, List, counted, marks};
use crate::query::snapshot::CellNumber;

impl Display for Exploration {
    fn fmt(&self, out: &mut Formatter) -> fmt::Result {
        self.paths.iter().try_for_each(|path| writeln!(out, "{path}"))?;
        self.definitions.iter().try_for_each(|excerpt| writeln!(out, "{excerpt}"))?;
        let List { total, items, .. } = &self.left_out;
        if *total > 0 {
            writeln!(out, "Left out, to be read by name or with a higher limit:")?;
            for symbol in items {
                let without_cell = Definition { cell: CellNumber::default(), ..symbol.clone() };
                writeln!(out, "  {without_cell}-{}{}", symbol.end_line, symbol.cell)?;
            }
        }
        match total - items.len() {
            0 => Ok(()),
            more => writeln!(out, "  and {}", counted(more, "weaker result")),
        }
    }
}

impl Display for Excerpt {
    fn fmt(&self, out: &mut Formatter) -> fmt::Result {
        let reason = if self.reason == MatchReason::Words { " [by words]" } else { "" };
        let form = match self.symbol.kind {
            SymbolKind::Setting => ", without values",
            _ if self.is_outline => ", in outline",
            _ => "",
        };
        writeln!(out, "{}{form}{reason}", self.symbol)?;
        if !self.lines.0.iter().any(|line| line.text.contains(self.symbol.doc.trim_end_matches('…'))) {
            writeln!(out, "  {}", self.symbol.doc)?;
        }
        write!(out, "{}", self.lines)?;
        let is_named_only = self.symbol.kind.is_data() || self.symbol.kind.is_type();
        match self.callers.total {
            0 if matches!(self.symbol.kind, SymbolKind::Module | SymbolKind::Setting) => {}
            0 => writeln!(out, "No known {}.", if is_named_only { "uses" } else { "callers" })?,
            _ => self.write_neighbours(if is_named_only { "Used by" } else { "Called by" }, &self.callers, out)?,
        }
        if self.possible_callers > 0 {
            writeln!(out, "Possibly also {} of this name.", counted(self.possible_callers, "unresolved call"))?;
        }
        if self.callees.total > 0 { self.write_neighbours("Calls", &self.callees, out) } else { Ok(()) }
    }
}

impl Excerpt {
    fn write_neighbours(&self, heading: &str, neighbours: &List<Neighbour>, out: &mut Formatter) -> fmt::Result {
        let each = neighbours.items.iter().map(|Neighbour { qualified, file, line, cell, via, evidence }| {
            let place = if *file == self.symbol.file { format!("line {line}") } else { format!("{file}:{line}") };
            let name = if qualified == file.as_str() { "top level" } else { qualified };
            format!("{name} ({place}{cell}){}", marks(None, *via, *evidence))
        });
        write!(out, "{heading} {}", each.collect::<Vec<_>>().join(", "))?;
        match neighbours.total - neighbours.items.len() {
            0 => writeln!(out),
            more => writeln!(out, " and {more} more"),
        }
    }
}
