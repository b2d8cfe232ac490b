//! The parts that answers share, and their text form.

use std::fmt::{self, Display, Formatter};

use anyhow::Result;
use serde::{Deserialize, Serialize};

use super::{Cell, Snapshot};
use crate::base::{Evidence, Role, Symbol, SymbolId, SymbolKind, Use, Via};

/// Numbered code takes more tokens than prose, so this is on the safe side.
pub const BYTES_PER_TOKEN: usize = 3;
/// An ambiguous name is answered for this many of its matches.
const MATCHES_ANSWERED: usize = 20;
/// A longer line is shown only around its site.
const SOURCE_BYTES: usize = 200;

/// Which part of each list to show.
#[derive(Clone, Copy, Debug)]
pub struct Page {
    pub limit: usize,
    pub offset: usize,
    /// The caller gave the limit, and so has asked for an answer of any size.
    pub is_chosen: bool,
}

impl Page {
    pub const DEFAULT_LIMIT: usize = 20;
    pub const ANSWER_BYTES: usize = 8000 * BYTES_PER_TOKEN;

    pub fn new(limit: Option<usize>, offset: Option<usize>) -> Self {
        Self { limit: limit.unwrap_or(Self::DEFAULT_LIMIT), offset: offset.unwrap_or(0), is_chosen: limit.is_some() }
    }

    /// Describes the items on the page, and only counts the others.
    pub fn of<I, T>(self, all: &[I], describe: impl FnMut(&I) -> Result<T>) -> Result<List<T>> {
        let items = all.iter().skip(self.offset).take(self.limit).map(describe).collect::<Result<_>>()?;
        Ok(List { total: all.len(), offset: self.offset, items })
    }
}

#[derive(Debug, Serialize, Deserialize)]
pub struct List<T> {
    pub total: usize,
    pub offset: usize,
    pub items: Vec<T>,
}

impl<T> List<T> {
    /// Says what the page leaves out, and how to get it.
    pub fn rest(&self) -> Option<String> {
        let (first, end) = (self.offset.saturating_add(1), self.offset.saturating_add(self.items.len()));
        Some(match (self.items.len(), self.total) {
            (shown, total) if shown == total => return None,
            (0, total) => format!("none of the {total} is on this page; use a lower offset or a higher limit"),
            (_, total) if end < total => {
                format!("{first}-{end} of {total}; offset {end} gives the next, limit {total} all")
            }
            (_, total) => format!("{first}-{end} of {total}"),
        })
    }

