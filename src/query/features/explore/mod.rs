//! One answer for a question in names, words or pasted text: the definitions, how they connect, and their source.
//!
//! `question` reads the text, `plan` decides what should be shown, `layout` fits that into the answer, `fill` adds the
//! matches by words, and `support` adds what the shown code uses.

mod fill;
mod layout;
mod namesakes;
mod plan;
mod question;
mod support;
mod text;
mod texts;
mod words;

use anyhow::Result;
use serde::Serialize;

use super::grep::{self, Beside, TextMatches};
use super::path::CallChain;
use crate::base::RelPathBuf;
use crate::query::answer::{
    Answer, Definition, Doubts, Excerpt, List, Neighbours, Page, Passage, Shown, joined, text_caveats,
};
use crate::query::snapshot::Snapshot;
use crate::search::Pattern;
use layout::Layout;
use plan::Plan;
use texts::Mentions;
use words::FileMatch;

/// How many of the definitions that are not shown are named, so that they can be asked for.
const MAX_LEFT_OUT_NAMED: usize = 6;
/// What is kept for the matches of a pattern.
const PATTERN_BYTES: usize = 5000;

#[derive(Debug, Serialize)]
pub struct Exploration {
    /// The files that a description most likely means, the best first.
    pub files: Vec<FileMatch>,
    /// The call paths among the symbols that were named.
    pub paths: Vec<CallChain>,
    /// Where the text has what is no symbol.
    pub mentions: Vec<Mentions>,
    pub definitions: Vec<Excerpt>,
    /// Ranges that were asked for, short files, and what the definitions use.
    pub passages: Vec<Passage>,
    /// What the passages of documents name.
    pub documented: List<Definition>,
    /// What was found, and did not fit.
    pub left_out: List<Definition>,
    /// The other symbols that have the names.
    pub namesakes: List<Definition>,
    /// The lines that match the pattern, if one was given too.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub matches: Option<TextMatches>,
}

/// With a `pattern`, its matches follow in the same answer, and nothing is shown twice.
pub fn explore(snapshot: &Snapshot, query: &str, pattern: Option<&Pattern>, page: Page) -> Result<Answer<Exploration>> {
    let mut plan = Plan::of(snapshot, query)?;
    let (missing, mut notes) = (std::mem::take(&mut plan.missing), std::mem::take(&mut plan.notes));
    let mut coverage = plan.coverage.take().filter(|_| !missing.is_empty());
    let (mut is_found, is_description) = (!plan.is_empty(), plan.is_description && query.trim().contains(' '));
    let mut exploration = Exploration::of(snapshot, plan, if pattern.is_some() { PATTERN_BYTES } else { 0 }, page)?;
    if let Some(pattern) = pattern {
        let beside = Beside { bytes: exploration.to_string().len(), shown: exploration.shown() };
        let (matches, searched) = grep::search(snapshot, pattern, &beside, page)?;
        notes.extend((!is_found && missing.is_empty()).then(|| "The query leads to nothing.".to_owned()));
        is_found |= !matches.lines.is_empty();
        (exploration.matches, coverage) = (Some(matches), Some(searched));
    }
    if is_found && !missing.is_empty() {
        let names = joined(missing.iter().map(|name| format!("`{name}`")));
        notes.push(format!("Nothing is named {names}, and no file has that text."));
    }
    let is_past_end = is_found && page.offset > 0 && exploration.definitions.len() + exploration.passages.len() == 0;
    notes.extend(is_past_end.then(|| "No definition is on this page; use a lower offset.".to_owned()));
    notes.extend(coverage.iter().flat_map(|coverage| text_caveats(snapshot, coverage)));
    let has_edges = exploration.definitions.iter().any(Excerpt::has_doubts);
    let mut answer = Answer::bare(snapshot, query, is_found.into(), Vec::from_iter(is_found.then_some(exploration)))?;
    answer.notes = notes;
    if !is_found && is_description && snapshot.filter().hidden().is_none_or(|hidden| hidden.total() == 0) {
        answer.reason.get_or_insert_with(|| "No name, code or document has any of these words.".to_owned());
        return answer.with_caveats(snapshot, Doubts::NONE);
    }
    answer.with_caveats(snapshot, if is_found { Doubts { has_edges, ..Doubts::NONE } } else { Doubts::ALL })
}

impl Exploration {
    fn of(snapshot: &Snapshot, mut plan: Plan, reserved: usize, page: Page) -> Result<Self> {
        let files = if plan.is_description { plan.words.files(snapshot)? } else { Vec::new() };
        if page.has_explicit_limit || page.offset > 0 {
            plan.list_all(snapshot)?;
        }
        let paths = plan.paths.iter().map(|path| CallChain::new(snapshot, path)).collect::<Result<Vec<_>>>()?;
        let spent = reserved + bytes(&files) + bytes(&paths) + bytes(&plan.mentions) + bytes(&plan.passages);
        let mut layout = Layout::new(snapshot, &plan, spent, page)?;
        let offset = page.offset.saturating_sub(plan.essential.len() + plan.optional.len());
        let Plan { words, namesakes, mentions, mut passages, is_description, .. } = plan;
        fill::add_words(snapshot, &mut layout, words, Page { offset, ..page })?;
        let documented = words::documented(snapshot, &layout.passages)?;
        passages.append(&mut layout.passages);
        // The matches of a description have taken the room of what would come along.
        let room = if is_description { 0 } else { layout::MAX_BYTES.saturating_sub(layout.spent) };
        passages.extend(support::passages(snapshot, &mut layout, &passages, room)?);
        let named = Page::first(MAX_LEFT_OUT_NAMED);
        let mut exploration = Self {
            files,
            paths,
            mentions,
            definitions: layout.shown.into_iter().map(|(_, excerpt)| excerpt).collect(),
            passages,
            documented: named.of(&documented, |symbol| Definition::new(snapshot, symbol))?,
            left_out: named.of(&layout.left_out, |symbol| Definition::new(snapshot, symbol))?,
            namesakes: named.of(&namesakes, |symbol| Definition::new(snapshot, symbol))?,
            matches: None,
        };
        exploration.mark_repeats();
        Ok(exploration)
    }

    fn shown(&self) -> Shown {
        let mut shown = Shown::default();
        shown.add(&self.definitions, &self.passages);
        shown
    }

    /// Marks what the text form need not list or place, since the answer shows those lines.
    fn mark_repeats(&mut self) {
        let shown = self.shown();
        let is_shown = |file: &RelPathBuf, line| shown.has(file, line);
        for Mentions { matches, .. } in &mut self.mentions {
            matches.is_shown_elsewhere = matches.lines.items.iter().map(|it| is_shown(&it.file, it.line)).collect();
        }
        for Neighbours { callers, callees, .. } in self.definitions.iter_mut().flat_map(|it| &mut it.neighbours) {
            callers.items.iter_mut().chain(&mut callees.items).for_each(|it| it.is_shown = is_shown(&it.file, it.line));
        }
        for list in [&mut self.documented, &mut self.left_out, &mut self.namesakes] {
            list.total -=
                list.items.extract_if(.., |it| is_shown(&it.file, it.line) && is_shown(&it.file, it.end_line)).count();
        }
    }
}

/// What the text forms of some parts take.
fn bytes(parts: &[impl ToString]) -> usize {
    parts.iter().map(|part| part.to_string().len()).sum()
}
