//! A definition with its source and its neighbours in the graph, cut to the room that an answer has for it.

mod cut;
mod neighbours;
mod support;
mod text;

use std::rc::Rc;

use anyhow::Result;
use serde::Serialize;

use super::places::Definition;
use crate::base::{RelPathBuf, Symbol, SymbolId, SymbolKind};
use crate::query::lookup::members::{self, is_callable};
use crate::query::lookup::source::{self, Lines};
use crate::query::occurrences::Hit;
use crate::query::snapshot::Snapshot;
pub use cut::Focus;
pub use neighbours::Neighbours;
pub use support::{Shown, Support};
pub use text::write_excerpts;

/// A longer type or file is given as an outline, which leaves room for other definitions.
const MAX_WHOLE_TYPE_BYTES: usize = 2500;
/// The same for one that was asked for by name.
const MAX_NAMED_TYPE_BYTES: usize = 6000;
/// A type this short is given in place of its members, if a search has matched its name.
const MAX_SHORT_TYPE_LINES: u32 = 120;
/// One this short is given even if only a field has matched, since its methods say what the field is for.
const MAX_TINY_TYPE_LINES: u32 = 50;
/// A definition gets this much however many share the answer.
const MIN_BYTES: usize = 400;

/// Why a symbol is part of the answer.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "snake_case")]
pub enum MatchReason {
    Named,
    /// A frame of the stack trace that was given.
    Frame,
    /// It has the text that was given, or the string that makes it.
    Text,
    OnPath,
    /// It has a name of the question, but another symbol with that name is likelier.
    #[serde(rename = "namesake")]
    SameName,
    Words,
    /// The model finds it near the description, of which it has no word.
    Meaning,
}

/// A definition that an answer would like to show.
#[derive(Clone)]
pub struct Request {
    pub symbol: Rc<Symbol>,
    pub reason: MatchReason,
    pub focus: Focus,
}

#[derive(Debug, Serialize)]
pub struct Excerpt {
    #[serde(skip)]
    id: SymbolId,
    pub symbol: Definition,
    pub reason: MatchReason,
    pub is_outline: bool,
    pub lines: Lines,
    /// The lines that led to it.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub at: Vec<u32>,
    /// The first and last line of each stretch that was cut out.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub omitted: Vec<[u32; 2]>,
    /// `None` where an answer has too many excerpts to give each its callers.
    #[serde(flatten)]
    pub neighbours: Option<Neighbours>,
    /// The text form has its lines in another place.
    #[serde(skip)]
    pub is_shown_elsewhere: bool,
    #[serde(skip)]
    pub told: Told,
}

/// Which of an excerpt's neighbours its text form names.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Told {
    All,
    Callers,
    Nothing,
}

/// Lines of a file that are no one definition.
#[derive(Debug, Serialize)]
pub struct Passage {
    pub file: RelPathBuf,
    pub is_whole_file: bool,
    pub lines: Lines,
}

impl Request {
    pub fn new(symbol: Rc<Symbol>, reason: MatchReason) -> Self {
        Self { symbol, reason, focus: Focus::default() }
    }

