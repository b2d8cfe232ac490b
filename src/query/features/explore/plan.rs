//! What an answer should hold, before it is fitted into its room.

use std::rc::Rc;

use anyhow::Result;
use rustc_hash::FxHashSet;

use super::namesakes::{self, Choice};
use super::question::{Question, Text};
use super::texts::{self, Found, Mentions};
use super::words::WordMatches;
use crate::base::{Symbol, SymbolKind, Use};
use crate::query::answer::{Focus, MatchReason, Passage, Request, counted};
use crate::query::features::path::{CALL_COST, cheapest_path};
use crate::query::features::read::{Target, Window, read_one};
use crate::query::find::{self, Frame, LineRange, MAX_LEADING_KEYS, Trace};
use crate::query::lookup::narrowing;
use crate::query::snapshot::Snapshot;
use crate::search::{Coverage, Description};

/// How many names of a question are searched for paths between them. Each pair costs two searches.
const MAX_NAMES_CONNECTED: usize = 6;
/// Two names ask how they connect. Among more, a path that is not short joins names that have little to do with each
/// other.
const MAX_PAIR_PATH_COST: u32 = 7 * CALL_COST;
const MAX_PATH_COST: u32 = 4 * CALL_COST;
/// How many frames of a trace are sure to be shown. The outer ones say little about a failure.
const MAX_FRAMES: usize = 8;
/// What a range of lines may take.
const MAX_RANGE_BYTES: usize = 8000;
/// A shorter word is in too many lines to say which of them matter.
const MIN_TERM_BYTES: usize = 3;
/// How much of a word must be found in a line, so that its other forms count too.
const STEM_CHARACTERS: usize = 5;

#[derive(Default)]
pub struct Plan {
    /// Each is shown, if only in part.
    pub essential: Vec<Request>,
    /// The best first. They are shown while there is room.
    pub optional: Vec<Request>,
    pub words: WordMatches,
    /// The words are the heart of the question, and any names only a part of it.
    pub is_description: bool,
    /// Symbols that have a name of the question, and seem not to be meant.
    pub namesakes: Vec<Symbol>,
    pub paths: Vec<Vec<Use>>,
    pub mentions: Vec<Mentions>,
    pub passages: Vec<Passage>,
    /// The names and strings that no file has.
    pub missing: Vec<String>,
    /// `None` if the text was not searched.
    pub coverage: Option<Coverage>,
    pub notes: Vec<String>,
}

impl Plan {
    pub fn of(snapshot: &Snapshot, query: &str) -> Result<Self> {
        let mut plan = Self::default();
        let mut found = Found::default();
        let trace = find::trace(snapshot, query)?;
        let text = trace.as_ref().map_or(query, |trace| &trace.message);
        let mut question = Question::parse(snapshot, text)?;
        if let Some(trace) = &trace {
            plan.add_frames(snapshot, trace)?;
        }
        let may_be_message = trace.is_some() || !question.prose.is_empty();
        // A sentence is seldom a message, so it is ranked while the files are searched for one.
        let (description, mut ranking) = (Description::new(text), None);
        let rank = || ranking = (question.is_description && trace.is_none()).then(|| snapshot.rank(&description));
        let messages = if may_be_message { find::messages(snapshot, text, rank)? } else { Vec::new() };
        // A pasted text holds values and the names of libraries, which the reader is not asking about.
        let is_pasted = !messages.is_empty() || !plan.essential.is_empty();
        if is_pasted {
            question.texts.clear();
            texts::show_messages(snapshot, &messages, &mut found)?.into_iter().for_each(|key| question.add_text(key));
        }
        let has_frames = !plan.essential.is_empty();
        plan.essential.append(&mut found.requests);
        if !has_frames {
            // A sentence may quote a message, or have some of its words by chance.
            let is_more = question.is_description && messages.iter().all(|message| message.is_small_part);
            question.is_description &= !is_pasted;
            plan.add_names(snapshot, &mut question)?;
            if (!is_pasted || is_more) && (question.is_plain || !find::terms(&question.prose).is_empty()) {
                let ranking = ranking.unwrap_or_else(|| snapshot.rank(&description))?;
                plan.add_words(snapshot, &question, WordMatches::new(snapshot, description, ranking)?)?;
            }
        }
        let is_empty = plan.is_empty() && question.ranges.is_empty();
        if is_empty && !is_pasted && question.texts.is_empty() && !text.trim().is_empty() && !text.contains('\n') {
            question.add_text(Text::Name(text.trim().to_owned()));
        }
        question.ranges.iter().try_for_each(|range| plan.add_range(snapshot, range))?;
        question.texts.iter().try_for_each(|text| texts::look_up(snapshot, text, &mut found))?;
        plan.essential.extend(found.requests);
        plan.passages.extend(found.passages);
        (plan.mentions, plan.missing, plan.coverage) = (found.mentions, found.missing, found.coverage);
        plan.merge_repeats();
        Ok(plan)
    }