    pub fn write_rest(&self, out: &mut Formatter) -> fmt::Result {
        self.rest().map_or(Ok(()), |rest| writeln!(out, "  ({rest})"))
    }
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Definition {
    pub name: String,
    pub qualified: String,
    pub kind: SymbolKind,
    pub file: String,
    pub line: u32,
    pub end_line: u32,
    #[serde(default, skip_serializing_if = "Cell::is_none")]
    pub cell: Cell,
    pub signature: String,
    pub doc: String,
}

impl Display for Definition {
    fn fmt(&self, out: &mut Formatter) -> fmt::Result {
        match self.kind {
            SymbolKind::File => write!(out, "{} (file)", self.file),
            kind => write!(out, "{} ({kind}) {}:{}{}", self.qualified, self.file, self.line, self.cell),
        }
    }
}

/// One use, with its line of source.
#[derive(Debug, Serialize)]
pub struct Site {
    pub file: String,
    pub line: u32,
    #[serde(skip_serializing_if = "Cell::is_none")]
    pub cell: Cell,
    /// Counts characters, from 1. In a notebook, they are those of the decoded line.
    pub column: u32,
    /// The qualified name of the symbol around the site.
    pub within: String,
    pub source: String,
    pub role: Role,
    pub via: Via,
    pub evidence: Evidence,
    /// For a callback, where its target was handed over.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub wired_at: Option<Place>,
}

#[derive(Debug, Serialize)]
pub struct Place {
    pub file: String,
    pub line: u32,
    #[serde(skip_serializing_if = "Cell::is_none")]
    pub cell: Cell,
}

impl Site {
    /// Writes the file's name if `previous` is in another, and then the site's line.
    pub fn write(&self, previous: Option<&Self>, label: &str, out: &mut Formatter) -> fmt::Result {
        if previous.is_none_or(|previous| previous.file != self.file) {
            writeln!(out, "  {}", self.file)?;
        }
        let label = if label == self.file { String::new() } else { format!(" {label}") };
        let marks = marks(Some(self.role), self.via, self.evidence);
        let wiring =
            self.wired_at.as_ref().map(|Place { file, line, cell }| format!(" (wired at {file}:{line}{cell})"));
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

impl Display for List<Site> {
    fn fmt(&self, out: &mut Formatter) -> fmt::Result {
        for (at, site) in self.items.iter().enumerate() {
            site.write(at.checked_sub(1).map(|before| &self.items[before]), &site.within, out)?;
        }
        self.write_rest(out)
    }
}

/// What a question about a name gives: one result for each thing so named, or else what is named alike.
#[derive(Debug, Serialize)]
pub struct Answer<T> {
    pub query: String,
    /// How many things have the name. `matches` may hold fewer.
    pub total: usize,
    pub matches: Vec<T>,
    /// Why there is no match, if not because the name is unknown.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub reason: Option<String>,
    pub near: Vec<Definition>,
    /// What the answer does not know.
    pub notes: Vec<String>,
}

impl<T> Answer<T> {
    pub fn new(query: &str, total: usize, matches: Vec<T>) -> Self {
        Self { query: query.to_owned(), total, matches, reason: None, near: Vec::new(), notes: Vec::new() }
    }

    pub fn declined(query: &str, reason: String) -> Self {
        Self { reason: Some(reason), ..Self::new(query, 0, Vec::new()) }
    }

    pub fn is_found(&self) -> bool {
        self.total > 0
    }
}

impl<T: Display> Display for Answer<T> {
    fn fmt(&self, out: &mut Formatter) -> fmt::Result {
        if !self.is_found() {
            let near = if self.near.is_empty() { "" } else { " Near matches:" };
            match &self.reason {
                Some(reason) => writeln!(out, "{reason}{near}")?,
                None => writeln!(out, "Nothing in the index is named `{}`.{near}", excerpt(&self.query, 0))?,
            }
            self.near.iter().try_for_each(|near| writeln!(out, "  {near}"))?;
        }
        for (at, found) in self.matches.iter().enumerate() {
            write!(out, "{}{found}", if at > 0 { "\n" } else { "" })?;
        }
        self.notes.iter().try_for_each(|note| writeln!(out, "Note: {note}"))
    }
}

impl Snapshot<'_> {
    /// Answers a question for each thing that `query` names. Unless the caller chose the limit, lists are shortened
    /// and then matches left out until the answer fits.
    pub fn answer_each<S, T: Display>(
        &self,
        query: &str,
        subjects: &[S],
        page: Page,
        answer: impl Fn(&S, Page) -> Result<T>,
    ) -> Result<Answer<T>> {
        const BUDGET: usize = Page::ANSWER_BYTES - 1500;
        const MIN_LIST: usize = 3;
        let all = |page| {
            subjects.iter().take(MATCHES_ANSWERED).map(|subject| answer(subject, page)).collect::<Result<Vec<_>>>()
        };
        let mut matches = all(page)?;
        let bytes: usize = matches.iter().map(|found| found.to_string().len()).sum();
        if bytes > BUDGET && !page.is_chosen {
            matches = all(Page { limit: (page.limit * BUDGET / bytes * 4 / 5).max(MIN_LIST), ..page })?;
            let mut spent = 0;
            let fitting = matches.iter().take_while(|found| {
                spent += found.to_string().len();
                spent <= BUDGET
            });
            matches.truncate(fitting.count().max(1));
        }
        let (total, answered) = (subjects.len(), matches.len());
        let mut whole = self.answer(query, total, matches)?;
        if answered < total {
            whole.notes.insert(
                0,
                format!("{answered} of {total} matches are answered; qualify the name, or give more of a path."),
            );
        }
        Ok(whole)
    }

    pub fn answer<T>(&self, query: &str, total: usize, matches: Vec<T>) -> Result<Answer<T>> {
        let reason = if total == 0 { self.why_not_code(query)? } else { None };
        let near = if total == 0 { self.near(query)? } else { Vec::new() };
        let near = near.iter().map(|symbol| self.definition(symbol)).collect::<Result<_>>()?;
        Ok(Answer { reason, near, notes: self.caveats()?, ..Answer::new(query, total, matches) })
    }

    pub fn definition(&self, symbol: &Symbol) -> Result<Definition> {
        Ok(Definition {
            name: symbol.name.clone(),
            qualified: symbol.qualified.clone(),
            kind: symbol.kind,
            file: self.file_of(symbol.id)?.path.clone(),
            line: symbol.position.line,
            end_line: symbol.end.line,
            cell: self.cell_of(symbol)?,
            signature: symbol.signature.clone(),
            doc: symbol.doc.clone(),
        })
    }

    pub fn definition_of(&self, id: SymbolId) -> Result<Definition> {
        self.definition(&*self.symbol(id)?)
    }

    pub fn site(&self, found: &Use) -> Result<Site> {
        let text = found.caller.file().map(|file| self.text(file)).transpose()?;
        let line = text.as_ref().map_or("", |text| text.line(found.position.line));
        let cells = found.caller.file().map(|file| self.cells_of(file)).transpose()?.flatten();
        let decoded = cells.as_ref().filter(|cells| cells.is_encoded()).and_then(|cells| cells.line_at(found.position));
        let (line, column) = decoded.unwrap_or((line, found.position.column as usize));
        let column = line.floor_char_boundary(column);
        Ok(Site {
            file: self.file_of(found.caller)?.path.clone(),
            line: found.position.line,
            cell: self.cell_at(found.caller, found.position)?,
            column: line[..column].chars().count() as u32 + 1,
            within: self.symbol(found.caller)?.qualified.clone(),
            source: excerpt(line, column),
            role: found.role,
            via: found.via,
            evidence: found.evidence,
            wired_at: found.wiring.map(|wiring| self.place_of_wiring(wiring, found.target)).transpose()?,
        })
    }

    /// Where `wiring` names `target` without calling it, or else where it starts.
    fn place_of_wiring(&self, wiring: SymbolId, target: SymbolId) -> Result<Place> {
        let mention =
            self.store.uses_by(wiring)?.into_iter().find(|site| site.target == target && site.role == Role::Reference);
        let position = match mention {
            Some(mention) => mention.position,
            None => self.symbol(wiring)?.start,
        };
        Ok(Place {
            file: self.file_of(wiring)?.path.clone(),
            line: position.line,
            cell: self.cell_at(wiring, position)?,
        })
    }

    /// Puts uses in the order in which answers list them.
    pub fn sort(&self, uses: &mut [Use]) -> Result<()> {
        let mut keyed =
            uses.iter().map(|found| Ok((self.file_of(found.caller)?, *found))).collect::<Result<Vec<_>>>()?;
        keyed.sort_by(|(a, x), (b, y)| {
            let by_file = if std::rc::Rc::ptr_eq(a, b) { std::cmp::Ordering::Equal } else { a.cmp(b) };
            by_file.then_with(|| (x.position, x.via, x.target.key()).cmp(&(y.position, y.via, y.target.key())))
        });
        uses.iter_mut().zip(keyed).for_each(|(slot, (_, found))| *slot = found);
        Ok(())
    }

    pub fn sites(&self, mut uses: Vec<Use>, page: Page) -> Result<List<Site>> {
        self.sort(&mut uses)?;
        page.of(&uses, |found| self.site(found))
    }
}

/// A line, or the part around `column` of one that is too long to show.
pub fn excerpt(line: &str, column: usize) -> String {
    if line.trim().len() <= SOURCE_BYTES {
        return line.trim().to_owned();
    }
    let start = line.floor_char_boundary(column.saturating_sub(SOURCE_BYTES / 2));
    let end = line.floor_char_boundary(start + SOURCE_BYTES);
    let cut = |rest: &str| if rest.trim().is_empty() { "" } else { "…" };
    format!("{}{}{}", cut(&line[..start]), line[start..end].trim(), cut(&line[end..]))
}

/// "1 call", "2 calls".
pub fn counted(count: usize, noun: &str) -> String {
    format!("{count} {noun}{}", if count == 1 { "" } else { "s" })
}
