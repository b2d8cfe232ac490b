//! Tells the names in a question from its prose, and finds the symbols that each stands for.

use std::rc::Rc;

use anyhow::Result;
use serde::Serialize;

use super::MATCHES_SHOWN;
use crate::base::{Symbol, words};
use crate::query::Snapshot;
use crate::query::answer::excerpt;
use crate::query::snapshot::search::{Hit, terms};
use crate::query::snapshot::settings::LEADING_KEYS;
use crate::store::SearchHit;

/// A question of no more words than this, each of which is a name, is a list of names.
const SHORT_QUESTION: usize = 3;
const MAX_NAMES: usize = 16;
/// How many matches have their bodies read, to see how much of the question each covers.
const REVIEWED: usize = 60;
/// A match that scores less than this share of the best is noise.
const WEAKEST_SHARE: f64 = 0.25;
/// How much of a word must be found in a body, so that its other forms count too.
const STEM_CHARACTERS: usize = 5;

/// Why a symbol is part of the answer.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "snake_case")]
pub enum Reason {
    Named,
    OnPath,
    /// A less likely bearer of a name.
    Namesake,
    Words,
}

pub struct Subjects {
    /// For each name, its symbols, the likeliest first.
    pub named: Vec<Vec<Symbol>>,
    /// The keys of settings files that the question names.
    pub keys: Vec<Symbol>,
    /// What the other words find, the best first.
    pub matching: Vec<Rc<Symbol>>,
    pub notes: Vec<String>,
}

impl Subjects {
    pub fn of(snapshot: &Snapshot, question: &str) -> Result<Self> {
        let mut subjects =
            Self { named: Vec::new(), keys: keys_named(snapshot, question)?, matching: Vec::new(), notes: Vec::new() };
        // A path may hold spaces.
        let whole = snapshot.find(question)?;
        if !whole.is_empty() {
            subjects.named.push(by_weight(snapshot, whole)?);
            return Ok(subjects);
        }
        let tokens = question.split(|character: char| character.is_whitespace() || ",;".contains(character));
        let tokens: Vec<_> = tokens.filter(|token| words(token).next().is_some()).collect();
        let mut is_list = tokens.len() <= SHORT_QUESTION;
        for token in &tokens {
            is_list = is_list && !snapshot.find(bare(token))?.is_empty();
        }
        let mut prose = String::new();
        for (at, token) in tokens.iter().enumerate() {
            let is_name = subjects.named.len() < MAX_NAMES && (is_list || looks_like_code(token));
            // A capital within a sentence may be a type's, or just a proper noun's.
            let may_be_name = is_name || at > 0 && token.starts_with(char::is_uppercase);
            let mut symbols = if may_be_name { snapshot.find(bare(token))? } else { Vec::new() };
            symbols.retain(|symbol| is_name || symbol.kind.is_type());
            let keys = if at < MAX_NAMES { keys_named(snapshot, bare(token))? } else { Vec::new() };
            let is_key = !keys.is_empty();
            subjects.keys.extend(keys);
            if !symbols.is_empty() {
                subjects.named.push(by_weight(snapshot, symbols)?);
                continue;
            }
            if is_name && !is_key && subjects.notes.len() < MAX_NAMES {
                let name = excerpt(bare(token), 0);
                subjects.notes.push(format!("Nothing is named `{name}`, so it was searched for as words."));
            }
            prose.extend([token, " "]);
        }
        let has_only_plain_names = is_list && !tokens.iter().any(|token| looks_like_code(token));
        if has_only_plain_names || !prose.is_empty() {
            let words_only = if subjects.named.is_empty() { String::new() } else { prose };
            subjects.matching = matching(snapshot, &terms(question), &terms(&words_only))?;
            // Keys come after the code that is shown, but before what would only be counted.
            let (keys, place) =
                (snapshot.search_settings(&terms(question))?, subjects.matching.len().min(MATCHES_SHOWN));
            let most = if subjects.matching.is_empty() { REVIEWED } else { LEADING_KEYS };
            subjects.matching.splice(place..place, keys.into_iter().take(most));
        }
        Ok(subjects)
    }
}

/// Nearly every plain word is a key somewhere, so only a compound one names keys.
fn keys_named(snapshot: &Snapshot, name: &str) -> Result<Vec<Symbol>> {
    if words(name).count() > 1 { snapshot.find_settings(name) } else { Ok(Vec::new()) }
}

/// A token without the quotes and punctuation of the sentence around it.
fn bare(token: &str) -> &str {
    token.trim_start_matches(['`', '\'', '"', '(']).trim_end_matches(['`', '\'', '"', '(', ')', '.', '?', '!', ':'])
}

fn looks_like_code(token: &str) -> bool {
    let name = bare(token);
    let is_compound = words(name).count() > 1 && !name.contains(['-', '\'']);
    is_compound || name.contains(['_', '/']) || token.starts_with('`') || token.contains("()")
}

fn by_weight(snapshot: &Snapshot, symbols: Vec<Symbol>) -> Result<Vec<Symbol>> {
    let weigh = |symbol: Symbol| Ok((snapshot.file_of(symbol.id)?.is_secondary(), snapshot.weight(&symbol)?, symbol));
    let mut weighed = symbols.into_iter().map(weigh).collect::<Result<Vec<_>>>()?;
    weighed.sort_by(|a, b| a.0.cmp(&b.0).then(b.1.total_cmp(&a.1)));
    Ok(weighed.into_iter().map(|(.., symbol)| symbol).collect())
}

/// The index knows only headers. Of its best matches, those whose text has more of the words come first.
/// Where a question has names too, a match must have one of its other words, the `prose`.
fn matching(snapshot: &Snapshot, terms: &[String], prose: &[String]) -> Result<Vec<Rc<Symbol>>> {
    let mut hits = snapshot.search(terms, SearchHit::Any, None)?;
    hits.truncate(REVIEWED);
    for Hit { symbol, score } in &mut hits {
        // A large type has every word somewhere, so only its beginning counts.
        let lines = if symbol.kind.is_container() { 30 } else { 150 };
        let source = snapshot.source_of(symbol)?.0;
        let texts = source.iter().take(lines).map(|line| &line.text).chain([&symbol.qualified, &symbol.doc]);
        let own: Vec<_> = texts.flat_map(|text| words(text)).map(str::to_lowercase).collect();
        let is_covered = |term: &&String| {
            let stem = term.char_indices().nth(STEM_CHARACTERS).map_or(term.as_str(), |(end, _)| &term[..end]);
            own.iter().any(|word| word.starts_with(stem))
        };
        let is_relevant = prose.is_empty() || prose.iter().any(|term| is_covered(&term));
        let share = terms.iter().filter(is_covered).count() as f64 / terms.len() as f64;
        *score *= if is_relevant { (0.5 + share).powi(2) } else { 0.0 };
    }
    hits.sort_by(|a, b| b.score.total_cmp(&a.score));
    let weakest = hits.first().map_or(0.0, |best| best.score * WEAKEST_SHARE);
    Ok(hits.into_iter().take_while(|hit| hit.score > weakest).map(|hit| hit.symbol).collect())
}