    pub fn is_empty(&self) -> bool {
        self.essential.len() + self.optional.len() + self.mentions.len() + self.passages.len() == 0
            && self.words.is_empty()
    }

    /// Makes the namesakes a part of the list, and gives each definition one place in it, for a caller who pages.
    pub fn list_all(&mut self, snapshot: &Snapshot) -> Result<()> {
        self.optional.extend(self.namesakes.drain(..).map(|it| Request::new(Rc::new(it), MatchReason::SameName)));
        [&self.essential, &self.optional].into_iter().try_for_each(|listed| self.words.leave_out(snapshot, listed))
    }

    fn add_frames(&mut self, snapshot: &Snapshot, trace: &Trace) -> Result<()> {
        for Frame { symbol, line } in &trace.frames {
            let focus = Focus { lines: Vec::from_iter(*line), ..Focus::default() };
            // A function that its file no longer has leaves only the file, which says little.
            let is_placed = line.is_some() || symbol.kind != SymbolKind::File;
            let list =
                if is_placed && self.essential.len() < MAX_FRAMES { &mut self.essential } else { &mut self.optional };
            if narrowing::admits_symbol(snapshot, symbol)? {
                list.push(Request { symbol: Rc::new(symbol.clone()), reason: MatchReason::Frame, focus });
            }
        }
        let outside = counted(trace.outside, "frame");
        self.notes
            .extend((trace.outside > 0).then(|| format!("{outside} of the trace could not be placed in the project.")));
        Ok(())
    }

    fn add_names(&mut self, snapshot: &Snapshot, question: &mut Question) -> Result<()> {
        let prose = find::terms(&question.prose);
        let focus = Focus { terms: terms_of(question, &prose), ..Focus::default() };
        let request = |symbol, reason| Request { symbol, reason, focus: focus.clone() };
        let mut choices = namesakes::choose(snapshot, std::mem::take(&mut question.names), &prose)?;
        self.paths = paths_among(snapshot, &choices)?;
        let are_functions =
            choices.iter().all(|choice| !choice.meant[0].kind.is_data() && !choice.meant[0].kind.is_type());
        if choices.len() == 2 && are_functions && self.paths.is_empty() {
            self.notes.push("No call path is known among the named symbols, or only a long one.".to_owned());
        }
        let on_paths: Vec<_> = self.paths.iter().flatten().flat_map(|call| [call.caller, call.target]).collect();
        for &id in &on_paths {
            let calls = self.paths.iter().flatten().filter(|call| call.caller == id);
            let mut step = request(snapshot.symbol(id)?, MatchReason::OnPath);
            step.focus.lines = calls.map(|call| call.position.line).collect();
            self.optional.push(step);
        }
        for Choice { meant, others } in &mut choices {
            meant.sort_by_key(|symbol| !on_paths.contains(&symbol.id));
            let mut meant = meant.drain(..).map(Rc::new);
            self.essential.extend(meant.next().map(|symbol| request(symbol, MatchReason::Named)));
            self.optional.extend(meant.map(|symbol| request(symbol, MatchReason::SameName)));
            self.namesakes.append(others);
        }
        let mut keys = question.keys.drain(..).map(Rc::new);
        self.essential.extend(keys.by_ref().take(MAX_LEADING_KEYS).map(|key| Request::new(key, MatchReason::Named)));
        self.optional.extend(keys.map(|key| Request::new(key, MatchReason::SameName)));
        Ok(())
    }

