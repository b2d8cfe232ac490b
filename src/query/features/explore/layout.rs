//! Fits the definitions of a plan into an answer. The room follows the question: each name asked for adds to it.

use std::rc::Rc;

use anyhow::Result;

use super::plan::Plan;
use crate::base::{Symbol, SymbolKind};
use crate::query::answer::{BYTES_PER_TOKEN, Claim, Excerpt, MatchReason, Neighbours, Page, Passage, Request, allot};
use crate::query::lookup::source;
use crate::query::snapshot::Snapshot;

/// The size that an answer aims for, since an agent keeps it all in its context. What was asked for may take it beyond.
const TARGET_BYTES: usize = 2700 * BYTES_PER_TOKEN;
/// The same for a description. Its matches are less sure than a name, so more of them are worth their room.
const DESCRIPTION_BYTES: usize = 3850 * BYTES_PER_TOKEN;
/// Room is kept for the lists of what was left out, and for notes.
pub const MAX_BYTES: usize = Page::MAX_ANSWER_BYTES - 2000;
/// What comes unasked may always take this much, if the answer has room.
const OPTIONAL_BYTES: usize = 3000;
/// A definition's heading and neighbours take about this much.
const FRAMING_BYTES: usize = 300;
/// A longer function is cut to `CUT_BYTES` if the question points at some of its lines.
const LONG_BYTES: usize = 9000;
const CUT_BYTES: usize = 6000;
/// The most for the first match in the text, for other definitions that were not asked for, and for a step on a path,
/// an outer frame, or a type that is named beside its member.
const BEST_MATCH_BYTES: usize = 5000;
const UNASKED_BYTES: usize = 2500;
const ASIDE_BYTES: usize = 1000;
/// Who asks for this many names sees the calls among them in the source.
const MANY_NAMES: usize = 3;

#[derive(Default)]
pub struct Layout {
    pub shown: Vec<(Rc<Symbol>, Excerpt)>,
    /// Matches by words in files that are not in the graph.
    pub passages: Vec<Passage>,
    pub left_out: Vec<Rc<Symbol>>,
    /// The bytes of the answer so far.
    pub spent: usize,
    has_many_names: bool,
    is_description: bool,
}

impl Layout {
    /// With an explicit limit, that many definitions are given whole.
    pub fn new(snapshot: &Snapshot, plan: &Plan, spent: usize, page: Page) -> Result<Self> {
        let &Plan { ref essential, ref optional, is_description, .. } = plan;
        let mut layout =
            Self { spent, has_many_names: essential.len() >= MANY_NAMES, is_description, ..Self::default() };
        if page.has_explicit_limit {
            for request in essential.iter().chain(optional).skip(page.offset) {
                layout.offer_whole(snapshot, request, page.limit)?;
            }
            return Ok(layout);
        }
        let optional = &optional[page.offset.saturating_sub(essential.len()).min(optional.len())..];
        let essential = &essential[page.offset.min(essential.len())..];
        layout.add_essential(snapshot, essential)?;
        let budget = TARGET_BYTES.max(layout.spent + OPTIONAL_BYTES).min(MAX_BYTES);
        for request in optional {
            let (max_bytes, budget) = match request.reason {
                _ if layout.shown.is_empty() => (BEST_MATCH_BYTES, MAX_BYTES),
                MatchReason::OnPath | MatchReason::Frame => (ASIDE_BYTES, budget),
                MatchReason::SameName if is_description => (0, 0),
                _ => (UNASKED_BYTES, budget),
            };
            layout.offer(snapshot, request, max_bytes, budget)?;
        }
        Ok(layout)
    }

    /// How far matches by words may take the answer. Beside names they mostly say which lines matter.
    pub fn budget_for_words(&self) -> usize {
        let least = self.spent + OPTIONAL_BYTES;
        if self.is_description { least.max(DESCRIPTION_BYTES) } else { least }.min(MAX_BYTES)
    }

    /// Whether fewer than `limit` definitions and passages are shown.
    pub fn has_room_for_one_of(&self, limit: usize) -> bool {
        self.shown.len() + self.passages.len() < limit
    }

