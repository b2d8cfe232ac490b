//! The text form of the parts that answers share.

use std::fmt::{self, Display, Formatter};

use super::envelope::Answer;
use super::listing::Listing;
use super::page::List;
use super::places::{Access, Definition, Site, WiringLocation};
use super::wording::clip;
use crate::base::{Evidence, Role, SymbolKind, Via};
use crate::query::lookup::source::{Line, Lines};
use crate::query::snapshot::CellNumber;

impl<T: Display> Display for Answer<T> {
    fn fmt(&self, out: &mut Formatter) -> fmt::Result {
        if !self.is_found() {
            let near = if self.near.is_empty() { "" } else { " Near matches:" };
            match &self.reason {
                Some(reason) => writeln!(out, "{reason}{near}")?,
                None if self.is_all_hidden() => writeln!(out, "The filters hide all that was found.")?,
                None => writeln!(out, "Nothing in the index is named `{}`.{near}", clip(&self.query, 0))?,
            }
            self.near.iter().try_for_each(|near| writeln!(out, "  {near}"))?;
        }
        for (at, found) in self.matches.iter().enumerate() {
            write!(out, "{}{found}", if at > 0 { "\n" } else { "" })?;
        }
        self.occurrences.iter().try_for_each(|occurrences| occurrences.fmt(out))?;
        self.notes.iter().try_for_each(|note| writeln!(out, "Note: {note}"))
    }
}

impl Display for Definition {
    fn fmt(&self, out: &mut Formatter) -> fmt::Result {
        match self.kind {
            kind if self.file.is_root() => write!(out, "{} ({kind} of a library)", self.qualified),
            SymbolKind::File => write!(out, "{} (file)", self.file),
            kind => write!(out, "{} ({kind}) {}:{}{}", self.qualified, self.file, self.line, self.cell),
        }
    }
}

impl Display for Listing<Site> {
    fn fmt(&self, out: &mut Formatter) -> fmt::Result {
        self.write_sites(out)?;
        self.write_rest(out)
    }
}

impl Display for List<Site> {
    fn fmt(&self, out: &mut Formatter) -> fmt::Result {
        self.write_sites(out)?;
        self.write_rest(out)
    }
}

impl List<Site> {
    fn write_sites(&self, out: &mut Formatter) -> fmt::Result {
        for (at, site) in self.items.iter().enumerate() {
            let previous = at.checked_sub(1).map(|before| &self.items[before]);
            if !previous.is_some_and(|previous| previous.reads_as(site)) {
                site.write(previous, &site.within, out)?;
            }
        }
        Ok(())
    }
}

impl Site {
    /// Whether the two would be written as the same line.
    pub fn reads_as(&self, other: &Self) -> bool {
        let key = |it: &Self| (it.line, it.cell, it.access, marks(Some(it.role), it.via, it.evidence));
        (&self.file, &self.within, &self.source, key(self)) == (&other.file, &other.within, &other.source, key(other))
    }

    /// Writes the file's name if `previous` is in another, and then the site's line.
    pub fn write(&self, previous: Option<&Self>, label: &str, out: &mut Formatter) -> fmt::Result {
        if previous.is_none_or(|previous| previous.file != self.file) {
            writeln!(out, "  {}", self.file)?;
        }
        let label = if label == self.file.as_str() { String::new() } else { format!(" {label}") };
        let write = if self.access == Some(Access::Write) { " [write]" } else { "" };
        let marks = marks(Some(self.role), self.via, self.evidence) + write;
        let wiring = self
            .wired_at
            .as_ref()
            .map(|WiringLocation { file, line, cell }| format!(" (wired at {file}:{line}{cell})"));
        writeln!(out, "    {}{}{label}{marks}{}: {}", self.line, self.cell, wiring.unwrap_or_default(), self.source)
    }
}

/// What sets an edge apart from a certain, direct one, as ` [dispatch, inferred]`.
pub fn marks(role: Option<Role>, via: Via, evidence: Evidence) -> String {
    let marks = [
        role.filter(|role| matches!(role, Role::Import | Role::Supertype | Role::Declaration)).map(Role::as_str),
        (via != Via::Direct).then_some(via.as_str()),
        evidence.is_guess().then_some(evidence.as_str()),
    ];
    let marks = marks.into_iter().flatten().collect::<Vec<_>>().join(", ");
    if marks.is_empty() { marks } else { format!(" [{marks}]") }
}

impl<T> List<T> {
    /// Writes a line on what the page leaves out, if anything.
    pub fn write_rest(&self, out: &mut Formatter) -> fmt::Result {
        self.rest().map_or(Ok(()), |rest| writeln!(out, "  ({rest})"))
    }
}

impl Display for Lines {
    fn fmt(&self, out: &mut Formatter) -> fmt::Result {
        write_lines(self, &[], out)
    }
}

/// Each of the `gaps`, a first and a last line, is announced in its place.
pub fn write_lines(lines: &Lines, gaps: &[[u32; 2]], out: &mut Formatter) -> fmt::Result {
    let (mut current, mut gaps) = (CellNumber::default(), gaps.iter().peekable());
    let announce = |[first, last]: &[u32; 2], out: &mut Formatter| writeln!(out, "… {first}-{last} not shown");
    for Line { number, cell, text } in &lines.0 {
        gaps.next_if(|[first, _]| first < number).map_or(Ok(()), |gap| announce(gap, out))?;
        if std::mem::replace(&mut current, *cell) != *cell {
            writeln!(out, "{}", cell.to_string().trim_start())?;
        }
        writeln!(out, "{number}\t{text}")?;
    }
    gaps.try_for_each(|gap| announce(gap, out))
}

/// Follows a line's number.
impl Display for CellNumber {
    fn fmt(&self, out: &mut Formatter) -> fmt::Result {
        self.0.map_or(Ok(()), |number| write!(out, " [cell {number}]"))
    }
}