    fn add_words(&mut self, snapshot: &Snapshot, question: &Question, mut words: WordMatches) -> Result<()> {
        let has_only_words = self.essential.is_empty() && question.ranges.is_empty() && question.texts.is_empty();
        self.is_description = question.is_description || has_only_words;
        if !self.is_description && !question.prose.is_empty() {
            words.require(snapshot, &question.prose)?;
        }
        self.notes.append(&mut words.notes);
        self.words = words;
        Ok(())
    }

    fn add_range(&mut self, snapshot: &Snapshot, LineRange { file, lines }: &LineRange) -> Result<()> {
        let range = format!("{file}:{}-{}", lines.start(), lines.end());
        let read = read_one(snapshot, Target::File(&range), Window::default(), MAX_RANGE_BYTES)?;
        self.notes.extend(read.reason);
        for reading in read.matches {
            let last = reading.lines.0.last().map_or(0, |line| line.number);
            let is_cut = last < *lines.end() && (last as usize) < reading.total;
            self.notes.extend(is_cut.then(|| format!("`{range}` is shown up to line {last}; read the rest.")));
            self.passages.push(Passage { file: reading.file, is_whole_file: false, lines: reading.lines });
        }
        Ok(())
    }

    /// Leaves each symbol in its first place, with the lines of all.
    fn merge_repeats(&mut self) {
        let all: Vec<_> =
            self.essential.iter().chain(&self.optional).map(|it| (it.symbol.id, it.focus.lines.clone())).collect();
        let mut seen = FxHashSet::default();
        for list in [&mut self.essential, &mut self.optional] {
            list.retain(|request| seen.insert(request.symbol.id));
        }
        for Request { symbol, focus, .. } in
            self.essential.iter_mut().chain(self.optional.iter_mut().filter(|it| !it.focus.lines.is_empty()))
        {
            focus.lines = all.iter().filter(|(id, _)| *id == symbol.id).flat_map(|(_, lines)| lines).copied().collect();
            focus.lines.sort_unstable();
            focus.lines.dedup();
        }
        self.namesakes.retain(|symbol| !seen.contains(&symbol.id));
    }
}

/// What marks a line of a long definition as one that the question is about.
fn terms_of(question: &Question, prose: &[String]) -> Vec<String> {
    let names = question.names.iter().map(|name| &name.symbols[0].name);
    let texts = question.texts.iter().map(|(Text::Name(text) | Text::Literal(text))| text);
    let mut terms: Vec<_> = names.chain(texts).map(|name| name.to_lowercase()).collect();
    terms.extend(prose.iter().map(|word| word.chars().take(STEM_CHARACTERS).collect()));
    terms.retain(|term| term.len() >= MIN_TERM_BYTES);
    terms
}

/// Joins each name to the nearest earlier one that it calls or is called by.
fn paths_among(snapshot: &Snapshot, choices: &[Choice]) -> Result<Vec<Vec<Use>>> {
    let max_cost = if choices.len() == 2 { MAX_PAIR_PATH_COST } else { MAX_PATH_COST };
    // Nearly anything reaches some member of a type, so among many names only functions are joined.
    let is_joined = |choice: &&Choice| choices.len() == 2 || !choice.meant[0].kind.is_container();
    let joined: Vec<_> = choices.iter().filter(is_joined).take(MAX_NAMES_CONNECTED).map(|it| &it.meant[..]).collect();
    let mut paths = Vec::new();
    for (at, &later) in joined.iter().enumerate() {
        let mut best: Option<Vec<Use>> = None;
        for (from, to) in joined[..at].iter().rev().flat_map(|&earlier| [(earlier, later), (later, earlier)]) {
            // Only a shorter path is of use.
            let max_cost = best.as_ref().map_or(max_cost, |best| best.len() as u32 * CALL_COST - 1);
            let path = if to[0].encloses(&from[0]) || from[0].encloses(&to[0]) {
                Vec::new()
            } else {
                cheapest_path(snapshot, from, to, max_cost)?.path
            };
            best = Some(path).filter(|path| !path.is_empty()).or(best);
        }
        paths.extend(best);
    }
    Ok(paths)
}