    pub fn offer_whole(&mut self, snapshot: &Snapshot, request: &Request, limit: usize) -> Result<()> {
        self.offer(snapshot, request, usize::MAX, if self.has_room_for_one_of(limit) { usize::MAX } else { 0 })
    }

    /// Counts a part of the answer, unless it would take the answer beyond `budget`.
    pub fn spend(&mut self, bytes: usize, budget: usize) -> bool {
        let spent = self.spent + bytes;
        self.spent = if spent <= budget { spent } else { self.spent };
        spent <= budget
    }

    fn add_essential(&mut self, snapshot: &Snapshot, requests: &[Request]) -> Result<()> {
        let wanted = |(at, request): (_, &Request)| {
            let most = match self.is_description {
                true if request.symbol.kind.is_container() || at > 0 => UNASKED_BYTES,
                true => BEST_MATCH_BYTES,
                false => usize::MAX,
            };
            Ok(Claim::equal(request_bytes(snapshot, request, at, requests)?.min(most)))
        };
        let claims = requests.iter().enumerate().map(wanted).collect::<Result<Vec<_>>>()?;
        let sizes = allot(&claims, MAX_BYTES.saturating_sub(self.spent + FRAMING_BYTES * requests.len()));
        for (request, size) in requests.iter().zip(sizes) {
            self.offer(snapshot, request, size, usize::MAX)?;
        }
        Ok(())
    }

    /// Callees say where to look next. Who has asked for many names knows that, and sees the calls in the source.
    pub fn excerpt(&self, snapshot: &Snapshot, request: &Request, max_bytes: usize) -> Result<Excerpt> {
        let neighbours = match request.symbol.kind {
            SymbolKind::Setting => Neighbours::none(),
            // Only some of the file's own lines are shown, and those that import it say nothing of them.
            SymbolKind::File if !request.focus.stretches.is_empty() => Neighbours::none(),
            _ if self.has_many_names => Neighbours::callers_of(snapshot, &request.symbol)?,
            _ => Neighbours::of(snapshot, &request.symbol)?,
        };
        Excerpt::new(snapshot, request, max_bytes, Some(neighbours))
    }

    /// Shows a definition in at most `max_bytes`, if the answer then stays within `budget`.
    fn offer(&mut self, snapshot: &Snapshot, request: &Request, max_bytes: usize, budget: usize) -> Result<()> {
        let holds = |(outer, excerpt): &(Rc<Symbol>, Excerpt)| {
            outer.encloses(&request.symbol) && !excerpt.is_outline && excerpt.omitted.is_empty()
        };
        let is_held = self.shown.iter().any(holds);
        if is_held && budget != usize::MAX {
            return Ok(());
        }
        let mut excerpt = (self.spent < budget).then(|| self.excerpt(snapshot, request, max_bytes)).transpose()?;
        excerpt.iter_mut().for_each(|excerpt| excerpt.is_shown_elsewhere = is_held);
        match excerpt.filter(|excerpt| self.spend(excerpt.to_string().len(), budget)) {
            Some(excerpt) => self.shown.push((request.symbol.clone(), excerpt)),
            None => self.left_out.push(request.symbol.clone()),
        }
        Ok(())
    }
}

/// What a definition that was asked for should take, if there is room.
fn request_bytes(snapshot: &Snapshot, request: &Request, at: usize, all: &[Request]) -> Result<usize> {
    let (whole, symbol) = (request.bytes(snapshot)?, &request.symbol);
    let holds_another = all.iter().any(|other| other.symbol.id != symbol.id && symbol.encloses(&other.symbol));
    let is_pointed = || anyhow::Ok(request.focus.has_match(&source::text_of(snapshot, symbol)?, symbol.position.line));
    Ok(whole.min(match request.reason {
        _ if holds_another && symbol.kind.is_container() => ASIDE_BYTES,
        MatchReason::Frame if at > 0 => ASIDE_BYTES,
        MatchReason::Frame | MatchReason::Text => BEST_MATCH_BYTES,
        _ if whole > LONG_BYTES && is_pointed()? => CUT_BYTES,
        _ => whole,
    }))
}