    /// For each function or value of several lines that has some of the hits, and each type whose name has one. It
    /// takes time in the square of their number.
    pub fn around(snapshot: &Snapshot, hits: &[&Hit]) -> Result<Vec<Self>> {
        let mut requests: Vec<Self> = Vec::new();
        let mut types = Vec::new();
        let length = |symbol: &Symbol| symbol.end.line - symbol.start.line;
        let is_tiny = |symbol: &Symbol| symbol.kind.is_type() && length(symbol) <= MAX_TINY_TYPE_LINES;
        for hit in hits {
            let Some(mut symbol) = hit.enclosing(snapshot)? else { continue };
            if symbol.kind == SymbolKind::Field
                && let Some(owner) = members::container_of(snapshot, &symbol)?.filter(|owner| is_tiny(owner))
            {
                symbol = owner;
            }
            if symbol.kind.is_container() {
                let is_meant = hit.position.line == symbol.position.line || is_tiny(&symbol);
                types.extend((symbol.kind.is_type() && is_meant).then_some(symbol));
            } else if (symbol.start.line < symbol.end.line || is_callable(symbol.kind))
                && !requests.iter().any(|known| known.symbol.encloses(&symbol))
            {
                requests.retain(|known| !symbol.encloses(&known.symbol));
                requests.push(Self::new(symbol, MatchReason::Text));
            }
        }
        types.retain(|outer| {
            let is_short = length(outer) <= MAX_SHORT_TYPE_LINES;
            length(outer) > 0 && (is_short || !requests.iter().any(|it| outer.encloses(&it.symbol)))
        });
        requests.retain(|request| !types.iter().any(|outer| outer.encloses(&request.symbol)));
        types.dedup_by(|inner, outer| outer.encloses(inner));
        requests.extend(types.into_iter().map(|symbol| Self::new(symbol, MatchReason::Text)));
        for request in &mut requests {
            request.focus.lines =
                hits.iter().filter(|hit| hit.is_in(&request.symbol)).map(|it| it.position.line).collect();
            request.focus.lines.dedup();
        }
        Ok(requests)
    }

    pub fn has_match_in_name(&self) -> bool {
        self.focus.lines.contains(&self.symbol.position.line)
    }

    /// What its lines take, uncut.
    pub fn bytes(&self, snapshot: &Snapshot) -> Result<usize> {
        Ok(self.lines(snapshot, usize::MAX)?.0.bytes())
    }

    /// What the blocks take that the lines of its focus open.
    pub fn block_bytes(&self, snapshot: &Snapshot) -> Result<usize> {
        Ok(self.focus.block_bytes(&source::text_of(snapshot, &self.symbol)?, self.symbol.position.line))
    }

    /// Its lines, and whether they are an outline.
    fn lines(&self, snapshot: &Snapshot, max_bytes: usize) -> Result<(Lines, bool)> {
        let mut source = source::text_of(snapshot, &self.symbol)?;
        if let Some(first) = self.focus.stretches.iter().map(|stretch| *stretch.start()).min() {
            source.0.splice(..0, source::lines_above(snapshot, &self.symbol, first)?.0);
            return Ok((source, false));
        }
        let whole = if self.reason == MatchReason::Named || self.has_match_in_name() {
            MAX_NAMED_TYPE_BYTES
        } else {
            MAX_WHOLE_TYPE_BYTES
        };
        let is_outline = self.symbol.kind.is_container()
            && self.focus.lines.iter().all(|&line| line == self.symbol.position.line)
            && source.bytes() > whole.min(max_bytes);
        Ok((if is_outline { source::outline_of(snapshot, &self.symbol)? } else { source }, is_outline))
    }
}

impl Excerpt {
    /// Lines beyond `max_bytes` are cut out, those farthest from the focus first.
    pub fn new(
        snapshot: &Snapshot,
        request: &Request,
        max_bytes: usize,
        neighbours: Option<Neighbours>,
    ) -> Result<Self> {
        let Request { symbol, reason, focus } = request;
        let (lines, is_outline) = request.lines(snapshot, max_bytes)?;
        let max_bytes = if focus.stretches.is_empty() { max_bytes.max(MIN_BYTES) } else { max_bytes };
        let (lines, omitted) = focus.cut(lines, symbol.position.line, max_bytes);
        Ok(Self {
            id: symbol.id,
            symbol: Definition::new(snapshot, symbol)?,
            reason: *reason,
            is_outline,
            lines,
            at: focus.lines.clone(),
            omitted,
            neighbours,
            is_shown_elsewhere: false,
            told: Told::All,
        })
    }

    /// Whether a language server could change its neighbours.
    pub fn has_doubts(&self) -> bool {
        self.told != Told::Nothing && self.neighbours.as_ref().is_some_and(Neighbours::has_doubts)
    }

    /// Whether it has all the source of a line.
    pub fn shows(&self, file: &RelPathBuf, line: u32) -> bool {
        !self.is_outline && self.symbol.file == *file && self.lines.has(line)
    }
}
