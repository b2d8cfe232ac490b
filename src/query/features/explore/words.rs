//! The definitions that a question's words lead to.

use std::rc::Rc;

use anyhow::Result;

use crate::base::{Symbol, words};
use crate::query::find::{self, MAX_LEADING_KEYS, ScoredSymbol};
use crate::query::lookup::{narrowing, source};
use crate::query::snapshot::Snapshot;
use crate::store::WordMatch;

/// How many matches have their bodies read, to see how much of the question each covers. Each costs a read of its file.
const MAX_RERANKED: usize = 60;
/// A match that scores less than this share of the best is noise.
const MIN_SCORE_SHARE: f64 = 0.25;
/// How much of a word must be found in a body, so that its other forms count too.
const STEM_CHARACTERS: usize = 5;
/// How many matches by words are given with their source, unless the caller gives a limit. Later ones are mostly noise.
pub const MAX_WORD_MATCHES: usize = 6;
/// How much of a body is searched for the words. A large type has every word somewhere, so only its beginning counts.
const MAX_CONTAINER_LINES: usize = 30;
const MAX_FUNCTION_LINES: usize = 150;
/// Added to the share of the words that a match covers, so that covering few lowers its score without erasing it.
const BASE_COVERAGE: f64 = 0.5;

/// The code and the keys of settings that match, the best first. `terms` are all the words of the question.
pub fn matches(snapshot: &Snapshot, terms: &[String], prose: &[String]) -> Result<Vec<Rc<Symbol>>> {
    let mut found = matching(snapshot, terms, prose)?;
    let max_keys = if found.is_empty() { MAX_RERANKED } else { MAX_LEADING_KEYS };
    // Keys come after the code that is shown, but before what would only be counted.
    let place = found.len().min(MAX_WORD_MATCHES);
    let keys = narrowing::keep(find::settings_by_words(snapshot, terms)?, |it| narrowing::admits_symbol(snapshot, it))?;
    found.splice(place..place, keys.into_iter().take(max_keys));
    Ok(found)
}

/// The start that a word shares with its other forms.
pub fn stem(word: &str) -> &str {
    word.char_indices().nth(STEM_CHARACTERS).map_or(word, |(end, _)| &word[..end])
}

/// Searches by words, and ranks the best matches again by how many of the words their bodies have, since the index
/// holds only headers. If the question also has names, a match must have one of its other words, the `prose`.
fn matching(snapshot: &Snapshot, terms: &[String], prose: &[String]) -> Result<Vec<Rc<Symbol>>> {
    let hits = find::symbols_by_words(snapshot, terms, WordMatch::Any, None)?;
    let mut hits = narrowing::keep(hits, |hit| narrowing::admits_symbol(snapshot, &hit.symbol))?;
    hits.truncate(MAX_RERANKED);
    for ScoredSymbol { symbol, score } in &mut hits {
        let lines = if symbol.kind.is_container() { MAX_CONTAINER_LINES } else { MAX_FUNCTION_LINES };
        let source = source::text_of(snapshot, symbol)?.0;
        let texts = source.iter().take(lines).map(|line| &line.text).chain([&symbol.qualified, &symbol.doc]);
        let own: Vec<_> = texts.flat_map(|text| words(text)).map(str::to_lowercase).collect();
        let is_covered = |term: &&String| own.iter().any(|word| word.starts_with(stem(term)));
        let is_relevant = prose.is_empty() || prose.iter().any(|term| is_covered(&term));
        let share = terms.iter().filter(is_covered).count() as f64 / terms.len() as f64;
        *score *= if is_relevant { (BASE_COVERAGE + share).powi(2) } else { 0.0 };
    }
    hits.sort_by(|a, b| b.score.total_cmp(&a.score));
    let weakest = hits.first().map_or(0.0, |best| best.score * MIN_SCORE_SHARE);
    Ok(hits.into_iter().take_while(|hit| hit.score > weakest).map(|hit| hit.symbol).collect())
}
