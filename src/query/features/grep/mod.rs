//! The lines that match a pattern, by the symbol around them. Where they are few, their code is given too.

mod surroundings;
mod text;

use anyhow::Result;
use serde::Serialize;

use crate::query::answer::{Answer, Doubts, Excerpt, Listing, Occurrence, Page, Passage, Shown, Support, text_caveats};
use crate::query::lookup::narrowing;
use crate::query::occurrences::{Hit, Hits};
use crate::query::snapshot::Snapshot;
use crate::search::{Coverage, Pattern, Syntax};
use surroundings::definitions_around;
pub use surroundings::{leading, passages_around};

/// How many lines are listed, unless the caller gives a limit. Few of them are in tests and docs, if source has any.
const MAX_LINES: usize = 100;
const MAX_TRAILING_LINES: usize = 6;
/// What the code around the lines aims at. Less than the least would be too little to help.
const SURROUNDINGS_BYTES: usize = 12_000;
const MIN_SURROUNDINGS_BYTES: usize = 3000;
/// What the functions and constants that the matching lines use may add to that.
const HELPERS_BYTES: usize = 1000;
/// The rest of an answer is kept for its notes.
const MAX_BYTES: usize = Page::MAX_ANSWER_BYTES - 1000;

#[derive(Debug, Serialize)]
pub struct TextMatches {
    /// In how many files the lines are, and how many of the lines are in files of tests.
    pub files: usize,
    pub in_tests: usize,
    #[serde(flatten)]
    pub lines: Listing<Occurrence>,
    /// If the lines are few, the functions and values that have them.
    pub definitions: Vec<Excerpt>,
    /// The same for lines outside the graph, and what the definitions use or are called by.
    pub passages: Vec<Passage>,
    /// The lines that the text form does not list, since it shows them with their surroundings.
    #[serde(skip)]
    pub is_shown_elsewhere: Vec<bool>,
}

pub fn grep(snapshot: &Snapshot, pattern: &str, syntax: Syntax, page: Page) -> Result<Answer<TextMatches>> {
    let (matches, coverage) = search(snapshot, &Pattern::lines(pattern, syntax)?, &Beside::default(), page)?;
    let has_edges = matches.definitions.iter().any(Excerpt::has_doubts);
    let mut answer = Answer::plain(pattern, matches.lines.total, Vec::new());
    answer.reason = (answer.total == 0).then(|| "No line matches.".to_owned());
    answer.matches.extend((answer.total > 0).then_some(matches));
    answer.notes = text_caveats(snapshot, &coverage);
    answer.with_caveats(snapshot, Doubts { has_edges, ..Doubts::NONE })
}

/// The part of an answer that comes before its matching lines.
#[derive(Default)]
pub struct Beside {
    pub bytes: usize,
    pub shown: Shown,
}

pub fn search(snapshot: &Snapshot, pattern: &Pattern, beside: &Beside, page: Page) -> Result<(TextMatches, Coverage)> {
    let Hits { all, coverage } = Hits::of_pattern(snapshot, pattern)?;
    let hits = narrowing::keep(all, |hit| hit.is_admitted(snapshot, true))?;
    let mut leading = leading(&hits);
    let mut page = page.or_limit(MAX_LINES.min(leading.len() + MAX_TRAILING_LINES));
    let is_surrounded = page.offset == 0 && leading.len() <= MAX_LINES.min(page.limit);
    leading.retain(|hit| is_surrounded && !beside.shown.has(&hit.file.info.path, hit.position.line));
    let mut budget = SURROUNDINGS_BYTES.saturating_sub(beside.bytes / 2);
    loop {
        let mut matches = TextMatches::new(snapshot, &hits, page)?;
        matches.surround(snapshot, if budget < MIN_SURROUNDINGS_BYTES { &[] } else { &leading }, beside, budget)?;
        if page.has_explicit_limit || page.limit <= 1 || beside.bytes + matches.to_string().len() <= MAX_BYTES {
            return Ok((matches, coverage));
        }
        // The lines matter more than the code around them.
        if matches.definitions.is_empty() {
            page.limit /= 2;
        }
        budget /= 2;
    }
}

impl TextMatches {
    /// `hits` has one for each line.
    pub fn new(snapshot: &Snapshot, hits: &[Hit], page: Page) -> Result<Self> {
        Ok(Self {
            files: hits.chunk_by(|a, b| a.file.info.path == b.file.info.path).count(),
            in_tests: hits.iter().filter(|hit| hit.file.info.is_test).count(),
            lines: Listing::new(snapshot, hits, page, |hit| hit, |hit| Occurrence::new(snapshot, hit))?,
            definitions: Vec::new(),
            passages: Vec::new(),
            is_shown_elsewhere: Vec::new(),
        })
    }

    fn surround(&mut self, snapshot: &Snapshot, hits: &[&Hit], beside: &Beside, budget: usize) -> Result<()> {
        (self.definitions, self.passages) =
            (definitions_around(snapshot, hits, budget)?, passages_around(snapshot, hits)?);
        let mut shown = beside.shown.clone();
        shown.add(&self.definitions, &self.passages);
        self.is_shown_elsewhere = self.lines.items.iter().map(|it| shown.has(&it.file, it.line)).collect();
        let room = budget.saturating_sub(self.definitions.iter().map(|excerpt| excerpt.lines.bytes()).sum());
        let (mut support, excerpts) = (Support::beside(snapshot, shown), Vec::from_iter(&self.definitions));
        support.add_used(&excerpts, |excerpt, line| excerpt.at.contains(&line), HELPERS_BYTES)?;
        support.add_callers(&excerpts, room.saturating_sub(budget / 3))?;
        self.passages.extend(support.into_passages());
        Ok(())
    }
}
